"""A `.lanik` file: a zip archive with the first state, the history and the pictures."""

import io
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec

from lanik_qt.engine.history import History
from lanik_qt.files import codec
from lanik_qt.files.reading import MEGABYTE, Opened, check_size, naming, read_bytes
from lanik_qt.files.writing import keep_earlier, settle, write_safely
from lanik_qt.model import progress
from lanik_qt.model.errors import BadInput
from lanik_qt.rules.registry import moment_of

SUFFIX = ".lanik"
# Games pack to about a tenth. One that is small even when unpacked may pack as well as it likes.
_MOST_GROWTH, _SMALL = 300, 20 * MEGABYTE
_DAMAGE = zipfile.BadZipFile, zlib.error, KeyError, EOFError, ValueError, RuntimeError


class _Manifest(msgspec.Struct):
    format: int
    cursor: int = 0
    moment: str = ""


def save_game(history: History, path: Path) -> None:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        manifest = _Manifest(codec.FORMAT, history.cursor, moment_of(history.game))
        archive.writestr("manifest.json", codec.encode(manifest))
        archive.writestr("start.json", codec.encode(history.start))
        archive.writestr("acts.jsonl", b"\n".join(map(codec.encode, history.acts)))
        for key, data in history.pictures.items():
            archive.writestr(f"pictures/{key}", data, zipfile.ZIP_STORED)
    keep_earlier(path)
    progress.step("Writing the file", 0.7)
    with naming(path):
        write_safely(path, buffer.getvalue())
    settle(path)
    keep_earlier(path)  # so that a file which is damaged later can be had back as it is now


def moment_in(path: Path) -> str:
    """Where its play has got to, if that can be told at a glance."""
    with suppress(OSError, *_DAMAGE), zipfile.ZipFile(path) as archive:
        if (entry := archive.getinfo("manifest.json")).compress_type == zipfile.ZIP_DEFLATED:
            with archive.open(entry) as member:
                return msgspec.json.decode(member.read(1000), type=_Manifest).moment
    return ""


def _unpacked(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(size := sum(entry.file_size for entry in archive.infolist()))
        if size > max(_SMALL, _MOST_GROWTH * len(data)):
            raise BadInput(f"it unpacks to more than {_MOST_GROWTH} times its size")
        members = {}
        for entry in archive.infolist():
            # A size may be false, and only these two methods stop when they have reached it.
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise BadInput("it is packed by another method than Deflate")
            with archive.open(entry) as member:
                members[entry.filename] = member.read(entry.file_size)
        return members


def read_game(path: Path) -> Opened:
    try:
        members = _unpacked(read_bytes(path))
        manifest = msgspec.json.decode(members["manifest.json"], type=_Manifest)
        codec.check_format(manifest.format)
        start, acts = members["start.json"], io.BytesIO(members["acts.jsonl"])
    except _DAMAGE:
        raise BadInput("it is not a saved game, or it is damaged or cut short") from None
    pictures = {
        name.removeprefix("pictures/"): data
        for name, data in members.items()
        if name.startswith("pictures/")
    }
    return Opened(codec.decode(start, acts, manifest.cursor, pictures))
