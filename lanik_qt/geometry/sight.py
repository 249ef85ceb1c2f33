"""What can be seen from a place, found by looking from triangle to triangle."""

import math
import struct
import sys
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from lanik_qt.geometry.barriers import WallIndex
from lanik_qt.geometry.cells import cut
from lanik_qt.model.plane import Point

_LISTED = 50_000  # edges
_MARGIN = 1.0
_ON_EDGE = 2e-7  # more than the mesh's rounding can move a wall
_NUDGE = 2e-6
_ON_RAY = 1e-13  # of the map's width squared: several hundred times what rounding can do
_ROOMY = 1e-4  # of its width. Further from any edge, that is too little to hide anything
_FRAME = -1  # in place of a wall's id

# An edge, the ways to the corners that bound the view through it, and whether the left is its end.
_View = tuple[int, float, float, float, float, bool]
_Ids = frozenset[int]
_Columns = Sequence[NDArray[Any]] | NDArray[Any]
# Bytes are the quickest way into shapely, and that is much of the time in a small room.
_corner, _heading = struct.Struct("<dd").pack, struct.Struct("<BIII").pack


class Sight:
    """Built once for a map. Doors, slits and low walls are only marks on its edges."""

    def __init__(self, index: WallIndex) -> None:
        walls = index.ends
        spread = np.concatenate((walls.reshape(-1, 2), [(0, 0), index.board.size]))
        low, high = spread.min(axis=0) - _MARGIN, spread.max(axis=0) + _MARGIN
        self._frame: list[float] = [*low.tolist(), *high.tolist()]
        opaque = [n for n, piece in enumerate(index.pieces) if piece.kind != "window"]
        ends, twins, along = cut(walls[opaque], low, high)

        # Each edge carries its highest piece. The few that lie on more keep the rest aside.
        tops, ids = np.where(twins < 0, math.inf, -math.inf), np.full(len(twins), _FRAME)
        top = np.array([index.pieces[n].top for n in opaque], dtype=float)[along[:, 1]]
        wall = np.array([index.pieces[n].wall for n in opaque], dtype=np.int64)[along[:, 1]]
        order = np.argsort(-top, kind="stable")
        edge, top, wall = along[order, 0], top[order], wall[order]
        marked, first = np.unique(edge, return_index=True)
        tops[marked], ids[marked] = top[first], wall[first]
        self._lower: dict[int, list[tuple[float, int]]] = {}
        for n, height, owner in zip(
            *(np.delete(column, first).tolist() for column in (edge, top, wall)), strict=True
        ):
            self._lower.setdefault(n, []).append((height, owner))

        # Beyond an edge lie a corner, and the edges to the right and left of that corner.
        right, left = (twins - twins % 3 + (twins + n) % 3 for n in (1, 2))
        self._beyond: Sequence[tuple[float, float, int, int]]
        self._beyond = _rows((*ends[right, 1].T, right, left))
        self._edges: Sequence[tuple[float, float, float, float]] = _rows(ends.reshape(-1, 4).T)
        self._faces: Sequence[tuple[int, bytes, bytes]]
        self._faces = _rows((ids, *ends.astype("<f8").view("V16")[..., 0].T))
        self._tops: Sequence[float] = tops.tolist() if len(tops) <= _LISTED else tops.data
        self._span = float(np.abs((low, high)).max())

        # Triangles in reading order, to start the search for a viewer close to him.
        middles = ends[:, 0].reshape(-1, 3, 2).mean(axis=1) - low
        self._width = float(high[0] - low[0])
        self._row = 2 * math.sqrt((high - low).prod() / len(middles))
        keys = middles[:, 1] // self._row * self._width + middles[:, 0]
        self._keys: list[float] = np.sort(keys)[:-1].tolist()
        self._starts: list[int] = (np.argsort(keys) * 3).tolist()

    def seen_from(
        self, at: Point, eye: float, clear: _Ids, within: float = math.inf
    ) -> shapely.Polygon:
        """All that an eye at this height sees, looking through the walls in `clear`.

        Further away than `within`, some of it may be left out.
        """
        x, y = at
        west, south, east, north = self._frame
        if not (west <= x <= east and south <= y <= north):
            return shapely.Polygon()
        x, y, first, room = self._stand(x, y)
        roomy = room > _ROOMY * self._span
        tiny = _ON_RAY * (self._span if roomy else room / _ROOMY) ** 2
        eye = min(eye, sys.float_info.max)
        outline, grazed = self._outline(x, y, first, eye, clear, within, tiny)
        if outline[0] != outline[-1]:
            outline.append(outline[0])
        seen = shapely.from_wkb(_heading(1, 3, 1, len(outline)) + b"".join(outline))
        assert isinstance(seen, shapely.Polygon)
        # If each slice is wider than rounding, and ends on its rays, no two can cross.
        return seen if (roomy and not grazed) or seen.is_valid else _mended(seen)

    def _stand(self, x: float, y: float) -> tuple[float, float, int, float]:
        """The viewer's place, moved off any edge, his triangle, and how far inside it he is."""
        west, south, east, north = self._frame
        key = (y - south) // self._row * self._width + x - west
        first, tries = self._starts[bisect_left(self._keys, key)], 0
        while True:
            if not (west + _NUDGE <= x <= east - _NUDGE and south + _NUDGE <= y <= north - _NUDGE):
                x = min(max(x, west + _NUDGE), east - _NUDGE * (1 + tries))
                y = min(max(y, south + _NUDGE), north - _NUDGE * (1 + tries))
            first, room = self._walk(x, y, first)
            if room > _ON_EDGE:
                return x, y, first, room
            # The direction wavers, in case it happens to be that of the edge.
            tries += 1
            angle = 0.2 + tries * 0.618 % 1
            x, y = x + tries * _NUDGE * math.cos(angle), y + tries * _NUDGE * math.sin(angle)

    def _walk(self, x: float, y: float, first: int) -> tuple[int, float]:
        """The triangle that holds a point, and how far inside it the point is."""
        edges, beyond, dice = self._edges, self._beyond, 1
        while True:
            dice = dice * 75 % 65537  # a fixed order of edges could lead round in a circle
            room = math.inf
            for n in (dice, dice + 1, dice + 2):
                edge = first + n % 3
                ax, ay, bx, by = edges[edge]
                side = (ax - x) * (by - y) - (ay - y) * (bx - x)
                if side < 0:
                    first = beyond[edge][2] // 3 * 3
                    break
                side /= math.hypot(bx - ax, by - ay)
                if side < room:
                    room = side
            else:
                return first, room

    def _outline(
        self, x: float, y: float, first: int, eye: float, clear: _Ids, within: float, tiny: float
    ) -> tuple[list[bytes], bool]:
        """Each corner in turn, and whether a ray grazed one. The hot loop, hence in one piece."""
        edges, beyond, tops, faces = self._edges, self._beyond, self._tops, self._faces
        views: list[_View] = []
        for edge in (first + 2, first + 1, first):
            ax, ay, bx, by = edges[edge]
            views.append((edge, ax - x, ay - y, bx - x, by - y, True))
        outline: list[bytes] = []
        opening, last, joined, grazed, bounded = -1, -1, False, False, within < math.inf
        while views:
            edge, rx, ry, lx, ly, to_its_end = views.pop()
            from_its_start = True
            while True:
                if tops[edge] > eye:
                    wall, start, end = faces[edge]
                    if wall not in clear or self._shut(edge, eye, clear):
                        break
                cx, cy, right, left = beyond[edge]
                cx -= x
                cy -= y
                if rx * cy - ry * cx <= tiny:
                    edge, from_its_start = left, False
                elif cx * ly - cy * lx <= tiny:
                    edge, to_its_end = right, False
                elif bounded and math.hypot(cx, cy) > within < self._distance(edge, x, y):
                    _, start, end = faces[edge]
                    break
                else:
                    views.append((left, cx, cy, lx, ly, to_its_end))
                    edge, lx, ly = right, cx, cy
                    to_its_end = True

            if from_its_start:
                if not joined:
                    outline.append(start)
            elif edge == last:
                outline.pop()
            else:
                if not outline:
                    opening = edge
                ax, ay, bx, by = edges[edge]
                if (a := ry * (ax - x) - rx * (ay - y)) > tiny:
                    b = rx * (by - y) - ry * (bx - x)
                    share = a / (a + b) if b > 0.0 else 1.0
                    outline.append(_corner(ax + share * (bx - ax), ay + share * (by - ay)))
                else:
                    grazed = True
                    outline += [start] * (outline[-1:] != [start])
            if not to_its_end:
                ax, ay, bx, by = edges[edge]
                if (b := lx * (by - y) - ly * (bx - x)) > tiny:
                    a = ly * (ax - x) - lx * (ay - y)
                    share = b / (a + b) if a > 0.0 else 1.0
                    end = _corner(bx + share * (ax - bx), by + share * (ay - by))
                else:
                    grazed = True
            outline.append(end)
            last, joined = edge, to_its_end
        return outline[1:-1] if opening == last else outline, grazed

    def _shut(self, edge: int, eye: float, clear: _Ids) -> bool:
        return any(top > eye and wall not in clear for top, wall in self._lower.get(edge, ()))

    def _distance(self, edge: int, x: float, y: float) -> float:
        ax, ay, bx, by = self._edges[edge]
        dx, dy = bx - ax, by - ay
        share = min(max(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy), 0.0), 1.0)
        return math.hypot(ax + share * dx - x, ay + share * dy - y)


class _Rows(dict[int, Any]):
    """Each is read when it is first wanted, as little of a huge map is ever seen."""

    def __init__(self, columns: _Columns) -> None:
        self._columns = columns

    def __missing__(self, n: int) -> Any:
        row = self[n] = tuple(column.item(n) for column in self._columns)
        return row


def _rows(columns: _Columns) -> Any:
    if len(columns[0]) > _LISTED:
        return _Rows(columns)
    return list(zip(*(column.tolist() for column in columns), strict=True))


def _mended(seen: shapely.Polygon) -> shapely.Polygon:
    """Rounding can fold a hairline of light or shadow over itself."""
    parts = shapely.get_parts(shapely.make_valid(seen, method="structure", keep_collapsed=False))
    return max(parts, key=lambda part: part.area, default=shapely.Polygon())
