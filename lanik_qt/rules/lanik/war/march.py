"""Carrying out an order: marching, wheeling, charging, climbing and flight."""

import math
from itertools import pairwise

from msgspec.structs import replace

from lanik_qt.model.blocks import Stop
from lanik_qt.model.plane import Path, Point, ahead, angle_between, bearing, frame, toward
from lanik_qt.model.reports import Report
from lanik_qt.model.units import Order
from lanik_qt.rules.lanik.missile import longest_shot
from lanik_qt.rules.lanik.physique import encumbrance
from lanik_qt.rules.lanik.war import volleys
from lanik_qt.rules.lanik.war.field import HOLD, Fray, War
from lanik_qt.rules.lanik.war.looks import pace

_ABOUT, _SHARP, _MOST_LEGS = 135, 45, 12
_ARRIVED, _DRESSING = 0.5, 8.0  # metres


def wheeling(war: War, id: int, degrees: float) -> float:
    """The way of its outer file, in metres. Old hands take half as long, and a mob no time."""
    block, unit = war.blocks[id], war.unit(id)
    if unit.degree == "dispersed" or unit.men == 1:
        return 0.0
    about = war.house["about_turn"] if degrees > _ABOUT else 0.0
    arc = math.radians(180 - degrees if about else degrees) * block.frontage / 2
    return (about + arc) / (2 if war.drill(id) >= war.house["old_hands"] else 1)


def effort(war: War, id: int, way: Path) -> float:
    """With its wheels, in metres of firm ground."""
    total, facing = (
        sum(far / war.going(id, going) for far, going in war.survey.stretches(way)),
        war.blocks[id].facing,
    )
    if math.dist(way[0], way[-1]) <= war.house["shuffle"]:
        return 2 * total
    for a, b in pairwise(way):
        total, facing = (
            total + wheeling(war, id, angle_between(facing, bearing(a, b))),
            bearing(a, b),
        )
    return total


def dash(war: War, id: int) -> float:
    """The last stretch of a charge, which it covers on top of its march."""
    return war.house["run_up_mounted" if war.sheet(id).mounted else "run_up_on_foot"]


class March:
    def __init__(self, fray: Fray, id: int) -> None:
        self.fray, self.id, self.order, self.field = fray, id, fray.order(id), fray.field
        self.whole = self.left = pace(fray.fighters[id], fray.house, hurry=self.order.hurry)
        self.trail: list[Point] = [fray.blocks[id].at]
        self.run_up, self.strained = 0.0, self.order.hurry

    def _stops(self, other: int) -> bool:
        """Friends let it through, unless both are formed and in closed ranks."""
        fray, both = self.fray, (self.fray.fighters[self.id], self.fray.fighters[other])
        closed = all(one.unit and one.unit.formation == "closed" and not one.routed for one in both)
        return fray.bodies[self.id].opposes(fray.bodies[other]) or (
            closed and not fray.sheet(other).machine
        )

    def carry_out(self) -> None:
        fray, id, order = self.fray, self.id, self.order
        if order.target:
            self._go_for(order.target)
        elif order.wall:
            self._close_to(
                order.wall, 0.0 if not fray.sheet(id).shoots else 0.6 * longest_shot(fray.sheet(id))
            )
        else:
            rest = self._follow(order.way)
            done = not rest and (order.facing is None or self.run_up or self._wheel(order.facing))
            fray.give(id, HOLD if done else replace(order, way=rest))
        if len(self.trail) > 1:
            self._account()

    def _account(self) -> None:
        fray, id = self.fray, self.id
        far = sum(map(math.dist, self.trail, self.trail[1:]))
        fray.moved[id] = min(1.0, 1 - self.left / self.whole)
        heavy = encumbrance(fray.sheet(id), fray.house) > 1 and not fray.sheet(id).mounted
        fray.toil[id] = self.strained * (1 + heavy)
        if self.strained and not fray.passes(fray.drill(id)):
            fray.shake(id)
        words = f"{fray.name(id)}: {'charges' if self.run_up else 'marches'} {far:.0f} m"
        fray.play.tell(Report("move", words, actor=id, way=tuple(self.trail)))

    def _close_to(self, at: Point, within: float) -> None:
        block = self.fray.blocks[self.id]
        far = math.dist(block.at, at) - block.depth / 2 - within
        if self._wheel(bearing(block.at, at)) and far > 1:
            self._step(bearing(block.at, at), far)

    def _go_for(self, target: int) -> None:
        fray, id = self.fray, self.id
        block, other = fray.blocks[id], fray.blocks[target]
        if self.order.shoots and volleys.can_shoot(fray, id):
            self._close_to(other.at, 0.7 * longest_shot(fray.sheet(id)) + other.depth / 2)
            return
        route = self.field.route(block.at, other.at)
        if len(route) > 1 and self.field.gap(id, target) > _DRESSING:
            self._follow(route[:-1])
            if self.run_up or self.left < _ARRIVED:
                return
        charges = not fray.fighters[target].routed and not fray.sheet(id).machine
        if charges and self.field.gap(id, target) <= self.left + dash(fray, id):
            self.left += dash(fray, id)
        # It keeps its line if it will meet the other as it faces.
        block = fray.blocks[id]
        forward, aside = frame(block.at, block.facing, other.at)
        straight = forward > 0 and abs(aside) < min(block.frontage, other.frontage) / 2
        way = block.facing if straight else bearing(block.at, other.at)
        if self._wheel(way):
            stop = self._step(way, math.dist(block.at, other.at))
            self._deal_with(stop, way, target)

    def _follow(self, way: Path) -> Path:
        """Returns what is left of it."""
        fray, rest = self.fray, list(way)
        for _ in range(_MOST_LEGS):
            block = fray.blocks[self.id]
            while rest and math.dist(block.at, rest[0]) < (_ARRIVED if len(rest) == 1 else 2):
                del rest[0]
            if not rest or self.left < _ARRIVED:
                break
            degrees, far = bearing(block.at, rest[0]), math.dist(block.at, rest[0])
            shuffles = far <= fray.house["shuffle"]
            if not (shuffles or self._wheel(degrees)):
                break
            stop = self._step(
                degrees,
                far,
                0.5 if shuffles and angle_between(degrees, block.facing) > _SHARP else 1,
            )
            if stop.block or stop.wall:
                self._deal_with(stop, degrees, None)
                near = (
                    math.dist(fray.blocks[self.id].at, rest[-1]) <= block.depth + block.frontage / 2
                )
                return () if self.run_up or near else tuple(rest)
        return tuple(rest)

    def _wheel(self, degrees: float) -> bool:
        """Returns whether it has got all the way round."""
        fray, block = self.fray, self.fray.blocks[self.id]
        turn = (degrees - block.facing + 180) % 360 - 180
        if abs(turn) < 0.01:
            return True
        cost = wheeling(fray, self.id, abs(turn))
        share = min(1.0, self.left / cost) if cost else 1.0
        about = 180 if abs(turn) > _ABOUT else 0
        rest = (turn - about + 180) % 360 - 180
        fray.put(self.id, block._replace(facing=block.facing + about + rest * share))
        self.left = max(0.0, self.left - cost)
        if abs(rest) > _SHARP and not fray.passes(fray.drill(self.id)):
            fray.shake(self.id)
        return share == 1

    def _step(self, degrees: float, far: float, speed: float = 1.0) -> Stop:
        fray, id, block = self.fray, self.id, self.fray.blocks[self.id]
        stretches = fray.survey.stretches((block.at, ahead(block.at, degrees, min(far, self.left))))
        reach, budget, spans = 0.0, self.left, []
        for length, footing in stretches:
            share = fray.going(id, footing) * speed
            spans.append((reach, taken := min(length, budget * share), share))
            reach, budget = reach + taken, budget - taken / share
        stop = self.field.advance(id, degrees, reach, self._stops)
        for start, length, share in spans:
            self.left -= max(0.0, min(length, stop.far - start)) / share
            self.strained = self.strained or (share <= 0.5 * speed and stop.far > start)
        self.strained = self.strained or stop.crossed
        if stop.far > 0.01:
            fray.put(id, block._replace(at=ahead(block.at, degrees, stop.far)))
            self.trail.append(fray.blocks[id].at)
        return stop

    def _deal_with(self, stop: Stop, degrees: float, target: int | None) -> None:
        fray, id, other = self.fray, self.id, stop.block
        if stop.wall and (other := self._garrison()) is None:
            self._climb(stop.wall, degrees, ordered=target is not None)
        elif other and fray.bodies[id].opposes(fray.bodies[other]):
            self.run_up = max(0.01, stop.far)
            fray.put(id, self.field.dressed(fray.blocks[id], fray.blocks[other]))
            fray.run_ups[id, other] = self.run_up
            fray.caught.add(other)
            if stop.wall and not fray.unit(other).climbing:
                fray.mark(id, climbing=1)
            fray.play.change(id, hidden=False)
            if fray.order(other).target == id and other not in fray.moved:  # it was coming too
                fray.run_ups.setdefault((other, id), stop.far / 2)
        elif other:
            self._edge_past(other, degrees)

    def _garrison(self) -> int | None:
        fray, block = self.fray, self.fray.blocks[self.id]
        near = (
            n
            for n in fray.enemies(self.id)[:3]
            if self.field.gap(self.id, n) <= _DRESSING + block.frontage / 4
        )
        ways = (
            (n, self.field.dressed(block, fray.blocks[n])) for n in near if fray.fighters[n].unit
        )
        found = ((n, self.field.touch(there, fray.blocks[n])) for n, there in ways)
        return next(
            (n for n, touch in found if touch and touch[0].walled and not fray.fighters[n].routed),
            None,
        )

    def _climb(self, height: float, degrees: float, *, ordered: bool) -> None:
        """A wall that no one defends."""
        fray, id, sheet = self.fray, self.id, self.fray.sheet(self.id)
        if (
            not (ordered and fray.fighters[id].unit)
            or sheet.mounted
            or sheet.machine
            or height > fray.house["ladder_height"]
        ):
            return
        if (turns := fray.unit(id).climbing + 1) < fray.house["climbing_turns"]:
            fray.mark(id, climbing=turns)
            fray.say(id, "sets its ladders")
            return
        block = fray.blocks[id]
        fray.put(id, block._replace(at=ahead(block.at, degrees, block.depth + 2)))
        self.trail.append(fray.blocks[id].at)
        fray.mark(id, climbing=0)
        fray.shake(id, 2)
        fray.say(id, "is over the wall")

    def _edge_past(self, friend: int, degrees: float) -> None:
        """Toward the nearer end of a friend who stands in its way, or else the other."""
        fray, block = self.fray, self.fray.blocks[self.id]
        aside = frame(block.at, degrees, fray.blocks[friend].at)[1]
        if fray.order(friend) != HOLD and not fray.touching(friend):
            return  # he will move on
        needed = (block.frontage + fray.blocks[friend].frontage) / 2 + 2
        way = degrees + (-90 if aside > 0 else 90)
        goal = ahead(block.at, way, needed - abs(aside))
        if fray.game.board.holds(goal):
            self._step(way, math.dist(block.at, goal), 0.5)


def flee(fray: Fray, id: int) -> None:
    """Through its friends. Off the map it is gone, and before a wall it gives itself up."""
    block, near = fray.blocks[id], list(fray.touching(id)) or fray.enemies(id)[:2]
    threats = [toward(block.at, fray.blocks[n].at, 1) for n in near if not fray.fighters[n].routed]
    middle = tuple(sum(axis) / len(threats) for axis in zip(*threats, strict=True))
    parted = threats and math.dist(middle, block.at) > 0.1
    away = (
        bearing((middle[0], middle[1]), block.at) if parted else block.facing + 90 * bool(threats)
    )
    far = pace(fray.fighters[id], fray.house, hurry=True) * fray.going(
        id, fray.survey.footing(block.at)
    )
    stop = fray.field.advance(id, away, far, lambda _: False)
    end, (wide, high) = ahead(block.at, away, stop.far), fray.game.board.size
    fray.put(
        id, block._replace(at=(max(0, min(wide, end[0])), max(0, min(high, end[1]))), facing=away)
    )
    fray.play.tell(
        Report("move", f"{fray.name(id)}: flees", actor=id, way=(block.at, fray.blocks[id].at))
    )
    fray.toil[id] = 1
    cornered = stop.wall is not None and stop.far < block.depth
    if fray.fighters[id].unit and (cornered or not fray.game.board.holds(end)):
        fray.mark(id, gone="surrendered" if cornered else "fled", hunted=False)
        fray.field.place(id, None)
        fray.say(
            id, "is cornered, and surrenders" if cornered else "has left the field", kind="fall"
        )


def face_about(fray: Fray, id: int) -> None:
    """One that is beset only from the side or behind turns, if its drill holds."""
    met = {n: t for n, t in fray.touching(id).items() if not fray.fighters[n].routed}
    if (
        met
        and all(t.face != "front" for t in met.values())
        and fray.passes(fray.drill(id) - 3 * fray.unit(id).disorder)
    ):
        other = max(met, key=lambda n: met[n].open)
        fray.put(id, fray.field.dressed(fray.blocks[id], fray.blocks[other]))
        fray.say(id, f"turns to face {fray.name(other)}")


def runs_ahead(fray: Fray, id: int) -> None:
    """The eager charge what is before them, whatever their orders."""
    unit, block = fray.unit(id), fray.blocks[id]
    if (
        unit.discipline >= fray.house["eager"]
        or fray.order(id).target
        or fray.sheet(id).shoots
        or fray.sheet(id).machine
    ):
        return
    reach = pace(fray.fighters[id], fray.house, hurry=True) + dash(fray, id)
    for foe in (n for n in fray.enemies(id)[:2] if fray.fighters[n].unit):
        before = angle_between(block.facing, bearing(block.at, fray.blocks[foe].at)) <= _SHARP
        if before and fray.field.gap(id, foe) <= reach and not fray.field.manned(id):
            if not fray.passes(unit.discipline + unit.command // 3 * unit.led):
                fray.give(id, Order(target=foe, hurry=True))
                fray.shake(id)
                fray.say(id, f"charges {fray.name(foe)} without orders")
                fray.hearten(
                    foe, -fray.house["fright"] * (fray.unit(foe).morale < fray.house["timid"])
                )
            return
