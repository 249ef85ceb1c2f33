"""The present position, written as a scenario."""

from pathlib import Path
from typing import Any

import msgspec
import tomli_w
from msgspec.structs import replace

from lanik_qt.engine.history import History
from lanik_qt.files.armoury import Armoury, Shelves
from lanik_qt.files.fighters import STATUS_KEYS, FighterEntry
from lanik_qt.files.map_entry import entry_of
from lanik_qt.files.pictures import open_picture, picture_key
from lanik_qt.files.reading import naming
from lanik_qt.files.scenario import Scenario
from lanik_qt.files.tables import unsaid
from lanik_qt.files.units import hosts_named_apart, keys_of
from lanik_qt.files.writing import write_safely
from lanik_qt.model.state import Fighter, among
from lanik_qt.rules.registry import ruleset_named


def export_scenario(history: History, path: Path) -> None:
    """Pictures go beside it, each under a name that no other picture has."""
    game, board = hosts_named_apart(history.game), history.game.board
    armoury, picture = Armoury(ruleset_named(game.ruleset)), None
    # Or the GM's own numbers would take their place when he opens it.
    stock = {name: armoury.ruleset.house[name].value for name in armoury.house}

    def present(sides: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(side for side in sides if among(side, game.sides))

    with naming(path):
        if board.picture:
            data = history.pictures[board.picture]
            # Not by its key, which in a received game could be a path.
            suffix = str(open_picture(data).format).lower()
            picture = f"{path.stem}-{picture_key(data)[:8]}.{suffix}"
            write_safely(path.with_name(picture), data)
        portraits = {
            data: f"{path.stem}-{picture_key(data)[:8]}.jpeg"
            for data in {fighter.portrait for fighter in game.fighters.values()}
            if data
        }
        for data, name in portraits.items():
            write_safely(path.with_name(name), data)
        entries = [
            (
                one,
                _entry(one, game.segment, armoury, portraits.get(one.portrait, ""))
                | keys_of(one, game),
            )
            for one in game.fighters.values()
        ]
        scenario = Scenario(
            title=game.title,
            ruleset=game.ruleset,
            player_sides=game.player_sides,
            allies=tuple(sides for sides in map(present, game.alliances) if len(sides) > 1),
            neutral=present(game.neutral),
            options=tuple(sorted(game.options)),
            house=(stock | game.house) or None,
            map=entry_of(game, picture),
            fighters=tuple(entry for one, entry in entries if not one.unit),
            units=tuple(entry for one, entry in entries if one.unit),
        )
        write_safely(path, tomli_w.dumps(msgspec.to_builtins(scenario)).encode())


def _entry(fighter: Fighter, segment: int, armoury: Armoury, portrait: str) -> dict[str, Any]:
    fighter = replace(fighter, enters=max(0, fighter.enters - segment + 1) if fighter.enters else 0)
    common = FighterEntry(*(getattr(fighter, name) for name in FighterEntry.__struct_fields__))
    # In a scenario 0 means on the ground, however deep that lies.
    elevation = fighter.elevation or 0.001 * fighter.aloft
    common = replace(common, portrait=portrait, elevation=elevation)
    sheet = _spelled_out(fighter.sheet, armoury)
    status = {k: v for k, v in msgspec.to_builtins(fighter.status).items() if k in STATUS_KEYS}
    return dict(msgspec.to_builtins(common) | sheet | status)


def _spelled_out(record: object, armoury: Armoury) -> dict[str, Any]:
    """Gear goes by name only if that means the same to anyone who opens the file."""
    table: dict[str, Any] = msgspec.to_builtins(record)
    for key in table:
        if armoury.is_stock(part := getattr(record, key)):
            table[key] = part.name
        elif isinstance(part, msgspec.Struct) and isinstance(table[key], dict):
            table[key] = _spelled_out(part, armoury)
    if type(record) in (shelves := Shelves(armoury)):  # or it would seem to be left out by mistake
        more = {k: getattr(record, k) for k in unsaid(table, type(record), shelves)}
        table |= {k: value for k, value in more.items() if value is not None}
    return table
