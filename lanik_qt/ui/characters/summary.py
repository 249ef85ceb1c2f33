"""His token, what is wrong with him, and the scores that he fights with."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QGridLayout, QLabel, QVBoxLayout

from lanik_qt.files.importers.map_file import PICTURE_SUFFIXES
from lanik_qt.files.pictures import read_portrait
from lanik_qt.model.reports import itemised
from lanik_qt.rules.handbook.profile import Profile
from lanik_qt.ui import dialogs
from lanik_qt.ui.characters.listing import token_of
from lanik_qt.ui.characters.page import Page, in_a_row
from lanik_qt.ui.characters.shelf import Shelf
from lanik_qt.ui.panels.widgets import button, capital, plain_tip, text

_STYLES = ("close", "duel", "melee", "phalanx", "charge", "missile")
_SCORES = ("Attack", "Defense", "Damage\nattack", "Damage\ndefense")


class Summary(Page):
    def __init__(self, shelf: Shelf) -> None:
        super().__init__(shelf)
        self.token, self.name, self.health = QLabel(), text(style="heading"), text()
        self.person, self.faults, self.to_do = (
            text(style="muted"),
            text(style="fault"),
            text(style="strong"),
        )
        self.parts, self._loads = text(style="muted"), QFormLayout()
        self.burden: dict[str, QLabel] = {}
        self.portrait = button("Portrait…", self._choose_portrait, "small")
        self.no_portrait = button(
            "Remove it", partial(shelf.edit, "portrait", portrait=b""), "small"
        )
        self.accept = button("Accept these faults (GM)", self._accept, "small")
        self.cells: dict[str, list[QLabel]] = {}
        beside, layout = QVBoxLayout(), QVBoxLayout(self)
        for label in (self.name, self.health):
            beside.addWidget(label)
        beside.addLayout(in_a_row(self.portrait, self.no_portrait, None))
        top = in_a_row(self.token, beside)
        top.setStretch(1, 1)
        layout.addLayout(top)
        for label in (self.person, self.faults):
            layout.addWidget(label)
        layout.addWidget(self.accept, 0, Qt.AlignmentFlag.AlignLeft)
        layout.addWidget(self.to_do)
        layout.addLayout(self._scores())
        for label in (self.parts, text("Load and speed", "section")):
            layout.addWidget(label)
        layout.addLayout(self._loads)
        self._loads.setVerticalSpacing(3)
        layout.addStretch()

    def _scores(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        grid.addWidget(text("Combat", "section", wrap=False), 0, 0, Qt.AlignmentFlag.AlignBottom)
        for column, name in enumerate(_SCORES, 1):
            grid.addWidget(heading := text(name, "muted", wrap=False), 0, column)
            heading.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom)
        for row, style in enumerate(_STYLES, 1):
            self.cells[style] = [
                text(capital(style), wrap=False),
                *(text(style="strong", wrap=False) for _ in _SCORES),
            ]
            for column, cell in enumerate(self.cells[style]):
                grid.addWidget(cell, row, column)
                if column:
                    cell.setAlignment(Qt.AlignmentFlag.AlignCenter)
        return grid

    def _choose_portrait(self) -> None:
        if path := dialogs.file_to_open(self, "Pictures", tuple(PICTURE_SUFFIXES)):
            self.take_portrait(path)

    def take_portrait(self, path: Path) -> None:
        with self.shelf.reporting():
            self.shelf.edit("portrait", portrait=read_portrait(path))

    def _accept(self) -> None:
        self.shelf.put("acceptance", self.shelf.profile(self.him).accepted)

    def fill(self, profile: Profile) -> None:
        him, faults, several = profile.character, profile.unaccepted, len(self.shelf.selection) - 1
        self.token.setPixmap(token_of(profile, 42, self.devicePixelRatioF()))
        self.name.setText(him.name[:60] + f" and {several} more" * bool(several))
        self.health.setText(
            profile.condition.summary + f"\n{capital(profile.harm)}" * bool(profile.harm)
        )
        self.no_portrait.setVisible(bool(him.portrait))
        accepted = " · irregular, and accepted" * bool(profile.faults and not faults)
        self.person.setText(capital(profile.person) + accepted)
        self.person.setToolTip(plain_tip("\n".join(profile.faults)) if accepted else "")
        for label, lines in ((self.faults, faults), (self.to_do, profile.to_do)):
            label.setText("\n".join([*lines[:6], *["…"] * (len(lines) > 6)]))
            label.setVisible(bool(lines))
        self.accept.setVisible(bool(faults))
        fighting = {str(style): scores for style, scores in profile.fighting.items()}
        for style, (heading, *cells) in self.cells.items():
            for cell in (heading, *cells):
                cell.setVisible(style in fighting)
            for cell, score in zip(cells, fighting.get(style, ()), strict=False):
                cell.setText(str(score.total).replace("-", "−"))
                cell.setToolTip(plain_tip(capital(itemised(score))))
        style = him.style if him.style in fighting else "duel"
        self.parts.setText(
            f"{capital(style)} {itemised(fighting[style][0])}. Point at any score for its parts."
        )
        for name, words in profile.burden.items():
            if name not in self.burden:
                self.burden[name] = text()
                self._loads.addRow(text(name, "muted", wrap=False), self.burden[name])
            self.burden[name].setText(words)
