"""Between encounters: skill points, checks and the passing of time."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from lanik_qt.engine.history import History
from lanik_qt.engine.session import Session
from lanik_qt.model import progress
from lanik_qt.model.board import Board
from lanik_qt.model.commands import Feat
from lanik_qt.model.events import Act
from lanik_qt.model.reports import Report
from lanik_qt.model.state import Game, Value
from lanik_qt.rules.cards import Outlook
from lanik_qt.rules.forms import Field
from lanik_qt.rules.handbook import training
from lanik_qt.rules.handbook.character import Character
from lanik_qt.rules.handbook.fielding import brought_back
from lanik_qt.rules.handbook.profile import Profile
from lanik_qt.ui.characters.page import in_a_row
from lanik_qt.ui.characters.shelf import Shelf
from lanik_qt.ui.panels.forms import Form, Number
from lanik_qt.ui.panels.widgets import button, text
from lanik_qt.ui.waiting import waited_for
from lanik_qt.ui.world.pane import FeatPane


def _whom(shelf: Shelf) -> str:
    return (
        shelf.chosen[0].name if len(shelf.selection) == 1 else f"{len(shelf.selection)} characters"
    )


class DowntimeDialog(QDialog):
    """The feats that need no map. The chosen stand on an empty one, so the same rules apply."""

    def __init__(self, shelf: Shelf, parent: QWidget) -> None:
        super().__init__(parent)
        self._shelf, armoury = shelf, shelf.campaign.armoury
        forms = {n: f for n, f in armoury.ruleset.feats.items() if not (f.aim or f.for_units)}
        self.pane = FeatPane(forms, lambda: armoury)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 4, 6, 4)
        layout.addWidget(self.pane)
        self.setFixedWidth(400)
        self.resize(400, 620)
        self.pane.changed.connect(self._refresh)
        self.pane.pressed.connect(self._attempt)
        shelf.changed.connect(self._refresh)
        # Once closed, it could be deleted while it waits for an outlook.
        self.finished.connect(lambda: shelf.changed.disconnect(self._refresh))
        self.pane.choose("time")

    @property
    def _feat(self) -> Feat:
        return self.pane.feat(range(1, len(self._shelf.selection) + 1))

    def _refresh(self) -> None:
        shelf, chosen, feat = self._shelf, self._shelf.chosen, self._feat
        self.setWindowTitle(f"Time and checks: {_whom(shelf)}")
        outlook = waited_for(
            self, "Characters", lambda: _session(shelf, chosen).judge.foresee(feat), "Foretelling"
        )
        self.pane.show_outlook(outlook or Outlook(self.pane.form.label))

    def _attempt(self) -> None:
        shelf = self._shelf
        shelf.leaving.emit()
        with shelf.reporting():
            work = partial(_lived, shelf, shelf.chosen, self._feat)
            if lived := waited_for(self, "Characters", work, "Playing"):
                act, back = lived
                shelf.change(self.pane.form.label.lower(), {him.id: him for him in back})
                self.pane.show_outcome(act)


def _session(shelf: Shelf, chosen: Sequence[Character]) -> Session:
    fighters = {}
    for id, him in enumerate(chosen, 1):
        progress.step("Mustering", id / len(chosen))
        at = 20.0 * (id % 100), 20.0 * (id // 100)
        fighters[id] = replace(shelf.profile(him).fighter, id=id, at=at)
    armoury, seed = shelf.campaign.armoury, shelf.rng.getrandbits(48)
    game = Game("", armoury.ruleset.name, Board((2000, 2000)), fighters, seed, house=armoury.house)
    return Session(History(game))


def _lived(
    shelf: Shelf, chosen: Sequence[Character], feat: Feat
) -> tuple[Act | None, list[Character]]:
    """What happened, and what became of each."""
    (session := _session(shelf, chosen)).submit(feat)
    back, news = [], []
    for him, one in zip(chosen, session.game.fighters.values(), strict=True):
        back.append(now := brought_back(him, one, shelf.book, outdated=True))
        if changes := list(Profile(now, shelf.book).aged_since(shelf.profile(him))):
            news.append(Report("gm", f"{him.name}: {', '.join(changes)}"))
    act = session.history.last
    return act and replace(act, reports=(*act.reports, *news)), back


class AwardDialog(QDialog):
    def __init__(self, shelf: Shelf, skill: str | None, parent: QWidget) -> None:
        super().__init__(parent)
        self._shelf, book = shelf, shelf.book
        branches = {name for each in book.skills.values() for name in training.branches(each)}
        whole = sorted(branches - book.skills.keys()) if book.rules["container points"] else []
        self._names = {name: name for name in sorted(book.skills, key=str.casefold)}
        self._names |= {f"any under {name}": name for name in whole}
        self.values: dict[str, Value] = {
            "skill": skill or "duel",
            "days": 1.0,
            "hours": training.HOURS_FOR_A_POINT,
            "kind": "training",
        }
        fields = [
            Field("skill", "In", "choice", choices=tuple(self._names)),
            Field("days", "Days", "number", 0, 10_000),
            Field("hours", "Hours a day", "number", 0, 16),
            *[Field("kind", "As", "choice", choices=("training", "experience"))]
            * bool(book.rules["experience"]),
        ]
        self.form, self.give = Form(live=True), button("", self._give, "primary")
        self.form.show_fields({field: self.values[field.key] for field in fields}, self._set)
        layout = QVBoxLayout(self)
        layout.addWidget(text(f"Eight hours of practice give {_whom(shelf)} one skill point."))
        layout.addWidget(self.form)
        layout.addLayout(in_a_row(None, button("Cancel", self.reject), self.give))
        for number in (self.form.editors[key].widget for key in ("days", "hours")):
            assert isinstance(number, Number)
            number.entered.connect(self._give)
        self.setWindowTitle("Award skill points")
        self.setMinimumWidth(380)
        self._set("days", 1.0)

    @property
    def _points(self) -> float:
        return (
            float(self.values["days"] or 0)
            * float(self.values["hours"] or 0)
            / training.HOURS_FOR_A_POINT
        )

    def _set(self, key: str, value: Value) -> None:
        self.values[key] = value
        self.give.setText(f"Award {round(self._points, 2):g} point{'s' * (self._points != 1)}")

    def _give(self) -> None:
        shelf, name, lived = (
            self._shelf,
            self._names[str(self.values["skill"])],
            self.values["kind"] == "experience",
        )
        award = partial(
            training.award, book=shelf.book, name=name, points=self._points, experience=lived
        )
        if len(taught := shelf.in_turn("Awarding", award, shelf.chosen)) == len(shelf.selection):
            with shelf.reporting():
                shelf.change("skill points", {him.id: him for him in taught})
                self._tell_levels(name)
            self.accept()

    def _tell_levels(self, name: str) -> None:
        shelf = self._shelf
        levels = [shelf.profile(him).skills.get(name) for him in shelf.chosen[:6]]
        now = [
            f"{him.name} {one.level}" + ", and needs a teacher" * one.needs_teacher
            for him, one in zip(shelf.chosen, levels, strict=False)
            if one
        ]
        shelf.told.emit(
            f"Levels in {name}: {'; '.join(now)}."
            if now
            else "Assign the points on the Skills page.",
            False,
        )
