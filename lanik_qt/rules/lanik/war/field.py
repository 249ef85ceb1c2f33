"""A large battle at one moment. With a `Play`, it follows each change."""

import math
from collections.abc import Mapping
from functools import cached_property
from random import Random
from typing import Any

from msgspec.structs import replace

from lanik_qt.model.blocks import Block, Touch
from lanik_qt.model.facts import Footing, Survey
from lanik_qt.model.plane import Point
from lanik_qt.model.reports import Report, ReportKind, Score
from lanik_qt.model.state import Fighter, Game, House, Light
from lanik_qt.model.units import COHESION, Order, Post, Rank, Unit
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.falling import bring_down
from lanik_qt.rules.lanik.health import damage_taken, is_out, tell_injury
from lanik_qt.rules.lanik.sheet import LanikSheet, sheet_of
from lanik_qt.rules.play import Play

HOLD = Order()
_GRAZE = 10.0  # metres


class War:
    def __init__(self, game: Game, survey: Survey, house: House) -> None:
        self.game, self.survey, self.house, self.bodies = game, survey, house, survey.bodies
        self.fighters: Mapping[int, Fighter] = game.fighters
        self.heroes: dict[int, list[int]] = {}  # with each unit
        self.officers: dict[str, list[int]] = {}  # of each army, the fallen too
        loose = []
        for id, one in self.fighters.items():
            post = one.post
            if post and post.of_the_army and not one.enters:
                self.officers.setdefault(self.bodies[id].side, []).append(id)
            host = self.bodies.get(post.unit or 0) if post else None
            if host and host.block and (host.awaited or not host.fallen):
                self.heroes.setdefault(host.id, []).append(id)
            elif not self.bodies[id].fallen:
                loose.append(id)
        self.field = survey.battlefield(loose)
        self.blocks = self.field.blocks
        self.marched: dict[int, float] = {}  # metres, in the turn that is being played

    def name(self, id: int) -> str:
        return self.fighters[id].name

    def sheet(self, id: int) -> LanikSheet:
        return sheet_of(self.fighters[id])

    def unit(self, id: int) -> Unit:
        """One who stands alone is a unit of one."""
        one = self.fighters[id]
        return one.unit or Unit(1, 1, 1, hurt=(damage_taken(one),))

    def order(self, id: int) -> Order:
        order = self.fighters[id].order or HOLD
        return order if order.target is None or order.target in self.blocks else HOLD

    def up(self, id: int) -> bool:
        one = self.fighters[id]
        if one.unit:
            return id in self.blocks
        return not (one.enters or is_out(one, self.house))

    def in_post(self, id: int) -> bool:
        return self.up(id) and not self.fighters[id].routed

    def holding(self, ids: list[int], *ranks: Rank) -> list[tuple[int, Post]]:
        """Those of them who have such a rank, and are up."""
        posts = ((id, self.fighters[id].post) for id in ids if self.in_post(id))
        return [(id, post) for id, post in posts if post and post.rank in ranks]

    def touching(self, id: int) -> Mapping[int, Touch]:
        return self.field.touches().get(id, {})

    def fights(self, id: int) -> bool:
        """A machine that has a wall between it and the enemy goes on with its work."""
        met = self.touching(id).values()
        return any(touch.open for touch in met) if met and self.sheet(id).machine else bool(met)

    def opponent(self, id: int) -> int | None:
        met = self.touching(id)
        return max(met, key=lambda n: (met[n].face == "front", met[n].open), default=None)

    def pinning(self, id: int) -> list[int]:
        """Those whom it cannot just walk away from. One man holds up no unit."""
        met = (n for n in self.touching(id) if not self.fighters[n].routed)
        if not self.fighters[id].unit:
            return list(met)
        return [n for n in met if self.fighters[n].unit and not self._grazes(id, n)]

    def _grazes(self, id: int, other: int) -> bool:
        """They meet at a corner only."""
        touch, a, b = self.touching(id)[other], self.blocks[id], self.blocks[other]
        width, askew = touch.open + touch.walled, abs((a.facing - b.facing + 45) % 90 - 45) > 15
        faces = (a, touch.face), (b, self.touching(other)[id].face)
        sides = (block.depth if face == "flank" else block.frontage for block, face in faces)
        return width < _GRAZE and (askew or width < min(sides) / 3)

    def enemies(self, id: int) -> list[int]:
        """Those that it knows of, nearest first."""
        found = self.field.enemies(id)
        return [n for n in found if not self.fighters[n].lurks] if self._ambush else found

    @cached_property
    def _ambush(self) -> bool:
        return any(one.lurks for one in self.fighters.values())

    def garrisons(self, id: int) -> bool:
        """Whether it stands on a wall, and not at the foot of one."""
        return not self.unit(id).climbing and self.field.manned(id) > 0

    def light_at(self, place: Point) -> Light:
        light = self.game.light
        return "day" if light == "day" or self.survey.lit(place) else light

    def apart(self, a: int, b: int) -> float:
        return math.dist(self.fighters[a].at, self.fighters[b].at)

    def going(self, id: int, footing: Footing) -> float:
        """The share of its speed that this leaves it."""
        if footing.depth:
            deep = footing.depth > self.bodies[id].height * self.house["submerged"]
            return self.house["fording" if deep else "wading"]
        share = tables.TERRAIN[footing.terrain]
        return share**2 if self.sheet(id).mounted else share

    def command(self, id: int) -> int:
        """Of its leader, who may be a hero."""
        heroes = self.holding(self.heroes[id], "leader") if id in self.heroes else ()
        return heroes[0][1].command if heroes else self.unit(id).command

    def scales(self, id: int, height: float) -> bool:
        """Whether it can storm such a wall. One whose height is not given may be of any."""
        sheet, too_high = self.sheet(id), self.house["ladder_height"] < height < math.inf
        return not (sheet.mounted or sheet.machine or too_high)

    def drill(self, id: int) -> int:
        """What a d20 must not exceed for it to keep its ranks."""
        unit, skills = self.unit(id), self.sheet(id).skills
        experience = max(skills.phalanx, skills.melee, skills.charge) // 3
        return unit.discipline + experience + (self.command(id) // 3 if unit.led else -3)


class Fray(War):
    def __init__(self, play: Play) -> None:
        super().__init__(game := play.game, play.measure(game), play.house)
        self.play, self.fighters = play, play.fighters
        # A turn takes thousands of rolls, which no table could make.
        self.dice = Random(f"{game.seed} {game.site} {game.segment}")
        self.run_ups: dict[tuple[int, int], float] = {}  # of this turn's charges
        self.caught: set[int] = set()  # by those
        self.lost: dict[int, int] = {}
        self.dealt: dict[int, int] = {}
        self.toil: dict[int, int] = {}
        self.moved: dict[int, float] = {}

    def passes(self, needed: int) -> bool:
        return self.dice.random() * 20 < needed

    def say(
        self,
        id: int,
        words: str,
        detail: str = "",
        kind: ReportKind = "order",
        *,
        private: bool = False,
    ) -> None:
        self.play.tell(Report(kind, f"{self.name(id)}: {words}", detail, actor=id, private=private))

    def mark(self, id: int, **fields: Any) -> None:
        if unit := self.fighters[id].unit:
            self.play.change(id, unit=replace(unit, **fields))

    def give(self, id: int, order: Order) -> None:
        self.play.change(id, order=None if order == HOLD else order)

    def put(self, id: int, block: Block) -> None:
        at, facing = (round(block.at[0], 3), round(block.at[1], 3)), round(block.facing, 2) % 360
        self.field.place(id, block._replace(at=at, facing=facing))
        self.play.place(id, at)
        self.play.change(id, facing=facing)

    def dress(self, id: int, other: int) -> None:
        """It squares up to another, unless that is only one man or a wall is in its way."""
        block = self.blocks[id]
        there = self.field.dressed(block, self.blocks[other])
        worth_it = self.fighters[other].unit or not self.fighters[id].unit
        if worth_it and not self.field.barred(block.at, there.at):
            self.put(id, there)

    def shake(self, id: int, degrees: int = 1, worst: int = 2) -> None:
        """Only a rout disperses it."""
        now = COHESION.index(self.unit(id).degree)
        self.mark(id, cohesion=COHESION[max(now, min(worst, now + degrees))])

    def hearten(self, id: int, points: float) -> None:
        self.mark(id, spirit=max(-40, min(6, self.unit(id).spirit + int(points))))

    def wound(self, id: int, wounds: int) -> None:
        """An individual."""
        before = self.fighters[id]
        self.play.change(id, wounds=before.wounds + wounds)
        tell_injury(self.play, before)
        bring_down(self.play, [id])
        if not self.up(id):
            self.field.place(id, None)

    def break_cover(self, id: int) -> None:
        if self.fighters[id].lurks:
            self.play.change(id, hidden=False, unnoticed=False)

    def lose(
        self, id: int, by: int, men: int, words: str, detail: str, scores: tuple[Score, ...]
    ) -> None:
        """For one who stands alone, `men` is wounds."""
        one = self.fighters[id]
        self.break_cover(by)
        men = min(men, one.unit.men) if one.unit else men
        if one.unit:
            text = f"{one.name}: {men or 'none'} fall{'s' * (men == 1)} to {self.name(by)}"
        else:
            text = f"{self.name(by)} {words} {one.name}: {men} damage"
        self.play.tell(Report("hit" if men else "miss", text, detail, scores, by, id, men))
        if not one.unit:
            self.wound(id, men)
            return
        self.lost[id], self.dealt[by] = self.lost.get(id, 0) + men, self.dealt.get(by, 0) + men
        self.mark(id, men=one.unit.men - men, cut_down=one.unit.cut_down + men * one.routed)
        if men and men == one.unit.men:
            self.field.place(id, None)
            self.say(id, "wiped out", kind="fall")
