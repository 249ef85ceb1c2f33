"""Writing a map for other programs, for a screen or for paper."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QApplication

from lanik_qt.engine.history import History
from lanik_qt.engine.secret_doors import public_board
from lanik_qt.engine.session import Session
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.engine.views import Onlooker, View
from lanik_qt.files.pictures import is_turned, open_picture
from lanik_qt.files.uvtt_export import uvtt_bytes
from lanik_qt.files.writing import write_safely
from lanik_qt.model import progress
from lanik_qt.model.errors import BadInput
from lanik_qt.model.state import Game, among
from lanik_qt.rules.registry import ruleset_named
from lanik_qt.ui.map.pictures import Mipmap, decode_picture
from lanik_qt.ui.map.scale import SCALE_BAR, paint_scale_bar
from lanik_qt.ui.map.scene import MapScene
from lanik_qt.ui.printing import PAPERS, tiled_pdf
from lanik_qt.ui.render import draw, encoded, scene_of
from lanik_qt.ui.screen.projector import Projector, surveyed
from lanik_qt.ui.waiting import aside

_PIXELS_TO_A_SQUARE = 100
_LONGEST_SIDE = 8192


def start_qt() -> None:
    if not QApplication.instance():
        # Elsewhere the native platform needs no display, and it alone finds the system's fonts.
        QApplication(["lanik", "-platform", "offscreen"] if sys.platform == "linux" else [])


def _picture(history: History) -> Mipmap | None:
    key = history.game.board.picture
    if not key:
        return None
    return aside(partial(decode_picture, history.pictures[key]), "Decoding the picture")


def _scene(history: History, game: Game, *, measured: bool = False) -> MapScene:
    start_qt()
    scene = scene_of(aside(lambda: Session(History(game)), "Measuring"), measured=measured)
    scene.backdrop.picture = _picture(history)
    return scene


def _bare(game: Game) -> Game:
    """The map alone, by day and with its secret doors shut."""
    return Game(game.title, game.ruleset, public_board(game.board, frozenset()), {}, 0)


def _players_view(game: Game) -> View:
    """A map that has no party yet would be all fog, so it is drawn bare."""
    manned = any(among(side, game.player_sides) for side in game.sides)
    if game.fog != "off" and not (manned or game.patches):
        game = replace(game, fog="off", fighters={}, dropped=(), open_doors=frozenset())
    return Onlooker().view(game, Surveyor(game).measure(game))


def _write(path: Path, data: bytes) -> None:
    progress.step("Writing", 0)  # the last chance to call it off
    write_safely(path, data)


def _square_pixels(game: Game) -> int:
    board = game.board
    return max(1, min(_PIXELS_TO_A_SQUARE, int(_LONGEST_SIDE * board.square / max(board.size))))


def export_picture(
    history: History, path: Path, *, table: bool, long_side: int | None = None
) -> QSize:
    kind = path.suffix.lower().lstrip(".")
    if kind not in ("png", "jpg", "jpeg"):
        raise BadInput("the output's name must end in .png, .jpg, .pdf or .html")
    start_qt()
    game = history.game
    paint: Callable[[QRectF, QSize], QImage]
    if table:
        view = aside(partial(_players_view, game), "Measuring")
        projector = Projector(view, aside(partial(surveyed, view), "Measuring"))
        projector.lay(_picture(history))
        area, paint = projector.pieces.extent(), projector.still
    else:
        scene = _scene(history, game, measured=True)
        area, paint = scene.extent(), partial(draw, scene)
    longest = max(area.width(), area.height())
    zoom = (
        long_side or min(_LONGEST_SIDE, longest / game.board.square * _PIXELS_TO_A_SQUARE)
    ) / longest
    image = paint(area, (area.size() * zoom).toSize().expandedTo(QSize(240, 60)))
    with QPainter(image) as painter:
        painter.translate(12, image.height() - SCALE_BAR.height() - 12)
        paint_scale_bar(painter, zoom, ruleset_named(game.ruleset).terms)
    _write(path, aside(partial(encoded, image, kind), "Packing the picture"))
    return image.size()


def export_pdf(history: History, path: Path, paper: str) -> int:
    data, sheets = tiled_pdf(
        _scene(history, _bare(history.game)),
        history.game.board.name or history.game.title,
        PAPERS[paper],
    )
    _write(path, data)
    return sheets


def export_uvtt(history: History, path: Path) -> None:
    """A picture goes as it came, if it can. Doors are the other program's to draw."""
    game, board = history.game, history.game.board
    image = history.pictures[board.picture] if board.picture and not board.floors else b""
    if image and not aside(partial(is_turned, image), "Reading the picture"):
        pixels = max(1, round(open_picture(image).width * board.square / board.size[0]))
    else:
        bare = _bare(game)
        walls = tuple(wall for wall in bare.board.walls if wall.kind != "door")
        scene = _scene(history, replace(bare, board=replace(bare.board, walls=walls)))
        scene.backdrop.grid, pixels = False, _square_pixels(game)
        size = (
            (scene.backdrop.area.size() * (pixels / board.square)).toSize().expandedTo(QSize(1, 1))
        )
        image = aside(partial(encoded, draw(scene, scene.backdrop.area, size), "jpg"), "Packing")
    lamps = (replace(lamp, colour=QColor(lamp.colour).name()) for lamp in board.lamps)
    board = replace(board, lamps=tuple(lamps))
    _write(path, aside(partial(uvtt_bytes, board, game.open_doors, image, pixels), "Packing"))
