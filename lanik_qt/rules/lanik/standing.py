"""Where a fighter stands in the turn order and in his fight."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from lanik_qt.model.board import Place
from lanik_qt.model.state import MOST_WOUNDS, Fighter, Name, Status
from lanik_qt.rules.play import Play

# In place of a fighter's id: the holder of a net's grip, or the target of a blow at a wall.
NO_ONE = 0

Count = Annotated[int, Meta(ge=0, le=10**9)]
# The damage die has a side for each point, and the card lists them all.
Points = Annotated[int, Meta(ge=-10 * MOST_WOUNDS, le=10 * MOST_WOUNDS)]
Settled = Literal["close", "duel"]
Switch = Literal["close", "open", "part", "break", "rejoin", "wedge", "throw back", "retake"]


class Effect(Struct, frozen=True, omit_defaults=True):
    """What a blow does to its victim besides damage."""

    kind: Literal["knock out", "grip", "unsteady", "disarm", "wound mount"] | Switch
    by: int
    amount: int = 0
    at: Place | None = None


class Stare(Struct, frozen=True):
    """A psychic duel under way."""

    rival: int
    points: int = 0
    exchanges: int = 0


class Clocks(Struct, frozen=True, omit_defaults=True, gc=False):
    """Segments counted toward each thing that happens from time to time."""

    concussion: Count = 0
    bleeding: Count = 0
    exertion: Count = 0
    rest: Count = 0
    checks: Count = 0  # fatigue checks passed since the last failure
    dies_in: Count | None = None  # minutes, on the clock of his bleeding
    others: tuple[tuple[Name, Annotated[float, Meta(ge=0, le=1e10)]], ...] = ()


class Standing(Struct, Status, frozen=True, omit_defaults=True, gc=False):
    foe: int | None = None  # whom he has come to blows with
    role: Literal["attack", "defend"] | None = None  # in a duel with that foe
    arrived: int = 0  # later arrivals have higher numbers
    aim: int | None = None  # whom he last shot at, or is charging
    run_up: float = 0.0  # of a charge that is still under way
    loading: Count | None = None  # one man's segments of work left; None before the first shot
    risen: int = 0  # segments until he ducks again
    reeling: bool = False  # he took damage in the previous segment
    step: float = 0.0  # what is left of the step that he earned as a loner
    switched: tuple[int, Settled] | None = None  # against whom, and to what
    # Who holds him, by how many points.
    grips: Annotated[tuple[tuple[int, Points], ...], Meta(max_length=100)] = ()
    unsteady: bool = False  # his weapon was nearly knocked away
    tries: Literal["switch", "assassinate", "impact"] | None = None  # with his next attack
    holding: bool = False  # he waits for the GM's word
    fought: int = 0  # segments for which his last blow, given or taken, is still recent
    fleeing: bool = False
    quarry: int | None = None  # who fled from him
    stare: Stare | None = None
    clocks: Clocks = Clocks()

    # The rest lasts one segment.
    declared: int | None = None  # whom his player has chosen to strike at
    moved: float = 0.0
    retreated: float = 0.0
    struck: tuple[int, ...] = ()
    wounded: tuple[int, ...] = ()
    spent: bool = False  # he used the segment for something other than a blow
    shot: bool = False
    sprung: bool = False  # he has struck while unnoticed
    hurt: bool = False
    staggered: bool = False  # hurt by a blow that took effect at once
    pending: Points = 0  # damage that takes effect when the segment ends
    later: tuple[Effect, ...] = ()  # and what else does
    stooping: int | None = None  # for this dropped weapon

    @property
    def acted(self) -> bool:
        return self.spent or bool(self.struck)

    @property
    def grip(self) -> int:
        return sum(points for _, points in self.grips) if self.grips else 0


standing_of: Callable[[Fighter], Standing] = attrgetter("status")


def off_the_field(fighter: Fighter) -> Fighter:
    old = standing_of(fighter)
    nets = tuple(grip for grip in old.grips if grip[0] == NO_ONE)
    kept = Standing(loading=old.loading, grips=nets, holding=old.holding, clocks=old.clocks)
    return replace(fighter, status=kept)


def unbidden(fighter: Fighter) -> Fighter:
    return replace(fighter, status=replace(standing_of(fighter), holding=False))


def lose_grips(play: Play, *holders: int, on: Iterable[int] | None = None) -> None:
    """On those fighters, or on all."""
    for id in list(play.fighters if on is None else on):
        grips = standing_of(play.fighters[id]).grips
        if grips and not dict(grips).keys().isdisjoint(holders):
            note(play, id, grips=tuple(grip for grip in grips if grip[0] not in holders))


def note(play: Play, id: int, **fields: Any) -> None:
    """Changes a fighter's standing."""
    fighter = play.fighters[id]
    play.fighters[id] = replace(fighter, status=replace(standing_of(fighter), **fields))
