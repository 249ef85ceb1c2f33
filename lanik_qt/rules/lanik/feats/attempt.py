"""What all feats share."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar

from msgspec.structs import replace

from lanik_qt.model.commands import Feat
from lanik_qt.model.errors import BadInput
from lanik_qt.model.marks import Mark, Tone
from lanik_qt.model.plane import SLACK, Path, Point, toward
from lanik_qt.model.reports import Report, Score, StrikeId, signed
from lanik_qt.model.state import Value, among
from lanik_qt.rules.cards import Outlook
from lanik_qt.rules.dice import Throw, or_less
from lanik_qt.rules.forms import FeatForm, Field
from lanik_qt.rules.lanik import moves, tables
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.kinds import unable
from lanik_qt.rules.lanik.physique import encumbrance, paces
from lanik_qt.rules.lanik.sheet import write
from lanik_qt.rules.lanik.standing import note
from lanik_qt.rules.play import Play

_WAIT = "Space lets a segment pass, and Shift+Space a minute."
Term = tuple[Field, Value]


class Refused(BadInput):
    """It cannot be done at all."""


def one_of(key: str, label: str, *choices: str, first: str = "", catalogue: str = "") -> Term:
    field = Field(key, label, "choice", choices=choices, catalogue=catalogue)
    return field, first or choices[0]


def tick(key: str, label: str) -> Term:
    return Field(key, label, "flag"), False


def amount(
    key: str, label: str, first: float | None, low: float, high: float, blank: str = ""
) -> Term:
    return Field(key, label, "number", low, high, blank=blank), first


def whole(key: str, label: str, first: int | None, low: int, high: int, blank: str = "") -> Term:
    return Field(key, label, "whole", low, high, blank=blank), first


class Attempt(ABC):
    form: ClassVar[FeatForm]
    walks_off: ClassVar[bool] = False  # of his own will, which in a fight may be flight

    def __init__(self, battle: Battle, feat: Feat) -> None:
        self.battle, self.feat, self.house = battle, feat, battle.house
        self.terms: dict[str, Any] = {field.key: first for field, first in self.form.terms}
        self.terms |= feat.terms
        self.prepare()

    @abstractmethod
    def prepare(self) -> None:
        """Measures, and raises `Refused` if there is nothing to weigh."""

    @abstractmethod
    def outlook(self) -> Outlook: ...

    @abstractmethod
    def do(self, play: Play) -> None: ...

    def objection(self) -> str | None:
        """What stands against it, unless the GM allows it."""
        return None

    def chosen(self) -> list[int]:
        """Those of the selected who are alive and here."""
        battle = self.battle
        if ids := [id for id in self.feat.ids if battle.lives(id)]:
            return ids
        raise Refused(
            "Select someone who is alive." if self.feat.ids else "Select a fighter first."
        )

    def strike(self, id: int) -> StrikeId:
        """No two feats share their dice."""
        return id, -10 - self.battle.game.free_rolls

    def told_openly(self, id: int, check: Score) -> bool:
        """Whether the table may see it: the party's own, with nothing secret in it."""
        own = among(self.battle.fighters[id].side, self.battle.game.player_sides)
        return own and not any(part.secret for part in check.parts)

    def check(self, play: Play, id: int, check: Score, passes: str, fails: str) -> int:
        """Rolls it, and returns the margin. 0 is the narrowest success."""
        name, strike = self.battle.name(id), self.strike(id)
        needed = or_less(check.total)
        prompt = f"{check.name.capitalize()} for {name}, needs {needed}"
        roll = play.dice.roll(Throw(strike, f"check {len(play.reports)}", 20, prompt))
        margin, secret = check.total - roll, not self.told_openly(id, check)
        play.tell(
            Report(
                "order" if margin >= 0 else "miss",
                f"{name} {passes if margin >= 0 else fails}",
                f"Needed {needed}, rolled {roll}: a margin of {signed(margin)}.",
                (check,),
                actor=id,
                strike=strike,
                roll=None if secret else roll,
                check=True,
                secret=secret,
            )
        )
        return margin


class Going(Attempt):
    """A feat of one fighter toward a place on the map."""

    walks_off = True
    willing: ClassVar[bool] = True
    stays_low: ClassVar[bool] = False
    stays_up: ClassVar[bool] = False  # on a roof or rampart

    def __init__(self, battle: Battle, feat: Feat) -> None:
        if len(feat.ids) != 1:
            raise Refused("Select one fighter.")
        self.id = id = feat.ids[0]
        self.fighter, self.body = battle.fighters[id], battle.bodies[id]
        self.name, self.sheet, self.survey = self.fighter.name, battle.sheet(id), battle.survey
        if self.sheet.machine or self.body.awaited:
            raise Refused(f"{self.name} cannot do that.")
        if self.willing and (why := unable(battle, id)):
            raise Refused(f"{why} {_WAIT}" if self.sheet.busy else why)
        if len(feat.way) < 2:
            raise Refused(self.form.about)
        self.start, self.end = self.body.at, feat.way[-1]
        self.far = math.dist(self.start, self.end)
        self.load = encumbrance(self.sheet, battle.house)
        self.load_words = f"{tables.LOADS[self.load]} encumbrance"
        self.walked = 0.0  # to the feat and on from it, as on firm ground
        super().__init__(battle, feat)

    def on_foot(self) -> None:
        if self.sheet.mounted:
            raise Refused(f"{self.name} must dismount first.")
        if self.battle.standing(self.id).grips:
            raise Refused(f"{self.name} is held.")
        if not tables.ENCUMBRANCE[self.load][1]:
            raise Refused(f"Under that load {self.name} can only stand still.")
        if self.far < SLACK:
            raise Refused(self.form.about)

    def objection(self) -> str | None:
        upright = replace(self.fighter, posture="standing")
        if self.walked > max(paces(upright, self.house, swimming=False).values()) + SLACK:
            return "The rest of that way is more than a segment’s sprint. Move him nearer first."
        acted = self.willing and self.battle.standing(self.id).acted
        return f"{self.name} has already acted in this segment. {_WAIT}" if acted else None

    def along(self, far: float) -> Point:
        return toward(self.start, self.end, far)

    def room(self, wish: Point) -> Point:
        if (place := self.survey.room(self.id, wish)) is None:
            raise Refused("There is no room for him there.")
        return round(place[0], 3), round(place[1], 3)

    def trail(self, way: Path, tone: Tone, text: str = "") -> Iterator[Mark]:
        yield Mark("dashes", way, tone)
        yield Mark("ring", way[-1:], tone, radius=self.body.radius)
        if text:
            yield Mark("tag", ((way[-1][0], way[-1][1] - self.body.radius - 0.1),), tone, text)

    def go(self, play: Play, way: Path, text: str, detail: str = "") -> bool:
        """Returns whether he got there, for he may be cut down as he leaves a fight."""
        moves.move(play, {self.id: way}, (text, detail))
        if arrived := play.fighters[self.id].at == way[-1]:
            play.change(self.id, posture=self.fighter.posture if self.stays_low else "standing")
        if arrived and not self.stays_up:
            play.change(self.id, elevation=play.fighters[self.id].ground)
        return arrived

    def keep_busy(self, play: Play, segments: float) -> None:
        """He is shown where he will be, and can do nothing until he is there."""
        note(play, self.id, spent=True)
        if segments > 1 + 1e-6:
            write(play, self.id, busy=min(tables.DAY, math.ceil(segments - 1e-6)))
