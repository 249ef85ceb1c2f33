"""What an act did, as marks: damage, shots and the ways that were taken."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from lanik_qt.model.facts import Body
from lanik_qt.model.marks import Mark, Tone
from lanik_qt.model.plane import Path, Point, length
from lanik_qt.model.reports import HARMLESS, Report

_CROWD = 300  # targets; among more, those who were not hurt go unmarked


def result_marks(reports: Iterable[Report], bodies: Mapping[int, Body]) -> Iterator[Mark]:
    damage, effects = Counter[Point](), dict[Point, str]()
    rows, hit = dict[Point, float](), set[Point]()
    for report in reports:
        target = bodies.get(report.target or 0)
        at = report.at or (target.at if target else None)
        if target and target.block:  # to its right, where its opponent's number is not
            at = target.as_block.place(0, target.block[0] * 0.4)
            rows[at] = -0.5
        elif report.at:  # below a wall's points
            rows[report.at] = -1
        if at is None or report.actor is None or report.actor not in bodies:
            continue
        actor = bodies[report.actor]
        if report.strike or (report.damage and (report.scores or report.blow)):
            damage[at] += report.harm
            effects[at] = report.effect * (report.effect != HARMLESS) or effects.get(at, "")
            hit.update([at] * (report.harmless or not report.strike))
            room = target.width if target else 1
            if report.strike and length((actor.at, at)) > actor.reach + actor.radius + room:
                yield Mark("area", (actor.at, at), "bad" if report.damage else "faint")
        elif report.at:
            yield Mark("ring", (at,), "warn", radius=0.5)
    for at, points in damage.items():
        text = " ".join(filter(None, [f"−{points}" * bool(points), effects[at]]))
        text = text or (HARMLESS if at in hit else "miss")
        tone: Tone = "bad" if points else "warn" if effects[at] else "faint"
        if tone != "faint" or len(damage) <= _CROWD:
            yield Mark("tag", (at,), tone, text, row=rows.get(at, 0))


def trail_marks(reports: Iterable[Report]) -> Iterator[Mark]:
    for report in reports:
        if report.way:
            yield Mark("dashes", report.way, "faint")
            yield Mark("dot", report.way[:1], "faint", radius=0.08)


def request_marks(way: Path, by: str) -> Iterator[Mark]:
    if way:
        yield Mark("arrow", way, "warn")
        yield Mark("tag", way[-1:], "warn", f"{by} asks")
