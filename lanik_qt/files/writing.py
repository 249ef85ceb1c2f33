"""Writing a file so that a failure leaves the old one whole."""

import glob
import os
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from lanik_qt.files import folders

EARLIER_COPIES = 20
_ABANDONED = 3600  # seconds


def write_safely(path: Path, data: bytes, *, private: bool = False) -> None:
    path, mode = path.resolve(), 0o600 if private else 0o666
    sibling = path.parent / f".{path.name}.{os.getpid()}.part"
    try:
        with open(sibling, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        sibling.replace(path)
    except BaseException:
        with suppress(OSError):
            sibling.unlink()
        raise


def settle(path: Path) -> None:
    """Makes its new name outlast a power cut, and clears away what a killed write has left."""
    path = path.resolve()
    with suppress(OSError):
        for part in path.parent.glob(f".{glob.escape(path.name)}.*.part"):
            if time.time() - part.stat().st_mtime > _ABANDONED:
                part.unlink()
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _shelf_name(path: Path) -> str:
    return f"{path.stem[:80]}-{folders.key_of(path)}"


def copied_from(copy: Path) -> Path:
    """The name of the file that it is an earlier copy of."""
    return Path(copy.parent.name.rpartition("-")[0] + copy.suffix)


def earlier_copies(path: Path) -> list[Path]:
    """The oldest first."""
    return sorted((folders.user_folder("earlier") / _shelf_name(path)).glob(f"*{path.suffix}"))


def keep_earlier(path: Path) -> None:
    """An atomic write is no protection against saving the wrong thing."""
    with suppress(OSError):  # a first save has nothing to copy, and no failure here may stop one
        data, kept = path.read_bytes(), earlier_copies(path)
        if kept and kept[-1].stat().st_size == len(data) and kept[-1].read_bytes() == data:
            return
        name = f"{datetime.now():%Y-%m-%d %H.%M.%S.%f}{path.suffix}"
        write_safely(folders.user_folder("earlier", _shelf_name(path)) / name, data)
        for old in kept[: 1 - EARLIER_COPIES]:
            old.unlink()
