"""`lanik self-check`."""

import sys
import tempfile
from argparse import Namespace
from pathlib import Path
from typing import Any

from lanik_qt import __version__
from lanik_qt.model.errors import BadInput
from lanik_qt.ui.self_check import SelfCheck


def self_check(arguments: Namespace) -> tuple[dict[str, Any], str]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        check = SelfCheck(Path(folder))
        results = list(check.results())
        pictured = not arguments.output or check.window.grab().save(str(arguments.output))
        check.window.close()
    if not pictured:
        raise BadInput(f"{arguments.output}: the picture could not be written")
    passed = all(good for _, good, _ in results)
    data = {
        "passed": passed,
        "version": __version__,
        "program": sys.executable,
        "window": check.platform,
        "steps": {name: {"passed": good, "found": found} for name, good, found in results},
    }
    lines = (f"  {name:<12}{'ok' if good else 'FAILED':<8}{found}" for name, good, found in results)
    head = f"Lanik {__version__}, run by {sys.executable}, with the {check.platform} window system"
    return data, "\n".join((head, *lines, "All is well." if passed else "This copy has a fault."))
