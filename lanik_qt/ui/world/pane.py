"""Choosing a feat, setting its terms, and reading its card and its outcome."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QRect, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QVBoxLayout, QWidget

from lanik_qt.engine.logbook import Entry
from lanik_qt.files.armoury import Armoury
from lanik_qt.model.commands import Feat
from lanik_qt.model.events import Act
from lanik_qt.model.reports import itemised
from lanik_qt.model.state import Value
from lanik_qt.rules.cards import Outlook
from lanik_qt.rules.forms import FeatForm, Field
from lanik_qt.ui.panels.card_face import CardFace
from lanik_qt.ui.panels.forms import Form
from lanik_qt.ui.panels.log import paint_entry, spoken
from lanik_qt.ui.panels.rows import Rows
from lanik_qt.ui.panels.widgets import button, capital, scrolling, text

_ROW = 38


class FeatPane(QWidget):
    changed = Signal()  # the feat or its terms
    pressed = Signal(bool)  # whether the GM overrules an objection

    def __init__(self, forms: Mapping[str, FeatForm], armoury: Callable[[], Armoury]) -> None:
        super().__init__()
        self._forms, self._armoury, self.name = forms, armoury, next(iter(forms))
        self._terms = {
            name: {f.key: first for f, first in form.terms} for name, form in forms.items()
        }
        self.outlook: Outlook | None = None
        self.entries: list[Entry] = []
        self.buttons = {
            name: button(form.label, partial(self.choose, name), "brush")
            for name, form in forms.items()
        }
        self.about, self.terms, self.card = (
            text(style="muted"),
            Form(tight=True, live=True),
            QLabel(),
        )
        self.go = button(
            "",
            lambda: self.pressed.emit(bool(self.outlook and self.outlook.advice)),
            "primary",
        )
        self.outcome = Rows(_ROW, self._paint_row, _itemised)
        self.outcome.setAccessibleName("What happened")
        self.outcome.hide()
        self._lay_out()
        self.choose(self.name)

    def _lay_out(self) -> None:
        grid, page, top = QGridLayout(), QWidget(), QVBoxLayout()
        grid.setSpacing(3)
        for n, each in enumerate(self.buttons.values()):
            each.setCheckable(True)
            grid.addWidget(each, *divmod(n, 7))
        top.setContentsMargins(6, 6, 6, 2)
        top.addLayout(grid)
        for widget in (self.about, self.terms):
            top.addWidget(widget)
        self.card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        inner, outer = QVBoxLayout(page), QVBoxLayout(self)
        inner.addLayout(top)
        inner.addWidget(self.card)
        inner.addLayout(below := QVBoxLayout())  # so that no one presses it without seeing the card
        below.setContentsMargins(6, 0, 6, 0)
        below.addWidget(self.go)
        inner.addStretch()
        outer.addWidget(scrolling(page), 1)
        outer.addWidget(self.outcome)
        inner.setContentsMargins(0, 0, 0, 0)
        outer.setContentsMargins(3, 0, 3, 4)

    @property
    def form(self) -> FeatForm:
        return self._forms[self.name]

    def choose(self, name: str) -> None:
        if name != self.name:
            self.show_outcome(None)  # it would take the room of the next card
        self.name = name
        for other, each in self.buttons.items():
            each.setChecked(other == name)
        self.about.setText(self.form.about)
        self.about.setVisible(not self.form.aim)  # the card says it
        terms = self._terms[name]
        self.terms.show_fields(
            {self._stocked(f): terms[f.key] for f, _ in self.form.terms}, partial(self._set, name)
        )
        self.go.setVisible(bool(self.form.verb))
        self.changed.emit()

    def _stocked(self, field: Field) -> Field:
        rows = self._armoury().gear(field.catalogue) if field.catalogue else ()
        return replace(field, choices=(*field.choices, *sorted(rows, key=str.casefold)))

    def _set(self, name: str, key: str, value: Value) -> None:
        self._terms[name][key] = value
        self.changed.emit()

    def feat(self, ids: Sequence[int]) -> Feat:
        terms: dict[str, Value | Struct] = dict(self._terms[self.name])
        for field, first in self.form.terms:
            if field.catalogue:
                rows, chosen = self._armoury().gear(field.catalogue), str(terms[field.key])
                gone = chosen not in (*rows, *field.choices)  # the GM has removed it since
                terms[field.key] = rows.get(
                    str(first) if gone else chosen, first if gone else chosen
                )
        return Feat(tuple(ids), self.name, terms)

    def show_outlook(self, outlook: Outlook) -> None:
        said = replace(outlook, marks=())
        if said.reason == self.form.about:
            said = replace(said, reason=None, notes=(self.form.about,))
        if said != self.outlook:
            self.outlook = said
            self._draw()
        self.go.setEnabled(not outlook.reason)
        self.go.setText(self.form.verb + " all the same" * bool(outlook.advice))

    def _draw(self) -> None:
        if said := self.outlook:
            click = "Shift-click: allow it" if said.advice else "Click: do it"
            footer = click * bool(self.form.aim and said.lines)
            self.card.setPixmap(CardFace(said, footer).pixmap(self.devicePixelRatioF()))
            words = (said.title, said.figure, *said.lines, said.reason or said.advice, *said.notes)
            self.card.setAccessibleName(". ".join(filter(None, words)))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._draw()

    def show_outcome(self, act: Act | None) -> None:
        self.entries = [Entry(0, "", report) for report in act.reports] if act else []
        self.outcome.show_rows(self.entries)
        self.outcome.setFixedHeight(_ROW * min(4, len(self.entries)) + 4)
        self.outcome.setVisible(bool(self.entries))
        self.outcome.scrollToBottom()

    def _paint_row(self, painter: QPainter, box: QRect, row: int) -> None:
        paint_entry(painter, box, self.entries, row, ())


def _itemised(entry: Entry) -> str:
    return "\n".join((spoken(entry), *(capital(itemised(s)) for s in entry.report.scores)))
