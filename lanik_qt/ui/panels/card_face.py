"""An attack or a feat, drawn as a card."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPixmap, QTransform

from lanik_qt.model.facts import Cover
from lanik_qt.model.reports import Score, signed
from lanik_qt.rules.cards import Outlook
from lanik_qt.ui import theme
from lanik_qt.ui.icons import blank
from lanik_qt.ui.map.shapes import NO_PEN, pen, polygon
from lanik_qt.ui.panels.rows import write
from lanik_qt.ui.panels.widgets import capital

_WIDTH, _PAD, _LINE = 372, 12, 17
_INNER = _WIDTH - 2 * _PAD
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ORIGINS = {"derived": "d", "house": "h"}


class CardFace:
    def __init__(
        self, aim: Outlook, footer: str, duel: Sequence[str] = (), kinds: Sequence[str] = ()
    ) -> None:
        self.keys, self.duel = {kind: n for n, kind in enumerate(kinds, 1)}, duel
        self.top = 96 if aim.figure or len(aim.lines) > 2 else 42 + 17 * len(aim.lines)
        self.top += (len(aim.choices) * _LINE + 6) * bool(aim.choices) + 42 * bool(duel)
        self.aim, self.footer, self.colours = aim, footer, theme.current()
        scores = aim.scores
        self.pairs = [scores[n : n + 2] for n in range(0, len(scores), 2)]
        objection = aim.reason or aim.advice
        remarks = [(objection, self.colours.bad)] if objection else []
        metrics = QFontMetrics(theme.font(12))
        self.remarks = [
            (
                words,
                ink,
                metrics.boundingRect(
                    QRect(0, 0, _INNER, 999), Qt.TextFlag.TextWordWrap, words
                ).height(),
            )
            for words, ink in (*remarks, *((note, self.colours.text) for note in aim.notes))
        ]

    def pixmap(self, ratio: float) -> QPixmap:
        key = "h: house number  ·  d: derived  ·  the rest are the book’s"
        foot = [*[self.footer] * bool(self.footer), *[key] * bool(self.pairs)]
        height = self.top + sum(map(_height, self.pairs)) + sum(r[2] + 3 for r in self.remarks)
        height += 16 + 16 * len(foot) if foot else 8
        pixmap = blank(_WIDTH, height, ratio)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(self.colours.line, 1))
            painter.setBrush(QColor(self.colours.panel))
            painter.drawRoundedRect(QRectF(0.5, 0.5, _WIDTH - 1, height - 1), 8, 8)
            self._heading(painter)
            self._choices(painter)
            self._duel(painter)
            y = self.top
            for pair in self.pairs:
                painter.fillRect(_PAD, y - 5, _INNER, 1, QColor(self.colours.line))
                for column, score in enumerate(pair):
                    self._score(
                        painter,
                        score,
                        QRect(_PAD + column * (_INNER // 2 + 8), y, _INNER // 2 - 8, _LINE),
                    )
                y += _height(pair)
            painter.setFont(theme.font(12))
            for words, ink, tall in self.remarks:
                painter.setPen(QColor(ink))
                painter.drawText(QRect(_PAD, y, _INNER, tall), Qt.TextFlag.TextWordWrap, words)
                y += tall + 3
            painter.fillRect(_PAD, y + 3, _INNER, bool(foot), QColor(self.colours.line))
            for n, words in enumerate(foot):
                write(
                    painter,
                    QRect(_PAD, y + 8 + 16 * n, _INNER, 16),
                    words,
                    theme.font(11),
                    self.colours.muted,
                )
        return pixmap

    def _heading(self, painter: QPainter) -> None:
        aim, colours = self.aim, self.colours
        painter.setFont(theme.font(12))
        painter.setPen(QColor(colours.muted))
        painter.drawText(
            QRect(_PAD, 10, _INNER, 20), _RIGHT, style := aim.style and f"({aim.style})"
        )
        beside = painter.fontMetrics().horizontalAdvance(style) + 8
        write(
            painter,
            QRect(_PAD, 10, _INNER - beside, 20),
            aim.title,
            theme.font(14, bold=True),
            colours.text,
            keep_end=True,
        )
        ink, left = colours.muted if aim.reason or aim.advice else colours.accent, _PAD
        if aim.figure:
            font = theme.font(32 if len(aim.figure) < 6 else 26, bold=True)
            left += 14 + write(painter, QRect(_PAD, 36, 170, 48), aim.figure, font, ink)
        box = QRect(left, 36, _WIDTH - left - _PAD - (52 if aim.cover else 0), 16)
        fonts = theme.font(13, bold=True), theme.font(12), theme.font(12)
        for n, words in enumerate(aim.lines):
            ink = colours.muted if n == 1 else colours.text
            write(painter, box.translated(0, round(16.6 * n)), words, fonts[n], ink)
        if aim.cover:
            self._outline(painter, aim.cover)

    def _choices(self, painter: QPainter) -> None:
        """What each kind of damage would do, with its key."""
        colours = self.colours
        for row, choice in enumerate(self.aim.choices):
            box, chosen = QRect(_PAD, 91 + row * _LINE, _INNER, _LINE), choice.kind == self.aim.kind
            ink = colours.muted if choice.chance is None else colours.text
            if chosen:
                painter.setPen(NO_PEN)
                painter.setBrush(QColor(colours.raised))
                painter.drawRoundedRect(box.adjusted(-5, 0, 5, 0), 4, 4)
            self._key(painter, QRectF(_PAD - 1.5, box.top() + 1.5, 14, 14), self.keys[choice.kind])
            write(painter, box.adjusted(17, 0, 0, 0), choice.kind, theme.font(11, bold=chosen), ink)
            if choice.chance is not None:
                painter.drawText(QRect(_PAD, box.top(), 120, _LINE), _RIGHT, f"{choice.chance:.0%}")
            left = 94 if choice.chance is None else 124
            write(painter, box.adjusted(left, 0, 0, 0), choice.effect, theme.font(11), ink)

    def _key(self, painter: QPainter, cap: QRectF, key: int) -> None:
        painter.setPen(pen(self.colours.muted, 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(cap, 3, 3)
        painter.setFont(theme.font(10))
        painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, str(key))

    def _duel(self, painter: QPainter) -> None:
        if self.duel:
            box, colours = QRect(_PAD, self.top - 42, _INNER, _LINE), self.colours
            painter.fillRect(_PAD, box.top() - 4, _INNER, 1, QColor(colours.line))
            write(
                painter, box, self.duel[0], theme.font(13, bold=True), colours.text, keep_end=True
            )
            write(painter, box.translated(0, _LINE), self.duel[1], theme.font(11), colours.muted)

    def _outline(self, painter: QPainter, cover: Cover) -> None:
        """The target as the shooter sees him, with what hides him."""
        width, middle = min(46.0, 40 * (aspect := min(3.5, cover.aspect))), _WIDTH - _PAD - 23
        painter.setFont(theme.font(10))
        painter.setPen(QColor(self.colours.muted))
        painter.drawText(QRect(middle - 23, 75, 46, 13), Qt.AlignmentFlag.AlignCenter, "cover")
        painter.save()
        painter.setTransform(QTransform(width, 0, 0, -width / aspect, middle - width / 2, 74), True)
        painter.setPen(NO_PEN)
        painter.fillRect(QRectF(0, 0, 1, 1), QColor("#f0c9a0"))
        for shadows, colour in ((cover.soft_shadows, "#4f8a3c"), (cover.solid_shadows, "#55585f")):
            painter.setBrush(QColor(colour))
            for shadow in shadows:
                painter.drawPolygon(polygon(shadow))
        painter.setPen(pen(self.colours.muted, 1, pixels=True))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(QRectF(0, 0, 1, 1))
        painter.restore()

    def _score(self, painter: QPainter, score: Score, box: QRect) -> None:
        colours, numbers = self.colours, box.adjusted(0, 0, -11, 0)
        write(
            painter,
            box.adjusted(0, 0, -36, 0),
            capital(score.name),
            theme.font(12, bold=True),
            colours.text,
        )
        painter.drawText(numbers, _RIGHT, str(score.total).replace("-", "−"))
        for row, part in enumerate(score.parts, 1):
            down = QPoint(0, row * _LINE)
            write(
                painter,
                box.translated(down).adjusted(0, 0, -36, 0),
                part.name,
                theme.font(12),
                colours.muted,
            )
            painter.setPen(QColor(colours.bad if part.value < 0 else colours.text))
            painter.drawText(numbers.translated(down), _RIGHT, signed(part.value))
            painter.setFont(theme.font(10))
            painter.setPen(QColor(colours.house if part.origin == "house" else colours.muted))
            painter.drawText(box.translated(down), _RIGHT, _ORIGINS.get(part.origin, ""))


def _height(pair: Sequence[Score]) -> int:
    return (1 + max(len(score.parts) for score in pair)) * _LINE + 10
