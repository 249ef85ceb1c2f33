"""Lays fog over a picture of the ground. Only what has changed is painted again."""

from collections.abc import Iterable, Sequence

import shapely
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QPainterPath, QTransform

from lanik_qt.engine.fog import WALL_FACE
from lanik_qt.geometry.vision import Area
from lanik_qt.model.keeping import kept_for_the_game
from lanik_qt.ui.map.backdrop import Backdrop
from lanik_qt.ui.map.shapes import outline

_DIMMED = 0.42
# Of a wall that we draw. Its far edge would show where the walls of a secret passage join it.
_CREST = 0.065


def with_its_walls(area: Area, backdrop: Backdrop) -> QPainterPath:
    return _widened(area, backdrop.masonry.props, WALL_FACE if backdrop.board.picture else _CREST)


@kept_for_the_game(256)
def _widened(area: Area, props: shapely.STRtree, by: float) -> QPainterPath:
    shape = area.shape
    # A rock or a pillar shows whole once one side of it does.
    if len(props) and len(touched := props.query(shape, "dwithin", 0.02)):
        shape = shapely.GeometryCollection([shape, *props.geometries.take(touched).tolist()])
    return outline(shapely.buffer(shape, by, quad_segs=1))


class Fog:
    def __init__(self, ground: QImage, place: QTransform, backdrop: Backdrop) -> None:
        self.ground, self._place, self._backdrop = ground, place, backdrop
        # While one is dragged, the others' sight stays the same, and so is kept as a picture.
        self._still, self._stale = QImage(ground.size(), ground.format()), ground.rect()
        self._remembered: Area | None = None
        self._kept: set[Area] = set()
        self._last: set[Area] = set()
        self._paths: dict[Area, QPainterPath] = {}  # a long drag would evict them from the cache

    def touch_up(self, box: QRect) -> None:
        """The ground has been painted over there."""
        self._stale |= box

    def over(self, seen: Sequence[Area], remembered: Area) -> QImage:
        now = set(seen)
        if remembered is not self._remembered:
            self._remembered, self._stale = remembered, self.ground.rect()
        for part in self._kept - now:
            self._stale |= self._box(part)
        self._kept &= now
        with QPainter(self._still) as painter:
            self._uncover(painter, (now & self._last) - self._kept)
            if not self._stale.isNull():
                painter.setClipRect(self._stale)
                painter.fillRect(self._stale, Qt.GlobalColor.black)
                painter.setOpacity(_DIMMED)
                self._uncover(painter, [remembered])
                painter.setOpacity(1)
                self._uncover(painter, now & self._last)
        self._kept, self._last, self._stale = now & self._last, now, QRect()
        image = self._still.copy()
        with QPainter(image) as painter:
            self._uncover(painter, now - self._kept)
        self._paths = {part: self._path(part) for part in (*now, remembered)}
        return image

    def _path(self, part: Area) -> QPainterPath:
        if part not in self._paths:
            self._paths[part] = self._place.map(with_its_walls(part, self._backdrop))
        return self._paths[part]

    def _box(self, part: Area) -> QRect:
        return self._path(part).controlPointRect().toAlignedRect().adjusted(-1, -1, 1, 1)

    def _uncover(self, painter: QPainter, parts: Iterable[Area]) -> None:
        brush, area = QBrush(self.ground), self._place.mapRect(self._backdrop.area).toRect()
        painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
        for part in parts:
            painter.fillPath(self._path(part), brush)
