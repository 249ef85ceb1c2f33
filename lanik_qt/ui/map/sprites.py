"""Tokens and labels as pixmaps, drawn for one zoom so that repainting only copies them."""

import math
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFontMetrics,
    QImage,
    QPainter,
    QPixmap,
    QRadialGradient,
    QTransform,
)

from lanik_qt.files.pictures import open_portrait
from lanik_qt.model.errors import BadInput
from lanik_qt.model.plane import ahead
from lanik_qt.model.state import Posture
from lanik_qt.ui import theme
from lanik_qt.ui.icons import blank, drawing
from lanik_qt.ui.map.shapes import NO_PEN, faded, pen, polygon

_CENTRE = QPointF(0, 0)
_FLAT = Qt.PenCapStyle.FlatCap


class Look(NamedTuple):
    side: int
    emblem: str
    health: float = 1.0  # the share that is left
    posture: Posture = "standing"
    fallen: bool = False
    portrait: bytes = b""


@lru_cache(maxsize=4096)
def badge(text: str, size: int, ratio: float) -> QPixmap:
    font = theme.font(size, bold=True)
    width, height = QFontMetrics(font).horizontalAdvance(text) + 6, size + 3
    return _pill(text, size, "#ffffff", max(width, height), height, ratio, bold=True)


@lru_cache(maxsize=128)
def token(look: Look, radius: float, ratio: float) -> QPixmap:
    """The fighter fills a circle of `radius` pixels in the middle of the pixmap."""
    half = math.ceil(radius * 1.15) + 1
    pixmap = blank(2 * half, 2 * half, ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(half, half)
        painter.scale(radius, radius)
        painter.setPen(NO_PEN)
        if look.fallen:
            _fallen(painter, look)
        else:
            _standing(painter, look, min(0.13, 5.5 / radius))
    return pixmap


@lru_cache(maxsize=32)
def dropped(emblem: str, radius: float, ratio: float) -> QPixmap:
    half = math.ceil(radius) + 2
    pixmap = blank(2 * half, 2 * half, ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(half, half)
        painter.setPen(pen(theme.TONES["warn"], 1.2))
        painter.setBrush(faded(theme.VOID, 0.8))
        painter.drawEllipse(_CENTRE, radius, radius)
        box = QRectF(-0.7 * radius, -0.7 * radius, 1.4 * radius, 1.4 * radius)
        drawing(f"emblem-{emblem}", theme.TONES["warn"]).render(painter, box)
    return pixmap


def likeness(portrait: bytes, side: int) -> QImage | None:
    """Scaled beforehand, since a painter would skip pixels. None if it cannot be read."""
    try:
        image = open_portrait(portrait).convert("RGB")
    except BadInput:
        return None
    side = min(side, max(image.size))
    pixels = image.resize((side, side)).tobytes()
    return QImage(pixels, side, side, 3 * side, QImage.Format.Format_RGB888).copy()


def _fallen(painter: QPainter, look: Look) -> None:
    painter.setPen(pen(faded(theme.side_colour(look.side), 0.85), 0.1))
    painter.setBrush(faded("#1a1a1e", 0.6))
    painter.drawEllipse(_CENTRE, 0.8, 0.8)
    painter.setOpacity(0.65)
    drawing("emblem-fallen", "#fff").render(painter, QRectF(-0.45, -0.45, 0.9, 0.9))


def _standing(painter: QPainter, look: Look, rim: float) -> None:
    shadow = QRadialGradient(QPointF(0.03, 0.05), 1.1)
    shadow.setStops([(0.8, faded("#000", 0.6)), (1.0, faded("#000", 0))])
    painter.setBrush(shadow)
    painter.drawEllipse(shadow.center(), 1.1, 1.1)
    painter.setBrush(QColor("#15161a"))
    painter.drawEllipse(_CENTRE, 1, 1)

    tone = theme.TONES["good" if look.health > 0.66 else "warn" if look.health > 0.33 else "bad"]
    track = 0.96 - rim / 2
    painter.setPen(pen(tone, rim * 0.8, cap=_FLAT))
    painter.drawArc(
        QRectF(-track, -track, 2 * track, 2 * track), 90 * 16, round(-5760 * look.health)
    )

    # The face sinks into the ring as he gets down.
    inner = 0.93 - rim
    high = inner * {"standing": 1, "crouching": 0.76, "lying": 0.48}[look.posture]
    wide = inner if look.posture == "lying" else high
    colour, face = theme.side_colour(look.side), QRadialGradient(QPointF(-0.3, -0.4), 1.3)
    face.setStops([(0.0, colour.lighter(128)), (1.0, colour.darker(135))])
    painter.setPen(NO_PEN)
    painter.setBrush(face)
    painter.drawEllipse(_CENTRE, wide, high)
    portrait = look.portrait and likeness(
        look.portrait, math.ceil(1.6 * painter.deviceTransform().m11())
    )
    if portrait:  # inside a band of his side's colour
        brush, side = QBrush(portrait), 2 * wide * 0.88
        brush.setTransform(
            QTransform.fromTranslate(-side / 2, -side / 2).scale(*[side / portrait.width()] * 2)
        )
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setBrush(brush)
        painter.drawEllipse(_CENTRE, wide * 0.88, high * 0.88)
    if look.side and look.posture != "lying":
        painter.setBrush(QColor("#15161a"))
        teeth = (12, 4, 8, 3, 6)[(look.side - 1) % 5]
        for way in (n * 360 / teeth for n in range(teeth)):
            corners = ((way - 9, wide * 1.02), (way, wide * 0.8), (way + 9, wide * 1.02))
            painter.drawPolygon(polygon(ahead((0, 0), *corner) for corner in corners))
    size = high * (0.82 if look.posture == "lying" else 0.6)
    box = QRectF(-size, -size - 0.04, 2 * size, 2 * size)
    if not portrait:
        drawing(f"emblem-{look.emblem}", "#fff").render(painter, box)
    if look.posture == "crouching":
        painter.setPen(pen("#fff", 0.09))
        for x in (-0.7, 0.7):
            painter.drawPolyline(polygon([(x - 0.1, -0.07), (x, 0.07), (x + 0.1, -0.07)]))


@lru_cache(maxsize=4096)
def label(text: str, colour: str, ratio: float, size: int = 12, *, bold: bool = False) -> QPixmap:
    metrics = QFontMetrics(theme.font(size, bold=bold))
    text = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, 30 * size)
    return _pill(
        text, size, colour, metrics.horizontalAdvance(text) + 10, size + 6, ratio, bold=bold
    )


def _pill(
    text: str, size: int, colour: str, width: int, height: int, ratio: float, *, bold: bool
) -> QPixmap:
    pixmap, box = blank(width, height, ratio), QRectF(0, 0, width, height)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(NO_PEN)
        painter.setBrush(faded(theme.VOID, 0.86))
        painter.drawRoundedRect(box, 5, 5)
        painter.setPen(QColor(colour))
        painter.setFont(theme.font(size, bold=bold))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    return pixmap
