"""Keeps the scene in step with the desk."""

from collections import Counter
from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer

from lanik_qt.engine.drag import Drag
from lanik_qt.model.commands import Attack
from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import Point, ahead, length
from lanik_qt.rules.protocol import Judge
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.map.scene import MapScene

_RESULTS_MS = 2200


class Presenter(QObject):
    def __init__(self, desk: Desk, scene: MapScene) -> None:
        super().__init__(desk)
        self.desk, self.scene = desk, scene
        self._dragging = False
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
        self._dragging = False
        self._clear_results()
        self.scene.show(session.game, session.survey, session.judge.overview())
        if was_dragging:
            self.desk.show(None)
        self._show_selection()

    def name(self, id: int | None) -> None:
        """Shows the label of the fighter under the pointer, unless the card names him."""
        self.scene.place_labels([] if id is None or self.desk.aim else [id])

    def handle(self) -> Point | None:
        """Where the selected fighter can be taken to turn him."""
        if self.desk.actor is None or self._dragging:
            return None
        body = self.scene.survey.bodies[self.desk.actor]
        return None if body.fallen else ahead(body.at, body.facing, body.radius * 1.1)

    def _show_selection(self) -> None:
        bodies = (self.scene.survey.bodies[id] for id in self.desk.selection)
        self.scene.selection.show(Mark("ring", (b.at,), radius=b.radius + 0.07) for b in bodies)
        self.name(None)
        self._show_aim()

    def _show_aim(self) -> None:
        if not self._dragging:
            self._measure(self.desk.session.judge)

    def _measure(self, judge: Judge) -> None:
        aim, actor = self.desk.aim, self.desk.actor
        marks = list(aim.marks) if aim else []
        if actor is not None:
            if not aim or self._dragging:
                marks += judge.situation(actor)
            if not self._dragging and (not aim or aim.cover):
                marks += judge.ranges(actor)
        self.scene.measurements.show(marks)

    def preview(self, drag: Drag) -> None:
        """Shows the game as it would be if the drag ended here."""
        self._dragging = True
        self._clear_results()
        self.scene.show(drag.game, drag.survey, drag.judge.overview(self.desk.session.judge))
        self.scene.selection.show()
        judge, leader, aim = drag.judge, drag.leader, None
        if (foe := judge.opponent(leader)) is not None:
            aim = judge.assess(Attack(leader, foe, judge.actions(leader, foe)[0]))
        self.desk.show(aim)
        self._measure(drag.judge)
        self.scene.tool.show(_trail(drag))

    def _show_results(self) -> None:
        act, bodies = self.desk.session.history.last, self.scene.survey.bodies
        marks, damage = [], Counter[int]()
        for report in act.reports if act else ():
            if report.strike and report.actor is not None and report.target is not None:
                actor, target = bodies[report.actor], bodies[report.target]
                damage[target.id] += report.damage
                if length((actor.at, target.at)) > actor.reach + actor.radius + target.width:
                    marks.append(
                        Mark("area", (actor.at, target.at), "bad" if report.damage else "faint")
                    )
        for id, points in damage.items():
            text = f"−{points}" if points else "0"
            marks.append(Mark("tag", (bodies[id].at,), "bad" if points else "faint", text))
        self.scene.results.show(marks)
        self._fade.start(_RESULTS_MS)

    def _clear_results(self) -> None:
        self.scene.results.show()


def _trail(drag: Drag) -> Iterator[Mark]:
    path, body, movement = drag.paths[drag.leader], drag.survey.bodies[drag.leader], drag.movement
    tone = movement.tone if movement else "faint"
    yield Mark("dashes", path, tone)
    yield Mark("ring", path[:1], "faint", radius=body.radius)
    text = movement.text if movement else "set down by the GM"
    yield Mark("tag", ((body.at[0], body.at[1] - body.radius - 0.3),), tone, text)
