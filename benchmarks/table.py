"""A drag step and a door with both windows open. The target is 2 plain repaints."""

import statistics
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QEvent

from benchmarks import scenes
from benchmarks.screen import VIEW, drag_steps, mouse, p95, plain_repaint, rest, seat, timed
from lanik_qt.engine.history import History
from lanik_qt.files.opening import open_file
from lanik_qt.files.saves import save_game
from lanik_qt.geometry.openings import with_opening
from lanik_qt.model.board import FIRELIGHT, Lamp, Wall
from lanik_qt.model.commands import Move, SwingDoor, Turn
from lanik_qt.model.plane import between, distance_to
from lanik_qt.model.state import Light
from lanik_qt.ui.app import launch
from lanik_qt.ui.fighter_orders import FighterOrders
from lanik_qt.ui.table import Table


def lit_game(folder: Path, kind: str, light: Light) -> Path:
    """Six seeing fighters, of whom the first carries a torch; 30 lamps; a door in his room."""
    history = open_file(scenes.write(folder, kind)).history
    game = history.game
    knights = [one for one in game.fighters.values() if one.side == "knights"]
    party = {one.id: replace(one, side="heroes", torch=6.0 * (one.id == 1)) for one in knights[:6]}
    lamps = tuple(Lamp((5 + n % 6 * 10, 5 + n // 6 * 10), 8, FIRELIGHT) for n in range(30))
    wall = min(game.board.walls, key=lambda w: distance_to((10, 2), w.points[0], w.points[-1]))
    board = with_opening(replace(game.board, lamps=lamps), wall, (10, 2), 1, Wall(0, (), "door"))
    game = replace(game, board=board, fighters=game.fighters | party, light=light)
    game = replace(game, alliances=(("heroes", "knights"),))
    save_game(History(game, pictures=history.pictures), folder / "lit.lanik")
    return folder / "lit.lanik"


def both_windows(path: Path) -> Table:
    table = seat(window, path)
    table.players.display.resize(VIEW)
    timed(lambda: table.players.display.set_wanted(True))
    rest(0.3)
    timed(partial(table.desk.submit, Turn({1: 10})))  # it makes the autosave
    return table


def clicked(table: Table) -> Iterator[float]:
    """Pointing at the door, and then the click, which opens or shuts it."""
    desk, was = table.desk, table.desk.game.open_doors
    at = table.view.pixel(between(*desk.game.board.doors[-1].points))
    yield timed(partial(mouse, table, QEvent.Type.MouseMove, at, held=False))
    mouse(table, QEvent.Type.MouseButtonPress, at)
    yield timed(partial(mouse, table, QEvent.Type.MouseButtonRelease, at, held=False))
    assert desk.game.open_doors != was


def by_key(table: Table) -> float:
    """The torchbearer is set down beside the door, and opens it a moment later."""
    desk, was = table.desk, table.desk.game.open_doors
    x, y = between(*desk.game.board.doors[-1].points)
    desk.select([1])
    timed(partial(desk.submit, Move({1: (desk.game.fighters[1].at, (x - 0.8, y))}, lifted=True)))
    rest(0.5)
    took = timed(FighterOrders(desk, table.view).swing_door)
    assert desk.game.open_doors != was
    return took


def first_swings(path: Path) -> list[float]:
    """Each in a game that is opened anew: by mouse, by key, and as a player's request comes."""
    costs = [*clicked(both_windows(path)), by_key(both_windows(path))]
    desk = both_windows(path).desk
    return [*costs, timed(partial(desk.submit, SwingDoor(desk.game.board.doors[-1].id)))]


window = launch()
with tempfile.TemporaryDirectory() as name:
    for kind, light in (("dungeon", "day"), ("dungeon", "dark"), ("cave", "dark")):
        table = both_windows(path := lit_game(Path(name), kind, light))
        plain = plain_repaint(table, Path(name, "ground.jpg"))
        step, swing = p95(drag_steps(table)), SwingDoor(table.desk.game.board.doors[-1].id)
        again = [timed(partial(table.desk.submit, swing)) for _ in range(20)][2:]
        firsts = zip(*(first_swings(path) for _ in range(5)), strict=True)
        costs = step, *map(statistics.median, (*firsts, again))
        told = (f"{ms:.0f} ms ({ms / plain:.2f})" for ms in costs)
        words = "drag p95 {}; a door: pointing {}, the click {}, by key {}, unforeseen {}, again {}"
        print(f"{kind:8}{light:5}", words.format(*told))
