"""One open game in the window: the map, its tools and its panels."""

import threading
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QTabWidget, QVBoxLayout, QWidget

from lanik_qt.files.autosave import Journal
from lanik_qt.model.errors import BadInput
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.map.pictures import Mipmap, decode_picture, load_tiles_ahead
from lanik_qt.ui.map.scene import MapScene
from lanik_qt.ui.map.view import MapView
from lanik_qt.ui.panels.card import Card
from lanik_qt.ui.panels.deeds import DeedPanel
from lanik_qt.ui.panels.inspector import Inspector
from lanik_qt.ui.panels.log import LogPanel
from lanik_qt.ui.panels.overrides import OverridePanel
from lanik_qt.ui.panels.palette import Palette
from lanik_qt.ui.panels.turn import TurnPanel
from lanik_qt.ui.panels.widgets import text
from lanik_qt.ui.presenter import Presenter
from lanik_qt.ui.tools.placer import Placer
from lanik_qt.ui.tools.play import PlayTool
from lanik_qt.ui.tools.ruler import Ruler
from lanik_qt.ui.tools.template import SHAPES, TemplateTool
from lanik_qt.ui.tools.tool import Tool


class Table(QWidget):
    tool_changed = Signal()
    _decoded = Signal(object)

    def __init__(self, journal: Journal, *, saved: bool) -> None:
        super().__init__()
        load_tiles_ahead(journal.history.game.board)
        desk = self.desk = Desk(journal, saved=saved, parent=self)
        self.scene = MapScene(desk.session, self)
        self.presenter = Presenter(desk, self.scene)
        self.view = MapView(self.scene)
        self.card = Card(desk, self.view, self)
        self.turn, self.log = TurnPanel(desk), LogPanel(desk)
        self.inspector, self.ready = Inspector(desk), Palette(desk)
        self.overrides = OverridePanel(desk)
        self.play, self.ruler = PlayTool(self.presenter), Ruler(self.presenter)
        self.placer = Placer(self.presenter, self.ready.fighters)
        self.deeds = DeedPanel(desk)
        self.templates = {shape: TemplateTool(self.presenter, shape) for shape in SHAPES}
        self.hint = text(style="muted", wrap=False)
        self.tabs = QTabWidget()
        self._lay_out()
        self.use(self.play)

        desk.asked.connect(self._follow_dice)
        self.ready.chosen.connect(self._place)
        self.ready.dragged.connect(self._drag_in)
        self.ready.dropped.connect(self._drop_in)
        self.tabs.currentChanged.connect(self._tab_changed)
        self._decoded.connect(self._show_picture)
        desk.select_next_to_act()
        if not desk.game.fighters:
            self.tabs.setCurrentWidget(self.ready)
        if key := desk.game.board.picture:
            picture = journal.history.pictures[key]
            threading.Thread(target=self._decode, args=(picture,)).start()

    def _lay_out(self) -> None:
        for panel, name in (
            (self.log, "Log"),
            (self.deeds, "Act"),
            (self.inspector, "Fighter"),
            (self.ready, "Add"),
            (self.overrides, "Override"),
        ):
            self.tabs.addTab(panel, name)
        self.hint.setContentsMargins(10, 4, 10, 4)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        left, side = QVBoxLayout(), QWidget()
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

    def use(self, tool: Tool) -> None:
        if tool is self.placer:
            self.tabs.setCurrentWidget(self.ready)
        self.view.use(tool)
        self.ready.arm(tool is self.placer)
        self.hint.setText(tool.hint)
        self.view.setFocus()
        self.tool_changed.emit()

    def _follow_dice(self) -> None:
        """While a die is awaited, a click on the map leaves the keyboard with it."""
        awaited: Any = self.turn.die if self.desk.throw else None
        self.view.setFocusProxy(awaited)
        self.view.setFocus()

    def _place(self) -> None:
        self.use(self.placer)

    def _drag_in(self, screen: QPoint) -> None:
        self.placer.hover(self.view.pointer_at(screen))

    def _drop_in(self, screen: QPoint) -> None:
        if pointer := self.view.pointer_at(screen):
            self.placer.release(pointer)
            self.placer.leave()
            self.use(self.play)

    def _tab_changed(self) -> None:
        if self.view.tool is self.placer and self.tabs.currentWidget() is not self.ready:
            self.use(self.play)

    def _decode(self, data: bytes) -> None:
        result: Mipmap | BadInput
        try:
            result = decode_picture(data)
        except BadInput as error:
            result = error
        with suppress(RuntimeError):  # the game was closed in the meantime
            self._decoded.emit(result)

    def _show_picture(self, result: Mipmap | BadInput) -> None:
        if isinstance(result, BadInput):
            self.desk.warned.emit(f"The map is drawn plain: {result}.")
        else:
            self.scene.backdrop.picture = result
            self.scene.repaint_backdrop()
