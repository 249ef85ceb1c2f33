"""The map that fighters stand on."""

import math
from typing import Annotated, Literal

from msgspec import Meta, Struct

from lanik_qt.model.hexes import Hexes
from lanik_qt.model.plane import length

FARTHEST = 100_000
MOST_WALLS = 200_000
FIRELIGHT = "#ffb35c"
# A closed wall shorter than this, in metres, is no room but a boulder or a pillar.
_STONE = 6.0
_WIDE_SQUARE = 10.0  # a map with such a grid is one for armies

Coordinate = Annotated[float, Meta(ge=-FARTHEST, le=FARTHEST)]
Place = tuple[Coordinate, Coordinate]
# Of a light or a drawn path, which may reach beyond the farthest place.
Reach = Annotated[float, Meta(ge=-100 * FARTHEST, le=100 * FARTHEST)]
Extent = Annotated[float, Meta(ge=0.001, le=FARTHEST)]
Height = Annotated[float, Meta(gt=0, le=1000)]
Polyline = Annotated[tuple[Place, ...], Meta(min_length=2)]
Outline = Annotated[tuple[Place, ...], Meta(min_length=3)]

Level = Annotated[float, Meta(ge=-1000, le=1000)]

# A window stops movement but no shot. A curtain, like tall brush, hides but stops nothing.
WallKind = Literal["wall", "hedge", "window", "door", "slit", "curtain"]
OPENINGS = ("door", "window", "slit")
Look = Literal["pillar", "tree", "furniture"]
Ground = Literal[
    "stone", "grass", "earth", "sand", "wood", "rock", "water", "cobbles", "scrub", "marsh", "scree"
]
TerrainClass = Literal["light", "medium", "heavy", "ultra-heavy"]
Shape = Literal["circle", "cone", "line"]
Structure = Annotated[int, Meta(ge=1, le=100_000)]


class Wall(Struct, frozen=True, omit_defaults=True, gc=False):
    id: int
    points: Polyline
    kind: WallKind = "wall"
    height: Height | None = None  # None is full height
    structure: Structure | None = None  # None is what the ruleset gives its kind
    locked: bool = False
    secret: bool = False  # the players see a wall until it is open
    look: Look | None = None  # what a closed outline is drawn as
    of_rooms: bool = False  # it follows the edge of the painted rooms

    @property
    def prop(self) -> bool:
        """Whether it is a thing, such as a boulder or a tree, and not the side of a room."""
        closed = self.kind == "wall" and self.points[0] == self.points[-1]
        return closed and not self.of_rooms and bool(self.look or length(self.points) < _STONE)


class Floor(Struct, frozen=True, omit_defaults=True):
    """An area. A later one lies on top of an earlier one."""

    points: Outline
    ground: Ground
    depth: Height | None = None  # of water; None is over anyone's head
    terrain: TerrainClass = "light"
    road: bool = False  # it eases the terrain beneath it by a class
    height: Level = 0.0  # above 0 it is raised ground, and below a pit
    stairs: bool = False  # its edges can be crossed, whatever their height
    room: bool = False


class Note(Struct, frozen=True, omit_defaults=True):
    at: Place
    text: Annotated[str, Meta(min_length=1, max_length=5000)]
    secret: bool = True  # for the GM; otherwise a label that all can read


class Lamp(Struct, frozen=True):
    at: Place
    radius: Reach
    colour: str


class Dent(Struct, frozen=True):
    """Damage to a door, or to the stretch of wall around a place."""

    at: Place
    wall: int
    damage: Annotated[int, Meta(ge=0, le=10**9)]


class Template(Struct, frozen=True):
    """An area laid on the map. It runs from `start` as far as `end`."""

    shape: Shape
    start: Place
    end: Place


class Board(Struct, frozen=True, omit_defaults=True):
    size: tuple[Extent, Extent]
    walls: tuple[Wall, ...] = ()
    floors: tuple[Floor, ...] = ()
    lamps: tuple[Lamp, ...] = ()
    rubble: tuple[Polyline, ...] = ()  # where a wall stood before it was broken
    notes: tuple[Note, ...] = ()
    ground: Ground = "stone"
    grid_at: Place = (0.0, 0.0)  # a corner of the grid
    square: Annotated[float, Meta(ge=1e-6, le=FARTHEST)] = 1.0  # the side of a grid square
    picture: str | None = None  # a key into the game's pictures; it covers the whole size
    name: str = ""
    hexes: bool = False  # in place of squares, and as wide

    @property
    def lattice(self) -> Hexes | None:
        return Hexes(self.square, self.grid_at) if self.hexes else None

    @property
    def grain(self) -> float:
        """How much larger than life its ground and scenery are drawn."""
        if self.hexes:
            return self.square / 1.5
        return self.square / 2 if self.square >= _WIDE_SQUARE else 1.0

    @property
    def doors(self) -> list[Wall]:
        return [wall for wall in self.walls if wall.kind == "door"]

    def span(self, a: Place, b: Place) -> float:
        """In metres. Hexes are counted in steps."""
        return hexes.steps(a, b) * hexes.across if (hexes := self.lattice) else math.dist(a, b)

    def holds(self, place: Place) -> bool:
        return 0 <= place[0] <= self.size[0] and 0 <= place[1] <= self.size[1]
