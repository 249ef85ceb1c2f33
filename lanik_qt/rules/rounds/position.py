"""A game with its measurements, as the GM's overrides leave them."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from lanik_qt.model.facts import Cover, Survey
from lanik_qt.model.plane import SLACK
from lanik_qt.model.reports import Part, Score
from lanik_qt.model.state import Fighter, Game, House, Light, Value
from lanik_qt.rules.rounds.blows import Aim, Blow, Setting
from lanik_qt.rules.rounds.records import Record, Turn

if TYPE_CHECKING:
    from lanik_qt.rules.rounds.ruleset import Rounds

S = TypeVar("S", bound=Record)
T = TypeVar("T", bound=Turn)
V = TypeVar("V", bound=Value)
Parts = tuple[Part | None, ...]


class Position(Generic[S, T]):
    def __init__(self, rules: "Rounds[S, T]", game: Game, survey: Survey, house: House) -> None:
        self.rules, self.game, self.survey, self.house = rules, game, survey, house
        self.fighters: Mapping[int, Fighter] = game.fighters
        self.terms, self.hexes = rules.terms, game.board.lattice
        self._overrides = {(o.actor, o.target, o.fact): o.value for o in game.overrides}
        self._covers: dict[tuple[int, int], Cover] = {}

    def sheet(self, id: int) -> S:
        return self.fighters[id].sheet  # type: ignore[return-value]

    def turn(self, id: int) -> T:
        return self.fighters[id].status  # type: ignore[return-value]

    def name(self, id: int) -> str:
        return self.fighters[id].name

    def up(self, id: int | None) -> bool:
        """He is here, and in the fight."""
        one = self.fighters.get(id or 0)
        return one is not None and not (one.enters or self.rules.is_out(one, self.house))

    def opposes(self, a: int, b: int) -> bool:
        return self.survey.bodies[a].opposes(self.survey.bodies[b])

    def in_order(self) -> list[int]:
        """Those who are up. Whoever has yet to roll comes last."""
        order = {id: self.turn(id).order or (math.inf,) for id in self.fighters if self.up(id)}
        return sorted(order, key=order.__getitem__)

    def ruled(self, actor: int | None, target: int, fact: str, measured: V) -> V:
        overrides: dict[Any, Any] = self._overrides
        return overrides.get((actor, target, fact), measured) if overrides else measured

    def reaches(self, actor: int, target: int) -> bool:
        contact = self.survey.contacts.get(actor, {}).get(target)
        if contact is None and not self.opposes(actor, target):
            contact = self.survey.contact(actor, target)
        return self.ruled(actor, target, "in_reach", contact is not None and contact.may_strike)

    def foes(self, id: int) -> list[int]:
        """Those whom he can strike, nearest first."""
        near = self.survey.contacts.get(id, {})
        gaps = sorted([(contact.gap, other) for other, contact in near.items()])
        return [other for _, other in gaps if self.up(other) and self.reaches(id, other)]

    def apart(self, a: int, b: int) -> float:
        """Centre to centre, in the game’s unit."""
        if self.hexes:
            return self.hexes.steps(self.fighters[a].at, self.fighters[b].at)
        return round(self.survey.distance(a, b) / self.terms.unit_metres, 2)

    def within(self, id: int, units: float) -> list[int]:
        """The others who are up and no farther from him, nearest first."""
        most = units + SLACK / self.terms.unit_metres
        near = self.survey.near(self.fighters[id].at, units * self.terms.unit_metres)
        return [n for n in near if n != id and self.up(n) and self.apart(id, n) <= most]

    def light(self, viewer: int, seen: int) -> Light:
        light = self.game.light
        one = self.fighters[seen]
        if light != "day" and self.survey.lit(one.at, above=one.elevation - one.ground):
            light = "day"
        return "day" if self.sheet(viewer).dark_sight else self.ruled(None, seen, "light", light)

    def aim(self, actor: int, target: int, action: str, kind: str | None = None) -> Aim:
        return Aim(actor, target, action, kind or self.sheet(actor).tactic)

    def blow(self, aim: Aim) -> Blow:
        measure = self._shot if aim.action == "shoot" else self._by_hand
        return self.rules.blow(self, aim, measure(aim.actor, aim.target))

    def _by_hand(self, actor: int, target: int) -> Setting:
        reaches, lying = self.reaches(actor, target), self.fighters[target].posture == "lying"
        reason = None if reaches else f"{self.name(target)} is out of reach."
        prone = (Part("he lies", int(self.house["prone"]), "house"),) if lying else ()
        return self._setting(actor, target, reason, {"in_reach": reaches}, prone)

    def _shot(self, actor: int, target: int) -> Setting:
        if (cover := self._covers.get((actor, target))) is None:
            cover = self._covers[actor, target] = self.survey.cover(actor, target)
        solid = self.ruled(actor, target, "solid_cover", cover.solid)
        soft = min(1 - solid, self.ruled(actor, target, "soft_cover", cover.soft))
        reason = f"{self.name(target)} is wholly behind cover." if solid >= 1 - 1e-6 else None
        hidden = int(solid * self.house["solid_cover"] + soft * self.house["soft_cover"] + 1e-6)
        found = self._setting(actor, target, reason, {"solid_cover": solid, "soft_cover": soft})
        defense = (Part("cover", hidden, "house"), *found.defense)
        return Setting(
            found.distance, found.reason, found.unaware, found.attack, defense, cover, found.facts
        )

    def _setting(
        self, actor: int, target: int, reason: str | None, facts: dict[str, Value],
        attack: tuple[Part, ...] = (),
    ) -> Setting:  # fmt: skip
        one, other, light = self.fighters[actor], self.fighters[target], self.light(actor, target)
        distance = self.ruled(actor, target, "distance", float(self.apart(actor, target)))
        lurks = one.lurks and not other.lurks and self.turn(actor).foe is None
        unaware = self.ruled(actor, target, "surprised", lurks)
        defense: tuple[Part, ...] = ()
        if light != "day":
            attack = (*attack, Part(light, -int(self.house[light]), "house"))
        if self._overrides:
            ruled = (self.ruled(actor, target, f"{n}_modifier", 0) for n in ("attack", "defense"))
            mine, his = (Part("by the GM", value, "house", secret=True) for value in ruled)
            attack, defense = (*attack, mine), (his,)
        facts = {"distance": distance, **facts, "light": light, "surprised": unaware}
        reason = self._unfit(actor, target) or reason
        return Setting(distance, reason, unaware, attack, defense, None, facts)

    def _unfit(self, actor: int, target: int) -> str | None:
        for id in (actor, target):
            if not self.up(id):
                return f"{self.name(id)} is out of the fight."
            if self.sheet(id).surrendered:
                return f"{self.name(id)} has surrendered."
        if not self.opposes(actor, target):
            return f"{self.name(target)} is no enemy of {self.name(actor)}."
        return None

    def beyond(self, setting: Setting, longest: float) -> str | None:
        """Why a shot cannot be made, if it is too far."""
        if setting.distance <= longest + SLACK / self.terms.unit_metres:
            return None
        return f"That is beyond the range of {self.terms.units(longest)}."

    def scored(
        self, aim: Aim, setting: Setting, attack: Parts, defense: Parts,
        damage: Parts = (), armor: Parts = (), reason: str | None = None, *, risky: bool = False,
    ) -> Blow:  # fmt: skip
        """A game’s own parts, with those of the map and the named modifiers."""
        names, actor, target = self.rules.score_names, aim.actor, aim.target
        return Blow(
            aim,
            setting,
            self.score(names[0], actor, "attack", (*attack, *setting.attack)),
            self.score(names[1], target, "defense", (*defense, *setting.defense)),
            self.score(names[2], actor, "damage_attack", damage),
            self.score(names[3], target, "damage_defense", armor),
            setting.reason or reason,
            risky,
        )

    def score(self, name: str, id: int, key: str, parts: Parts) -> Score:
        kept = [part for part in parts if part and part.value]
        for modifier in self.fighters[id].modifiers:
            if value := getattr(modifier, key):
                kept.append(Part(modifier.name, value, "house", secret=True))
        return Score(name, tuple(kept))
