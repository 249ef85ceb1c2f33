"""What the selected fighters can do besides attacking, and their named modifiers."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from lanik_qt.engine.editing import described
from lanik_qt.model.commands import Modify, Perform
from lanik_qt.model.reports import itemised
from lanik_qt.model.state import MOST_SEGMENTS, Modifier, Value
from lanik_qt.rules.forms import Field
from lanik_qt.rules.protocol import Deed
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.panels.forms import Editor, Number
from lanik_qt.ui.panels.widgets import (
    button,
    capital,
    fill_tab,
    literal,
    plain_tip,
    scrolling,
    text,
)

# Of a large selection, this many are asked what they can do.
_ASKED = 40
_FORM = (
    Field("attack", "Attack", "whole", -100, 100),
    Field("defense", "Defense", "whole", -100, 100),
    Field("damage_attack", "Damage att.", "whole", -100, 100),
    Field("damage_defense", "Damage def.", "whole", -100, 100),
    Field("segments", "Segments", "whole", 1, MOST_SEGMENTS, blank="no end"),
)


class DeedPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._modifier = Modifier("", segments=10)
        self.buttons: dict[str, QPushButton] = {}
        self.editors: dict[str, Editor] = {}
        self._heading, self._page, self._list = text(style="muted"), QWidget(), QWidget()
        self._scroll = scrolling(self._page)
        fill_tab(self, self._heading, self._scroll)
        desk.changed.connect(self._refresh)
        desk.selected.connect(self._refresh)

    def _build(self) -> None:
        self.name, self.give = QLineEdit(self._modifier.name), button("Give it", self._give)
        self.name.setAccessibleName("Name of the modifier")
        self.name.setPlaceholderText("A blessing, a curse…")
        self.name.setMaxLength(200)
        self.name.setProperty("editor", True)
        self.name.returnPressed.connect(self.give.click)
        form = QGridLayout()
        form.setVerticalSpacing(4)
        form.addWidget(text("Name", "muted", wrap=False), 0, 0)
        form.addWidget(self.name, 0, 1, 1, 3)
        for n, field in enumerate(_FORM):
            editor = self.editors[field.key] = Editor(field, partial(self._draft, field.key))
            assert isinstance(editor.widget, Number)
            editor.widget.entered.connect(lambda: self._give() if self.name.text() else None)
            editor.show(getattr(self._modifier, field.key))
            form.addWidget(label := text(field.label, "muted", wrap=False), 1 + n // 2, n % 2 * 2)
            form.addWidget(editor.widget, 1 + n // 2, n % 2 * 2 + 1)
        self._lasting = label  # the last: segments, rounds or turns
        form.addWidget(self.give, 3, 2, 1, 2)
        self._layout = QVBoxLayout(self._page)
        self._layout.setContentsMargins(0, 0, 8, 0)
        self._layout.addWidget(self._list)
        self._layout.addWidget(text("A named modifier", "section"))
        self._layout.addLayout(form)
        self._layout.addStretch()

    def _draft(self, key: str, value: Value) -> None:
        self._modifier = replace(self._modifier, **{key: value or 0})

    def _give(self) -> None:
        self._desk.submit(
            Modify(self._desk.selection, replace(self._modifier, name=self.name.text()))
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        if not self.editors:
            self._build()
        desk, ids = self._desk, self._desk.selection
        self._lasting.setText(desk.terms.segments.capitalize())
        self._scroll.setVisible(bool(ids))
        if desk.actor is not None:
            fighter = desk.game.fighters[desk.actor]
            self._heading.setText(f"{fighter.name} · {desk.session.condition(fighter).summary}")
        else:
            many = f"{len(ids)} fighters. Each does it if he can."
            self._heading.setText(many if ids else "Select a fighter to see what he can do.")
        held = [name for name, each in self.buttons.items() if each.hasFocus()]
        old, self._list = self._list, self._listed(ids)
        self._layout.replaceWidget(old, self._list)
        if held and self.buttons:  # or his next Space would resolve the segment
            self._list.show()
            self.buttons.get(held[0], next(iter(self.buttons.values()))).setFocus()
        old.hide()
        old.deleteLater()

    def _listed(self, ids: tuple[int, ...]) -> QWidget:
        desk, listed, self.buttons = self._desk, QWidget(), {}
        deeds: dict[str, Deed] = {}
        for deed in (deed for id in ids[:_ASKED] for deed in desk.session.judge.deeds(id)):
            if deed.name not in deeds or deeds[deed.name].reason:
                deeds[deed.name] = deed
            elif not deed.reason and deed.label != deeds[deed.name].label:
                label = desk.session.ruleset.deeds.get(deed.name, (capital(deed.name), ""))[0]
                deeds[deed.name] = replace(deed, label=label)
        grid = QGridLayout(listed)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        for n, deed in enumerate(deeds.values()):
            key = desk.session.ruleset.deeds.get(deed.name, ("", ""))[1]
            made = button(
                literal(
                    self.fontMetrics().elidedText(deed.label, Qt.TextElideMode.ElideRight, 160)
                ),
                partial(desk.submit, Perform(ids, deed.name)),
                "unable" * bool(deed.reason),
            )
            made.setToolTip(plain_tip(deed.reason or f"{deed.label}  {key}".strip()))
            made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self.buttons[deed.name] = made
            grid.addWidget(made, n // 2, n % 2)
        for column in (0, 1):
            grid.setColumnStretch(column, 1)
        for score in desk.session.judge.standing(ids[0]) if len(ids) == 1 else ():
            grid.addWidget(text(f"{capital(itemised(score))}."), grid.rowCount(), 0, 1, 2)
        modifiers = {m.name: m for id in ids for m in desk.game.fighters[id].modifiers}
        for name, modifier in modifiers.items():
            lift = self.buttons[f"lift {name}"] = button(
                "Lift", partial(desk.submit, Modify(ids, modifier, lift=True))
            )
            row = QHBoxLayout()
            row.addWidget(text(f"{name}: {described(modifier, desk.terms)}"), 1)
            row.addWidget(lift)
            grid.addLayout(row, grid.rowCount(), 0, 1, 2)
        return listed
