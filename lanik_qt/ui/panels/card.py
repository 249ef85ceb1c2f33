"""The card that explains an attack while the GM points at its target."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from lanik_qt.model.commands import Attack, Batter
from lanik_qt.model.plane import between
from lanik_qt.rules.cards import Assessment, Outlook
from lanik_qt.ui import theme
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.map.view import MapView
from lanik_qt.ui.panels.card_face import CardFace

if TYPE_CHECKING:
    from lanik_qt.ui.foresight.oracle import Oracle

_WEIGHED = 100  # fighters; among more, every corner hides some
_RIM = 4  # pixels


class Card(QWidget):
    def __init__(self, desk: Desk, view: MapView, table: QWidget) -> None:
        super().__init__(table)
        self._desk, self._view, self._table = desk, view, table
        self._drawn: tuple[object, ...] = ()
        self._pixmap, self._aside = QPixmap(), False
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        desk.aimed.connect(self._refresh)
        self.duel: tuple[str, ...] = ()

    @cached_property
    def oracle(self) -> "Oracle":
        from lanik_qt.ui.foresight.oracle import Oracle

        oracle = Oracle(self._desk)
        oracle.answered.connect(self._refresh)
        return oracle

    def _refresh(self) -> None:
        aim = self._desk.aim
        # A drag changes the duel at every step, and has no time for it.
        attack = self._desk.aimed_attack if self._view.map.game is self._desk.game else None
        if attack or self.duel:
            self.duel = self._duel(attack)
        if aim is None:
            self.hide()
            return
        footer, ratio = self._footer(aim), self.devicePixelRatioF()
        # In a drag the marks move at every step, but what the card says seldom changes.
        said = replace(self._outlook(aim), marks=())
        drawn = said, self.duel, footer, ratio, theme.current()
        if drawn != self._drawn:
            face = CardFace(said, footer, self.duel, self._desk.session.ruleset.damage_kinds)
            self._drawn, self._pixmap = drawn, face.pixmap(ratio)
            self.setAccessibleName(f"{aim.title}: needs {aim.needed}, {said.figure}")
            self.update()
        self._keep_clear(aim)
        if self.isHidden():  # raising repaints all that lies beneath
            self.show()
            self.raise_()

    def _outlook(self, aim: Assessment) -> Outlook:
        return aim.outlook

    def _duel(self, attack: Attack | None) -> tuple[str, ...]:
        return self.oracle.words(attack)

    def _footer(self, aim: Assessment) -> str:
        if self._view.map.game is not self._desk.game:
            return "If he is set down here"
        if self._desk.game.embattled:
            giving = "Let go" if self._desk.dragging else "Click"
            return f"{giving}: give the order  ·  A: other action" if aim.allowed else ""
        if isinstance(aim.attack, Batter):
            return "Click: attack it" if aim.allowed else "Shift-click: allow it"
        label = self._desk.session.ruleset.actions[aim.attack.action].lower()
        if aim.allowed and aim.declares:
            return "Click: declare it  ·  Shift-click: roll it now  ·  O: override"
        click = f"Click or Enter: {label}" if aim.allowed else "Shift-click: allow it"
        return f"{click}  ·  A: other action  ·  O: override"

    def _keep_clear(self, aim: Assessment) -> None:
        """Takes a corner that hides neither the attack nor anyone, or else lies on the log."""
        view, fighters = self._view, self._view.map.game.fighters
        attack = aim.attack
        end = attack.at if isinstance(attack, Batter) else fighters[attack.target].at
        ends = fighters[attack.actor].at, end
        wide, size = view.map.survey.crowd.widest * view.map.zoom, self._size
        spots = [view.pixel(between(*ends, n / 8)) for n in range(9)]
        right, bottom = view.width() - size.width() - 10, view.height() - size.height() - 10
        corners = [
            QPoint(10, 10),
            QPoint(right, 10),
            QPoint(right, bottom),
            QPoint(10, bottom - 34),
        ]

        def hides(corner: QPoint, places: Iterable[QPoint], margin: int) -> int:
            box = QRect(corner, size).adjusted(-margin, -margin, margin, margin)
            return sum(map(box.contains, places))

        clear = [corner for corner in corners if not hides(corner, spots, round(24 + 0.6 * wide))]
        stays = [c for c in clear if view.pos() + c == self.pos() and self.isVisible()]
        if clear and not stays and len(fighters) <= _WEIGHED:
            others = [view.pixel(one.at) for one in fighters.values()]
            clear = [corner for corner in clear if not hides(corner, others, round(wide / 2))]
        corner = next(iter(stays or clear), None)
        self._aside = corner is None
        self.setGeometry(self._beside() if corner is None else QRect(view.pos() + corner, size))

    @property
    def _size(self) -> QSize:
        return self._pixmap.deviceIndependentSize().toSize()

    def _beside(self) -> QRect:
        """At the foot of the side panel. What it would cut in half there, it covers whole."""
        box = QRect(QPoint(), self._size + QSize(2 * _RIM, 2 * _RIM))
        box.moveBottomRight(self._table.rect().bottomRight())
        cut = self._table.childAt(box.left() + 40, box.top())
        if isinstance(cut, QAbstractButton | QLabel):
            box.setTop(int(cut.mapTo(self._table, QPoint()).y()))
        return box

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._aside:
                painter.fillRect(self.rect(), QColor(theme.current().window))
                painter.translate(_RIM, self.height() - self._size.height() - _RIM)
            painter.drawPixmap(0, 0, self._pixmap)
