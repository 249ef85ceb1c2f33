"""Scenarios: TOML files that a GM can write by hand."""

import math
import secrets
import tomllib
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from lanik_qt.engine.history import History
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.files import tables
from lanik_qt.files.pictures import open_picture, picture_key
from lanik_qt.files.reading import (
    LARGEST_SCENARIO,
    Opened,
    check_walls,
    naming,
    read_bytes,
    read_text,
)
from lanik_qt.files.uvtt import MapFile, read_map
from lanik_qt.model.board import (
    Board,
    Extent,
    Floor,
    Ground,
    Height,
    Place,
    Polyline,
    Wall,
    WallKind,
)
from lanik_qt.model.bundled import RESOURCES
from lanik_qt.model.errors import BadInput
from lanik_qt.model.plane import bearing
from lanik_qt.model.state import (
    MOST_FIGHTERS,
    Elevation,
    Facing,
    Fighter,
    Game,
    Light,
    Name,
    Posture,
    Size,
    Wind,
    Wounds,
)
from lanik_qt.rules.protocol import Ruleset
from lanik_qt.rules.registry import ruleset_named

# More than this many fighters on one square metre is a mistake, and would take very long.
_MOST_IN_A_PILE = 50
# A fighter with no facing looks for an enemy in view among this many of the nearest.
_LOOKED_FOR = 24


class WallEntry(Struct, frozen=True, omit_defaults=True):
    points: Polyline
    kind: WallKind = "wall"
    height: Height | None = None
    open: bool = False


class MapEntry(Struct, frozen=True, omit_defaults=True):
    size: tuple[Extent, Extent] | None = None
    file: str | None = None
    picture: str | None = None
    square: Annotated[float, Meta(ge=0.1, le=100)] | None = None
    ground: Ground = "stone"
    wind: Wind = 0
    light: Light = "day"
    walls: tuple[WallEntry, ...] = ()
    floors: tuple[Floor, ...] = ()


class FighterEntry(Struct, frozen=True, omit_defaults=True):
    """The keys that every ruleset shares. A fighter's other keys make up his sheet."""

    name: Name
    side: Name
    at: Place
    facing: Facing | None = None
    size: Size = "medium"
    posture: Posture = "standing"
    elevation: Elevation = 0.0
    wounds: Wounds = 0
    hidden: bool = False


class Scenario(Struct, frozen=True, omit_defaults=True):
    title: Name | None = None
    about: str = ""
    ruleset: str = "lanik"
    seed: Annotated[int, Meta(ge=0, le=2**53)] | None = None
    player_sides: tuple[str, ...] = ("heroes",)
    house: Any = None
    map: MapEntry = MapEntry()
    fighters: tuple[Any, ...] = ()


def parse(path: Path) -> Scenario:
    text = read_text(path, LARGEST_SCENARIO)
    try:
        table = tomllib.loads(text)
    except ValueError as error:
        raise BadInput(f"it is not valid TOML: {error}") from None
    if not table:
        raise BadInput("it is empty")
    return tables.record(table, Scenario, "the scenario")


def read_scenario(path: Path) -> Opened:
    return build(parse(path), path)


def build(scenario: Scenario, path: Path, imported: MapFile | None = None) -> Opened:
    ruleset, entry = ruleset_named(scenario.ruleset), scenario.map
    if len(scenario.fighters) > MOST_FIGHTERS:
        raise BadInput(f"it has more than the limit of {MOST_FIGHTERS:,} fighters")
    read = [_fighter(table, id, ruleset) for id, table in enumerate(scenario.fighters, 1)]
    sides: dict[str, str] = {}
    fighters = {f.id: replace(f, side=sides.setdefault(f.side.casefold(), f.side)) for f, _ in read}
    _check_piles(fighters)
    source = imported or _map_file(entry, path, fighters)
    first = len(source.board.walls) + 1
    drawn = dict(enumerate(entry.walls, first))
    walls = (
        *source.board.walls,
        *(Wall(id, w.points, w.kind, w.height) for id, w in drawn.items()),
    )
    check_walls(sum(len(wall.points) - 1 for wall in walls))
    for id, wall in drawn.items():
        if wall.open and wall.kind != "door":
            raise BadInput(f"wall {id - first + 1} is “open”, but its kind is not “door”")
    game = Game(
        title=scenario.title or path.stem.replace("_", " ").capitalize(),
        ruleset=ruleset.name,
        board=replace(source.board, walls=walls, floors=entry.floors, ground=entry.ground),
        fighters=fighters,
        seed=secrets.randbits(53) if scenario.seed is None else scenario.seed,
        next_id=len(fighters) + 1,
        wind=entry.wind,
        light=entry.light,
        open_doors=source.open_doors | {id for id, wall in drawn.items() if wall.open},
        player_sides=scenario.player_sides,
        house=_house(scenario.house or {}, ruleset),
    )
    game, notes = _stand(game, [fighter.id for fighter, faces in read if not faces])
    return Opened(History(game, pictures=source.pictures), (*source.notes, *notes))


def palette(ruleset: Ruleset) -> list[Fighter]:
    """The ruleset's ready fighters."""
    listed = tomllib.loads(read_text(RESOURCES / ruleset.name / "fighters.toml"))["fighters"]
    return [_fighter(table | {"side": "none", "at": [0, 0]}, 0, ruleset)[0] for table in listed]


def _fighter(table: Any, id: int, ruleset: Ruleset) -> tuple[Fighter, bool]:
    """The fighter, and whether his facing was given."""
    name = table.get("name") if isinstance(table, dict) else None
    where = f"fighter {id} ({name[:40]})" if isinstance(name, str) else f"fighter {id}"
    common = tables.fields_of(FighterEntry)
    keys = tables.keyed(table, common | tables.fields_of(ruleset.sheet_type), where)
    entry = tables.record({k: v for k, v in keys.items() if k in common}, FighterEntry, where)
    own = {key: value for key, value in keys.items() if key not in common}
    sheet = tables.record(own, ruleset.sheet_type, where, ruleset.catalogues)
    fields: dict[str, Any] = asdict(entry)
    fields["facing"] = (entry.facing or 0.0) % 360
    return Fighter(
        id=id, sheet=sheet, status=ruleset.status_type(), **fields
    ), entry.facing is not None


def _check_piles(fighters: dict[int, Fighter]) -> None:
    piles: dict[tuple[int, int], int] = {}
    for fighter in fighters.values():
        spot = (math.floor(fighter.at[0]), math.floor(fighter.at[1]))
        piles[spot] = piles.get(spot, 0) + 1
        if piles[spot] > _MOST_IN_A_PILE:
            raise BadInput(f"more than {_MOST_IN_A_PILE} fighters stand at {list(spot)}")


def _map_file(entry: MapEntry, path: Path, fighters: dict[int, Fighter]) -> MapFile:
    def beside(name: str) -> Path:
        return path.parent / name.replace("\\", "/")

    if entry.file:
        if entry.size or entry.picture:
            raise BadInput("“map” has a “file”, which brings its own size and picture")
        with naming(beside(entry.file)):
            return read_map(beside(entry.file), entry.square)
    points = [point for wall in entry.walls for point in wall.points]
    points += [fighter.at for fighter in fighters.values()]
    width, height = (max((point[axis] for point in points), default=0) for axis in (0, 1))
    size = entry.size or (max(30.0, math.ceil(width + 3)), max(20.0, math.ceil(height + 3)))
    board = Board(size, square=entry.square or 1.0)
    if not entry.picture:
        return MapFile(board)
    with naming(beside(entry.picture)):
        data = read_bytes(beside(entry.picture))
        open_picture(data)
    key = picture_key(data)
    return MapFile(replace(board, picture=key), pictures={key: data})


def _house(table: Any, ruleset: Ruleset) -> dict[str, float]:
    changed = tables.keyed(table, ruleset.house, "“house”")
    for name, value in changed.items():
        field = ruleset.house[name].field
        if not isinstance(value, int | float) or not ruleset.house[name].allows(value):
            raise BadInput(f"“{name}” of “house” must be from {field.low:g} to {field.high:g}")
    return {name: float(value) for name, value in changed.items()}


def _stand(game: Game, unturned: list[int]) -> tuple[Game, list[str]]:
    """Turns each toward the nearest enemy he can see, and notes who stands where he cannot."""
    survey, fighters, notes = Surveyor(game).measure(game), dict(game.fighters), []
    for id in unturned:
        near = (other for other in survey.enemies(id)[:_LOOKED_FOR] if not fighters[other].hidden)
        seen = (other for other in near if survey.in_view(id, other))
        if (enemy := next(seen, None)) is not None:
            facing = bearing(fighters[id].at, fighters[enemy].at)
            fighters[id] = replace(fighters[id], facing=round(facing, 6))
    width, height = game.board.size
    for id, body in survey.bodies.items():
        if not (0 <= body.at[0] <= width and 0 <= body.at[1] <= height):
            notes.append(f"{fighters[id].name} stands outside the map.")
        elif not body.fallen and not survey.ground(body).fits(body.at):
            notes.append(f"{fighters[id].name} overlaps a wall or another fighter.")
    return replace(game, fighters=fighters), notes
