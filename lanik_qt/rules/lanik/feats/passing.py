"""Letting time pass, from a minute to years."""

from collections.abc import Iterator

from msgspec.structs import replace

from lanik_qt.model.reports import Report, ReportKind
from lanik_qt.model.state import Fighter, among
from lanik_qt.rules.dice import Throw
from lanik_qt.rules.lanik import fatigue, hardship, recovery, scales
from lanik_qt.rules.lanik.agenda import agenda
from lanik_qt.rules.lanik.feats.attempt import Attempt, Refused, amount, one_of, tick, whole
from lanik_qt.rules.lanik.health import bleeds, damage_taken, is_dead
from lanik_qt.rules.lanik.life import Life, Lot
from lanik_qt.rules.lanik.scales import YEAR, span
from lanik_qt.rules.lanik.sheet import Ills, sheet_of, write
from lanik_qt.rules.lanik.standing import Clocks, off_the_field, standing_of
from lanik_qt.rules.lanik.tables import DAY, HOUR, MINUTE, WEEK
from lanik_qt.rules.play import Play
from lanik_qt.rules.protocol import FeatForm, Outlook

LONGEST = 100 * YEAR
MOST_DAYS_OF_TOIL = 1000
_UNITS = {
    "minutes": MINUTE, "hours": HOUR, "days": DAY, "weeks": WEEK, "months": 30 * DAY, "years": YEAR
}  # fmt: skip
_RATIONS = {"three quarters": 0.75, "half": 0.5, "a quarter": 0.25, "none": 0.0}
_AT_HAND = "at hand"
_KINDS = {
    "wounds": ("wounds",),
    "concussion": ("concussion",),
    "fatigue": ("fatigue", "winded", "footsore", "weary"),
    **{ill: (ill,) for ill in ("poison", "choking", "frostbite", "thirst", "hunger", "sickness")},
}
_CHECKS_TOLD, _FORETOLD = 12, 5


class _MiddlingDice:
    def roll(self, throw: Throw) -> int:
        return (throw.sides + 1) // 2


class Passing(Attempt):
    form = FeatForm(
        "Time",
        "Time passes for all. These terms are for the selected, or else the party; others rest.",
        (
            amount("long", "For", 1, 0, 10_000),
            one_of("unit", "", *_UNITS, first="hours"),
            one_of("doing", "Spent on", "rest", *reversed(fatigue.LEVELS)),
            whole("daily", "Hours a day", None, 1, 24, "usual"),
            one_of("food", "Food", "enough", "plenty", *_RATIONS),
            one_of("water", "Water", "enough", *_RATIONS),
            whole("warmth", "Weather (°C)", 15, -273, 100),
            one_of("clad", "Clothing", "enough", "too little", "none"),
            one_of("healer", "Healer", _AT_HAND, "none", "skilled", "expert"),
            tick("airless", "No air"),
        ),
        verb="Let it pass",
    )

    def prepare(self) -> None:
        battle, terms = self.battle, self.terms
        self.segments = round(terms["long"] * _UNITS[terms["unit"]])
        if not 0 < self.segments <= LONGEST:
            raise Refused(f"From 6 seconds to {span(LONGEST)} can pass at once.")
        self.living = [id for id in battle.fighters if battle.lives(id)]
        party = (
            id for id in self.living if among(battle.fighters[id].side, battle.game.player_sides)
        )
        self.ids = [id for id in self.feat.ids if battle.lives(id)] or list(party)
        self.daily = (terms["daily"] or (24 if self.segments <= DAY else 8)) * HOUR
        if terms["doing"] != "rest" and len(self.ids) * self.segments > MOST_DAYS_OF_TOIL * DAY:
            raise Refused(f"At most {MOST_DAYS_OF_TOIL:,} man-days of exertion can pass at once.")
        self.healers: dict[str, int] = {}
        for id in self.living:
            if not (body := battle.bodies[id]).fallen:
                skill = battle.sheet(id).skills.healing // 3
                self.healers[body.side] = max(skill, self.healers.get(body.side, 0))

    def objection(self) -> str | None:
        due = any(intent.action for intent in agenda(self.battle))
        return "An attack is due: the fight is not over." if due else None

    def _lot(self, id: int) -> Lot:
        battle, terms = self.battle, self.terms
        usual = Lot(airless=battle.airless(id), healer=self.healers.get(battle.bodies[id].side, 0))
        if id not in self.ids:
            return usual
        need = {"rest": 0.5, "labour": 1.0}.get(terms["doing"], 1.5)
        heat = 2 if scales.warmth_rank(terms["warmth"]) >= 8 else 1
        clad = {"enough": 0, "too little": 1 / self.house["half_clad"], "none": 1}[terms["clad"]]
        healers = {"none": 0, "skilled": hardship.SKILLED, "expert": hardship.EXPERT}
        return Lot(
            terms["doing"],
            airless=usual.airless or (terms["airless"] and battle.needs_air(id)),
            food=2 if terms["food"] == "plenty" else _share(terms["food"], need),
            water=_share(terms["water"], need * heat),
            frost=max(0, 4 - scales.warmth_rank(terms["warmth"])) * clad,
            healer=healers.get(terms["healer"], usual.healer),
        )

    def _live(self, play: Play, id: int) -> list[Report]:
        """His story, with what it comes to at its end."""
        before, lot, told = play.fighters[id], self._lot(id), len(play.reports)
        sheet = sheet_of(before)
        if id not in self.ids and not (lot.airless or _ails(before)):
            return []
        life = Life(play, id, brief=True)
        was = _tally(life)
        if lot.healer >= hardship.EXPERT and bleeds(before, self.house):
            write(play, id, tended=True)
            play.tell(Report("order", f"{before.name}’s bleeding is stopped", target=id))
        first = play.reports[told:]
        for segments, part in self._stretches(lot):
            life.live(segments, part, recovery.courses, fatigue.courses, hardship.courses)
        del play.reports[told:]
        checks = [report for _, report in life.turning_points if report.scores]
        story = [
            replace(report, detail=f"After {span(when)}. {report.detail}".strip())
            for when, report in life.turning_points
            if not report.scores or len(checks) <= _CHECKS_TOLD
        ]
        changes = [
            f"{kind} {was[kind]} → {n}" for kind, n in _tally(life).items() if n != was[kind]
        ]
        if sheet.ills.disease and not life.sheet.ills.disease:
            changes.append(f"he is over {sheet.ills.disease.name}")
        changes += [f"{len(checks):,} fatigue checks"] * (len(checks) > _CHECKS_TOLD)
        left = sheet.health - damage_taken(life.fighter)
        state = (
            "is dead"
            if is_dead(life.fighter, self.house)
            else f"has health {max(0, left)} of {sheet.health}"
        )
        kind: ReportKind = "hit" if damage_taken(life.fighter) > damage_taken(before) else "order"
        detail = ", ".join(changes).capitalize() + "."
        summary = Report(kind, f"{before.name} {state}", detail, target=id)
        return [*first, *story[-2 * _CHECKS_TOLD :], *[summary] * bool(changes)]

    def _stretches(self, lot: Lot) -> Iterator[tuple[int, Lot]]:
        if lot.exertion == "rest":
            yield self.segments, lot
            return
        for day in range(0, self.segments, DAY):
            long = min(DAY, self.segments - day)
            yield min(long, self.daily), lot
            yield max(0, long - self.daily), replace(lot, exertion="rest")

    def _rules(self) -> Iterator[str]:
        terms, lot = self.terms, self._lot(self.ids[0]) if self.ids else Lot()
        if lot.exertion != "rest":
            origin = "house" if lot.exertion in ("running", "labour") else "derived"
            daily = f", for {span(self.daily)} a day" * (self.daily < self.segments)
            every = span(fatigue.interval(lot.exertion, self.house))
            yield f"A fatigue check every {every} ({origin}){daily}."
        if lot.frost:
            house = " (house)" * (terms["clad"] == "too little")
            yield f"Frost does a point every {span(HOUR / 4 / lot.frost)}{house}."
        if lot.water < 1:
            yield f"{1 - lot.water:.0%} short of water: after a dry day, a point every 2 hours."
        if lot.food < 1:
            yield f"{1 - lot.food:.0%} short of food: after health ÷ 3 days, a point a day."

    def outlook(self) -> Outlook:
        battle = self.battle
        play = Play(
            battle.game,
            self.house,
            lambda _: battle.survey,
            battle.survey.height,
            _MiddlingDice(),
            {},
        )
        gravest = sorted(
            self.ids, key=lambda id: -damage_taken(battle.fighters[id]) / battle.sheet(id).health
        )
        # A long toil would take as long to foretell as to play.
        told = gravest[: _FORETOLD if self.terms["doing"] == "rest" or self.segments <= WEEK else 0]
        ends = [story[-1] for id in told if (story := self._live(play, id))]
        foretold = [f"{end.text}. {end.detail}" for end in ends]
        who = (
            battle.name(self.ids[0])
            if len(self.ids) == 1
            else scales.counted(len(self.ids), "fighter")
        )
        return Outlook(
            f"{span(self.segments)}, for {who}",
            "",
            (
                scales.time_class(self.segments).capitalize(),
                f"{self.terms['warmth']} °C: {scales.temperature_class(self.terms['warmth'])}",
            ),
            notes=(*self._rules(), *["With middling dice:"] * bool(foretold), *foretold),
            advice=self.objection(),
        )

    def do(self, play: Play) -> None:
        doing = "" if self.terms["doing"] == "rest" else f" of {self.terms['doing']}"
        detail = " ".join((f"{scales.time_class(self.segments).capitalize()}.", *self._rules()))
        play.tell(Report("gm", f"Time passes: {span(self.segments)}{doing}", detail))
        for id in self.living:
            play.fighters[id] = off_the_field(play.fighters[id])
            story = self._live(play, id)
            play.reports += story
            if play.fighters[id].tie:
                write(
                    play, id, days=min(1e7, sheet_of(play.fighters[id]).days + self.segments / DAY)
                )
        if len(play.reports) == 1:
            play.tell(Report("order", "No one is the better or the worse for it"))
        play.elapsed = self.segments


def _share(ration: str, need: float) -> float:
    return min(1, _RATIONS[ration] / need) if ration in _RATIONS else 1


def _ails(fighter: Fighter) -> bool:
    sheet = sheet_of(fighter)
    counting = sheet.stunned or sheet.knocked_out or sheet.busy or sheet.mount_wounds
    ill = sheet.ills != Ills() or standing_of(fighter).clocks != Clocks()
    return bool(damage_taken(fighter) or counting or ill)


def _tally(life: Life) -> dict[str, int]:
    return {name: sum(map(life.points, kinds)) for name, kinds in _KINDS.items()}
