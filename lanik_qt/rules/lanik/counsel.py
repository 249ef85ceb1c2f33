"""What Lanik's rules mean for one whom the app plays."""

import math
from collections.abc import Iterator
from functools import lru_cache, partial

from lanik_qt.model.commands import Attack
from lanik_qt.model.facts import Footing, ShelterKind
from lanik_qt.model.reports import Report
from lanik_qt.model.state import Dropped
from lanik_qt.rules.counsel import Chore, Footloose
from lanik_qt.rules.lanik import attacks, tables
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.charge import Charge, still_charging
from lanik_qt.rules.lanik.choices import knock_out_chance
from lanik_qt.rules.lanik.deeds import Deeds
from lanik_qt.rules.lanik.gear import Weapon
from lanik_qt.rules.lanik.health import damage_taken, flight, helpless
from lanik_qt.rules.lanik.loading import cannot_shoot, not_ready, shot_out_of_turn
from lanik_qt.rules.lanik.missile import best_shot, left_to_himself, longest_shot
from lanik_qt.rules.lanik.physique import paces, sinks
from lanik_qt.rules.lanik.prowess import Prowess, prowess
from lanik_qt.rules.lanik.recovery import breath
from lanik_qt.rules.lanik.ring import limit_for
from lanik_qt.rules.lanik.rolls import DamageRoll, break_chance
from lanik_qt.rules.lanik.scores import Blow
from lanik_qt.rules.lanik.sheet import DamageKind
from lanik_qt.rules.lanik.standing import NO_ONE, note
from lanik_qt.rules.lanik.switch import at_a_gap
from lanik_qt.rules.lanik.turns import out_of_turn
from lanik_qt.rules.play import Play


@lru_cache(maxsize=4096)
def _worth(needed: int, roll: DamageRoll, kind: DamageKind, health: int, left: int) -> float:
    def share(damage: int) -> float:
        taken = min(1.0, damage / max(1, left))
        return taken + (1 - taken) * knock_out_chance(damage, health) * (kind == "impact")

    return sum(p * share(n) for n, p in roll.distribution(break_chance(needed)).items())


@lru_cache(maxsize=4096)
def _harm(own: Prowess, other: Prowess, kind: DamageKind) -> float:
    attack = sum(part.value for part in own.hand_parts("attack"))
    defense = sum(part.value for part in other.hand_parts("defense")) + other.sheet.shield.bonus
    roll = DamageRoll(own.damage_attack(kind).total - other.damage_defense(kind).total)
    return _worth(tables.HAND_BASE + attack - defense, roll, kind, other.sheet.health, other.left)


class LanikCounsel:
    def __init__(self, play: Play) -> None:
        self._battle = Battle.of(play)

    def footloose(self, id: int) -> Footloose:
        battle, standing = self._battle, self._battle.standing(id)
        fighter, sheet = battle.fighters[id], battle.sheet(id)
        if standing.holding or standing.grips or standing.stare or helpless(fighter):
            return "busy"
        if id in battle.contacts and (fight := battle.division.fight_of.get(id)):
            foe = battle.foe(id)
            has_room = id == fight.loner or id in battle.active(fight)
            if foe and has_room and battle.can_strike(id, foe):
                spared = battle.pinned(foe) and id not in dict(battle.standing(foe).grips)
                if not spared:
                    return "fighting"
            beset = len(others := battle.opponents(id)) > 1 and battle.begun(id)
            if beset and not all(map(battle.pinned, others)):  # he may move only by fleeing
                return "fighting"
        if standing.acted or self._at_his_machine(id) or still_charging(battle, id):
            return "busy"
        perched = fighter.aloft and flight(fighter) == "none"
        return "posted" if sheet.machine or sheet.batters or perched or standing.moved else "free"

    def _at_his_machine(self, id: int) -> bool:
        """He leaves it for an enemy who is too near to be shot at."""
        battle = self._battle
        if (machine := battle.serves(id)) is None:
            return False
        own, least = battle.bodies[machine], battle.sheet(machine).weapon.min_range
        near = map(battle.bodies.__getitem__, battle.survey.near(own.at, least) if least else ())
        foes = (body for body in near if body.opposes(own) and not (body.beaten or body.aloft))
        return not any(
            battle.survey.distance(machine, foe.id) < least and battle.survey.in_view(id, foe.id)
            for foe in foes
        )

    def chore(self, id: int, *, restless: bool) -> Chore | None:
        battle, standing = self._battle, self._battle.standing(id)
        fighter, sheet = battle.fighters[id], battle.sheet(id)
        if standing.holding or sheet.machine:
            return None
        if fighter.aloft and (flight(fighter) == "unstable" or restless):
            body = battle.bodies[id]
            beneath = battle.survey.near(body.at, body.radius - 0.05) != [id]
            return None if beneath else self._deed(id, "fly", "lands")
        if standing.grips and NO_ONE in dict(standing.grips) and id not in battle.contacts:
            return self._deed(id, "struggle", "struggles with the net")
        if standing.acted or helpless(fighter) or battle.bodies[id].fallen:
            return None
        if fighter.posture != "standing" and (
            fighter.posture == "lying" or restless or id in battle.contacts or not self.shoots(id)
        ):
            return Chore("gets up", partial(_get_up, id))
        if sheet.weapon.natural and not sheet.sidearm.natural:
            return self._deed(id, "change", f"draws his {sheet.sidearm.name}")
        for thing in self.wanted(id):
            if chore := self._deed(id, "pick_up", f"picks up the {thing.name}", thing.id):
                return chore
        foe = battle.foe(id) if id in battle.contacts else None
        holds = foe and battle.pinned(foe) and id in dict(battle.standing(foe).grips)
        if foe and holds and (restless or sheet.damage == "wound"):
            order = Attack(id, foe, "attack", forced=True, damage="wound")
            return Chore(f"finishes off {battle.name(foe)}", partial(attacks.attack, order=order))
        if id in battle.line_of and (chore := self._mend_the_line(id)):
            return chore
        return self._choose_his_blow(id) if id in battle.contacts else None

    def _deed(self, id: int, name: str, text: str, item: int | None = None) -> Chore | None:
        deeds = Deeds(self._battle, id, item)
        return next((Chore(text, do) for d, do in deeds if d.name == name and not d.reason), None)

    def _mend_the_line(self, id: int) -> Chore | None:
        battle = self._battle
        gap = battle.gap_at.get(id)
        if gap is None or id != gap.reserve or out_of_turn(battle, id, None):
            return None
        for enemy in gap.link.wedged or gap.facing:
            if at_a_gap(battle, id, enemy) and not battle.opponents(id):
                order = Attack(id, enemy, "attack", damage="switch")
                text = f"fights {battle.name(enemy)} for the gap"
                return Chore(text, partial(attacks.attack, order=order))
        return None

    def _choose_his_blow(self, id: int) -> Chore | None:
        """The foe and the kind that do most. A lone duel is left as the sheets have it."""
        battle, tries, foe = self._battle, self._battle.standing(id).tries, self._battle.foe(id)
        settled = battle.sheet(id).damage != "wound" or tries not in (None, "impact")
        if foe is None or settled or len(battle.fighters) == 2:
            return None
        fight, foes = battle.division.fight_of[id], [foe]
        paired = any(actor == id for actor, _ in battle.game.pairings)
        if id == fight.loner and len(fight.opponents) > 1 and fight.clinch is None and not paired:
            foes += (other for other in battle.ring(id).active if battle.may_strike(id, other))
        own, most, best = prowess(self._battle, id, fight.style), 0.0, (foe, tries)
        for other in foes:
            theirs = prowess(self._battle, other, fight.style)
            danger = _harm(theirs, own, "wound") if len(foes) > 1 else 1
            for kind in (None, "impact"):
                if (worth := _harm(own, theirs, kind or "wound") * danger) > most:
                    most, best = worth, (other, kind)
        if best == (foe, tries) or not battle.may_strike(id, foe):
            return None
        turn = {"tries": best[1]} | ({} if best[0] == foe else {"foe": best[0]})
        return Chore("", lambda play: note(play, id, **turn))

    def wanted(self, id: int) -> list[Dropped]:
        battle, sheet = self._battle, self._battle.sheet(id)
        if not (battle.game.dropped and sheet.weapon.natural and sheet.bare.emblem == "fist"):
            return []
        return (
            list(self._weapons())
            if sheet.weapon == sheet.bare and sheet.damage != "grapple"
            else []
        )

    def _weapons(self) -> Iterator[Dropped]:
        for thing in self._battle.game.dropped:
            if isinstance(thing.item, Weapon) and not thing.item.crew and thing.item.wound > 0:
                yield thing

    def harm(self, actor: int, target: int) -> float:
        own, other = prowess(self._battle, actor, "melee"), prowess(self._battle, target, "melee")
        return max(_harm(own, other, "wound"), _harm(own, other, "impact"))

    def _harm_of(self, blow: Blow) -> float:
        health = self._battle.sheet(blow.target).health
        left = health - damage_taken(self._battle.fighters[blow.target])
        return _worth(blow.needed, blow.damage_roll, blow.kind, health, left)

    def places(self, loner: int, opponent: int, shelter: ShelterKind) -> int:
        return limit_for(self._battle, loner, opponent, shelter)

    def leeway(self, id: int) -> float:
        return self._battle.standing(id).step

    def dares(self, id: int, footing: Footing) -> float:
        """One who sinks goes as far as half his breath lasts."""
        battle, fighter = self._battle, self._battle.fighters[id]
        enters = battle.too_deep(id, footing) and not (fighter.aloft or battle.under_water(id))
        if not (enters and battle.needs_air(id) and sinks(fighter, battle.house)):
            return math.inf
        each = max(paces(fighter, battle.house, swimming=True).values())
        return each * breath(fighter, battle.house) / 2

    def shoots(self, id: int) -> bool:
        sheet = self._battle.sheet(id)
        calm = self._battle.game.wind < tables.IMPOSSIBLE_WIND
        return sheet.shoots and sheet.weapon.ammunition != 0 and calm

    def has_shot(self, id: int) -> bool:
        return self.shoots(id) and self._battle.standing(id).loading is not None

    def loaded(self, id: int) -> bool:
        battle = self._battle
        sheet = battle.sheet(id)
        waits = cannot_shoot if sheet.shoots else not_ready
        return left_to_himself(battle, id) and not (
            sheet.batters or waits(battle, id) or shot_out_of_turn(battle, id)
        )

    def range(self, id: int) -> float:
        return longest_shot(self._battle.sheet(id)) * 3 / len(tables.RANGE_BANDS)

    def shot(self, actor: int, target: int) -> float:
        battle = self._battle
        if target in battle.contacts or battle.pinned(target) or not self.shoots(actor):
            return 0.0
        if not (battle.sheet(actor).weapon.lobbed or battle.survey.in_view(actor, target)):
            return 0.0
        shot = best_shot(battle, actor, target)
        return self._harm_of(shot.blow()) if shot.tells and not shot.endangers_a_friend else 0.0

    def charge(self, actor: int, target: int) -> tuple[Attack, float, float] | None:
        survey = self._battle.survey
        if (lane := survey.lane(actor, target)).stop:
            return None
        body = survey.bodies[actor]  # a flyer passes over those whom he would come down on
        if body.aloft and set(survey.near(lane.end, body.radius - 0.05)) - {actor, target}:
            return None
        charge = Charge(self._battle, actor, target, lane)
        if not charge.gait or (blow := charge.blow()).reason:
            return None
        harm, reply = self._harm_of(blow), charge.reply()
        answer = self._harm_of(reply) if reply else 0.0
        # Whoever is hurt first does not strike back.
        leads = {actor: 1.0, target: 0.0, None: 0.5}[charge.longer_weapon()]
        harm *= 1 - (1 - leads) * (break_chance(reply.needed) if reply else 0)
        answer *= 1 - leads * break_chance(blow.needed)
        return Attack(actor, target, "charge"), harm, answer


def _get_up(id: int, play: Play) -> None:
    play.change(id, posture="standing")
    note(play, id, risen=0)
    play.tell(Report("move", f"{play.fighters[id].name} gets up", actor=id))
