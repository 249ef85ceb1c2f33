"""Lifting, carrying, dragging and pulling."""

import math

from lanik_qt.model.facts import Surface
from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import cut_at, length, metres
from lanik_qt.model.reports import Part, Report, Score
from lanik_qt.model.state import Fighter, House
from lanik_qt.rules.cards import Outlook
from lanik_qt.rules.forms import FeatForm
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.feats.attempt import Attempt, Going, Refused, amount, one_of
from lanik_qt.rules.lanik.health import helpless
from lanik_qt.rules.lanik.physique import encumbrance, lameness, press
from lanik_qt.rules.lanik.scales import span, time_class
from lanik_qt.rules.lanik.sheet import sheet_of
from lanik_qt.rules.play import Play

# Each in maximum presses.
LIFTS = {"two-handed": 3.2, "one-handed": 1.2, "overhead": 1.0, "on his back": 1.6}
_WHEELS = {"in a cart": 10, "in a wagon": 20}
_FLOORS = {
    **dict.fromkeys(("stone", "wood"), "smooth"),
    **dict.fromkeys(("earth", "grass", "cobbles"), "plain"),
}


def weight_of(fighter: Fighter, house: House) -> float:
    """With all that he carries."""
    sheet, scale = sheet_of(fighter), house[f"height_{fighter.size}"] / house["height_medium"]
    return (house["body_weight"] * scale**3 if sheet.weight is None else sheet.weight) + sheet.load


class Lift(Attempt):
    form = FeatForm(
        "Lift",
        "All who are selected lift it together.",
        (amount("weight", "Weight (kg)", 100, 0, 1_000_000), one_of("how", "How", *LIFTS)),
        verb="Lift it",
    )

    def prepare(self) -> None:
        battle = self.battle
        self.ids = [
            id
            for id in self.chosen()
            if not (battle.bodies[id].fallen or helpless(battle.fighters[id]))
        ]
        if not self.ids:
            raise Refused("Select someone who is on his feet.")
        self.presses = [tables.rounded_down(press(battle.sheet(id), self.house)) for id in self.ids]
        self.most = sum(self.presses) * LIFTS[self.terms["how"]]
        self.can = self.terms["weight"] <= self.most + 1e-6
        self.who = battle.name(self.ids[0]) + f" and {len(self.ids) - 1} more" * (len(self.ids) > 1)

    def outlook(self) -> Outlook:
        names = map(self.battle.name, self.ids)
        parts = [Part(name, kg, "house") for name, kg in zip(names, self.presses, strict=True)]
        rest = [Part("the others", sum(self.presses[6:]), "house")] * (len(parts) > 6)
        ways = (Part(how, int(sum(self.presses) * n + 1e-6), "book") for how, n in LIFTS.items())
        return Outlook(
            f"{self.who}: lifting",
            f"{self.most:,.0f} kg",
            (
                f"{self.terms['weight']:,g} kg {'can be lifted' if self.can else 'is too heavy'}",
                f"{LIFTS[self.terms['how']]:g} × maximum press",
            ),
            (Score("press in kg", (*parts[:6], *rest)),),
            (" · ".join(f"{way.name} {way.value:,} kg" for way in ways).capitalize() + ".",),
        )

    def do(self, play: Play) -> None:
        text = f"{self.who} {'can' if self.can else 'cannot'} lift {self.terms['weight']:,g} kg"
        detail = f"The most {self.terms['how']} is {self.most:,.0f} kg."
        play.tell(Report("order", text, detail, actor=self.ids[0], private=True))


class Haul(Going):
    stays_up = True
    form = FeatForm(
        "Drag",
        "Point at where he takes it. With no weight given, he takes one who lies next to him.",
        (
            amount("weight", "Weight (kg)", None, 0, 1_000_000, "a body"),
            one_of("how", "How", "over the ground", "on his back", *_WHEELS),
        ),
        "way",
    )

    def prepare(self) -> None:
        self.on_foot()
        self.way, how = self.feat.way, self.terms["how"]
        self.other, self.weight = None, self.terms["weight"]
        if self.weight is None:
            self.other = self._fallen()
            self.weight = weight_of(self.battle.fighters[self.other], self.house)
        far = length(self.way)
        floors = (self.survey.surface(cut_at(self.way, far * n / 8)[-1]) for n in range(9))
        self.eased, self.why = min(map(self._ease, floors))
        limit = LIFTS.get(how, self.eased)
        self.most = tables.rounded_down(press(self.sheet, self.house)) * limit
        if self.weight > self.most + 1e-6:
            raise Refused(f"{self.weight:,.0f} kg is too much: {how} he moves {self.most:,.0f} kg.")
        self.grade = encumbrance(self.sheet, self.house, self.weight / self.eased)
        self.share = tables.ENCUMBRANCE[self.grade][1]
        if not self.share:
            raise Refused("With that and his own gear he can only stand still.")
        pace = (
            tables.WALK_SPEED
            * self.share
            * lameness(self.fighter, self.house)
            * tables.SEGMENT_SECONDS
        )
        self.segments = self.battle.effort(self.id, self.way) / pace
        self.what = self.battle.name(self.other) if self.other else f"{self.weight:,g} kg"

    def _fallen(self) -> int:
        reach = self.body.radius + self.house["pick_up_reach"] * self.body.width
        gaps = [
            (math.dist(body.at, self.start) - body.radius, body.id)
            for body in self.battle.fallen
            if abs(body.elevation - self.body.elevation) <= self.body.height
            and not self.survey.walled(body.at, self.start)
        ]
        if not gaps or min(gaps)[0] > reach:
            raise Refused("No one lies next to him. Give the weight of his load.")
        return min(gaps)[1]

    def _ease(self, floor: Surface) -> tuple[float, str]:
        """How many times as light the load feels."""
        how = self.terms["how"]
        if how in _WHEELS:
            return _WHEELS[how] * (1 + floor.road), how + " on a road" * floor.road
        if how in LIFTS:
            return 1, how
        return self.house[
            f"drag_{_FLOORS.get(floor.ground, 'rough')}"
        ], f"over {floor.ground} (house)"

    def outlook(self) -> Outlook:
        marks = list(self.trail(self.way, "good", span(self.segments)))
        if self.other:
            body = self.battle.bodies[self.other]
            marks.append(Mark("ring", (body.at,), "warn", radius=body.radius))
        felt = f"{self.weight:,.0f} kg {self.why} feels like {self.weight / self.eased:,.0f} kg"
        return Outlook(
            f"{self.name} moves {self.what}",
            metres(length(self.way)),
            (
                f"Takes {span(self.segments)}",
                f"{tables.LOADS[self.grade].capitalize()} encumbrance: {self.share:g} of a walk",
                time_class(self.segments).capitalize(),
            ),
            notes=(
                f"{felt}, on top of his own {self.sheet.load:.3g} kg.",
                f"The most is {self.most:,.0f} kg.",
            ),
            advice=self.objection(),
            marks=tuple(marks),
        )

    def do(self, play: Play) -> None:
        far = length(self.way)
        words = f"moves {self.what} by {metres(far)}"
        if self.go(play, self.way, words, f"It takes {span(self.segments)}."):
            if self.other:
                behind = self.body.radius + self.battle.bodies[self.other].radius
                play.place(self.other, cut_at(self.way, max(0, far - behind))[-1])
            self.keep_busy(play, self.segments)
