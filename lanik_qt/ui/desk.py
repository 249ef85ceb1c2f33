"""The GM's side of one open game: what he has selected, what he points at, and his dice."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from lanik_qt.engine.fog import party
from lanik_qt.engine.history import History
from lanik_qt.engine.mapping import held_up
from lanik_qt.engine.session import Draft, Moment, Session, best_attack
from lanik_qt.files.armoury import Armoury
from lanik_qt.files.autosave import Journal, stamp_of
from lanik_qt.files.opening import known_as
from lanik_qt.files.saves import save_game
from lanik_qt.geometry.survey import MapSurvey
from lanik_qt.model.commands import (
    Add,
    Attack,
    Batter,
    Command,
    Feat,
    FollowPlan,
    Found,
    Redraw,
    ResolveSegment,
    Revise,
    SetWeather,
    Visit,
    Wait,
)
from lanik_qt.model.errors import BadInput
from lanik_qt.model.plane import Point
from lanik_qt.model.reports import Report
from lanik_qt.model.state import Game
from lanik_qt.rules.cards import Assessment
from lanik_qt.rules.dice import RollNeeded, Throw
from lanik_qt.rules.protocol import Judge
from lanik_qt.rules.terms import Terms
from lanik_qt.ui.waiting import waited_for

_MAY_BE_SLOW = ResolveSegment, FollowPlan, Wait, Feat, Redraw, Revise, Add, Visit, Found
CROWD = 600  # fighters
T = TypeVar("T")
Work = TypeVar("Work", Draft, Moment)


def prepare(game: Game, survey: MapSurvey, judge: Judge, *, agenda: bool = True) -> None:
    """What the window will ask of them, which they keep."""
    if agenda:
        judge.agenda()
        judge.overview()
    if game.light != "day":
        _ = survey.terrain.vision.lamplight, survey.torchlight


def prepared(work: Callable[[], Work], *, agenda: bool = True) -> Work:
    if (done := work()).game and done.judge:
        prepare(done.game, done.surveyor.measure(done.game), done.judge, agenda=agenda)
    return done


class Desk(QObject):
    changed = Signal()  # the game, by an act, an undo or a redo
    recorded = Signal()  # just before that, for what must not wait for the window
    acted = Signal()  # by a new act
    overtaken = Signal()  # by someone else's
    called_off = Signal()  # a slow act, by the GM
    leaving = Signal()  # this map, for another
    selected = Signal()
    aimed = Signal()
    asked = Signal()  # for a die, or no longer
    stocked = Signal()  # a catalogue has changed
    informed = Signal(str)
    warned = Signal(str)  # empty when the game has moved on from the last warning

    def __init__(self, journal: Journal, session: Session, *, saved: bool, parent: QWidget) -> None:
        super().__init__(parent)
        self.journal, self.session, self._window = journal, session, parent
        self._saved: object = self._mark() if saved else None
        self._saved_end = journal.history.acts[-1:]
        self.characters_at_first = journal.history.characters()
        self.interrupted = False  # by a crash, so that this sitting began before it was opened
        self.returns: set[tuple[int, int]] = set()  # where characters came back in this sitting
        self.agenda = self.session.judge.agenda()
        self.selection: tuple[int, ...] = ()
        self.aim: Assessment | None = None
        self.notes: dict[int, Sequence[str]] = {}  # on how each map was imported
        self.objection: Callable[[Command], str] = lambda _: ""
        self.real_dice = False
        self.snap = False
        self.throw: Throw | None = None
        self.told: Sequence[Report] = ()  # of the act that waits for that die
        self.dragging = False  # keys do nothing to the game meanwhile
        self.busy = False  # while another thread works out an act, or saves
        self._waiting: tuple[Command, dict[Throw, int | None]] | None = None

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def title(self) -> str:
        return known_as(self.game.title, self.journal.file)

    def record(self) -> History:
        """Its history so far, for a copy or an export."""
        return self.session.history.titled(self.title[:200]).so_far()

    @property
    def terms(self) -> Terms:
        return self.session.ruleset.terms.of(self.game)

    @property
    def moment(self) -> str:
        return self.terms.moment(self.game.segment)

    @cached_property
    def armoury(self) -> Armoury:
        return Armoury(self.session.ruleset)

    @property
    def aimed_attack(self) -> Attack | None:
        """What the card explains, if that is an attack on a fighter."""
        return self.aim.attack if self.aim and isinstance(self.aim.attack, Attack) else None

    @property
    def actor(self) -> int | None:
        return self.selection[0] if len(self.selection) == 1 else None

    @property
    def turn_order(self) -> list[int]:
        return list(dict.fromkeys(intent.actor for intent in self.agenda))

    def bound_for(self, id: int) -> Point:
        """Where he stands, or is to go."""
        one = self.game.fighters[id]
        return one.order.way[-1] if one.order and one.order.way else one.at

    def stay(self, id: int) -> None:
        """A player has stepped back to where he stands, and no longer asks to move."""

    def _mark(self) -> object:
        return self.session.history.last or self.session.history.start

    @property
    def modified(self) -> bool:
        return self._mark() is not self._saved

    @property
    def unsaved(self) -> bool:
        """So is play that was undone, unless that was one slip."""
        acts, cursor = self.session.history.acts, self.session.history.cursor
        return self.modified or (len(acts) > cursor + 1 and acts[-1:] != self._saved_end)

    def select(self, ids: Iterable[int]) -> None:
        self.selection = tuple(id for id in ids if id in self.game.fighters)
        self.point_at(None)
        self.selected.emit()

    def select_next_to_act(self) -> None:
        due = [i for i in self.agenda if i.action and not self.game.fighters[i.actor].automatic]
        if due and not self.game.embattled:  # where no one acts before another
            self.select([min(due, key=lambda intent: intent.declared).actor])

    def point_at(
        self, target: int | None, action: str | None = None, damage: str | None = None
    ) -> None:
        """Explains the selected fighter's attack, by the given or the natural action."""
        actor, bodies, aim = self.actor, self.session.survey.bodies, None
        if actor is not None and target is not None:
            one, other = bodies[actor], bodies[target]
            if action:
                aim = self.session.judge.assess(Attack(actor, target, action, damage=damage))
            elif one.side != other.side and not (one.fallen or other.fallen):
                aim = best_attack(self.session.judge, actor, target, damage)
        self.show(aim)

    def point_at_wall(self, at: Point) -> None:
        self.show(None if self.actor is None else self.session.judge.assess(Batter(self.actor, at)))

    def show(self, aim: Assessment | None) -> None:
        if aim != self.aim:
            self.aim = aim
            self.aimed.emit()

    def submit(self, command: Command, *, by_the_app: bool = False) -> None:
        if refusal := self._refusal(command, by_the_app=by_the_app):
            self.warned.emit(refusal)
            self.changed.emit()  # so that no field goes on showing what was refused
            if self._waiting:
                self.asked.emit()
        elif not (self.dragging or self.busy):
            if isinstance(command, Found | Visit):
                self.leaving.emit()
            self._attempt(command, {}, ask=self.real_dice and not by_the_app)

    def _refusal(self, command: Command, *, by_the_app: bool) -> str:
        if self._waiting:
            return "A roll is awaited. Type it, or press Esc to call the act off."
        if not by_the_app and (objection := self.objection(command)):
            return objection
        return held_up(self.game) if isinstance(command, ResolveSegment | Wait | Feat) else ""

    def perform(self, command: Command) -> None:
        """A player's act. It leaves the GM's selection alone, and raises if it cannot be done."""
        if self.session.submit(command):
            self._settle(record=True)
            self.acted.emit()
            self.overtaken.emit()

    def answer(self, roll: int | None, *, rest: bool = False) -> None:
        """Gives the awaited die. None leaves it to the app, and `rest` all that follow too."""
        if self._waiting and self.throw:
            command, typed = self._waiting
            self._attempt(command, {**typed, self.throw: roll}, ask=not rest)

    def retire(self) -> None:
        """A click that was held back may still reach its table, and must play nothing."""
        self.stop_asking()
        self.busy = True

    def stop_asking(self) -> None:
        if self._waiting:
            self._waiting, self.throw, self.told = None, None, ()
            self.asked.emit()

    def _attempt(self, command: Command, typed: dict[Throw, int | None], *, ask: bool) -> None:
        try:
            done = self._work_out(command, typed, ask=ask)
        except RollNeeded as needed:
            self._waiting, self.throw, self.told = (command, typed), needed.throw, needed.told
            self.asked.emit()
            return
        except BadInput as error:
            self.warned.emit(str(error))
            done = False
        self._settle(record=done)
        if done:
            self.acted.emit()
            if isinstance(command, Attack | Batter | ResolveSegment):
                self.select_next_to_act()

    def _work_out(self, command: Command, typed: dict[Throw, int | None], *, ask: bool) -> bool:
        """A player may act while the window waits for a slow one, which is then done afresh."""
        if not (isinstance(command, _MAY_BE_SLOW) or self._needs_a_mesh(command)):
            return self.session.submit(command, typed, ask=ask)
        session, title = self.session, self.moment.capitalize()
        # After a segment it is quick for a few, and joined players need not wait for it.
        agenda = not isinstance(command, ResolveSegment) or len(self.game.fighters) > CROWD
        with self._busy():
            while True:
                work = partial(prepared, session.draft(command, typed, ask=ask), agenda=agenda)
                if not (draft := waited_for(self._window, title, work, "Playing")):
                    break
                if draft.base is session.game:
                    return session.adopt(draft)
        self.called_off.emit()
        return False

    def _needs_a_mesh(self, command: Command) -> bool:
        """It may be the first to ask what is seen or lit."""
        looks = isinstance(command, SetWeather) or self.game.light != "day" or party(self.game)
        return bool(self.session.survey.walls.many and looks)

    def wait_for(self, title: str, work: Callable[[], T], doing: str) -> T | None:
        with self._busy():
            return waited_for(self._window, title, work, doing)

    @contextmanager
    def _busy(self) -> Iterator[None]:
        was, self.busy = self.busy, True
        try:
            yield
        finally:
            self.busy = was

    def go_by(self, acts: int) -> None:
        """Undoes or redoes. While a die is awaited, undo takes back the one before it."""
        if self._waiting:
            command, typed = self._waiting
            if acts < 0 and typed:
                self._attempt(command, dict(list(typed.items())[:-1]), ask=True)
            elif acts < 0:
                self.stop_asking()
        elif not (self.dragging or self.busy):
            session, game = self.session, self.game
            work = partial(prepared, session.recall(session.history.cursor + acts))
            moment = self.wait_for("Undo" if acts < 0 else "Redo", work, "Measuring")
            if moment and self.game is game:  # or it would take back a player's act instead
                session.arrive(moment)
                self._settle(record=True)

    def _settle(self, *, record: bool) -> None:
        # The journal comes first: whatever the window has shown must be there after a crash.
        if record:
            self.warned.emit("")
            try:
                self.journal.record()
            except BadInput as error:
                self.warned.emit(f"The autosave failed, so save the game yourself. {error}")
            self.recorded.emit()
        self.stop_asking()
        self.agenda = self.session.judge.agenda()
        self.selection = tuple(id for id in self.selection if id in self.game.fighters)
        self.show(None)
        self.changed.emit()

    def save(self, path: Path) -> bool:
        """False if he called it off. A player's act meanwhile is unsaved play."""
        history, mark = self.session.history.so_far(undone=True), self._mark()

        def write() -> tuple[Path, str | None]:
            save_game(history, path)
            return path.resolve(), stamp_of(path)

        with self._busy():
            if not (written := waited_for(self._window, path.name, write, "Saving", writes=True)):
                return False
        self._saved, self._saved_end = mark, history.acts[-1:]
        self.journal.file, self.journal.stamp = written
        if self.modified:
            self._settle(record=True)
        else:
            self.journal.rest()
            self.changed.emit()
        return True

    def close(self) -> None:
        """Unsaved play stays in the autosave, so there is nothing to ask."""
        self.journal.close(keep=self.unsaved)
