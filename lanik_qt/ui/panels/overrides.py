"""The GM's word in place of what the map measured for one attack."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QPushButton, QVBoxLayout, QWidget

from lanik_qt.model.commands import Attack, Overrule
from lanik_qt.model.state import Override, Value
from lanik_qt.rules.cards import Measurement
from lanik_qt.rules.forms import Field
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.panels.forms import Editor
from lanik_qt.ui.panels.widgets import button, scrolling, text

_HINT = (
    "Select a fighter, point at an enemy and press O. "
    "You can then overrule anything that the map measured for that attack."
)


class OverridePanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._attack: Attack | None = None
        self._fields: list[Field] | None = None
        self.editors: dict[str, Editor] = {}
        self._lifts: dict[str, QPushButton] = {}
        self._heading, self._result = text(style="strong"), text(_HINT, "muted")
        self._scroll = scrolling(QWidget())
        self.roll = button("Roll this attack", self._roll)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 8, 12, 10)
        for widget in (self._heading, self._result, self._scroll, self.roll):
            layout.addWidget(widget, widget is self._scroll)
        desk.changed.connect(self._refresh)
        self._refresh()

    def take(self, attack: Attack) -> None:
        self._attack, self._fields = attack, None
        self._refresh()

    def _build(self, attack: Attack, facts: Sequence[Measurement]) -> None:
        self.editors, self._lifts = {}, {}
        form = QWidget()
        grid = QGridLayout(form)
        grid.setContentsMargins(0, 0, 4, 0)
        grid.setVerticalSpacing(3)
        for row, fact in enumerate(facts):
            key = fact.field.key
            self.editors[key] = Editor(fact.field, partial(self._overrule, attack, fact))
            self._lifts[key] = button("Lift", partial(self._overrule, attack, fact, None))
            self._lifts[key].setStyleSheet("padding: 2px 9px")
            grid.addWidget(text(fact.field.label, wrap=False), row, 0)
            grid.addWidget(self.editors[key].widget, row, 1)
            grid.addWidget(self._lifts[key], row, 2)
        grid.setColumnStretch(1, 1)
        grid.setColumnMinimumWidth(2, 48)
        grid.setRowStretch(grid.rowCount(), 1)
        self._show_form(form)

    def _show_form(self, form: QWidget) -> None:
        old = self._scroll.takeWidget()
        old.setParent(self)
        old.deleteLater()  # one of its editors may be the caller
        self._scroll.setWidget(form)

    def _overrule(self, attack: Attack, fact: Measurement, value: Value) -> None:
        actor = None if fact.of_target else attack.actor
        self._desk.submit(Overrule(Override(actor, attack.target, fact.field.key, value)))

    def _roll(self) -> None:
        if self._attack:
            self._desk.submit(replace(self._attack, forced=True))

    def _refresh(self) -> None:
        attack = self._attack
        if attack and not {attack.actor, attack.target} <= self._desk.game.fighters.keys():
            attack = self._attack = None
            self._show_form(QWidget())
        self._heading.setVisible(attack is not None)
        self.roll.setVisible(attack is not None)
        if attack is None:
            self._result.setText(_HINT)
            return
        found = self._desk.session.judge.assess(attack)
        self._heading.setText(found.title)
        odds = f"Needs {found.needs} ({found.chance:.0%}), damage {found.damage_roll}."
        lasts = "An override lasts until one of the two moves."
        self._result.setText(f"{odds} {found.reason or found.advice or lasts}")
        self.roll.setText("Roll this attack" if found.allowed else "Allow and roll this attack")
        if (fields := [fact.field for fact in found.measurements]) != self._fields:
            self._fields = fields  # a large battle has none
            self._build(attack, found.measurements)
        for fact in found.measurements:
            self.editors[fact.field.key].show(fact.value)
            self._lifts[fact.field.key].setVisible(fact.overridden)
