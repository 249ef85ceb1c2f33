"""Swimming across water."""

import math

from lanik_qt.model.plane import metres
from lanik_qt.rules.lanik import fatigue, tables
from lanik_qt.rules.lanik.feats.attempt import Going, Refused, tick
from lanik_qt.rules.lanik.life import Life, Lot
from lanik_qt.rules.lanik.physique import speed_factor
from lanik_qt.rules.lanik.recovery import breath
from lanik_qt.rules.lanik.scales import LONGEST, counted, range_class, span, time_class
from lanik_qt.rules.lanik.sheet import write
from lanik_qt.rules.play import Play
from lanik_qt.rules.protocol import FeatForm, Outlook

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
        if any(abs(t.height - own) > self.body.stride and not t.footing.depth for t in treads):
            raise Refused("There is a ledge on the way, which he must climb or jump.")
        deep = self.body.height * self.house["submerged"]
        self.water = sum(t.end - t.start for t in treads if t.footing.depth >= deep)
        if not self.water:
            raise Refused("No water on the way there is over his head.")
        if not self.sheet.swim_speed:
            raise Refused(f"{self.name} cannot swim; he can only tread water.")
        self.speed = self.sheet.swim_speed * speed_factor(self.fighter, self.house)
        self.segments = self.water / self.speed / tables.SEGMENT_SECONDS
        self.place = self.room(self.end)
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

    def do(self, play: Play) -> None:
        detail = f"At {self.speed:.3g} m/s it takes {span(self.segments)}."
        if self.go(play, (self.start, self.place), f"swims {metres(self.water)}", detail):
            if self.breathes:
                stays_down = self.terms["dives"] and self.survey.footing(self.place).depth > 0
                write(play, self.id, under_water=stays_down)
                swum = min(LONGEST_SWIM, math.ceil(self.segments))
                Life(play, self.id).live(swum, Lot("running"), fatigue.courses)
            self.keep_busy(play, self.segments)
