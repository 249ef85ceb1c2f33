"""A game with its measurements, as the GM's overrides leave them."""

import copy
from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
from typing import Any, TypeVar

from msgspec.structs import replace

from lanik_qt.model.facts import Body, Contact, Footing, Line, Survey
from lanik_qt.model.plane import SLACK, SLACK_DEGREES, Path
from lanik_qt.model.state import Fighter, Game, House, Light, Value
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.health import flight, helpless, immobilised, is_dead
from lanik_qt.rules.lanik.physique import goes_under, paces
from lanik_qt.rules.lanik.sheet import LanikSheet
from lanik_qt.rules.lanik.standing import Settled, Standing

T = TypeVar("T", bound=Value)


class _Parts(dict[int, Any]):
    """One field of each fighter, fetched when it is first asked for."""

    def __init__(self, fighters: Mapping[int, Fighter], field: str) -> None:
        self._fighters, self._field = fighters, field

    def __missing__(self, id: int) -> Any:
        part = self[id] = getattr(self._fighters[id], self._field)
        return part


class Position:
    def __init__(self, game: Game, survey: Survey, house: House) -> None:
        self.game, self.survey, self.house = game, survey, house
        self.fighters, self.bodies = game.fighters, survey.bodies
        self.overrides = {(o.actor, o.target, o.fact): o.value for o in game.overrides}
        self._moved: Body | None = None
        self.kept: dict[Hashable, Any] = {}  # by those who build on it
        # Plain lookups, because a segment asks some fifty times for each fighter.
        self.sheet: Callable[[int], LanikSheet] = _Parts(game.fighters, "sheet").__getitem__
        self.standing: Callable[[int], Standing] = _Parts(game.fighters, "status").__getitem__

    def on_arrival(self, body: Body) -> "Position":
        """For the scores of one who has got there: his height, footing and light."""
        there = copy.copy(self)
        there.bodies, there._moved = {**self.bodies, body.id: body}, body
        return there

    def name(self, id: int) -> str:
        return self.fighters[id].name

    def ruled(self, actor: int | None, target: int, fact: str, measured: T) -> T:
        overrides: dict[Any, Any] = self.overrides
        return overrides.get((actor, target, fact), measured) if overrides else measured

    def in_front(self, id: int, other: int) -> bool:
        return self.bodies[id].faces(self.bodies[other].at, self.house["front_arc"])

    def in_rear(self, id: int, other: int) -> bool:
        off = self.bodies[id].off_front(self.bodies[other].at)
        return off >= 180 - self.house["rear_arc"] / 2 - SLACK_DEGREES

    @cached_property
    def contacts(self) -> Mapping[int, Mapping[int, Contact]]:
        if not self.overrides:
            return self.survey.contacts
        contacts = dict(self.survey.contacts)
        for (actor, target, fact), value in self.overrides.items():
            if fact != "in_reach" or actor is None:
                continue
            a, b = self.bodies[actor], self.bodies[target]
            for one, other in ((actor, target), (target, actor)):
                foes = {id: how for id, how in contacts.get(one, {}).items() if id != other}
                if value and a.opposes(b) and not (a.fallen or b.fallen):
                    measured = self.survey.contact(one, other)
                    foes[other] = replace(measured, reaches=True, reached=True, walled=False)
                contacts[one] = foes
        return {id: foes for id, foes in contacts.items() if foes}

    def may_strike(self, actor: int, target: int) -> bool:
        """Of two who are engaged."""
        return self.contacts[actor][target].may_strike

    def can_strike(self, actor: int, target: int) -> bool:
        """At him or at his mount."""
        return self.may_strike(actor, target) or self.reaches_mount(actor, target)

    def reaches_mount(self, actor: int, target: int) -> bool:
        """Of two who are engaged. A weapon too short for a rider still darts in at his mount."""
        return self.bodies[target].mounted and self.contacts[actor][target].level

    @cached_property
    def line_of(self) -> dict[int, Line]:
        return {id: line for line in self.survey.lines for id in line.members}

    def in_rear_rank(self, id: int) -> bool:
        return id in self.line_of and id in self.line_of[id].rear

    @cached_property
    def fallen(self) -> list[Body]:
        return [body for body in self.bodies.values() if body.fallen and not body.awaited]

    def pinned(self, id: int) -> bool:
        return immobilised(self.fighters[id]) if self.standing(id).grips else False

    def rival(self, id: int) -> int | None:
        """The one he is in a psychic duel with."""
        stare = self.standing(id).stare
        if stare and stare.rival in self.fighters:
            theirs = self.standing(stare.rival).stare
            return stare.rival if theirs and theirs.rival == id else None
        return None

    def switched(self, id: int) -> tuple[int, Settled] | None:
        """The foe and style that a switching attack has settled for him, while it holds."""
        switched = self.standing(id).switched
        contact = switched and self.contacts.get(id, {}).get(switched[0])
        if switched and contact and (contact.level or switched[1] != "close"):
            return switched if self.standing(switched[0]).switched == (id, switched[1]) else None
        return None

    def light(self, viewer: int, seen: int) -> Light:
        """Judged where the one who is looked at stands."""
        sheet = self.sheet(viewer)
        return "dark" if sheet.blind else "day" if sheet.dark_sight else self.light_on(seen)

    def light_on(self, id: int) -> Light:
        light = self.game.light
        if light != "day" and (body := self.bodies.get(id)):
            above = body.aloft and body.elevation - self.survey.height(body.at)
            light = "day" if self.survey.lit(body.at, self._moved, above) else light
        return self.ruled(None, id, "light", light)

    def too_deep(self, id: int, footing: Footing) -> bool:
        return (
            footing.depth > 0
            and footing.depth >= self.bodies[id].posture_height * self.house["submerged"]
        )

    def under_water(self, id: int) -> bool:
        body = self.bodies[id]
        return self.sheet(id).under_water or (
            not body.aloft and self.too_deep(id, self.survey.footing(body.at))
        )

    def lives(self, id: int) -> bool:
        """Whether he is here, and a living thing."""
        gone = self.bodies[id].awaited or is_dead(self.fighters[id], self.house)
        return not (gone or self.sheet(id).machine)

    def needs_air(self, id: int) -> bool:
        sheet = self.sheet(id)
        return not (
            sheet.gills or sheet.bloodless or sheet.swim_speed >= self.house["water_dweller"]
        )

    def out_of_his_depth(self, id: int) -> bool:
        return self.under_water(id) and self.needs_air(id)

    def airless(self, id: int) -> bool:
        return self.out_of_his_depth(id) and goes_under(self.fighters[id], self.house)

    def speed_share(self, id: int, footing: Footing) -> float:
        """Of his speed that this footing leaves him. One who starts out swimming is paced so."""
        if self.bodies[id].aloft or self.under_water(id):
            return 1.0
        if self.too_deep(id, footing):
            top = max(self.paces(id).values()) / tables.SEGMENT_SECONDS
            return max(0.01, min(1.0, self.sheet(id).swim_speed / (top or 1)))
        return min(tables.TERRAIN[footing.terrain], self.house["wading"] if footing.depth else 1.0)

    def going(self, id: int, path: Path) -> list[tuple[float, float]]:
        """The path in lengths, each with the share of his speed there."""
        return [
            (far, self.speed_share(id, footing)) for far, footing in self.survey.stretches(path)
        ]

    def effort(self, id: int, path: Path) -> float:
        """The length on firm ground that would take him as long."""
        return sum(far / share for far, share in self.going(id, path))

    def lurks(self, id: int) -> bool:
        """An ambush lasts out its segment, in whatever order the blows are rolled."""
        return self.fighters[id].lurks or self.standing(id).sprung

    def surprises(self, actor: int, target: int) -> bool:
        """A hidden fighter's first attack is a surprise to anyone who is not hidden too."""
        lurks = self.lurks(actor) and not self.lurks(target)
        measured = self.sheet(target).surprised or (lurks and not self.standing(actor).fought)
        return self.ruled(actor, target, "surprised", measured and not self.sheet(target).asleep)

    def paces(self, id: int) -> dict[str, float]:
        return paces(self.fighters[id], self.house, swimming=self.under_water(id))

    def carried(self, id: int) -> bool:
        """On horseback or on the wing he has his hands free while he moves."""
        return self.sheet(id).mounted or flight(self.fighters[id]) != "none"

    def riding_pace(self, id: int, further: float = 0.0) -> str:
        moved, gaits = self.standing(id).moved + further, list(tables.MOVING_SHOT)
        if moved <= SLACK or not self.carried(id):
            return gaits[0]
        passed = sum(moved > most + SLACK for most in self.paces(id).values())
        return gaits[min(passed + 1, len(gaits) - 1)]

    @cached_property
    def crews(self) -> dict[int, list[int]]:
        """Each man who prefers artillery serves the nearest machine of his side that lacks him."""
        machines = [b for id, b in self.bodies.items() if b.aloof and self.sheet(id).machine]
        offers = sorted(
            (
                round(self.survey.distance(id, machine.id), 3),
                -self.sheet(id).skills.artillery,
                id,
                machine.id,
            )
            for machine in machines
            if not machine.fallen
            for id in self.survey.near(machine.at, machine.radius + self.house["crew_reach"])
            if self._can_serve(id, machine)
        )
        crews: dict[int, list[int]] = {machine.id: [] for machine in machines}
        taken = set()
        for *_, id, machine in offers:
            if id not in taken and len(crews[machine]) < self.sheet(machine).weapon.crew:
                crews[machine].append(id)
                taken.add(id)
        return crews

    def _can_serve(self, id: int, machine: Body) -> bool:
        body, standing = self.bodies[id], self.standing(id)
        return (
            self.sheet(id).style == "artillery"
            and body.side == machine.side
            and body.level_with(machine)
            and not (body.beaten or id in self.contacts)
            and (not standing.acted or self.standing(machine.id).shot)
            and not helpless(self.fighters[id])
            and self.survey.in_view(id, machine.id)
        )

    def serves(self, id: int) -> int | None:
        if self.sheet(id).style != "artillery":
            return None
        return next((machine for machine, crew in self.crews.items() if id in crew), None)

    def crew_level(self, machine: int) -> int:
        levels = [self.sheet(id).skills.artillery for id in self.crews.get(machine, ())]
        return sum(levels) // max(1, len(levels))
