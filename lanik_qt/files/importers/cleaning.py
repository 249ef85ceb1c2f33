"""Turns walls as they were drawn into few, long and tight ones."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from lanik_qt.files.importers.strokes import Stroke, Style
from lanik_qt.files.importers.welding import weld
from lanik_qt.model import progress
from lanik_qt.model.plane import Path, Point, Segment, between

_HAIR = 1e-5  # metres; coordinates are rounded to a tenth of it


def clean(strokes: list[Stroke], size: Point, square: float, counts: Counter[str]) -> list[Stroke]:
    """Doors come last, in the file's order. What was changed is added to `counts`."""
    progress.step("Joining the walls", 0.5)
    lines = _joined(_on_map(strokes, size, counts), counts)
    progress.step("Closing cracks", 0.7)
    welded = weld(lines, square, counts)
    return lines if welded == lines else _joined(welded, Counter())


def _on_map(strokes: list[Stroke], size: Point, counts: Counter[str]) -> Iterator[Stroke]:
    width, height = size
    for line, style in strokes:
        if len(set(line)) == 1:
            counts["Walls of no length, left out"] += 1
        elif all(0 <= x <= width and 0 <= y <= height for x, y in line):
            yield line, style
        else:
            for piece in pairwise(line):
                inside = _clipped(*piece, size)
                counts["Pieces of wall outside the picture, cut or left out"] += inside != piece
                if inside:
                    yield inside, style


def _clipped(a: Point, b: Point, size: Point) -> Segment | None:
    enters, leaves = 0.0, 1.0
    for start, end, most in zip(a, b, size, strict=True):
        if start != end:
            low, high = sorted((start / (start - end), (start - most) / (start - end)))
            enters, leaves = max(enters, low), min(leaves, high)
        elif not -_HAIR <= start <= most + _HAIR:
            return None
    if enters >= leaves:
        return None

    def at(share: float) -> Point:
        x, y = between(a, b, share)
        return min(max(0.0, round(x, 6)), size[0]), min(max(0.0, round(y, 6)), size[1])

    return at(enters), at(leaves)


def _joined(strokes: Iterable[Stroke], counts: Counter[str]) -> list[Stroke]:
    pieces: dict[Style, list[Segment]] = defaultdict(list)
    # Each door opens by itself, so doors are never joined.
    doors: dict[frozenset[Point], Stroke] = {}
    doubled = 0
    for line, style in strokes:
        for piece in pairwise(line):
            if math.dist(*piece) < _HAIR:
                continue
            if style.kind != "door":
                pieces[style].append(piece)
            elif frozenset(piece) in doors:
                doubled += 1
            else:
                doors[frozenset(piece)] = piece, style
    lines: list[Stroke] = []
    for style, alike in pieces.items():
        runs, overlaps = _straight_runs(alike)
        lines += [(line, style) for line in _chains(runs)]
        doubled += overlaps
    counts["Walls that lay on top of others, merged"] += doubled
    return [*lines, *doors.values()]


def _straight_runs(pieces: list[Segment]) -> tuple[list[Segment], int]:
    """Merges pieces that overlap along one line, and counts them."""
    by_line: dict[Point, list[tuple[float, float, Point, Point]]] = defaultdict(list)
    for a, b in map(sorted, pieces):
        span = math.dist(a, b)
        dx, dy = (b[0] - a[0]) / span, (b[1] - a[1]) / span
        start = a[0] * dx + a[1] * dy
        line = round(math.atan2(dy, dx) / _HAIR), round((a[1] * dx - a[0] * dy) / _HAIR)
        by_line[line].append((start, start + span, a, b))
    runs: list[Segment] = []
    overlaps = 0
    for stretches in by_line.values():
        reached = -math.inf
        for start, end, a, b in sorted(stretches):
            overlaps += start < reached - _HAIR
            if start >= reached - _HAIR:
                runs.append((a, b))
            elif end > reached:
                runs[-1] = runs[-1][0], b
            reached = max(reached, end)
    return runs, overlaps


def _chains(runs: list[Segment]) -> Iterator[Path]:
    """Polylines that go on wherever exactly two runs meet."""
    meeting: dict[Point, list[int]] = defaultdict(list)
    for index, run in enumerate(runs):
        for end in run:
            meeting[end].append(index)
    used = [False] * len(runs)

    def onward(point: Point) -> Iterator[Point]:
        while len(both := meeting[point]) == 2:
            index = both[1] if used[both[0]] else both[0]
            if used[index]:
                return
            used[index] = True
            a, b = runs[index]
            point = b if a == point else a
            yield point

    for index, (a, b) in enumerate(runs):
        if not used[index]:
            used[index] = True
            after, before = list(onward(b)), list(onward(a))
            yield (*reversed(before), a, b, *after)
