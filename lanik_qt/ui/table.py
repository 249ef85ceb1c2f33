"""One open game in the window: the map, its tools and its panels."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QPoint, QRect, QSize, Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from lanik_qt.engine.session import Session
from lanik_qt.files.autosave import Journal
from lanik_qt.geometry.land import indoors
from lanik_qt.model import progress
from lanik_qt.model.commands import Visit
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.map.pictures import load_tiles_ahead
from lanik_qt.ui.map.scene import MapScene
from lanik_qt.ui.map.view import MapView
from lanik_qt.ui.panels.card import Card
from lanik_qt.ui.panels.hint import Hint
from lanik_qt.ui.panels.log import LogPanel
from lanik_qt.ui.panels.tabs import Tabs
from lanik_qt.ui.panels.turn import TurnPanel
from lanik_qt.ui.picture_loader import PictureLoader
from lanik_qt.ui.planner import Planner
from lanik_qt.ui.presenter import Presenter
from lanik_qt.ui.scout import Scout
from lanik_qt.ui.spare_dice import SpareDice
from lanik_qt.ui.tools.placer import Placer, SettingDown
from lanik_qt.ui.tools.play import IN_BATTLE, PlayTool
from lanik_qt.ui.tools.ruler import Ruler
from lanik_qt.ui.tools.template import SHAPES, TemplateTool
from lanik_qt.ui.tools.tool import Tool

if TYPE_CHECKING:
    from lanik_qt.ui.editor.panel import MapPanel
    from lanik_qt.ui.foresight.windows import Foresight
    from lanik_qt.ui.panels.deeds import DeedPanel
    from lanik_qt.ui.panels.inspector import Inspector
    from lanik_qt.ui.panels.overrides import OverridePanel
    from lanik_qt.ui.panels.palette import Palette
    from lanik_qt.ui.screen.display import Display
    from lanik_qt.ui.screen.panel import ScreenPanel
    from lanik_qt.ui.world.panel import WorldPanel


class Table(QWidget):
    tool_changed = Signal()
    branched = Signal(object)

    def __init__(
        self, journal: Journal, session: Session, display: "Callable[[], Display]", *, saved: bool
    ) -> None:
        super().__init__()
        self._display = display
        load_tiles_ahead(journal.history.game.board)
        desk = self.desk = Desk(journal, session, saved=saved, parent=self)
        self.scene = MapScene(desk.session, self)
        self.presenter = Presenter(desk, self.scene)
        self.scout, self.planner = Scout(self.presenter), Planner(self.presenter)
        self.view = MapView(self.scene)
        self.card = Card(desk, self.view, self)
        self.turn, self.log = TurnPanel(desk, self.planner), LogPanel(desk)
        self.play, self.ruler = PlayTool(self.presenter, self.planner), Ruler(self.presenter)
        self.placer = Placer(self.presenter, lambda: self.ready.fighters())
        self.templates = {shape: TemplateTool(self.presenter, shape) for shape in SHAPES}
        self.hint = Hint()
        self.tabs = Tabs(
            {
                "Log": lambda: self.log,
                "Act": lambda: self.deeds,
                "World": lambda: self.world,
                "Fighter": lambda: self.inspector,
                "Add": lambda: self.ready,
                "Map": lambda: self.editor,
                "Table": lambda: self.players,
                "Override": lambda: self.overrides,
            }
        )
        self._shown = desk.game.site, desk.game.board.size
        self._set_aside: tuple[int, ...] = ()  # the selection, while the map is edited
        self._lay_out()
        self.use(self.play)

        desk.asked.connect(self._follow_dice)
        self.turn.rolled.connect(SpareDice(desk, self.view).expect)
        desk.changed.connect(self._follow_map)
        desk.leaving.connect(self.view.put_down)
        self.tabs.currentChanged.connect(self._tab_changed)
        desk.select_next_to_act()
        if not desk.game.fighters:
            self.tabs.turn_to("Add")
        self.turn.forecast.clicked.connect(lambda: self.foresight.forecast())
        self.turn.replay.clicked.connect(lambda: self.foresight.replay())

    def rehearse(self, size: QSize) -> None:
        """Lays it out and draws its map unseen, step by step, so that showing it is quick."""
        self.resize(size)
        for part in (self, self.view.viewport()):
            part.grab(QRect(0, 0, 1, 1))
            progress.step("Drawing the map", 0)

    @property
    def holders_of_maps(self) -> list[object]:
        """Besides its scenes."""
        return [self.log, self.desk, *([self.players.feed] if "players" in vars(self) else [])]

    def load_picture(self) -> None:
        desk = self.desk
        PictureLoader(desk.session.history.pictures, self.scene).failed.connect(desk.warned)

    @cached_property
    def foresight(self) -> "Foresight":
        from lanik_qt.ui.foresight.windows import Foresight

        return Foresight(self.desk, self.scene, self.planner, self, self.branched.emit)

    @cached_property
    def deeds(self) -> "DeedPanel":
        from lanik_qt.ui.panels.deeds import DeedPanel

        return DeedPanel(self.desk)

    @cached_property
    def world(self) -> "WorldPanel":
        from lanik_qt.ui.world.panel import WorldPanel

        return WorldPanel(self)

    @cached_property
    def inspector(self) -> "Inspector":
        from lanik_qt.ui.panels.inspector import Inspector

        return Inspector(self.desk)

    @cached_property
    def overrides(self) -> "OverridePanel":
        from lanik_qt.ui.panels.overrides import OverridePanel

        return OverridePanel(self.desk)

    @cached_property
    def editor(self) -> "MapPanel":
        from lanik_qt.ui.editor.panel import MapPanel

        return MapPanel(self.presenter, self.use)

    @cached_property
    def players(self) -> "ScreenPanel":
        from lanik_qt.ui.screen.panel import ScreenPanel

        panel = ScreenPanel(self.presenter, self._display(), self.use)
        panel.setParent(self)  # it must end with this game, even if its tab is never opened
        panel.hide()
        self.tool_changed.connect(lambda: panel.follow(self.view.tool))
        return panel

    @cached_property
    def ready(self) -> "Palette":
        from lanik_qt.ui.panels.palette import Palette

        palette = Palette(self.desk)
        palette.chosen.connect(lambda: self.use(self.placer))
        palette.dragged.connect(lambda screen: self.placer.hover(self.view.pointer_at(screen)))
        palette.dropped.connect(self._drop_in)
        return palette

    def _lay_out(self) -> None:
        left, side = QVBoxLayout(), QWidget()
        self._left = left
        left.addWidget(self.view, 1)
        left.addWidget(self.hint)
        side.setFixedWidth(380)
        right = QVBoxLayout(side)
        right.addWidget(self.turn)
        right.addWidget(self.tabs, 1)
        layout = QHBoxLayout(self)
        layout.addLayout(left, 1)
        layout.addWidget(side)
        for each in (layout, left, right):
            each.setContentsMargins(0, 0, 0, 0)
            each.setSpacing(0)

    @property
    def editing(self) -> bool:
        return self.tabs.current == "Map"

    def use(self, tool: Tool) -> None:
        self.view.use(tool)
        if tool is self.placer:
            self.tabs.turn_to("Add")
        elif self.editing and tool in (self.play, *self.templates.values()):
            self.tabs.turn_to("Log")
        if self.tabs.current == "Add":
            self.ready.arm(tool is self.placer)
        elif self.editing:
            self.editor.follow(tool)
        self._show_hint()
        self.scene.embolden_grid(tool.bold_grid)
        if isinstance(tool, SettingDown):
            self.view.crosshair.move(tool, indoors(self.desk.game.board, self.view.crosshair.at))
        self.view.aim_from(self.desk.actor)
        if not self.tabs.tabBar().hasFocus():  # where the arrows go on to the next tab
            self.view.setFocus()
        self.tool_changed.emit()

    def back_to_play(self) -> None:
        """A feat that stayed lit would seem to be still in hand."""
        if self.tabs.current == "World" and self.view.tool is self.world.tool:
            self.tabs.turn_to("Log")
        self.use(self.play)

    def _show_hint(self) -> None:
        tool = self.view.tool
        self.hint.setText(
            IN_BATTLE if tool is self.play and self.desk.game.embattled else tool.hint
        )

    def news(self) -> str:
        """What the GM must not miss of the last act."""
        act, game = self.desk.session.history.last, self.desk.game
        reports, watched = act.reports if act else (), "players" in vars(self)
        if reports and reports[-1].kind == "end":
            return f"{reports[-1].text}."
        strikers = (game.fighters.get(r.actor or 0) for r in reports if watched and r.attack)
        name = next((one.name for one in strikers if one and one.hidden), "")
        return name and f"{name} has attacked, and is still hidden. Right-click him to reveal him."

    def guide_through(self) -> None:
        from lanik_qt.ui.guide import Guide

        self.desk.select([])
        self.guide = Guide(self.desk)
        self._left.insertWidget(0, self.guide)

    def send_to(self, site: int) -> None:
        """The selected, once the GM has said where on that map."""
        from lanik_qt.ui.tools.arrival import Arrival

        origin, ids = self.desk.game.site, self.desk.selection
        self.desk.submit(Visit(site))
        if self.desk.game.site == site:
            self.use(Arrival(self.presenter, origin, ids, lambda: self.use(self.play)))

    def ask_scale(self) -> None:
        self.tabs.turn_to("Map")
        self.use(self.editor.tools["Scale"])

    def _follow_dice(self) -> None:
        """While a die is awaited, a click on the map leaves the keyboard with it."""
        awaited: Any = self.turn.die if self.desk.throw else None
        if awaited and not self.turn.isVisibleTo(self):
            self.tabs.turn_to("Log")
        self._show_turn()
        self.view.setFocusProxy(awaited)
        self.view.setFocus()

    def _show_turn(self) -> None:
        """The tall tabs take its room, unless it asks for a die."""
        tall = self.tabs.current in ("Map", "Table", "World")
        self.turn.setVisible(bool(self.desk.throw) or not tall)

    def call_off(self) -> bool:
        """Drops what the mouse is dragging, and says whether there was anything."""
        if "ready" in vars(self) and self.ready.list.let_go():
            self.placer.leave()
            return True
        return self.view.call_off()

    def _follow_map(self) -> None:
        if self.view.tool is self.play:
            self._show_hint()
        if (shown := (self.desk.game.site, self.desk.game.board.size)) != self._shown:
            if shown[0] != self._shown[0]:
                self.view.call_off()
                self.view.tool.leave()
            self._shown = shown
            self.view.fit()

    def _drop_in(self, screen: QPoint) -> None:
        if pointer := self.view.pointer_at(screen):
            self.placer.release(pointer)
            self.placer.leave()
            self.use(self.play)

    def _tab_changed(self) -> None:
        was_editing = self.scene.editing
        self._show_turn()
        self.scene.set_editing(self.editing)
        if self.tabs.currentWidget().isAncestorOf(self.focusWidget()):
            self.view.setFocus()  # Qt hands the keys on from the last tab, to whatever comes first
        if was_editing and not self.desk.selection:
            self.desk.select(self._set_aside)
        if self.editing:
            self.planner.stop()
            self._set_aside = self.desk.selection
            self.desk.select([])
            self.use(self.editor.picker)
        elif self.view.tool is self.placer:
            if self.tabs.current != "Add":
                self.use(self.play)
        elif (was_editing and self.view.tool in self.editor.tools.values()) or (
            "players" in vars(self) and self.view.tool in self.players.tools.values()
        ):
            self.use(self.play)
        if "world" in vars(self):
            self.world.follow_tab()
