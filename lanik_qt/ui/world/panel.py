"""The World tab, and the tool that aims its feats."""

from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import Qt

from lanik_qt.engine.drag import Drag
from lanik_qt.model.commands import Feat
from lanik_qt.model.plane import Point
from lanik_qt.ui.tools.tool import Pointer, Tool, snapped
from lanik_qt.ui.world.pane import FeatPane

if TYPE_CHECKING:
    from lanik_qt.ui.table import Table


class WorldPanel(FeatPane):
    def __init__(self, table: "Table") -> None:
        desk = table.desk
        super().__init__(desk.session.ruleset.feats, lambda: desk.armoury)
        self._table, self._desk, self.tool = table, desk, _Aiming(self)
        self._at: Point | None = None  # it stays while he changes the terms
        self.changed.connect(self.follow_tab)
        self.pressed.connect(lambda forced: self._attempt(forced=forced))
        desk.changed.connect(self._moved_on)
        desk.selected.connect(self._refresh)
        desk.stocked.connect(lambda: self.choose(self.name))

    def take_up(self, name: str) -> None:
        self._table.tabs.turn_to("World")
        self.choose(name)

    def follow_tab(self) -> None:
        table = self._table
        aims = table.tabs.current == "World" and bool(self.form.aim)
        if aims != (table.view.tool is self.tool):
            table.use(self.tool if aims else table.play)
        self._refresh()

    def _moved_on(self) -> None:
        last, self._at = self._desk.session.history.last, None
        labels = {form.label.lower() for form in self._desk.session.ruleset.feats.values()}
        self.show_outcome(last if last and last.label in labels else None)
        self._refresh()

    def _aimed(self) -> Feat:
        desk, at = self._desk, self._at
        feat = self.feat(desk.selection)
        if at is None or desk.actor is None or not self.form.aim:
            return feat
        way: tuple[Point, ...] = (desk.game.fighters[desk.actor].at, at)
        if self.form.aim == "way":
            drag = Drag(desk.session, desk.actor, desk.selection)
            drag.to(at)
            way = drag.paths[desk.actor]
        return replace(feat, way=way, target=self._enemy_at(at))

    def _enemy_at(self, at: Point) -> int | None:
        bodies, actor, id = (
            self._desk.session.survey.bodies,
            self._desk.actor,
            self._table.scene.tokens.at(at),
        )
        strikes = self.form.aim == "target" and actor and id and bodies[actor].opposes(bodies[id])
        return id if strikes and id and not bodies[id].fallen else None

    def _refresh(self) -> None:
        if self._table.tabs.current == "World":
            for name, form in self._forms.items():
                offered = not form.for_units or self._desk.game.embattled or name == self.name
                self.buttons[name].setVisible(offered)
            outlook = self._desk.session.judge.foresee(self._aimed())
            self.show_outlook(outlook)
            if self._table.view.tool is self.tool:
                self._table.scene.tool.show(outlook.marks)

    def _attempt(self, *, forced: bool) -> None:
        self._desk.submit(replace(self._aimed(), forced=forced))

    def point(self, pointer: Pointer) -> None:
        desk = self._desk
        self._at = snapped(pointer.at, desk.game.board) if desk.snap else pointer.at
        self._refresh()

    def click(self, pointer: Pointer) -> None:
        id = self._table.scene.tokens.at(pointer.at)
        if id is not None and (pointer.control or self._enemy_at(pointer.at) is None):
            self._at = None
            self._desk.select([id])
        else:
            self.point(pointer)
            self._attempt(forced=pointer.shift)

    def drop_aim(self) -> None:
        self._at = None
        self._table.scene.tool.show()


class _Aiming(Tool):
    cursor = Qt.CursorShape.CrossCursor
    once = aimed = from_the_selected = True
    hint = "Click a fighter, then the place or enemy that he aims at · Ctrl-click selects anyone"

    def __init__(self, panel: WorldPanel) -> None:
        self._panel = panel

    def hover(self, pointer: Pointer | None) -> None:
        if pointer:
            self._panel.point(pointer)

    drag = hover

    def release(self, pointer: Pointer) -> None:
        self._panel.click(pointer)

    def leave(self) -> bool:
        self._panel.drop_aim()
        return False
