"""Dodging and parrying, which are rolled before the attack that they answer."""

from typing import Literal, NamedTuple

from lanik_qt.model.reports import Origin, Part, Report, Score
from lanik_qt.model.state import SIZES
from lanik_qt.rules.dice import or_more
from lanik_qt.rules.rounds.arms import used
from lanik_qt.rules.rounds.blows import Blow
from lanik_qt.rules.rounds.bout import Strike
from lanik_qt.rules.rounds.position import Parts
from lanik_qt.rules.talislanta import scores, table
from lanik_qt.rules.talislanta.sheet import At, Playing

# What is left of the attack: nothing, half its damage, all of it, or a sure hit.
Left = Literal["nothing", "half", "all", "sure"]
_AGAINST_MISSILES = {"none": -10, "parrying": -5, "shield": 0}


class Reaction(NamedTuple):
    verb: Literal["dodge", "parry"]
    own: Score
    against: Score
    free: bool = False
    means: str = ""  # of a parry

    @property
    def modifier(self) -> int:
        return self.own.total - self.against.total

    def leaves(self, result: table.Result) -> Left:
        if result in table.SUCCESSES:
            return "nothing"
        if (self.verb, result) == ("dodge", "partial success"):
            return "half"
        return "sure" if (self.verb, result) == ("parry", "mishap") else "all"


def reaction(at: At, blow: Blow) -> Reaction | None:
    (actor, id, action, _), shot = blow.aim, blow.aim.action == "shoot"
    sheet, turn = at.sheet(id), at.turn(id)
    free = sheet.shield.kind != "none" and not turn.parried
    if sheet.defends == "passively" or (sheet.defends == "free parry" and (shot or not free)):
        return None
    if (
        action == "escape"
        or blow.setting.unaware
        or scores.open_to_attack(at, id)
        or scores.holder(at, id)
    ):
        return None
    against = Score("attacker", (scores.skill_of(at.sheet(actor), blow.aim),))
    if sheet.defends == "dodge":
        if scores.captive(at, id):
            return None
        return Reaction("dodge", at.score("dodge", id, "defense", _dodge(at, id)), against)
    larger = SIZES.index(at.fighters[actor].size) - SIZES.index(at.fighters[id].size)
    if scores.grapples(blow.aim) or (not shot and larger >= at.house["overwhelming"]):
        return None
    shield, weapon = sheet.shield, used(sheet)
    ways: list[tuple[Parts, str]] = []
    if shield.kind != "none":
        origin: Origin = "derived" if (shield.name, shield.parry) == ("shield", 3) else "house"
        device = Part(shield.name, shield.parry, origin)
        missile = Part("a missile", _AGAINST_MISSILES[shield.kind] * shot, "book")
        parts = (
            Part("CR", sheet.combat, "book"),
            device,
            missile,
            *scores.hindrances(at, id, free=free),
        )
        ways.append((parts, shield.name))
    if sheet.defends == "parry":
        skill = Part(f"{weapon.name} skill", sheet.rating_with(weapon), "book")
        missile = Part("a missile", _AGAINST_MISSILES["none"] * shot, "book")
        ways.append(((skill, missile, *scores.hindrances(at, id)), weapon.name))
    parries = [
        Reaction(
            "parry",
            at.score("parry", id, "defense", parts),
            against,
            free and means == shield.name,
            means,
        )
        for parts, means in ways
    ]
    # An action that is spared is worth its penalty.
    best = max(
        parries, key=lambda each: each.modifier - table.EXTRA_ACTION * (each.free and not shot)
    )
    pays = table.succeeds(best.modifier) + 1e-9 > table.odds(best.modifier).get("mishap", 0)
    return best if pays or sheet.defends == "parry" else None


def _dodge(at: At, id: int) -> Parts:
    sheet = at.sheet(id)
    ways = [Part("CR", sheet.combat, "house"), Part("DEX", sheet.dexterity, "house")]
    ways += [Part("Evade", sheet.evade, "book")] if sheet.evade is not None else []
    shield = Part("shield", -2 * (sheet.shield.kind == "shield"), "book")
    return max(reversed(ways), key=lambda part: part.value), shield, *scores.hindrances(at, id)


def known(at: At, blow: Blow, answer: Reaction) -> Left | None:
    """Rapid fire is dodged as one attack."""
    turn = at.turn(blow.aim.target)
    again = answer.verb == "dodge" and turn.dodged == blow.aim.actor
    return answer.leaves(table.result(turn.dodge)) if again else None


def defend(bout: Playing, strike: Strike, blow: Blow) -> Left:
    actor, id = blow.aim[:2]
    if not (answer := reaction(bout, blow)):
        return "all"
    if left := known(bout, blow, answer):
        return left
    name, needed = bout.name(id), table.FULL - answer.modifier
    roll = strike.die(answer.verb, 20, f"{name}’s {answer.verb}, needs {or_more(needed)}")
    left, turn = answer.leaves(table.result(total := roll + answer.modifier)), bout.turn(id)
    counts = not answer.free or blow.aim.action == "shoot"
    bout.note(id, actions=turn.actions + counts, parried=turn.parried or answer.free)
    if answer.verb == "dodge":
        bout.note(
            id, dodged=actor, dodge=total, clear="dodged" if left == "nothing" else turn.clear
        )
    stops = "dodges" if answer.verb == "dodge" else "parries"
    words = {
        "nothing": f"{stops} {bout.name(actor)}’s attack",
        "half": "half dodges",
        "all": f"fails to {answer.verb}",
        "sure": f"botches his parry, and may have broken his {answer.means}",
    }[left]
    detail = table.told(roll, answer.modifier) + " It was free." * (not counts)
    both = answer.own, answer.against
    bout.play.tell(Report("miss", f"{name} {words}", detail, both, id, actor, roll=roll))
    return left
