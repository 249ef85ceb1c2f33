"""What the map measures. Facts carry their evidence, so that the scene can draw why."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from lanik_qt.model.blocks import Battlefield, Block
from lanik_qt.model.board import Board, Dent, Ground, Template, TerrainClass, Wall
from lanik_qt.model.plane import SLACK_DEGREES, Path, Point, Segment, angle_between, bearing

ShelterKind = Literal["open", "wall", "niche", "corridor", "narrow"]


class Footing(Struct, frozen=True):
    terrain: TerrainClass = "light"
    depth: float = 0.0  # of water


class Surface(Struct, frozen=True):
    ground: Ground
    road: bool = False


class Tread(Struct, frozen=True):
    """A stretch of a straight line that is all of one height and footing."""

    start: float  # metres along it
    end: float
    height: float
    footing: Footing


class Body(Struct, frozen=True, gc=False):
    """A fighter as the geometry sees him."""

    id: int
    side: str  # allied sides share one name
    at: Point
    facing: float
    width: float
    height: float
    posture_height: float
    elevation: float
    weapon_length: float
    mounted: bool
    forms_line: bool
    fallen: bool  # or for any other reason not in play
    neutral: bool = False  # he is no one's enemy
    aloof: bool = False  # no hand combat ties him down
    beaten: bool = False  # he keeps no fight going for his side
    awaited: bool = False  # a reinforcement who has yet to come
    aloft: bool = False  # above the ground, on the wing or on a wall
    stride: float = 0.0  # the highest ledge that he can step up or down
    torch: float = 0.0  # how far the light that he carries falls
    dark_sight: bool = False
    blind: bool = False
    block: tuple[float, float] | None = None  # the frontage and depth of a unit

    def opposes(self, other: "Body") -> bool:
        return self.side != other.side and not (self.neutral or other.neutral)

    def level_with(self, other: "Body") -> bool:
        """Neither is wholly above the other."""
        return -self.height < self.elevation - other.elevation < other.height

    @property
    def radius(self) -> float:
        return self.width / 2

    @property
    def reach(self) -> float:
        return self.weapon_length + self.width / 2

    @property
    def as_block(self) -> Block:
        return Block(self.at, self.facing, *(self.block or (self.width, self.width)))

    @property
    def unturned(self) -> "Body":
        """For what does not depend on his facing, and so need not be measured again."""
        return replace(self, facing=0.0) if self.facing else self

    def off_front(self, point: Point) -> float:
        """How far he would have to turn to face the point."""
        return angle_between(self.facing, bearing(self.at, point))

    def faces(self, point: Point, arc: float) -> bool:
        """Whether it lies in a front of so many degrees."""
        return self.off_front(point) <= arc / 2 + SLACK_DEGREES


class Contact(Struct, frozen=True, gc=False):
    """How one fighter stands to another."""

    gap: float
    reaches: bool  # his own weapon reaches
    reached: bool  # the other's does
    darts_in: bool  # on the level and in the clear, the shorter weapon may attack too
    walled: bool  # something between them is too high for him to fight over
    level: bool  # they stand on the level and in the clear, whoever rides

    @property
    def engaged(self) -> bool:
        return self.reaches or self.reached

    @property
    def may_strike(self) -> bool:
        return self.reaches or (self.reached and self.darts_in)


class Shelter(Struct, frozen=True, gc=False):
    kind: ShelterKind
    walls: tuple[Path, ...] = ()
    spans: tuple[Segment, ...] = ()  # the distances that decided it
    axis: float | None = None  # the bearing of a passage that is open at both ends


class Link(Struct, frozen=True, gc=False):
    """Two neighbours in a line."""

    left: int
    right: int
    gap: bool
    wedged: tuple[int, ...]  # enemies who stand in the gap


class Line(Struct, frozen=True, gc=False):
    members: tuple[int, ...]  # from their left to their right
    links: tuple[Link, ...]
    gaps: tuple[Link, ...]  # those of them that are
    rear: frozenset[int]  # those with another line right in front
    exposed: tuple[int, ...]  # end men with room for an enemy beside them: 0 is left, -1 right


class Lane(Struct, frozen=True):
    start: Point
    end: Point  # where the charger would stand at contact
    run_up: float
    stop: Point | None  # where something is in the way
    blocker: int | None  # who is, if it is a body


class Cover(Struct, frozen=True):
    solid: float
    soft: float
    cone: Path  # the shooter and the two edges of the target
    barriers: tuple[Segment, ...]
    # The hidden parts, in a unit square that stands for the target's outline, y up.
    solid_shadows: tuple[Path, ...]
    soft_shadows: tuple[Path, ...]
    aspect: float  # width over height of that outline


class Group(Struct, frozen=True):
    members: tuple[int, ...]
    spacing: float  # mean distance to the nearest neighbour, in widths


class WallSpot(Struct, frozen=True):
    wall: Wall
    at: Point

    @property
    def name(self) -> str:
        """Players may read it, so a secret door is a wall."""
        return "wall" if self.wall.secret else self.wall.kind


class Inside(Struct, frozen=True):
    """Who is under a template."""

    outline: Path
    caught: tuple[int, ...]
    shielded: tuple[int, ...]  # a high wall stands between them and its start


class Survey(Hashable, Protocol):
    """The measurements of one position, taken when first asked for."""

    @property
    def bodies(self) -> Mapping[int, Body]: ...

    @property
    def contacts(self) -> Mapping[int, Mapping[int, Contact]]:
        """For each engaged fighter, the enemies that he is engaged with."""

    @property
    def lines(self) -> tuple[Line, ...]: ...

    def contact(self, actor: int, target: int) -> Contact: ...

    def distance(self, actor: int, target: int) -> float:
        """Centre to centre, including height."""

    def enemies(self, actor: int) -> list[int]:
        """Those still standing, nearest first."""

    def around(self, bodies: Iterable[Body]) -> set[int]:
        """These, and all whose hand combat they could get in the way of."""

    def by_doors(self, doors: Iterable[int]) -> set[int]:
        """All whose reach or shelter these could bear on."""

    def screened(self, actor: int, target: int) -> bool:
        """Whether another body stands between the two."""

    def shelter(self, id: int) -> Shelter: ...

    def lane(self, actor: int, target: int) -> Lane: ...

    def in_view(self, actor: int, target: int) -> bool:
        """A quick look at the target's middle and edges, for high walls only."""

    def cover(self, shooter: int, target: int, *, risen: bool = False) -> Cover: ...

    def group(self, shooter: int, target: int) -> Group: ...

    def follow(self, leader: int, to: Point, followers: Collection[int]) -> dict[int, Point]:
        """Where those around a fighter end up when he steps to a new place."""

    def near(self, point: Point, within: float) -> list[int]:
        """Those still standing whose edge comes this close, nearest first."""

    def room(self, id: int, wish: Point, passable: Collection[int] = ()) -> Point | None:
        """The nearest place where he fits."""

    def room_beside(self, id: int) -> Point | None:
        """The nearest place where he fits that is neither over a drop nor in deeper water."""

    def way_clear(self, id: int, to: Point) -> bool:
        """Whether he can squeeze straight there, past walls and bodies."""

    def walled(self, a: Point, b: Point) -> bool: ...

    def chase(self, id: int, quarry: int, most: float) -> Path:
        """His way toward another, along walls and around bodies, for at most this far."""

    def free_run(self, ids: Collection[int], degrees: float, most: float) -> float:
        """How far they can all go together."""

    def flung(self, start: Point, degrees: float, far: float) -> Point:
        """Where a thing comes to rest that slides over the ground."""

    def height(self, point: Point) -> float:
        """Of the land."""

    def footing(self, point: Point) -> Footing: ...

    def stretches(self, path: Path) -> list[tuple[float, Footing]]:
        """The path in lengths of one footing each."""

    def surface(self, point: Point) -> Surface: ...

    def profile(self, a: Point, b: Point) -> list[Tread]:
        """The land along a straight line."""

    def hurdles(self, a: Point, b: Point) -> list[tuple[float, float]]:
        """How far along it each wall stands, and the height of its top. The nearest comes first."""

    def cover_at(self, watcher: int, id: int, place: Point) -> float | None:
        """The share of him that would be hidden there; None if all is behind something solid."""

    def sees(self, viewer: Body, other: Body) -> bool:
        """His middle or an edge, light aside."""

    def lit(self, point: Point, moved: Body | None = None, above: float = 0.0) -> bool:
        """Whether a lamp or a torch shines so far `above` there. One may be `moved` elsewhere."""

    def wall_at(self, point: Point, within: float) -> WallSpot | None: ...

    def shuts_off(self, actor: int, spot: WallSpot) -> bool:
        """Whether another wall stands between him and the spot."""

    def breached(self, board: Board, spot: WallSpot, width: float) -> Board:
        """The board with that door gone, or a hole this wide in that wall."""

    def still_there(self, dents: Iterable[Dent]) -> tuple[Dent, ...]:
        """Those that are on a wall, each with the id that it has now."""

    def inside(self, template: Template) -> Inside: ...

    def battlefield(self, ids: Iterable[int]) -> Battlefield:
        """With these on it, each as a block."""
