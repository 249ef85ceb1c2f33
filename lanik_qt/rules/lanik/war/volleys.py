"""Volleys, artillery, and the battering of walls."""

import math
from functools import cached_property
from itertools import islice

from lanik_qt.model.facts import Survey, WallSpot
from lanik_qt.model.plane import SLACK, Point, angle_between, bearing, metres
from lanik_qt.model.reports import Part, Report, Score, score
from lanik_qt.model.state import House
from lanik_qt.model.units import Order
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.missile import longest_shot, out_of_range, range_damage
from lanik_qt.rules.lanik.prowess import fresh_prowess
from lanik_qt.rules.lanik.rolls import DamageRoll, break_chance
from lanik_qt.rules.lanik.scores import FROM_BEHIND
from lanik_qt.rules.lanik.sheet import DamageKind
from lanik_qt.rules.lanik.structure import damage_wall, heavy
from lanik_qt.rules.lanik.war.field import HOLD, Fray, War
from lanik_qt.rules.lanik.war.looks import having_shot, pace, tiredness

ACTIONS = ("shoot", "group", "rise")
_TRIED, _IN_VIEW, _AT_THE_WALL = 4, 20, 4.0


def can_shoot(war: War, id: int) -> bool:
    sheet = war.sheet(id)
    spent = (
        war.unit(id).shots >= (sheet.weapon.ammunition or math.inf) or sheet.weapon.ammunition == 0
    )
    return sheet.shoots and not spent and war.game.wind < tables.IMPOSSIBLE_WIND


def bombards(war: War, id: int) -> bool:
    """Arrows do nothing to a gate, so archers must go up and hack at it."""
    return war.sheet(id).shoots and heavy(war.fighters[id], war.house)


class Volley:
    """At a unit, or at a place on a wall."""

    def __init__(self, war: War, id: int, target: int | WallSpot) -> None:
        self.war, self.id, self.target, self.sheet = war, id, target, war.sheet(id)
        self.shot = bombards(war, id) if isinstance(target, WallSpot) else self.sheet.shoots
        unit, house, weapon = war.unit(id), war.house, self.sheet.weapon
        self.at = target.at if isinstance(target, WallSpot) else war.blocks[target].at
        own = war.blocks[id]
        self.distance = (
            war.field.gap(id, target)
            if isinstance(target, int)
            else max(0.0, math.dist(own.at, self.at) - own.depth / 2)
        )
        self.band = (
            tables.range_band(self.distance, longest_shot(self.sheet)) if self.shot else None
        )
        self.solid, self.soft = (
            war.field.screen(id, target) if isinstance(target, int) else (0.0, 0.0)
        )
        if weapon.lobbed:
            self.solid = min(self.solid, house["lobbed_cover"])
        ranks = house["shooting_ranks"] if self.shot else 1
        self.shooters = unit.men if self.sheet.machine else min(unit.men, int(unit.files * ranks))
        if not (self.shot or self.sheet.machine):
            self.shooters = min(self.shooters, int(house["at_a_gate"]))
        self.each = house["battle_turn"] / (
            weapon.rate_of_fire if self.shot or self.sheet.machine else 1
        )

    @property
    def needed(self) -> int:
        base = tables.MISSILE_BASE if self.shot else tables.HAND_BASE
        return base + self.scores[0].total - self.scores[1].total

    @property
    def roll(self) -> DamageRoll:
        return DamageRoll(self.scores[2].total - self.scores[3].total)

    @cached_property
    def scores(self) -> tuple[Score, Score, Score, Score]:
        war, unit, target, shoots = self.war, self.war.unit(self.id), self.target, self.shot
        own = fresh_prowess(war.fighters[self.id], "missile" if shoots else "melee", war.house)
        band, light = self.band or "extreme", war.light_at(self.at)
        aim: list[Part | None] = [
            *((own.skill(), own.gear("combat_factor")) if shoots else own.hand_parts("attack")),
            Part(f"{band} range", tables.RANGE_BANDS[band] * shoots, "book"),
            Part(
                f"wind force {war.game.wind}", tables.wind_modifier(war.game.wind) * shoots, "book"
            ),
            Part(light, tables.DARKNESS[light][1] * (not self.sheet.dark_sight), "book"),
            Part(unit.degree, -unit.disorder, "house"),
            Part("tired", -tiredness(unit, war.house), "house"),
            *(own.named("attack") if shoots else ()),
        ]
        far = range_damage(band) if shoots else None
        if isinstance(target, WallSpot):
            kind: DamageKind = "impact" if own.weapon.impact > own.weapon.wound else "wound"
            hardness = Part("hardness", int(war.house[f"hardness_{target.wall.kind}"]), "house")
            return (
                score("attack", *aim),
                score("defense"),
                own.damage_attack(kind, far),
                score("damage defense", hardness),
            )
        victim, foe = (
            war.fighters[target],
            fresh_prowess(war.fighters[target], "missile", war.house),
        )
        men, side = war.unit(target), war.blocks[target].side_toward(war.blocks[self.id].at)
        density = {"closed": "close", "open": "open", "ragged": "open"}.get(men.degree, "sparse")
        above = war.fighters[self.id].ground + war.field.manned(self.id)
        above -= victim.ground + war.field.manned(target)
        ridden = war.marched.get(self.id, 0) * self.sheet.mounted
        walks = ridden <= pace(war.fighters[self.id], war.house, hurry=False) + SLACK
        gait = "standstill" if not ridden else "walk" if walks else "trot"
        aim += (
            Part("size of the group", tables.group_size_bonus(men.men), "book", secret=True),
            Part(f"{density} order", tables.DENSITY[density] * (men.men > 1), "book"),
            FROM_BEHIND if side == 180 or victim.routed else None,
            Part("from above", int(above >= war.house["high_ground"]), "derived"),
            Part("from below", -(above <= -war.house["high_ground"]), "book"),
            Part(f"moving at a {gait}", tables.MOVING_SHOT[gait], "book"),
        )
        shielded = side == 0 and not (victim.routed or self.sheet.machine)
        defense = score(
            "defense",
            Part("cover", tables.rounded_down(16 * self.solid + 8 * self.soft), "book"),
            foe.shield_against_shots() if shielded else None,
            *foe.named("defense"),
        )
        return (
            score("attack", *aim),
            defense,
            own.damage_attack("wound", far),
            foe.damage_defense("wound"),
        )

    @property
    def harmless(self) -> bool:
        masonry = isinstance(self.target, WallSpot) and self.target.wall.kind in ("wall", "slit")
        return masonry and not heavy(self.war.fighters[self.id], self.war.house)

    @property
    def reason(self) -> str | None:
        war, name = self.war, self.war.name(self.id)
        if self.harmless:
            return "Only a machine or a huge creature can harm a wall."
        if isinstance(self.target, WallSpot) and not self.shot:
            return None
        if self.shot and war.game.wind >= tables.IMPOSSIBLE_WIND:
            return f"Shooting is impossible at wind force {war.game.wind}."
        if not can_shoot(war, self.id):
            return f"{name} has nothing to shoot."
        fighting = war.touching(self.target) if isinstance(self.target, int) else ()
        own = war.bodies[self.id]
        if self.id in fighting:
            return "They are fighting it hand to hand."
        if any(not own.opposes(war.bodies[other]) for other in fighting):
            return "Their friends are fighting it."
        return "Nothing of it can be seen." if self.solid >= 1 else None

    @property
    def too_far(self) -> str | None:
        if not self.shot:
            return f"It is {metres(self.distance)} off." if self.distance > _AT_THE_WALL else None
        return out_of_range(self.sheet, self.distance, longest_shot(self.sheet), self.band)

    @property
    def out_of_reach(self) -> bool:
        """It can also be too near."""
        return self.distance > (longest_shot(self.sheet) if self.shot else _AT_THE_WALL) + SLACK

    @property
    def hindrance(self) -> str | None:
        """What going nearer would not mend."""
        return self.reason or (None if self.out_of_reach else self.too_far)

    @property
    def hits(self) -> float:
        return self.shooters * self.each * break_chance(self.needed)

    def toll(self, hits: float) -> float:
        """In men; against a wall or one alone, in points."""
        damage = self.roll.distribution(1)
        mean = sum(amount * chance for amount, chance in damage.items())
        if isinstance(self.target, WallSpot) or not self.war.fighters[self.target].unit:
            return (
                min(
                    hits,
                    math.inf
                    if isinstance(self.target, WallSpot)
                    else self.war.house["shots_at_one"],
                )
                * mean
            )
        share = self.war.house["artillery_toll" if self.sheet.machine else "volley_toll"]
        return hits * share * min(1.0, mean / self.war.sheet(self.target).health)


def ordered(war: War, id: int, order: Order | None = None) -> Volley | None:
    """What it has been told to shoot at or to batter, whether or not it can."""
    order = order or war.order(id)
    target = order.target if order.shoots else None
    aim = _next_stretch(war.survey, order.wall, war.house) if order.wall else target
    return Volley(war, id, aim) if aim else None


def planned(war: War, id: int) -> Volley | None:
    """At its target, or else at the nearest before it that no friend is fighting."""
    order, block = war.order(id), war.blocks[id]
    if war.fights(id) or war.fighters[id].routed or war.unit(id).reforming:
        return None
    if order.wall:
        volley = ordered(war, id)
        return volley if volley and not (volley.reason or volley.too_far) else None
    if not can_shoot(war, id) or (war.fighters[id].lurks and not order.target):
        return None
    reach = longest_shot(war.sheet(id)) + block.depth
    sees = war.fighters[id].automatic or war.sheet(id).dark_sight
    before = (
        n
        for n in war.enemies(id)[:_IN_VIEW]
        if war.apart(id, n) < reach + war.blocks[n].frontage / 2
        and war.fighters[n].post is None
        and not war.touching(n)
        and (sees or war.light_at(war.blocks[n].at) != "dark")
        and angle_between(block.facing, bearing(block.at, war.blocks[n].at)) <= 90
    )
    chosen = [order.target] if order.target and order.shoots else []
    volleys = (Volley(war, id, target) for target in (*chosen, *islice(before, _TRIED)))
    return next((volley for volley in volleys if not (volley.reason or volley.too_far)), None)


def _next_stretch(survey: Survey, at: Point, house: House) -> WallSpot | None:
    """It goes on until the breach is wide enough for a storm."""
    return survey.wall_at(at, house["storming_breach"] / 2)


def loose(fray: Fray) -> None:
    shooting = (id for id in fray.blocks if fray.sheet(id).shoots or fray.order(id).wall)
    steady = [
        id for id in shooting if fray.moved.get(id, 0) <= (1 if fray.sheet(id).mounted else 0.5)
    ]
    # All are aimed before any lands.
    for volley, mean in [(each, each.hits) for id in steady if (each := planned(fray, id))]:
        id, target = volley.id, volley.target
        hits = max(
            0, int(fray.dice.gauss(mean, math.sqrt(mean)) + 0.5) if mean > 3 else _few(fray, mean)
        )
        toll = int(volley.toll(hits) + fray.dice.random())
        verb = "shoot" if volley.shot else "strike"
        detail = f"{volley.shooters} {verb}: {hits} hit{'s' * (hits != 1)} in the turn."
        _spend(fray, id, int(volley.each + fray.dice.random()) * volley.shot)
        fray.break_cover(id)
        if isinstance(target, WallSpot):
            words = f"{fray.name(id)} against the {target.name}: {toll} damage"
            report = Report(
                "hit" if toll else "miss",
                words,
                detail,
                volley.scores,
                id,
                None,
                toll,
                at=target.at,
            )
            fray.play.tell(report)
            if toll:
                damage_wall(fray.play, fray.play.measure(fray.play.game), target, toll, id)
        elif fray.up(target):
            fray.lose(target, id, toll, "volley at", detail, volley.scores)
    for id in fray.blocks:
        if wall := fray.order(id).wall:
            spot = _next_stretch(fray.play.measure(fray.play.game), wall, fray.house)
            if not spot or Volley(fray, id, spot).harmless:
                fray.give(id, HOLD)


def _spend(fray: Fray, id: int, shots: int) -> None:
    """One who stands alone has his own quiver."""
    fray.mark(id, shots=fray.unit(id).shots + shots)
    if not fray.fighters[id].unit:
        fray.play.change(id, sheet=having_shot(fray.sheet(id), shots))


def _few(fray: Fray, mean: float) -> int:
    return sum(fray.dice.random() < mean / 6 for _ in range(6))
