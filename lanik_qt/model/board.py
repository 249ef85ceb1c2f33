"""The map that fighters stand on."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

FARTHEST = 100_000

Coordinate = Annotated[float, Meta(ge=-FARTHEST, le=FARTHEST)]
Place = tuple[Coordinate, Coordinate]
Extent = Annotated[float, Meta(gt=0, le=FARTHEST)]
Height = Annotated[float, Meta(gt=0, le=1000)]
Polyline = Annotated[tuple[Place, ...], Meta(min_length=2)]
Outline = Annotated[tuple[Place, ...], Meta(min_length=3)]

WallKind = Literal["wall", "hedge", "window", "door"]
Ground = Literal["stone", "grass", "earth", "sand", "wood", "rock", "water"]
Shape = Literal["circle", "cone", "line"]
Structure = Annotated[int, Meta(ge=1, le=100_000)]


class Wall(Struct, frozen=True, omit_defaults=True):
    id: int
    points: Polyline
    kind: WallKind = "wall"
    height: Height | None = None  # None is full height
    structure: Structure | None = None  # None is what the ruleset gives its kind


class Floor(Struct, frozen=True, omit_defaults=True):
    """A patch of different ground. Only water bears on the rules."""

    points: Outline
    ground: Ground
    depth: Height | None = None  # of water; None is over anyone's head


class Lamp(Struct, frozen=True):
    at: Place
    radius: float
    colour: str


class Dent(Struct, frozen=True):
    """Damage to a door, or to the stretch of wall around a place."""

    at: Place
    wall: int
    damage: int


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
    ground: Ground = "stone"
    square: Extent = 1.0  # the side of a grid square
    picture: str | None = None  # a key into the game's pictures; it covers the whole size

    @property
    def doors(self) -> list[Wall]:
        return [wall for wall in self.walls if wall.kind == "door"]
