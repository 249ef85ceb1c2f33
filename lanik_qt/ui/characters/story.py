"""His looks, his nature, his past and his standing."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QGridLayout, QPlainTextEdit, QSizePolicy, QVBoxLayout, QWidget

from lanik_qt.rules.forms import Field
from lanik_qt.rules.handbook.character import LONGEST_STORY, SocialStanding
from lanik_qt.rules.handbook.profile import Profile
from lanik_qt.ui.characters.page import Page, empty, in_a_row, with_item
from lanik_qt.ui.characters.shelf import Shelf
from lanik_qt.ui.panels.widgets import button, capital, text

_PROMPTS = {
    "appearance": "Eyes, hair, build, scars…",
    "personality": "Wishes, fears, habits…",
    "background": "Home, family, teachers, deeds…",
}
_MOST_SCALES = 20


class StoryPage(Page):
    def __init__(self, shelf: Shelf) -> None:
        super().__init__(shelf)
        self.boxes = {key: QPlainTextEdit() for key in _PROMPTS}
        self._typed: dict[str, str] = {}
        self._whose, self._listed = "", (-1, False)
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.timeout.connect(self._enter)
        shelf.leaving.connect(self._enter)
        layout = QVBoxLayout(self)
        for key, box in self.boxes.items():
            box.setPlaceholderText(_PROMPTS[key])
            box.setAccessibleName(capital(key))
            box.setTabChangesFocus(True)
            box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
            box.setMinimumHeight(60)
            box.textChanged.connect(partial(self._typing, key))
            layout.addWidget(text(capital(key), "section"))
            layout.addWidget(box, 3 if key == "background" else 1)
        self.standing, self._scales = QWidget(), QGridLayout()
        self.add = button(
            "Add a scale",
            lambda: shelf.edit(
                "standing", standings=(*self.him.standings, SocialStanding("honor"))
            ),
            "small",
        )
        inner = QVBoxLayout(self.standing)
        inner.setContentsMargins(0, 0, 0, 0)
        inner.addLayout(
            in_a_row(text("Social standing, from −4 to +4", "section", wrap=False), None, self.add)
        )
        inner.addLayout(self._scales)
        self._scales.setColumnStretch(0, 1)
        layout.addWidget(self.standing)

    def _typing(self, key: str) -> None:
        self._typed[key] = self.boxes[key].toPlainText()
        self._pause.start(700)

    def _enter(self) -> None:
        typed, self._typed = self._typed, {}
        if typed and (him := self.shelf.roster.characters.get(self._whose)):
            self.shelf.put(
                "story",
                replace(
                    him, **{key: words[:LONGEST_STORY].strip() for key, words in typed.items()}
                ),
            )
            if max(map(len, typed.values())) > LONGEST_STORY:
                self.shelf.told.emit(f"Each text is cut off at {LONGEST_STORY:,} characters.", True)

    def _rate(self, n: int, key: str = "", value: Any = None) -> None:
        value = (value.strip() or self.him.standings[n].scale) if key == "scale" else value
        self.shelf.edit(
            "standing", standings=with_item(self.him.standings, n, **({key: value} if key else {}))
        )

    def _list(self, count: int, *, split: bool) -> None:
        empty(self._scales)
        fields = [
            Field("scale", "Scale", "text"),
            Field("outer", "Outer" if split else "Rating", "whole", -4, 4),
        ]
        fields += [Field("inner", "Inner", "whole", -4, 4, blank="the same")] * split
        self._listed, self.editors = (count, split), {}
        for column, field in enumerate(fields if count else ()):
            self._scales.addWidget(text(field.label, "muted", wrap=False), 0, column)
            for n in range(count):
                own = replace(field, key=f"{field.key} {n}")
                self._scales.addWidget(
                    self.editor(own, partial(self._rate, n, field.key)), n + 1, column
                )
        for n in range(count):
            self._scales.addWidget(button("Remove", partial(self._rate, n), "small"), n + 1, 3)

    def fill(self, profile: Profile) -> None:
        him, rules = profile.character, profile.book.rules
        for key, box in self.boxes.items():
            kept = getattr(him, key)
            if key not in self._typed and (
                him.id != self._whose or box.toPlainText().strip() != kept.strip()
            ):
                with QSignalBlocker(box):
                    box.setPlainText(kept)
        self._whose, split = him.id, bool(rules["inner standing"])
        self.standing.setVisible(bool(rules["standing"] or split or him.standings))
        self.add.setEnabled(len(him.standings) < _MOST_SCALES)
        if (len(him.standings), split) != self._listed:
            self._list(len(him.standings), split=split)
        for key, editor in self.editors.items():
            name, n = key.split()
            editor.show(getattr(him.standings[int(n)], name))
