"""The map with a dot where each fighter stands now, glowing where they fall."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from lanik_qt.engine.session import Session
from lanik_qt.model.facts import Body
from lanik_qt.model.plane import Point
from lanik_qt.ui import theme
from lanik_qt.ui.map.pictures import Mipmap
from lanik_qt.ui.map.scene import MapScene
from lanik_qt.ui.map.shapes import pen, polygon
from lanik_qt.ui.render import draw, widened

_CELLS = 220
# From seldom to often: the share of the peak, and red, green, blue and opacity.
_RAMP = np.array(
    [
        (0, 120, 20, 140, 0),
        (0.15, 150, 25, 130, 150),
        (0.5, 240, 70, 40, 215),
        (1, 255, 240, 130, 240),
    ]
)


class FallMap(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(380, 240)
        self.setAccessibleName("Where fighters fall")
        self.places: Sequence[Point] = ()
        self._scene: MapScene | None = None
        self._area = QRectF()
        self._drawn: tuple[object, ...] = ()
        self._ground = QImage()
        self._dots: list[tuple[Body, QColor]] = []

    def show_game(self, session: Session, picture: Mipmap | None) -> None:
        game, scene = session.game, MapScene(session)
        self._area, self.places = scene.action(5), ()
        self._dots = [
            (body, theme.side_colour(game.side_number(game.fighters[body.id].side)))
            for body in session.survey.crowd.bodies
        ]
        scene.show(replace(game, fighters={}, templates=()), session.survey, ())
        scene.backdrop.picture, scene.backdrop.grid, self._scene = picture, False, scene
        self.update()

    def show_falls(self, places: Sequence[Point]) -> None:
        self.places = places
        if places:
            ends = np.percentile(places, (1, 99), axis=0).tolist()
            box = polygon([(x, y) for x, y in ends]).boundingRect().adjusted(-1, -1, 1, 1)
            if not self._area.contains(box):
                self._area |= box.adjusted(-3, -3, 3, 3)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if (scene := self._scene) is None:
            return
        size, area = self.size() * self.devicePixelRatioF(), widened(self._area, self.size())
        if (drawn := (scene, size, area, scene.backdrop.picture)) != self._drawn:
            self._drawn, self._ground = drawn, draw(scene, area, size)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self.rect(), self._ground)
            if self.places:
                painter.drawImage(self.rect(), _heat(self.places, area))
            zoom = self.width() / area.width()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen("#fff", 1.2))
            for body, colour in self._dots:
                radius = max(3.0, min(6.0, body.radius * zoom))
                painter.setBrush(colour)
                painter.drawEllipse((QPointF(*body.at) - area.topLeft()) * zoom, radius, radius)


def _heat(places: Sequence[Point], area: QRectF) -> QImage:
    size = QSize(_CELLS, max(1, round(_CELLS * area.height() / area.width())))
    xs, ys = np.array(places).T
    spans = (area.top(), area.bottom()), (area.left(), area.right())
    counts = np.histogram2d(ys, xs, (size.height(), size.width()), spans)[0]
    spread = max(1.0, 0.4 * _CELLS / area.width())
    bell = np.exp(-(np.linspace(-3, 3, 2 * round(3 * spread) + 1) ** 2) / 2)
    for axis in (0, 1):
        counts = np.apply_along_axis(_blurred, axis, counts, bell)
    shares = np.sqrt(counts / max(counts.max(), 1e-9))
    colours = np.dstack([np.interp(shares, _RAMP[:, 0], ink) for ink in _RAMP.T[1:]])
    data = colours.astype(np.uint8).tobytes()
    return QImage(data, size.width(), size.height(), QImage.Format.Format_RGBA8888).copy()


def _blurred(line: np.ndarray, bell: np.ndarray) -> np.ndarray:
    return np.convolve(line, bell)[len(bell) // 2 :][: len(line)]
