"""A game at one moment."""

from collections.abc import Container, Iterable, Mapping
from functools import cached_property
from operator import attrgetter
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from lanik_qt.model.board import FARTHEST, Board, Dent, Outline, Place, Template
from lanik_qt.model.units import Order, Post, Unit

MOST_FIGHTERS = 5000
MOST_WOUNDS = 100_000
MOST_SEGMENTS = 1_000_000

Size = Literal["tiny", "small", "medium", "large", "huge", "giant", "gargantuan"]
Posture = Literal["standing", "crouching", "lying"]
Light = Literal["day", "moonlight", "starlight", "dark"]
Fog = Literal["sight", "by hand", "off"]
Temperament = Literal["disciplined", "berserk", "cautious", "skirmisher"]
Emblem = Literal[
    "sword", "dagger", "axe", "club", "spear", "bow", "claw", "fist", "net",
    "machine", "ram", "wing", "skull", "snake", "horse", "stone", "gun", "tank",
]  # fmt: skip
TEMPERAMENTS: tuple[Temperament, ...] = get_args(Temperament)
SIZES: tuple[Size, ...] = get_args(Size)
POSTURES: tuple[Posture, ...] = get_args(Posture)
LIGHTS: tuple[Light, ...] = get_args(Light)

Name = Annotated[str, Meta(min_length=1, max_length=200)]
Facing = Annotated[float, Meta(ge=-3600, le=3600)]
HIGHEST = 1000.0  # metres
Elevation = Annotated[float, Meta(ge=-1000, le=HIGHEST)]
Wounds = Annotated[int, Meta(ge=0, le=MOST_WOUNDS)]
Wind = Annotated[int, Meta(ge=0, le=12)]
Segments = Annotated[int, Meta(ge=0, le=MOST_SEGMENTS)]
Counted = Annotated[int, Meta(ge=0, le=2**53)]
Torch = Annotated[float, Meta(ge=0, le=1000)]
Portrait = Annotated[bytes, Meta(max_length=200_000)]  # a small JPEG
Ticket = Annotated[int, Meta(ge=0, le=2**48)]
Bonus = Annotated[int, Meta(ge=-100, le=100)]

Value = bool | int | float | str | None
House = Mapping[str, float]
_UNIT, _SIDE = attrgetter("unit"), attrgetter("side")


def among(side: str, sides: Iterable[str]) -> bool:
    return side.casefold() in map(str.casefold, sides)


def allies_of(side: str, alliances: Iterable[tuple[str, ...]]) -> tuple[str, ...]:
    """The sides that fight as one with this one, itself included."""
    return next((sides for sides in alliances if among(side, sides)), (side,))


def any_units(fighters: Mapping[int, "Fighter"]) -> bool:
    return any(map(_UNIT, fighters.values()))


class Sheet:
    """Marks the ruleset's own record of what a fighter is and carries."""

    __slots__ = ()


class Status:
    """Marks the ruleset's own record of where a fighter is in the turn order."""

    __slots__ = ()


class Item:
    """Marks the ruleset's own record of a thing that can lie on the map."""

    __slots__ = ()


class Dropped(Struct, frozen=True, omit_defaults=True):
    id: int
    at: Place
    name: Name
    emblem: Emblem  # it names a file
    item: Item
    lurker: int | None = None  # who let it fall unseen, and whom it would give away


class Modifier(Struct, frozen=True, omit_defaults=True):
    """A blessing, a curse or whatever else the GM names."""

    name: Name
    attack: Bonus = 0
    defense: Bonus = 0
    damage_attack: Bonus = 0
    damage_defense: Bonus = 0
    segments: Segments = 0  # that it still lasts, this one included; 0 is until it is lifted


class Mind(Struct, frozen=True, omit_defaults=True, gc=False):
    """What the app remembers for a fighter whom it plays."""

    lead: Place | None = None  # where he last saw an enemy, or means to look for one
    stung: Place | None = None  # where he was shot at from, in this segment or the last
    # The rest lasts one segment.
    sent: Place | None = None  # by the GM, in place of the plan
    lent: bool = False  # to the app
    played: bool = False


class Tie(Struct, frozen=True):
    """Which character a fighter is. While the roster has the same ticket, the map has that part."""

    character: Name
    arms: Ticket = 0
    harm: Ticket = 0


class Fighter(Struct, frozen=True, omit_defaults=True, gc=False):
    id: Counted
    name: Name
    side: Name
    at: Place
    sheet: Sheet
    status: Status
    facing: Facing = 0.0
    size: Size = "medium"
    posture: Posture = "standing"
    elevation: Elevation = 0.0
    wounds: Wounds = 0
    hidden: bool = False
    enters: Segments = 0  # the segment in which he comes as a reinforcement; 0 once he is here
    modifiers: tuple[Modifier, ...] = ()
    ground: Elevation = 0.0  # the height of the land beneath him
    torch: Torch = 0.0  # how far the light that he carries falls
    temperament: Temperament = "disciplined"
    automatic: bool = False
    routed: bool = False
    mind: Mind = Mind()
    unnoticed: bool = False  # by his enemies, as he has crept up
    portrait: Portrait = b""
    tie: Tie | None = None
    unit: Unit | None = None
    order: Order | None = None
    post: Post | None = None

    @property
    def heading(self) -> float:
        """The way that he faces, or has been ordered to."""
        return self.facing if not self.order or self.order.facing is None else self.order.facing

    @property
    def from_the_ranks(self) -> bool:
        """He is a nameless man of a unit, in a contact."""
        return bool(self.post and self.post.rank == "soldier")

    @property
    def lurks(self) -> bool:
        return self.hidden or self.unnoticed

    @property
    def aloft(self) -> bool:
        return self.elevation > self.ground

    @property
    def concealed(self) -> bool:
        """From the players: he is hidden, or has yet to come."""
        return bool(self.hidden or self.enters)

    def moved_to(self, at: Place, ground: float) -> "Fighter":
        """On his feet he follows the land. Aloft he keeps his height until it rises to him."""
        elevation = (
            max(self.elevation, ground) if self.aloft else ground + self.elevation - self.ground
        )
        at = max(-FARTHEST, min(FARTHEST, at[0])), max(-FARTHEST, min(FARTHEST, at[1]))
        return replace(self, at=at, ground=ground, elevation=max(-1000, round(elevation, 6)))


class Override(Struct, frozen=True):
    """The GM's word in place of a measurement. With no actor it holds against everyone."""

    actor: int | None
    target: int
    fact: str
    value: Value


class Patch(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """Ground that was explored or revealed, or else covered again."""

    rings: Annotated[tuple[Outline, ...], Meta(min_length=1)]  # its outline, then its holes
    shown: bool = True
    explored: bool = False  # by the party's sight, which does not show who stands there now


class Site(Struct, frozen=True, omit_defaults=True):
    """A map that is not in play, with all that is on it. The fields are those of a game."""

    board: Board
    fighters: dict[int, Fighter] = {}
    segment: Counted = 1
    wind: Wind = 0
    light: Light = "day"
    open_doors: frozenset[int] = frozenset()
    overrides: tuple[Override, ...] = ()
    pairings: tuple[tuple[int, int], ...] = ()
    dropped: tuple[Dropped, ...] = ()
    dents: tuple[Dent, ...] = ()
    templates: tuple[Template, ...] = ()
    fog: Fog = "sight"
    patches: tuple[Patch, ...] = ()


class Game(Struct, frozen=True, omit_defaults=True, dict=True):
    title: str
    ruleset: str
    board: Board
    fighters: dict[int, Fighter]
    seed: int
    next_id: Counted = 1
    segment: Counted = 1
    wind: Wind = 0
    light: Light = "day"
    open_doors: frozenset[int] = frozenset()
    player_sides: tuple[str, ...] = ("heroes",)
    overrides: tuple[Override, ...] = ()
    pairings: tuple[tuple[int, int], ...] = ()  # who fights whom by the GM's word, newest first
    house: dict[str, float] = {}  # only the house numbers that the GM changed
    options: frozenset[str] = frozenset()  # the optional rules in force
    alliances: tuple[tuple[str, ...], ...] = ()
    neutral: tuple[str, ...] = ()
    dropped: tuple[Dropped, ...] = ()
    dents: tuple[Dent, ...] = ()
    templates: tuple[Template, ...] = ()
    fog: Fog = "sight"
    patches: tuple[Patch, ...] = ()
    free_rolls: Counted = 0  # counted, so that each has dice of its own
    lull: Segments = 0  # segments of automatic play in which no one was hurt
    site: int = 1  # the number of the map in play
    other_sites: dict[int, Site] = {}

    @cached_property
    def embattled(self) -> bool:
        """A map with a unit on it is a battlefield, and is played in turns and by orders."""
        return any_units(self.fighters)

    @property
    def sites(self) -> dict[int, Site]:
        here = Site(*(getattr(self, name) for name in Site.__struct_fields__))
        return dict(sorted((self.other_sites | {self.site: here}).items()))

    @property
    def on_all_maps(self) -> dict[int, Fighter]:
        return {id: one for site in self.sites.values() for id, one in site.fighters.items()}

    def site_name(self, site: int) -> str:
        board = self.board if site == self.site else self.other_sites[site].board
        return board.name or f"Map {site}"

    def turned_to(self, site: int) -> "Game":
        others = self.sites
        return replace(self, **asdict(others.pop(site)), site=site, other_sites=others, lull=0)

    def keeps_secret(self, one: Fighter) -> bool:
        """From the players, wherever he stands. They know of their own who sneak."""
        return one.concealed or (one.unnoticed and not among(one.side, self.player_sides))

    def allies(self, side: str) -> tuple[str, ...]:
        return allies_of(side, self.alliances)

    @cached_property
    def sides(self) -> list[str]:
        """The players' sides first, then the rest in order of appearance."""
        players = {side.casefold() for side in self.player_sides}
        sides = dict.fromkeys(map(_SIDE, self.fighters.values()))
        return sorted(sides, key=lambda side: side.casefold() not in players)

    def side_number(self, side: str) -> int:
        """0 is the players' first side, whether or not it is on the map. A new side comes last."""
        known = (*self.player_sides[:1], *self.sides, side)
        return list(dict.fromkeys(name.casefold() for name in known)).index(side.casefold())

    def overrides_without(self, ids: Container[int]) -> tuple[Override, ...]:
        """An override stands in for a measurement, so it ends when either fighter moves."""
        return tuple(o for o in self.overrides if o.actor not in ids and o.target not in ids)
