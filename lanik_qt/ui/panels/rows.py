"""A list that paints only the rows in view, however long it is."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QStaticText
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from lanik_qt.ui import theme
from lanik_qt.ui.panels.widgets import plain_tip

Index = QModelIndex | QPersistentModelIndex


def write(
    painter: QPainter, box: QRect, words: str, font: QFont, colour: str, *, keep_end: bool = False
) -> int:
    """Writes one line, cut to fit, and returns its width."""
    painter.setFont(font)
    painter.setPen(QColor(colour))
    line, width, height = _laid_out(words, font, box.width(), keep_end)
    if font.strikeOut():  # in a window, static text loses the stroke
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, line.text())
    else:
        painter.drawStaticText(box.left(), box.top() + (box.height() - height) // 2, line)
    return width


@lru_cache(maxsize=1024)
def _laid_out(words: str, font: QFont, room: int, keep_end: bool) -> tuple[QStaticText, int, int]:
    """Most rows are the same after an act, and laying text out costs more than drawing it."""
    metrics = QFontMetrics(font)
    cut = Qt.TextElideMode.ElideMiddle if keep_end else Qt.TextElideMode.ElideRight
    line = QStaticText(words := metrics.elidedText(words.replace("\n", " "), cut, room))
    line.setTextFormat(Qt.TextFormat.PlainText)
    return line, metrics.horizontalAdvance(words), metrics.height()


@lru_cache(maxsize=1024)
def in_two_lines(words: str, font: QFont, room: int) -> tuple[str, str]:
    """The second is empty if it all fits in one."""
    fitted = QFontMetrics(font).elidedText(words, Qt.TextElideMode.ElideRight, room)
    first = words if fitted == words else fitted.rpartition(" ")[0] or words
    return first, words[len(first) :].lstrip()


class _Model(QAbstractListModel):
    def __init__(self, parent: QTableView, spoken: Callable[[Any], str]) -> None:
        super().__init__(parent)
        self.rows: Sequence[Any] = ()
        self._spoken = spoken

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = 0) -> str | None:
        if role == Qt.ItemDataRole.ToolTipRole:
            return plain_tip(self._spoken(self.rows[index.row()]))
        wanted = role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
        return self._spoken(self.rows[index.row()]) if wanted else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, parent: QTableView, paint: Callable[[QPainter, QRect, int], None]) -> None:
        super().__init__(parent)
        self._view, self._paint = parent, paint

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        style: Any = option
        painter.save()
        if self._view.selectionModel().isSelected(index):
            painter.fillRect(style.rect, QColor(theme.current().raised))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint(painter, style.rect, index.row())
        painter.restore()


class Rows(QTableView):
    def __init__(
        self,
        height: int,
        paint: Callable[[QPainter, QRect, int], None],
        spoken: Callable[[Any], str],
    ) -> None:
        super().__init__()
        self._model = _Model(self, spoken)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self, paint))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(height)
        self.verticalHeader().setDefaultSectionSize(height)

    def show_rows(self, rows: Sequence[Any]) -> None:
        self._model.beginResetModel()
        self._model.rows = rows
        self._model.endResetModel()
