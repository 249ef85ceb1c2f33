"""Throwing something that is no weapon."""

import math

from msgspec.structs import replace

from lanik_qt.model.commands import Attack
from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import SLACK, bearing, metres
from lanik_qt.model.reports import Report
from lanik_qt.model.state import Fighter
from lanik_qt.rules.cards import Outlook
from lanik_qt.rules.forms import FeatForm, Field
from lanik_qt.rules.lanik import arms, attacks, tables
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.explain import explain
from lanik_qt.rules.lanik.feats.attempt import Going, Refused, amount, tick
from lanik_qt.rules.lanik.gear import Weapon
from lanik_qt.rules.lanik.physique import press
from lanik_qt.rules.lanik.scales import range_class
from lanik_qt.rules.lanik.sheet import write
from lanik_qt.rules.lanik.standing import note, standing_of
from lanik_qt.rules.play import Play


class Throwing(Going):
    walks_off = False
    form = FeatForm(
        "Throw",
        "Point at an enemy, or at where it should land.",
        (
            (Field("thing", "Object", "text", high=60), "rock"),
            amount("weight", "Weight (kg)", 1, 0, 10_000),
            tick("slung", "Slung"),
            tick("sleek", "Streamlined"),
            tick("sharp", "Sharp"),
        ),
        "target",
    )

    def prepare(self) -> None:
        terms, house, weight = self.terms, self.house, self.terms["weight"]
        self.press = tables.rounded_down(press(self.sheet, house))
        if weight > self.press:
            raise Refused(f"He can throw no more than his maximum press, {self.press} kg.")
        self.times = house["slung"] if terms["slung"] else 1
        self.longest = self.press / max(1, weight) * self.times
        damage = sum(weight >= house[f"throw_damage_{n}"] for n in (1, 2, 3))
        self.thing = Weapon(
            terms["thing"].strip() or "object",
            combat_factor=int(terms["sleek"]),
            wound=damage * terms["sharp"],
            impact=damage,
            length=0,
            range=min(5000, self.longest * 12 / self.sheet.strength),  # as for strength 12
            rate_of_fire=1,
            thrown=True,
            improvised=True,
            ammunition=1,
            weight=weight,
            material="stone",
            emblem="stone",
        )
        self.attack = self.aim = None
        if (target := self.feat.target) not in (None, self.id):
            kind = "wound" if terms["sharp"] else "impact"
            self.attack = Attack(self.id, target or 0, "shoot", self.feat.forced, kind)
            game = self.battle.game
            armed = replace(game, fighters=game.fighters | {self.id: self._armed()})
            self.aim = explain(Battle(armed, self.survey, house), self.attack)
            if self.aim.reason:
                raise Refused(self.aim.reason)

    def _armed(self) -> Fighter:
        standing = replace(standing_of(self.fighter), loading=None)
        sheet = replace(self.sheet, weapon=self.thing, loaded=True)
        return replace(self.fighter, sheet=sheet, status=standing)

    def objection(self) -> str | None:
        return self.aim.advice if self.aim else super().objection()

    def _sum(self) -> str:
        slung = f" × {self.times:g} slung (house)" * (self.times > 1)
        weight = max(1, self.terms["weight"])
        carries = f"{metres(self.longest)}, {range_class(self.longest)}"
        return f"Press {self.press} kg (house) ÷ {weight:g} kg{slung} = {carries}."

    def _lands(self) -> tuple[float, float]:
        far, high = min(self.far, self.longest), self.body.elevation + 2 * self.body.height
        cliffs = (
            (tread.start, tread.height) for tread in self.survey.profile(self.start, self.end)
        )
        tops = (*self.survey.hurdles(self.start, self.end), *cliffs)
        walls = sorted(at for at, top in tops if top > high)
        if walls and walls[0] <= far:
            return self.survey.flung(
                self.along(max(0, walls[0] - 0.5)), bearing(self.start, self.end), 1
            )
        return self.along(far)

    def outlook(self) -> Outlook:
        ring = Mark("ring", (self.start,), "faint", radius=self.longest)
        title = f"{self.name} throws the {self.thing.name}"
        if self.aim:
            seen = self.aim.outlook
            notes = (self._sum(), *(n for n in seen.notes if not n.startswith("Ammunition")))
            return replace(seen, title=title, choices=(), notes=notes, marks=(*seen.marks, ring))
        place = self._lands()
        reaches = math.dist(place, self.end) <= SLACK
        walled = math.dist(self.start, place) < min(self.far, self.longest) - SLACK
        short = "A wall or a cliff stops it" if walled else "It falls short"
        marks = (Mark("arrow", (self.start, place), "good" if reaches else "warn"), ring)
        lines = ("It carries that far" if reaches else short, f"{metres(self.far)} off")
        return Outlook(
            title,
            metres(self.longest),
            lines,
            (),
            (self._sum(),),
            advice=self.objection(),
            marks=marks,
        )

    def do(self, play: Play) -> None:
        text = f"{self.name} throws the {self.thing.name}"
        play.tell(Report("move", text, self._sum(), actor=self.id))
        if self.attack is None:
            arms.lay_down(play, self.thing, self._lands())
            note(play, self.id, spent=True)
            return
        sheet, standing = self.sheet, standing_of(self.fighter)
        play.fighters[self.id] = self._armed()
        attacks.attack(play, self.attack)
        kept = ("weapon", "sidearm", "loaded", "damage")
        write(play, self.id, **{name: getattr(sheet, name) for name in kept})
        note(play, self.id, loading=standing.loading, shot=standing.shot, spent=True)
