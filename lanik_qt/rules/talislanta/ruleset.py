"""Talislanta, behind the ruleset protocol."""

from collections.abc import Iterator, Mapping
from functools import partial
from types import MappingProxyType
from typing import get_args

from msgspec.structs import replace

from lanik_qt.model.reports import Part, Score, score
from lanik_qt.model.state import Fighter, Game, House
from lanik_qt.rules.counsel import Chore
from lanik_qt.rules.forms import Field
from lanik_qt.rules.play import Play
from lanik_qt.rules.protocol import Deed
from lanik_qt.rules.rounds import plans
from lanik_qt.rules.rounds.arms import ArmedRounds
from lanik_qt.rules.rounds.blows import Aim, Blow, Chances, Setting
from lanik_qt.rules.rounds.bout import Bout, Strike
from lanik_qt.rules.rounds.deeds import Offer
from lanik_qt.rules.rounds.position import Parts
from lanik_qt.rules.rounds.trials import REST
from lanik_qt.rules.talislanta import flight, scores, strikes
from lanik_qt.rules.talislanta import sheet as s
from lanik_qt.rules.talislanta.sheet import At, Playing, TalislantaSheet, TalislantaTurn
from lanik_qt.rules.talislanta.stunts import STUNT
from lanik_qt.rules.terms import FOOT, Terms

_STANCES = {"dodge": "dodging", "parry": "parrying"}


class Talislanta(ArmedRounds[TalislantaSheet, TalislantaTurn]):
    name = "talislanta"
    terms = Terms(
        "round", unit=("ft", "ft"), unit_metres=FOOT, square=5 * FOOT, health="Hit Points"
    )
    sheet_type, status_type, item_type = TalislantaSheet, TalislantaTurn, s.Weapon
    fields, damage_kinds = s.FIELDS, get_args(s.Tactic)
    gear = MappingProxyType({"weapons": s.Weapon, "armors": s.Armor, "shields": s.Shield})
    passing = ("surrendered", "subdued", "unconscious", "dazed", "critical")
    options = (Field("initiative_once", "Initiative only in the first round", "flag"),)
    initiative_die, upward = 20, True
    score_names = ("attack", "difficulty", "damage rating", "protection")
    naming = (*ArmedRounds.naming, "dodged", "quarry", "held_by", "holds")
    in_view = (*ArmedRounds.in_view, "charging", "fleeing", "held_by", "holds", "grip")
    trials = MappingProxyType({"stunt": STUNT, "time": REST})
    actions = MappingProxyType(
        {**ArmedRounds.actions, "choke": "Choke", "throw": "Throw", "escape": "Escape"}
    )
    verbs = MappingProxyType(
        {**ArmedRounds.verbs, "choke": "chokes", "throw": "throws", "escape": "struggles with"}
    )
    deeds = MappingProxyType(
        {
            **ArmedRounds.deeds,
            "dodge": ("Dodge from now on", "Shift+D"),
            "parry": ("Parry from now on", "Shift+B"),
            "rapid": ("Strike more often", "Shift+R"),
            "pursue": ("Pursue", "Shift+P"),
        }
    )
    price_of = staticmethod(flight.price_of)
    set_off = staticmethod(flight.set_off)

    def health(self, fighter: Fighter) -> tuple[int, int]:
        sheet = self.sheet(fighter)
        return sheet.hit_points - fighter.wounds - sheet.subdued, sheet.hit_points

    def is_out(self, fighter: Fighter, house: House) -> bool:
        sheet = self.sheet(fighter)
        beaten = fighter.wounds + sheet.subdued >= sheet.hit_points or sheet.unconscious > 0
        return beaten or sheet.critical in ("incapacitated", "maimed")

    def states(self, fighter: Fighter, house: House) -> Iterator[str]:
        sheet, turn = self.sheet(fighter), self.turn(fighter)
        if self.health(fighter)[0] <= 0 or sheet.unconscious:
            yield "unconscious" if fighter.wounds < sheet.hit_points else "down"
        yield from [sheet.critical] * (sheet.critical != "none")
        for state, holds in (
            ("held", turn.held_by),
            ("fleeing", turn.fleeing),
            ("charging", turn.charging),
            ("dodging", sheet.defends == "dodge"),
            ("parrying", sheet.defends == "parry"),
        ):
            if holds and not self.is_out(fighter, house):
                yield state

    def looks(self, sheet: TalislantaSheet) -> TalislantaSheet:
        shield, armor = (
            s.Shield("shield", sheet.shield.kind, 0),
            s.Armor(pr=int(sheet.armor.pr > 0)),
        )
        return self.to_look_at(sheet, hit_points=3, shield=shield, armor=armor, defends="passively")

    def longest(self, sheet: TalislantaSheet) -> float:
        return scores.longest(sheet)

    def bands(self, fighter: Fighter) -> Mapping[str, float]:
        longest = super().bands(fighter).get("range")
        return {"no penalty to": longest / 2, "−5 to": longest} if longest else {}

    def paces(self, at: At, id: int) -> Mapping[str, float]:
        rate = flight.movement_rate(at, id)
        return {"advance": rate / 2, "charge": rate}

    def stuck(self, at: At, id: int) -> str | None:
        return "he is held" if scores.holder(at, id) else None

    def initiative(self, at: At, id: int) -> Parts:
        return Part("SPD", at.sheet(id).speed, "book"), scores.impairment(at, id)

    def mending(self, at: At, id: int) -> Score:
        constitution = max(-4, at.sheet(id).constitution)
        return score("healing", Part("a day", 5, "book"), Part("CON", constitution, "book"))

    def rest(self, bout: Playing, id: int, points: int) -> None:
        super().rest(bout, id, points)
        critical = bout.sheet(id).critical if bout.fighters[id].wounds else "none"
        bout.write(id, subdued=0, unconscious=0, dazed=0, critical=critical)

    def follow_a_change(self, play: Play, was: Fighter) -> None:
        if was.wounds and not (one := play.fighters[was.id]).wounds:
            play.change(one.id, sheet=replace(self.sheet(one), critical="none"))

    def set_right(self, play: Play, before: Game) -> None:
        super().set_right(play, before)
        if any(self.turn(one).held_by or self.turn(one).holds for one in play.fighters.values()):
            flight.end_broken_holds(Bout(self, play), before)

    def blow(self, at: At, aim: Aim, setting: Setting) -> Blow:
        return scores.blow(at, aim, setting, self.cannot_shoot(at, aim, setting))

    def chances(self, at: At, blow: Blow) -> Chances:
        return strikes.chances(at, blow)

    def verb(self, at: At, aim: Aim) -> str:
        """A hold does no harm until an attempt to escape it has failed."""
        held = aim.action in scores.HOLDS and scores.captive(at, aim.actor) == aim.target
        loose = held and at.turn(aim.target).grip != "firm"
        return f"tries to {aim.action}" if loose else super().verb(at, aim)

    def means(self, at: At, aim: Aim) -> str:
        return (
            "grappling"
            if scores.grapples(aim) or aim.action == "escape"
            else super().means(at, aim)
        )

    def strike(self, bout: Playing, blow: Blow) -> None:
        twice = blow.aim.action in scores.HOLDS and not scores.captive(bout, blow.aim.actor)
        strikes.strike(bout, blow, self.disarm)
        self.use_up(bout, blow.aim)
        if not bout.up(blow.aim.target):
            flight.let_go(bout, blow.aim.target)
        bout.note(blow.aim.actor, actions=bout.turn(blow.aim.actor).actions + 1 + twice)

    def open_to(self, at: At, actor: int, target: int) -> list[str]:
        if scores.holder(at, actor):
            return ["escape"]
        usual = super().open_to(at, actor, target)
        return (
            [*scores.HOLDS, *usual]
            if scores.captive(at, actor) == target
            else [*usual, *scores.HOLDS]
        )

    def deliberate(self, at: At, aim: Aim) -> bool:
        return aim.action in scores.HOLDS and scores.captive(at, aim.actor) != aim.target

    def unbidden_blow(self, at: At, id: int) -> Blow | None:
        if holder := scores.holder(at, id):
            return at.blow(at.aim(id, holder, "escape"))
        if captive := scores.captive(at, id):
            return at.blow(at.aim(id, captive, "choke"))
        if (blow := plans.natural(at, id)) or at.sheet(id).tactic == "wound":
            return blow
        return plans.natural(at, id, "wound")

    def out_of_turn(self, at: At, aim: Aim) -> str | None:
        """He may go on attacking, at a penalty, until the next in order has."""
        turn, name, rate = (
            at.turn(aim.actor),
            at.name(aim.actor),
            at.sheet(aim.actor).weapon.rate_of_fire,
        )
        if turn.spent:
            return f"{name} is fleeing." if turn.fleeing else f"{name} has had his round."
        if not turn.attacks:
            return None
        if aim.action == "choke" and scores.captive(at, aim.actor):
            return "A choke takes the whole round, and he has attacked."
        if aim.action == "shoot" and turn.attacks >= rate:
            return f"His weapon shoots {'once' if rate == 1 else f'{rate} times'} in a round."
        later = (at.turn(id) for id in at.fighters if at.turn(id).order > turn.order)
        over = aim.action == "escape" or any(other.attacks for other in later)
        return f"{name}’s turn is over." if over else None

    def take_turn(self, bout: Playing, blow: Blow) -> None:
        aim = blow.aim
        bout.attack(blow)
        for _ in range(bout.sheet(aim.actor).strikes - 1):
            if not bout.up(aim.target) and (other := plans.natural(bout, aim.actor)):
                aim = other.aim
            if (
                scores.grapples(aim)
                or self.out_of_turn(bout, aim)
                or (blow := bout.blow(aim)).reason
            ):
                return
            bout.attack(blow)

    def close_turn(self, bout: Playing, id: int) -> None:
        old, sheet, once = bout.turn(id), bout.sheet(id), "initiative_once" in bout.game.options
        chased = old.quarry and bout.up(old.quarry) and old.quarry not in bout.foes(id)
        holder = scores.holder(bout, id) if old.held_by else None
        new = TalislantaTurn(
            order=old.order if once else (),
            initiative=old.initiative * once,
            foe=old.foe,
            holding=old.holding,
            clear="may flee" if old.clear == "dodged" else "",
            quarry=old.quarry if chased and old.charging else None,
            held_by=holder,
            holds=scores.captive(bout, id) if old.holds else None,
            grip=old.grip if holder else "fresh",
        )
        if new != old:
            bout.play.change(id, status=new)
        if sheet.unconscious:
            bout.write(id, unconscious=sheet.unconscious - 1)
            if sheet.unconscious == 1:
                self._come_round(bout, id)
        elif sheet.subdued and 0 < sheet.hit_points - bout.fighters[id].wounds <= sheet.subdued:
            strikes.knock_out(bout, Strike(bout, id, feat=True), id, 0)  # a wound has added to it
            bout.note(id, rolls=0)
        elif sheet.dazed:
            bout.write(id, dazed=sheet.dazed - 1, subdued=sheet.subdued * (sheet.dazed > 1))

    def _come_round(self, bout: Playing, id: int) -> None:
        """With one Hit Point. The rest of what was subdued comes back in 1 to 10 minutes."""
        sheet, left = bout.sheet(id), bout.sheet(id).hit_points - bout.fighters[id].wounds
        if sheet.subdued and left > 0:
            minutes = Strike(bout, id, feat=True).die(
                "dazed", 10, f"Minutes until {bout.name(id)} recovers"
            )
            bout.write(id, subdued=min(sheet.subdued, left - 1), dazed=10 * minutes)
            bout.note(id, rolls=0)
        if bout.up(id):
            bout.say(id, "comes round")

    def offers(self, at: At, id: int, item: int | None) -> Iterator[Offer]:
        sheet, out = at.sheet(id), None if at.up(id) else "He is out of the fight."
        for name, doing in _STANCES.items():
            label = f"Stop {doing}" if sheet.defends == name else f"{name.capitalize()} from now on"
            yield Offer(Deed(name, label, out), partial(_take_stance, name))
        yield Offer(Deed("rapid", f"Strikes a turn: {sheet.strikes}", out), _quicken)
        if (quarry := at.turn(id).quarry) and at.up(quarry):
            yield Offer(Deed("pursue", "Pursue", flight.cannot_pursue(at, id)), flight.pursue)
        if scores.captive(at, id):
            yield Offer(Deed("release", "Let him go"), _release)
        yield from super().offers(at, id, item)

    def chore(self, at: At, id: int) -> Chore | None:
        """He goes for the seams of armor where that does more."""
        foe, tactic = plans.opponent(at, id), at.sheet(id).tactic
        if foe is None or tactic not in ("wound", "seam") or at.turn(id).attacks:
            return None
        if not at.sheet(foe).armor.pr and tactic == "wound":
            return None
        blows = [at.blow(at.aim(id, foe, "attack", kind)) for kind in ("wound", "seam")]
        best = max(blows, key=lambda b: 0 if b.reason else self.chances(at, b).mean).aim.kind
        words = "aims at the seams" if best == "seam" else "strikes plainly"
        return None if best == tactic else Chore(words, partial(self.call_for, id=id, damage=best))

    def cannot_stoop(self, at: At, id: int) -> str | None:
        return "He is held." if scores.holder(at, id) else super().cannot_stoop(at, id)


def _take_stance(name: str, bout: Playing, id: int) -> None:
    stops = bout.sheet(id).defends == name
    bout.write(id, defends="free parry" if stops else name)
    bout.say(id, f"stops {_STANCES[name]}" if stops else f"will {name} each attack", private=True)


def _quicken(bout: Playing, id: int) -> None:
    bout.write(id, strikes=(count := bout.sheet(id).strikes % 3 + 1))
    bout.say(
        id, f"will strike {('once', 'twice', 'three times')[count - 1]} in a turn", private=True
    )


def _release(bout: Playing, id: int) -> None:
    if captive := scores.captive(bout, id):
        flight.let_go(bout, id)
        bout.say(id, f"lets go of {bout.name(captive)}")
