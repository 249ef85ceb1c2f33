"""Draws a game to an image, as the window would."""

import math
from collections.abc import Iterator
from heapq import nsmallest

from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter

from lanik_qt.engine.history import History
from lanik_qt.engine.session import Session
from lanik_qt.model import progress
from lanik_qt.ui import theme
from lanik_qt.ui.map.pictures import Mipmap
from lanik_qt.ui.map.scene import MapScene

_LABEL_OFFSET = 1000
_MOST_IN_A_PREVIEW = 80
_BAND = 2560 * 1440  # pixels; a larger picture is painted in steps
PREVIEW = QSize(640, 360)


def widened(area: QRectF, size: QSize) -> QRectF:
    """To that shape, about its centre."""
    zoom = min(size.width() / area.width(), size.height() / area.height())
    wider = QRectF(0, 0, size.width() / zoom, size.height() / zoom)
    wider.moveCenter(area.center())
    return wider


def draw(scene: MapScene, area: QRectF, size: QSize) -> QImage:
    area = widened(area, size)
    scene.rescale(size.width() / area.width(), 1.0)
    image = QImage(size, QImage.Format.Format_RGB32)
    for band in bands(size):
        paint_scene(scene, image, area, band)
    return image


def bands(size: QSize) -> Iterator[QRect]:
    rows = max(1, _BAND // size.width())
    for top in range(0, size.height(), rows):
        if top:
            progress.step("Drawing", top / size.height())
        yield QRect(0, top, size.width(), min(rows, size.height() - top))


def paint_scene(scene: MapScene, image: QImage, area: QRectF, only: QRect | None = None) -> None:
    with QPainter(image) as painter:
        if only:
            painter.setClipRect(only)
            painter.fillRect(only, QColor(theme.VOID))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        # Qt takes a label's offset in pixels for metres when it decides what is in view.
        wide = QMarginsF(_LABEL_OFFSET, _LABEL_OFFSET, _LABEL_OFFSET, _LABEL_OFFSET)
        whole = QRectF(QPointF(), image.deviceIndependentSize())
        scene.render(painter, whole + wide * scene.zoom, area + wide)


def encoded(image: QImage, kind: str) -> bytes:
    buffer = QBuffer()
    image.save(buffer, kind, 85)  # type: ignore[call-overload, unused-ignore]  # 6.8 types it as bytes
    return bytes(buffer.data().data())


def preview(session: Session, picture: Mipmap | None = None) -> QImage:
    """A small picture of where the action is."""
    game = session.game
    if crowded := len(game.fighters) > _MOST_IN_A_PREVIEW:
        first, *_ = everyone = game.fighters.values()
        near = nsmallest(_MOST_IN_A_PREVIEW, everyone, key=lambda one: math.dist(one.at, first.at))
        game = replace(game, fighters={one.id: one for one in near}, pairings=(), overrides=())
        session = Session(History(game), session.surveyor)
    scene = scene_of(session, measured=not crowded)
    scene.backdrop.picture = picture
    return draw(scene, scene.action(3) if game.fighters else scene.extent(), PREVIEW)


def scene_of(session: Session, *, measured: bool = True) -> MapScene:
    scene = MapScene(session)
    scene.show(session.game, session.survey, session.judge.overview() if measured else ())
    return scene
