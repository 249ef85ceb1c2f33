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
_ON_RAY = 1e-9
_FRAME = -1  # in place of a wall's id

# An edge, and the directions of the right and left side of the view through it.
_View = tuple[int, float, float, float, float]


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
        beyond = (tops, *ends[right, 1].T, right, left)
        self._beyond: Sequence[tuple[float, float, float, int, int]]
        self._beyond = _rows(beyond)
        self._edges: Sequence[tuple[float, float, float, float, int]]
        self._edges = _rows((*ends.reshape(-1, 4).T, ids))

        # Triangles in reading order, to start the search for a viewer close to him.
        middles = ends[:, 0].reshape(-1, 3, 2).mean(axis=1) - low
        self._width = float(high[0] - low[0])
        self._row = 2 * math.sqrt((high - low).prod() / len(middles))
        keys = middles[:, 1] // self._row * self._width + middles[:, 0]
        self._keys: list[float] = np.sort(keys)[:-1].tolist()
        self._starts: list[int] = (np.argsort(keys) * 3).tolist()

    def seen_from(
        self, at: Point, eye: float, clear: frozenset[int], within: float = math.inf
    ) -> shapely.Polygon:
        """All that an eye at this height sees, looking through the walls in `clear`.

        Further away than `within`, some of it may be left out.
        """
        x, y = at
        west, south, east, north = self._frame
        if not (west <= x <= east and south <= y <= north):
            return shapely.Polygon()
        x, y, first = self._stand(x, y)
        outline = self._outline(x, y, first, min(eye, sys.float_info.max), clear, within)
        if outline[:2] != outline[-2:]:
            outline += outline[:2]
        # Bytes are the quickest way into shapely, and this is much of the time in a small room.
        packed = struct.pack(f"<BIII{len(outline)}d", 1, 3, 1, len(outline) // 2, *outline)
        seen = shapely.from_wkb(packed)
        assert isinstance(seen, shapely.Polygon)
        return seen if seen.is_valid else _mended(seen)

    def _stand(self, x: float, y: float) -> tuple[float, float, int]:
        """The viewer's place, moved off any edge, and the first edge of his triangle."""
        west, south, east, north = self._frame
        key = (y - south) // self._row * self._width + x - west
        first, tries = self._starts[bisect_left(self._keys, key)], 0
        while True:
            if not (west + _NUDGE <= x <= east - _NUDGE and south + _NUDGE <= y <= north - _NUDGE):
                x = min(max(x, west + _NUDGE), east - _NUDGE * (1 + tries))
                y = min(max(y, south + _NUDGE), north - _NUDGE * (1 + tries))
            first, room = self._walk(x, y, first)
            if room > _ON_EDGE:
                return x, y, first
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
                ax, ay, bx, by, _ = edges[edge]
                side = (ax - x) * (by - y) - (ay - y) * (bx - x)
                if side < 0:
                    first = beyond[edge][3] // 3 * 3
                    break
                side /= math.hypot(bx - ax, by - ay)
                if side < room:
                    room = side
            else:
                return first, room

    def _outline(
        self, x: float, y: float, first: int, eye: float, clear: frozenset[int], within: float
    ) -> list[float]:
        """The x and y of each corner in turn. This is the hot loop, hence all in one piece."""
        edges, beyond, hypot, tiny = self._edges, self._beyond, math.hypot, _ON_RAY
        views: list[_View] = []
        for edge in (first + 2, first + 1, first):
            ax, ay, bx, by, _ = edges[edge]
            a, b = hypot(ax - x, ay - y), hypot(bx - x, by - y)
            views.append((edge, (ax - x) / a, (ay - y) / a, (bx - x) / b, (by - y) / b))
        outline: list[float] = []
        last, qx, qy = -1, math.inf, math.inf
        while views:
            edge, rx, ry, lx, ly = views.pop()
            while True:
                top, cx, cy, right, left = beyond[edge]
                if top > eye and (edges[edge][4] not in clear or self._shut(edge, eye, clear)):
                    break
                cx -= x
                cy -= y
                if rx * cy - ry * cx <= tiny:
                    edge = left
                elif cx * ly - cy * lx <= tiny:
                    edge = right
                else:
                    far = hypot(cx, cy)
                    if far > within and self._distance(edge, x, y) > within:
                        break
                    cx /= far
                    cy /= far
                    views.append((left, cx, cy, lx, ly))
                    edge, lx, ly = right, cx, cy

            ax, ay, bx, by, _ = edges[edge]
            if edge == last:
                del outline[-2:]
            else:
                px, py = ax, ay
                if (a := ry * (ax - x) - rx * (ay - y)) > tiny:
                    b = rx * (by - y) - ry * (bx - x)
                    share = a / (a + b) if b > 0 else 1.0
                    px, py = ax + share * (bx - ax), ay + share * (by - ay)
                if px != qx or py != qy:
                    outline += px, py
            last, qx, qy = edge, bx, by
            if (b := lx * (by - y) - ly * (bx - x)) > tiny:
                a = ly * (ax - x) - lx * (ay - y)
                share = b / (a + b) if a > 0 else 1.0
                qx, qy = bx + share * (ax - bx), by + share * (ay - by)
            outline += qx, qy
        return outline

    def _shut(self, edge: int, eye: float, clear: frozenset[int]) -> bool:
        return any(top > eye and wall not in clear for top, wall in self._lower.get(edge, ()))

    def _distance(self, edge: int, x: float, y: float) -> float:
        ax, ay, bx, by, _ = self._edges[edge]
        dx, dy = bx - ax, by - ay
        share = min(max(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy), 0.0), 1.0)
        return math.hypot(ax + share * dx - x, ay + share * dy - y)


class _Rows(dict[int, Any]):
    """Each is read when it is first wanted, as little of a huge map is ever seen."""

    def __init__(self, columns: Sequence[NDArray[Any]]) -> None:
        self._columns = columns

    def __missing__(self, n: int) -> Any:
        row = self[n] = tuple(column.item(n) for column in self._columns)
        return row


def _rows(columns: Sequence[NDArray[Any]]) -> Any:
    if len(columns[0]) > _LISTED:
        return _Rows(columns)
    return list(zip(*(column.tolist() for column in columns), strict=True))


def _mended(seen: shapely.Polygon) -> shapely.Polygon:
    """Rounding can fold a hairline of light or shadow over itself."""
    parts = shapely.get_parts(shapely.make_valid(seen, method="structure", keep_collapsed=False))
    return max(parts, key=lambda part: part.area, default=shapely.Polygon())
