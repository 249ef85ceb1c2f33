"""Falling from a height, or down a slope."""

from lanik_qt.model.plane import metres
from lanik_qt.rules.cards import Outlook
from lanik_qt.rules.forms import FeatForm
from lanik_qt.rules.lanik.falling import LANDINGS, Drop, landing_at
from lanik_qt.rules.lanik.feats.attempt import Going, Refused, amount, one_of, tick
from lanik_qt.rules.lanik.scales import range_class
from lanik_qt.rules.play import Play

_MEASURED = "measured"


class Fall(Going):
    willing = walks_off = False
    form = FeatForm(
        "Fall",
        "Point at where he comes down.",
        (
            amount("height", "Height (m)", None, 0, 1000, "measured"),
            tick("slope", "Down a slope"),
            one_of("landing", "Lands on", _MEASURED, *LANDINGS),
        ),
        "line",
    )

    def prepare(self) -> None:
        terms, own = self.terms, self.body.elevation
        topples = own + self.body.stride  # over a parapet
        if any(top > topples for _, top in self.survey.hurdles(self.start, self.end)):
            raise Refused("A wall is in the way.")
        if any(tread.height > topples for tread in self.survey.profile(self.start, self.end)):
            raise Refused("Higher ground is in the way.")
        self.place = self.room(self.end)
        measured = own - self.survey.height(self.place)
        height = measured if terms["height"] is None else terms["height"]
        if height <= 0:
            raise Refused("It is no lower there. Point at lower ground, or give a height.")
        ground = terms["landing"]
        ground = landing_at(self.survey, self.place) if ground == _MEASURED else ground
        self.drop = Drop(height, ground, self.house, slope=terms["slope"])

    def objection(self) -> str | None:
        farthest = self.house["outward"] + self.drop.height
        if self.far > farthest and not self.drop.slope:
            return f"That fall carries him no more than {metres(farthest)} (house)."
        return super().objection()

    def outlook(self) -> Outlook:
        drop = self.drop
        return Outlook(
            f"{self.name} {'tumbles' if drop.slope else 'falls'}",
            metres(drop.height),
            (f"Damage {drop}", drop.spread, range_class(drop.height).capitalize()),
            advice=self.objection(),
            notes=(drop.rule,),
            marks=tuple(self.trail((self.start, self.place), "bad", f"{drop} damage")),
        )

    def do(self, play: Play) -> None:
        play.place(self.id, self.place)
        self.drop.hurt(play, self.id, self.strike(self.id))
