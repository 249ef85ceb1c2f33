"""The palette of ready fighters."""

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from lanik_qt.engine.bestiary import MOST_AT_ONCE, describe, search
from lanik_qt.engine.units import unit_of
from lanik_qt.model.state import Fighter, among
from lanik_qt.model.units import MOST_MEN
from lanik_qt.ui import theme
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.idle import when_idle
from lanik_qt.ui.map import sprites
from lanik_qt.ui.panels.rows import Rows, write
from lanik_qt.ui.panels.widgets import Choice, text


class _Source(Rows):
    """A row can be dragged out. The places are the screen's."""

    dragged, dropped = Signal(QPoint), Signal(QPoint)
    _pressed: QPoint | None = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        on_a_row = self.indexAt(event.position().toPoint()).isValid()
        self._pressed = event.position().toPoint() if on_a_row else None

    def _far(self, event: QMouseEvent) -> bool:
        if self._pressed is None:
            return False
        return (
            event.position().toPoint() - self._pressed
        ).manhattanLength() >= QApplication.startDragDistance()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and self._far(event):
            self.dragged.emit(event.globalPosition().toPoint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and self._far(event):
            self.dropped.emit(event.globalPosition().toPoint())
        self.let_go()

    def let_go(self) -> bool:
        held, self._pressed = self._pressed is not None, None
        return held


class Palette(QWidget):
    chosen = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._count, self._in_battle = desk, 1, False
        self._all: list[tuple[Fighter, str]] = []
        self.found: list[tuple[Fighter, str]] = []
        self.search, self.side = QLineEdit(), Choice()
        self.search.setAccessibleName("Search")
        self.search.setPlaceholderText("Search, or type “8 orcs”")
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self.chosen)
        self.side.setEditable(True)
        self.side.setAccessibleName("Side")
        self.list = _Source(40, self._paint_row, lambda row: f"{row[0].name}\n{row[1]}")
        self.list.setAccessibleName("Ready fighters")
        self.list.clicked.connect(self.chosen)
        self.list.activated.connect(self.chosen)
        self.dragged, self.dropped = self.list.dragged, self.list.dropped
        self.side.editTextChanged.connect(lambda: self.list.viewport().update())
        self.as_unit = QCheckBox("As one unit, for a large battle")
        self.as_unit.toggled.connect(self._search)
        self._hint, row = text(style="muted"), QHBoxLayout()
        row.addWidget(self.search, 5)
        row.addWidget(text("Side"))
        row.addWidget(self.side, 3)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 8, 12, 10)
        layout.addLayout(row)
        layout.addWidget(self.list, 1)
        layout.addWidget(self.as_unit)
        self.as_unit.setVisible(desk.terms.battles)
        layout.addWidget(self._hint)
        self._offered: tuple[list[str] | None, str] = None, ""
        self._chosen = False
        desk.stocked.connect(self._restock)
        desk.changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        if self._all or self.window().windowHandle().isExposed():
            self._fill()
        else:  # as the app starts, the map comes first
            when_idle(self, self._fill)

    def _fill(self) -> None:
        if not self._all:
            self._restock()
        self._offer_units()
        self._offer_sides()

    def _offer_units(self) -> None:
        if self._in_battle != (
            in_battle := self._desk.game.embattled or self._desk.game.board.grain > 1
        ):
            self._in_battle = in_battle
            self.as_unit.setChecked(in_battle and self._desk.terms.battles)

    def _follow(self) -> None:
        if self.isVisible():
            self._offer_units()
        if not self.list.selectionModel().hasSelection():  # or his next click would change sides
            self._offer_sides()

    def _offer_sides(self) -> None:
        """A side that the GM has chosen stays."""
        if not self.isVisible() or (sides := self._in_play()) == self._offered[0]:
            return
        self._chosen |= self.side.currentText() != self._offered[1]
        self._chosen |= self._in_battle and self._offered[0] is not None  # an army has many units
        typed = self.side.currentText() * self._chosen
        self.side.clear()
        self.side.addItems(self._sides())
        # Once the players are on any map, newcomers are most often their enemies.
        players = self._desk.game.player_sides
        here = any(among(side, players) for side in sides)
        likely = (side for side in self._sides() if among(side, players) != here)
        self._offered = sides, next(likely, self._sides()[0])
        self.side.setEditText(typed or self._offered[1])

    def _in_play(self) -> list[str]:
        """Those of this map first."""
        game = self._desk.game
        elsewhere = (
            one.side for site in game.other_sites.values() for one in site.fighters.values()
        )
        return list(dict.fromkeys([*game.sides, *elsewhere]))

    def _restock(self) -> None:
        session, creatures = self._desk.session, self._desk.armoury.creatures()
        known = {id(row[0]): row for row in self._all}
        self._all = [
            known.get(id(one)) or (one, describe(one, session.ruleset, session.condition(one)))
            for one in creatures
        ]
        self._search()

    def _search(self) -> None:
        self._count, self.found = search(self.search.text(), self._all)
        if self._count > 1:  # a band is seldom one more of the party
            self._offer_sides()
        self.list.show_rows(self.found)
        if self.search.text().strip():
            self.list.selectRow(0)
        hint = f"Drag one out, or click it and the map. {self._desk.terms.stock}"
        if not self.found:
            hint = "Nothing matches. Edit > Catalogues adds your own."
        elif self._count > self._most:
            hint = f"At most {self._most:,} are added at once."
        elif self.as_unit.isChecked() and self._count == 1:
            hint = "Type a number before the name, such as “400 spearmen”. One alone is no unit."
        elif self._count > 1:
            hint = f"Enter, then a click on the map adds {self._count} to that side."
        self._hint.setText(hint)

    @property
    def _most(self) -> int:
        return MOST_MEN if self.as_unit.isChecked() else MOST_AT_ONCE

    def _sides(self) -> list[str]:
        sides = self._in_play()
        return [*sides, *(side for side in ("heroes", "enemies") if side not in sides)][
            : max(2, len(sides))
        ]

    def arm(self, placing: bool) -> None:
        """A fighter is highlighted only while a click on the map would add him."""
        if placing:
            self.list.selectRow(max(0, self.list.currentIndex().row()))
        else:
            self.list.clearSelection()

    def fighters(self) -> list[Fighter]:
        if not self.found or self._count > self._most:
            return []
        side = self.side.currentText().strip()[:200] or self._sides()[0]
        man = replace(self.found[max(0, self.list.currentIndex().row())][0], side=side)
        if self.as_unit.isChecked() and self._count > 1:
            return [unit_of(man, self._count)]
        return [man] * self._count

    def _paint_row(self, painter: QPainter, box: QRect, row: int) -> None:
        (fighter, about), colours, desk = self.found[row], theme.current(), self._desk
        side = desk.game.side_number(self.side.currentText().strip())
        look = sprites.Look(side, desk.session.condition(fighter).emblem)
        painter.drawPixmap(
            box.left() + 3, box.top() + 1, sprites.token(look, 15, self.devicePixelRatioF())
        )
        write(painter, box.adjusted(46, 3, -4, -19), fighter.name, theme.font(13), colours.text)
        write(painter, box.adjusted(46, 20, -4, -3), about, theme.font(11), colours.muted)
