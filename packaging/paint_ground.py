"""Paints the seamless tiles in `resources/ground` from a fixed seed. Run it after changing one."""

import random
from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QTransform

from lanik_qt.model.board import Ground
from lanik_qt.model.bundled import RESOURCES
from lanik_qt.model.plane import ahead
from lanik_qt.ui.map.pictures import TILE_METRES

_PIXELS = 768


def _shade(colour: str, by: float, alpha: int = 255) -> QColor:
    shaded = QColor(colour).lighter(round(100 + by))
    shaded.setAlpha(alpha)
    return shaded


@cache
def _mottle() -> QImage:
    """Soft patches of light and dark at three sizes: small random images, stretched and mixed."""
    dice, mixed = random.Random(0), QImage(240, 240, QImage.Format.Format_RGB32)
    with QPainter(mixed) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for cells, opacity in ((6, 1.0), (30, 0.4), (240, 0.3)):
            grey = dice.randbytes(cells * cells)
            noise = QImage(grey, cells, cells, cells, QImage.Format.Format_Grayscale8)
            painter.setOpacity(opacity)
            painter.setTransform(QTransform.fromScale(240 / cells, 240 / cells))
            painter.fillRect(QRectF(0, 0, cells, cells), noise.convertToFormat(mixed.format()))
    return mixed


def _courses(
    painter: QPainter, dice: random.Random, colour: str, rows: int, lengths: tuple[float, float]
) -> None:
    """Flagstones or planks, in rows of uneven pieces."""
    painter.fillRect(QRectF(0, 0, TILE_METRES, TILE_METRES), _shade(colour, -17))
    height = TILE_METRES / rows
    for row in range(rows):
        x = start = dice.uniform(0, lengths[1])
        while (left := start + TILE_METRES - x) > 1e-6:
            long = dice.uniform(*lengths)
            long = left if left - long < lengths[0] * 0.7 else long
            painter.setBrush(_shade(colour, dice.uniform(-6, 6)))
            for shift in (0, -TILE_METRES):
                piece = QRectF(
                    x + shift + 0.014, row * height + 0.014, long - 0.028, height - 0.028
                )
                painter.drawRoundedRect(piece, 0.05, 0.05)
            x += long


def _spot(dice: random.Random) -> QPointF:
    return QPointF(dice.uniform(0.1, TILE_METRES - 0.1), dice.uniform(0.1, TILE_METRES - 0.1))


def _pebbles(painter: QPainter, dice: random.Random, colour: str, count: int) -> None:
    for _ in range(count):
        at, size = _spot(dice), dice.uniform(0.015, 0.06)
        painter.setBrush(QColor(0, 0, 0, 45))
        painter.drawEllipse(at + QPointF(0.012, 0.016), size, size * 0.8)
        painter.setBrush(_shade(colour, dice.uniform(-12, 22)))
        painter.drawEllipse(at, size, size * 0.8)


def _tufts(painter: QPainter, dice: random.Random, colour: str) -> None:
    for shade in (-22, -14, 18, 28):
        painter.setPen(QPen(_shade(colour, shade, 170), 0.016))
        roots = [(_spot(dice), dice.uniform(0.06, 0.1)) for _ in range(130)]
        leans = (-0.05, 0, 0.05)
        painter.drawLines([QLineF(at, at + QPointF(x, -tall)) for at, tall in roots for x in leans])


def _ripples(painter: QPainter, dice: random.Random, colour: str) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for _ in range(420):
        at, wide = _spot(dice), dice.uniform(0.25, 0.8)
        painter.setPen(QPen(_shade(colour, dice.choice((-14, 24, 38)), 110), 0.025))
        for shift in (0, -TILE_METRES):
            painter.drawArc(QRectF(at.x() + shift, at.y() - 0.08, wide, 0.16), 200 * 16, 140 * 16)


def _bushes(painter: QPainter, dice: random.Random, colour: str) -> None:
    _pebbles(painter, dice, "#8a8578", 160)
    for _ in range(70):
        middle = QPointF(dice.uniform(0.5, TILE_METRES - 0.5), dice.uniform(0.5, TILE_METRES - 0.5))
        leaves = [
            middle + QPointF(dice.uniform(-0.2, 0.2), dice.uniform(-0.2, 0.2)) for _ in range(6)
        ]
        for shade, size, shift in ((-42, 0.17, 0.03), (-20, 0.13, 0), (8, 0.07, -0.03)):
            painter.setBrush(_shade("#4f7c39", shade))
            for leaf in leaves:
                painter.drawEllipse(leaf + QPointF(shift, shift), size, size)


def _reeds(painter: QPainter, dice: random.Random, colour: str) -> None:
    painter.setBrush(QColor("#3b5a5c"))
    for _ in range(90):
        middle = QPointF(dice.uniform(0.7, TILE_METRES - 0.7), dice.uniform(0.5, TILE_METRES - 0.5))
        for _ in range(3):
            at = middle + QPointF(dice.uniform(-0.25, 0.25), dice.uniform(-0.15, 0.15))
            painter.drawEllipse(at, dice.uniform(0.15, 0.4), dice.uniform(0.1, 0.22))
    for shade in ("#7d8b45", colour):
        _tufts(painter, dice, shade)


def _boulders(painter: QPainter, dice: random.Random, colour: str) -> None:
    for _ in range(900):
        size = dice.uniform(0.06, 0.28)
        middle = QPointF(*(dice.uniform(size, TILE_METRES - size) for _ in "xy"))
        corners = [
            middle + QPointF(*ahead((0, 0), 60 * n + dice.uniform(-20, 20), size)) for n in range(6)
        ]
        painter.setPen(QPen(_shade(colour, -40), 0.025))
        painter.setBrush(_shade(colour, dice.uniform(-8, 34)))
        painter.drawPolygon(corners)


_Detail = Callable[[QPainter, random.Random, str], None]
_GROUNDS: dict[Ground, tuple[str, _Detail]] = {
    "stone": ("#8b857a", lambda p, dice, colour: _courses(p, dice, colour, 20, (0.45, 0.95))),
    "wood": ("#8d6b47", lambda p, dice, colour: _courses(p, dice, colour, 40, (1.5, 3.2))),
    "grass": ("#5f7c45", _tufts),
    "earth": ("#87704f", lambda p, dice, colour: _pebbles(p, dice, colour, 300)),
    "sand": ("#b9a071", lambda p, dice, colour: _pebbles(p, dice, colour, 110)),
    "rock": ("#34343a", lambda p, dice, colour: _pebbles(p, dice, colour, 380)),
    "water": ("#3a6b84", _ripples),
    "cobbles": ("#938a7b", lambda p, dice, colour: _courses(p, dice, colour, 45, (0.2, 0.36))),
    "scrub": ("#6f7a45", _bushes),
    "marsh": ("#4c5c36", _reeds),
    "scree": ("#6a665f", _boulders),
}


def tile(ground: Ground) -> QImage:
    colour, detail = _GROUNDS[ground]
    image, dice = QImage(_PIXELS, _PIXELS, QImage.Format.Format_RGB32), random.Random(ground)
    image.fill(QColor(colour))
    with QPainter(image) as painter:
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        painter.scale(_PIXELS / TILE_METRES, _PIXELS / TILE_METRES)
        painter.setPen(Qt.PenStyle.NoPen)
        detail(painter, dice, colour)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Overlay)
        painter.setOpacity(0.24)
        painter.drawImage(QRectF(0, 0, TILE_METRES, TILE_METRES), _mottle())
    return image


if __name__ == "__main__":
    for name in _GROUNDS:
        tile(name).save(str(RESOURCES / "ground" / f"{name}.jpg"), None, 86)
