"""The turn order and the latest rolls, as far as the players may know them."""

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from lanik_qt.engine.fog import party
from lanik_qt.engine.hearsay import Names, from_nowhere, own_scores, saw_it_coming
from lanik_qt.engine.history import History
from lanik_qt.engine.views import table_colour
from lanik_qt.model.reports import Report, itemised, ways_taken
from lanik_qt.model.state import Game
from lanik_qt.rules.protocol import Judge
from lanik_qt.rules.registry import ruleset_named

_LATELY = 500  # acts; an older roll is no news


class Turn(NamedTuple):
    name: str
    side: int
    due: bool


class Bulletin(NamedTuple):
    heading: str
    turns: tuple[Turn, ...]
    rolls: tuple[str, ...]  # the last, then those that did damage, then the rest
    explanation: str  # of the last


def bulletin(rolls: Sequence[Report], public: Game, judge: Judge) -> Bulletin:
    """The judge is of the public game, so that no one unseen bears on the order."""
    agenda, fighters = judge.agenda(), public.fighters
    due = dict.fromkeys((intent.actor for intent in agenda), False)
    due |= {intent.actor: True for intent in agenda if intent.action}
    # Two who roll for initiative share a line of the GM's order.
    due |= {i.target: True for i in agenda if i.action and i.target and i.target not in due}
    turns = [
        Turn(fighters[id].name, table_colour(public, fighters[id].side), due[id]) for id in due
    ]
    turns.sort(key=lambda turn: not turn.due)
    scores = [itemised(score) for last in rolls[-1:] for score in last.scores]
    rolls = [*rolls[-1:], *sorted(rolls[-2::-1], key=lambda report: report.kind != "hit")]
    lines = tuple(
        f"Rolled {report.roll}: " * (report.roll is not None) + report.text for report in rolls
    )
    heading = ruleset_named(public.ruleset).terms.of(public).moment(public.segment).capitalize()
    return Bulletin(heading, tuple(turns), lines, "   ".join(f"{s}." for s in scores))


def latest_rolls(
    history: History,
    public: Game,
    shown: Iterable[Report] = (),
    before: Container[int] = (),
    missed: Container[int] = (),
) -> list[Report]:
    """`shown` are those that they were given last, when they saw the fighters `before`.

    The acts that they `missed` were played while the screen was frozen or blacked out.
    """
    own, names = set(party(public)), Names(history.game)
    given = {(roll.text, roll.roll) for roll in shown}
    rolls: list[Report] = []
    for act, told in _open_rolls(history, public, names, given, before, missed):
        # A wound is not crowded out by a later roll before they have read of it.
        rolls[:0] = (roll for roll in told if roll.damage and roll.target in own) if rolls else told
        if rolls and act - 1 not in missed:
            break
    return [replace(roll, scores=own_scores(roll, names, own)) for roll in rolls]


def _open_rolls(
    history: History,
    public: Game,
    names: Names,
    shown: Container[tuple[str, int | None]],
    before: Container[int],
    missed: Container[int],
) -> Iterator[tuple[int, list[Report]]]:
    """Of each act, latest first, those that name no one unseen, and blows that the party felt.

    An enemy who is in sight now may not have been before, so his earlier rolls are no news.
    """
    own = set(party(public))
    moved = ways_taken(history.last.reports if history.last else ())

    def in_sight(report: Report) -> bool:
        involved = {report.actor, report.target} - {None}
        return involved <= public.fighters.keys() and names.only(public.fighters, report.text)

    def is_news(report: Report, *, last: bool) -> bool:
        known = report.target in own and (report.text, report.roll) in shown
        if last:
            return known or in_sight(report) or saw_it_coming(report, moved, names, before)
        return (known or (report.actor or report.target) in own) and in_sight(report)

    def as_told(report: Report, act: int) -> Report | None:
        if is_news(report, last=(last := act == history.cursor - 1)):
            return report
        if not report.felt_by(own):
            return None
        unseen = from_nowhere(report, names.game)
        if last or (unseen.text, None) in shown:
            return unseen
        unwatched = from_nowhere(report, names.game, "Someone")
        # Any other may have been seen, from one who has gone since.
        return unwatched if act in missed or (unwatched.text, None) in shown else None

    for n in reversed(range(max(0, history.cursor - _LATELY), history.cursor)):
        act = history.acts[n]
        if n + 1 < history.cursor and history.acts[n + 1].replaces:
            continue  # it no longer happened
        rolls = (r for r in act.reports if r.roll is not None or (r.scores and r.damage))
        yield n, list(filter(None, (as_told(roll, n) for roll in rolls if not roll.withheld(own))))
