"""Keeps the table screen in step with one game."""

from collections.abc import Container, Iterable
from concurrent.futures import Future
from contextlib import suppress

import shapely
from PySide6.QtCore import QObject, QTimer, Signal

from lanik_qt.engine.bulletin import Bulletin, bulletin, latest_rolls
from lanik_qt.engine.fog import party
from lanik_qt.engine.history import History, shared_acts
from lanik_qt.engine.session import Session
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.engine.tactics import overlays
from lanik_qt.engine.views import Onlooker, View
from lanik_qt.geometry.survey import MapSurvey
from lanik_qt.model.commands import SwingDoor
from lanik_qt.model.errors import BadInput
from lanik_qt.model.events import Act
from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import Point
from lanik_qt.model.reports import Report
from lanik_qt.model.state import Game
from lanik_qt.rules.protocol import Judge
from lanik_qt.ui.courier import meanwhile
from lanik_qt.ui.errand import Errand, Job
from lanik_qt.ui.map.pings import Pings
from lanik_qt.ui.presenter import Presenter
from lanik_qt.ui.screen.display import Display
from lanik_qt.ui.screen.projector import Projector, surveyed

_CALM_MS = 150


def _needs(game: Game, survey: MapSurvey) -> tuple[object, ...]:
    """What decides which meshes a picture takes."""
    return survey.walls, game.light == "day", game.fog == "sight" and bool(party(game))


class Feed(QObject):
    pinged = Signal(object)  # by the GM
    looked = Signal()  # through another’s eyes

    def __init__(self, presenter: Presenter, display: Display) -> None:
        super().__init__(presenter)
        self._desk, self._scene, self._display = presenter.desk, presenter.scene, display
        self._presenter, self._onlooker = presenter, Onlooker()
        self.projector: Projector | None = None
        self.one_pair_of_eyes = self.surveying = False
        self._surveyed: tuple[object, ...] = ()
        self._surveyor: Surveyor | None = None  # for the projector to take
        self._eyes: int | None = None
        self._judge: Judge | None = None
        self._news: Bulletin | None = None
        self._rolls: list[Report] = []
        self._beheld: tuple[int, Container[int]] = 0, ()  # after how many acts they saw whom
        history = self._desk.session.history
        self._watched: list[Act] | None = history.acts[: history.cursor]  # None while it is hidden
        self._missed = range(0)
        self._expected: int | None = None  # a door
        self._marks: dict[str, list[Mark]] = {}
        self._soon, self.pings = QTimer(self), Pings(self)
        self._soon.setSingleShot(True)
        self._soon.timeout.connect(self._draw)
        self._calm = QTimer(self)
        self._calm.setSingleShot(True)
        self._calm.timeout.connect(self._expect_the_door_beside_him)
        self.pings.changed.connect(self._scene.pings.show)
        self.pings.changed.connect(lambda marks: self.mark("ping", marks))
        self.reach = Errand(self._find_reach, self)
        self.reach.done.connect(lambda marks: self.mark("reach", marks))
        presenter.at_a_door.connect(self._expect)
        presenter.drag_began.connect(self._forget_reach)
        presenter.drag_began.connect(self._calm.stop)
        presenter.drag_ended.connect(self._look_ahead)
        display.fed_by = self
        self._desk.changed.connect(self._outdate)
        self._desk.selected.connect(self._follow_eyes)
        display.changed.connect(self._outdate)
        self._scene.shown.connect(self.refresh)
        presenter.measured.connect(lambda marks: self.mark("ruler", marks))
        self.refresh()

    def _outdate(self) -> None:
        self._news = self._expected = None
        self.mark("touch")  # the finger may be lifted while the screen is deaf
        self._look_ahead()
        self.refresh()

    def _expect(self, door: int) -> None:
        """Sight and light beyond it are worked out before it swings, and the caches keep them."""
        desk, projector = self._desk, self._display.isVisible() and self.projector
        if door == self._expected or desk.busy or self.surveying or not projector:
            return
        self._expected = door
        with suppress(BadInput):
            draft = desk.session.draft(SwingDoor(door))()
            if game := draft.game:
                survey = draft.surveyor.measure(game)
                projector.expect(view := self._onlooker.fork().view(game, survey, self.eyes))
                projector.surveyor.read(view.game, self._judge)[1].agenda()

    def _expect_the_door_beside_him(self) -> None:
        body = self._desk.session.survey.bodies.get(self._desk.actor or 0)
        if door := self._scene.doors.beside(body):
            self._expect(door)

    def _forget_reach(self) -> None:
        self.reach.call_off()
        self.mark("reach")

    def _look_ahead(self) -> None:
        self._forget_reach()
        if self._display.isVisible():
            self._calm.start(_CALM_MS)
            if self._display.setup.reach:
                self.reach.ask()

    def _find_reach(self) -> Iterable[Job]:
        """Found afresh on what they know: the GM's would tell of ways through the fog."""
        actor = self._desk.actor
        if not self.projector or actor not in party(self.projector.view.game):
            return ()
        return overlays(Session(History(self.projector.view.fenced())), actor, ["reach"], None)

    def _follow_eyes(self) -> None:
        """An enemy's turn leaves the view with the last of the party who was selected."""
        self._look_ahead()
        if self._desk.actor in party(self._desk.game):
            self._eyes = self._desk.actor
            if self.one_pair_of_eyes:
                self._outdate()
                self.looked.emit()

    @property
    def eyes(self) -> int | None:
        """None is the whole party’s."""
        return self._eyes if self.one_pair_of_eyes else None

    def refresh(self) -> None:
        if not self._display.isVisible():
            self._watched = None
        elif not self._display.frozen:
            self._soon.start(0)

    def mark(self, kind: str, marks: Iterable[Mark] = ()) -> None:
        if (marks := list(marks)) != self._marks.get(kind, []):
            self._marks[kind] = marks
            self.refresh()

    def ping(self, at: Point) -> None:
        self.pings.add(at, self._desk.game.board.square)
        self.pinged.emit(at)

    def _on_the_ground(self) -> Iterable[Mark]:
        """Only shapes: a tag could name someone unseen."""
        yield from (mark for mark in self._marks.get("reach", ()) if mark.shape != "tag")
        if self._display.setup.templates:
            yield from (mark for mark in self._scene.areas.marks if mark.shape == "area")

    def _ruler_shows(self, view: View) -> bool:
        """Not where it would point at someone unseen, or into the fog."""
        ends = {at for mark in self._marks.get("ruler", ()) for at in mark.points}
        unseen = (
            one.at for id, one in self._desk.game.fighters.items() if id not in view.game.fighters
        )
        return (
            bool(ends and self._display.setup.ruler)
            and ends.isdisjoint(unseen)
            and view.knows(shapely.MultiPoint(list(ends)))
        )

    def _survey(self, game: Game, survey: MapSurvey) -> None:
        """A large map, in another thread. The players keep their last picture until then."""
        onlooker, asked = Onlooker(), _needs(game, survey)

        def done(surveyor: Future[Surveyor]) -> None:
            self.surveying = False
            self._onlooker, self._surveyor, self._surveyed = onlooker, surveyor.result(), asked
            self.refresh()

        if self._display.blackout:  # they have not seen that one
            self._display.wipe()
        if not self.surveying:
            self.surveying = True
            meanwhile(self, lambda: surveyed(onlooker.view(game, survey)), done)

    def _catch_up(self, history: History) -> None:
        """Notes the acts that were played since they last had a picture."""
        if self._watched is None:
            self._watched, self._missed = history.acts[: history.cursor], range(0)
        same = min(shared_acts(self._watched, history.acts), history.cursor)
        if (same, same) != (history.cursor, len(self._watched)):
            self._missed = range(same, history.cursor)
        if not self._display.blackout:
            self._watched[same:] = history.acts[same : history.cursor]

    def _draw(self) -> None:
        display, scene = self._display, self._scene
        if display.frozen or display.fed_by is not self:
            return
        now = self._desk.session if self._presenter.lifting else scene
        if now.survey.walls.many and self._surveyed != _needs(now.game, now.survey):
            self._survey(now.game, now.survey)
            return
        view = self._onlooker.view(now.game, now.survey, self.eyes)
        projector = self.projector = self.projector or Projector(view, self._surveyor, self)
        projector.surveyor, self._surveyor = self._surveyor or projector.surveyor, None
        projector.show(view)
        projector.lay(scene.backdrop.picture, self._on_the_ground())
        projector.ground.backdrop.grid = scene.backdrop.grid
        shown = ("ping", "touch", *["ruler"] * self._ruler_shows(view))
        projector.pieces.results.show(mark for kind in shown for mark in self._marks.get(kind, ()))
        if self._news is None:
            judge = self._judge = projector.surveyor.read(view.game, self._judge)[1]
            history = self._desk.session.history
            before = self._beheld[1] if self._beheld[0] == history.cursor - 1 else ()
            self._catch_up(history)
            self._beheld = history.cursor, view.game.fighters
            self._rolls = latest_rolls(history, view.game, self._rolls, before, self._missed)
            self._news = bulletin(self._rolls, view.game, judge)
        projector.cast(display, self._news)
