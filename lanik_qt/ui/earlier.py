"""The copies that were kept of every saved game."""

from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QDialog, QHBoxLayout, QVBoxLayout, QWidget

from lanik_qt.files import folders, saves
from lanik_qt.files.writing import EARLIER_COPIES, copied_from
from lanik_qt.ui import theme
from lanik_qt.ui.panels.rows import Rows, write
from lanik_qt.ui.panels.widgets import button, text


def _words(copy: Path) -> tuple[str, str]:
    when = datetime.fromtimestamp(copy.stat().st_mtime)
    name = filter(None, (copied_from(copy).stem, saves.moment_in(copy)))
    return " · ".join(name), f"{when:%a %d %b %Y, %H:%M:%S}"


class EarlierDialog(QDialog):
    chosen = Signal(object)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Earlier versions")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        copies = folders.user_folder("earlier").glob(f"*/*{saves.SUFFIX}")
        newest = sorted(copies, key=lambda copy: copy.name, reverse=True)
        self._copies = [(copy, *_words(copy)) for copy in newest]
        self.rows = Rows(28, self._paint_row, lambda row: " ".join(row[1:]))
        self.rows.setAccessibleName("Earlier versions")
        self.rows.show_rows(self._copies)
        self.rows.selectRow(0)
        self.rows.activated.connect(self._open)
        about = f"The last {EARLIER_COPIES} saves of each game are kept on this computer."
        self.go = button("Open a copy", self._open, "primary")
        self.go.setEnabled(bool(newest))
        buttons = QHBoxLayout()
        buttons.addStretch()
        buttons.addWidget(button("Close", self.close))
        buttons.addWidget(self.go)
        layout = QVBoxLayout(self)
        layout.addWidget(text(about + " None has been saved yet." * (not newest), "muted"))
        layout.addWidget(self.rows, 1)
        layout.addLayout(buttons)
        self.resize(520, 420)

    def _open(self) -> None:
        copy = self._copies[max(0, self.rows.currentIndex().row())][0]
        self.close()
        self.chosen.emit(copy)

    def _paint_row(self, painter: QPainter, box: QRect, row: int) -> None:
        (_, name, when), colours = self._copies[row], theme.current()
        write(painter, box.adjusted(10, 0, -200, 0), name, theme.font(13), colours.text)
        write(
            painter, box.adjusted(box.width() - 190, 0, 0, 0), when, theme.font(12), colours.muted
        )
