"""The Map tab: the brushes, and the settings of the one in hand or of what is picked."""

import math
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from lanik_qt.geometry import parts
from lanik_qt.model.board import Wall
from lanik_qt.model.commands import Redraw
from lanik_qt.model.state import Value
from lanik_qt.rules.forms import Field
from lanik_qt.ui.editor import brushes
from lanik_qt.ui.editor.easel import Easel
from lanik_qt.ui.editor.painting import Eraser, Opening, Scale, Sketch, Stamp
from lanik_qt.ui.editor.picking import Picker
from lanik_qt.ui.editor.whole_map import WholeMap
from lanik_qt.ui.panels.forms import Editor, Form, Number
from lanik_qt.ui.panels.widgets import button, scrolling, text
from lanik_qt.ui.presenter import Presenter
from lanik_qt.ui.tools.tool import Tool

_TOOLS = {"outline": Sketch, "band": Sketch, "opening": Opening, "stamp": Stamp}
_LENGTH = Field("length", "It is (m)", "number", 0.01, 100_000)
_SQUARE = Field("side", "A square is (m)", "number", 0.1, 100)
_COLUMNS = 4


class MapPanel(QWidget):
    def __init__(self, presenter: Presenter, use: Callable[[Tool], None]) -> None:
        super().__init__()
        easel = self.easel = Easel(presenter)
        self._use, self._name, self._length = use, "", 0.0
        self.picker = Picker(easel)
        self.tools: dict[str, Tool] = {
            "Pick": self.picker,
            "Erase": Eraser(easel),
            "Scale": Scale(easel),
        }
        self.tools |= {
            name: _TOOLS[brush.use](easel, name) for name, brush in easel.brushes.items()
        }
        self.buttons: dict[str, QPushButton] = {}
        self.form, self._about = Form(), text(style="muted")
        self.whole = WholeMap(easel)
        page = QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(0, 0, 8, 0)
        column.setSpacing(4)
        column.addLayout(self._row(["Pick", "Erase", "Scale"]))
        for group, members in brushes.BRUSHES.items():
            column.addWidget(text(group, "section"))
            column.addLayout(self._row([brush.name for brush in members]))
        column.addSpacing(4)
        for widget in (self._about, self.form, self.whole):
            column.addWidget(widget)
        column.addStretch()
        layout = QHBoxLayout(self)
        layout.setContentsMargins(12, 8, 4, 4)
        layout.addWidget(scrolling(page))
        easel.picks_changed.connect(self._refresh)
        self.whole.pictured.connect(lambda: use(self.tools["Scale"]))
        easel.desk.changed.connect(self._refresh)
        easel.measured.connect(self._ask_length)
        easel.wants_text.connect(self._ask_text)

    def _row(self, names: list[str]) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(3)
        for n, name in enumerate(names):
            made = self.buttons[name] = button(name, partial(self._take_up, name), "brush")
            made.setCheckable(True)
            grid.addWidget(made, *divmod(n, _COLUMNS))
        for n in range(_COLUMNS):
            grid.setColumnStretch(n, 1)
        return grid

    def _take_up(self, name: str) -> None:
        self._use(self.tools[name])

    def pick_all(self) -> None:
        self._take_up("Pick")
        self.easel.pick(part for part, _ in parts.parts_of(self.easel.board))

    def follow(self, tool: Tool) -> None:
        self._name = next((name for name, own in self.tools.items() if own is tool), "")
        for name, made in self.buttons.items():
            made.setChecked(name == self._name)
        self.easel.span = None
        self._refresh()

    def _refresh(self) -> None:
        easel, about = self.easel, ""
        values: dict[Field, Value] = {}
        edit: Callable[[str, Value], None] = self._edit_picked
        if first := next(iter(easel.picked.values()), None):
            fields = [brushes.KIND] * isinstance(first, Wall) + brushes.settings(first)
            values = {field: getattr(first, field.key) for field in fields}
            about = f"{len(easel.picked)} picked. A change goes to all of one kind." * (
                len(easel.picked) > 1
            )
        elif brush := easel.brushes.get(self._name):
            door = isinstance(brush.thing, Wall) and brush.thing.kind == "door"
            own = [brushes.FIGURE] * (brush.use in ("outline", "band"))
            own += [brushes.HEXES_WIDE if self.easel.board.hexes else brushes.WIDTH] * bool(
                brush.width
            ) + [brushes.OPEN] * door
            values = {field: getattr(brush, field.key) for field in own}
            values |= {
                field: getattr(brush.thing, field.key) for field in brushes.settings(brush.thing)
            }
            edit = self._edit_brush
        elif self._name == "Scale":
            about = "If the grid fits the picture, say what a square stands for."
            about += " If not, drag across a length that you know."
            values, edit = {_SQUARE: easel.board.square}, lambda _, side: self._size_squares(side)
            if easel.span:
                about = "Type how long that is, and press Enter."
                values, edit = {_LENGTH: round(math.dist(*easel.span), 2)}, self._note_length
        self._about.setText(about)
        self._about.setVisible(bool(about))
        self.form.show_fields(values, edit, several=len(easel.picked) > 1)

    def _edit_brush(self, key: str, value: Value) -> None:
        brush = self.easel.brushes[self._name]
        change = (
            {key: value} if hasattr(brush, key) else {"thing": replace(brush.thing, **{key: value})}
        )
        self.easel.brushes[self._name] = replace(brush, **change)
        self._refresh()

    def _edit_picked(self, key: str, value: Value) -> None:
        picked = self.easel.picked
        kind = type(next(iter(picked.values()), None))
        alike = ((part, thing) for part, thing in picked.items() if type(thing) is kind)
        self.easel.change({part: replace(thing, **{key: value}) for part, thing in alike}, "change")

    def _focus(self, key: str) -> Editor:
        editor = self.form.editors[key]
        editor.take_focus()
        return editor

    def _ask_text(self) -> None:
        picked = list(self.easel.picked)
        self._use(self.picker)
        self.easel.pick(picked)
        self._focus("text")

    def _ask_length(self) -> None:
        self._refresh()
        self._length = 0.0
        number = self._focus("length").widget
        assert isinstance(number, Number)
        number.entered.connect(self._rescale, Qt.ConnectionType.SingleShotConnection)

    def _note_length(self, key: str, value: Value) -> None:
        self._length = float(value or 0)

    def _size_squares(self, side: Value) -> None:
        board, side = self.easel.board, float(side or 0)
        factor = side / board.square
        scaled = replace(parts.rescaled(board, factor), square=side)
        self.easel.desk.submit(Redraw(scaled, "scaling", scale=factor))

    def _rescale(self) -> None:
        easel, span = self.easel, self.easel.span
        if not span:
            return
        easel.span = None
        easel.scene.tool.show()
        if self._length and (squares := parts.squares_along(easel.board, span)):
            self._size_squares(self._length / squares)
        else:
            factor = self._length / math.dist(*span) if self._length else 1.0
            board = parts.rescaled(replace(easel.board, grid_at=span[0]), factor)
            easel.desk.submit(Redraw(board, "scaling", scale=factor))
        self._refresh()
