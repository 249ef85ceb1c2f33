"""Letting time pass, from a minute to years."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from lanik_qt.model.reports import Report
from lanik_qt.model.state import Fighter, among
from lanik_qt.rules.cards import Outlook
from lanik_qt.rules.dice import Throw
from lanik_qt.rules.forms import FeatForm
from lanik_qt.rules.lanik import fatigue, hardship, recovery, scales
from lanik_qt.rules.lanik.aftermath import break_off
from lanik_qt.rules.lanik.agenda import agenda
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.falling import bring_down
from lanik_qt.rules.lanik.feats.attempt import Attempt, Refused, amount, one_of, tick, whole
from lanik_qt.rules.lanik.feats.story import Story
from lanik_qt.rules.lanik.health import damage_taken, injury, is_dead, is_limp
from lanik_qt.rules.lanik.life import Life, Lot
from lanik_qt.rules.lanik.loading import loading_after
from lanik_qt.rules.lanik.physique import goes_under
from lanik_qt.rules.lanik.scales import YEAR, span
from lanik_qt.rules.lanik.sheet import Ills, sheet_of, write
from lanik_qt.rules.lanik.standing import Clocks, note, off_the_field, standing_of
from lanik_qt.rules.lanik.tables import DAY, HOUR, MINUTE, WEEK
from lanik_qt.rules.play import Play

LONGEST = 100 * YEAR
MOST_DAYS_OF_TOIL = 1000
_UNITS = {
    "minutes": MINUTE, "hours": HOUR, "days": DAY, "weeks": WEEK, "months": 30 * DAY, "years": YEAR
}  # fmt: skip
_RATIONS = {"three quarters": 0.75, "half": 0.5, "a quarter": 0.25, "none": 0.0}
_AT_HAND = "their own, if any"
_HEALERS = {"none": 0, "skilled": hardship.SKILLED, "expert": hardship.EXPERT}
_FORETOLD, _SHOWN, _MOST_HEALERS = 40, 4, 5


class _Healer(NamedTuple):
    expertise: int
    spells: list[tuple[int, bool]]

    def is_up(self, when: int) -> bool:
        return self.spells[bisect_right(self.spells, (when, True)) - 1][1]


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
        self.ids = set(filter(battle.lives, self.feat.ids)) or set(party)
        self.daily = (terms["daily"] or (24 if self.segments <= 16 * HOUR else 8)) * HOUR
        if terms["doing"] != "rest" and len(self.ids) * self.segments > MOST_DAYS_OF_TOIL * DAY:
            raise Refused(f"At most {MOST_DAYS_OF_TOIL:,} man-days of exertion can pass at once.")

    def objection(self) -> str | None:
        due = any(intent.action for intent in agenda(self.battle, {}))
        return "An attack is due: the fight is not over." if due else None

    def _lot(self, id: int) -> Lot:
        battle, terms = self.battle, self.terms
        usual = Lot(
            deep=battle.out_of_his_depth(id), self_taught=battle.sheet(id).skills.healing // 3
        )
        if id not in self.ids:
            return usual
        need = {"rest": 0.5, "labour": 1.0}.get(terms["doing"], 1.5)
        heat = 2 if scales.warmth_rank(terms["warmth"]) >= 8 else 1
        clad = {"enough": 0, "too little": 1 / self.house["half_clad"], "none": 1}[terms["clad"]]
        return replace(
            usual,
            exertion=terms["doing"],
            airless=terms["airless"] and battle.needs_air(id),
            food=2 if terms["food"] == "plenty" else _share(terms["food"], need),
            water=_share(terms["water"], need * heat),
            frost=max(0, 4 - scales.warmth_rank(terms["warmth"])) * clad,
        )

    def _lives(self, play: Play, ids: Iterable[int], *, tiring: bool = True) -> dict[int, Story]:
        """Healers go first, so that it is known when each is there for the others."""
        battle, stories = self.battle, {}
        bring_down(play, battle.fighters)
        healers: dict[str, list[_Healer]] = defaultdict(list)
        for id in sorted(ids, key=lambda id: -battle.sheet(id).skills.healing):
            lot, side, told = self._lot(id), battle.bodies[id].side, len(play.reports)
            lot, at_hand = replace(lot, tires=tiring), healers[side]
            if id in self.ids and self.terms["healer"] in _HEALERS:
                lot, at_hand = (
                    replace(lot, healer=_HEALERS[self.terms["healer"]], self_taught=0),
                    [],
                )
            life = Life(play, id, brief=True)
            at_first = 0, not is_limp(life.fighter, self.house)
            if id in self.ids or lot.deep or _ails(life.fighter):
                story = Story(life)
                for segments, part in self._stretches(lot, at_hand):
                    life.live(segments, part, recovery.courses, fatigue.courses, hardship.courses)
                del play.reports[told:]
                stories[id] = story
            skill = battle.sheet(id).skills.healing // 3
            serves = skill >= hardship.SKILLED and (at_first[1] or life.handy)
            if serves and len(healers[side]) < _MOST_HEALERS:
                healers[side].append(_Healer(skill, [at_first, *life.handy]))
        return stories

    def _stretches(self, lot: Lot, healers: Sequence[_Healer]) -> Iterator[tuple[int, Lot]]:
        toils = lot.exertion != "rest"
        starts = {0, *(when for healer in healers for when, _ in healer.spells)}
        if toils:
            starts.update(range(0, self.segments, DAY), range(self.daily, self.segments, DAY))
        for start, end in pairwise([*sorted(starts - {self.segments}), self.segments]):
            best = max((h.expertise for h in healers if h.is_up(start)), default=lot.healer)
            exertion = lot.exertion if start % DAY < self.daily else "rest"
            yield end - start, replace(lot, exertion=exertion, healer=best)

    def _rules(self) -> Iterator[str]:
        terms, lot = self.terms, self._lot(min(self.ids)) if self.ids else Lot()
        if lot.exertion != "rest":
            origin = "house" if lot.exertion in ("running", "labour") else "derived"
            daily = f", for {span(self.daily)} a day" * (self.daily < self.segments)
            every = _every(fatigue.interval(lot.exertion, self.house))
            yield f"A fatigue check {every} ({origin}){daily}."
        if lot.frost:
            house = " (house)" * (terms["clad"] == "too little")
            yield f"Frost does a point {_every(HOUR / 4 / lot.frost)}{house}."
        if short := 1 - lot.water:
            first, each = span(DAY / short), _every(2 * HOUR / short)
            yield f"{short:.0%} short of water: after {first}, a point {each}."
        if (short := 1 - lot.food) > 0:
            first, each = f"health ÷ {3 * short:.3g} days", _every(DAY / short)
            yield f"{short:.0%} short of food: after about {first}, a point {each}."

    def _unhealed(self) -> Iterator[str]:
        battle, healer = self.battle, self.terms["healer"]
        able = (id for id in self.living if not is_limp(battle.fighters[id], self.house))
        at_hand = (battle.sheet(id).skills.healing // 3 for id in able)
        if _HEALERS.get(healer, max(at_hand, default=0)) < hardship.SKILLED:
            hurt = {n: hardship.injuries(battle.fighters[n]) for n in sorted(self.ids)}
            grave = [n for n in hurt if hurt[n] > battle.sheet(n).health]
            if grave:
                name = battle.name(grave[0])
                yield f"{name} has lost body points, which only a skilled healer mends."

    def _afloat(self) -> Iterator[str]:
        battle = self.battle
        deep = filter(battle.out_of_his_depth, self.living)
        if id := next((n for n in deep if not goes_under(battle.fighters[n], self.house)), None):
            yield f"{battle.name(id)} treads water all the while. The book sets no limit to that."

    def _foretold(self, play: Play) -> list[str]:
        battle = self.battle
        asked = sorted(self.living, key=lambda id: (not _in_danger(battle, id), id not in self.ids))
        healers = [
            id for id in self.living if battle.sheet(id).skills.healing // 3 >= hardship.SKILLED
        ]
        ids = {*asked[:_FORETOLD], *healers[:_FORETOLD]}
        # A long toil would take as long to foretell as to play.
        toil = self.terms["doing"] != "rest" and len(ids & self.ids) * self.segments > 14 * DAY
        stories = self._lives(play, ids, tiring=not toil).values()
        worst_first = sorted(stories, key=lambda story: story.outlook)
        ends = [end for story in worst_first if (end := story.summary(foretold=True))]
        some = f", for the {_FORETOLD} most at risk" * (len(self.living) > _FORETOLD)
        heading = f"With middling dice{' and fatigue aside' * toil}{some}:"
        more = [f"{len(ends) - _SHOWN} more, who fare no worse."] * (len(ends) > _SHOWN)
        return [
            *[heading] * bool(ends),
            *(f"{end.text}. {end.detail}" for end in ends[:_SHOWN]),
            *more,
        ]

    def _warning(self, ids: list[int], fate: str) -> Iterator[str]:
        if ids:
            first = min(ids, key=lambda id: id not in self.ids)
            more = f" and {len(ids) - 1} more" * (len(ids) > 1)
            yield f"{self.battle.name(first)}{more} {fate}"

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
        foretold = self._foretold(play)
        dead = [id for id in self.living if is_dead(play.fighters[id], self.house)]
        dying = [id for id in self.living if injury(play.fighters[id], self.house) == "dying"]
        who = (
            battle.name(min(self.ids))
            if len(self.ids) == 1
            else scales.counted(len(self.ids), "fighter")
        )
        return Outlook(
            f"{span(self.segments)}, for {who}",
            "",
            (
                *self._warning(dead, "would die"),
                *self._warning(dying, "may die"),
                scales.time_class(self.segments).capitalize(),
                f"{self.terms['warmth']} °C: {scales.temperature_class(self.terms['warmth'])}",
            ),
            notes=(*self._rules(), *self._unhealed(), *self._afloat(), *foretold),
            advice=self.objection(),
        )

    def do(self, play: Play) -> None:
        doing = "" if self.terms["doing"] == "rest" else f" of {self.terms['doing']}"
        detail = " ".join((f"{scales.time_class(self.segments).capitalize()}.", *self._rules()))
        play.tell(Report("gm", f"Time passes: {span(self.segments)}{doing}", detail, public=True))
        battle = self.battle
        machines = [id for id in battle.crews if not battle.bodies[id].fallen]
        break_off(play, present := [*self.living, *machines])
        for id in present:
            play.fighters[id] = off_the_field(play.fighters[id])
        stories = self._lives(play, self.living)
        for id in sorted(self.living, key=self.ids.__contains__):  # a log shows its end
            if id in stories:
                play.reports += stories[id].told()
                if any(up for _, up in stories[id].life.spells):
                    play.change(
                        id, posture="standing" if stories[id].life.spells[-1][1] else "lying"
                    )
            if play.fighters[id].tie:
                write(
                    play, id, days=min(1e7, sheet_of(play.fighters[id]).days + self.segments / DAY)
                )
        for id in present:
            if not is_limp(play.fighters[id], self.house):
                note(play, id, loading=loading_after(battle, id, self.segments))
        if len(play.reports) == 1:
            play.tell(Report("order", "No one’s health changes"))
        play.elapsed = self.segments


def _share(ration: str, need: float) -> float:
    return min(1, _RATIONS[ration] / need) if ration in _RATIONS else 1


def _ails(fighter: Fighter) -> bool:
    sheet = sheet_of(fighter)
    counting = sheet.stunned or sheet.knocked_out or sheet.busy or sheet.mount_wounds
    ill = sheet.ills != Ills() or standing_of(fighter).clocks != Clocks()
    return bool(damage_taken(fighter) or counting or ill)


def _in_danger(battle: Battle, id: int) -> bool:
    ills = battle.sheet(id).ills
    return bool(
        battle.bodies[id].fallen or ills.venom or ills.disease or battle.out_of_his_depth(id)
    )


def _every(segments: float) -> str:
    return re.sub(r"^every 1 (\w+)$", r"every \1", f"every {span(segments)}")
