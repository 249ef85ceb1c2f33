"""A player's menus and keys."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from lanik_qt.net.messages import Ready
from lanik_qt.ui.fighter_orders import FighterOrders
from lanik_qt.ui.joining.table import GuestTable
from lanik_qt.ui.panels.widgets import action
from lanik_qt.ui.scout import OVERLAYS

MOUSE = (
    ("Click", "Attack, open, pick up"),
    ("Shift-click", "Ask leave for an attack"),
    ("Drag", "Move your fighter, or pan"),
    ("Drag his arrow", "Turn him"),
    ("Right-click", "Ping"),
    ("Wheel", "Zoom"),
    ("Arrows", "Move him"),
    ("Enter", "Attack the target"),
)


def menus_for(table: GuestTable) -> list[QMenu]:
    desk, view, ruleset = table.desk, table.view, table.desk.session.ruleset
    orders = FighterOrders(desk, view)
    play, act, look = (QMenu(name, table) for name in ("&Play", "&Act", "&View"))
    view.nudged.connect(lambda way: desk.in_turn(partial(orders.nudge, way)))

    def clear_of_the_card(does: Callable[[], object]) -> None:
        """It may lie on the log and the chat."""
        does()
        table.play.leave()
        desk.point_at(None)

    view.entered.connect(lambda: clear_of_the_card(orders.attack))

    def escape() -> None:
        if not view.tool.leave():
            table.use(table.play)
            desk.point_at(None)

    action(
        play,
        "Ready, or set a waypoint",
        "Space",
        lambda: None if view.tool.confirm() else desk.ask(Ready(True)),
    )
    action(play, "Next fighter", "N", orders.next_fighter)
    action(play, "Open or shut the door beside him", "Shift+O", orders.swing_door)
    action(play, "Next target", "T", orders.next_target)
    action(play, "Other action", "A", orders.next_action)
    action(play, "Turn left", "Q", lambda: desk.in_turn(partial(orders.turn, -15)))
    action(play, "Turn right", "E", lambda: desk.in_turn(partial(orders.turn, 15)))
    action(play, "Change posture", "C", partial(desk.in_turn, orders.next_posture))
    action(play, "Cancel", "Esc", escape)
    play.addSeparator()
    action(play, "His sheet", "I", table.sheet.show)
    action(play, "Ruler", "R", lambda: table.use(table.ruler))
    action(play, "Ping at the pointer", "F8", lambda: table.ping(view.pointed_at))
    action(
        play, "Chat or roll", "Ctrl+R", partial(clear_of_the_card, table.side.chat.line.setFocus)
    )
    for key, kind in enumerate(ruleset.damage_kinds, 1):
        action(act, kind.capitalize(), str(key), partial(orders.call_for, kind))
    act.addSeparator()
    for deed, (label, keys) in ruleset.deeds.items():
        action(act, label, keys, partial(orders.perform, deed))
    for each in (*play.actions(), *act.actions()):
        each.setAutoRepeat(False)
    action(look, "Zoom in", "+ = Ctrl++", lambda: view.zoom_by(1.25))
    action(look, "Zoom out", "- Ctrl+-", lambda: view.zoom_by(0.8))
    action(look, "All that you know", "F", view.fit)
    look.addSeparator()
    for key, (name, label) in enumerate(OVERLAYS.items(), 2):
        overlay = action(look, label, f"F{key}", partial(table.scout.toggle, name))
        overlay.setCheckable(True)
        overlay.setChecked(name in table.scout.shown)
    return [play, act, look]
