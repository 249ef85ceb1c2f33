"""An illustrated report of a fight, as one HTML file."""

from base64 import b64encode
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from html import escape
from pathlib import Path

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage

from lanik_qt.engine.chronicle import Chapter, beginning, chronicle
from lanik_qt.engine.history import History
from lanik_qt.engine.logbook import in_runs
from lanik_qt.engine.session import Session, outcome
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.engine.views import Onlooker, table_colour
from lanik_qt.files.writing import write_safely
from lanik_qt.model import progress
from lanik_qt.model.bundled import RESOURCES
from lanik_qt.model.reports import Report, itemised
from lanik_qt.model.state import Fighter, Game, among
from lanik_qt.ui import theme
from lanik_qt.ui.exports import start_qt
from lanik_qt.ui.map.pictures import decode_picture
from lanik_qt.ui.map.results import result_marks, trail_marks
from lanik_qt.ui.map.scene import MapScene
from lanik_qt.ui.render import draw, encoded
from lanik_qt.ui.screen.projector import Projector
from lanik_qt.ui.waiting import aside

_MOST_PICTURES = 24
_SIZE = QSize(1120, 630)


class _Illustrator:
    def __init__(self, history: History, *, public: bool) -> None:
        self._surveyor, self._onlooker, self._public = Surveyor(history.start), Onlooker(), public
        self._picture = cache(lambda key: key and decode_picture(history.pictures[key]))

    def known(self, game: Game) -> Game:
        survey = self._surveyor.measure(game)
        return self._onlooker.view(game, survey).game if self._public else game

    def figure(self, game: Game, reports: Sequence[Report], caption: str) -> str:
        survey, picture = self._surveyor.measure(game), self._picture(game.board.picture)
        scene: MapScene
        paint: Callable[[QRectF, QSize], QImage]
        if self._public:
            projector = Projector(self._onlooker.view(game, survey))
            projector.lay(picture)
            scene, paint = projector.pieces, projector.draw
        else:
            scene = MapScene(Session(History(game), self._surveyor))
            scene.show(game, survey, ())
            scene.backdrop.picture, paint = picture, lambda *frame: draw(scene, *frame)
            scene.trails.show(trail_marks(reports))
        scene.results.show(result_marks(reports, scene.survey.bodies))
        area = scene.action(4.5) if scene.game.fighters else scene.extent()
        data = b64encode(encoded(paint(area, _SIZE), "jpg")).decode()
        return f'<img alt="{escape(caption)}" src="data:image/jpeg;base64,{data}">'


def export_report(history: History, path: Path, *, public: bool) -> None:
    start_qt()
    told, met = aside(partial(chronicle, history, public=public), "Going over the fight")
    painter = _Illustrator(history, public=public)
    game, session = history.game, Session(History(history.game))
    # Falls come first, and then the most damage.
    weights = sorted(range(len(told)), key=lambda n: _weight(told[n]), reverse=True)
    pictured = {n for n in weights[: _MOST_PICTURES - 2] if any(_weight(told[n]))} | {len(told) - 1}
    known = painter.known(game)
    ending = outcome(session.survey) if known.fighters.keys() == game.fighters.keys() else None
    fighting = [r for chapter in told for r in chapter.reports if r.blow or r.kind == "end"]
    if not ending and fighting and fighting[-1].kind == "end":  # he has moved on since
        ending = fighting[-1].text
    title, whose = (
        "The fight" if public else escape(game.title),  # it may give the plot away
        "as the players saw it" if public else "with the GM’s secrets",
    )
    moment = session.ruleset.terms.of(history.game).moment
    lead = escape(ending or f"Up to {moment(game.segment)}")
    page = [
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<style>{(RESOURCES / 'report.css').read_text(encoding='utf-8')}</style>",
        f"<h1>{title}</h1><p class=lead>{lead} · {whose}</p>",
        painter.figure(began := beginning(history, public=public), (), "The map at the start"),
        *_roll_call(session, known, _cast(history, known, told, met, public), told, public=public),
    ]
    # The names of maps are the GM's own.
    named = not public and len({game.site, *(chapter.after.site for chapter in told)}) > 1
    for n, chapter in enumerate(told):
        progress.step("Drawing the report", n / len(told))
        site = chapter.after.site
        where = (
            f" · {escape((game if site in game.sites else chapter.after).site_name(site))}" * named
        )
        if public and n and site != told[n - 1].after.site:
            where = " · on another map"
        when = session.ruleset.terms.of(chapter.after).moment(chapter.segment)
        page.append(f"<section><h2>{when.capitalize()}{where}</h2>")
        if n in pictured:
            caption = f"The map after {when}"
            page.append(painter.figure(chapter.after, chapter.reports, caption))
        lines = in_runs((("", report) for report in chapter.reports), session.ruleset.terms)
        page += "<ul>", *(_line(each.report) for each in lines), "</ul></section>"
    if not told and began.segment != game.segment:
        page += "<section><h2>In the end</h2>", painter.figure(game, (), "The map in the end")
        page.append("</section>")
    write_safely(path, "\n".join([*page, "</html>"]).encode())


def _weight(chapter: Chapter) -> tuple[int, int]:
    reports = chapter.reports
    return sum(r.kind == "fall" for r in reports), sum(r.damage or bool(r.way) for r in reports)


def _line(report: Report) -> str:
    scores = escape("\n".join(map(itemised, report.scores)))
    words = f"{escape(report.text)} <small>{escape(report.detail)}</small>"
    return f'<li class={report.kind} title="{scores}">{words}</li>'


def _cast(
    history: History, known: Game, told: list[Chapter], met: dict[int, Fighter], public: bool
) -> list[Fighter]:
    """With those who fought and have left. Players get all but their own as they last saw them."""
    reports = [report for chapter in told for report in chapter.reports]
    fought = {id for r in reports if r.blow for id in (r.actor, r.target) if id}
    gone = fought - known.fighters.keys()
    left = {one.id: one for one in history.last_seen(gone) if one.id in gone}
    if public:
        own = (one for one in left.values() if among(one.side, known.player_sides))
        left = {id: met[id] for id in met if id in gone} | {o.id: o for o in own if not o.concealed}
    # The men of a contact have gone back into their units.
    named = (one for one in left.values() if not one.from_the_ranks)
    return [*known.fighters.values(), *named]


def _tallies(told: list[Chapter]) -> dict[str, Counter[int | None]]:
    """By the titles of their columns. What a unit suffers is counted in men."""
    blows, hits, dealt, felled = (Counter[int | None]() for _ in range(4))
    for _, reports, after in told:
        for report in (report for report in reports if report.blow):
            target = after.fighters.get(report.target or 0)
            blows[report.actor] += report.attack or after.embattled  # else it is a stray
            hits[report.actor] += bool(report.harm)
            (felled if target and target.unit else dealt)[report.actor] += report.harm
    tallies = {"Attacks": blows, "Did damage": hits, "Damage in all": dealt}
    return tallies | ({"Men felled": felled} if felled else {})


def _roll_call(
    session: Session, known: Game, cast: list[Fighter], told: list[Chapter], *, public: bool
) -> Iterator[str]:
    tallies = _tallies(told)
    yield "<table><tr><th>Fighter<th>In the end" + "".join(f"<th>{title}" for title in tallies)
    for one in cast:
        id, out = one.id, session.surveyor.body(session.game, one).fallen
        state = session.condition(one).summary + " · routed" * (one.routed and not one.unit)
        if public and not among(one.side, known.player_sides):
            state = "Fled" if one.routed else "Standing"
            state = "Out of the fight" if out else state
        side = table_colour(known, one.side) if public else known.side_number(one.side)
        name = f'<b style="color:{theme.side_colour(side).name()}">●</b> {escape(one.name)}'
        counts = "".join(f"<td>{tally[id]}" for tally in tallies.values())
        yield f"<tr><td>{name}<td>{escape(state)}{counts}"
    yield "</table>"
