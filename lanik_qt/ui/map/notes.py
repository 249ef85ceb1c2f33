"""Labels, the GM's notes and, in the editor, lamps."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from lanik_qt.model.board import Lamp, Note
from lanik_qt.model.marks import Mark
from lanik_qt.ui import theme
from lanik_qt.ui.map.shapes import faded, pen

_EM = 48
_LONGEST_LABEL = 60


def _shortened(text: str, most: int) -> str:
    return " ".join(text[:most].split()) + "…" * (len(text) > most)


def note_mark(note: Note) -> Mark:
    """A note shows its first words, and the rest when it is pointed at."""
    return Mark("tag", (note.at,), "warn", f"✎ {_shortened(note.text, 16)}", row=-0.5)


def paint_labels(
    painter: QPainter, notes: Iterable[Note], square: float, exposed: QRectF, zoom: float
) -> None:
    """Labels are lettered on the map, so they grow with it on a screen or on paper."""
    scale = max(0.5 * square, 12 / zoom) / _EM
    wide, high = _LONGEST_LABEL * _EM * scale / 2, _EM * scale
    around = exposed.adjusted(-wide, -high, wide, high)
    for label in (note for note in notes if not note.secret and around.contains(*note.at)):
        letters = QPainterPath()
        letters.addText(0, 0, theme.font(_EM, bold=True), _shortened(label.text, _LONGEST_LABEL))
        letters.translate(-letters.boundingRect().center())
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(*label.at)
        painter.scale(scale, scale)
        painter.strokePath(letters, pen(faded(theme.VOID, 0.8), _EM / 5))
        painter.fillPath(letters, QColor("#f6efdc"))
        painter.restore()


def lamp_marks(lamp: Lamp) -> Iterator[Mark]:
    yield Mark("dot", (lamp.at,), "warn", radius=0.2)
    yield Mark("ring", (lamp.at,), "warn", radius=lamp.radius)
