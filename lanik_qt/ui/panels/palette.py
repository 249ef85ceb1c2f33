"""The palette of ready fighters."""

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from lanik_qt.files.scenario import palette
from lanik_qt.model.state import Fighter
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.map import sprites
from lanik_qt.ui.panels.widgets import Choice, text


class Palette(QWidget):
    chosen = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._fighters: list[Fighter] = []
        self.side, self.list = Choice(), QListWidget()
        self.side.setEditable(True)
        self.side.setAccessibleName("Side")
        self.side.editTextChanged.connect(self._colour)
        self.list.setAccessibleName("Ready fighters")
        self.list.setViewMode(QListWidget.ViewMode.IconMode)
        self.list.setMovement(QListWidget.Movement.Static)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setIconSize(QSize(46, 46))
        self.list.setGridSize(QSize(110, 68))
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.list.itemClicked.connect(self.chosen)
        self.list.itemActivated.connect(self.chosen)
        row = QHBoxLayout()
        row.addWidget(text("Side"))
        row.addWidget(self.side, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 8, 12, 10)
        layout.addLayout(row)
        layout.addWidget(self.list, 1)
        layout.addWidget(text("Choose one, then click the map. All are house numbers.", "muted"))

    def showEvent(self, event: QShowEvent) -> None:
        if not self._fighters:
            self._fighters = palette(self._desk.session.ruleset)
            for fighter in self._fighters:
                QListWidgetItem(fighter.name, self.list).setSizeHint(self.list.gridSize())
        typed = self.side.currentText()
        self.side.clear()
        self.side.addItems(self._sides())
        self.side.setEditText(typed or self._sides()[0])

    def _sides(self) -> list[str]:
        sides = self._desk.game.sides
        return [*sides, *(side for side in ("heroes", "enemies") if side not in sides)][
            : max(2, len(sides))
        ]

    def arm(self, placing: bool) -> None:
        """A fighter is highlighted only while a click on the map would add him."""
        self.list.setCurrentRow(max(0, self.list.currentRow()) if placing else -1)

    def fighter(self) -> Fighter:
        side = self.side.currentText().strip()[:200] or self._sides()[0]
        return replace(self._fighters[self.list.currentRow()], side=side)

    def _colour(self) -> None:
        side = self._desk.game.side_number(self.side.currentText().strip())
        for row, fighter in enumerate(self._fighters):
            look = sprites.Look(side, self._desk.session.ruleset.condition(fighter).emblem)
            self.list.item(row).setIcon(QIcon(sprites.token(look, 19, self.devicePixelRatioF())))
