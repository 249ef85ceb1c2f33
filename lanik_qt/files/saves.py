"""A `.lanik` file: a zip archive with the first state, the history and the pictures."""

import io
import zipfile
import zlib
from pathlib import Path

import msgspec

from lanik_qt.engine.history import History
from lanik_qt.files import codec
from lanik_qt.files.reading import Opened, check_size, naming, read_bytes
from lanik_qt.files.writing import keep_earlier, settle, write_safely
from lanik_qt.model.errors import BadInput

SUFFIX = ".lanik"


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
    with naming(path):
        write_safely(path, buffer.getvalue())
    settle(path)
    keep_earlier(path)  # so that a file which is damaged later can be had back as it is now


def read_game(path: Path) -> Opened:
    try:
        with zipfile.ZipFile(io.BytesIO(read_bytes(path))) as archive:
            check_size(sum(entry.file_size for entry in archive.infolist()))
            manifest = msgspec.json.decode(archive.read("manifest.json"), type=_Manifest)
            codec.check_format(manifest.format)
            start, acts = archive.read("start.json"), archive.read("acts.jsonl").splitlines()
            pictures = {
                name.removeprefix("pictures/"): archive.read(name)
                for name in archive.namelist()
                if name.startswith("pictures/")
            }
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, ValueError, RuntimeError):
        raise BadInput("it is not a saved game, or it is damaged or cut short") from None
    return Opened(codec.decode(start, acts, manifest.cursor, pictures))
