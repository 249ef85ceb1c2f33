"""The guided first fight: one thing to try at a time, until it has been tried."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QHBoxLayout

from lanik_qt.engine.session import outcome
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.panels.widgets import button, text

_ARCHER, _SWORDSMAN = 1, 2  # as the scenario lists them


def _attacked(desk: Desk) -> bool:
    last = desk.session.history.last
    return bool(last and any(report.attack for report in last.reports))


def _in_a_fight(desk: Desk) -> bool:
    return _SWORDSMAN in desk.game.fighters and desk.session.judge.opponent(_SWORDSMAN) is not None


_STEPS: tuple[tuple[str, Callable[[Desk], object]], ...] = (
    ("Click the Archer to select him. Blue is the players’ side.", lambda d: d.actor == _ARCHER),
    (
        "Point at the Lookout. The map measures the range, and how much of him the wall hides.",
        lambda desk: desk.aimed_attack,
    ),
    ("The card shows every part of the roll. Click the Lookout to shoot.", _attacked),
    ("Drag the Swordsman up to the Bandit. His chances show before you let go.", _in_a_fight),
    ("Press Space. It rolls all attacks that are due, and ends the segment.", _attacked),
    (
        "Press Ctrl+Z to take that back. Anything can be undone, and everything is autosaved.",
        lambda desk: desk.session.history.undone,
    ),
    (
        "Press J to let the app play the enemy. Arrows show what it means to do.",
        lambda desk: any(one.automatic for one in desk.game.fighters.values()),
    ),
    (
        "Move and press Space until the fight is over, or press K to let the app finish it.",
        lambda desk: outcome(desk.session.survey),
    ),
    (
        "That is the whole game. F6 forecasts a fight, Ctrl+K builds characters, F11 opens the "
        "table screen, and Ctrl+O opens your own map. F1 lists all keys.",
        lambda _: False,
    ),
)


class Guide(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setObjectName("request")
        self._desk, self.step = desk, 0
        self.count, self.words = text(style="muted", wrap=False), text(style="strong")
        self.skip, self.end = (
            button("Skip", self._next, again=True),
            button("End the guide", self.hide),
        )
        layout = QHBoxLayout(self)
        layout.addWidget(self.count)
        layout.addWidget(self.words, 1)
        layout.addWidget(self.skip)
        layout.addWidget(self.end)
        self.setFixedHeight(58)  # or the map would move as the words change
        for signal in (desk.changed, desk.selected, desk.aimed):
            signal.connect(self._look)
        self._show()

    def _look(self) -> None:
        if not self._desk.dragging and _STEPS[self.step][1](self._desk):
            self._next()

    def _next(self) -> None:
        self.step += 1
        self._show()

    def _show(self) -> None:
        self.count.setText(f"{self.step + 1} of {len(_STEPS)}  ")
        self.words.setText(_STEPS[self.step][0])
        self.skip.setVisible(self.step < len(_STEPS) - 1)
