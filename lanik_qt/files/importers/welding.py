"""Closes the cracks where a wall or door stops just short of another."""

import math
from collections import Counter

import numpy as np
import shapely
from numpy.typing import NDArray

from lanik_qt.files.importers.strokes import Stroke
from lanik_qt.model.plane import foot

# In squares. Exporters leave the wider cracks beside doors and windows.
_NEAR_MISS = 0.0501
_DOOR_CRACK = 0.1001
_TOUCH = 1e-9
_WORTH_TELLING = 0.001
# Heaped walls are all near each other, and comparing every pair would take hours.
_MOST_PAIRS = 3_000_000
_BATCH = 64

Indices = NDArray[np.intp]


def weld(lines: list[Stroke], square: float, counts: Counter[str]) -> list[Stroke]:
    if not lines:
        return lines
    points = [point for line, _ in lines for point in line]
    lengths = np.array([len(line) for line, _ in lines])
    firsts = np.cumsum(lengths) - lengths
    owners = np.repeat(np.arange(len(lines)), lengths)
    if (found := _near_misses(lines, np.array(points), owners, firsts, square)) is None:
        counts["Walls too crowded to be checked for cracks"] += len(lines)
        return lines
    misses, bearing = found
    bridges: list[Stroke] = []
    met: set[int] = set()
    for end, piece, reach in misses:
        if end in met:
            continue
        here, style = points[end], lines[owners[end]][1]
        inward = end + 1 if end == firsts[owners[end]] else end - 1
        corner = min(piece, piece + 1, key=lambda index: math.dist(here, points[index]))
        if math.dist(here, points[corner]) <= reach:
            goal = points[corner]
            met.add(corner)
        else:
            goal = foot(here, points[piece], points[piece + 1])
            bearing.add(piece)
        if goal == points[inward]:
            continue
        counts["Cracks between walls or beside doors, closed"] += (
            math.dist(here, goal) > _WORTH_TELLING
        )
        # Moving a piece that another wall ends on would open a crack there.
        if min(end, inward) in bearing and style.kind != "door":
            bridges.append(((here, goal), style))
        else:
            points[end] = goal
    moved: list[Stroke] = [
        (tuple(points[first : first + len(line)]), style)
        for first, (line, style) in zip(firsts.tolist(), lines, strict=True)
    ]
    return moved + bridges


def _near_misses(
    lines: list[Stroke], xy: NDArray[np.float64], owners: Indices, firsts: Indices, square: float
) -> tuple[list[tuple[int, int, float]], set[int]] | None:
    """Each loose end with the piece nearest to it and how far it may move, doors first; and the
    pieces that some end touches. A piece goes by the index of its first point."""
    lasts = np.append(firsts[1:], len(xy)) - 1
    unclosed = (xy[firsts] != xy[lasts]).any(axis=1)
    ends = np.concatenate((firsts[unclosed], lasts[unclosed]))
    pieces = np.flatnonzero(owners[:-1] == owners[1:])
    if (pairs := _pairs(xy, ends, pieces, _DOOR_CRACK * square)) is None:
        return None
    end, piece = pairs
    mine, other = owners[end], owners[piece]
    kinds = np.array([style.kind for _, style in lines])
    opening, curtain = (kinds == "door") | (kinds == "window"), kinds == "curtain"
    reach = np.where(opening[mine] | opening[other], _DOOR_CRACK, _NEAR_MISS) * square
    along, offset = xy[piece + 1] - xy[piece], xy[end] - xy[piece]
    share = ((offset * along).sum(axis=1) / (along * along).sum(axis=1)).clip(0, 1)
    gap = np.hypot(*(offset - along * share[:, None]).T)
    # A line may close on itself, but not on the stretch that leads up to this end.
    travelled = np.append(0, np.hypot(*np.diff(xy, axis=0).T).cumsum())
    around = np.minimum(*(abs(travelled[piece + n] - travelled[end]) for n in (0, 1)))
    fit = (gap <= reach) & ((mine != other) | (around > 3 * reach))
    fit &= curtain[mine] | ~curtain[other]
    best = np.flatnonzero(fit)[np.lexsort((gap[fit], end[fit]))]
    best = best[np.unique(end[best], return_index=True)[1]]
    best = best[gap[best] > _TOUCH]
    best = best[np.argsort(~opening[mine[best]], kind="stable")]
    misses = zip(end[best].tolist(), piece[best].tolist(), reach[best].tolist(), strict=True)
    return list(misses), set(piece[fit & (gap <= _TOUCH) & (share > 0) & (share < 1)].tolist())


def _pairs(
    xy: NDArray[np.float64], ends: Indices, pieces: Indices, within: float
) -> tuple[Indices, Indices] | None:
    """Ends with the pieces whose bounding boxes come this close, unless there are too many."""
    tree = shapely.STRtree(np.asarray(shapely.linestrings(xy[pieces[:, None] + (0, 1)])))
    boxes = np.asarray(shapely.linestrings(xy[ends][:, None] + [[-within], [within]]))
    found, total = [np.empty((2, 0), np.intp)], 0
    for start in range(0, len(ends), _BATCH):
        found.append(tree.query(boxes[start : start + _BATCH]) + np.array([[start], [0]]))
        if (total := total + found[-1].shape[1]) > _MOST_PAIRS:
            return None
    end, piece = np.concatenate(found, axis=1)
    return ends[end], pieces[piece]
