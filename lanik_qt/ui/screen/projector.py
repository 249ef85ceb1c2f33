"""Draws the players' view. It is given nothing else, so it has no secret to let slip."""

from collections.abc import Iterable

import shapely
from msgspec.structs import replace
from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QPainterPath, QTransform
from shapely.geometry.base import BaseGeometry

from lanik_qt.engine.history import History
from lanik_qt.engine.session import Session
from lanik_qt.engine.views import View
from lanik_qt.geometry.refuge import rings_of
from lanik_qt.model.marks import Mark
from lanik_qt.ui.map.pictures import Mipmap
from lanik_qt.ui.map.scene import MapScene, glow_marks
from lanik_qt.ui.map.shapes import polygon
from lanik_qt.ui.render import draw, paint_scene, widened

# The fog stands back this far, in metres, so that the face of a wall shows.
_WALL_FACE = 0.14
_DIMMED = 0.42


class _Pieces(MapScene):
    """All that moves, drawn over the ground and its fog."""

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        pass

    def show_map(self) -> None:
        pass


class Projector:
    def __init__(self, view: View) -> None:
        session = Session(History(view.game))
        self.surveyor, self.ground, self.pieces = (
            session.surveyor,
            MapScene(session),
            _Pieces(session),
        )
        self.ground.game = replace(view.game, fighters={}, dropped=())
        self.pieces.tokens.discreet = True
        self._bright, self._dim = QImage(), QImage()
        self._lit: tuple[object, ...] = ()
        self._dimmed: BaseGeometry | None = None
        self._scale = (0.0, 0.0)
        self.show(view)

    def show(self, view: View) -> None:
        self.view, game = view, view.game
        survey = self.surveyor.measure(game)
        self.ground.show_ground(game, survey)
        self.pieces.show(game, survey, ())
        self.pieces.torches.show(glow_marks([view.glow]))
        self.pieces.place_labels()

    def lay(self, picture: Mipmap | None, marks: Iterable[Mark] = ()) -> None:
        """What lies on the ground, and so under the fog."""
        self.ground.backdrop.picture = picture
        self.ground.tactics.show(marks)

    def draw(self, area: QRectF, size: QSize, ratio: float = 1.0) -> QImage:
        """`ratio` enlarges the lettering."""
        view, ground, area = self.view, self.ground, widened(area, size)
        zoom = size.width() / area.width()
        place = QTransform.fromTranslate(-area.left(), -area.top()) * QTransform.fromScale(
            zoom, zoom
        )
        backdrop = ground.backdrop
        laid = (backdrop.walls, backdrop.picture, backdrop.grid, ground.tactics.marks)
        if (lit := (area, size, laid, view.game.light, view.game.open_doors)) != self._lit:
            self._lit, self._bright, self._dimmed = lit, draw(ground, area, size), None
        if view.seen is None:
            image = self._bright.copy()
        else:
            if view.remembered is not self._dimmed:
                self._dimmed, self._dim = view.remembered, QImage(size, self._bright.format())
                self._dim.fill(Qt.GlobalColor.black)
                self._uncover(self._dim, view.remembered, place, _DIMMED)
            image = self._dim.copy()
            self._uncover(image, view.seen, place, 1.0)
        if (scale := (zoom / ratio, ratio)) != self._scale:
            self._scale = scale
            self.pieces.rescale(*scale)
        image.setDevicePixelRatio(ratio)
        paint_scene(self.pieces, image, area)
        image.setDevicePixelRatio(1)
        return image

    def _uncover(self, image: QImage, area: BaseGeometry, place: QTransform, share: float) -> None:
        path = QPainterPath()
        # A rock or a pillar shows whole once one side of it does.
        props = self.ground.backdrop.masonry.props
        whole = props.geometries.take(props.query(area, "dwithin", 0.02)).tolist()
        area = shapely.GeometryCollection([area, *whole])
        for ring in rings_of(shapely.buffer(area, _WALL_FACE, quad_segs=1)):
            path.addPolygon(polygon(ring))
        with QPainter(image) as painter:
            painter.setOpacity(share)
            painter.setClipRect(place.mapRect(self.ground.backdrop.area))
            painter.fillPath(place.map(path), QBrush(self._bright))
