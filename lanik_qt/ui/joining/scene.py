"""A player's map. It has nothing under its fog."""

from collections.abc import Sequence
from copy import copy

import numpy as np
import shapely
from msgspec.structs import replace
from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QPainterPath
from PySide6.QtWidgets import QGraphicsScene

from lanik_qt.engine.atlas import Atlas, GuestSession, shape_of_all
from lanik_qt.engine.fog import NOWHERE, WALL_FACE
from lanik_qt.engine.glimpse import Eyeful
from lanik_qt.geometry.barriers import WallIndex
from lanik_qt.geometry.vision import Area
from lanik_qt.model.state import Light
from lanik_qt.net.messages import Tile
from lanik_qt.ui.joining.mosaic import laid
from lanik_qt.ui.map.backdrop import Backdrop
from lanik_qt.ui.map.scene import MapScene
from lanik_qt.ui.map.shapes import NO_PEN, faded, outline
from lanik_qt.ui.screen.fog import with_its_walls

_NEAREST = 16.0  # the whole view spans at least so many metres
_ONWARD = (0.2, 0.35)  # metres from where a wall was cut to the fog, seen squarely and aslant


def _into_the_fog(walls: WallIndex, known: Area) -> WallIndex:
    """To be drawn only. Rounded off where sight of it ends, a piece of wall has a door's shape."""
    tips, roots = walls.ends.reshape(-1, 2), walls.ends[:, ::-1].reshape(-1, 2)
    _, loose, counts = np.unique(tips @ (1, 1j), return_index=True, return_counts=True)
    loose, drawn = loose[counts == 1], copy(walls)
    drawn.pieces = walls.pieces[:]
    ways = (tips - roots)[loose]
    ways /= np.hypot(*ways.T).clip(1e-9)[:, None]
    shapely.prepare(known.shape)
    for far in reversed(_ONWARD):
        ends = tips[loose] + far * ways
        dark = ~shapely.intersects_xy(known.shape, ends)
        for n, (x, y) in zip(loose[dark].tolist(), ends[dark].tolist(), strict=True):
            if (piece := drawn.pieces[n // 2]).kind != "ledge":
                drawn.pieces[n // 2] = replace(piece, **{"ab"[n % 2]: (x, y)})
    return drawn


class _Backdrop(Backdrop):
    def __init__(self, walls: WallIndex) -> None:
        super().__init__(walls)
        self.ground = NOWHERE
        self._drawn_for = walls, NOWHERE

    def take(self, walls: WallIndex, light: Light, pools: Sequence[Area]) -> QRectF | None:
        same = walls is self._drawn_for[0] and self.ground is self._drawn_for[1]
        self._drawn_for = walls, self.ground
        return super().take(self.walls if same else _into_the_fog(walls, self.ground), light, pools)


class GuestScene(MapScene):
    backdrop: _Backdrop

    def __init__(self, session: GuestSession, parent: QObject) -> None:
        super().__init__(session, parent)
        self.tokens.discreet, self.backdrop = True, _Backdrop(session.survey.walls)
        self.backdrop.unlit = WALL_FACE * 1.2
        self._veil = self.addPath(QPainterPath(), NO_PEN, faded("#000", 0.55))
        self._veil.setZValue(0.2)
        self._eyeful, self._atlas = Eyeful(), Atlas(session.game.board)
        self._veiled: tuple[object, ...] = ()
        self.backdrop.known = QPainterPath()

    def see(self, eyeful: Eyeful, atlas: Atlas) -> None:
        self._eyeful, earlier, self._atlas = eyeful, self._atlas, atlas
        self.backdrop.ground = atlas.known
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
                path.addPath(with_its_walls(Area(seen), self.backdrop) if seen.area else path)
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
