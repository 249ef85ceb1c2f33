"""A player's map. It has nothing under its fog."""

import shapely
from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QPainterPath
from PySide6.QtWidgets import QGraphicsScene

from lanik_qt.engine.atlas import Atlas, GuestSession, shape_of_all
from lanik_qt.engine.fog import WALL_FACE
from lanik_qt.engine.glimpse import Eyeful
from lanik_qt.geometry.vision import Area
from lanik_qt.net.messages import Tile
from lanik_qt.ui.joining.mosaic import laid
from lanik_qt.ui.map.scene import MapScene
from lanik_qt.ui.map.shapes import NO_PEN, faded, outline
from lanik_qt.ui.screen.fog import with_its_walls

_NEAREST = 16.0  # the whole view spans at least so many metres


class GuestScene(MapScene):
    def __init__(self, session: GuestSession, parent: QObject) -> None:
        super().__init__(session, parent)
        self.tokens.discreet = True
        self.backdrop.unlit = WALL_FACE * 1.2
        self._veil = self.addPath(QPainterPath(), NO_PEN, faded("#000", 0.55))
        self._veil.setZValue(0.2)
        self._eyeful, self._atlas = Eyeful(), Atlas(session.game.board)
        self._veiled: tuple[object, ...] = ()
        self.backdrop.known = QPainterPath()

    def see(self, eyeful: Eyeful, atlas: Atlas) -> None:
        self._eyeful, earlier, self._atlas = eyeful, self._atlas, atlas
        if not atlas.charted:
            self.backdrop.picture = None
        if atlas.known is not earlier.known:
            known = atlas.known.shape & shapely.box(0, 0, *atlas.board.size)
            self.backdrop.known = outline(known) if known.area else QPainterPath()
            self.repaint_backdrop()

    def lay(self, tile: Tile) -> None:
        self.backdrop.picture, box = laid(tile, self.backdrop.picture, self.backdrop.area)
        self.invalidate(box, QGraphicsScene.SceneLayer.BackgroundLayer)

    def show_map(self) -> None:
        self.show_ground(self.game, self.survey)
        self.torches.show(self._eyeful.glows)
        if (veiled := (self._eyeful.seen, self.backdrop.masonry.props)) != self._veiled:
            self._veiled, path = veiled, QPainterPath()
            if self._eyeful.seen is not None:
                seen = shape_of_all(self._eyeful.seen)
                path.addPath(
                    with_its_walls(Area(seen), self.backdrop.masonry.props) if seen.area else path
                )
                path.addRect(
                    self.backdrop.area.united(path.controlPointRect()).adjusted(-1, -1, 1, 1)
                )
            self._veil.setPath(path)

    def extent(self) -> QRectF:
        """All that he knows."""
        known = (
            self.backdrop.known.controlPointRect() & self.backdrop.area
            if self.backdrop.known
            else QRectF()
        )
        area = known.united(self.action(1.5)) if self.game.fighters else known
        spare = max(0.5, (_NEAREST - max(area.width(), area.height())) / 2)
        return self.backdrop.area if area.isNull() else area.adjusted(-spare, -spare, spare, spare)
