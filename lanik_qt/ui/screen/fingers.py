"""Players move their own fighters on a touch screen. Any other touch does nothing."""

import math

import shapely
from PySide6.QtCore import QObject
from PySide6.QtGui import QEventPoint

from lanik_qt.engine.drag import Drag
from lanik_qt.engine.fog import party
from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import Point
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.screen.feed import Feed


class Fingers(QObject):
    def __init__(self, desk: Desk, feed: Feed) -> None:
        super().__init__(feed)
        self._desk, self._feed = desk, feed
        self._held: dict[int, int] = {}  # by each finger

    def touch(self, finger: int, state: QEventPoint.State, at: Point) -> None:
        desk, projector = self._desk, self._feed.projector
        own, kind = party(desk.game), QEventPoint.State
        if projector and state == kind.Pressed:
            self._held[finger] = projector.pieces.tokens.at(at) or 0
        id = self._held.pop(finger, 0) if state == kind.Released else self._held.get(finger, 0)
        if not projector or id not in own or state == kind.Stationary:
            return
        body = desk.session.survey.bodies[id]
        far, marks = math.dist(body.at, at), []
        if far > body.radius and state == kind.Released:
            # Only over ground that they know, or a finger could scout.
            drag = Drag(desk.session, id, [id])
            drag.to(at)
            move = None if drag.cut_off else drag.command()
            way = (body.at, drag.wall.at) if drag.wall else drag.paths[id]
            if move and projector.view.knows(shapely.LineString(way)):
                desk.submit(move)
        elif far > body.radius:
            marks = [
                Mark("dashes", (body.at, at)),
                Mark("tag", (at,), text=desk.terms.far(far), row=1),
            ]
        self._feed.mark("touch", marks)
