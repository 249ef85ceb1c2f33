"""The moves of one side in one segment. They are gathered, and then made together."""

import math
from collections.abc import Collection
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec.structs import replace

from lanik_qt.engine import mapping
from lanik_qt.engine.autoplay.band import Band
from lanik_qt.geometry.approach import Approach, Way
from lanik_qt.geometry.barriers import Piece, cast
from lanik_qt.geometry.routes import SHUNNED
from lanik_qt.model import progress
from lanik_qt.model.board import Wall
from lanik_qt.model.commands import Batter
from lanik_qt.model.facts import Body
from lanik_qt.model.plane import SLACK, Path, bearing, between, cut_at, length
from lanik_qt.model.reports import ways_taken
from lanik_qt.rules.counsel import Chore
from lanik_qt.rules.play import Play
from lanik_qt.rules.protocol import Manner

Pace = Literal["walk", "run", "sprint"]
_LEAST = 0.15  # metres; a shorter move is not worth making


class Order(NamedTuple):
    """A line of the plan."""

    actor: int
    text: str  # as it reads after his name
    path: Path = ()
    target: int | None = None
    manner: Manner = "move"


def do_chore(play: Play, chore: Chore | None, id: int, orders: list[Order]) -> None:
    if chore:
        chore.do(play)
        if chore.text:
            orders.append(Order(id, chore.text))


class March:
    def __init__(self, band: Band, orders: list[Order]) -> None:
        self._band, self.orders = band, orders
        self.moved: dict[int, Body] = {}
        self._paths: dict[int, Path] = {}
        self._facings: dict[int, float] = {}
        self._doors: dict[int, Wall] = {}
        self._shuffled = False

    def approach(self, id: int, passable: Collection[int] = ()) -> Approach:
        band = self._band
        progress.step(f"Finding a way for {band.game.fighters[id].name}", 0)
        zones = band.survey.terrain.land.zones
        shares = tuple(
            SHUNNED
            if going.depth and band.counsel.dares(id, going) < math.inf
            else band.judge.speed_share(id, going)
            for going in zones
        )
        self._shuffled = self._shuffled or bool(passable or band.giving_way)
        return Approach(band.survey, band.bodies[id], shares, self.moved, passable, band.giving_way)

    def budget(self, id: int, pace: Pace) -> float:
        paces = list(self._band.judge.paces(id).values()) or [0.0]
        return paces[{"walk": 0, "run": (len(paces) - 1) // 2, "sprint": -1}[pace]]

    def stay(self, id: int, text: str, facing: float | None = None) -> None:
        self.orders.append(Order(id, text))
        if facing is not None:
            self._facings[id] = facing

    def go(self, order: Order, way: Way, pace: Pace, facing: float | None = None) -> bool:
        """As far as he gets in this segment. Returns whether that is all the way."""
        id, whole = order.actor, length(way.path)
        far = min(self._tiring(id, way.path, self.budget(id, pace)), self._barred(id, way.path))
        path = way.path if far >= whole else cut_at(way.path, far)
        if way.door and far >= whole:
            verb = "goes to" if way.door in self._doors.values() else "opens"
            self._doors[id] = way.door
            order = order._replace(text=f"{'batters' if way.door.locked else verb} a door")
        if length(path) > _LEAST or (way.arrives and order.target and length(path) > SLACK):
            self._paths[id], self.moved[id] = path, replace(self._band.bodies[id], at=path[-1])
            order = order._replace(path=path)
            if facing is None and self._band.bodies[id].forms_line:  # the rules would not turn him
                aim = self._band.bodies[order.target].at if order.target else None
                facing = bearing(path[-1], aim) if aim else bearing(*path[-2:])
        if facing is not None:
            self._facings[id] = facing
        self.orders.append(order)
        return way.arrives and far >= whole

    def _tiring(self, id: int, path: Path, budget: float) -> float:
        """How far along it that effort takes him. He stops short of where he would drown."""
        far = 0.0
        for stretch, footing in self._band.survey.stretches(path):
            if footing.depth and stretch > self._band.counsel.dares(id, footing):
                return max(0.0, far - _LEAST)
            share = self._band.judge.speed_share(id, footing)
            if stretch > budget * share:
                return far + budget * share
            far, budget = far + stretch, budget - stretch / share
        return math.inf

    def _barred(self, id: int, path: Path) -> float:
        """No one strolls through a gap in an enemy line."""
        band, far = self._band, 0.0
        body = band.bodies[id]
        bars = [
            Piece(band.bodies[link.left].at, band.bodies[link.right].at, math.inf, "wall", 0)
            for line in band.survey.lines
            for link in line.gaps
            if body.opposes(band.bodies[link.left]) and id not in link.wedged
        ]
        for a, b in pairwise(path if bars else ()):
            if (met := cast(a, bearing(a, b), bars)) <= math.dist(a, b) + body.width:
                return max(0.0, far + met - body.width * 1.2)
            far += math.dist(a, b)
        return math.inf

    def carry_out(self) -> None:
        band = self._band
        play, surveyor = band.play, band.surveyor
        if not band.sees_all:
            self._stop_at_strangers()
        if self._shuffled:
            self._make_room()
        told = len(play.reports)
        if self._paths:
            surveyor.ruleset.move(play, self._paths)
        ways = ways_taken(play.reports[told:]) if play.scene.board.hexes else self._paths
        for n, order in enumerate(self.orders):
            if order.actor in self.moved and order.path and order.manner in ("move", "flight"):
                self.orders[n] = order._replace(path=ways.get(order.actor, ()))
        for id, facing in self._facings.items():
            play.change(id, facing=round(facing % 360, 2))
        for id, door in self._doors.items():
            if id in self._paths and play.fighters[id].at != self._paths[id][-1]:
                continue  # he fell on the way
            if door.locked:
                if not self.batter(Batter(id, between(door.points[0], door.points[1]))):
                    self._reword(id, "waits at a locked door")
            elif door.id not in play.scene.open_doors and door in play.scene.board.walls:
                mapping.swing(play, door.id, surveyor, id)

    def _reword(self, id: int, text: str) -> None:
        n = max(n for n, order in enumerate(self.orders) if order.actor == id)
        self.orders[n] = self.orders[n]._replace(text=text)

    def _cut_short(self, id: int, far: float) -> None:
        path = cut_at(self._paths.pop(id), max(0.0, far))
        self.moved[id] = replace(self._band.bodies[id], at=path[-1])
        if self._doors.pop(id, None):
            self._reword(id, "queues at a door")
        self._shuffled = True
        if far > SLACK:
            self._paths[id] = path

    def _stop_at_strangers(self) -> None:
        """Those whom they did not see."""
        band = self._band
        survey = band.surveyor.measure(band.play.game)
        for id, path in list(self._paths.items()):
            ground, far = survey.ground(survey.bodies[id], band.bodies), 0.0
            for a, b in pairwise(path):
                far += (free := ground.free_share(a, b)) * math.dist(a, b)
                if free < 1:
                    self._cut_short(id, far)
                    break

    def _make_room(self) -> None:
        """One who counted on a comrade's going elsewhere stops short of him."""
        survey, bodies = self._band.survey, self._band.bodies
        unsettled = list(self._paths)
        while unsettled:
            id = unsettled.pop()
            fits = survey.ground(bodies[id], (), self.moved).fits
            while id in self._paths and not fits(self._paths[id][-1]):
                self._cut_short(id, length(self._paths[id]) - bodies[id].radius / 2)
                if id not in self._paths:  # someone may have been sent to his old place
                    unsettled = list(self._paths)

    def batter(self, blow: Batter) -> bool:
        play, surveyor = self._band.play, self._band.surveyor
        survey, judge = surveyor.read(play.game)
        if allowed := bool(survey.wall_at(blow.at, SLACK)) and judge.assess(blow).allowed:
            surveyor.ruleset.batter(play, blow)
        return allowed
