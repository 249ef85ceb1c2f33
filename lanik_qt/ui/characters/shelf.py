"""The roster as the window holds it: who is chosen, and what can be undone."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import asdict, replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from lanik_qt.files.roster import Campaign, Roster
from lanik_qt.model import progress
from lanik_qt.model.errors import BadInput
from lanik_qt.rules.handbook.character import Character
from lanik_qt.rules.handbook.fielding import has_set_out, recalled
from lanik_qt.rules.handbook.profile import Profile
from lanik_qt.ui.waiting import step_by_step

State = Mapping[str, Character | None]  # None for one who is not in the roster
Landmarks = dict[str, tuple[int, int]]
T = TypeVar("T")


class _Step(NamedTuple):
    label: str
    before: State
    after: State
    from_map: bool


class Shelf(QObject):
    changed = Signal()
    leaving = Signal()  # what stands typed must be entered now
    told = Signal(str, bool)  # and whether it is bad news

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._window = parent
        self.roster, self.campaign, self.rng = Roster(), Campaign(), Random()
        self.book = self.campaign.book
        self.selection: tuple[str, ...] = ()
        self.done: list[_Step] = []
        self.undone: list[_Step] = []
        # Passes changes on to the open game, and says for whom it did, and where in that game.
        self.mirror: Callable[[Sequence[tuple[Character, Character]]], Landmarks] = lambda _: {}
        # Those of these for whom the open game has news, as they are there.
        self.returning: Callable[[Iterable[str]], Mapping[str, Character]] = lambda _: {}
        self._profiles: dict[str, Profile] = {}

    @property
    def chosen(self) -> list[Character]:
        return [self.roster.characters[id] for id in self.selection]

    @property
    def chosen_as_in_play(self) -> list[Character]:
        news = self.returning(self.selection)
        return [news.get(him.id, him) for him in self.chosen]

    def catch_up(self, ids: Iterable[str]) -> None:
        """Before the roster builds on their harm."""
        self.change("return", self.returning(ids), from_map=True)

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
        self.campaign.refresh()
        book = self.campaign.book
        if not self.book.skills.keys() <= book.skills.keys():
            self.done, self.undone = [], []  # a step would bring back a skill's old name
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

    def change(self, label: str, state: State, *, from_map: bool = False) -> None:
        known = self.roster.characters
        after = {id: new for id, new in state.items() if new != known.get(id)}
        if after:
            self.done.append(_Step(label, {id: known.get(id) for id in after}, after, from_map))
            self.undone.clear()
            self._write(after, from_map=from_map)
        self._settle()

    def _write(self, state: State, *, from_map: bool) -> None:
        known = self.roster.characters
        pairs = [
            (known[id], new) for id, new in state.items() if new and id in known and not from_map
        ]
        mirrored = self.mirror(
            [(old, new) for old, new in pairs if (old.kit, old.harm) != (new.kit, new.harm)]
        )
        # What ties him to a game is no part of a step, and an undo leaves it as it is.
        tied = {
            new.id: replace(
                new,
                tie=old.tie if new.id in mirrored else recalled(old, new),
                returned=mirrored.get(new.id, old.returned),  # a save from before is behind him
            )
            for old, new in pairs
        }

        def write(id: str) -> None:
            if character := state[id]:
                self.roster.put(tied.get(id, character))
            elif id in self.roster.characters:
                self.roster.remove(id)

        for id in mirrored:  # the map has changed, so these cannot be called off
            write(id)
        rest = [id for id in state if id not in mirrored]
        if left := len(rest) - len(self.in_turn("Saving", write, rest)):
            raise BadInput(f"Stopped with {left:,} of {len(state):,} characters unchanged.")

    def in_turn(self, doing: str, work: Callable[[Any], T], items: Sequence[Any]) -> list[T]:
        """With progress. It has fewer results if the GM stopped it."""
        done: list[T] = []

        def go() -> None:
            for item in items:
                if done:
                    progress.step(doing, len(done) / len(items))
                done.append(work(item))

        step_by_step(self._window, "Characters", go, doing)
        return done

    def go_back(self, *, redo: bool = False) -> None:
        self.leaving.emit()
        source, sink = (self.undone, self.done) if redo else (self.done, self.undone)
        if source:
            with self.reporting():
                self.refresh()
                step, known = source[-1], self.roster.characters
                was, state = (step.before, step.after) if redo else (step.after, step.before)
                gone = any(has_set_out(known[id], him) for id, him in was.items() if id in known)
                state = {id: _redone(known.get(id), was[id], him) for id, him in state.items()}
                # One who is taken out comes back as he is now, with his tie.
                out = {id: known[id] for id, him in state.items() if not him and id in known}
                self._write(state, from_map=step.from_map and not gone)
                source.pop()
                was = {**was, **out}
                sink.append(step._replace(before=was) if redo else step._replace(after=was))
                self.selection = tuple(id for id in state if state[id]) or self.selection
                self._settle()


def _redone(
    now: Character | None, was: Character | None, wanted: Character | None
) -> Character | None:
    """Only what that step changed, as another window may have changed the rest."""
    if not (now and was and wanted):
        return wanted
    return replace(now, **{k: v for k, v in asdict(wanted).items() if v != getattr(was, k)})
