"""Climbing a ledge or a wall."""

import math
from itertools import pairwise

from lanik_qt.model.marks import Tone
from lanik_qt.model.plane import SLACK, metres
from lanik_qt.model.reports import Part, Score, score
from lanik_qt.rules.cards import Outlook
from lanik_qt.rules.forms import FeatForm
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.checks import EXPERTISE, chance, skill_score
from lanik_qt.rules.lanik.falling import Drop, landing_at
from lanik_qt.rules.lanik.feats.attempt import Going, Refused, amount, one_of, tick
from lanik_qt.rules.lanik.kinds import unable
from lanik_qt.rules.lanik.physique import encumbrance, lameness
from lanik_qt.rules.lanik.scales import span, time_class
from lanik_qt.rules.play import Play

_UNSKILLED = 3
_SPEEDS = (1.0, 0.75, 0.5, 0.25)


class Climb(Going):
    form = FeatForm(
        "Climb",
        "Point at the top or the foot of a ledge, or beyond a wall that has a top.",
        (
            one_of("slope", "Slope", "gentle", "steep", "sheer", "overhanging", first="sheer"),
            one_of("holds", "Holds", "many", "some", "few", "smooth", first="some"),
            tick("slippery", "Slippery"),
            tick("tools", "Rope and hooks"),
            amount("height", "Up to (m)", None, 0, 1000, "measured"),
        ),
        "line",
    )

    def prepare(self) -> None:
        self.on_foot()
        self._measure()
        terms, house, sheet = self.terms, self.house, self.sheet
        own = max(sheet.skills.climbing, sheet.skills.ropes * terms["tools"])
        self.skill = skill_score(self.fighter, house, Part("climbing", own, "derived"))
        expertise, load = max(0, self.skill.total) // 3, self.load
        helped = Part(EXPERTISE[expertise], expertise, "derived")
        if (led := self._led()) and led[0].value > expertise:
            helped, load = led
        self.rank = score(
            "rank",
            Part(terms["slope"], int(house[f"slope_{terms['slope']}"]), "house"),
            Part(f"holds: {terms['holds']}", int(house[f"holds_{terms['holds']}"]), "house"),
            Part("slippery", int(house["slippery"]) * terms["slippery"], "house"),
            Part(f"{tables.LOADS[load]} encumbrance", int(house["climbing_load"] * load), "house"),
        )
        tools = Part("tools", int(terms["tools"]), "book")
        self.limit = score("can climb", Part("anyone", _UNSKILLED, "book"), tools, helped)
        self.beyond, rank = self.rank.total - self.limit.total, max(0, self.rank.total)
        self.share = _SPEEDS[min(rank, 3)] * house["hard_climb"] ** max(0, rank - 3)
        speed = (
            tables.WALK_SPEED * self.share * lameness(self.fighter, house) * tables.SEGMENT_SECONDS
        )
        self.segments = self.height / speed

    def _measure(self) -> None:
        treads = self.survey.profile(self.start, self.end)
        hurdles = self.survey.hurdles(self.start, self.end)
        if any(math.isinf(top) for _, top in hurdles):
            raise Refused("That wall has no top. Give it a height in the Map tab.")
        steps = sorted([*((t.start + 1e-3, t.height) for t in treads), *hurdles])
        steps += [(self.far, treads[-1].height + (self.terms["height"] or 0))]
        levels = pairwise([self.body.elevation, *(height for _, height in steps)])
        faces = [
            (far, abs(after - before))
            for (far, _), (before, after) in zip(steps, levels, strict=True)
            if abs(after - before) > self.body.stride + SLACK or (far, after) in hurdles
        ]
        if not faces:
            raise Refused("There is nothing to climb on the way there.")
        self.height, self.highest = sum(h for _, h in faces), max(h for _, h in faces)
        self.place = self.room(self.end)
        self.first_face = faces[0][0]
        self.walked = self.battle.effort(self.id, (self.start, self.end))

    def _shares_his_rope(self, id: int) -> bool:
        near = self.survey.distance(self.id, id) <= self.house["rope_party"] + self.body.width
        return near and (id == self.id or self.survey.in_view(self.id, id))

    def _led(self) -> tuple[Part, int] | None:
        """What the best rope climber nearby makes of him, and the heaviest load on that rope."""
        battle = self.battle
        near = self.survey.near(self.start, self.house["rope_party"]) if self.terms["tools"] else ()
        near = [n for n in near if self._shares_his_rope(n)]
        party = [
            n for n in near if battle.bodies[n].side == self.body.side and not unable(battle, n)
        ]
        if not party:
            return None
        levels = {
            id: skill_score(
                battle.fighters[id], self.house, Part("", battle.sheet(id).skills.ropes, "book")
            ).total
            for id in party
        }
        leader = max(party, key=levels.__getitem__)
        led = Part(f"led by {battle.name(leader)}", levels[leader] // 3 - 2, "book")
        return led, max(encumbrance(battle.sheet(id), self.house) for id in party)

    def objection(self) -> str | None:
        beyond = f"Rank {self.rank.total} is beyond him: he can climb {self.limit.total}."
        return beyond if self.beyond > 0 else super().objection()

    def _check(self) -> Score:
        beyond = Part("ranks beyond him", -int(self.house["beyond_him"] * self.beyond), "house")
        tries = Part("a try", int(self.house["a_try"]), "house")
        return Score("climbing", (*self.skill.parts, tries, beyond))

    def outlook(self) -> Outlook:
        tone: Tone = "bad" if self.beyond > 0 else "good"
        scores, house = [self.rank, self.limit], " (house)" * (self.rank.total > 3)
        notes = [f"At {self.share:g} of a walk{house}: {time_class(self.segments)}."]
        if self.beyond > 0:
            scores.append(check := self._check())
            odds = f"{chance(check.total):.0%}"
            notes.append(f"If you allow it, he makes it at {odds}, or falls from halfway.")
        return Outlook(
            f"{self.name} climbs",
            metres(self.height),
            (f"Rank {self.rank.total} of {self.limit.total}", f"Takes {span(self.segments)}"),
            tuple(scores),
            tuple(notes),
            advice=self.objection(),
            marks=tuple(self.trail((self.start, self.place), tone, f"rank {self.rank.total}")),
        )

    def do(self, play: Play) -> None:
        if self.beyond > 0 and self.check(play, self.id, self._check(), "holds on", "slips") < 0:
            near, far = (self.along(self.first_face + way * self.body.radius) for way in (-1, 1))
            descends = self.survey.height(near) - self.survey.height(far) > self.body.stride
            play.place(self.id, foot := self.room(far if descends else near))
            self.keep_busy(play, 1)
            drop = Drop(self.highest / 2, landing_at(self.survey, foot), self.house)
            drop.hurt(play, self.id, self.strike(self.id))
            return
        detail = f"Rank {self.rank.total}; it takes {span(self.segments)}."
        if self.go(play, (self.start, self.place), f"climbs {metres(self.height)}", detail):
            ground = play.fighters[self.id].ground
            play.change(self.id, elevation=min(1000, ground + (self.terms["height"] or 0)))
            self.keep_busy(play, self.segments)
