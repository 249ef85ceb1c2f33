"""A `.lanik` file: a zip archive with the first state, the history and the pictures."""

import io
import zipfile
import zlib
from pathlib import Path

import msgspec

from lanik_qt.engine.history import History
from lanik_qt.files import codec
from lanik_qt.files.reading import MEGABYTE, Opened, check_size, naming, read_bytes
from lanik_qt.files.writing import keep_earlier, settle, write_safely
from lanik_qt.model import progress
from lanik_qt.model.errors import BadInput

SUFFIX = ".lanik"
# Games pack to about a tenth. One that is small even when unpacked may pack as well as it likes.
_MOST_GROWTH, _SMALL = 300, 20 * MEGABYTE


class _Manifest(msgspec.Struct):
    format: int
    cursor: int = 0


def save_game(history: History, path: Path) -> None:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("manifest.json", codec.encode(_Manifest(codec.FORMAT, history.cursor)))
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
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, ValueError, RuntimeError):
        raise BadInput("it is not a saved game, or it is damaged or cut short") from None
    pictures = {
        name.removeprefix("pictures/"): data
        for name, data in members.items()
        if name.startswith("pictures/")
    }
    return Opened(codec.decode(start, acts, manifest.cursor, pictures))
