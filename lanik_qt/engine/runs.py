"""One fight played to its end by the app."""

from collections.abc import Mapping
from hashlib import blake2b
from typing import NamedTuple

from msgspec.structs import replace

from lanik_qt.engine import clock
from lanik_qt.engine.history import History
from lanik_qt.engine.session import Session, goes_on, standing_sides
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.model.commands import ResolveSegment
from lanik_qt.model.plane import Point
from lanik_qt.model.reports import Report
from lanik_qt.model.state import Game
from lanik_qt.rules.dice import SeededDice

_LONGEST = 2000  # segments


class Run(NamedTuple):
    number: int
    standing: tuple[str, ...]  # the sides. With more than one it is undecided
    segments: int
    fallen: dict[int, Point]  # in this run
    routed: tuple[int, ...]
    last_out: int | None = None  # who fell or fled last, if it came to a standstill

    @property
    def winner(self) -> str | None:
        return self.standing[0] if len(self.standing) == 1 else None


def handed_over(game: Game, surveyor: Surveyor) -> Game:
    """The map in play, with no one waiting for the GM."""
    ruleset = surveyor.ruleset
    fighters = {
        id: replace(ruleset.unbidden(one), automatic=True, mind=replace(one.mind, lent=False))
        for id, one in game.fighters.items()
    }
    return replace(game, fighters=fighters, lull=0)


def _seeded(game: Game, seed: int, number: int) -> Game:
    digest = blake2b(f"{seed} {number}".encode(), digest_size=6).digest()
    return replace(game, seed=int.from_bytes(digest))


def play_out(start: Game, surveyor: Surveyor, seed: int, number: int) -> Run:
    game, before = _seeded(start, seed, number), surveyor.measure(start).bodies
    surveyor, last = surveyor.fork(), start.segment + _LONGEST
    told: list[list[Report]] = []
    while goes_on(game, survey := surveyor.measure(game)) and game.segment < last:
        play = surveyor.begin(game, SeededDice(game, {}), {})
        clock.end_segment(play, surveyor)
        game = play.game
        told.append(play.reports)
    fled = {id for id, one in game.fighters.items() if one.unit and one.unit.gone == "fled"}
    down = [b for b in survey.bodies.values() if b.fallen and not (b.awaited or b.id in fled)]
    fallen = {b.id: b.at for b in down if before[b.id].awaited or not before[b.id].fallen}
    routed = tuple(id for id, one in game.fighters.items() if one.routed and id not in fallen)
    standing = tuple(sorted(standing_sides(survey)))
    beaten = (body.id for body in survey.bodies.values() if body.beaten)
    last_out = _last_of({*fallen, *routed, *fled, *beaten}, told) if standing[1:] else None
    return Run(number, standing, game.segment - start.segment, fallen, routed, last_out)


def _last_of(out: set[int], told: list[list[Report]]) -> int | None:
    falls = (r for reports in told[::-1] for r in reports[::-1] if r.kind == "fall")
    ids = (r.target or r.actor for r in falls if not r.at)  # a door falls too
    return next((id for id in ids if id in out), None)


def recorded(start: Game, seed: int, run: Run, pictures: Mapping[str, bytes]) -> History:
    """The same run again, act by act."""
    session = Session(History(_seeded(start, seed, run.number), pictures=pictures))
    while goes_on(session.game, session.survey) and session.game.segment < start.segment + _LONGEST:
        session.submit(ResolveSegment())
    return session.history
