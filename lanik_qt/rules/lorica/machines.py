"""What both versions share: machines on hexes that fire all their weapons in a volley."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from functools import lru_cache, reduce
from types import MappingProxyType
from typing import TypeVar

from lanik_qt.model.facts import Body
from lanik_qt.model.reports import Part, Score, score
from lanik_qt.model.state import Emblem, Fighter, House
from lanik_qt.rules.cards import Insight
from lanik_qt.rules.dice import or_more
from lanik_qt.rules.lorica.sheet import FIELDS, Machine, MachineTurn, Weapon
from lanik_qt.rules.rounds import spread
from lanik_qt.rules.rounds.blows import Aim, Blow, Chances, Setting
from lanik_qt.rules.rounds.bout import Bout, Strike
from lanik_qt.rules.rounds.position import Position
from lanik_qt.rules.rounds.ruleset import Rounds
from lanik_qt.rules.terms import YARD

HEX = 150 * YARD
_WIDE = 0.7  # of a hex, so that a token fills its own
M = TypeVar("M", bound=Machine)


@lru_cache(maxsize=1024)
def _volley(weapons: tuple[Weapon, ...], chance: float, extra: int, pool: int) -> spread.Spread:
    def dealt(weapon: Weapon) -> spread.Spread:
        shown = spread.sum_of(weapon.dice, weapon.sides)
        hit = spread.mapped(shown, lambda n: max(0, n * weapon.times + weapon.plus + extra))
        return spread.mixed((chance, hit))

    missiles, guns = (
        reduce(spread.added, [dealt(w) for w in weapons if w.missile == kind], spread.NOTHING)
        for kind in (True, False)
    )
    return spread.added(guns, spread.mapped(missiles, lambda n: max(0, n - pool)))


@lru_cache(maxsize=256)
def _bands(sheet: Machine) -> Mapping[str, float]:
    names: dict[int, set[str]] = {}
    for weapon in sheet.weapons:
        names.setdefault(weapon.range, set()).add("missiles" if weapon.missile else "guns")
    # Two bands of one name are told apart by trailing space, which no label shows.
    bands = enumerate(sorted(names.items()))
    return {" and ".join(sorted(kinds)) + " " * n: far for n, (far, kinds) in bands}


class Machines(Rounds[M, MachineTurn]):
    status_type, item_type, fields = MachineTurn, Weapon, FIELDS
    gear = MappingProxyType({"weapons": Weapon})
    units = MappingProxyType({"range": "hexes", "move": "hexes"})
    actions = MappingProxyType({"shoot": "Fire"})
    verbs = MappingProxyType({"shoot": "fires at"})

    @abstractmethod
    def needed(self, blow: Blow) -> tuple[int, str]:
        """With the test in words."""

    def hits(self, roll: int, needed: int) -> bool:
        return roll >= needed if self.upward else roll <= needed

    def health(self, fighter: Fighter) -> tuple[int, int]:
        full = self.sheet(fighter).hull
        return full - fighter.wounds, full

    def states(self, fighter: Fighter, house: House) -> Iterator[str]:
        if self.is_out(fighter, house):
            yield "wrecked"

    def body(self, fighter: Fighter, house: House) -> Body:
        sheet, height = self.sheet(fighter), house["machine_height"]
        return Body(
            fighter.id, fighter.side, fighter.at, fighter.facing, _WIDE * HEX, height, height,
            fighter.elevation, 0.0, mounted=False, forms_line=False,
            fallen=self.is_out(fighter, house), neutral=sheet.surrendered, beaten=sheet.surrendered,
            aloft=fighter.aloft, stride=height * house["stride"], dark_sight=sheet.dark_sight,
        )  # fmt: skip

    def emblem(self, sheet: M) -> Emblem:
        return "tank"

    def looks(self, sheet: M) -> M:
        return self.sheet_type(hull=3, armor_class=9, weapon_1=Weapon(range=20))

    def mending(self, at: Position[M, MachineTurn], id: int) -> Score:
        points = max(1, int(at.sheet(id).hull * at.house["repairs"]))
        return score("repairs", Part("its crew", points, "house"))

    def paces(self, at: Position[M, MachineTurn], id: int) -> Mapping[str, float]:
        return {"move": at.sheet(id).move}

    def bands(self, fighter: Fighter) -> Mapping[str, float]:
        return _bands(self.sheet(fighter))

    def good_range(self, fighter: Fighter) -> float:
        """The longest at which it has half its firepower."""
        weapons = self.sheet(fighter).weapons
        power = {w.range: sum(o.mean for o in weapons if o.range >= w.range) for w in weapons}
        return max(
            (far for far, mean in power.items() if 2 * mean >= max(power.values())), default=0
        )

    def open_to(self, at: Position[M, MachineTurn], actor: int, target: int) -> list[str]:
        return ["shoot"]

    def means(self, at: Position[M, MachineTurn], aim: Aim) -> str:
        return self.terms.units(at.apart(aim.actor, aim.target))

    def firing(self, at: Position[M, MachineTurn], aim: Aim, distance: float) -> list[Weapon]:
        """In the order of their speed."""
        guns, missiles = (
            aim.kind != "missiles",
            aim.kind != "guns" and not at.turn(aim.actor).launched,
        )
        in_range = (each for each in at.sheet(aim.actor).weapons if distance <= each.range)
        return [each for each in in_range if (missiles if each.missile else guns)]

    def idle(self, at: Position[M, MachineTurn], aim: Aim, setting: Setting) -> str | None:
        """Why nothing would fire."""
        if self.firing(at, aim, setting.distance):
            return None
        if aim.kind == "missiles" and at.turn(aim.actor).launched:
            return "Its missiles have fired in this round."
        return (
            at.beyond(setting, self.range(at.fighters[aim.actor])) or "None that is ready reaches."
        )

    def pool(self, at: Position[M, MachineTurn], id: int) -> int:
        return max(0, at.sheet(id).missile_defense - at.turn(id).absorbed)

    def chances(self, at: Position[M, MachineTurn], blow: Blow) -> Chances:
        weapons, (needed, test) = (
            self.firing(at, blow.aim, blow.setting.distance),
            self.needed(blow),
        )
        chance = spread.at_most(21 - needed if self.upward else needed)
        pool = self.pool(at, blow.aim.target) * any(each.missile for each in weapons)
        notes = [
            ", ".join(f"{each.name} {each.roll}" for each in weapons) + ". Each has its own roll."
        ]
        notes += [Insight(f"Its missile defense absorbs {pool} more in this round.")] * bool(pool)
        damage = _volley(tuple(weapons), chance, blow.extra, pool)
        return Chances(needed, test, chance, f"up to {max(damage)}", damage, notes=tuple(notes))

    def strike(self, bout: Bout[M, MachineTurn], blow: Blow) -> None:
        (actor, target, *_), needed = blow.aim, self.needed(blow)[0]
        needs, victim = or_more(needed) if self.upward else f"{needed} or less", bout.name(target)
        # One that the GM allows out of range fires all the same.
        weapons = self.firing(bout, blow.aim, blow.setting.distance)
        weapons = weapons or self.firing(bout, blow.aim, 0) * bool(blow.reason)
        if not weapons:
            bout.say(actor, f"has nothing that reaches {victim}", kind="miss")
        for weapon in weapons:
            strike = Strike(bout, actor)
            # Whatever the GM has set, the missile defense is as spent as the dice left it.
            ruled, damage = strike.ruled is not None, None
            prompt = f"{bout.name(actor)}’s {weapon.name} at {victim}, needs {needs}"
            roll = strike.die("hit", 20, prompt)
            detail = f"Needed {needs}, rolled {roll}."
            if self.hits(roll, needed):
                prompt = f"{weapon.name}’s damage"
                shown = strike.dice(weapon.dice, weapon.sides, prompt)
                damage = max(0, shown * weapon.times + weapon.plus + blow.extra)
                detail += f" Damage {weapon.roll}: {damage}."
                if stopped := min(damage, self.pool(bout, target)) * weapon.missile:
                    bout.note(target, absorbed=bout.turn(target).absorbed + stopped)
                    damage, detail = (
                        damage - stopped,
                        f"{detail} Missile defense absorbs {stopped}.",
                    )
            damage = strike.ruled if ruled else damage
            strike.land(blow, None if ruled else roll, damage, detail, weapon.name)
            if weapon.missile:
                bout.note(actor, launched=True)
            bout.hurt(target, damage or 0)
            if not bout.up(target):
                return
