"""A pointer for the keyboard: the arrows move it, and Enter is its button."""

from functools import lru_cache

from PySide6.QtCore import QLineF, QObject, Signal
from PySide6.QtGui import QPainter, QPixmap

from lanik_qt.model.plane import Point, ahead
from lanik_qt.ui.icons import blank
from lanik_qt.ui.map.pins import Rack, centre
from lanik_qt.ui.map.scene import MapScene
from lanik_qt.ui.map.shapes import pen
from lanik_qt.ui.tools.tool import Pointer, Tool


@lru_cache(maxsize=2)
def _cross(ratio: float) -> QPixmap:
    pixmap = blank(26, 26, ratio)
    arms = [
        QLineF(*ahead((13, 13), way, 4), *ahead((13, 13), way, 11)) for way in range(0, 360, 90)
    ]
    with QPainter(pixmap) as painter:
        for colour, width in (("#000", 4), ("#fff", 2)):
            painter.setPen(pen(colour, width))
            painter.drawLines(arms)
    return pixmap


class Crosshair(QObject):
    stepped = Signal(object)

    def __init__(self, scene: MapScene, parent: QObject) -> None:
        super().__init__(parent)
        self._scene, self._item = scene, Rack(scene).pin(35)
        self.at: Point = (0.0, 0.0)
        self.shown = self.held = False

    def rest(self, at: Point) -> None:
        """Unseen, until a key moves it on from there."""
        self.at, self.shown, self.held = at, False, False
        self._item.hide()

    def step(self, tool: Tool, bearing: float, *, short: bool) -> None:
        board, area = self._scene.game.board, self._scene.extent()
        x, y = ahead(self.at, bearing, board.square / (4 if short else 1))
        if board.lattice and not short:  # of two hexes as near, always the one to the right
            x, y = board.lattice.centre(ahead(self.at, bearing + 1, board.square))
        x, y = max(area.left(), min(area.right(), x)), max(area.top(), min(area.bottom(), y))
        self.stepped.emit(to := (round(x, 6), round(y, 6)))
        self.move(tool, to)

    def move(self, tool: Tool, to: Point) -> None:
        self.at, self.shown = to, True
        centre(self._item, _cross(self._scene.ratio))
        self._item.setPos(*to)
        self._item.show()
        (tool.drag if self.held else tool.hover)(Pointer(to))

    def press(self, tool: Tool, pointer: Pointer) -> None:
        """What is dragged out takes one press to begin and another to end."""
        begins = not self.held
        self.held = begins and tool.dragged_out
        if begins:
            tool.press(pointer)
        if not self.held:
            tool.release(pointer)
