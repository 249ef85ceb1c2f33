"""The user's own Lanik folder. It is local, so no sync client holds its files."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import platformdirs


def user_folder(*parts: str) -> Path:
    home = os.environ.get("LANIK_HOME") or platformdirs.user_data_dir("Lanik", appauthor=False)
    folder = Path(home, *parts)
    with suppress(OSError):  # whatever is written there reports it; reading finds nothing
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def key_of(path: Path) -> str:
    return hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:10]
