"""Itemised scores, and the lines of the log that carry them."""

from collections.abc import Container, Iterable
from operator import attrgetter
from typing import Annotated, Literal

from msgspec import Meta, Struct

from lanik_qt.model.board import Reach
from lanik_qt.model.plane import Path

Origin = Literal["book", "derived", "house"]
ReportKind = Literal["hit", "miss", "fall", "order", "move", "gm", "end"]
# One of a fighter's attacks in a segment: his id, and how many he made before it.
StrikeId = tuple[int, int]
Amount = Annotated[int, Meta(ge=-(2**53), le=2**53)]
_VALUE = attrgetter("value")
HARMLESS = "0"
TAKEN_BACK = "taken back"  # as an effect: the last blow that hurt the actor did not, after all


class Part(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    name: str
    value: Amount
    origin: Origin
    secret: bool = False  # from the players


class Score(Struct, frozen=True, array_like=True, gc=False):
    name: str
    parts: tuple[Part, ...]

    @property
    def total(self) -> int:
        return sum(map(_VALUE, self.parts))


def score(name: str, *parts: Part | None) -> Score:
    """A score of those parts that apply and are not zero."""
    return Score(name, tuple([part for part in parts if part and part.value]))


def signed(value: int) -> str:
    return f"{value:+d}".replace("-", "−")


def itemised(score: Score) -> str:
    marks = {"book": "", "derived": " (derived)", "house": " (house)"}
    parts = ", ".join(f"{p.name} {signed(p.value)}{marks[p.origin]}" for p in score.parts)
    name = f"{score.name} has" if score.name[-1:].isdigit() else score.name
    return f"{name} {score.total}: {parts or 'nothing'}"


class Report(Struct, frozen=True, omit_defaults=True, gc=False):
    kind: ReportKind
    text: str
    detail: str = ""
    scores: tuple[Score, ...] = ()
    actor: int | None = None
    target: int | None = None
    damage: Amount = 0
    strike: StrikeId | None = None
    effect: str = ""  # shown on the map in place of the damage
    at: tuple[Reach, Reach] | None = None  # where it struck, if not on a fighter
    roll: Amount | None = None  # of an attack, whose first scores are the actor’s and the target’s
    way: tuple[tuple[Reach, Reach], ...] = ()  # that the actor took
    check: bool = False  # the roll does no damage
    public: bool = False  # all players hear of it, wherever they are
    secret: bool = False  # none does
    private: bool = False  # it gives away his numbers or his mind, so only his own party does

    def withheld(self, party: Container[int]) -> bool:
        """From the players, wherever they are."""
        theirs = self.private and (self.actor or self.target or 0) not in party
        return not self.public and (self.kind == "gm" or self.secret or theirs)

    def felt_by(self, party: Container[int | None]) -> bool:
        """They know of it even if they did not see who did it."""
        return bool(self.actor and self.damage) and self.target in party

    @property
    def attack(self) -> bool:
        """Feats number their dice below 0."""
        return self.strike is not None and self.strike[1] >= 0

    @property
    def harm(self) -> int:
        """The points of a grip or a manoeuvre are none."""
        return 0 if self.effect else self.damage

    @property
    def harmless(self) -> bool:
        """It hit, so that the scores for damage came into play, but did none."""
        landed = self.attack and self.kind == "miss" and len(self.scores) > 2
        return landed or self.effect == HARMLESS

    @property
    def effect_told(self) -> str:
        """For a copy that lacks the scores."""
        return self.effect or HARMLESS * self.harmless

    @property
    def blow(self) -> bool:
        """An attack, or all that a unit did to another in a turn, which has no one roll."""
        clash = (self.strike, self.roll) == (None, None) and self.kind in ("hit", "miss")
        return self.attack or (clash and None not in (self.actor, self.target or self.at))


def ways_taken(reports: Iterable[Report]) -> dict[int, Path]:
    ways: dict[int, Path] = {}
    for report in reports:
        if report.way and report.actor is not None:
            ways[report.actor] = ways.get(report.actor, ()) + report.way
    return ways
