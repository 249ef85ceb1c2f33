"""What the keys do with the selected fighters, for a GM and a player alike."""

from typing import TypeVar

from PySide6.QtCore import QPointF

from lanik_qt.engine.drag import Drag
from lanik_qt.model import commands as c
from lanik_qt.model.plane import ahead
from lanik_qt.model.state import POSTURES
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.map.view import MapView

T = TypeVar("T")


class FighterOrders:
    def __init__(self, desk: Desk, view: MapView) -> None:
        self._desk, self._view = desk, view

    def next_fighter(self) -> None:
        desk = self._desk
        if order := desk.turn_order:
            desk.select([_after(desk.actor, order)])
            self._view.reveal(desk.game.fighters[desk.selection[0]].at)

    def any_fighter(self) -> None:
        desk = self._desk
        if ids := list(desk.game.fighters):
            desk.select([_after(desk.actor, ids)])
            self._view.reveal(desk.game.fighters[desk.selection[0]].at)

    def swing_door(self) -> None:
        desk = self._desk
        if door := self._view.map.doors.beside(desk.session.survey.bodies.get(desk.actor or 0)):
            desk.submit(c.SwingDoor(door))
        else:
            desk.warned.emit("Select a fighter who stands by a door.")

    def next_target(self) -> None:
        desk = self._desk
        if desk.actor is not None and (enemies := desk.session.survey.enemies(desk.actor)):
            target = _after(desk.aimed_attack.target if desk.aimed_attack else None, enemies)
            self._view.reveal(desk.game.fighters[target].at)
            desk.point_at(target)

    def next_action(self) -> None:
        if attack := self._desk.aimed_attack:
            actions = list(self._desk.session.judge.actions(attack.actor, attack.target))
            self._desk.point_at(attack.target, _after(attack.action, actions))

    def attack(self) -> None:
        if self._desk.aim:
            self._desk.submit(self._desk.aim.attack)

    def turn(self, degrees: float) -> None:
        fighters = self._desk.game.fighters
        self._desk.submit(
            c.Turn({id: fighters[id].heading + degrees for id in self._desk.selection})
        )

    def nudge(self, bearing: float) -> None:
        desk = self._desk
        if not desk.selection:
            self._view.pan_by(QPointF(*ahead((0, 0), bearing, -80)).toPoint())
            return
        leader, board = desk.game.fighters[desk.selection[0]], desk.game.board
        # An order or a player's request grows step by step, and may have to go round a corner.
        direct = desk.bound_for(leader.id) == leader.at
        drag = Drag(desk.session, leader.id, desk.selection, direct=direct)
        step = board.square if board.hexes else board.square / 2
        x, y = ahead(desk.bound_for(drag.leader), bearing + board.hexes, step)
        drag.to((round(x, 6), round(y, 6)))
        if command := drag.step():
            desk.submit(command)
        else:
            desk.stay(drag.leader)

    def next_posture(self) -> None:
        if ids := self._desk.selection:
            posture = _after(self._desk.game.fighters[ids[0]].posture, list(POSTURES))
            self._desk.submit(c.Edit(ids, "posture", posture))

    def perform(self, deed: str) -> None:
        self._desk.submit(c.Perform(self._desk.selection, deed))

    def call_for(self, kind: str) -> None:
        """The card stays, and says so if this attack cannot be of that kind."""
        desk, attack = self._desk, self._desk.aimed_attack
        action = attack.action if attack and desk.aim and not desk.aim.reason else None
        if not desk.selection:
            desk.warned.emit("Select a fighter first.")
        before = desk.game
        desk.submit(c.CallFor(desk.selection, kind))
        if desk.game is not before and not attack:  # no card shows it
            who = desk.game.fighters[desk.actor].name if desk.actor else "Each of them"
            desk.informed.emit(f"{who} now attacks by “{kind}”.")
        if desk.actor is not None:
            foe = desk.session.judge.opponent(desk.actor)
            desk.point_at(attack.target if attack else foe, action, kind)


def _after(current: T | None, order: list[T]) -> T:
    return order[(order.index(current) + 1) % len(order)] if current in order else order[0]
