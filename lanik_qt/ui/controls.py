"""The menus, keys and toolbar of an open game."""

from functools import partial

from msgspec.structs import astuple, replace
from PySide6.QtCore import QEvent, QObject, QPoint, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from lanik_qt.files.preferences import Switches, prefer, preferred
from lanik_qt.model.commands import SetOption, SetWeather, TakeUp, Wait
from lanik_qt.model.state import LIGHTS, Value
from lanik_qt.rules.forms import Field
from lanik_qt.ui.auto_menu import AutoMenu
from lanik_qt.ui.battle_menu import BattleMenu
from lanik_qt.ui.icons import tool_icon
from lanik_qt.ui.orders import Orders
from lanik_qt.ui.panels.forms import Editor
from lanik_qt.ui.panels.widgets import action, focus_first, literal, text
from lanik_qt.ui.scout import OVERLAYS
from lanik_qt.ui.table import Table


class Controls(QObject):
    """They live as long as their table."""

    def __init__(self, window: QMainWindow, table: Table, files: list[QAction]) -> None:
        super().__init__(table)
        self._window, self._table, self._desk = window, table, table.desk
        self._orders = Orders(table)
        self.menus = [QMenu(name, table) for name in ("&Edit", "&Play", "&Act", "&View")]
        self.auto = AutoMenu(table)
        self.menus.insert(3, self.auto)
        self.battle = BattleMenu(table) if self._desk.terms.battles else None
        table.turn.auto.setMenu(self.auto)
        self._edit_menu(self.menus[0])
        self._play_menu(self.menus[1])
        self._act_menu(self.menus[2])
        self._view_menu(self.menus[4])
        self.menus[4:4] = [self.battle] if self.battle else []
        table.view.nudged.connect(lambda way: self._orders.nudge(way))
        table.view.entered.connect(lambda: self._orders.attack())
        self.toolbar = self._toolbar(files)
        table.view.menu_wanted.connect(self._context_menu)
        table.desk.changed.connect(self._refresh)
        table.desk.asked.connect(self._refresh)
        table.tool_changed.connect(self._refresh)
        self._set_switches(preferred(Switches))
        self.restyle()
        self._refresh()

    def _edit_menu(self, menu: QMenu) -> None:
        desk, orders = self._desk, self._orders
        self.undo = action(menu, "Undo", "Ctrl+Z", orders.undo, "undo")
        self.redo = action(menu, "Redo", "Ctrl+Y Ctrl+Shift+Z", lambda: desk.go_by(1), "redo")
        menu.addSeparator()
        action(menu, "Select all", "Ctrl+A", orders.select_all)
        action(menu, "Edit the fighter", "I", orders.edit)
        action(menu, "Edit the map", "B", lambda: self._table.tabs.turn_to("Map"))
        action(menu, "Copy", "Ctrl+C", orders.copy)
        action(menu, "Paste", "Ctrl+V", orders.paste)
        action(menu, "Duplicate", "Ctrl+D", orders.duplicate)
        action(menu, "Remove", "Del Backspace", orders.remove)
        action(menu, "Turn left", "Q", lambda: orders.turn(-15))
        action(menu, "Turn right", "E", lambda: orders.turn(15))
        action(menu, "Change posture", "C", orders.next_posture)
        menu.addSeparator()
        self.options = {}
        rules = self.optional_rules = menu.addMenu("Optional rules")
        for option in desk.session.ruleset.options:
            self.options[option.key] = action(
                rules, option.label, "", partial(self._opt, option.key)
            )
            self.options[option.key].setCheckable(True)
        rules.setEnabled(bool(self.options))
        action(menu, "Sides…", "Ctrl+Shift+A", self._sides)
        action(menu, "Catalogues…", "Ctrl+Shift+C", self._catalogues)
        action(menu, "House numbers…", "Ctrl+Shift+H", self._house_numbers)

    def _play_menu(self, menu: QMenu) -> None:
        table, desk, orders = self._table, self._desk, self._orders
        self._resolve = action(menu, f"Resolve the {desk.terms.segment}", "Space", orders.resolve)
        action(
            menu,
            "Let a minute pass",
            "Shift+Space",
            lambda: desk.submit(Wait(desk.terms.to_a_minute)),
        )
        action(menu, "Let time pass…", "Shift+T", lambda: table.world.take_up("time"))
        action(menu, "Next fighter", "N", orders.next_fighter)
        action(menu, "Any fighter, the fallen too", "Shift+N", orders.any_fighter)
        action(menu, "Open or shut the nearest door", "Shift+O", orders.swing_door)
        action(menu, "The menu of a right-click", "Shift+F10 Menu", self._menu_by_key)
        action(menu, "Next target", "T", orders.next_target)
        action(menu, "Other action", "A", orders.next_action)
        action(menu, "Attack the target\tEnter", "", orders.attack)
        action(menu, "Override measurements", "O", orders.override)
        action(menu, "Cancel, or select no one", "Esc", orders.escape)
        self.dice = action(menu, "Real dice", "D", self._switched, "dice")
        action(menu, "Roll any dice", "Ctrl+R", lambda: orders.type_into("Log", table.log.dice))
        menu.addSeparator()
        self._tools = {
            table.play: action(menu, "Play", "V", lambda: table.use(table.play), "select"),
            table.ruler: action(menu, "Ruler", "R", lambda: table.use(table.ruler), "ruler"),
            table.placer: action(menu, "Add", "P", lambda: table.use(table.placer), "add"),
        }
        for (shape, tool), key in zip(table.templates.items(), "CVL", strict=True):
            self._tools[tool] = action(
                menu, shape.capitalize(), f"Shift+{key}", partial(table.use, tool), shape
            )
        action(
            menu, "Clear the templates", "Shift+X", lambda: desk.submit(TakeUp(desk.game.templates))
        )
        action(
            menu,
            "Find a fighter to add",
            "Ctrl+F",
            lambda: orders.type_into("Add", table.ready.search),
        )
        for each in (self.dice, *self._tools.values()):
            each.setCheckable(True)
        for each in menu.actions():
            each.setAutoRepeat(False)

    def _act_menu(self, menu: QMenu) -> None:
        table, orders, ruleset = self._table, self._orders, self._desk.session.ruleset
        for key, kind in enumerate(ruleset.damage_kinds, 1):
            action(menu, kind.capitalize(), str(key), partial(orders.call_for, kind))
        menu.addSeparator()
        for deed, (label, keys) in ruleset.deeds.items():
            action(menu, label, keys, partial(orders.perform, deed)).setAutoRepeat(False)
        action(menu, "All deeds and modifiers", "M", lambda: table.tabs.turn_to("Act"))
        action(menu, "Feats and hazards", "Y", lambda: table.tabs.turn_to("World"))

    def _view_menu(self, menu: QMenu) -> None:
        table, view = self._table, self._table.view
        action(menu, "Zoom in", "+ = Ctrl++", lambda: view.zoom_by(1.25))
        action(menu, "Zoom out", "- Ctrl+-", lambda: view.zoom_by(0.8))
        self._fit = action(menu, "Whole map", "F", view.fit, "fit")
        self.grid = action(menu, "Grid", "G", self._switched, "grid")
        self.snap = action(menu, "Snap", "S", self._switched, "snap")
        action(menu, "Log", "L", lambda: table.tabs.turn_to("Log"))
        action(menu, "Next tab", "Ctrl+Tab Ctrl+PgDown", lambda: table.tabs.turn_by(1))
        action(menu, "Previous tab", "Ctrl+Shift+Tab Ctrl+PgUp", lambda: table.tabs.turn_by(-1))
        action(
            menu,
            "Into the tab; Esc comes back",
            "Ctrl+I",
            lambda: focus_first(table.tabs.currentWidget()),
        )
        menu.addSeparator()
        self._anywhere = [  # in the gallery too
            action(menu, "Table screen", "F11", lambda: table.players.show_or_hide()),
            action(menu, "Blackout", "F9", lambda: table.players.flip("blackout")),
            action(menu, "Freeze", "F10", lambda: table.players.flip("frozen")),
        ]
        action(menu, "Ping at the pointer", "F8", lambda: table.players.feed.ping(view.pointed_at))
        menu.addSeparator()
        self.overlays = {
            name: action(menu, label, f"F{key}", partial(table.scout.toggle, name))
            for key, (name, label) in enumerate(OVERLAYS.items(), 2)
        }
        menu.aboutToShow.connect(self._refresh)
        for each in (self.grid, self.snap, *self.overlays.values()):
            each.setCheckable(True)

    def _toolbar(self, files: list[QAction]) -> QToolBar:
        bar = QToolBar("Tools", self._table)
        bar.hide()
        bar.setMovable(False)
        bar.setIconSize(QSize(20, 20))
        bar.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        named = [*self._tools.values()], [self._fit, self.grid, self.snap], [self.dice]
        for group in (files, [self.undo, self.redo], *named):
            bar.addActions(group)
            bar.addSeparator()
        shapes = [self._tools[tool] for tool in self._table.templates.values()]
        for each in (
            files[0],
            files[-1],
            *(each for group in named for each in group if each not in shapes),
        ):
            tool = bar.widgetForAction(each)
            assert isinstance(tool, QToolButton)
            tool.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        for each in (*files, self.grid, self.snap, self.dice):
            bar.widgetForAction(each).installEventFilter(self)
        spacer = QWidget()
        spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addWidget(spacer)
        self.light = Editor(
            Field("light", "Light", "choice", choices=LIGHTS), partial(self._weather, "light")
        )
        self.light.widget.setMinimumWidth(96)
        self.wind = Editor(Field("wind", "Wind", "whole", 0, 12), partial(self._weather, "wind"))
        for editor in (self.light, self.wind) if self._desk.terms.wind else (self.light,):
            bar.addWidget(text(f"  {editor.field.label} ", "muted", wrap=False))
            bar.addWidget(editor.widget)
        return bar

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A double click would switch it on and off again."""
        return event.type() == QEvent.Type.MouseButtonDblClick

    def _weather(self, key: str, value: Value) -> None:
        game = self._desk.game
        self._desk.submit(replace(SetWeather(game.wind, game.light), **{key: value}))
        self._table.view.setFocus()

    @property
    def _switches(self) -> Switches:
        return Switches(self.dice.isChecked(), self.snap.isChecked(), self.grid.isChecked())

    def _switched(self) -> None:
        self._set_switches(self._switches)
        prefer(self._switches)

    def _set_switches(self, on: Switches) -> None:
        for each, checked in zip((self.dice, self.snap, self.grid), astuple(on), strict=True):
            each.setChecked(checked)
        self._desk.real_dice, self._desk.snap = on.real_dice, on.snap
        if (scene := self._table.scene).backdrop.grid != on.grid:
            scene.backdrop.grid = on.grid
            scene.repaint_backdrop()

    def take_over(self, earlier: "Controls") -> None:
        """The GM's switches stay as they were from one game to the next."""
        self._table.scout.shown = earlier._table.scout.shown
        self._set_switches(earlier._switches)

    def _opt(self, name: str) -> None:
        self._desk.submit(SetOption(name, self.options[name].isChecked()))

    def _context_menu(self, position: QPoint) -> None:
        from lanik_qt.ui.context_menu import show_menu

        show_menu(self._table, self._orders, position)

    def _menu_by_key(self) -> None:
        """On the enemy whom the card explains, or else on the selected fighter."""
        desk, view = self._desk, self._table.view
        id = desk.aimed_attack.target if desk.aimed_attack else next(iter(desk.selection), None)
        self._context_menu(view.pixel(desk.game.fighters[id].at if id else view.pointed_at))

    def _sides(self) -> None:
        from lanik_qt.ui.panels.sides import SidesDialog

        (self._table.findChild(SidesDialog) or SidesDialog(self._desk, self._table)).show()

    def _catalogues(self) -> None:
        from lanik_qt.ui.panels.catalogues import CatalogueDialog

        desk, shown = self._desk, self._table.findChild(CatalogueDialog)
        (shown or CatalogueDialog(desk.armoury, desk.stocked.emit, self._table)).show()

    def _house_numbers(self) -> None:
        from lanik_qt.ui.panels.house import show_house_numbers

        show_house_numbers(self._desk, self._table)

    def _refresh(self) -> None:
        history = self._desk.session.history
        for each, act in ((self.undo, history.last), (self.redo, history.undone)):
            a_step = each is self.undo and bool(self._desk.throw or self._table.editing)
            each.setEnabled(act is not None or a_step)
            each.setText(literal(f"{each.iconText()} {act.label if act else ''}".strip()))
        for tool, each in self._tools.items():
            each.setChecked(tool is self._table.view.tool)
        for name, each in self.overlays.items():
            each.setChecked(name in self._table.scout.shown)
        for name, each in self.options.items():
            each.setChecked(name in self._desk.game.options)
        self._resolve.setText(f"Resolve the {self._desk.terms.segment}")
        self.light.show(self._desk.game.light)
        self.wind.show(self._desk.game.wind)

    def restyle(self) -> None:
        for each in self.toolbar.actions():
            if each.data():
                each.setIcon(tool_icon(each.data()))

    def set_shown(self, shown: bool) -> None:
        self.toolbar.setVisible(shown)
        for menu in self.menus:
            menu.menuAction().setVisible(shown)

    def install(self, before: QAction) -> None:
        for menu in self.menus:
            self._window.menuBar().insertMenu(before, menu)
        self._window.addActions(self._anywhere)
        self._window.addToolBar(self.toolbar)

    def remove(self) -> None:
        for menu in self.menus:
            self._window.menuBar().removeAction(menu.menuAction())
        for each in self._anywhere:
            self._window.removeAction(each)
        self._window.removeToolBar(self.toolbar)
        self.toolbar.deleteLater()
