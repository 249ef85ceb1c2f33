"""Andras, behind the ruleset protocol."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from types import MappingProxyType

from msgspec.structs import replace

from lanik_qt.model.reports import Part, Score, score
from lanik_qt.model.state import Fighter
from lanik_qt.rules.andras import shields
from lanik_qt.rules.andras.sheet import FIELDS, AndrasSheet, AndrasTurn, Armor, Shield, Weapon
from lanik_qt.rules.andras.shields import UNARMORED, At, Playing
from lanik_qt.rules.cards import Insight
from lanik_qt.rules.play import Play
from lanik_qt.rules.protocol import Deed
from lanik_qt.rules.rounds import spread
from lanik_qt.rules.rounds.arms import ArmedRounds, used
from lanik_qt.rules.rounds.blows import Aim, Blow, Chances, Setting
from lanik_qt.rules.rounds.bout import Strike
from lanik_qt.rules.rounds.deeds import Offer
from lanik_qt.rules.rounds.trials import REST
from lanik_qt.rules.terms import FOOT, Terms


@lru_cache(maxsize=1024)
def _damage(needed: int, dice: int, sides: int, extra: int) -> spread.Spread:
    hit = spread.mapped(spread.sum_of(dice, sides), lambda n: max(0, n + extra))
    return spread.mixed((spread.at_most(needed), hit))


class Andras(ArmedRounds[AndrasSheet, AndrasTurn]):
    name = "andras"
    terms = Terms(
        "round", unit=("ft", "ft"), unit_metres=FOOT, square=5 * FOOT, health="Hit points",
        stock="Armor and shields are the book’s; the rest is house.",
    )  # fmt: skip
    sheet_type, status_type, item_type = AndrasSheet, AndrasTurn, Weapon
    fields, damage_kinds, lowest_first = FIELDS, ("wound",), True
    gear = MappingProxyType({"weapons": Weapon, "armors": Armor, "shields": Shield})
    units = MappingProxyType({**ArmedRounds.units, "move": "ft"})
    initiative_origin = "house"
    passing = ("surrendered", "splintered")
    score_names = ("attack", "10 less armor class", "damage", "protection")
    deeds = MappingProxyType({**ArmedRounds.deeds, "splinter": ("Splinter the shield", "Shift+B")})
    trials = MappingProxyType({"blast": shields.BLAST, "time": REST})

    def health(self, fighter: Fighter) -> tuple[int, int]:
        full = self.sheet(fighter).hit_points
        return full - fighter.wounds, full

    def paces(self, at: At, id: int) -> Mapping[str, float]:
        return {"move": at.sheet(id).move, "run": at.sheet(id).move * at.house["run"]}

    def mending(self, at: At, id: int) -> Score:
        return score("mending", Part("rest", int(at.house["mending"]), "house"))

    def looks(self, sheet: AndrasSheet) -> AndrasSheet:
        return self.to_look_at(sheet, hit_points=3)

    def blow(self, at: At, aim: Aim, setting: Setting) -> Blow:
        sheet = at.sheet(aim.actor)
        plus = Part("its plus", used(sheet, aim.action).plus, "house")
        unaware = Part("unaware", int(at.house["unaware"]) * setting.unaware, "house")
        return at.scored(
            aim,
            setting,
            attack=(Part("his attack", sheet.attack, "house"), plus, unaware),
            defense=shields.protection(at.sheet(aim.target)),
            damage=(Part("his strength", sheet.damage * (aim.action != "shoot"), "house"), plus),
            reason=self.cannot_shoot(at, aim, setting),
        )

    def chances(self, at: At, blow: Blow) -> Chances:
        weapon, needed = used(at.sheet(blow.aim.actor), blow.aim.action), UNARMORED + blow.edge
        left = shields.benefits_left(at.sheet(blow.aim.target))
        note = f"His shield can absorb {left} more blow{'s' * (left > 1)}"
        note += ", but no magic one." if weapon.magic or weapon.plus else "."
        test = f"d20 ≤ armor class {UNARMORED - blow.defense.total} + attack {blow.attack.total}"
        return Chances(
            needed,
            test.replace("-", "−"),
            spread.at_most(needed),
            spread.written(weapon.dice, weapon.sides, blow.extra),
            _damage(needed, weapon.dice, weapon.sides, blow.extra),
            notes=(Insight(note),) * bool(left),
        )

    def strike(self, bout: Playing, blow: Blow) -> None:
        (actor, target, action, _), needed = blow.aim, UNARMORED + blow.edge
        weapon, strike, victim = (
            used(bout.sheet(actor), action),
            Strike(bout, actor),
            bout.name(target),
        )
        roll, damage, detail = None, strike.ruled, ""
        if damage is None:
            roll = strike.die(
                "hit", 20, f"{bout.name(actor)} against {victim}, needs {needed} or less"
            )
            detail = f"Needed {needed} or less, rolled {roll}."
            if roll <= needed:
                shown = strike.dice(weapon.dice, weapon.sides, f"Damage to {victim}")
                damage = max(0, shown + blow.extra)
                dice = spread.written(weapon.dice, weapon.sides, blow.extra)
                detail += f" Damage {dice}: rolled {shown}."
        mundane = 0 if weapon.magic or weapon.plus else damage or 0
        if absorbed := shields.offers_it(bout, target, mundane):
            strike.report(
                target, f"hits {victim}’s shield", detail, blow.scores, roll, 0, "absorbed"
            )
        else:
            strike.land(blow, roll, damage, detail)
        self.use_up(bout, blow.aim)
        if absorbed:
            shields.splinter(bout, target, "absorbs the blow")
            bout.note(target, absorbable=0)
        elif damage:
            bout.note(target, absorbable=mundane)
            bout.hurt(target, damage)
        elif not any(one.attacks and one.foe == target for one in map(bout.turn, bout.fighters)):
            bout.note(target, absorbable=0)  # it is of the round before, and would be kept again

    def follow_a_change(self, play: Play, was: Fighter) -> None:
        one = play.fighters[was.id]
        old, new = self.sheet(was).shield, self.sheet(one).shield
        if (old.name, old.kind) != (new.name, new.kind):
            play.change(one.id, sheet=replace(self.sheet(one), splintered=0))
        if one.wounds < was.wounds:
            play.change(one.id, status=replace(self.turn(one), absorbable=0))

    def close_turn(self, bout: Playing, id: int) -> None:
        """Space ends the round at once, so he may still splinter for its blows in the next."""
        turn = bout.turn(id)
        super().close_turn(bout, id)
        earlier = map(self.turn, bout.game.fighters.values())  # as they were before Space
        if turn.absorbable and (
            any(r.target == id and r.damage for r in bout.play.reports)
            or any(other.attacks and other.foe == id for other in earlier)
        ):
            bout.note(id, absorbable=turn.absorbable)

    def offers(self, at: At, id: int, item: int | None) -> Iterator[Offer]:
        if left := shields.benefits_left(at.sheet(id)):
            reason = None if at.turn(id).absorbable else "No blow without magic has just hit him."
            yield Offer(Deed("splinter", f"Splinter ({left} left)", reason), shields.take_it_back)
        yield from super().offers(at, id, item)
