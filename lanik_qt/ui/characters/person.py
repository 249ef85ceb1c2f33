"""Who he is, his abilities and his talents."""

from functools import partial
from typing import Any, get_args

from msgspec.structs import asdict, astuple, replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QVBoxLayout

from lanik_qt.model.reports import itemised, signed
from lanik_qt.model.state import Value
from lanik_qt.rules.forms import Field
from lanik_qt.rules.handbook import creation, rolling
from lanik_qt.rules.handbook.abilities import LEAST_BASIC, MOST_BASIC
from lanik_qt.rules.handbook.character import ABILITIES, METHODS, TALENTS, Gender, Method, Voice
from lanik_qt.rules.handbook.profile import Profile
from lanik_qt.ui.characters.page import Page, in_a_row
from lanik_qt.ui.characters.shelf import Shelf
from lanik_qt.ui.panels.forms import Form
from lanik_qt.ui.panels.widgets import Choice, button, capital, choice_of, plain_tip, text

_LOOKS = (
    Field("name", "Name", "text"),
    Field("player", "Player", "text"),
    Field("party", "Party", "text"),
    Field("gender", "Gender", "choice", choices=get_args(Gender)),
    Field("age", "Age", "whole", 0, 10_000),
    Field("handed", "Handed", "choice", choices=("right", "left")),
    Field("height", "Height (cm)", "whole", 10, 2000),
    Field("weight", "Weight (kg)", "whole", 1, 10_000),
    Field("voice", "Voice", "choice", choices=get_args(Voice)),
)
_HOW: dict[Method, str] = {
    "rolled": "3d4 + 3 for each, in order. You can type your own dice.",
    "adjustable": "Take 2 points from any scores to add 1 to another. {} left.",
    "rotating": "Give each roll to the ability that you like; two change places.",
    "fixed total": "Share out the total. {} left.",
}


class PersonPage(Page):
    def __init__(self, shelf: Shelf) -> None:
        super().__init__(shelf)
        self.looks, self.how, self.talent_points = (
            Form(tight=True),
            text(style="muted"),
            text(style="muted"),
        )
        self.swaps: dict[str, Choice] = {}
        self.cells: dict[str, QLabel] = {}
        self.roll = button(
            "Roll again",
            lambda: shelf.put("roll", rolling.roll_abilities(self.him, shelf.rng)),
            again=True,
        )
        self.roll_looks = button(
            "Roll height, weight, hand and voice",
            lambda: shelf.put("roll", rolling.roll_looks(self.him, shelf.book, shelf.rng)),
            "small",
        )
        method = self.editor(Field("method", "Method", "choice", choices=METHODS), self._set_method)
        left, right, layout = QVBoxLayout(), QVBoxLayout(), QVBoxLayout(self)
        left.addLayout(in_a_row(text("Abilities", "heading", wrap=False), None, method, self.roll))
        left.addLayout(self._abilities())
        left.addWidget(self.how)
        right.addWidget(heading := text("Talents", "heading", wrap=False))
        heading.setMinimumHeight(self.roll.sizeHint().height())
        right.addLayout(self._talents())
        right.addWidget(self.talent_points)
        for side in (left, right):
            side.addStretch()
        both = in_a_row(left, right)
        both.setSpacing(24)
        for side in (left, right):
            side.setSpacing(6)
        both.setStretch(0, 1)
        layout.addWidget(self.looks)
        layout.addLayout(in_a_row(None, self.roll_looks))
        layout.addLayout(both, 1)

    def _abilities(self) -> QGridLayout:
        grid, centre = QGridLayout(), Qt.AlignmentFlag.AlignCenter
        grid.setVerticalSpacing(4)
        for column, heading in enumerate(("Rolled", "Basic", "Youth ʰ", "Age ʰ", "Score"), 1):
            grid.addWidget(text(heading, "muted", wrap=False), 0, column, centre)
        for row, name in enumerate(ABILITIES, 1):
            fields = (
                (
                    Field(f"rolled {name}", f"Rolled {name}", "whole", LEAST_BASIC, MOST_BASIC),
                    partial(self._set_roll, name),
                ),
                (Field(name, f"Basic {name}", "whole", 1, 20), partial(self._set_basic, name)),
                (
                    Field(f"youth {name}", f"{capital(name)} in youth", "whole", -20, 20),
                    partial(self.set_in, "youth", name),
                ),
            )
            grid.addWidget(text(capital(name), wrap=False), row, 0)
            for column, (field, edited) in enumerate(fields, 1):
                grid.addWidget(self.editor(field, edited), row, column)
            self.swaps[name] = choice_of(f"Basic {name}", (), partial(self._swap, name))
            grid.addWidget(self.swaps[name], row, 2)
            for column, (key, style) in enumerate((("age", "muted"), ("score", "strong")), 4):
                self.cells[f"{key} {name}"] = cell = text(style=style, wrap=False)
                grid.addWidget(cell, row, column, centre)
        return grid

    def _talents(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(4)
        grid.addWidget(text("Score", "muted", wrap=False), 0, 1, Qt.AlignmentFlag.AlignCenter)
        for row, name in enumerate(TALENTS, 1):
            field = Field(name, f"{capital(name)} talent", "whole", 0, 20)
            grid.addWidget(text(capital(name), wrap=False), row, 0)
            grid.addWidget(self.editor(field, partial(self.set_in, "talents", name)), row, 1)
        return grid

    def _set_looks(self, key: str, value: Value) -> None:
        value = value.strip() if isinstance(value, str) else value
        if key == "party":
            self.shelf.put(key, *(replace(him, party=str(value)) for him in self.shelf.chosen))
        else:
            self.shelf.edit(key, **({} if (key, value) == ("name", "") else {key: value}))

    def _set_method(self, method: Method) -> None:
        rolled = self.him.rolled or self.him.abilities
        basic = self.him.abilities if method == "fixed total" else rolled
        self.shelf.edit("method", method=method, abilities=basic, rolled=rolled)

    def _set_roll(self, name: str, value: Any) -> None:
        him = self.him
        rolled = replace(him.rolled or him.abilities, **{name: value})
        basic = replace(him.abilities, **{name: value}) if him.method == "adjustable" else rolled
        self.shelf.edit("roll", rolled=rolled, abilities=basic)

    def _set_basic(self, name: str, value: Any) -> None:
        him = self.him
        self.shelf.edit(
            name,
            rolled=him.rolled or him.abilities,
            abilities=replace(him.abilities, **{name: value}),
        )

    def _swap(self, name: str) -> None:
        him, wanted = self.him, int(self.swaps[name].currentText())
        scores = asdict(him.abilities)
        # From the bottom up, as a player works down the list.
        other = next((other for other in reversed(scores) if scores[other] == wanted), name)
        basic = replace(him.abilities, **{other: scores[name]} | {name: wanted})
        self.shelf.edit(name, rolled=him.rolled or him.abilities, abilities=basic)

    def fill(self, profile: Profile) -> None:
        him, book, editors = profile.character, profile.book, self.editors
        self.looks.show_fields(
            {field: getattr(him, field.key) for field in _LOOKS}, self._set_looks
        )
        editors["method"].show(him.method)
        rolled = him.rolled or him.abilities
        for name, score in profile.abilities.items():
            basic = getattr(him.abilities, name)
            for key, value in (
                (f"rolled {name}", getattr(rolled, name)),
                (name, basic),
                (f"youth {name}", getattr(him.youth, name)),
            ):
                editors[key].show(value)
            editors[f"rolled {name}"].widget.setEnabled(him.method != "fixed total")
            editors[name].widget.setEnabled(him.method != "rolled")
            editors[name].widget.setVisible(him.method != "rotating")
            swap = self.swaps[name]
            swap.setVisible(him.method == "rotating")
            swap.clear()
            swap.addItems([str(n) for n in sorted({*astuple(rolled), basic}, reverse=True)])
            swap.setCurrentText(str(basic))
            aged = getattr(profile.age, name)
            self.cells[f"age {name}"].setText(signed(aged) if aged else "–")
            self.cells[f"score {name}"].setText(str(score.total))
            self.cells[f"score {name}"].setToolTip(plain_tip(capital(itemised(score))))
        for talent in TALENTS:
            editors[talent].show(getattr(him.talents, talent))
        shift = book.rules["youth_shift"]
        youth = f"Youth moves up to {shift:g} points to or from each. ʰ: house numbers."
        self.how.setText(f"{_HOW[him.method].format(creation.ability_points(him, book))}\n{youth}")
        left = creation.talent_points(him, book)
        self.talent_points.setText(
            f"Up to {creation.MOST_TALENT} each.\n{left} of {book.rules['talent_points']:g} left."
        )
