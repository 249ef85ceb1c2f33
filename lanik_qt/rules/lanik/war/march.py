"""Carrying out an order: marching, wheeling, charging and climbing."""

import math

from msgspec.structs import replace

from lanik_qt.model.blocks import Stop
from lanik_qt.model.plane import Path, Point, ahead, angle_between, bearing, frame, length, toward
from lanik_qt.model.reports import Report
from lanik_qt.model.units import Order
from lanik_qt.rules.lanik.missile import longest_shot
from lanik_qt.rules.lanik.physique import encumbrance
from lanik_qt.rules.lanik.war import volleys
from lanik_qt.rules.lanik.war.field import HOLD, Fray, War
from lanik_qt.rules.lanik.war.looks import pace

_ABOUT, SHARP, _MOST_LEGS = 135, 45, 60
SHOOTING_RANGE = 0.7  # the share of its longest shot to which a unit closes from out of range
_ARRIVED, _DRESSING, _SHORT_OF_A_WALL = 0.1, 8.0, 6.0  # metres


def wheeling(war: War, id: int, degrees: float) -> float:
    """The way of its outer file, in metres. Old hands take half as long, and a mob no time."""
    block, unit = war.blocks[id], war.unit(id)
    if unit.degree == "dispersed" or unit.men == 1:
        return 0.0
    about = war.house["about_turn"] if degrees > _ABOUT else 0.0
    arc = math.radians(180 - degrees if about else degrees) * block.frontage / 2
    return (about + arc) / (2 if war.drill(id) >= war.house["old_hands"] else 1)


def dash(war: War, id: int) -> float:
    """The last stretch of a charge, which it covers on top of its march."""
    return war.house["run_up_mounted" if war.sheet(id).mounted else "run_up_on_foot"]


def moves_on(war: War, id: int) -> bool:
    """It has orders, and they do not keep it standing to fight or to shoot."""
    return war.order(id) != HOLD and not (war.touching(id) or stands_to_shoot(war, id))


def stands_to_shoot(war: War, id: int) -> bool:
    """Or to batter, as what it has been told to is in its range."""
    volley = None if war.order(id).way else volleys.ordered(war, id)
    return volley is not None and not volley.out_of_reach


class March:
    def __init__(self, fray: Fray, id: int) -> None:
        self.fray, self.id, self.order, self.field = fray, id, fray.order(id), fray.field
        self.whole = self.left = pace(fray.fighters[id], fray.house, hurry=self.order.hurry)
        self.trail: list[Point] = [fray.blocks[id].at]
        self.run_up, self.strained = 0.0, self.order.hurry
        self._jostling = False
        self._held = False  # by a wall or a friend

    def _stops(self, other: int) -> bool:
        """Friends let it through, unless both are formed and in closed ranks."""
        fray, both = self.fray, (self.fray.fighters[self.id], self.fray.fighters[other])
        if fray.bodies[self.id].opposes(fray.bodies[other]):
            return bool(both[1].unit or not both[0].unit or other == self.order.target)
        closed = all(one.unit and one.unit.formation == "closed" and not one.routed for one in both)
        return closed and not (fray.sheet(other).machine or self._jostling)

    def carry_out(self) -> None:
        fray, id, order = self.fray, self.id, self.order
        met = fray.touching(id)
        rest = self._follow(order.way, onward=bool(order.target))
        if order.target or order.wall:
            fray.give(id, replace(order, way=rest))
            if not (rest or self.run_up):
                self._go_for(order.target)
        else:
            done = not rest and (order.facing is None or self.run_up or self._wheel(order.facing))
            fray.give(id, HOLD if done else replace(order, way=rest))
            if done and order.way and order.facing is None and not fray.touching(id):
                self._square_up()
        if fray.fighters[id].automatic:
            self._meet_with_its_front(fray.touching(id).keys() - met)
        if len(self.trail) > 1:
            self._account()

    def _square_up(self) -> None:
        """Or one wing would lie across the wall that it has come up to."""
        fray, id = self.fray, self.id
        there = self.field.clear_of_the_wall(id, fray.blocks[id])
        if there.at != fray.blocks[id].at:
            fray.put(id, fray.blocks[id]._replace(at=there.at))
            self.trail.append(fray.blocks[id].at)
        if not self._wheel(there.facing):
            fray.give(id, Order(facing=there.facing % 360))

    def _meet_with_its_front(self, new: set[int]) -> None:
        """A wheel swings one wing back. Facing about, it covers the same ground."""
        fray, block = self.fray, self.fray.blocks[self.id]
        met = ((fray.fighters[n], touch) for n, touch in fray.touching(self.id).items())
        faces = {one.id: touch.face for one, touch in met if one.unit and not one.routed}
        if "rear" in map(faces.get, new) and "front" not in faces.values():
            fray.put(self.id, block._replace(facing=block.facing + 180))

    def _account(self) -> None:
        fray, id = self.fray, self.id
        far = fray.marched[id] = sum(map(math.dist, self.trail, self.trail[1:]))
        fray.moved[id] = min(1.0, 1 - self.left / self.whole)
        heavy = encumbrance(fray.sheet(id), fray.house) > 1 and not fray.sheet(id).mounted
        fray.toil[id] = self.strained * (1 + heavy)
        if self.strained and not fray.passes(fray.drill(id)):
            fray.shake(id)
        deed = f"{'charges' if self.run_up else 'marches'} {far:.0f} m"
        words = f"{fray.name(id)}: {deed if round(far) else 'shifts a little'}"
        fray.play.tell(Report("move", words, actor=id, way=tuple(self.trail)))

    def _close_on(self, volley: volleys.Volley) -> None:
        """Only if it is out of reach, and then well within its range."""
        fray, id = self.fray, self.id
        bends = self._way_to_a_wall(volley.at) if volley.out_of_reach and not volley.shot else ()
        if self._follow(bends, onward=True) or self.run_up or self._held:
            return
        way = bearing(fray.blocks[id].at, volley.at)
        if not (self._wheel(way) and volley.out_of_reach):
            return
        within = SHOOTING_RANGE * longest_shot(volley.sheet) if volley.shot else 0
        stop = self._step(way, volley.distance - within)
        if not (stop.block or stop.wall) or stands_to_shoot(fray, id):
            return
        if stop.block and not fray.bodies[id].opposes(fray.bodies[stop.block]):
            self._edge_past(stop.block, way)
        if stop.wall and not fray.fighters[id].automatic:
            fray.give(id, HOLD)
            fray.say(id, "is stopped by a wall, and halts")
        elif stop.block and len(self.trail) == 1:
            fray.say(id, f"is held up by {fray.name(stop.block)}")

    def _way_to_a_wall(self, at: Point) -> Path:
        """Round the other walls, to whichever side of it can be reached."""
        start, out = self.fray.blocks[self.id].at, self.fray.blocks[self.id].depth / 2 + 2
        if not self.field.barred(start, toward(at, start, 1)):
            return ()
        places = (ahead(at, degrees, out) for degrees in range(0, 360, 90))
        ways = (self.field.route(start, place) for place in places)
        open_ways = [way for way in ways if way[1:] or not self.field.barred(start, way[0])]
        return min(open_ways, key=lambda way: length((start, *way)), default=())

    def _go_for(self, target: int | None) -> None:
        fray, id = self.fray, self.id
        if self.order.shoots and not volleys.can_shoot(fray, id):
            fray.give(id, HOLD)
            fray.say(id, "has nothing left to shoot, and halts")
        elif volley := volleys.ordered(fray, id):
            self._close_on(volley)
        elif target:
            self._attack(target)

    def _attack(self, target: int) -> None:
        fray, id = self.fray, self.id
        block, other = fray.blocks[id], fray.blocks[target]
        route = self.field.route(block.at, other.at)
        roundabout = len(route) > 1 and self.field.gap(id, target) > _DRESSING
        if roundabout and (self._follow(route[:-1], onward=True) or self.run_up or self._held):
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

    def _follow(self, way: Path, *, onward: bool) -> Path:
        """Returns what is left of it. With `onward`, it will go on from the end."""
        fray, id, rest = self.fray, self.id, list(way)
        for _ in range(_MOST_LEGS):
            block = fray.blocks[id]
            while rest and math.dist(block.at, rest[0]) < _ARRIVED:
                del rest[0]
            if not rest or self.left < _ARRIVED:
                break
            if self.field.barred(block.at, rest[0]):  # it has been pushed off its way
                rest[:1] = self.field.route(block.at, rest[0])
            degrees, far = bearing(block.at, rest[0]), math.dist(block.at, rest[0])
            shuffles = far <= fray.house["shuffle"]
            if not (shuffles or self._wheel(degrees)):
                break
            sideways = shuffles and angle_between(degrees, block.facing) > SHARP
            passing = onward or len(rest) > 1
            files_by = passing and not self.field.barred(block.at, rest[0])
            stop = self._step(degrees, far, 0.5 if sideways else 1, files_by=files_by)
            if stop.block and self._stands_on(stop.block, rest[0], passing=passing):
                if not passing:
                    fray.say(id, f"halts, as {fray.name(stop.block)} is where it was sent")
                    return ()
                self._jostling = True  # round his end it would only meet him again
                fray.shake(id)
            elif stop.block or stop.wall:
                self._held = True
                self._deal_with(stop, degrees, None)
                return () if self._ends(stop, rest[-1]) else tuple(rest)
        return tuple(rest)

    def _stands_on(self, other: int, place: Point, *, passing: bool) -> bool:
        """Whether that is a friend who stays where it has to go."""
        fray, block = self.fray, self.fray.blocks[self.id]
        room = (block.frontage if passing else block.depth) / 2
        friend = not fray.bodies[self.id].opposes(fray.bodies[other])
        stays = friend and not (moves_on(fray, other) or fray.touching(other))
        return stays and fray.blocks[other].holds(place, room)

    def _ends(self, stop: Stop, goal: Point) -> bool:
        """Whether its march is over, now that something has stopped it."""
        fray, block = self.fray, self.fray.blocks[self.id]
        near = math.dist(block.at, goal) <= block.depth + block.frontage / 2
        if stop.wall and not (near or self.run_up):
            fray.say(self.id, "is stopped by a wall")
        stays = stop.block and (fray.order(stop.block) == HOLD or fray.touching(stop.block))
        return bool(self.run_up or stop.wall or (near and stays))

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
        if abs(rest) > SHARP and not fray.passes(fray.drill(self.id)):
            fray.shake(self.id)
        return share == 1

    def _step(
        self, degrees: float, far: float, speed: float = 1.0, *, files_by: bool = False
    ) -> Stop:
        fray, id, block = self.fray, self.id, self.fray.blocks[self.id]
        stretches = fray.survey.stretches((block.at, ahead(block.at, degrees, min(far, self.left))))
        reach, budget, spans = 0.0, self.left, []
        for part, footing in stretches:
            share = fray.going(id, footing) * speed
            spans.append((reach, taken := min(part, budget * share), share))
            reach, budget = reach + taken, budget - taken / share
        stop = self._advance(degrees, reach, files_by=files_by)
        if stop.wall and self.order.target and not fray.scales(id, stop.wall):
            stop = stop._replace(far=max(0.0, stop.far - _SHORT_OF_A_WALL))  # out of contact
        for start, part, share in spans:
            self.left -= max(0.0, min(part, stop.far - start)) / share
            self.strained = self.strained or (share <= 0.5 * speed and stop.far > start)
        self.strained = self.strained or stop.crossed
        if stop.far > 0.01:
            fray.put(id, block._replace(at=ahead(block.at, degrees, stop.far)))
            self.trail.append(fray.blocks[id].at)
        return stop

    def _advance(self, degrees: float, far: float, *, files_by: bool) -> Stop:
        return self.field.advance(self.id, degrees, far, self._stops, files_by=files_by)

    def _deal_with(self, stop: Stop, degrees: float, target: int | None) -> None:
        fray, id, other = self.fray, self.id, stop.block
        if stop.wall and not fray.scales(id, stop.wall):
            if target and not fray.fighters[id].automatic:
                fray.give(id, HOLD)
                fray.say(id, "cannot get up the wall, and halts")
        elif stop.wall and (other := self._garrison()) is None:
            self._climb(degrees, ordered=target is not None and stop.wall < math.inf)
        elif other and fray.bodies[id].opposes(fray.bodies[other]):
            self.run_up = max(0.01, stop.far)
            fray.dress(id, other)
            stuck = math.dist(self.trail[0], fray.blocks[id].at) < _ARRIVED
            if stuck and target and not (fray.touching(id) or fray.fighters[id].automatic):
                del self.trail[1:]
                fray.give(id, HOLD)
                fray.say(id, f"cannot get at {fray.name(other)} from there, and halts")
                return
            fray.run_ups[id, other] = self.run_up
            fray.caught.add(other)
            if stop.wall and not fray.unit(other).climbing:
                fray.mark(id, climbing=1)
            fray.break_cover(id)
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

    def _climb(self, degrees: float, *, ordered: bool) -> None:
        """A wall that no one defends."""
        fray, id = self.fray, self.id
        if not (ordered and fray.fighters[id].unit):
            return
        if (turns := fray.unit(id).climbing + 1) < fray.house["climbing_turns"]:
            fray.mark(id, climbing=turns)
            fray.say(id, "sets its ladders")
            return
        block = fray.blocks[id]
        walls = self.field.walls_ahead(block.at, degrees, 2 * block.depth + block.frontage + 4)
        if not walls:
            return
        room = (walls[1] - walls[0]) / 2 if walls[1:] else math.inf
        far = walls[0] + min(block.depth / 2 + 1, room)
        fray.put(id, block._replace(at=ahead(block.at, degrees, far)))
        self.trail.append(fray.blocks[id].at)
        fray.mark(id, climbing=0)
        fray.shake(id, 2)
        fray.say(id, "is over the wall")

    def _edge_past(self, friend: int, degrees: float) -> None:
        """Toward the nearer end of a friend who stands in its way, or else through his ranks."""
        fray, block = self.fray, self.fray.blocks[self.id]
        aside = frame(block.at, degrees, fray.blocks[friend].at)[1]
        leaves = angle_between(fray.blocks[friend].facing, degrees) <= 90
        if leaves and moves_on(fray, friend):
            return
        needed = (block.frontage + fray.blocks[friend].frontage) / 2 + 2
        way = degrees + (-90 if aside > 0 else 90)
        goal = ahead(block.at, way, needed - abs(aside))
        room = fray.game.board.holds(goal) and self._step(way, math.dist(block.at, goal), 0.5).far
        if self.left > 1 and not (room > 1 or fray.touching(friend)):
            self._jostling = True
            self._step(degrees, block.depth + fray.blocks[friend].frontage, 0.5)
            fray.shake(self.id)
