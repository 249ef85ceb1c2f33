"""What the menus and keys do to the open game."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QLineEdit

from lanik_qt.engine.drag import Drag
from lanik_qt.model import commands as c
from lanik_qt.model.plane import ahead
from lanik_qt.model.state import POSTURES, Fighter
from lanik_qt.ui.table import Table

if TYPE_CHECKING:
    from lanik_qt.ui.editor.picking import Picker

T = TypeVar("T")


class Orders:
    _copied: ClassVar[list[Fighter]] = []  # they outlive a game, and so can go to another

    def __init__(self, table: Table) -> None:
        self._table, self._desk = table, table.desk

    def escape(self) -> None:
        """Backs out of one thing at a time."""
        table, desk = self._table, self._desk
        if table.planner.stop() or desk.throw:
            desk.stop_asking()
        elif table.editing and not table.view.hasFocus():
            table.view.setFocus()
        elif table.view.tool is not table.play:
            if not table.view.tool.leave():
                table.use(table.play)
        elif not table.view.hasFocus():
            table.view.setFocus()
        elif not table.play.leave():
            desk.select([])

    @property
    def _picker(self) -> "Picker | None":
        """While parts of the map are picked, the keys that move fighters move those."""
        table = self._table
        return table.editor.picker if table.editing and table.editor.easel.picked else None

    def undo(self) -> None:
        self._table.planner.stop()
        if not self._table.view.tool.back():
            self._desk.go_by(-1)

    def select_all(self) -> None:
        if self._table.editing:
            self._table.editor.pick_all()
        else:
            self._desk.select(self._desk.game.fighters)

    def next_fighter(self) -> None:
        desk = self._desk
        if order := list(dict.fromkeys(intent.actor for intent in desk.agenda)):
            desk.select([_after(desk.actor, order)])
            self._table.view.reveal(desk.game.fighters[desk.selection[0]].at)

    def next_target(self) -> None:
        desk = self._desk
        if desk.actor is not None and (enemies := desk.session.survey.enemies(desk.actor)):
            desk.point_at(_after(desk.aimed_attack.target if desk.aimed_attack else None, enemies))

    def next_action(self) -> None:
        if attack := self._desk.aimed_attack:
            actions = list(self._desk.session.judge.actions(attack.actor, attack.target))
            self._desk.point_at(attack.target, _after(attack.action, actions))

    def attack(self) -> None:
        if self._desk.aim:
            self._desk.submit(self._desk.aim.attack)

    def override(self, attack: c.Attack | None = None) -> None:
        if attack := attack or self._desk.aimed_attack:
            self._table.overrides.take(attack)
            self._desk.show(None)  # the card may lie on the form
        self._table.tabs.turn_to("Override")

    def turn(self, degrees: float) -> None:
        if self._picker:
            self._picker.turn(degrees)
            return
        fighters = self._desk.game.fighters
        self._desk.submit(
            c.Turn({id: fighters[id].facing + degrees for id in self._desk.selection})
        )

    def nudge(self, bearing: float) -> None:
        desk = self._desk
        if self._picker:
            self._picker.nudge(bearing)
            return
        if not desk.selection:
            self._table.view.pan_by(QPointF(*ahead((0, 0), bearing, -80)).toPoint())
            return
        drag = Drag(desk.session, desk.selection[0], desk.selection)
        x, y = ahead(desk.game.fighters[drag.leader].at, bearing, desk.game.board.square / 2)
        drag.to((round(x, 6), round(y, 6)))
        if command := drag.command():
            desk.submit(command)

    def next_posture(self) -> None:
        if ids := self._desk.selection:
            posture = _after(self._desk.game.fighters[ids[0]].posture, list(POSTURES))
            self._desk.submit(c.Edit(ids, "posture", posture))

    def resolve(self) -> None:
        if not (self._table.view.tool.confirm() or self._table.editing):
            self._table.planner.resolve()

    def _add(self, fighters: Iterable[Fighter]) -> None:
        desk, first = self._desk, self._desk.game.next_id
        desk.submit(c.Add(tuple(map(desk.session.ruleset.healed, fighters))))
        desk.select(range(first, desk.game.next_id) or desk.selection)

    def duplicate(self) -> None:
        if self._picker:
            self._picker.duplicate()
        else:
            self._add(self._desk.game.fighters[id] for id in self._desk.selection)

    def copy(self) -> None:
        if not self._table.view.tool.copy() and self._desk.selection:
            self._copied[:] = (self._desk.game.fighters[id] for id in self._desk.selection)

    def paste(self) -> None:
        table, (x, y) = self._table, self._table.view.pointed_at
        if table.editing and table.view.tool is not table.editor.picker:
            table.use(table.editor.picker)
        if not table.view.tool.paste((x, y)) and self._copied:
            dx, dy = x - self._copied[0].at[0], y - self._copied[0].at[1]
            self._add(replace(one, at=(one.at[0] + dx, one.at[1] + dy)) for one in self._copied)

    def remove(self) -> None:
        if not self._table.view.tool.delete():
            self._desk.submit(c.Remove(self._desk.selection))

    def edit(self) -> None:
        self._table.tabs.turn_to("Fighter")

    def type_into(self, tab: str, line: QLineEdit) -> None:
        self._table.tabs.turn_to(tab)
        line.setFocus()
        line.selectAll()

    def perform(self, deed: str) -> None:
        self._desk.submit(c.Perform(self._desk.selection, deed))

    def call_for(self, kind: str) -> None:
        """The card stays, and says so if this attack cannot be of that kind."""
        desk, attack = self._desk, self._desk.aimed_attack
        action = attack.action if attack and desk.aim and not desk.aim.reason else None
        if not desk.selection:
            desk.warned.emit("Select a fighter first.")
        desk.submit(c.CallFor(desk.selection, kind))
        if desk.actor is not None:
            foe = desk.session.judge.opponent(desk.actor)
            desk.point_at(attack.target if attack else foe, action, kind)


def _after(current: T | None, order: list[T]) -> T:
    return order[(order.index(current) + 1) % len(order)] if current in order else order[0]
