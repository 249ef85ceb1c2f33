"""Draws a game to an image, as the window would."""

from PySide6.QtCore import QMarginsF, QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter

from lanik_qt.engine.session import Session
from lanik_qt.ui import theme
from lanik_qt.ui.map.scene import MapScene

_LABEL_OFFSET = 1000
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
    image.fill(QColor(theme.VOID))
    paint_scene(scene, image, area)
    return image


def paint_scene(scene: MapScene, image: QImage, area: QRectF, only: QRect | None = None) -> None:
    with QPainter(image) as painter:
        if only:
            painter.setClipRect(only)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        # Qt takes a label's offset in pixels for metres when it decides what is in view.
        wide = QMarginsF(_LABEL_OFFSET, _LABEL_OFFSET, _LABEL_OFFSET, _LABEL_OFFSET)
        whole = QRectF(QPointF(), image.deviceIndependentSize())
        scene.render(painter, whole + wide * scene.zoom, area + wide)


def preview(scene: MapScene) -> QImage:
    """A small picture of where the action is. It rescales the scene."""
    area = scene.action(3) if scene.game.fighters else scene.extent()
    return draw(scene, area, PREVIEW)


def scene_of(session: Session, *, measured: bool = True) -> MapScene:
    scene = MapScene(session)
    scene.show(session.game, session.survey, session.judge.overview() if measured else ())
    return scene
