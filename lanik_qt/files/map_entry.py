"""The `[map]` of a scenario, read and written."""

import math
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from lanik_qt.files.importers import MapFile, read_map
from lanik_qt.files.pictures import read_picture
from lanik_qt.files.reading import check_walls, named_in, naming
from lanik_qt.geometry.parts import rescaled
from lanik_qt.model import board as b
from lanik_qt.model.board import Board, Floor, Lamp, Note, Place, Wall
from lanik_qt.model.errors import BadInput
from lanik_qt.model.state import Fog, Game, Light, Wind
from lanik_qt.rules.terms import Terms


class WallEntry(Struct, frozen=True, omit_defaults=True):
    points: b.Polyline
    kind: b.WallKind = "wall"
    height: b.Height | None = None
    open: bool = False
    locked: bool = False
    secret: bool = False
    structure: b.Structure | None = None
    look: b.Look | None = None
    of_rooms: bool = False


class LightEntry(Struct, frozen=True, omit_defaults=True):
    at: Place
    radius: Annotated[float, Meta(ge=0, le=100_000)]
    color: str = b.FIRELIGHT


class MapEntry(Struct, frozen=True, omit_defaults=True):
    size: tuple[b.Extent, b.Extent] | None = None
    file: str | None = None
    picture: str | None = None
    square: Annotated[float, Meta(ge=0.1, le=1000)] | None = None
    grid_at: Place | None = None
    ground: b.Ground | None = None
    wind: Wind = 0
    light: Light = "day"
    fog: Fog = "sight"
    walls: tuple[WallEntry, ...] = ()
    floors: tuple[Floor, ...] = ()
    lights: tuple[LightEntry, ...] = ()
    notes: tuple[Note, ...] = ()
    rubble: tuple[b.Polyline, ...] = ()


def read_entry(entry: MapEntry, folder: Path, fighters: Iterable[Place], terms: Terms) -> MapFile:
    """What the entry draws goes on top of what its file brings."""
    source = _source(entry, folder, fighters, terms)
    board, first = source.board, len(source.board.walls) + 1
    for n, wall in enumerate(entry.walls, 1):
        for key in ("open", "locked", "secret"):
            if getattr(wall, key) and wall.kind != "door":
                raise BadInput(f"wall {n} is “{key}”, but its kind is not “door”")
    drawn, notes = dict(enumerate(entry.walls, first)), list(source.notes)
    walls = [
        Wall(id, **{k: v for k, v in asdict(w).items() if k != "open"}) for id, w in drawn.items()
    ]
    board = replace(
        board,
        walls=(*board.walls, *walls),
        floors=(*board.floors, *entry.floors),
        lamps=(
            *board.lamps,
            *(Lamp(each.at, each.radius, _hue(each.color, notes)) for each in entry.lights),
        ),
        notes=(*board.notes, *entry.notes),
        rubble=(*board.rubble, *entry.rubble),
        ground=entry.ground or board.ground,
        grid_at=entry.grid_at or board.grid_at,
    )
    lines = (*(wall.points for wall in board.walls), *board.rubble)
    check_walls(sum(len(line) - 1 for line in lines))
    opened = source.open_doors | {id for id, wall in drawn.items() if wall.open}
    return replace(source, board=board, open_doors=opened, notes=tuple(dict.fromkeys(notes)))


def _hue(colour: str, notes: list[str]) -> str:
    """As six hex digits, which is all that other programs read."""
    if re.fullmatch(r"#[0-9a-fA-F]{6}", colour):
        return colour
    from PIL.ImageColor import getrgb

    digits = re.fullmatch(r"(?:#?\w\w)?([0-9a-fA-F]{6})", colour)  # any opacity comes first
    as_in_css = re.fullmatch(r"#(\w{6})ff", colour, re.IGNORECASE)
    if digits and as_in_css and as_in_css[1] != digits[1]:
        notes.append(f"“{colour}” is read as “#{digits[1]}”, as if its opacity came first.")
    try:
        red, green, blue, *_ = getrgb(f"#{digits[1]}" if digits else colour.replace(" ", ""))
        return "#" + bytes((red, green, blue)).hex()
    except ValueError:
        notes.append(
            f"“{colour[:40]}” is no colour like “orange” or “#ffb35c”, so it is firelight."
        )
        return b.FIRELIGHT


def regridded(board: Board, terms: Terms) -> Board:
    """Between squares and hexes, one becomes the other."""
    if board.hexes != terms.hexes:
        board = rescaled(board, terms.square / board.square)
        board = replace(board, square=terms.square, hexes=terms.hexes)
    if max(board.size) > b.FARTHEST:
        raise BadInput(f"With a hex for each square it would be over {b.FARTHEST // 1000} km long.")
    return board


def map_for(
    terms: Terms, path: Path, square: float | None = None, picture: Path | None = None
) -> MapFile:
    found = read_map(path, square or (terms.square if terms.hexes else None), picture)
    if square and math.isclose(square, found.board.square):
        return found
    stated = f"A square is not {square or 0:g} m, as the map says {found.board.square:g} m."
    notes = *found.notes, *[stated] * bool(square)
    return replace(found, board=regridded(found.board, terms), notes=notes)


def _source(entry: MapEntry, folder: Path, fighters: Iterable[Place], terms: Terms) -> MapFile:
    scale = terms.square if terms.hexes else 1.0
    file, picture = (name and named_in(folder, name) for name in (entry.file, entry.picture))
    if file:
        if entry.size:
            raise BadInput("“map” has a “file”, which brings its own size")
        with naming(file):
            return map_for(terms, file, entry.square, picture or None)
    outlines = [*(wall.points for wall in entry.walls), *(floor.points for floor in entry.floors)]
    points = [*fighters, *(point for outline in outlines for point in outline)]
    width, height = (max((point[axis] for point in points), default=0) for axis in (0, 1))
    wide, high = (
        max(n * scale, math.ceil(far + 3 * scale)) for n, far in ((30, width), (20, height))
    )
    board = Board(
        entry.size or (min(wide, b.FARTHEST), min(high, b.FARTHEST)),
        square=entry.square or terms.square,
    )
    if not picture:
        return MapFile(board)
    with naming(picture):
        key, data = read_picture(picture)
    return MapFile(replace(board, picture=key), pictures={key: data})


def entry_of(game: Game, picture: str | None) -> MapEntry:
    board = game.board
    walls = (
        WallEntry(
            **{k: v for k, v in asdict(wall).items() if k != "id"}, open=wall.id in game.open_doors
        )
        for wall in board.walls
    )
    return MapEntry(
        size=board.size,
        picture=picture,
        square=board.square,
        grid_at=board.grid_at if any(board.grid_at) else None,
        ground=board.ground,
        wind=game.wind,
        light=game.light,
        fog=game.fog,
        walls=tuple(walls),
        floors=board.floors,
        lights=tuple(
            LightEntry(lamp.at, max(0.0, lamp.radius), lamp.colour) for lamp in board.lamps
        ),
        notes=board.notes,
        rubble=board.rubble,
    )
