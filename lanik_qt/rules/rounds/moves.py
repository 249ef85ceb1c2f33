"""Movement: paces, hard going, and coming to rest on a hex."""

import math
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from lanik_qt.model.facts import Footing, Survey
from lanik_qt.model.plane import SLACK, Path, Point, bearing, cut_at, length
from lanik_qt.model.reports import Report
from lanik_qt.rules.protocol import Movement
from lanik_qt.rules.rounds.bout import Bout
from lanik_qt.rules.rounds.plans import Anywhere


def speed_share(at: Anywhere, id: int, footing: Footing) -> float:
    if at.fighters[id].aloft:
        return 1.0
    deep = footing.depth > at.survey.bodies[id].height * 0.8
    water = at.house["swimming" if deep else "wading"] if footing.depth else 1.0
    return min(water, at.house.get(f"going_{footing.terrain}", 1.0))


def going(at: Anywhere, id: int, path: Path) -> list[tuple[float, float]]:
    return [(part, speed_share(at, id, footing)) for part, footing in at.survey.stretches(path)]


def effort(at: Anywhere, id: int, path: Path) -> float:
    """The length on firm ground that would take him as long. Hexes are counted whole."""
    far = sum(part / share for part, share in going(at, id, path))
    if not (at.hexes and far):
        return far
    steps = sum(at.hexes.steps(a, b) for a, b in pairwise(path))
    return math.ceil(steps * far / length(path) - 0.01) * at.hexes.across


def paces(at: Anywhere, id: int) -> dict[str, float]:
    """In metres for the whole round, slowest first."""
    own = {pace: far * at.terms.unit_metres for pace, far in at.rules.paces(at, id).items()}
    if at.fighters[id].posture == "standing" or at.hexes:
        return own
    return {"crawl": next(iter(own.values())) * at.house["crawling"]}


def pace_for(at: Anywhere, id: int, path: Path) -> tuple[float, str | None]:
    total = at.turn(id).moved + effort(at, id, path)
    return total, next((pace for pace, far in paces(at, id).items() if total <= far + SLACK), None)


def movement(at: Anywhere, id: int, path: Path, after: Survey) -> Movement:
    (total, pace), limits, facing = (
        pace_for(at, id, path),
        paces(at, id),
        _facing(at, id, path, after),
    )
    if not at.up(id):
        return Movement(at.terms.far(length(path)), "plain", at.fighters[id].facing, "forbidden")
    if hindrance := at.rules.stuck(at, id):
        text = f"{at.terms.far(total - at.turn(id).moved)} · {hindrance}"
        return Movement(text, "bad", facing, "forbidden")
    named = pace or list(limits)[-1]
    text = f"{at.terms.far(total)} of {at.terms.far(limits[named])}"
    price, easy = at.rules.price_of(at, id, named, after), pace == next(iter(limits))
    if pace is None or (at.turn(id).attacks and not easy):
        near = (other for other in at.survey.contacts.get(id, ()) if not at.fighters[other].hidden)
        leaves = any(other not in after.contacts.get(id, ()) for other in near)
        words = text, "too far after an attack" if pace else "too far", price * leaves
        return Movement(" · ".join(filter(None, words)), "bad", facing, "too far")
    return Movement(f"{text} · {price or pace}", "good" if easy else "warn", facing)


def _facing(at: Anywhere, id: int, path: Path, after: Survey) -> float:
    near = after.contacts.get(id, {})
    if foes := [(how.gap, other) for other, how in near.items() if not at.fighters[other].hidden]:
        return round(bearing(path[-1], after.bodies[min(foes)[1]].at), 2)
    return round(bearing(*path[-2:]), 2) if length(path) > SLACK else at.fighters[id].facing


def landing(at: Anywhere, id: int, path: Path, most: float, moving: Iterable[int] = ()) -> Path:
    """Up to the last free hex on the way that he can afford.

    Those who are `moving` may have left the places where they were measured.
    """
    if not (hexes := at.hexes):
        return path

    def held(by: Iterable[int]) -> set[Point]:
        return {hexes.centre(at.fighters[n].at) for n in by if n != id and at.up(n)}

    claimed = held(moving)
    far, edge = length(path), 0.0 if math.isinf(most) else at.survey.bodies[id].radius
    while far > 0:
        part = cut_at(path, far)
        end = hexes.centre(part[-1])
        way = (*(part if at.survey.walled(part[-2], end) else part[:-1]), end)
        inside = all(
            edge <= n <= side - edge for n, side in zip(end, at.game.board.size, strict=True)
        )
        taken = end in claimed or end in held(at.survey.near(end, hexes.across))
        free = inside and not (taken or at.survey.walled(part[-1], end))
        if free and effort(at, id, way) <= most + SLACK:
            return way
        far -= hexes.across / 2
    return path[0], path[0]


def ending(at: Anywhere, id: int, wish: Path, moving: Iterable[int] = ()) -> Path:
    """Only the GM's own may go further than the rules allow."""
    limited = at.hexes and at.fighters[id].automatic
    left = max(paces(at, id).values()) - at.turn(id).moved if limited else math.inf
    return landing(at, id, wish, left, moving)


def move(bout: Bout[Any, Any], paths: Mapping[int, Path]) -> None:
    play, rules = bout.play, bout.rules
    ends = {
        id: bout.fighters[id].moved_to(way[-1], play.height(way[-1])) for id, way in paths.items()
    }
    after = play.measure(replace(bout.game, fighters=bout.game.fighters | ends))
    for id, wish in paths.items():
        if length(path := ending(bout, id, wish, paths)) <= SLACK:
            continue
        (total, pace), told = pace_for(bout, id, path), movement(bout, id, path, after)
        far = bout.terms.far(total - bout.turn(id).moved if bout.hexes else length(path))
        play.tell(Report("move", f"{bout.name(id)} moves {far}", told.text, actor=id, way=path))
        was_up = bout.up(id)
        rules.set_off(bout, id, pace or list(paces(bout, id))[-1], after)
        if bout.up(id) or not was_up:
            play.place(id, path[-1])
            play.change(id, facing=told.facing, unnoticed=False)
            bout.note(id, moved=total)
