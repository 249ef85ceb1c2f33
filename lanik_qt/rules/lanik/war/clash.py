"""Two units in contact: who gets at whom, with what scores, and who falls."""

import math
from random import Random
from typing import NamedTuple

from lanik_qt.model.blocks import Touch
from lanik_qt.model.plane import between, toward
from lanik_qt.model.reports import Part, Score, score
from lanik_qt.model.state import Fighter
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.health import damage_taken
from lanik_qt.rules.lanik.physique import speed_factor
from lanik_qt.rules.lanik.prowess import fresh_prowess
from lanik_qt.rules.lanik.scores import FROM_BEHIND, PHALANX
from lanik_qt.rules.lanik.sheet import DamageKind, Style, sheet_of
from lanik_qt.rules.lanik.war import files
from lanik_qt.rules.lanik.war.field import War
from lanik_qt.rules.lanik.war.files import SAMPLE, Edge, Rank
from lanik_qt.rules.lanik.war.looks import space, tiredness

ON_A_LADDER, BEHIND_A_WALL = "on a ladder", "behind a wall"
_MORE_TELLING = 2  # by which impact must lead, for them to batter and not cut


class Stroke(NamedTuple):
    scores: tuple[Score, Score, Score, Score]
    edge: Edge


class Toll(NamedTuple):
    """For one side."""

    lost: float  # men, or the wounds of one who stands alone
    hurt: list[int]


def _house(name: str, value: float) -> Part | None:
    return Part(name, int(value), "house") if value else None


class Clash:
    """Side 0 is the one that charges, if either does."""

    def __init__(
        self, war: War, ids: tuple[int, int], touches: tuple[Touch, Touch], run_up: float = 0.0
    ) -> None:
        self.war, self.house, self.ids, self.touches = war, war.house, ids, touches
        self.men = war.fighters[ids[0]], war.fighters[ids[1]]
        self.units = war.unit(ids[0]), war.unit(ids[1])
        self.free = [unit.men for unit in self.units]  # of other fights
        self.faces = [
            "rear" if man.routed else touch.face if man.unit else "front"
            for man, touch in zip(self.men, touches, strict=True)
        ]
        self.rise = self.men[0].ground - self.men[1].ground or self._slope()
        footings = [war.survey.footing(man.at) for man in self.men]
        tangled = any(f.depth or f.terrain in ("heavy", "ultra-heavy") for f in footings)
        self.rough = tangled or abs(self.rise) >= self.house["steep"]
        self.walled = touches[0].walled > touches[0].open * self.house["ladder_spacing"]
        self.on_the_wall = self._defender() if self.walled else 1
        self.run_up, self.light = run_up, war.light_at(between(*touches[0].ends))
        self.gait = None if self.walled else self._gait(min(war.going(ids[0], f) for f in footings))

    def _slope(self) -> float:
        """One that has only just come over the crest still fights from below."""
        blocks = (self.war.blocks[id] for id in self.ids)
        ends = between(*self.touches[0].ends)
        behind = (toward(ends, b.at, math.dist(ends, b.at) + self.house["crest"]) for b in blocks)
        a, b = (min(self.men[0].ground, self.war.survey.height(at)) for at in behind)
        return a - b

    def _defender(self) -> int:
        """The one that has brought no ladders, or else the higher."""
        a, b = (
            (not unit.climbing, self.war.field.manned(man.id) + man.ground)
            for unit, man in zip(self.units, self.men, strict=True)
        )
        return int(b >= a)

    @property
    def futile(self) -> bool:
        """Nothing but a wall is between them, and the one below cannot get up it."""
        if not self.walled or self.touches[0].open > 1:
            return False
        above, below = self.ids[self.on_the_wall], self.ids[1 - self.on_the_wall]
        return not self.war.scales(below, self.war.field.manned(above))

    def _gait(self, going: float) -> str | None:
        mounted = sheet_of(self.men[0]).mounted
        if not self.run_up or (mounted and self.rough):
            return None
        full = self.house["run_up_mounted" if mounted else "run_up_on_foot"]
        speed = min(math.sqrt(self.run_up / full), going * speed_factor(self.men[0], self.house))
        gaits = (
            n for n, g in tables.GAITS.items() if g.mounted == mounted and g.speed <= speed + 1e-9
        )
        return [None, *gaits][-1]

    def phalanx(self, side: int) -> bool:
        man, unit = self.men[side], self.units[side]
        whole = unit.degree == "closed" and self.faces[side] == "front" and not unit.climbing
        return whole and sheet_of(man).style == "phalanx" and man.unit is not None

    def engaged(self, side: int) -> int:
        """How many of its men can strike, or be struck."""
        man, other = self.men[side], self.men[1 - side]
        unit, touch = self.units[side], self.touches[side]
        wide = space(man)[0]
        chaser = int(other.routed == side)
        if (man.routed or other.routed) and self.faces[chaser] == "front" and not self.walled:
            # The pursuers are in among them.
            abreast = touch.open * self.house["lapping"] / space(self.men[chaser])[0]
            count = min(self.units[chaser].files, abreast) * self.house["pursuing_ranks"]
        elif other.unit is None or man.unit is None:
            count = space(other)[0] / wide + self.house["mobbing"]
        else:
            lapped = self.house["lapping"] if "flank" in self.faces else 1
            ladders = touch.walled / self.house["ladder_spacing"]
            count = touch.open * lapped / wide
            count = min(unit.files, count) if self.faces[side] == "front" else count
            count += ladders * (2 if side == self.on_the_wall else 1)
        return max(1, min(self.free[side], round(count)))

    @property
    def duelling(self) -> bool:
        even = self.engaged(0) == self.engaged(1) and self.faces == ["front", "front"]
        return even and not (self.phalanx(0) or self.phalanx(1))

    def _style(self, side: int) -> Style:
        return "phalanx" if self.phalanx(side) else "duel" if self.duelling else "melee"

    def _state(self, side: int) -> tuple[Part | None, ...]:
        """What bears on its attack and its defense alike."""
        man, unit, light = self.men[side], self.units[side], self.light
        stuck = self.rough and sheet_of(man).mounted
        return (
            _house(unit.degree, -unit.disorder),
            _house("tired", -tiredness(unit, self.house)),
            _house("horses on bad ground", -self.house["cavalry_rough"] * stuck),
            None
            if light == "day" or sheet_of(man).dark_sight
            else Part(light, tables.DARKNESS[light][0], "book"),
        )

    def _height(self, side: int) -> Part | None:
        rise, (own, other) = (
            self.rise * (1 - 2 * side),
            (sheet_of(self.men[n]).mounted for n in (side, 1 - side)),
        )
        if self.walled:
            return _house(ON_A_LADDER, -self.house["ladder"] * (side != self.on_the_wall))
        if abs(rise) >= self.house["high_ground"]:
            return Part("from above", 1, "derived") if rise > 0 else Part("from below", -1, "book")
        if own != other and not self.rough:
            return Part("mounted", 1, "book") if own else Part("against a rider", -1, "book")
        return None

    def stroke(
        self, side: int, *, charge: bool = False, men: tuple[Fighter, Fighter] | None = None
    ) -> Stroke:
        """`men` stand in for the average ones."""
        men, other, house = men or self.men, 1 - side, self.house
        own, foe = (
            fresh_prowess(men[n], "charge" if charge else self._style(n), house)
            for n in (side, other)
        )
        face, above = self.faces[other], self.rise * (1 - 2 * other) >= house["high_ground"]
        attack = score(
            "attack",
            *own.hand_parts("attack"),
            own.two_weapons(house),
            *self._state(side),
            self._height(side),
            FROM_BEHIND
            if face == "rear"
            else _house("on its flank", house["flank_attack"] * (face == "flank")),
        )
        guard = (
            _house(BEHIND_A_WALL, house["battlements"] * (other == self.on_the_wall))
            if self.walled
            else _house("high ground", house["high_defense"] * above)
        )
        defense = score(
            "defense",
            *(() if foe.sheet.machine else foe.hand_parts("defense")),
            foe.shield() if face == "front" else None,
            PHALANX if self.phalanx(other) else None,
            *self._state(other),
            guard,
        )
        kinds: tuple[DamageKind, DamageKind] = ("wound", "impact")
        pairs = [
            (
                own.damage_attack(kind, self._speed(side, kind) if charge else None),
                foe.damage_defense(kind),
            )
            for kind in kinds
        ]
        leads = [a.total - b.total for a, b in pairs]
        chosen = int(own.sheet.damage == "impact" or leads[1] >= leads[0] + _MORE_TELLING)
        rate = house.get(f"reply_{self.faces[side]}", 1.0) * (not self.men[side].routed)
        edge = Edge(tables.HAND_BASE + attack.total - defense.total, leads[chosen], rate)
        return Stroke((attack, defense, *pairs[chosen]), edge)

    def _speed(self, side: int, kind: DamageKind) -> Part | None:
        if not self.gait or sheet_of(self.men[side]).hand_weapon.motion != "thrust":
            return None
        gait = tables.GAITS[self.gait]
        return Part(self.gait, gait.impact if kind == "impact" else gait.wound, "book")

    @property
    def first(self) -> int | None:
        """Who has the longer weapon, and faces the other."""
        a, b = (sheet_of(man).hand_weapon.length for man in self.men)
        return 0 if self.faces[1] != "front" or a > b else 1 if b > a else None

    @property
    def shock(self) -> int:
        """The cohesion that the charge costs its target. A hedge of longer spears holds."""
        weight = tables.GAITS[self.gait].impact if self.gait else 0
        braced = self.phalanx(1) and self.first == 1
        return 0 if braced else int(weight / self.house["shock_step"])

    def fought(
        self, dice: Random, strokes: tuple[Stroke, Stroke], hurt: tuple[list[int], list[int]]
    ) -> tuple[Toll, Toll]:
        """One turn. It takes the wounded whom it needs from `hurt`."""
        counts = self.engaged(0), self.engaged(1)
        scale, ranks = max(1, max(counts) / SAMPLE), []
        for side, count in enumerate(counts):
            size = max(1, round(count / scale))
            wounds, hurt[side][:size] = (hurt[side] + [0] * size)[:size], []
            reserves = round((self.free[side] - count) * size / count)
            ranks.append(Rank(wounds, sheet_of(self.men[side]).health, reserves))
        a, b, segments = *ranks, int(self.house["battle_turn"])
        if self.gait and not self.men[1].routed:
            opening = self.stroke(0, charge=True).edge, self.stroke(1, charge=True).edge
            files.collide(dice, a, b, opening, self.first)
            segments -= 1
        rule = files.duels if self.duelling else files.melee
        rule(dice, a, b, (strokes[0].edge, strokes[1].edge), segments)
        return self._toll(0, a, counts[0]), self._toll(1, b, counts[1])

    def _toll(self, side: int, rank: Rank, count: int) -> Toll:
        man = self.men[side]
        if man.unit:
            most = max(1, man.unit.men * self.house["caught"]) if man.routed else math.inf
            return Toll(min(most, rank.fallen * count / len(rank.wounds)), rank.standing)
        return Toll(next(iter(rank.standing), rank.health) - damage_taken(man), [])

    def expected(self, trials: int = 60) -> tuple[float, float]:
        """What each would lose in a turn."""
        dice, strokes = Random(0), (self.stroke(0), self.stroke(1))
        hurt = [(list(self.units[0].hurt), list(self.units[1].hurt)) for _ in range(trials)]
        tolls = [self.fought(dice, strokes, each) for each in hurt]
        a, b = (
            min(
                self.units[n].men if self.men[n].unit else 999,
                sum(t[n].lost for t in tolls) / trials,
            )
            for n in (0, 1)
        )
        return a, b

    @property
    def words(self) -> str:
        side = int(self.faces[0] == "front")
        if self.men[1].routed:
            return "in flight"
        where = f"its {self.faces[side]}" if side else f"its own {self.faces[0]}"
        width = self.touches[0].open + self.touches[0].walled
        where = "wall" if self.walled else where
        return f"{self.engaged(0)} against {self.engaged(1)} on {width:.0f} m of {where}"
