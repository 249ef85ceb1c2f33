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
Ground = Literal["stone", "grass", "earth", "sand", "wood", "rock"]


class Wall(Struct, frozen=True, omit_defaults=True):
    id: int
    points: Polyline
    kind: WallKind = "wall"
    height: Height | None = None  # None is full height


class Floor(Struct, frozen=True):
    """A patch of different ground. It is drawn, and changes no rule."""

    points: Outline
    ground: Ground


class Lamp(Struct, frozen=True):
    at: Place
    radius: float
    colour: str


class Board(Struct, frozen=True, omit_defaults=True):
    size: tuple[Extent, Extent]
    walls: tuple[Wall, ...] = ()
    floors: tuple[Floor, ...] = ()
    lamps: tuple[Lamp, ...] = ()
    ground: Ground = "stone"
    square: Extent = 1.0  # the side of a grid square
    picture: str | None = None  # a key into the game's pictures; it covers the whole size

    @property
    def doors(self) -> list[Wall]:
        return [wall for wall in self.walls if wall.kind == "door"]
