"""What the card says of an attack, a feat or a duel before any die is rolled."""

from msgspec import Struct
from msgspec.structs import replace

from lanik_qt.model.commands import Attack, Batter
from lanik_qt.model.facts import Cover
from lanik_qt.model.marks import Mark
from lanik_qt.model.reports import Score
from lanik_qt.model.state import Value
from lanik_qt.rules.dice import or_less, or_more
from lanik_qt.rules.forms import Field


class Measurement(Struct, frozen=True):
    """A fact that the GM can override."""

    field: Field
    value: Value
    overridden: bool
    of_target: bool  # it describes the target alone, whoever attacks him


class Choice(Struct, frozen=True):
    """What an attack would do with one kind of damage."""

    kind: str
    chance: float | None  # of any effect; None if it cannot be made so
    effect: str  # or why not


class Odds(Struct, frozen=True):
    """Of a duel to the end."""

    a_wins: float
    b_wins: float
    both_fall: float
    segments: float  # on average
    runs: int = 0  # that it was estimated from; 0 if it is exact
    why: str = ""  # it is not exact


class Insight(str):
    """A note that rests on the target's own numbers, which a player may not know."""

    __slots__ = ()


class Outlook(Struct, frozen=True):
    """What the card says of an attack or a feat before it is made."""

    title: str
    figure: str = ""  # in large type
    lines: tuple[str, ...] = ()  # up to three, beside it
    scores: tuple[Score, ...] = ()
    notes: tuple[str, ...] = ()
    reason: str | None = None  # why it cannot be done
    advice: str | None = None  # why it takes the GM's leave
    marks: tuple[Mark, ...] = ()
    style: str = ""
    kind: str = ""
    choices: tuple[Choice, ...] = ()
    cover: Cover | None = None


class Assessment(Struct, frozen=True):
    """An attack, explained before any die is rolled."""

    attack: Attack | Batter
    title: str
    style: str
    kind: str  # of damage
    choices: tuple[Choice, ...]
    reason: str | None  # why the rules forbid it
    advice: str | None  # why it is not his turn
    facts: dict[str, Value]
    scores: dict[str, Score]  # in opposed pairs
    needed: int
    test: str  # the roll in words
    chance: float
    damage_roll: str
    purpose: str  # of the damage, to follow its chance: "to hurt"
    damage: dict[int, float]  # the whole distribution, misses included
    notes: tuple[str, ...]
    measurements: tuple[Measurement, ...]
    marks: tuple[Mark, ...]
    cover: Cover | None = None
    deliberate: bool = False  # never what a plain click means
    at_once: bool = False  # all in this fight strike together, so a player declares it
    declares: bool = False  # so does the GM, unless he forces it
    upward: bool = False  # the die must show `needed` or more

    @property
    def needs(self) -> str:
        return or_more(self.needed) if self.upward else or_less(self.needed)

    @property
    def allowed(self) -> bool:
        return self.reason is None and self.advice is None

    @property
    def outlook(self) -> Outlook:
        scores = tuple(self.scores.values())
        harm = f"Damage {self.damage_roll} · {1 - self.damage.get(0, 0):.0%} {self.purpose}"
        return Outlook(
            self.title,
            f"{self.chance:.0%}",
            (f"Needs {self.needs}", self.test, harm),
            scores if any(score.parts for score in scores[2:]) else scores[:2],
            *(self.notes, self.reason, self.advice, self.marks),
            *(self.style, self.kind, self.choices, self.cover),
        )

    @property
    def guess(self) -> Outlook:
        """For an assessment that was made on the target's looks alone."""
        needs = f"{self.needed}, {'plus' if self.upward else 'less'} his skill and gear"
        if self.upward and self.needed < 1:
            needs = "his skill and gear" + f", less {-self.needed}" * bool(self.needed)
        lines = (
            f"Needs {needs}".replace("-", "−"),
            f"{self.chance:.0%} against one who has neither:",
            self.test,
        )
        choices = (
            c if c.chance is None else Choice(c.kind, None, "can be tried") for c in self.choices
        )
        notes = tuple(note for note in self.notes if not isinstance(note, Insight))
        known = replace(self.outlook, figure="?", lines=lines, notes=notes, choices=tuple(choices))
        attack, defense, *rest = known.scores[:3]  # his armor is only a stand-in
        defense = replace(defense, name="defense by looks")
        return replace(known, scores=(attack, defense, *rest))

    @property
    def kinds(self) -> list[str]:
        """Those that he could choose."""
        return [choice.kind for choice in self.choices if choice.chance is not None]
