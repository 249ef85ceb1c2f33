"""Writing a file so that a failure leaves the old one whole."""

import os
from pathlib import Path


def write_safely(path: Path, data: bytes) -> None:
    path = path.resolve()
    sibling = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with sibling.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        sibling.replace(path)
    finally:
        sibling.unlink(missing_ok=True)
