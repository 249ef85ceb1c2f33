"""Units as blocks on the map, and what is measured between them."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple, Protocol

from lanik_qt.model.marks import Mark, Tone
from lanik_qt.model.plane import Path, Point, Segment, ahead, frame

Face = Literal["front", "flank", "rear"]


class Block(NamedTuple):
    at: Point
    facing: float
    frontage: float
    depth: float

    def place(self, forward: float, right: float = 0.0) -> Point:
        return ahead(ahead(self.at, self.facing, forward), self.facing + 90, right)

    @property
    def outline(self) -> Path:
        """From its front left, along its front."""
        f, r = self.depth / 2, self.frontage / 2
        return tuple(self.place(*at) for at in ((f, -r), (f, r), (-f, r), (-f, -r), (f, -r)))

    def ghost(self, tone: Tone) -> tuple[Mark, Mark]:
        """Where it would stand, with its front marked."""
        return Mark("area", self.outline, tone), Mark("line", self.outline[:2], tone)

    def outside(self, point: Point) -> tuple[float, float]:
        """By how much, along it and across it."""
        forward, right = frame(self.at, self.facing, point)
        return abs(forward) - self.depth / 2, abs(right) - self.frontage / 2

    def holds(self, point: Point, margin: float = 0.0) -> bool:
        return max(self.outside(point)) <= margin

    def side_toward(self, point: Point) -> int:
        """In degrees from its front. The sides part at 45° from its corners."""
        (forward, right), (along, across) = frame(self.at, self.facing, point), self.outside(point)
        if along >= across:
            return 0 if forward >= 0 else 180
        return 90 if right > 0 else 270


FACES: dict[int, Face] = {0: "front", 90: "flank", 180: "rear", 270: "flank"}


class Touch(NamedTuple):
    """How one block meets another."""

    face: Face  # its own
    ends: Segment
    open: float  # metres of contact with nothing between
    walled: float  # and across a wall


class Stop(NamedTuple):
    far: float
    block: int | None = None
    wall: float | None = None  # its height
    crossed: bool = False  # a hedge or a low wall on the way


class Screen(NamedTuple):
    """Between a shooter and his target."""

    solid: float
    soft: float


class Battlefield(Protocol):
    """It follows the blocks as they are placed."""

    @property
    def blocks(self) -> Mapping[int, Block]: ...

    def place(self, id: int, block: Block | None) -> None: ...

    def touches(self) -> Mapping[int, Mapping[int, Touch]]:
        """For each, the enemies that it is in contact with."""

    def touch(self, own: Block, other: Block) -> tuple[Touch, Touch] | None: ...

    def around(self, id: int, within: float) -> list[int]:
        """From middle to middle, itself included."""

    def enemies(self, id: int) -> list[int]:
        """Nearest first."""

    def gap(self, a: int, b: int) -> float: ...

    def advance(
        self,
        id: int,
        degrees: float,
        far: float,
        stops: Callable[[int], bool],
        *,
        files_by: bool = False,
    ) -> Stop:
        """It halts with its front to a wall before its middle, unless it is to file by that."""

    def walls_ahead(self, at: Point, degrees: float, far: float) -> list[float]:
        """How far off they are, the nearest first."""

    def barred(self, a: Point, b: Point) -> bool: ...

    def dressed(self, own: Block, other: Block) -> Block:
        """Square on to the side of the other that it stands off, and in contact."""

    def manned(self, id: int) -> float:
        """The height of the wall that it stands right behind, unless it is outside it."""

    def clear_of_the_wall(self, id: int, block: Block) -> Block:
        """Square on to a wall that it has come up to at a slant, with one wing across it."""

    def screen(self, shooter: int, target: int) -> Screen: ...

    def route(self, a: Point, b: Point) -> Path:
        """Round the walls if there is a way, or else straight. It leaves out the start."""

    def crowded(self, block: Block) -> bool: ...
