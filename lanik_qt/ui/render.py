"""Draws a game to an image, as the window would."""

import sys
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QApplication

from lanik_qt.engine.history import History
from lanik_qt.engine.session import Session
from lanik_qt.engine.views import table_view
from lanik_qt.files.writing import write_safely
from lanik_qt.model.errors import BadInput
from lanik_qt.ui import theme
from lanik_qt.ui.map.pictures import decode_picture
from lanik_qt.ui.map.scale import SCALE_BAR, paint_scale_bar
from lanik_qt.ui.map.scene import MapScene

_LONG_SIDE = 1920
_LABEL_OFFSET = 1000
PREVIEW = QSize(640, 360)


def _draw(scene: MapScene, area: QRectF, size: QSize) -> QImage:
    """The area, widened to the image's shape."""
    zoom = min(size.width() / area.width(), size.height() / area.height())
    source = QRectF(0, 0, size.width() / zoom, size.height() / zoom)
    source.moveCenter(area.center())
    scene.rescale(zoom, 1.0)
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(QColor(theme.VOID))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        # Qt takes a label's offset in pixels for metres when it decides what is in view.
        wide = QMarginsF(_LABEL_OFFSET, _LABEL_OFFSET, _LABEL_OFFSET, _LABEL_OFFSET)
        scene.render(painter, QRectF(image.rect()) + wide * zoom, source + wide)
    return image


def preview(scene: MapScene) -> QImage:
    """A small picture of where the action is. It rescales the scene."""
    area = scene.action(3) if scene.game.fighters else scene.extent()
    return _draw(scene, area, PREVIEW)


def scene_of(session: Session, *, measured: bool = True) -> MapScene:
    scene = MapScene(session)
    scene.show(session.game, session.survey, session.judge.overview() if measured else ())
    return scene


def render_to_file(history: History, path: Path, *, table: bool) -> tuple[int, int]:
    kind = path.suffix.lower().lstrip(".")
    if kind not in ("png", "jpg", "jpeg"):
        raise BadInput("the output's name must end in .png or .jpg")
    if not QApplication.instance():
        # Elsewhere the native platform needs no display, and it alone finds the system's fonts.
        QApplication(["lanik", "-platform", "offscreen"] if sys.platform == "linux" else [])
    game = table_view(history.game) if table else history.game
    scene = scene_of(Session(History(game)), measured=not table)
    if game.board.picture:
        scene.backdrop.picture = decode_picture(history.pictures[game.board.picture])
    area = scene.extent()
    size = (area.size() * (_LONG_SIDE / max(area.width(), area.height()))).toSize()
    image = _draw(scene, area, size.expandedTo(QSize(240, 60)))
    with QPainter(image) as painter:
        painter.translate(12, image.height() - SCALE_BAR.height() - 12)
        paint_scale_bar(painter, scene.zoom)
    buffer = QBuffer()
    image.save(buffer, kind, 85)  # type: ignore[call-overload, unused-ignore]  # 6.8 types it as bytes
    write_safely(path, bytes(buffer.data().data()))
    return image.width(), image.height()
