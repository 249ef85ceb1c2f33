"""The roster as the window holds it: who is chosen, and what can be undone."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from lanik_qt.files.roster import Campaign, Roster
from lanik_qt.model.errors import BadInput
from lanik_qt.rules.handbook.character import Character
from lanik_qt.rules.handbook.profile import Profile

State = Mapping[str, Character | None]  # None for one who is not in the roster


class _Step(NamedTuple):
    label: str
    before: State
    after: State


class Shelf(QObject):
    changed = Signal()
    leaving = Signal()  # what stands typed must be entered now
    told = Signal(str, bool)  # and whether it is bad news

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.roster, self.campaign, self.rng = Roster(), Campaign(), Random()
        self.book = self.campaign.book
        self.selection: tuple[str, ...] = ()
        self.done: list[_Step] = []
        self.undone: list[_Step] = []
        self._profiles: dict[str, Profile] = {}

    @property
    def chosen(self) -> list[Character]:
        return [self.roster.characters[id] for id in self.selection]

    @property
    def current(self) -> Profile | None:
        return self.profile(self.chosen[0]) if self.selection else None

    def profile(self, character: Character) -> Profile:
        known = self._profiles.get(character.id)
        if known is None or known.character is not character:
            known = self._profiles[character.id] = Profile(character, self.book)
        return known

    def select(self, ids: Iterable[str]) -> None:
        self.leaving.emit()
        self.selection = tuple(ids)
        self._settle()

    def _settle(self) -> None:
        self.selection = tuple(id for id in self.selection if id in self.roster.characters)
        self.changed.emit()

    def refresh(self) -> None:
        """Takes in new rules and tables, and what another window has changed."""
        self.campaign.armoury.refresh()
        book = self.campaign.book
        if self.roster.refresh() | (book != self.book):
            self.book, self._profiles = book, {}
            self._settle()

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self.told.emit(str(error), True)
            self._settle()

    def edit(self, label: str, **fields: Any) -> None:
        if self.selection:
            self.put(label, replace(self.chosen[0], **fields))

    def put(self, label: str, *characters: Character) -> None:
        with self.reporting():
            self.change(label, {character.id: character for character in characters})

    def change(self, label: str, state: State) -> None:
        known = self.roster.characters
        after = {id: new for id, new in state.items() if new != known.get(id)}
        if after:
            self.done.append(_Step(label, {id: known.get(id) for id in after}, after))
            self.undone.clear()
            self._write(after)
        self._settle()

    def _write(self, state: State) -> None:
        for id, character in state.items():
            if character:
                self.roster.put(character)
            elif id in self.roster.characters:
                self.roster.remove(id)

    def go_back(self, *, redo: bool = False) -> None:
        self.leaving.emit()
        source, sink = (self.undone, self.done) if redo else (self.done, self.undone)
        if source:
            with self.reporting():
                self._write(state := source[-1].after if redo else source[-1].before)
                sink.append(source.pop())
                self.selection = tuple(id for id in state if state[id]) or self.selection
                self._settle()
