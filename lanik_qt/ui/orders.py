"""What the menus and keys do to the open game."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QMenu

from lanik_qt.engine.drag import Drag
from lanik_qt.engine.session import best_attack
from lanik_qt.model import commands as c
from lanik_qt.model.plane import ahead
from lanik_qt.model.state import POSTURES
from lanik_qt.ui.panels.widgets import literal
from lanik_qt.ui.table import Table

T = TypeVar("T")


class Orders:
    def __init__(self, table: Table) -> None:
        self._table, self._desk = table, table.desk

    def escape(self) -> None:
        """Backs out of one thing at a time."""
        table, desk = self._table, self._desk
        if desk.throw:
            desk.stop_asking()
        elif table.view.tool is not table.play:
            table.use(table.play)
        elif not table.view.hasFocus():
            table.view.setFocus()
        elif not table.play.leave():
            desk.select([])

    def select_all(self) -> None:
        self._desk.select(self._desk.game.fighters)

    def next_fighter(self) -> None:
        desk = self._desk
        if order := list(dict.fromkeys(intent.actor for intent in desk.agenda)):
            desk.select([_after(desk.actor, order)])
            self._table.view.reveal(desk.game.fighters[desk.selection[0]].at)

    def next_target(self) -> None:
        desk = self._desk
        if desk.actor is not None and (enemies := desk.session.survey.enemies(desk.actor)):
            desk.point_at(_after(desk.aim.attack.target if desk.aim else None, enemies))

    def next_action(self) -> None:
        if aim := self._desk.aim:
            actions = list(self._desk.session.judge.actions(aim.attack.actor, aim.attack.target))
            self._desk.point_at(aim.attack.target, _after(aim.attack.action, actions))

    def attack(self) -> None:
        if self._desk.aim:
            self._desk.submit(self._desk.aim.attack)

    def override(self, attack: c.Attack | None = None) -> None:
        if attack := attack or (self._desk.aim.attack if self._desk.aim else None):
            self._table.overrides.take(attack)
            self._desk.show(None)  # the card may lie on the form
        self._table.tabs.setCurrentWidget(self._table.overrides)

    def turn(self, degrees: float) -> None:
        fighters = self._desk.game.fighters
        self._desk.submit(
            c.Turn({id: fighters[id].facing + degrees for id in self._desk.selection})
        )

    def nudge(self, bearing: float) -> None:
        desk = self._desk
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

    def duplicate(self) -> None:
        desk, first = self._desk, self._desk.game.next_id
        if desk.selection:
            originals = (desk.game.fighters[id] for id in desk.selection)
            desk.submit(c.Add(tuple(replace(fighter, wounds=0) for fighter in originals)))
            desk.select(range(first, desk.game.next_id) or desk.selection)

    def remove(self) -> None:
        self._desk.submit(c.Remove(self._desk.selection))

    def edit(self) -> None:
        self._table.tabs.setCurrentWidget(self._table.inspector)

    def show_menu(self, position: QPoint) -> None:
        table, desk = self._table, self._desk
        id = table.scene.tokens.at(table.view.place(QPointF(position)))
        if id is None:
            return
        menu = QMenu(table)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if (
            desk.actor is not None
            and desk.game.fighters[desk.actor].side != desk.game.fighters[id].side
        ):
            self._attacks(menu, desk.actor, id)
        elif id not in desk.selection:
            desk.select([id])

        def on_him(label: str, order: Callable[[], None]) -> None:
            def act() -> None:
                desk.select(desk.selection if id in desk.selection else [id])
                order()

            menu.addAction(label, act)

        on_him(literal(f"Edit {desk.game.fighters[id].name}"), self.edit)
        on_him("Change posture", self.next_posture)
        on_him("Duplicate", self.duplicate)
        on_him("Remove", self.remove)
        if any(actor == id for actor, _ in desk.game.pairings):
            menu.addAction("Pair him automatically again", lambda: desk.submit(c.Pair(id, None)))
        menu.popup(table.view.mapToGlobal(position))

    def _attacks(self, menu: QMenu, actor: int, target: int) -> None:
        desk, session = self._desk, self._desk.session
        natural = best_attack(session.judge, actor, target).attack
        for action in session.judge.actions(actor, target):
            found = session.judge.assess(c.Attack(actor, target, action))
            label = session.ruleset.actions[action] + f"\t{found.chance:.0%}" * found.allowed
            menu.addAction(label, partial(desk.submit, found.attack)).setEnabled(found.allowed)
        names = (literal(desk.game.fighters[id].name) for id in (actor, target))
        menu.addAction(f"Set {' against '.join(names)}", lambda: desk.submit(c.Pair(actor, target)))
        menu.addAction("Override measurements…", lambda: self.override(natural))
        menu.addSeparator()


def _after(current: T | None, order: list[T]) -> T:
    return order[(order.index(current) + 1) % len(order)] if current in order else order[0]
