"""What the menus and keys do to the open game."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit

from lanik_qt.model import commands as c
from lanik_qt.model.state import Fighter
from lanik_qt.ui.fighter_orders import FighterOrders
from lanik_qt.ui.panels.notice import Notice
from lanik_qt.ui.table import Table

if TYPE_CHECKING:
    from lanik_qt.ui.editor.picking import Picker


class Orders(FighterOrders):
    _copied: ClassVar[list[Fighter]] = []  # they outlive a game, and so can go to another

    def __init__(self, table: Table) -> None:
        super().__init__(table.desk, table.view)
        self._table = table

    def escape(self) -> None:
        """Backs out of one thing at a time."""
        table, desk = self._table, self._desk
        if table.planner.stop() or desk.throw:
            desk.stop_asking()
        elif table.call_off():
            return
        elif (notice := table.window().findChild(Notice)) and notice.isVisible():
            notice.hide()
        elif table.editing and not table.view.hasFocus():
            table.view.setFocus()
        elif table.view.tool is not table.play:
            if not table.view.tool.leave():
                table.back_to_play()
        elif not table.view.hasFocus():
            table.view.setFocus()
        elif desk.aim and not table.play.pointing:
            desk.point_at(None)
        elif not table.play.leave():
            desk.select([])

    @property
    def _picker(self) -> "Picker | None":
        """While parts of the map are picked, the keys that move fighters move those."""
        table = self._table
        return table.editor.picker if table.editing and table.editor.easel.picked else None

    def _drop_keys(self) -> bool:
        return self._table.view.crosshair.held and self._table.view.call_off()

    def undo(self) -> None:
        self._table.planner.stop()
        if not (self._drop_keys() or self._table.view.tool.back() or self._table.call_off()):
            self._desk.go_by(-1)

    def select_all(self) -> None:
        if self._table.editing:
            self._table.editor.pick_all()
        else:
            self._desk.select(self._desk.game.fighters)

    def override(self, attack: c.Attack | None = None) -> None:
        if attack := attack or self._desk.aimed_attack:
            self._table.overrides.take(attack)
            self._desk.show(None)  # the card may lie on the form
        self._table.tabs.turn_to("Override")

    def turn(self, degrees: float) -> None:
        (self._picker.turn if self._picker else super().turn)(degrees)

    def resolve(self) -> None:
        view = self._table.view
        if not (view.tool.confirm() or view.drawing or self._table.editing):
            self._table.planner.resolve()

    def _add(self, fighters: Iterable[Fighter]) -> None:
        desk, first = self._desk, self._desk.game.next_id
        ruleset, fighters = desk.session.ruleset, list(fighters)
        if not all(type(one.sheet) is ruleset.sheet_type for one in fighters):
            desk.warned.emit("Those fighters belong to another game’s rules.")
            return
        desk.submit(c.Add(tuple(map(ruleset.healed, fighters))))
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
        view = self._table.view
        if not (self._drop_keys() or view.tool.delete() or view.drawing or self._table.editing):
            self._desk.submit(c.Remove(self._desk.selection))

    def send_to(self, site: int) -> None:
        self._table.send_to(site)

    def edit(self) -> None:
        self._table.tabs.turn_to("Fighter")

    def type_into(self, tab: str, line: QLineEdit) -> None:
        self._table.tabs.turn_to(tab)
        line.setFocus()
        line.selectAll()
