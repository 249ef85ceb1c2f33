"""Writing a file so that a failure leaves the old one whole."""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from lanik_qt.files import folders

EARLIER_COPIES = 20


def write_safely(path: Path, data: bytes, *, private: bool = False) -> None:
    path, mode = path.resolve(), 0o600 if private else 0o666
    sibling = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with open(sibling, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        sibling.replace(path)
    finally:
        sibling.unlink(missing_ok=True)


def keep_earlier(path: Path) -> None:
    """An atomic write is no protection against saving the wrong thing."""
    with suppress(OSError):  # a first save has nothing to copy, and no failure here may stop one
        earlier = path.read_bytes()
        folder = folders.user_folder("earlier", f"{path.stem[:80]}-{folders.key_of(path)}")
        write_safely(folder / f"{datetime.now():%Y-%m-%d %H.%M.%S.%f}{path.suffix}", earlier)
        for old in sorted(folder.glob(f"*{path.suffix}"))[:-EARLIER_COPIES]:
            old.unlink()
