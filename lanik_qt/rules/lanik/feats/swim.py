"""Swimming across water."""

import math
from itertools import pairwise

from lanik_qt.model.plane import SLACK, Point, metres
from lanik_qt.rules.cards import Outlook
from lanik_qt.rules.forms import FeatForm
from lanik_qt.rules.lanik import fatigue, tables
from lanik_qt.rules.lanik.feats.attempt import Going, Refused, tick
from lanik_qt.rules.lanik.life import Life, Lot
from lanik_qt.rules.lanik.physique import speed_factor
from lanik_qt.rules.lanik.recovery import breath
from lanik_qt.rules.lanik.scales import LONGEST, counted, range_class, span, time_class
from lanik_qt.rules.lanik.sheet import write
from lanik_qt.rules.play import Play

LONGEST_SWIM = LONGEST[4]


class Swim(Going):
    form = FeatForm(
        "Swim", "Point at the far bank, or into the water.", (tick("dives", "Dives"),), "line"
    )

    def prepare(self) -> None:
        self.on_foot()
        if self.survey.hurdles(self.start, self.end):
            raise Refused("A wall is in the way.")
        treads, own = self.survey.profile(self.start, self.end), self.body.elevation
        dry = (abs(t.height - own) > self.body.stride for t in treads if not t.footing.depth)
        if any(dry) or any(
            abs(a.height - b.height) > self.body.height for a, b in pairwise(treads)
        ):
            raise Refused("There is a ledge on the way, which he must climb or jump.")
        deep = self.body.height * self.house["submerged"]
        self.deeps = [tread for tread in treads if tread.footing.depth >= deep]
        self.water = sum(tread.end - tread.start for tread in self.deeps)
        if not self.water:
            raise Refused("No water on the way there is over his head.")
        if not self.sheet.swim_speed:
            raise Refused(f"{self.name} cannot swim; he can only tread water.")
        self.speed = self.sheet.swim_speed * speed_factor(self.fighter, self.house)
        self.segments = self.water / self.speed / tables.SEGMENT_SECONDS
        self.place, self.walked = self.room(self.end), self.far - self.water
        self.breathes = self.battle.needs_air(self.id)

    def objection(self) -> str | None:
        held = breath(self.fighter, self.house)
        if self.breathes and self.load > self.house["swimming_load"]:
            return f"With {self.load_words} he would sink (house)."
        if self.breathes and self.terms["dives"] and self.segments > held + 1e-6:
            far = metres(held * tables.SEGMENT_SECONDS * self.speed)
            return f"His breath lasts {span(held)} (house), which is {far}."
        if self.breathes and self.segments > LONGEST_SWIM:
            return f"No one swims for more than {span(LONGEST_SWIM)}."
        return super().objection()

    def outlook(self) -> Outlook:
        objection, time = self.objection(), span(self.segments)
        load = f", with {self.load_words}" * bool(self.load)
        notes = [f"{range_class(self.water).capitalize()}, {time_class(self.segments)}."]
        if self.walked >= 1:
            notes.append(f"He goes {metres(self.walked)} on foot besides.")
        if checks := int(self.segments // fatigue.interval("running", self.house)):
            notes.append(f"He makes {counted(checks, 'fatigue check')} (house).")
        return Outlook(
            f"{self.name} {'dives' if self.terms['dives'] else 'swims'}",
            metres(self.water),
            (f"Takes {time}", f"{self.speed:.3g} m/s{load}"),
            notes=tuple(notes),
            advice=objection,
            marks=tuple(self.trail((self.start, self.place), "bad" if objection else "good", time)),
        )

    def _lasts(self, play: Play) -> float:
        """The segments until he is there, or until his breath or his strength gives out."""
        if not self.breathes:
            return self.segments
        if self.terms["dives"] or self.load > self.house["swimming_load"]:
            return min(self.segments, breath(self.fighter, self.house))
        life, most = Life(play, self.id), min(LONGEST_SWIM, self.segments)
        while life.lived < most and not life.spells:
            step = min(fatigue.interval("running", self.house), math.ceil(most) - life.lived)
            life.live(step, Lot("running"), fatigue.courses)
        return min(most, life.lived)

    def _after(self, far: float) -> Point:
        """Where he is when he has swum that far."""
        for tread in self.deeps:
            if far < tread.end - tread.start - SLACK:
                return self.room(self.along(tread.start + far))
            far -= tread.end - tread.start
        return self.place

    def do(self, play: Play) -> None:
        segments = self._lasts(play)
        place = self._after(far := self.water * segments / self.segments)
        words = f"swims {metres(far)}" + ", and no farther" * (place != self.place)
        if self.go(
            play, (self.start, place), words, f"At {self.speed:.3g} m/s it takes {span(segments)}."
        ):
            if self.breathes:
                write(
                    play,
                    self.id,
                    under_water=self.terms["dives"] and self.survey.footing(place).depth > 0,
                )
            self.keep_busy(play, segments)
