"""The lines of the GM's log: a run of steps is one, and each change of map has a heading."""

from collections.abc import Iterable, Sequence
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from lanik_qt.engine.history import History, shared_acts
from lanik_qt.model import progress
from lanik_qt.model.events import Act, Visited
from lanik_qt.model.plane import length
from lanik_qt.model.reports import Report
from lanik_qt.rules.terms import Terms

_AT_ONCE = 2000  # acts
ELSEWHERE = Report("gm", "On another map")  # for players, from whom its name is kept


class Entry(Struct, frozen=True, gc=False):
    act: int  # the last, of a run of steps
    segment: str  # as its game numbers it
    report: Report
    run: tuple[int, float] | None = None  # its first act, and how far in all
    heading: bool = False  # of the lines on another map

    def replaced_in(self, acts: Sequence[Act]) -> bool:
        """By a ruling, or by rolling again."""
        return self.act + 1 < len(acts) and acts[self.act + 1].replaces


class Logbook:
    def __init__(self, terms: Terms, *, runs: bool = True) -> None:
        """Without `runs`, each step has a line."""
        self._terms, self._numeral, self._runs = terms, cache(terms.numeral), runs
        self.acts: list[Act] = []
        self.entries: list[Entry] = []

    def follow(self, history: History, pending: Sequence[Report] = ()) -> None:
        """`pending` is told of an act that waits for a die."""
        entries, same = self.entries, min(shared_acts(self.acts, history.acts), history.cursor)
        while entries and entries[-1].act >= same:
            if run := entries.pop().run:
                same = min(same, run[0])
        self.acts[same:] = history.acts[same : history.cursor]
        for n, act in enumerate(self.acts[same:], same):
            if act.reports:
                segment = self._numeral(act.segment)
                new = [Entry(n, segment, each) for each in act.reports]
                if self._runs:
                    write_down(entries, new, self._terms)
                else:
                    entries += new
            if Visited in map(type, act.events):
                self._head(history, n)
            if n > same and not (n - same) % _AT_ONCE:
                progress.step("Reading the log", n / history.cursor)
        segment = self._numeral(history.game.segment)
        entries += [Entry(history.cursor, segment, report) for report in pending]

    def _head(self, history: History, act: int) -> None:
        was, now = history.game_at(act), history.game_at(act + 1)
        if was.site != now.site:
            names = f"On {now.site_name(now.site)}", f"Before this, on {was.site_name(was.site)}"
            report = Report("gm", *names)
            self.entries.append(Entry(act, self._numeral(now.segment), report, heading=True))


def write_down(entries: list[Entry], new: Sequence[Entry], terms: Terms) -> None:
    """Adds one act's lines. Steps go on in the last lines, if those are of the same fighters."""
    last = entries[-len(new) :] if new[0].report.way else []
    runs = [_continued(*pair, terms) for pair in zip(last, new, strict=False)]
    if len(whole := list(filter(None, runs))) == len(new):
        entries[-len(new) :] = whole
    else:
        entries += new


def in_runs(lines: Iterable[tuple[str, Report]], terms: Terms) -> list[Entry]:
    """For lines that come with their segment, but not act by act."""
    entries: list[Entry] = []
    for segment, report in lines:
        write_down(entries, [Entry(0, segment, report, heading=report is ELSEWHERE)], terms)
    return entries


def _continued(old: Entry, new: Entry, terms: Terms) -> Entry | None:
    """Only where both say the same but for the distance, which hexes count otherwise."""
    a, b = old.report, new.report
    if terms.hexes or (a.actor, old.segment) != (b.actor, new.segment) or not (a.way and b.way):
        return None
    first, far = old.run or (old.act, length(a.way))
    step = terms.far(length(b.way))
    words = b.text.removesuffix(step)
    if a.text != words + terms.far(far):
        return None
    far += length(b.way)
    # A detail counts the whole segment, unless it opens with this step alone.
    detail = b.detail.partition(" · ")[2] if b.detail.startswith(f"{step} ") else b.detail
    report = replace(b, text=words + terms.far(far), detail=detail)
    return replace(new, report=report, run=(first, far))
