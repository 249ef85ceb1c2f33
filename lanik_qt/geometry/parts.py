"""Parts of a map that a GM has picked: finding, changing, moving and copying them."""

import math
from collections.abc import Iterable, Iterator
from itertools import chain, product
from operator import ne
from typing import Literal, NamedTuple, TypeVar

import shapely
from msgspec.structs import replace
from shapely.affinity import translate

from lanik_qt.geometry.barriers import WallIndex
from lanik_qt.geometry.drafting import rounded, with_floors, with_walls
from lanik_qt.geometry.fittings import (
    Fittings,
    Shift,
    fitted,
    fittings_of,
    in_other_rooms,
    openings_of,
    reseated,
    rubble_of,
)
from lanik_qt.geometry.land import shape_of
from lanik_qt.geometry.openings import cleared_for, walled_up
from lanik_qt.model.board import OPENINGS, Board, Floor, Lamp, Note, Wall
from lanik_qt.model.events import Rebuilt, rebuilt
from lanik_qt.model.plane import Path, Point, Segment, ahead, bearing, distance_to

Thing = Wall | Floor | Lamp | Note
T = TypeVar("T", Wall, Floor, Lamp, Note)


class Part(NamedTuple):
    shelf: Literal["walls", "floors", "lamps", "notes"]
    key: int  # a wall's id, or another's place in its list


def parts_of(board: Board) -> Iterator[tuple[Part, Thing]]:
    yield from ((Part("walls", wall.id), wall) for wall in board.walls)
    for shelf in ("floors", "lamps", "notes"):
        yield from ((Part(shelf, n), thing) for n, thing in enumerate(getattr(board, shelf)))


def points_of(thing: Thing) -> Path:
    return (thing.at,) if isinstance(thing, Lamp | Note) else thing.points


def with_points(thing: Thing, points: Iterable[Point]) -> Thing:
    path = rounded(points)
    return (
        replace(thing, at=path[0])
        if isinstance(thing, Lamp | Note)
        else replace(thing, points=path)
    )


def part_at(
    index: WallIndex, point: Point, within: float, *, only_walls: bool = False
) -> Part | None:
    """The smallest kinds first, as they lie on top."""
    for shelf in () if only_walls else ("notes", "lamps"):
        for n, thing in enumerate(getattr(index.board, shelf)):
            if math.dist(thing.at, point) <= 2 * within:
                return Part(shelf, n)
    if pieces := [p for p in index.near(point, point, within) if p.kind != "ledge"]:
        return Part("walls", min(pieces, key=lambda p: distance_to(point, p.a, p.b)).wall)
    if only_walls:
        return None
    things = (w for w in index.board.walls if w.look and len(w.points) > 3)
    inside = (
        Part("walls", w.id)
        for w in things
        if shapely.contains_xy(shapely.Polygon(w.points), *point)
    )
    return next(chain(inside, (Part("floors", n) for n in index.land.floors_at(point))), None)


def changed(board: Board, change: dict[Part, Thing | None]) -> Board:
    """None removes a part. The walls of rooms follow their floors, with all that is in them."""
    reshaped = _reshaped_rooms(board, change)
    rooms = {was: now for was, now in reshaped.items() if len(was.points) == len(now.points)}
    shift, fittings = Shift(rooms), fittings_of(board, list(rooms)) if rooms else {}
    along = [shift.opening(wall) for wall in openings_of(board, list(rooms))]
    for was in reshaped.keys() - rooms:
        along += (reseated(wall, reshaped[was]) for wall in openings_of(board, [was]))
    change = {**{Part("walls", wall.id): wall for wall in along}, **change}
    fallen = rubble_of(board, list(rooms))
    rubble = tuple(shift.path(path) if path in fallen else path for path in board.rubble)

    def shelf(name: Literal["floors", "lamps", "notes"], things: tuple[T, ...]) -> tuple[T, ...]:
        now = (change.get(Part(name, n), thing) for n, thing in enumerate(things))
        return tuple(thing for thing in now if isinstance(thing, type(things[0])))

    gone = frozenset(part.key for part in change if part.shelf == "walls")
    walls = (thing for thing in change.values() if isinstance(thing, Wall))
    built = tuple(w if w.kind == "door" else replace(w, locked=False, secret=False) for w in walls)
    left = _left_behind(board, change, list(rooms))
    board = rebuilt(board, Rebuilt(gone, built, rubble))
    for opening in left:
        board = walled_up(board, opening)
    board = replace(board, lamps=shelf("lamps", board.lamps), notes=shelf("notes", board.notes))
    floors = shelf("floors", board.floors)
    board = with_floors(board, [floor for floor in board.floors if floor not in rooms])
    board = fitted(with_floors(board, floors), list(rooms.values()), shift.fittings(fittings))
    return cleared_for(board, built)


def _reshaped_rooms(board: Board, change: dict[Part, Thing | None]) -> dict[Floor, Floor]:
    """Or moved; as they were, and as they will be."""
    return {
        was: now
        for part, now in change.items()
        if isinstance(now, Floor)
        and now.room
        and (was := board.floors[part.key]).points != now.points
    }


def _left_behind(board: Board, change: dict[Part, Thing | None], rooms: list[Floor]) -> list[Wall]:
    """The openings that leave a wall that stays, as they were."""
    old = [(thing, change[part]) for part, thing in parts_of(board) if part in change]
    openings = [(was, now) for was, now in old if isinstance(was, Wall) and was.kind in OPENINGS]
    if len(openings) < len(old):
        staying = in_other_rooms(board, rooms, [was for was, _ in openings])
        openings = [(was, now) for was, now in openings if was in staying]
    return [was for was, now in openings if not now or all(map(ne, was.points, points_of(now)))]


def added(board: Board, things: Iterable[Thing]) -> Board:
    """Rooms go beneath all other areas. The first on a bare stone map is cut into rock."""
    things = list(things)
    rooms = rooms_among(things)
    areas = [t for t in things if isinstance(t, Floor) and not t.room]
    under = max((n for n, floor in enumerate(board.floors, 1) if floor.room), default=0)
    if rooms and board.ground == "stone" and not (board.walls or board.floors or board.picture):
        board = replace(board, ground="rock")
    walls = [thing for thing in things if isinstance(thing, Wall)]
    fittings: Fittings = {}
    if rooms and any(wall.of_rooms for wall in walls):  # they are copies, with their own
        fittings = fittings_of(Board(board.size, tuple(walls), tuple(rooms)), rooms)
        walls = [wall for wall in walls if not wall.of_rooms]
    board = with_walls(cleared_for(board, walls), walls)
    board = with_floors(board, [*board.floors[:under], *rooms, *board.floors[under:], *areas])
    board = fitted(board, rooms, fittings)
    return replace(
        board,
        lamps=(*board.lamps, *(thing for thing in things if isinstance(thing, Lamp))),
        notes=(*board.notes, *(thing for thing in things if isinstance(thing, Note))),
    )


def with_their_openings(board: Board, picked: dict[Part, Thing]) -> dict[Part, Thing]:
    """What moves as a whole. The walls of rooms follow by themselves."""
    if not (rooms := rooms_among(picked.values())):
        return picked
    rest = {p: t for p, t in picked.items() if not (isinstance(t, Wall) and t.of_rooms)}
    return rest | {Part("walls", wall.id): wall for wall in openings_of(board, rooms)}


def copies(board: Board, picked: dict[Part, Thing]) -> list[Thing]:
    """Rooms come with the walls that they would have by themselves."""
    things = list(with_their_openings(board, picked).values())
    if not (rooms := rooms_among(things)):
        return things
    alone = fitted(added(Board(board.size), things), rooms, fittings_of(board, rooms))
    return things + [wall for wall in alone.walls if wall.of_rooms]


def room_beside(board: Board, rooms: list[Floor]) -> Point:
    """How far to shift a copy of these so that it merges with no room, in whole squares."""
    box = shapely.MultiPoint([at for room in rooms for at in room.points]).envelope
    (left, top, right, bottom), side = box.bounds, board.square
    wide, high = ((math.ceil(far / side) + 1) * side for far in (right - left, bottom - top))
    taken = shapely.STRtree([shape_of(floor) for floor in board.floors if floor.room])
    ways = [(x * wide, y * high) for x, y in product((0, 1, -1, 2, -2, 3, -3), repeat=2)]
    ways.sort(key=lambda by: (abs(by[0]) / wide + abs(by[1]) / high, abs(by[1])))
    places = ((by, translate(box, *by)) for by in ways)
    whole = shapely.box(0, 0, *board.size)
    free = (by for by, at in places if whole.covers(at) and not len(taken.query(at, "intersects")))
    return next(free, (side, side))


def rooms_among(things: Iterable[Thing]) -> list[Floor]:
    return [thing for thing in things if isinstance(thing, Floor) and thing.room]


def shifted(thing: Thing, by: Point) -> Thing:
    return with_points(thing, ((x + by[0], y + by[1]) for x, y in points_of(thing)))


def turned(thing: Thing, about: Point, degrees: float) -> Thing:
    return with_points(
        thing,
        (
            ahead(about, bearing(about, at) + degrees, math.dist(about, at))
            for at in points_of(thing)
        ),
    )


def middle_of(things: Iterable[Thing]) -> Point:
    points = [point for thing in things for point in points_of(thing)]
    x, y = ((min(axis) + max(axis)) / 2 for axis in zip(*points, strict=True))
    return x, y


def squares_along(board: Board, span: Segment) -> float:
    """How long it is in squares, if it joins two corners of the grid. That grid fits, then."""
    ends = [
        [(n - at) / board.square for n, at in zip(end, board.grid_at, strict=True)] for end in span
    ]
    corners = [[round(n) for n in end] for end in ends]
    return math.dist(*corners) if max(map(math.dist, ends, corners)) <= 0.12 else 0.0


def rescaled(board: Board, factor: float) -> Board:
    """The same picture at another scale. Heights stay as they are."""

    def scale(path: Path) -> Path:
        return rounded((x * factor, y * factor) for x, y in path)

    size, grid_at = scale((board.size, board.grid_at))
    return replace(
        board,
        size=size,
        grid_at=grid_at,
        walls=tuple(replace(wall, points=scale(wall.points)) for wall in board.walls),
        floors=tuple(replace(floor, points=scale(floor.points)) for floor in board.floors),
        rubble=tuple(map(scale, board.rubble)),
        lamps=tuple(
            Lamp(scale((lamp.at,))[0], lamp.radius * factor, lamp.colour) for lamp in board.lamps
        ),
        notes=tuple(replace(note, at=scale((note.at,))[0]) for note in board.notes),
    )
