"""A pointer for the keyboard: the arrows move it, and Enter is its button."""

from PySide6.QtCore import QObject, Signal

from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import Point, ahead
from lanik_qt.ui.map.scene import MapScene
from lanik_qt.ui.tools.tool import Pointer, Tool

_SIZE = 9  # pixels


class Crosshair(QObject):
    moved = Signal(object)

    def __init__(self, scene: MapScene, parent: QObject) -> None:
        super().__init__(parent)
        self._scene = scene
        self.at: Point = (0.0, 0.0)
        self.shown = self.held = False

    def rest(self, at: Point) -> None:
        """Unseen, until a key moves it on from there."""
        self.at, self.shown, self.held = at, False, False
        self._scene.crosshair.show()

    def step(self, tool: Tool, bearing: float, *, short: bool) -> None:
        board, area = self._scene.game.board, self._scene.extent()
        x, y = ahead(self.at, bearing + board.hexes, board.square / (4 if short else 1))
        self.at = (
            round(max(area.left(), min(area.right(), x)), 6),
            round(max(area.top(), min(area.bottom(), y)), 6),
        )
        self._show()
        (tool.drag if self.held else tool.hover)(Pointer(self.at))

    def press(self, tool: Tool, pointer: Pointer) -> None:
        """What is dragged out takes one press to begin and another to end."""
        self._show()
        begins = not self.held
        self.held = begins and tool.dragged_out
        if begins:
            tool.press(pointer)
        if not self.held:
            tool.release(pointer)

    def _show(self) -> None:
        self.shown, far = True, _SIZE / self._scene.zoom
        arms = (
            (ahead(self.at, way, far / 3), ahead(self.at, way, far)) for way in range(0, 360, 90)
        )
        self._scene.crosshair.show(Mark("line", arm) for arm in arms)
        self.moved.emit(self.at)
