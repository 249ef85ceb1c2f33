"""What a large battle stores: units, their orders, and the posts that individuals hold."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from lanik_qt.model.board import Place

MOST_MEN = 100_000
Men = Annotated[int, Meta(ge=0, le=MOST_MEN)]
Files = Annotated[int, Meta(ge=1, le=2000)]
Grade = Annotated[int, Meta(ge=0, le=40)]
Shift = Annotated[int, Meta(ge=-200, le=200)]
Formation = Literal["closed", "open"]
Cohesion = Literal["closed", "open", "ragged", "dispersed"]
Rank = Literal["soldier", "champion", "second", "leader", "lieutenant", "commander"]
COHESION: tuple[Cohesion, ...] = get_args(Cohesion)


class Unit(Struct, frozen=True, omit_defaults=True):
    """Its fighter is the average man of it, and stands at its middle."""

    men: Men  # who can still fight
    muster: Annotated[int, Meta(ge=1, le=MOST_MEN)]
    files: Files
    formation: Formation = "closed"
    cohesion: Cohesion = "closed"  # it counts for no more than its formation
    morale: Grade = 14
    discipline: Grade = 12
    command: Grade = 6  # its leader’s level in commanding troops
    seconds: Grade = 1  # who can take his place
    supplies: Men | None = None  # in days; None is enough

    # The rest changes in play.
    led: bool = True
    spirit: Shift = 0  # what victories and frights have added to its morale
    outlook: Shift = 0  # what its surroundings added in the last turn
    weariness: Men = 0
    shots: Men = 0  # that each has loosed
    hurt: Annotated[tuple[Men, ...], Meta(max_length=100)] = ()  # wounds in its front rank
    climbing: Grade = 0  # turns at a wall
    reforming: bool = False
    hunted: bool = False
    cut_down: Men = 0  # in flight
    gone: Literal["no", "fled", "surrendered"] = "no"

    @property
    def ranks(self) -> int:
        return -(-max(self.men, self.muster) // self.files)

    @property
    def disorder(self) -> int:
        """The degrees of cohesion that it has lost."""
        return max(0, COHESION.index(self.cohesion) - COHESION.index(self.formation))

    @property
    def degree(self) -> Cohesion:
        return self.cohesion if self.disorder else self.formation

    def restored(self) -> "Unit":
        lasting = self.morale, self.discipline, self.command, self.seconds, self.supplies
        return Unit(self.muster, self.muster, self.files, self.formation, "closed", *lasting)


class Order(Struct, frozen=True, omit_defaults=True):
    """It stands until it has been carried out. With nothing in it, it is to hold."""

    way: Annotated[tuple[Place, ...], Meta(max_length=2000)] = ()
    target: int | None = None
    shoots: bool = False  # at the target, where it would otherwise charge
    wall: Place | None = None
    hurry: bool = False
    facing: Annotated[float, Meta(ge=0, le=360)] | None = None  # at the end of its way


class Post(Struct, frozen=True, omit_defaults=True):
    rank: Rank
    unit: int | None = None
    command: Grade = 6
    site: int | None = None  # of the battle, while he fights man by man on another map
    stood: Place | None = None  # there

    @property
    def of_the_army(self) -> bool:
        return self.rank in ("commander", "lieutenant")

    def apart(self) -> "Post | None":
        """What he still is once he has left his unit."""
        return Post(self.rank, None, self.command) if self.of_the_army else None


def files_for(men: int) -> int:
    """About eight times as wide as deep."""
    return max(1, min(men, round((8 * men) ** 0.5)))
