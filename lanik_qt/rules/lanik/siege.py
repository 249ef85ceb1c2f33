"""An attack on a wall or a door."""

import math

from lanik_qt.model.facts import WallSpot
from lanik_qt.model.plane import SLACK, metres, toward
from lanik_qt.model.reports import Part, score
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.kinds import unable
from lanik_qt.rules.lanik.loading import cannot_shoot, not_ready, shot_out_of_turn
from lanik_qt.rules.lanik.missile import left_to_himself, longest_shot, out_of_range, range_damage
from lanik_qt.rules.lanik.scores import Blow, Scorer
from lanik_qt.rules.lanik.sheet import DamageKind
from lanik_qt.rules.lanik.standing import NO_ONE
from lanik_qt.rules.lanik.structure import ASIDE, heavy
from lanik_qt.rules.lanik.turns import out_of_turn

_EDGE = 0.3  # metres


class Siege:
    def __init__(self, battle: Battle, actor: int, spot: WallSpot) -> None:
        self.battle, self.actor, self.spot = battle, actor, spot
        self.sheet, body = battle.sheet(actor), battle.bodies[actor]
        self.heavy = heavy(battle.fighters[actor], battle.house)
        top = battle.survey.height(spot.at) + (spot.wall.height or math.inf)
        # One on the very edge of raised ground is taken to go down to the ground before it.
        foot = min(map(battle.survey.height, (spot.at, toward(spot.at, body.at, _EDGE))))
        rise = max(0.0, body.elevation - top, foot - body.elevation - body.height)
        self.distance = math.hypot(math.dist(body.at, spot.at), rise)
        self.in_reach = self.distance - body.radius <= body.reach + SLACK
        self.shot = self.sheet.shoots and (self.sheet.machine or (self.heavy and not self.in_reach))
        self.longest = longest_shot(self.sheet)
        self.band = tables.range_band(self.distance, self.longest) if self.shot else None

    def blow(self) -> Blow:
        wall, name = self.spot.wall, self.spot.name
        own = Scorer(self.battle, self.actor, "missile" if self.shot else "duel")
        kind: DamageKind = "impact" if own.weapon.impact > own.weapon.wound else "wound"
        hardness = Part(f"{name}’s hardness", int(own.house[f"hardness_{wall.kind}"]), "house")
        return Blow(
            self.actor,
            NO_ONE,
            f"the {name}",
            own.style,
            kind,
            self.shot,
            unable(self.battle, self.actor) or self._hindrance(),
            {"distance": self.distance, "range_band": self.band},
            own.missile_attack(NO_ONE, self.band or "extreme")
            if self.shot
            else own.hand_attack(NO_ONE, kind, from_behind=False),
            score("defense"),
            own.own.damage_attack(kind, range_damage(self.band) if self.shot else None),
            score("damage defense", hardness),
            wall=self.spot,
        )

    @property
    def backing(self) -> float:
        """The height of a rampart behind the wall, which a breach leaves standing."""
        body, height, at = self.battle.bodies[self.actor], self.battle.survey.height, self.spot.at
        rise = height(toward(at, body.at, -_EDGE)) - height(toward(at, body.at, _EDGE))
        return rise if rise > body.stride else 0

    @property
    def advice(self) -> str | None:
        if self.shot or self.sheet.machine:
            return shot_out_of_turn(self.battle, self.actor)
        return out_of_turn(self.battle, self.actor, None)

    def _hindrance(self) -> str | None:
        battle, actor, body = self.battle, self.actor, self.battle.bodies[self.actor]
        if self.spot.wall.kind in ("wall", "slit") and not self.heavy:
            return "Only a machine or a huge creature can harm a wall."
        if actor in battle.contacts:
            return f"{battle.name(actor)} is in a fight."
        if self.shot:
            reason = cannot_shoot(battle, actor)
            reason = reason or out_of_range(self.sheet, self.distance, self.longest, self.band)
        elif not self.in_reach:
            gap = metres(self.distance - body.radius)
            reason = f"Out of reach: the gap is {gap} and he reaches {metres(body.reach)}."
        else:
            reason = not_ready(battle, actor) if self.sheet.machine else None
        lobbed = self.shot and self.sheet.weapon.lobbed
        if not reason and not lobbed and battle.survey.shuts_off(actor, self.spot):
            return "Another wall is in the way."
        return reason


def at_the_wall(battle: Battle, actor: int) -> Siege | None:
    """His standing order to batter, while he is within reach or range of the place."""
    place = battle.sheet(actor).batters
    spot = battle.survey.wall_at(place, ASIDE) if place else None
    siege = Siege(battle, actor, spot) if spot else None
    return siege if siege and (siege.band or siege.in_reach) else None


def planned_siege(battle: Battle, actor: int) -> Siege | None:
    """He keeps at the same place until it gives way."""
    if battle.sheet(actor).batters is None or not left_to_himself(battle, actor):
        return None
    siege = at_the_wall(battle, actor)
    return siege if siege and not (siege.advice or siege.blow().reason) else None
