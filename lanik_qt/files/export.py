"""The present position, written as a scenario."""

from pathlib import Path
from typing import Any

import msgspec
import tomli_w

from lanik_qt.engine.history import History
from lanik_qt.files.pictures import open_picture
from lanik_qt.files.reading import naming
from lanik_qt.files.scenario import FighterEntry, MapEntry, Scenario, WallEntry
from lanik_qt.files.writing import write_safely
from lanik_qt.model.state import Fighter
from lanik_qt.rules.protocol import Ruleset
from lanik_qt.rules.registry import ruleset_named


def export_scenario(history: History, path: Path) -> None:
    """A map picture goes beside it, under a name that no other picture has."""
    game, board = history.game, history.game.board
    ruleset, picture = ruleset_named(game.ruleset), None
    with naming(path):
        if board.picture:
            data = history.pictures[board.picture]
            picture = f"{path.stem}-{board.picture[:8]}.{str(open_picture(data).format).lower()}"
            write_safely(path.with_name(picture), data)
        walls = (
            WallEntry(w.points, w.kind, w.height, w.id in game.open_doors) for w in board.walls
        )
        scenario = Scenario(
            title=game.title,
            ruleset=game.ruleset,
            player_sides=game.player_sides,
            house=game.house or None,
            map=MapEntry(
                size=board.size,
                picture=picture,
                square=board.square,
                ground=board.ground,
                wind=game.wind,
                light=game.light,
                walls=tuple(walls),
                floors=board.floors,
            ),
            fighters=tuple(_entry(fighter, ruleset) for fighter in game.fighters.values()),
        )
        write_safely(path, tomli_w.dumps(msgspec.to_builtins(scenario)).encode())


def _entry(fighter: Fighter, ruleset: Ruleset) -> dict[str, Any]:
    common = FighterEntry(*(getattr(fighter, name) for name in FighterEntry.__struct_fields__))
    sheet = msgspec.to_builtins(fighter.sheet)
    for key in sheet:
        gear = getattr(fighter.sheet, key)
        if gear in ruleset.catalogues.get(type(gear), {}).values():
            sheet[key] = gear.name
    return dict(msgspec.to_builtins(common) | sheet)
