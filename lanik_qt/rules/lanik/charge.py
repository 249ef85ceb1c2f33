"""The charge: lane, speed, and who strikes first."""

import math
from functools import cached_property

from msgspec.structs import replace

from lanik_qt.model.facts import Lane
from lanik_qt.model.plane import SLACK, metres
from lanik_qt.model.reports import Part
from lanik_qt.model.state import Value
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.hand import at_his_back, victim_name
from lanik_qt.rules.lanik.health import flight
from lanik_qt.rules.lanik.kinds import natural_kind, never, unable, unsuitable
from lanik_qt.rules.lanik.physique import speed_factor
from lanik_qt.rules.lanik.position import Position
from lanik_qt.rules.lanik.scores import Blow, Scorer
from lanik_qt.rules.lanik.sheet import DamageKind

_SHORT = 0.1  # metres


class Charge:
    def __init__(self, battle: Battle, actor: int, target: int, lane: Lane | None = None) -> None:
        self.battle, self.actor, self.target = battle, actor, target
        self.lane = lane or battle.survey.lane(actor, target)
        standing, sheet = battle.standing(actor), battle.sheet(actor)
        ahead = standing.aim == target and battle.in_front(actor, target)
        self.carried = standing.run_up if ahead else 0.0
        own, other = battle.bodies[actor], battle.bodies[target]
        self.flies = flight(battle.fighters[actor]) != "none"
        # A flyer dives or climbs to his target's level, and that is part of his way.
        level = max(other.elevation, min(own.elevation, other.elevation + other.height))
        self.height = (
            level if self.flies and level > battle.fighters[target].ground else own.elevation
        )
        self.height = (
            max(self.height, battle.survey.height(self.lane.end)) if self.flies else self.height
        )
        self.length = math.hypot(self.lane.run_up, own.elevation - self.height)
        self._going = battle.going(actor, (self.lane.start, self.lane.end))
        self.effort = self.length if self.flies else sum(far / share for far, share in self._going)
        measured = None if self.lane.stop else self.carried + self.length
        self.run_up: float | None = battle.ruled(actor, target, "run_up", measured)
        full = battle.house["run_up_mounted" if sheet.mounted else "run_up_on_foot"]
        cap = speed_factor(battle.fighters[actor], battle.house)
        if battle.under_water(actor):
            cap *= sheet.swim_speed / battle.house["top_speed"]
        # The run-up that each gait takes, of those he can reach at all.
        self.gaits = {
            name: full * gait.speed**2
            for name, gait in tables.GAITS.items()
            if gait.mounted == sheet.mounted and gait.speed <= cap + 1e-9
        }
        self._longest = full * cap**2
        self.slowed = self.run_up == measured and any(share < 1 for _, share in self._going)
        self.speed = self.momentum(self.length) if self.slowed and measured else self.run_up or 0
        reached = [name for name, far in self.gaits.items() if far <= self.speed + SLACK]
        self.gait: str | None = battle.ruled(
            actor, target, "gait", reached[-1] if reached else None
        )
        self.sprint = max(battle.paces(actor).values())
        self.left = max(0.0, self.sprint - standing.moved)

    def momentum(self, far: float) -> float:
        """His speed this far down the lane, as the run-up that gives it on firm ground."""
        run_up = self.carried
        for stretch, share in [(far, 1.0)] if self.flies else self._going:
            if far > 0:
                run_up += min(stretch, far)
                run_up = run_up if share == 1 else min(run_up, self._longest * share**2)
            far -= stretch
        return run_up

    @property
    def arrives(self) -> bool:
        return self.effort <= self.left + SLACK

    @property
    def covered(self) -> float:
        """Of the lane, in this segment. Short of its end he stays out of reach, and of a duel."""
        if self.arrives:
            return self.length
        far, left = 0.0, self.left
        for stretch, share in [(self.length, 1.0)] if self.flies else self._going:
            far, left = far + min(stretch, max(0.0, left) * share), left - stretch / share
        reach = max(self.battle.bodies[id].reach for id in (self.actor, self.target))
        most = self.length - reach - _SHORT
        return min(far, most) if most > SLACK else far  # one who is too slow for the rest goes on

    @property
    def segments(self) -> int:
        """How many segments the lane takes, this one included."""
        if self.arrives or not self.sprint:
            return 1
        return 1 + math.ceil((self.effort - self.left - SLACK) / self.sprint)

    def blow(self, kind: DamageKind | None = None) -> Blow:
        return self._blow(self.actor, self.target, kind)

    def reply(self) -> Blow | None:
        battle, standing = self.battle, self.battle.standing(self.target)
        busy = standing.reeling and self.target in battle.contacts
        charging = standing.run_up and standing.moved and not standing.struck
        meets_him = charging and standing.aim == self.actor
        busy = busy or standing.staggered or (standing.acted and not meets_him)
        if busy or battle.sheet(self.target).machine:
            return None
        if unable(battle, self.target) or battle.surprises(self.actor, self.target):
            return None
        if at_his_back(battle, self.actor, self.target):
            return None
        return self._blow(self.target, self.actor, None)

    def longer_weapon(self) -> int | None:
        own, other = (self.battle.bodies[id].weapon_length for id in (self.actor, self.target))
        if abs(own - other) < SLACK:
            return None
        return self.actor if own > other else self.target

    @cached_property
    def _meeting(self) -> Position:
        battle, end = self.battle, self.lane.end
        walked = battle.fighters[self.actor].moved_to(end, battle.survey.height(end))
        elevation = self.height if self.flies else walked.elevation
        return battle.on_arrival(replace(battle.bodies[self.actor], at=end, elevation=elevation))

    def _blow(self, actor: int, target: int, kind: DamageKind | None) -> Blow:
        battle = self.battle
        kind = kind or natural_kind(battle, actor, target, "charge")
        attacker, defender = (Scorer(self._meeting, id, "charge") for id in (actor, target))
        behind = actor == self.actor and at_his_back(battle, actor, target)
        phalanx = target == self.target and battle.ruled(
            None,
            target,
            "phalanx",
            battle.division.intact(target) and battle.in_front(target, actor),
        )
        speed = None
        if self.gait and attacker.weapon.motion == "thrust":
            gait = tables.GAITS[self.gait]
            speed = Part(self.gait, gait.impact if kind == "impact" else gait.wound, "book")
        facts: dict[str, Value] = {
            "distance": battle.survey.distance(actor, target),
            "from_behind": behind,
            "phalanx": phalanx,
            "run_up": self.run_up,
            "gait": self.gait,
        }
        return Blow(
            actor,
            target,
            victim_name(battle, target, kind),
            "charge",
            kind,
            False,
            never(battle, actor, target)
            or self._hindrance()
            or unsuitable(battle, actor, target, "charge", kind),
            facts,
            attacker.hand_attack(target, kind, from_behind=behind),
            defender.hand_defense(actor, kind, phalanx=phalanx, from_behind=behind),
            attacker.own.damage_attack(kind, speed),
            defender.own.damage_defense(kind),
        )

    def _hindrance(self) -> str | None:
        battle, name = self.battle, self.battle.name(self.actor)
        own, other = battle.bodies[self.actor], battle.bodies[self.target]
        if battle.sheet(self.actor).machine:
            return "A machine does not charge."
        if battle.standing(self.actor).grips:
            return f"{name} is held."
        if self.run_up is None and self.gait is None:
            blocker = self.lane.blocker
            flat = len(battle.survey.profile(own.at, other.at)) < 2
            thing = "A wall" if flat or battle.survey.hurdles(own.at, other.at) else "A ledge"
            return f"{thing if blocker is None else battle.name(blocker)} blocks the lane."
        if not self.gaits and self.gait is None:
            why = "swims too slowly" if battle.under_water(self.actor) else "carries too much"
            return f"{name} {why} to reach a third of his top speed."
        if self.gait is None and (self.run_up or 0) >= min(self.gaits.values()):
            return "The going is too heavy to reach a third of his top speed."
        if self.gait is None:
            least = metres(min(self.gaits.values()))
            return f"The run-up is {metres(self.run_up or 0)}, and a charge takes {least}."
        if battle.fighters[self.actor].posture != "standing":
            return f"{name} must be standing to charge."
        # On his feet he follows the land, and a ledge that is too high has blocked the lane.
        level = own.elevation if own.aloft else battle.survey.height(self.lane.end)
        if not self.flies and abs(level - other.elevation) >= min(own.height, other.height):
            return "The lane does not lead to his level."
        if set(battle.opponents(self.actor)) - {self.target} or battle.begun(self.actor):
            return f"{name} is in a fight, and must break off before he can charge."
        return None


def still_charging(battle: Battle, actor: int) -> Charge | None:
    """A charge from an earlier segment that can go on."""
    standing = battle.standing(actor)
    aim = standing.aim
    if (
        not standing.run_up
        or standing.acted
        or standing.holding
        or aim is None
        or aim not in battle.fighters
    ):
        return None
    charge = Charge(battle, actor, aim)
    return charge if charge.carried and not charge.blow().reason else None
