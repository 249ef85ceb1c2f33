"""The files that were opened or saved lately."""

from contextlib import suppress
from pathlib import Path

import msgspec

from lanik_qt.files import folders
from lanik_qt.files.writing import write_safely
from lanik_qt.model.bundled import MAPS

_MOST = 8


def recent_files() -> list[Path]:
    try:
        names = (folders.user_folder() / "recent.json").read_bytes()
        paths = map(Path, msgspec.json.decode(names, type=list[str]))
        return [path for path in paths if path.is_file()]
    except (OSError, msgspec.DecodeError):
        return []


def last_used() -> dict[Path, float]:
    """When each was written or, as its preview shows, last closed."""
    times: dict[Path, float] = {}
    for path in recent_files():
        for each in (path, preview_of(path)):
            with suppress(OSError):
                times[path] = max(times.get(path, 0), each.stat().st_mtime)
    return times


def remember(path: Path) -> None:
    path = path.resolve()
    if path.parent != MAPS:
        paths = [path, *(other for other in recent_files() if other != path)][:_MOST]
        with suppress(OSError, UnicodeError):  # the list is a convenience, and worth no message
            write_safely(
                folders.user_folder() / "recent.json", msgspec.json.encode(list(map(str, paths)))
            )


def preview_of(path: Path) -> Path:
    """Where the gallery's picture of a file is kept."""
    return folders.user_folder("previews") / f"{folders.key_of(path)}.png"
