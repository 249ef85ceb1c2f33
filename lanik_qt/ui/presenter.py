"""Keeps the scene in step with the desk."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QObject, QTimer, Signal

from lanik_qt.engine.drag import Drag
from lanik_qt.model.blocks import Block
from lanik_qt.model.commands import Attack
from lanik_qt.model.facts import Body
from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import SLACK, Point, ahead, length
from lanik_qt.model.state import Game
from lanik_qt.rules.cards import Assessment
from lanik_qt.rules.protocol import Judge
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.map.results import result_marks, trail_marks
from lanik_qt.ui.map.scene import MapScene
from lanik_qt.ui.tools.tool import snapped

_RESULTS_MS = 2200
_HANDLE = 6  # pixels before a unit


class Presenter(QObject):
    drag_began, drag_ended = Signal(), Signal()
    measured = Signal(list)  # the ruler’s marks
    at_a_door = Signal(int)  # the pointer

    def __init__(self, desk: Desk, scene: MapScene) -> None:
        super().__init__(desk)
        self.desk, self.scene = desk, scene
        self._dragging = False
        self.lifting = False  # the GM carries someone over the walls
        self._fade = QTimer(self)
        self._fade.setSingleShot(True)
        self._fade.timeout.connect(self._clear_results)
        desk.changed.connect(self.refresh)
        desk.selected.connect(self._show_selection)
        desk.aimed.connect(self._show_aim)
        desk.acted.connect(self._show_results)
        self.refresh()

    def refresh(self) -> None:
        session, was_dragging = self.desk.session, self._dragging
        self._dragging = self.lifting = False
        self._clear_results()
        self.scene.show(session.game, session.survey, session.judge.overview())
        if was_dragging:
            self.desk.show(None)
            self.drag_ended.emit()
        self._show_selection()

    def name(self, id: int | None) -> None:
        """Shows the label of the fighter under the pointer, unless the card names him."""
        self.scene.place_labels([] if id is None or self.desk.aim else [id])

    def anchored(self, point: Point) -> Point:
        """The centre of the fighter there, or else the point as the grid leaves it."""
        game, id = self.desk.game, self.scene.tokens.at(point)
        if id is not None:
            return game.fighters[id].at
        return snapped(point, game.board) if self.desk.snap else point

    def handle(self) -> Point | None:
        """Where the selected fighter can be taken to turn him."""
        if self.desk.actor is None or self._dragging:
            return None
        body = self.scene.survey.bodies[self.desk.actor]
        out = body.block[1] / 2 + _HANDLE / self.scene.zoom if body.block else body.radius * 1.1
        return None if body.fallen else ahead(body.at, body.facing, out)

    def _show_selection(self) -> None:
        bodies = (self.scene.survey.bodies[id] for id in self.desk.selection)
        self.scene.selection.show(_around(body, self.desk.game) for body in bodies)
        self.name(None)
        self._show_aim()

    def _show_aim(self) -> None:
        if not self._dragging:
            self._measure(self.desk.session.judge)

    def _measure(self, judge: Judge) -> None:
        aim, actor = self.desk.aim, self.desk.actor
        marks = list(aim.marks) if aim else []
        if actor is not None:
            if not aim or self._dragging or judge.besieges(actor):
                marks += judge.situation(actor)
            if not self._dragging and (not aim or aim.cover):
                marks += judge.ranges(actor)
        self.scene.measurements.show(marks)

    def preview(self, drag: Drag) -> None:
        """Shows the game as it would be if the drag ended here."""
        if not self._dragging:
            self.drag_began.emit()
        self._dragging, self.lifting = True, drag.lifted
        self._clear_results()
        self.scene.show(drag.game, drag.survey, drag.judge.overview())
        self.scene.selection.show()
        self.desk.show(_aim_of(drag))
        self._measure(drag.judge)
        self.scene.tool.show(_order(drag) if drag.ordering else _trail(drag))

    def _show_results(self) -> None:
        act, bodies = self.desk.session.history.last, self.scene.survey.bodies
        reports, fighters = act.reports if act else (), self.desk.game.fighters
        self.scene.results.show(result_marks(reports, bodies))
        played = (r for r in reports if r.actor in fighters and fighters[r.actor or 0].automatic)
        self.scene.trails.show(trail_marks(played))
        self._fade.start(_RESULTS_MS)

    def _clear_results(self) -> None:
        self.scene.results.show()
        self.scene.trails.show()


def _aim_of(drag: Drag) -> Assessment | None:
    judge, leader, order = drag.judge, drag.leader, drag.movement if drag.ordering else None
    post = drag.game.fighters[leader].post
    # A unit's card is for its own way there, and a hero has none until he has left it.
    if order and (drag.has_waypoints or (post and post.unit)):
        return None
    if drag.wall:
        return judge.assess(drag.wall)
    foe = order.target if order else judge.opponent(leader)
    return None if foe is None else judge.assess(Attack(leader, foe, judge.actions(leader, foe)[0]))


def _around(body: Body, game: Game) -> Mark:
    grain = game.board.grain
    if body.block:
        outline = Block(body.at, body.facing, *(side + 0.3 * grain for side in body.block)).outline
        return Mark("contour", (), rings=(outline,))
    return Mark("ring", (body.at,), radius=body.radius + grain * (0.8 if game.embattled else 0.07))


def _order(drag: Drag) -> Iterator[Mark]:
    assert drag.movement
    move, bodies = drag.movement, drag.survey.bodies
    for id, path in drag.paths.items():
        if length(path) > SLACK:
            yield Mark("arrow", path, move.tone)
            if not (move.target or drag.wall):
                facing = move.facing if len(drag.paths) == 1 else bodies[id].facing
                yield from bodies[id].as_block._replace(at=path[-1], facing=facing).ghost(move.tone)
    yield Mark("tag", drag.paths[drag.leader][-1:], move.tone, move.text, row=1)


def _trail(drag: Drag) -> Iterator[Mark]:
    path, body, movement = drag.paths[drag.leader], drag.survey.bodies[drag.leader], drag.movement
    tone = movement.tone if movement else "faint"
    # Leg by leg, so that a step repaints only the last.
    yield from (Mark("dashes", leg, tone) for leg in pairwise(path))
    yield Mark("ring", path[:1], "faint", radius=body.radius)
    text = movement.text if movement else "set down by the GM"
    yield Mark(
        "tag", ((body.at[0], body.at[1] - body.radius - 0.3 * drag.game.board.grain),), tone, text
    )
