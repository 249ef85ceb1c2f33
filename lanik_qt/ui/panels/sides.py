"""Who is allied with whom, and who is neutral."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QGridLayout, QVBoxLayout, QWidget

from lanik_qt.model.commands import SetStance
from lanik_qt.model.state import among
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.panels.widgets import Choice, button, scrolling, text

_ABOUT = (
    "Allies fight as one side. No one is engaged with a neutral side, or attacks it unless told to."
    " For a new side, type its name under Add or on a fighter’s sheet."
)


class SidesDialog(QDialog):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk, self._scroll = desk, scrolling(QWidget())
        self.choices: dict[str, Choice] = {}
        self.setWindowTitle("Sides")
        layout = QVBoxLayout(self)
        layout.addWidget(text(_ABOUT))
        layout.addWidget(self._scroll)
        layout.addWidget(button("Close", self.close), 0, Qt.AlignmentFlag.AlignRight)
        self.resize(440, 300)
        desk.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        game, form, self.choices = self._desk.game, QWidget(), {}
        grid, sides = QGridLayout(form), self._desk.game.sides[:50]
        for row, side in enumerate(sides):
            others = [other for other in sides if other != side]
            stances = [SetStance(side), SetStance(side, neutral=True)]
            stances += [SetStance(side, other) for other in others]
            choice = self.choices[side] = Choice()
            choice.setAccessibleName(side)
            choice.addItems(
                ["against all others", "neutral", *(f"allied with the {o}" for o in others)]
            )
            allies = (n for n, other in enumerate(others, 2) if among(other, game.allies(side)))
            choice.setCurrentIndex(next(allies, int(among(side, game.neutral))))
            if len(allied := [other for other in game.allies(side) if other != side]) > 1:
                choice.setItemText(choice.currentIndex(), f"allied with the {' and '.join(allied)}")
            choice.activated.connect(partial(lambda all, n: self._desk.submit(all[n]), stances))
            grid.addWidget(text(side, "strong"), row, 0)
            grid.addWidget(choice, row, 1)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(len(sides), 1)
        if old := self._scroll.takeWidget():
            old.deleteLater()  # one of its boxes may be the caller
        self._scroll.setWidget(form)
