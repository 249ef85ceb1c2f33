"""What each kind of damage does to its victim."""

from typing import Literal

from lanik_qt.model.reports import Report, StrikeId
from lanik_qt.model.state import MOST_WOUNDS
from lanik_qt.rules.dice import Throw
from lanik_qt.rules.lanik import arms, tables
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.effects import take_effect
from lanik_qt.rules.lanik.health import damage_taken, tell_injury
from lanik_qt.rules.lanik.scores import Blow
from lanik_qt.rules.lanik.sheet import sheet_of, write
from lanik_qt.rules.lanik.standing import NO_ONE, Effect, note, standing_of
from lanik_qt.rules.play import Play

# A blow takes effect at once, when those struck with it have landed, or when the segment ends.
Timing = Literal["now", "exchange", "segment"]
COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


def direction(play: Play, strike: StrikeId, what: str) -> int:
    """An index into the compass."""
    return play.dice.roll(Throw(strike, "way", 8, f"Which way {what} goes: 1 is east, 3 south")) - 1


class Harm:
    """One blow's damage."""

    def __init__(
        self, play: Play, battle: Battle, blow: Blow, strike: StrikeId, timing: Timing
    ) -> None:
        self._play, self._battle, self._blow, self._strike = play, battle, blow, strike
        self._id, self._timing, self._pending = blow.target, timing, timing == "segment"

    def _roll(self, purpose: str, sides: int, prompt: str) -> int:
        return self._play.dice.roll(Throw(self._strike, purpose, sides, prompt))

    def _tell(self, text: str, detail: str = "") -> None:
        self._play.tell(Report("order", text, detail, target=self._id))

    def do(self, damage: int) -> None:
        play, id, blow = self._play, self._id, self._blow
        if blow.kind == "switch":
            if blow.switch:
                note(play, id, later=(*standing_of(play.fighters[id]).later, blow.switch))
            return
        note(play, id, hurt=True, **({} if self._pending else {"staggered": True}))
        if blow.kind == "disarm":
            self._disarm(damage)
        elif blow.kind == "mount":
            self._then(Effect("wound mount", blow.actor, damage))
        elif damage := self._loosen(damage):
            if blow.kind == "grapple":
                self._then(Effect("grip", NO_ONE if blow.shot else blow.actor, damage))
            elif blow.kind == "impact":
                self._batter(damage)
            else:
                self._hurt(damage, 0)

    def _then(self, effect: Effect) -> None:
        play, id = self._play, self._id
        if self._timing != "now":
            note(play, id, later=(*standing_of(play.fighters[id]).later, effect))
        else:
            take_effect(play, self._battle, id, effect)

    def _loosen(self, damage: int) -> int:
        """Damage to a grappler comes off his grip first. What is left of it is returned."""
        play, actor, name = self._play, self._blow.actor, self._blow.victim
        grips = dict(standing_of(play.fighters[actor]).grips)
        if self._id not in grips:
            return damage
        if sheet_of(play.fighters[self._id]).absorbs and self._blow.kind != "grapple":
            self._tell(f"{name} absorbs it and keeps his grip")
            return damage
        loosened = min(damage, grips[self._id])
        grips[self._id] -= loosened
        note(play, actor, grips=tuple(grip for grip in grips.items() if grip[1]))
        left = damage - loosened
        rest = f"The other {left} count{'s' * (left == 1)} against him." if left else ""
        held = f"loosens his grip to {grips[self._id]}" if grips[self._id] else "loses his grip"
        self._tell(f"{name} {held}", rest or "It all comes off his grip, and he is not hurt.")
        return left

    def _batter(self, damage: int) -> None:
        name, health = self._blow.victim, sheet_of(self._play.fighters[self._id]).health
        concussion, knocked = damage // 2, False
        if damage % 2:
            concussion += self._roll("odd point", 2, "The odd point: 1 wounds, 2 concusses") - 1
        detail = ""
        if concussion:
            roll = self._roll("knock-out", health, f"{name} is knocked out on {concussion} or less")
            knocked = roll <= concussion
            detail = f"Knock-out on {concussion} or less of d{health}: rolled {roll}."
        self._tell(f"Of that, {concussion or 'none'} is concussion", detail)
        self._hurt(damage - concussion, concussion)
        if knocked:
            minutes = concussion * self._play.house["knock_out_minutes"]
            self._then(Effect("knock out", self._blow.actor, round(minutes * tables.MINUTE)))

    def _hurt(self, wounds: int, concussion: int) -> None:
        play, id = self._play, self._id
        before = play.fighters[id]
        sheet = sheet_of(before)
        if sheet.asleep and (left := sheet.health - damage_taken(before)) > 0:
            self._tell(f"{before.name} was asleep, and loses all his health first")
            wounds += left * (self._blow.kind != "impact")
            concussion += left * (self._blow.kind == "impact")
        play.change(id, wounds=min(MOST_WOUNDS, before.wounds + wounds))
        if concussion or sheet.tended:
            total = min(MOST_WOUNDS, sheet.concussion + concussion)
            write(play, id, concussion=total, tended=sheet.tended and not wounds)
        if self._pending:
            note(play, id, pending=standing_of(before).pending + wounds + concussion)
            if damage_taken(before) < sheet.health <= damage_taken(play.fighters[id]):
                self._tell(
                    f"{before.name} will fall", "The damage takes effect when the segment ends."
                )
        else:
            tell_injury(play, before)

    def _disarm(self, damage: int) -> None:
        play, id, house, blow = self._play, self._id, self._play.house, self._blow
        body, survey = self._battle.bodies[id], self._battle.survey
        if damage < house["disarm_drop"]:
            self._then(Effect("unsteady", blow.actor))
            return
        at = arms.at_his_feet(play, id, body.radius)
        if damage >= house["disarm_fling"]:
            far = self._roll("fling", int(house["fling_die"]), "How many metres the weapon flies")
            way = 45 * direction(play, self._strike, "the weapon")
            at = survey.flung(body.at, way, far)
        self._then(Effect("disarm", NO_ONE if blow.shot else blow.actor, at=at))
