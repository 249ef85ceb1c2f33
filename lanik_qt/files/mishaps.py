"""The log of errors that should not have happened."""

import faulthandler
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from lanik_qt import __version__
from lanik_qt.files.folders import user_folder

_LONGEST = 1_000_000  # bytes


def log_path() -> Path:
    return user_folder("logs") / "errors.log"


def watch_for_crashes() -> None:
    """One that takes Python down with it leaves its stack in the log."""
    with suppress(OSError):
        if (path := log_path()).exists() and path.stat().st_size > _LONGEST:
            path.replace(path.with_suffix(".old.log"))
        faulthandler.enable(path.open("ab"))


def record(error: BaseException) -> str:
    """Returns the report. It leaves out the user's home, as he may pass it on."""
    import platform
    import traceback

    system = f"Python {platform.python_version()}, {sys.platform} {platform.machine()}"
    head = f"{datetime.now():%Y-%m-%d %H:%M:%S} · Lanik {__version__} · {system}\n"
    report, home = head + "".join(traceback.format_exception(error)), Path.home()
    report = report.replace(str(home), "~") if home.name else report
    with suppress(OSError), log_path().open("a", encoding="utf-8", errors="replace") as log:
        log.write(f"{report}\n")
    return report
