"""One catalogue as an editable table."""

from typing import Any

from msgspec import inspect as types
from PySide6.QtCore import QAbstractItemModel, QAbstractTableModel, QObject, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from lanik_qt.engine.editing import shown
from lanik_qt.files import tables
from lanik_qt.files.armoury import Armoury, Cells
from lanik_qt.files.catalogue_file import Row
from lanik_qt.files.spreadsheet import read_cell
from lanik_qt.model.errors import BadInput
from lanik_qt.model.state import Value
from lanik_qt.ui import theme
from lanik_qt.ui.panels.rows import Index

_ROLE = Qt.ItemDataRole
_MEASURED = 80  # rows


def _text(value: Value) -> str:
    return "" if value is None else shown(value)


class CatalogueModel(QAbstractTableModel):
    edited, refused = Signal(str), Signal(str)  # the row's name; the cause

    def __init__(self, armoury: Armoury, parent: QObject) -> None:
        super().__init__(parent)
        self._armoury, self.name = armoury, armoury.names[0]
        self.keys: list[str] = []
        self._rows: list[Row] = []
        self._cells: dict[int, Cells] = {}  # of the rows that have been looked at

    def load(self, name: str, wanted: str) -> None:
        armoury = self._armoury
        self.beginResetModel()
        self.name, self.keys = name, list(armoury.columns(name))[1:]
        rows = armoury.rows(name).items()
        self._rows, self._cells = [row for key, row in rows if tables.plain(wanted) in key], {}
        self.endResetModel()

    def cells(self, row: int) -> Cells:
        if row not in self._cells:
            self._cells[row] = self._armoury.cells(self.name, self._rows[row])
        return self._cells[row]

    def longest(self, column: int) -> str:
        """Of the first rows' texts."""
        rows = range(min(_MEASURED, len(self._rows)))
        return max((_text(self.cells(row)[self.keys[column]]) for row in rows), key=len, default="")

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.keys)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            name = self.row_name(section)
            own = role == _ROLE.ForegroundRole and self._armoury.is_own(self.name, name)
            return (
                QColor(theme.current().accent)
                if own
                else name
                if role == _ROLE.DisplayRole
                else None
            )
        key = self.keys[section]
        unit = self._armoury.ruleset.units.get(key)
        heading = key.rpartition(".")[2].replace("_", " ") + f"\n({unit})" * bool(unit)
        return heading if role == _ROLE.DisplayRole else None

    def row_name(self, row: int) -> str:
        return str(self._rows[row]["name"])

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = 0) -> Any:
        key = self.keys[index.column()]
        value = self.cells(index.row())[key]
        if role in (_ROLE.DisplayRole, _ROLE.EditRole):
            return _text(value)
        if role == _ROLE.ForegroundRole and value == self._armoury.columns(self.name)[key].default:
            return QColor(theme.current().muted)
        return None

    def choices(self, column: int) -> list[str]:
        kind = self._armoury.columns(self.name)[self.keys[column]].kind
        blank = [""] * isinstance(kind, types.UnionType)
        kind = kind.types[0] if isinstance(kind, types.UnionType) else kind
        if isinstance(kind, types.StructType):
            return sorted(self._armoury.catalogues[kind.cls], key=str.casefold)
        if isinstance(kind, types.LiteralType):
            return [*blank, *map(str, kind.values)]
        return ["no", "yes"] if isinstance(kind, types.BoolType) else []

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        armoury, key, old = self._armoury, self.keys[index.column()], self.cells(index.row())
        if value == self.data(index):
            return False
        try:
            where = f"“{key}” of {old['name']}"
            new = old | {key: read_cell(armoury, self.name, key, str(value), where)}
            armoury.put(self.name, [{"name": old["name"], key: new[key]}])
        except BadInput as error:
            self.refused.emit(str(error))
            return False
        self._cells[index.row()] = new
        self.dataChanged.emit(index, index)
        self.headerDataChanged.emit(Qt.Orientation.Vertical, index.row(), index.row())
        self.edited.emit(str(new["name"]))
        return True


class CellDelegate(QStyledItemDelegate):
    """A cell with a few possible values gets a list."""

    entered = Signal()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        model = index.model()
        if not (isinstance(model, CatalogueModel) and (choices := model.choices(index.column()))):
            line = QLineEdit(parent)
            line.returnPressed.connect(self.entered)
            return line
        box = QComboBox(parent)
        box.addItems(choices)
        box.view().setMinimumWidth(box.sizeHint().width())
        box.activated.connect(lambda: self.commitData.emit(box))
        return box

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QComboBox):
            model.setData(index, editor.currentText())
        else:
            super().setModelData(editor, model, index)
