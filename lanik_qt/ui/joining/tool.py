"""A player's mouse: he moves only his own, and others' acts do not break off what he does."""

from msgspec.structs import replace
from PySide6.QtCore import QPointF

from lanik_qt.model.commands import Attack, Batter
from lanik_qt.model.plane import Point
from lanik_qt.rules.cards import Assessment, Outlook
from lanik_qt.ui.joining.desk import GuestDesk
from lanik_qt.ui.map.view import MapView
from lanik_qt.ui.panels.card import Card
from lanik_qt.ui.planner import Planner
from lanik_qt.ui.presenter import Presenter
from lanik_qt.ui.tools.play import PlayTool
from lanik_qt.ui.tools.tool import Pointer, Tool


class _Panning(Tool):
    def __init__(self, view: MapView, held: Point) -> None:
        self._view, self._held = view, held

    def drag(self, pointer: Pointer) -> None:
        moved = (QPointF(*pointer.at) - QPointF(*self._held)) * self._view.map.zoom
        self._view.pan_by(moved.toPoint())


class GuestTool(PlayTool):
    hint = (
        "Drag your fighter to move · Click an enemy to attack, or a door beside you"
        " · Right-click pings · F1: all keys"
    )
    _desk: GuestDesk

    def __init__(self, presenter: Presenter, view: MapView) -> None:
        super().__init__(presenter, Planner(presenter))
        self._view = view
        self._from: tuple[object, ...] = ()

    def _footing(self) -> tuple[object, ...]:
        return tuple((id, self._desk.game.fighters[id].at) for id in self._desk.selection)

    def _begin(self, start: Pointer) -> Tool:
        his = self._scene.tokens.at(start.at) in self._desk.own or self._on_handle(start)
        gesture = super()._begin(start) if his else _Panning(self._view, start.at)
        self._from = self._footing()
        return gesture

    def drag(self, pointer: Pointer) -> None:
        self._pointer = Pointer(pointer.at)  # only a GM lifts a fighter over the walls
        super().drag(self._pointer)

    def release(self, pointer: Pointer) -> None:
        """The card would lie on the log, where he looks for what came of his attack."""
        attacks = self.once and self._desk.aim and not self._gesture
        super().release(pointer)
        if attacks:
            self.leave()
            self._desk.point_at(None)

    def _game_changed(self) -> None:
        self._over = None
        if self._gesture and self._footing() != self._from:
            self._drop()
        elif self._gesture and self._pointer and not isinstance(self._gesture, _Panning):
            self._gesture.drag(self._pointer)


class GuestCard(Card):
    _desk: GuestDesk

    def _outlook(self, aim: Assessment) -> Outlook:
        if not aim.scores:
            return replace(aim.outlook, figure="", lines=())
        return aim.outlook if self._desk.exact and isinstance(aim.attack, Attack) else aim.guess

    def _duel(self, attack: Attack | None) -> tuple[str, ...]:
        return super()._duel(attack) if self._desk.exact else ()

    def _footer(self, aim: Assessment) -> str:
        if self._view.map.game is not self._desk.game or isinstance(aim.attack, Batter):
            return super()._footer(aim)
        label = self._desk.session.ruleset.actions[aim.attack.action].lower()
        click = f"Click or Enter: {'declare it' if aim.at_once or aim.declares else label}"
        return f"{click if aim.allowed else 'Shift-click: ask the GM'}  ·  A: other action"
