"""The settings of a map as a whole, the check for gaps, and the game's other maps."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from lanik_qt.files.importers import SUFFIXES
from lanik_qt.files.importers.map_file import PICTURE_SUFFIXES
from lanik_qt.files.map_entry import map_for
from lanik_qt.files.opening import blank_game
from lanik_qt.files.pictures import read_picture
from lanik_qt.files.reading import naming
from lanik_qt.geometry.leaks import leaks
from lanik_qt.geometry.parts import parts_of, points_of
from lanik_qt.model.board import FARTHEST, Wall
from lanik_qt.model.commands import Found, Raze, Redraw
from lanik_qt.model.errors import BadInput
from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import Segment, between
from lanik_qt.model.state import Site, Value
from lanik_qt.rules.forms import Field
from lanik_qt.ui import dialogs
from lanik_qt.ui.editor.brushes import GROUND
from lanik_qt.ui.editor.easel import Easel
from lanik_qt.ui.panels.forms import Form
from lanik_qt.ui.panels.sites import SiteChooser
from lanik_qt.ui.panels.widgets import button, text
from lanik_qt.ui.waiting import waited_for

_NAME, _SQUARE = Field("name", "Name", "text"), Field("square", "Grid (m)", "number", 0.1, 100)
_WIDE = Field("wide", "Wide (m)", "number", 1, FARTHEST)
_HIGH = Field("high", "High (m)", "number", 1, FARTHEST)
_GAP = Field("gap", "Widest gap", "number", 0.01, 5)


class WholeMap(QWidget):
    pictured = Signal()  # a plain picture has been added, whose scale is a guess

    def __init__(self, easel: Easel) -> None:
        super().__init__()
        self._easel, self._desk, self._widest = easel, easel.desk, 0.6
        self._gaps: list[Segment] = []
        self.form, self.sites, self.notes = Form(), SiteChooser(easel.desk), text(style="muted")
        self.check = button("", self._check)
        self.picture = button("Choose a picture…", self._reporting(self._choose_picture))
        self.blank = button("Add an empty map", self._add_empty)
        self.bring = button("Add from a file…", self._reporting(self._choose_map))
        self.remove = button("Remove this map", self._raze)
        buttons, column = QGridLayout(), QVBoxLayout(self)
        for n, made in enumerate((self.check, self.picture, self.blank, self.bring, self.remove)):
            buttons.addWidget(made, *divmod(n, 2))
        buttons.addWidget(self.sites, 2, 1)
        buttons.setSpacing(3)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        for widget in (text("This map", "section"), self.form):
            column.addWidget(widget)
        column.addLayout(buttons)
        column.addWidget(self.notes)
        self._desk.changed.connect(self._refresh)
        self._refresh()

    def _add_empty(self) -> None:
        self._desk.submit(Found(Site(blank_game(self._desk.game.ruleset).history.game.board)))

    def _refresh(self) -> None:
        game, board = self._desk.game, self._easel.board
        values: dict[Field, Value] = {_NAME: game.site_name(game.site)}
        if not board.picture:  # a picture sets both
            values |= {GROUND: board.ground, _WIDE: board.size[0], _HIGH: board.size[1]}
        values |= {} if board.hexes else {_SQUARE: board.square}
        self.form.show_fields(values | {_GAP: self._widest}, self._edit)
        self.remove.setEnabled(bool(game.other_sites))
        self.notes.setText("\n".join(self._desk.notes.get(game.site, ())))
        self._show_gaps([])

    def _edit(self, key: str, value: Value) -> None:
        board = self._easel.board
        if key == "gap":
            self._widest = float(value or 0)
            self._show_gaps([])
            return
        sizes = {"wide": (value, board.size[1]), "high": (board.size[0], value)}
        changed = replace(board, **({"size": sizes[key]} if key in sizes else {key: value}))
        self._desk.submit(Redraw(changed, "change"))
        if key in sizes:
            self._tell_of_the_stranded()

    def _tell_of_the_stranded(self) -> None:
        game, board = self._desk.game, self._easel.board
        counts = {
            "fighter": sum(not board.holds(one.at) for one in game.fighters.values()),
            "part": sum(not all(map(board.holds, points_of(t))) for _, t in parts_of(board)),
        }
        if beyond := [f"{n} {kind}{'s' * (n > 1)}" for kind, n in counts.items() if n]:
            self._desk.informed.emit(f"Beyond the map’s edge now: {' and '.join(beyond)}.")

    def _show_gaps(self, gaps: list[Segment]) -> None:
        self._gaps, radius = gaps, max(0.5, 1.5 * self._easel.pull)
        self.check.setText(
            f"Close {len(gaps)} gap{'s' * (len(gaps) > 1)}" if gaps else "Find gaps in walls"
        )
        rings = (Mark("ring", (between(*gap),), "bad", radius=radius) for gap in gaps)
        self._easel.scene.faults.show([*rings, *(Mark("line", gap, "bad") for gap in gaps)])

    def _check(self) -> None:
        if self._gaps:
            self._easel.add([Wall(0, gap) for gap in self._gaps], "closing gaps")
            return
        self._show_gaps(leaks(self._desk.session.survey.walls, self._widest))
        if not self._gaps:
            self._desk.informed.emit(
                f"No wall stops short of another by {self._widest:g} m or less."
            )

    def _raze(self) -> None:
        game = self._desk.game
        name, count = game.site_name(game.site), len(game.fighters)
        lost = f", with {count} fighter{'s' * (count > 1)}" * bool(count)
        self._desk.submit(Raze())
        self._desk.informed.emit(f"{name} is removed{lost}. Undo brings it back.")

    def hideEvent(self, event: QHideEvent) -> None:
        self._show_gaps([])

    def _reporting(self, does: Callable[[], None]) -> Callable[[], None]:
        def reported() -> None:
            try:
                does()
            except BadInput as error:
                self._desk.warned.emit(str(error))

        return reported

    def _choose_picture(self) -> None:
        if path := dialogs.file_to_open(self, "Pictures", PICTURE_SUFFIXES):
            with naming(path):
                key, data = read_picture(path)
            self._desk.session.history.pictures[key] = data
            self._desk.submit(Redraw(replace(self._easel.board, picture=key), "picture"))

    def _choose_map(self) -> None:
        if path := dialogs.file_to_open(self, "Maps and pictures", SUFFIXES):
            self.add_map(path)

    def add_map(self, path: Path) -> None:
        terms = self._desk.terms
        with naming(path):
            read = waited_for(self, path.name, lambda: map_for(terms, path))
        if read:
            desk, board = self._desk, read.named_board(path)
            desk.session.history.pictures |= read.pictures
            desk.notes[max(desk.game.sites) + 1] = read.notes
            desk.submit(Found(Site(board, open_doors=read.open_doors)))
            desk.informed.emit("\n".join(read.notes[:4]) or f"{board.name} is added.")
            if path.suffix.lower() in PICTURE_SUFFIXES:
                self.pictured.emit()
