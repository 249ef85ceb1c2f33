"""A game with its measurements, as the GM's overrides leave them."""

from collections.abc import Mapping
from functools import cached_property
from typing import TypeVar, cast

from msgspec.structs import replace

from lanik_qt.model.facts import Contact, Line, Survey
from lanik_qt.model.plane import SLACK_DEGREES
from lanik_qt.model.state import Game, House, Value
from lanik_qt.rules.lanik.sheet import LanikSheet, Standing, sheet_of, standing_of

T = TypeVar("T", bound=Value)


class Position:
    def __init__(self, game: Game, survey: Survey, house: House) -> None:
        self.game, self.survey, self.house = game, survey, house
        self.fighters, self.bodies = game.fighters, survey.bodies
        self.overrides = {(o.actor, o.target, o.fact): o.value for o in game.overrides}

    def name(self, id: int) -> str:
        return self.fighters[id].name

    def sheet(self, id: int) -> LanikSheet:
        return sheet_of(self.fighters[id])

    def standing(self, id: int) -> Standing:
        return standing_of(self.fighters[id])

    def ruled(self, actor: int | None, target: int, fact: str, measured: T) -> T:
        return cast(T, self.overrides.get((actor, target, fact), measured))

    def in_front(self, id: int, other: int) -> bool:
        off = self.bodies[id].off_front(self.bodies[other].at)
        return off <= self.house["front_arc"] / 2 + SLACK_DEGREES

    def in_rear(self, id: int, other: int) -> bool:
        off = self.bodies[id].off_front(self.bodies[other].at)
        return off >= 180 - self.house["rear_arc"] / 2 - SLACK_DEGREES

    @cached_property
    def contacts(self) -> Mapping[int, Mapping[int, Contact]]:
        contacts = dict(self.survey.contacts)
        for (actor, target, fact), value in self.overrides.items():
            if fact != "in_reach" or actor is None:
                continue
            a, b = self.bodies[actor], self.bodies[target]
            for one, other in ((actor, target), (target, actor)):
                foes = {id: how for id, how in contacts.get(one, {}).items() if id != other}
                if value and a.side != b.side and not (a.fallen or b.fallen):
                    measured = self.survey.contact(one, other)
                    foes[other] = replace(measured, reaches=True, reached=True, walled=False)
                contacts[one] = foes
        return {id: foes for id, foes in contacts.items() if foes}

    def may_strike(self, actor: int, target: int) -> bool:
        """Of two who are engaged."""
        return self.contacts[actor][target].may_strike

    @cached_property
    def line_of(self) -> dict[int, Line]:
        return {id: line for line in self.survey.lines for id in line.members}

    def in_rear_rank(self, id: int) -> bool:
        return id in self.line_of and id in self.line_of[id].rear
