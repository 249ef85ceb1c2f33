"""Catches what no one else does, in any thread: logs it, secures the game, and says so."""

import sys
import threading
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal

from lanik_qt.files import mishaps
from lanik_qt.model.errors import BadInput
from lanik_qt.ui.window import Window

if TYPE_CHECKING:
    from lanik_qt.ui.mishap import MishapDialog

_MOST = 50


class Guard(QObject):
    _caught = Signal(str)

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self.reports: dict[object, str] = {}  # by where each arose
        # Queued, since an error may come from a paint, or from another thread.
        self._caught.connect(self._show, Qt.ConnectionType.QueuedConnection)
        sys.excepthook = lambda _kind, error, _stack: self.catch(error)
        threading.excepthook = lambda caught: self.catch(caught.exc_value or SystemError())

    def catch(self, error: BaseException) -> None:
        """One that comes back with every repaint is told once."""
        import traceback

        last = traceback.extract_tb(error.__traceback__)[-1:]
        place = type(error), *((frame.filename, frame.lineno) for frame in last)
        if place not in self.reports and len(self.reports) < _MOST:
            self.reports[place] = report = mishaps.record(error)
            print(report, file=sys.stderr)
            self._caught.emit(report)

    @cached_property
    def dialog(self) -> "MishapDialog":
        from lanik_qt.ui.mishap import MishapDialog

        return MishapDialog(self._window)

    def _show(self, report: str) -> None:
        table, state = self._window.table, "Your games and characters are as they were."
        if table:
            state = "The last step may not have been carried out. All before it is in the autosave."
            try:
                if table.desk.modified:
                    table.desk.journal.record()
            except BadInput as error:
                state = f"The autosave failed too, so save the game now. {error}"
        self.dialog.tell(report, state)
        if table:  # whatever was under way would keep the keys and the mouse
            table.planner.stop()
            table.view.tool.leave()
            table.desk.dragging = False
