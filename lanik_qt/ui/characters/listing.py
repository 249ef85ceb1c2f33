"""The list of characters."""

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, QRect, QTimer
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QApplication, QLineEdit, QVBoxLayout, QWidget

from lanik_qt.rules.handbook.character import Character
from lanik_qt.rules.handbook.profile import Profile
from lanik_qt.ui import theme
from lanik_qt.ui.characters.shelf import Shelf
from lanik_qt.ui.map import sprites
from lanik_qt.ui.panels.rows import Rows, write

_CLICK_MS = 200


def token_of(profile: Profile, radius: int, ratio: float) -> QPixmap:
    condition = profile.condition
    health = condition.health / condition.full_health
    look = sprites.Look(
        0, condition.emblem, health, fallen=condition.gone, portrait=profile.character.portrait
    )
    return sprites.token(look, radius, ratio)


def _searched(him: Character) -> str:
    skills = (study.skill for study in him.skills)
    return " ".join((him.name, him.party, him.player, him.kit.weapon.name, *skills)).casefold()


class Listing(QWidget):
    def __init__(self, shelf: Shelf) -> None:
        super().__init__()
        self._shelf, self._filling = shelf, False
        self.shown: list[Character] = []
        self.search = QLineEdit()
        self.search.setAccessibleName("Search")
        self.search.setPlaceholderText("Name, party, player or skill")
        self.search.setClearButtonEnabled(True)
        self.rows = Rows(48, self._paint_row, lambda him: him.name)
        self.rows.setAccessibleName("Characters")
        self.rows.setSelectionMode(Rows.SelectionMode.ExtendedSelection)
        self.rows.setFocusPolicy(self.search.focusPolicy())
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.search)
        layout.addWidget(self.rows)
        self.search.textChanged.connect(self._narrow)
        self.rows.selectionModel().selectionChanged.connect(self._picked)
        shelf.changed.connect(self._fill)

    def _found(self) -> list[Character]:
        words, all = self.search.text().casefold().split(), self._shelf.roster.characters.values()
        found = (
            him for him in all if not words or not any(word not in _searched(him) for word in words)
        )
        return sorted(
            found,
            key=lambda him: (not him.party, him.party.casefold(), him.name.casefold(), him.id),
        )

    def _narrow(self) -> None:
        """Nothing is done to one who is out of sight."""
        ids = [him.id for him in self._found()]
        found = set(ids)
        self._shelf.select([id for id in self._shelf.selection if id in found] or ids[:1])

    def _picked(self) -> None:
        if not self._filling:
            rows = sorted(index.row() for index in self.rows.selectionModel().selectedIndexes())
            self._shelf.select([self.shown[row].id for row in rows])

    def _fill(self) -> None:
        found, chosen, model = self._found(), set(self._shelf.selection), self.rows.model()
        self._filling, picker = True, self.rows.selectionModel()
        moved = [him.id for him in found] != [him.id for him in self.shown]
        if moved and QApplication.mouseButtons() and len(found) == len(self.shown):
            # A new name counts as he clicks, and the rows must not shift under the pointer.
            known = {him.id: him for him in found}
            if all(him.id in known for him in self.shown):
                found, moved = [known[him.id] for him in self.shown], False
                QTimer.singleShot(_CLICK_MS, self, self._fill)
        self.shown[:] = found
        if moved:
            self.rows.show_rows(self.shown)
        rows = [n for n, him in enumerate(found) if him.id in chosen]
        if rows != sorted(index.row() for index in picker.selectedIndexes()):
            selection, flags = QItemSelection(), QItemSelectionModel.SelectionFlag
            for row in rows:
                selection.select(model.index(row, 0), model.index(row, 0))
            picker.select(selection, flags.ClearAndSelect)
            if rows:
                picker.setCurrentIndex(model.index(rows[0], 0), flags.NoUpdate)
                self.rows.scrollTo(model.index(rows[0], 0))
        self._filling = False
        self.rows.viewport().update()

    def _paint_row(self, painter: QPainter, box: QRect, row: int) -> None:
        profile, colours = self._shelf.profile(him := self.shown[row]), theme.current()
        painter.drawPixmap(
            box.topLeft() + QPoint(4, 2), token_of(profile, 18, self.devicePixelRatioF())
        )
        write(
            painter, box.adjusted(54, 5, -4, -23), him.name, theme.font(13, bold=True), colours.text
        )
        condition, wrong = profile.condition, bool(profile.unaccepted)
        health = "dead" if condition.gone else f"{condition.health}/{condition.full_health}"
        words = " · ".join(filter(None, ("irregular" * wrong, health, him.party)))
        write(
            painter,
            box.adjusted(54, 24, -4, -6),
            words,
            theme.font(12),
            colours.bad if wrong else colours.muted,
        )
