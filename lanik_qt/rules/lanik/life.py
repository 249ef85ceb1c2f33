"""One fighter living through a stretch of time, be it a segment or a year."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import astuple, replace

from lanik_qt.model.reports import Report
from lanik_qt.model.state import MOST_WOUNDS, Fighter
from lanik_qt.rules.dice import Throw
from lanik_qt.rules.lanik.falling import bring_down
from lanik_qt.rules.lanik.health import damage_taken, is_dead, is_limp, is_out, tell_injury
from lanik_qt.rules.lanik.sheet import Ills, LanikSheet, sheet_of, write
from lanik_qt.rules.lanik.standing import Clocks, note, standing_of
from lanik_qt.rules.play import Play

Exertion = Literal["rest", "fighting", "running", "forced march", "labour"]
_NAMED = Clocks.__struct_fields__[:-2]
_named = itemgetter(*_NAMED)


class Lot(Struct, frozen=True):
    """What he goes through."""

    exertion: Exertion = "rest"
    tires: bool = True  # or else it only keeps him from resting
    wet: bool = False
    airless: bool = False
    deep: bool = False  # the water is over his head
    food: float = 1.0  # as a share of what he needs; 2 is as much as he can eat
    water: float = 1.0
    frost: float = 0.0  # points in a quarter of an hour
    healer: int = 0  # the expertise of whoever tends him
    self_taught: int = 0  # his own, which serves while he has the use of his hands


_AT_REST = Lot()


class Course(Struct, frozen=True):
    """Something that happens whenever its clock has run for so many segments."""

    clock: str
    every: float
    does: Callable[["Life"], None]
    rate: float = 1.0
    restart: float = 0.0


Courses = Callable[["Life"], Iterable[Course]]


class Life:
    def __init__(self, play: Play, id: int, *, brief: bool = False) -> None:
        """`brief` leaves the single points out of the log."""
        self.play, self.id, self.house, self.brief = play, id, play.house, brief
        self.name, self.lot = play.fighters[id].name, _AT_REST
        kept = standing_of(play.fighters[id]).clocks
        self.dies_in = kept.dies_in
        self.clocks: dict[str, float] = defaultdict(int, zip(_NAMED, astuple(kept), strict=False))
        self.clocks.update(kept.others)
        self.lived = 0
        self.turning_points: list[tuple[int, Report]] = []
        self.spells: list[tuple[int, bool]] = []  # when he fell, or was back on his feet
        self.handy: list[tuple[int, bool]] = []  # when he lost or regained the use of his hands
        self.faded = 0  # the wounds that stand for his dying

    @property
    def fighter(self) -> Fighter:
        return self.play.fighters[self.id]

    @property
    def sheet(self) -> LanikSheet:
        return sheet_of(self.play.fighters[self.id])

    @property
    def healer(self) -> int:
        own = self.lot.self_taught
        return (
            own
            if own > self.lot.healer and not is_limp(self.fighter, self.house)
            else self.lot.healer
        )

    def write(self, **fields: Any) -> None:
        write(self.play, self.id, **fields)

    def ail(self, **fields: Any) -> None:
        self.write(ills=replace(self.sheet.ills, **fields))

    def points(self, kind: str) -> int:
        fighter, sheet = self.fighter, self.sheet
        holder = fighter if kind == "wounds" else sheet if hasattr(sheet, kind) else sheet.ills
        return int(getattr(holder, kind))

    def add(self, kind: str, points: int) -> int:
        """Returns how many of that kind he has then."""
        total = min(MOST_WOUNDS, max(0, self.points(kind) + points))
        if kind == "wounds":
            self.play.change(self.id, wounds=total)
        else:
            (self.ail if kind in Ills.__struct_fields__ else self.write)(**{kind: total})
        return total

    def roll(self, purpose: str, sides: int, prompt: str) -> int:
        when = f" after {self.lived}" * (self.lived > 1)
        return self.play.dice.roll(Throw((self.id, -3), purpose + when, sides, prompt))

    def tell(self, text: str, detail: str = "", kind: Literal["order", "hit"] = "order") -> None:
        if not self.brief:
            self.play.tell(
                Report(kind, f"{self.name} {text}", detail, target=self.id, private=True)
            )

    def live(self, segments: int, lot: Lot, *kinds: Courses) -> None:
        """From one thing that happens to the next."""
        self.lot, clocks, end = lot, self.clocks, self.lived + segments
        while self.lived < end and not is_dead(before := self.fighter, self.house):
            courses = [course for kind in kinds for course in kind(self)]
            waits = [math.ceil((c.every - clocks[c.clock]) / c.rate - 1e-6) for c in courses]
            sheet = sheet_of(before)
            waits_too = (end - self.lived, sheet.knocked_out or end, sheet.stunned or end)
            step = max(1, min(*waits_too, *waits))
            self.lived += step
            told = len(self.play.reports)
            self._count_down(step)
            for course, wait in zip(courses, waits, strict=True):
                clocks[course.clock] += step * course.rate
                if wait <= step:
                    clocks[course.clock] = course.restart
                    course.does(self)
            if self.fighter is not before:
                self._take_stock(before)
            for report in self.play.reports[told:]:
                self.turning_points.append((self.lived, report))
        others = [(k, v) for k, v in clocks.items() if v and k not in _NAMED]
        kept: tuple[Any, ...] = *map(round, _named(clocks)), self.dies_in, tuple(sorted(others))
        note(self.play, self.id, clocks=Clocks(*kept))

    def _count_down(self, step: int) -> None:
        sheet = self.sheet
        if sheet.stunned or sheet.knocked_out or sheet.busy:
            counts = ("stunned", "knocked_out", "busy")
            self.write(**{name: max(0, getattr(sheet, name) - step) for name in counts})

    def _take_stock(self, before: Fighter) -> None:
        if (out := is_out(self.fighter, self.house)) != is_out(before, self.house):
            self.spells.append((self.lived, not out))
        if (limp := is_limp(self.fighter, self.house)) != is_limp(before, self.house):
            self.handy.append((self.lived, not limp))
        if damage_taken(self.fighter) > damage_taken(before):
            tell_injury(self.play, before)
        elif is_out(before, self.house) and not out:
            self.play.change(self.id, posture="standing" if self.sheet.mounted else "lying")
            room = self.play.measure(self.play.game).room_beside(self.id)
            if room and room != self.fighter.at:  # someone stands over him
                self.play.place(self.id, room)
            self.play.tell(Report("order", f"{self.name} comes round", target=self.id))
        bring_down(self.play, [self.id])
