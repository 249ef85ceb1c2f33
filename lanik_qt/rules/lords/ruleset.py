"""Lords of Creation, behind the ruleset protocol."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import cast, get_args

from msgspec.structs import replace

from lanik_qt.model.commands import Feat
from lanik_qt.model.reports import Part, Report, Score, score
from lanik_qt.model.state import Dropped, Fighter, House
from lanik_qt.rules.cards import Outlook
from lanik_qt.rules.forms import FeatForm, Field
from lanik_qt.rules.lords import attacks
from lanik_qt.rules.lords.attacks import At, Playing
from lanik_qt.rules.lords.sheet import FIELDS, Armor, LordsSheet, Tactic, Weapon, attacks_of
from lanik_qt.rules.play import Play
from lanik_qt.rules.protocol import Deed
from lanik_qt.rules.rounds import moves, plans
from lanik_qt.rules.rounds.arms import ArmedRounds, used
from lanik_qt.rules.rounds.blows import Aim, Blow, Chances, Setting
from lanik_qt.rules.rounds.bout import Strike
from lanik_qt.rules.rounds.deeds import Offer
from lanik_qt.rules.rounds.position import Parts
from lanik_qt.rules.rounds.records import Turn
from lanik_qt.rules.rounds.spread import at_most
from lanik_qt.rules.rounds.trials import REST, Trial, trying
from lanik_qt.rules.terms import FOOT, Terms

_BOOK_INITIATIVE = {"polearm": 4, "whip": 4, "sling": 1, "shotgun": 1}
_TRADES = {"for_attack": "Trade to hit", "for_defense": "Trade for defense"}


def _foresee_luck(at: At, feat: Feat) -> Outlook:
    needed = at.sheet(id := trying(at, feat)[0]).luck_roll
    lines = f"Needs {needed} or less", "d20 ≤ 5 + Luck ÷ 10"
    return Outlook(f"{at.name(id)} tries his luck", f"{at_most(needed):.0%}", lines)


def _try_luck(bout: Playing, feat: Feat) -> None:
    for id in trying(bout, feat):
        attacks.is_lucky(bout, Strike(bout, id, feat=True), id)


_LUCK = FeatForm("Luck", "A Luck roll for each of the selected.", (), verb="Roll it")


class LordsOfCreation(ArmedRounds[LordsSheet, Turn]):
    name = "lords-of-creation"
    terms = Terms(
        "turn", unit=("ft", "ft"), unit_metres=FOOT, square=5 * FOOT, health="Life Points",
        stock="These are house numbers, but for a few that the book quotes.",
    )  # fmt: skip
    sheet_type, status_type, item_type = LordsSheet, Turn, Weapon
    fields, damage_kinds = FIELDS, get_args(Tactic)
    gear = MappingProxyType({"weapons": Weapon, "armors": Armor})
    units = MappingProxyType(
        {**ArmedRounds.units, "move": "ft", "movement": "ft", "holds": "turns"}
    )
    passing = ("surrendered", "held", "tended")
    initiative_die, rerolls_ties, declared_first = 10, True, True
    score_names = ("attack", "armor", "damage", "protection")
    deeds = MappingProxyType({**ArmedRounds.deeds, "tend": ("Tend one who bleeds", "Shift+B")})
    trials = MappingProxyType({"luck": Trial(_LUCK, _foresee_luck, _try_luck), "time": REST})
    options = (
        Field("side_initiative", "Initiative by side", "flag"),
        Field("weapon_initiative", "Weapons bear on initiative", "flag"),
        Field("armor_penalties", "Armor bears on initiative and movement", "flag"),
        Field("trading", "Damage can be traded for attack or defense", "flag"),
    )

    def health(self, fighter: Fighter) -> tuple[int, int]:
        full = self.sheet(fighter).full_life
        return full - fighter.wounds, full

    def _is_dead(self, fighter: Fighter, house: House) -> bool:
        return self.health(fighter)[0] < -(house["survives"] + self.sheet(fighter).personal_force)

    def _bleeds(self, fighter: Fighter, house: House) -> bool:
        hurt = self.health(fighter)[0] < 0 and not self.sheet(fighter).tended
        return hurt and not self._is_dead(fighter, house)

    def follow_a_change(self, play: Play, was: Fighter) -> None:
        one = play.fighters[was.id]
        if self.sheet(was).tended and self.health(one)[0] < 0 <= self.health(was)[0]:
            play.change(one.id, sheet=replace(self.sheet(one), tended=False))

    def states(self, fighter: Fighter, house: House) -> Iterator[str]:
        if self._is_dead(fighter, house):
            yield "dead"
        elif self.is_out(fighter, house):
            yield "bleeding" if self._bleeds(fighter, house) else "passed out"
        elif self.sheet(fighter).held:
            yield "held"

    def paces(self, at: At, id: int) -> Mapping[str, float]:
        sheet = at.sheet(id)
        far = max(1, sheet.move - sheet.armor.movement * ("armor_penalties" in at.game.options))
        return {"move": far, "run": far * at.house["run"]}

    def stuck(self, at: At, id: int) -> str | None:
        return "he is held" if at.sheet(id).held else None

    def mending(self, at: At, id: int) -> Score:
        return score("mending", Part("rest", int(at.house["mending"]), "house"))

    def rest(self, bout: Playing, id: int, points: int) -> None:
        bout.write(id, held=0)
        if self._bleeds(one := bout.fighters[id], bout.house) and bout.house["bleeding"]:
            sheet = bout.sheet(id)
            most = sheet.full_life + int(bout.house["survives"]) + sheet.personal_force
            self._bleed(bout, id, most + 1 - one.wounds)
        else:
            super().rest(bout, id, points)

    def looks(self, sheet: LordsSheet) -> LordsSheet:
        return self.to_look_at(sheet, life_points=3, held=min(1, sheet.held))

    def initiative(self, at: At, id: int) -> Parts:
        sheet, options = at.sheet(id), at.game.options
        weapon = cast(Weapon, self.in_hand(at, id))
        booked = _BOOK_INITIATIVE.get(weapon.name) == weapon.initiative
        quick = weapon.initiative * ("weapon_initiative" in options)
        return (
            Part("initiative bonus", sheet.initiative_bonus, "book"),
            Part(weapon.name, quick, "book" if booked else "house"),
            Part(
                sheet.armor.name, -sheet.armor.initiative * ("armor_penalties" in options), "house"
            ),
        )

    def rolling_together(self, at: At) -> list[list[int]]:
        if "side_initiative" not in at.game.options:
            return super().rolling_together(at)
        sides: dict[str, list[int]] = {}
        bonus = {n: score("", *self.initiative(at, n)).total for n in at.fighters if at.up(n)}
        for id in sorted(bonus, key=lambda id: -bonus[id]):
            sides.setdefault(at.survey.bodies[id].side, []).append(id)
        return list(sides.values())

    def blow(self, at: At, aim: Aim, setting: Setting) -> Blow:
        return attacks.scored(at, aim, setting, self.cannot_shoot(at, aim, setting))

    def chances(self, at: At, blow: Blow) -> Chances:
        sheet = at.sheet(blow.aim.target)
        return attacks.chances(at, blow, armed=not (sheet.weapon.natural and used(sheet).natural))

    def also_struck(self, at: At, blow: Blow) -> Sequence[int]:
        return [each.aim.target for each in attacks.sharing(at, blow)]

    def take_turns(self, bout: Playing) -> None:
        declared = [blow.aim for id in bout.in_order() if (blow := plans.planned(bout, id))]
        for aim in declared:
            if bout.up(aim.actor) and not bout.sheet(aim.actor).held:
                # One who has lost his gun since then uses what he has left.
                action = aim.action if self.bands(bout.fighters[aim.actor]) else "attack"
                if (blow := bout.blow(aim._replace(action=action))).reason:
                    words = f"{bout.name(aim.actor)} wastes an attack on {bout.name(aim.target)}"
                    bout.play.tell(Report("miss", words, blow.reason, (), aim.actor, aim.target))
                    bout.note(aim.actor, attacks=1)
                    self._go_on(bout, blow)
                else:
                    bout.attack(blow)

    def strike(self, bout: Playing, blow: Blow) -> None:
        self._once(bout, blow)
        self._go_on(bout, blow)

    def _once(self, bout: Playing, blow: Blow) -> None:
        told = len(bout.play.reports)
        attacks.attack_once(bout, blow, partial(self.held, bout), partial(self.disarm, bout))
        for report in bout.play.reports[told:]:
            if report.kind == "fall" and report.actor:
                bout.note(report.actor, spent=True)  # he begins to bleed in the next turn
        self.use_up(bout, blow.aim)

    def _go_on(self, bout: Playing, blow: Blow) -> None:
        """His extra attacks, which can switch to others near the first target."""
        first = blow.aim
        for _ in range(attacks_of(bout.sheet(first.actor), bout.house)[0] - 1):
            if (blow := bout.blow(blow.aim)).reason:
                if not (others := attacks.near_the_target(bout, first)):
                    return
                blow = others[0]
                bout.say(first.actor, f"switches to {bout.name(blow.aim.target)}")
            self._once(bout, blow)

    def close_turn(self, bout: Playing, id: int) -> None:
        just_fell = bout.turn(id).spent
        super().close_turn(bout, id)
        if held := bout.sheet(id).held:
            bout.write(id, held=held - 1)
        if self._bleeds(bout.fighters[id], bout.house) and not just_fell:
            self._bleed(bout, id, int(bout.house["bleeding"]))

    def _bleed(self, bout: Playing, id: int, points: int) -> None:
        bout.hurt(id, points)
        if self._is_dead(bout.fighters[id], bout.house):
            bout.say(id, "bleeds to death", kind="fall")

    def cannot_stoop(self, at: At, id: int) -> str | None:
        shooters = [n for n in at.in_order() if at.turn(n).foe == id and at.opposes(id, n)]
        order, foes = at.turn(id).order, at.foes(id) + shooters
        if foes and not (order and all(order < at.turn(foe).order for foe in foes)):
            return "He must first win initiative over those whom he fights."
        return "He is held." if at.sheet(id).held else super().cannot_stoop(at, id)

    def pick_up(self, thing: Dropped, bout: Playing, id: int) -> None:
        super().pick_up(thing, bout, id)
        bout.note(id, moved=max(moves.paces(bout, id).values()))

    def offers(self, at: At, id: int, item: int | None) -> Iterator[Offer]:
        sheet, turn, body = at.sheet(id), at.turn(id), at.survey.bodies[id]
        late = "He has had his turn." if turn.attacks or turn.spent else None
        unable = late if at.up(id) else "He is out of the fight."
        for key, label in _TRADES.items() if "trading" in at.game.options else ():
            deed = Deed(key, f"{label}: {getattr(sheet, key)}", unable)
            yield Offer(deed, partial(_trade, key))
        bleeding = [n for n, one in at.fighters.items() if n != id and self._bleeds(one, at.house)]
        if bleeding := [n for n in bleeding if not at.fighters[n].enters]:
            reach, bodies = body.width * at.house["pick_up_reach"], at.survey.bodies
            near = [n for n in bleeding if at.survey.contact(id, n).gap <= reach]
            near = [n for n in near if not at.survey.walled(body.at, bodies[n].at)]
            patient = min(
                near or bleeding,
                key=lambda n: (bodies[n].side != body.side, at.survey.distance(id, n)),
            )
            reason = unable or ("He is held." if sheet.held else None)
            reason = reason or (None if near else "He must stand by one who bleeds.")
            yield Offer(Deed("tend", "Tend one who bleeds", reason), partial(_tend, patient))
        yield from super().offers(at, id, item)


def _trade(key: str, bout: Playing, id: int) -> None:
    """Each time a point more, and after five none."""
    bout.write(id, **{key: (points := (getattr(bout.sheet(id), key) + 1) % 6)})
    gain = key.removeprefix("for_")
    bout.say(id, f"trades {points or 'no'} damage for {gain}", kind="gm")


def _tend(patient: int, bout: Playing, id: int) -> None:
    bout.write(patient, tended=True)
    bout.note(id, spent=True)
    bout.say(id, f"stops {bout.name(patient)}’s bleeding")
