"""The page that the app opens on: games to continue, ready encounters and recent files."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QGridLayout,
    QHBoxLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from lanik_qt.files import autosave, recents
from lanik_qt.files.opening import known_as, open_file
from lanik_qt.files.saves import SUFFIX
from lanik_qt.files.scenario import caption
from lanik_qt.model.bundled import MAPS
from lanik_qt.rules.registry import GAMES
from lanik_qt.ui import dialogs, theme, waiting
from lanik_qt.ui.icons import drawing
from lanik_qt.ui.map.shapes import pen
from lanik_qt.ui.panels.rows import write
from lanik_qt.ui.panels.widgets import button, text
from lanik_qt.ui.render import preview

_TILE, _PICTURE, _GAP = QSize(304, 256), 171, 18
_WAYS: dict[int, QPoint] = {
    Qt.Key.Key_Left: QPoint(-1, 0),
    Qt.Key.Key_Right: QPoint(1, 0),
    Qt.Key.Key_Up: QPoint(0, -1),
    Qt.Key.Key_Down: QPoint(0, 1),
}


def _dated(when: float) -> str:
    return f"{datetime.fromtimestamp(when):%d %b %Y, %H:%M}"


def _saved_since(game: autosave.Unfinished) -> bool:
    with suppress(OSError):  # the journal counts whole seconds
        return game.file is not None and game.file.stat().st_mtime >= game.changed + 1
    return False


class Tile(QAbstractButton):
    def __init__(
        self, title: str, about: str, picture: QImage, opens: Callable[[], object]
    ) -> None:
        super().__init__()
        self.title, self._about, self.picture = title, about, picture
        self.setAccessibleName(title)
        self.setFixedSize(_TILE)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(lambda: opens())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _WAYS:
            event.ignore()  # the gallery knows who is beside it
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, outline = theme.current(), QPainterPath()
        outline.addRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 9, 9)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(outline, QColor(colours.panel))
            painter.setClipPath(outline)
            top, ratio = QRect(0, 0, self.width(), _PICTURE), self.devicePixelRatioF()
            painter.fillRect(top, QColor(theme.VOID))
            if self.picture.isNull():
                drawing("lanik", "").render(painter, QRectF(top.center().x() - 28, 57, 56, 56))
            else:
                smooth = Qt.TransformationMode.SmoothTransformation
                painter.drawImage(
                    top, self.picture.scaledToWidth(round(top.width() * ratio), smooth)
                )
            painter.setClipping(False)
            lit = self.underMouse() or self.hasFocus()
            painter.strokePath(
                outline,
                pen(
                    colours.accent if lit else colours.line,
                    4 if self.hasFocus() else 2 if lit else 1,
                ),
            )
            box = QRect(13, _PICTURE + 8, self.width() - 26, 22)
            write(painter, box, self.title, theme.font(14, bold=True), colours.text)
            painter.setFont(theme.font(12))
            painter.setPen(QColor(colours.muted))
            painter.drawText(box.adjusted(0, 24, 0, 52), Qt.TextFlag.TextWordWrap, self._about)


class Gallery(QScrollArea):
    file_chosen = Signal(object)
    journal_chosen = Signal(object)
    browse = Signal()
    blank = Signal(str)
    back = Signal()
    join = Signal()
    characters = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._sections: list[tuple[QGridLayout, list[Tile]]] = []
        self._encounters: dict[Path, Tile] = {}
        self._pictures: dict[Path, QImage] = {}
        self._playing = False
        self._outplayed: Path | None = None
        self._painter = QTimer(self)
        self._painter.timeout.connect(self._draw_next)

    @property
    def tiles(self) -> list[Tile]:
        return [tile for _, tiles in self._sections for tile in tiles]

    def fill(self, *, playing: bool, outplayed: Path | None) -> None:
        """`playing` says that a game is open behind it, which may have `outplayed` its file."""
        self._playing, self._outplayed, self._sections, page = playing, outplayed, [], QWidget()
        layout = QVBoxLayout(page)
        layout.setContentsMargins(34, 20, 34, 24)
        layout.setSpacing(8)
        layout.addLayout(self._header())
        numbered = sorted(MAPS.glob("*.toml"), key=lambda path: (path.name.find("_"), path.name))
        scenarios = {path: caption(path) for path in numbered}
        self._encounters = {
            path: Tile(
                s.title or "",
                s.about,
                self._pictures.get(path, QImage()),
                partial(self.file_chosen.emit, path),
            )
            for path, s in scenarios.items()
        }
        unsaved = autosave.unfinished()
        older, latest = list(map(self._unfinished, unsaved[4:])), self._latest(unsaved[:4])
        ready = [
            (
                title,
                [t for path, t in self._encounters.items() if scenarios[path].ruleset == name],
                name,
            )
            for name, (title, _) in GAMES.items()
        ]
        for heading, tiles, game in (
            ("Your games and files", latest, ""),
            ("Ready encounters", ready[0][1], ""),
            *ready[1:],
            ("Older unsaved games", older, ""),
        ):
            if tiles:
                grid = QGridLayout()
                grid.setSpacing(_GAP)
                grid.setAlignment(Qt.AlignmentFlag.AlignLeft)
                layout.addSpacing(6)
                layout.addLayout(row := self._heading(heading, game))
                if older and not self._sections:
                    show = partial(self.ensureWidgetVisible, older[0])
                    row.insertWidget(1, button(f"{len(older)} older", show, "small"))
                layout.addLayout(grid)
                for tile in tiles:  # now, so that Tab takes them in order
                    tile.setParent(page)
                self._sections.append((grid, tiles))
        layout.addStretch()
        if old := self.takeWidget():
            old.deleteLater()
        self._flow()
        self.setWidget(page)
        self._painter.start(1)

    def _latest(self, unsaved: list[autosave.Unfinished]) -> list[Tile]:
        """One tile for each game, and that with its latest play."""
        outplayed = {game.file for game in unsaved if not _saved_since(game)} | {self._outplayed}
        files = recents.last_used().items()
        dated = [(game.changed, self._unfinished(game)) for game in unsaved]
        dated += ((when, self._recent(path, when)) for path, when in files if path not in outplayed)
        return [tile for _, tile in sorted(dated, key=lambda each: -each[0])]

    def _heading(self, words: str, game: str) -> QHBoxLayout:
        row = QHBoxLayout()
        row.addWidget(text(words, "heading", wrap=False))
        if game:
            row.addSpacing(8)
            row.addWidget(new := button("Empty map", partial(self.blank.emit, game), "small"))
            new.setAccessibleName(f"Empty map for {words}")
        row.addStretch()
        return row

    def _header(self) -> QHBoxLayout:
        row = QHBoxLayout()
        row.addWidget(text("Lanik", "title", wrap=False))
        row.addSpacing(8)
        row.addWidget(text("The tactical table", "muted", wrap=False))
        row.addStretch()
        row.addWidget(button("Join a table…", self.join.emit))
        row.addWidget(button("Characters", self.characters.emit))
        row.addWidget(button("Empty map", partial(self.blank.emit, "lanik")))
        row.addWidget(button("Open a game or map…", self.browse.emit))
        if self._playing:
            row.addWidget(button("Back to the game", self.back.emit, "primary"))
        return row

    def _unfinished(self, game: autosave.Unfinished) -> Tile:
        kept = f"Newer than {game.file.name}" if game.file else "Not saved to a file"
        if game.file and _saved_since(game):
            kept = f"Not in {game.file.name}, which was saved later"
        about = f"{game.moment.capitalize()} · {_dated(game.changed)}\n{kept}"
        picture = QImage(str(game.journal.with_suffix(".png")))
        tile = Tile(
            known_as(game.title, game.file),
            about,
            picture,
            partial(self.journal_chosen.emit, game.journal),
        )
        discard = button("Discard", partial(self._discard, game))
        discard.setParent(tile)
        discard.move(_TILE.width() - discard.sizeHint().width() - 10, 10)
        return tile

    def _recent(self, path: Path, when: float) -> Tile:
        what = _dated(when) if path.suffix.lower() == SUFFIX else "Starts a new game"
        picture, about = QImage(str(recents.preview_of(path))), f"{what}\n{path.parent}"
        return Tile(path.name, about, picture, partial(self.file_chosen.emit, path))

    def _discard(self, game: autosave.Unfinished) -> None:
        question = f"Discard the unsaved play in “{game.title}”? This cannot be undone."
        if dialogs.may_discard(self, question):
            if game in autosave.unfinished():  # another window may have taken it up since
                autosave.discard(game.journal)
            self.fill(playing=self._playing, outplayed=self._outplayed)

    def _draw_next(self) -> None:
        """One picture at a time, so that the page answers at once."""
        path = next((path for path in self._encounters if path not in self._pictures), None)
        if path is None or not self.isVisible():
            self._painter.stop()
            return
        if waiting.under_way:
            return
        tile = self._encounters[path]
        tile.picture = self._pictures[path] = preview(open_file(path).session())
        tile.update()

    def _flow(self) -> None:
        columns = max(1, (self.width() - 76 + _GAP) // (_TILE.width() + _GAP))
        for grid, tiles in self._sections:
            for n, tile in enumerate(tiles):
                grid.removeWidget(tile)
                grid.addWidget(tile, n // columns, n % columns)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        here, way = self.focusWidget(), _WAYS.get(event.key())
        if way is None:
            super().keyPressEvent(event)
            return
        tiles = self.tiles[:1]
        if isinstance(here, Tile):
            tiles = [t for t in self.tiles if QPoint.dotProduct(t.pos() - here.pos(), way) > 0]
            tiles.sort(key=lambda tile: (tile.pos() - here.pos()).manhattanLength())
        for tile in tiles[:1]:
            tile.setFocus()
            self.ensureWidgetVisible(tile)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._flow()
        super().resizeEvent(event)
