"""A unit's standard: its men, its morale and its cohesion at a glance."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPixmap

from lanik_qt.model.marks import Tone
from lanik_qt.rules.protocol import Bearing
from lanik_qt.ui import theme
from lanik_qt.ui.icons import blank, drawing
from lanik_qt.ui.map.shapes import NO_PEN, faded

_ROW, _GAUGES, _LINE, _BAR = 19, 62, 13, 30  # pixels
_MIDDLE = Qt.AlignmentFlag.AlignCenter


class Colours(NamedTuple):
    name: str
    side: int
    emblem: str
    men: int
    muster: int
    bearing: Bearing
    state: str
    fallen: bool
    faint: bool
    counted: bool  # or else its numbers are a secret


@lru_cache(maxsize=64)
def _emblem(emblem: str, side: int, ratio: float) -> QPixmap:
    pixmap = blank(15, 15, ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(NO_PEN)
        painter.setBrush(theme.side_colour(side))
        painter.drawRoundedRect(QRectF(0, 0, 15, 15), 3, 3)
        drawing(f"emblem-{emblem}", "#fff").render(painter, QRectF(1.5, 1.5, 12, 12))
    return pixmap


@lru_cache(maxsize=4096)
def _line(words: str) -> tuple[str, int]:
    """Cut to fit, and the width that it takes."""
    metrics = QFontMetrics(theme.font(10))
    words = metrics.elidedText(" ".join(words.split()), Qt.TextElideMode.ElideRight, 104)
    return words, metrics.horizontalAdvance(words) + 8


@lru_cache(maxsize=4096)
def size_of(name: str, state: str, *, counted: bool) -> tuple[int, int]:
    widths = [width for words, width in map(_line, (name, state)) if words]
    return max([_GAUGES if counted else _ROW, *widths]), _ROW + _LINE * len(widths)


@lru_cache(maxsize=4096)
def _plate(name: str, state: str, ratio: float, *, counted: bool) -> QPixmap:
    """All of it but the emblem and the gauges."""
    width, height = size_of(name, state, counted=counted)
    inks = (_line(name)[0], "#fff"), (_line(state)[0], theme.TONES["warn"])
    pixmap = blank(width, height, ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(NO_PEN)
        painter.setBrush(faded(theme.VOID, 0.86))
        painter.drawRoundedRect(QRectF(0, 0, width, height), 4, 4)
        painter.setFont(theme.font(10))
        for n, (words, colour) in enumerate(line for line in inks if line[0]):
            painter.setPen(QColor(colour))
            painter.drawText(QRectF(0, _ROW - 2 + n * _LINE, width, _LINE), _MIDDLE, words)
    return pixmap


@lru_cache(maxsize=2048)
def standard(colours: Colours, ratio: float) -> QPixmap:
    pixmap = _plate(colours.name, colours.state, ratio, counted=colours.counted).copy()
    width, gauges = pixmap.width() / ratio, _GAUGES if colours.counted else _ROW
    with QPainter(pixmap) as painter:
        painter.translate((width - gauges) // 2, 0)
        painter.drawPixmap(2, 2, _emblem(colours.emblem, colours.side, ratio))
        if colours.counted:
            (nerve, steady, cohesion), men = colours.bearing, colours.men
            tone: Tone = "bad" if not steady else "warn" if nerve < 0.65 else "good"
            painter.drawPixmap(0, 0, _gauges(round(_BAR * nerve), tone, cohesion, ratio))
            painter.drawPixmap(
                17, 0, _count(str(men) if men < 10_000 else f"{men // 1000}k", ratio)
            )
    return pixmap


@lru_cache(maxsize=1024)
def _count(men: str, ratio: float) -> QPixmap:
    pixmap = blank(35, 13, ratio)
    with QPainter(pixmap) as painter:
        painter.setFont(theme.font(10, bold=True))
        painter.setPen(QColor("#fff"))
        painter.drawText(QRectF(0, 0, 35, 13), _MIDDLE, men)
    return pixmap


@lru_cache(maxsize=512)
def _gauges(nerve: int, tone: Tone, cohesion: int, ratio: float) -> QPixmap:
    """A bar for its morale, and up to three strokes for its cohesion."""
    pixmap = blank(_GAUGES, _ROW, ratio)
    with QPainter(pixmap) as painter:
        painter.fillRect(QRectF(20, 13, _BAR, 3), faded("#fff", 0.25))
        painter.fillRect(QRectF(20, 13, nerve, 3), QColor(theme.TONES[tone]))
        for n in range(3):
            ink = faded("#fff", 0.2 if n < cohesion else 0.95)
            painter.fillRect(QRectF(53, 3 + 5 * n, 6, 3), ink)
    return pixmap
