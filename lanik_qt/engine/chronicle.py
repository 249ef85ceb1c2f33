"""A fight told segment by segment, for the GM or as far as the players saw it."""

from collections.abc import Collection, Iterator, Mapping
from itertools import dropwhile
from typing import NamedTuple

from msgspec.structs import replace

from lanik_qt.engine.fog import party
from lanik_qt.engine.hearsay import Names, from_nowhere, saw_it_coming
from lanik_qt.engine.history import History
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.engine.views import Onlooker
from lanik_qt.model import events as e
from lanik_qt.model.reports import TAKEN_BACK, Report, ways_taken
from lanik_qt.model.state import Fighter, Game

_SETTING_UP = {
    e.Placed,
    e.Removed,
    e.Rebuilt,
    e.Redrawn,
    e.Fogged,
    e.Explored,
    e.Weather,
    e.Visited,
}


class Chapter(NamedTuple):
    segment: int
    reports: list[Report]
    after: Game


class Told(NamedTuple):
    chapters: list[Chapter]
    met: dict[int, Fighter]  # for the players: all who fought, as they last saw them


def chronicle(history: History, *, public: bool) -> Told:
    """An act that the GM played again is told as it came out in the end."""
    told, met = list[Chapter](), dict[int, Fighter]()
    for (segment, site), reports, after in _acts(history, public, met):
        for report in reports:
            if report.effect == TAKEN_BACK:
                _take_back(told, report.actor)
        if public and reports and all(report.public for report in reports):
            # It opens no chapter, whose picture could show the GM's setting up.
            if told and party(after):
                told[-1].reports.extend(reports)
            continue
        if told and (told[-1].segment, told[-1].after.site) == (segment, site):
            reports = told.pop().reports + reports
        if reports:
            told.append(Chapter(segment, reports, after))
    played = dropwhile(
        lambda each: all(r.kind == "gm" and not r.public for r in each.reports), told
    )
    return Told(list(played) or told, met)  # less the setting up of one map after another


def _take_back(told: list[Chapter], victim: int | None) -> None:
    for chapter in reversed(told[-2:]):
        for n, blow in reversed(list(enumerate(chapter.reports))):
            if blow.target == victim and blow.damage:
                chapter.reports[n] = replace(blow, kind="miss", damage=0, effect="absorbed")
                return


def beginning(history: History, *, public: bool) -> Game:
    """For the players it is the first blow, as any move before it may be the GM's setting up."""
    if not public:
        return history.game_at(history.prepared)
    acts = history.acts[: history.cursor]
    blow = next((n for n, act in enumerate(acts) if any(r.blow for r in act.reports)), None)
    return history.game_at(_first_played(acts, set(party(history.game))) if blow is None else blow)


def _first_played(acts: list[e.Act], own: Collection[int]) -> int:
    """The first end of a segment that nothing was set up after, so that none of that shows."""
    first = len(acts)
    for n, act in reversed(list(enumerate(acts))):
        kinds = set(map(type, act.events))
        lifted = act.reports and e.Moved in kinds
        if e.Began in kinds:
            first = n
        elif (lifted or kinds & _SETTING_UP) and all(r.kind == "gm" for r in act.reports):
            break
        elif any(isinstance(each, e.Moved) and each.id not in own for each in act.events):
            break  # he may have been dragged into hiding
        elif e.Swung in kinds and not any(r.actor in own for r in act.reports):
            break
    return first


def _acts(
    history: History, public: bool, met: dict[int, Fighter]
) -> Iterator[tuple[tuple[int, int], list[Report], Game]]:
    game, acts = history.start, history.acts[: history.cursor]
    surveyor, onlooker = Surveyor(game), Onlooker()

    def shown(state: Game) -> Mapping[int, Fighter]:
        return onlooker.view(state, surveyor.measure(state)).game.fighters if public else {}

    seen = shown(game)
    for n, act in enumerate(acts, 1):
        site, game, reports = game.site, e.apply(game, act.events), list(act.reports)
        if n < len(acts) and acts[n].replaces:
            continue
        if public:
            before, seen = seen, shown(game)
            reports = list(_news(reports, game, set(before), set(seen)))
            _meet(met, reports, game, before, seen)
        yield (act.segment if game.site == site else game.segment, game.site), reports, game


def _news(reports: list[Report], game: Game, before: set[int], seen: set[int]) -> Iterator[Report]:
    moved, names, own = ways_taken(reports), Names(game), set(party(game))
    known = (seen | (before - moved.keys())) & game.fighters.keys()
    for report in reports:
        whom = before if saw_it_coming(report, moved, names, before) else known
        if news := _as_news(report, names, whom, own):
            yield news


def _meet(
    met: dict[int, Fighter],
    news: list[Report],
    game: Game,
    before: Mapping[int, Fighter],
    seen: Mapping[int, Fighter],
) -> None:
    """Each keeps the name under which the log has him."""
    for id in met.keys() & seen.keys():
        met[id] = replace(seen[id], name=met[id].name)
    for report in news:
        if report.blow:
            ids = (id for id in (report.actor, report.target) if id in seen or id in before)
            met |= {id: seen.get(id) or before[id] for id in ids if id}
        elif report.kind == "fall" and (id := report.target or report.actor or 0) in met:
            met[id] = game.fighters[id]


def _as_news(report: Report, names: Names, known: set[int], own: set[int]) -> Report | None:
    """Blows, falls and what all hear of. The rest could give away a number, a way or a side."""
    if report.public:
        return Report(report.kind, report.text, public=True)
    involved = {report.actor, report.target} - {None}
    told = report.roll is not None or report.blow or report.kind == "fall"
    if not (involved and (told or report.effect == TAKEN_BACK)) or report.withheld(own):
        return None
    if involved <= known and names.only(known, report.text):
        return replace(report, detail="", scores=(), effect=report.effect_told)
    return from_nowhere(report, names.game) if report.felt_by(own) else None
