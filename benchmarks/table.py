"""A drag step and a door with both windows open. The target is 2 plain repaints."""

import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from benchmarks import scenes
from benchmarks.screen import VIEW, drag_steps, p95, plain_repaint, seat, timed
from lanik_qt.engine.history import History
from lanik_qt.files.opening import open_file
from lanik_qt.files.saves import save_game
from lanik_qt.geometry.openings import with_opening
from lanik_qt.model.board import FIRELIGHT, Lamp, Wall
from lanik_qt.model.commands import SwingDoor, Turn
from lanik_qt.model.plane import distance_to
from lanik_qt.model.state import Light
from lanik_qt.ui.app import launch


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


window = launch()
with tempfile.TemporaryDirectory() as name:
    for kind, light in (("dungeon", "day"), ("dungeon", "dark"), ("cave", "dark")):
        table = seat(window, lit_game(Path(name), kind, light))
        plain = plain_repaint(table, Path(name, "ground.jpg"))
        table.players.display.resize(VIEW)
        timed(lambda table=table: table.players.display.set_wanted(True))
        time.sleep(0.3)
        timed(QApplication.processEvents)
        step, swing = p95(drag_steps(table)), SwingDoor(table.desk.game.board.doors[-1].id)
        timed(partial(table.desk.submit, Turn({1: 10})))  # it makes the autosave
        swings = [timed(partial(table.desk.submit, swing)) for _ in range(18)]
        costs = step, statistics.median(swings[::2]), statistics.median(swings[1::2]), *swings[:2]
        told = (f"{ms:.0f} ms ({ms / plain:.2f})" for ms in costs)
        words = "drag p95 {}, opening {}, shutting {}; the first time {} and {}"
        print(f"{kind:8}{light:5}", words.format(*told))
