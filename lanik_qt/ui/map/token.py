"""One fighter on the scene."""

import re
from collections.abc import Iterable

from PySide6.QtCore import QPointF
from PySide6.QtGui import QBrush, QColor, QPixmap
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPixmapItem,
)

from lanik_qt.model.facts import Body
from lanik_qt.model.state import Fighter
from lanik_qt.ui.map import sprites
from lanik_qt.ui.map.pins import Rack, centre
from lanik_qt.ui.map.shapes import pen, polygon
from lanik_qt.ui.theme import TONES

SMALLEST_RADIUS = 5.0  # pixels; a token is true to size until it would be smaller than this
_POINTER = polygon(((1.3, 0.0), (0.82, 0.3), (0.9, 0.0), (0.82, -0.3)))
_FILL, _EDGE = QBrush(QColor("#fff")), pen("#15161a", 0.05)
IN_AN_ARMY = 9.0
_NUMBER = re.compile(r"\d{1,3}$")


def share_a_number(names: Iterable[str]) -> bool:
    numbers = [found[0] for name in names if (found := _NUMBER.search(name[-3:]))]
    return len(set(numbers)) < len(numbers)


def initials(name: str) -> str:
    """By his name alone, so that they are the same on every screen."""
    words = _NUMBER.sub("", name).split()
    return words[0][0] + words[1][0].upper() if len(words) > 1 else "".join(words)[:2]


class Token:
    def __init__(self, rack: Rack) -> None:
        self._rack, scene = rack, rack.scene
        self.sprite, self.label = rack.pin(10), rack.pin(30)
        self.pointer = scene.addPolygon(_POINTER, _EDGE, _FILL)
        self.pointer.setParentItem(self.sprite)
        self.badge = scene.addPixmap(QPixmap())
        self.badge.setParentItem(self.sprite)
        self.state: QGraphicsPixmapItem | None = None  # few have one, and each item slows a repaint
        self.drawn: tuple[object, ...] = ()
        self.radius, self.numbered, self._name = 0.0, False, ("", 1.0)
        self._covered = False
        self.tag: tuple[float, float, float] | None = None  # its height above him, and its size
        self._label_size: tuple[float, float] | None = None

    def write_label(self) -> tuple[float, float]:
        """Returns its size. In a crowd few are ever wanted."""
        if not self._label_size:
            name, ratio = self._name
            label = sprites.label(name if len(name) <= 24 else f"{name[:23]}…", "#fff", ratio, 11)
            self.label.setPixmap(label)
            width, _ = self._label_size = label.width() / ratio, label.height() / ratio
            self.label.setOffset(-width / 2, self.radius + 2)
        return self._label_size

    def show(
        self,
        fighter: Fighter,
        body: Body,
        look: sprites.Look,
        state: str,
        zoom: float,
        ratio: float,
        smallest: float,
        *,
        lettered: bool,
    ) -> None:
        self.radius = max(smallest, body.radius * zoom)
        drawn = (look, self.radius, ratio, fighter.name, fighter.hidden, state, lettered)
        if drawn != self.drawn:
            self.drawn = drawn
            centre(self.sprite, sprites.token(look, self.radius, ratio))
            self._rack.put(self.sprite, 5 if look.fallen else 10)
            self.sprite.setOpacity(0.5 if fighter.concealed else 1)
            self._show_state(state, ratio)
            self.pointer.setScale(self.radius)
            self.pointer.setVisible(not look.fallen)
            # His number tells him from his fellows when his label has no room.
            number = None if look.fallen or self.radius < 11 else _NUMBER.search(fighter.name)
            self.numbered = number is not None
            self.badge.setVisible(self.numbered)
            if number:
                size = 9 if self.radius < 26 else 13
                centre(
                    self.badge,
                    sprites.badge(initials(fighter.name) * lettered + number[0], size, ratio),
                )
                self.badge.setPos(round(self.radius * 0.62), round(self.radius * 0.66))
            self._name, self._label_size = (fighter.name, ratio), None
        at = QPointF(*fighter.at)
        self.sprite.setPos(at)
        self.label.setPos(at)
        self.pointer.setRotation(fighter.facing)

    def cover(self, *, covered: bool) -> None:
        self._covered = covered
        if self.state:
            self.state.setVisible(self.tag is not None and not covered)

    def _show_state(self, state: str, ratio: float) -> None:
        shown = bool(state) and self.radius >= 9
        if shown and self.state is None:
            self.state = self.sprite.scene().addPixmap(QPixmap())
            self.state.setParentItem(self.sprite)
            self.state.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresParentOpacity)
        self.tag = None
        if self.state:
            self.state.setVisible(shown and not self._covered)
            tag = sprites.label(state, TONES["warn"], ratio, 9 if self.radius < 26 else 11)
            up = round(self.radius + 7 if self.radius == IN_AN_ARMY else self.radius * 0.85)
            centre(self.state, tag, -up)
            self.tag = (up, tag.width() / ratio, tag.height() / ratio) if shown else None
