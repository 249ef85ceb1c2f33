"""The outline of all that a search lights within a budget."""

from collections.abc import Iterable
from itertools import chain

import numpy as np
import shapely

from lanik_qt.geometry.mesh import Mesh
from lanik_qt.geometry.search import Light
from lanik_qt.geometry.space import Array, Space
from lanik_qt.model.plane import Path

_DETAIL = 0.03
_SEAM = 0.04
_DENT = 1.0
_SHALLOW = 1.0  # metres
_SMALLEST_HOLE = 0.01


class Extent:
    """Each light is a fan of thin slices, and a budget cuts each fan to a radius."""

    def __init__(self, space: Space, mesh: Mesh, lights: Iterable[Light], budget: float) -> None:
        lit = [light for light in lights if light.view.ends]
        self._space = space
        self._at = np.array([complex(*light.at) for light in lit])
        self._cost = np.array([light.cost for light in lit])
        self._pace = np.array([light.pace for light in lit])
        # A gate stands for its stretch of the zone's edge, but must not reach through a wall.
        stretch = min(0.6 * space.spacing, 1.8 * space.radius)
        self._spread = np.array([stretch if light.node in mesh.gates else 0.0 for light in lit])

        flat = chain.from_iterable(chain.from_iterable(light.view.ends for light in lit))
        ends = np.fromiter(flat, dtype=float).reshape(-1, 5)
        owner = np.repeat(np.arange(len(lit)), [len(light.view.ends) for light in lit])
        right, left = ends[:, 1] + 1j * ends[:, 2], ends[:, 3] + 1j * ends[:, 4]
        angle = np.abs(np.angle(left / right))
        radius = np.clip((budget - self._cost) / self._pace, 1, np.hypot(*space.size))
        counts = 1 + (angle / np.sqrt(8 * _DETAIL / radius)[owner]).astype(int)
        end = np.repeat(np.arange(len(ends)), counts)
        place = np.arange(len(end)) - (np.cumsum(counts) - counts)[end]
        turns = (place[:, None] + np.arange(2)) * (angle / counts)[end, None]
        self._owner = owner[end]
        angles = np.angle(right)[end, None] + turns
        self._rays = np.cos(angles) + 1j * np.sin(angles)  # Wine has no complex exp
        edges = ends[end, 0].astype(int)
        a, b = (mesh.points[e] @ [1, 1j] for e in (edges, mesh.following[edges]))
        self._hits = self._rays * _ranges(self._rays, *(p - self._at[self._owner] for p in (a, b)))

    def rings(self, budget: float) -> tuple[Path, ...]:
        radius = (budget - self._cost) / self._pace
        live = np.flatnonzero(radius > 0)
        if not len(live):
            return ()
        spread = np.minimum(self._spread[live], radius[live] * 0.99)
        radius[live] -= spread
        fans = shapely.simplify(self._fans(radius, live), _DETAIL, preserve_topology=False)
        # On a rough wall most fans only fill the dent behind a bump.
        matter = (shapely.get_num_coordinates(fans) > 3) | (shapely.length(fans) > _DENT)
        matter |= spread > 0
        shapes = _filled(fans[matter], spread[matter])
        shallow = ((spread > 0) & (radius[live] < _SHALLOW))[matter]
        whole = shapely.union_all([*shapes, *self._webs(shapes[shallow], live[matter][shallow])])
        if spread.any():
            whole = whole.intersection(self._space.free)
        rings = shapely.get_rings(shapely.get_parts(whole))
        rings = rings[shapely.area(shapely.polygons(rings)) > _SMALLEST_HOLE]
        return tuple(
            tuple((x, y) for x, y in shapely.get_coordinates(ring)[:-1].tolist()) for ring in rings
        )

    def _webs(self, shapes: Array, lights: Array) -> Array:
        """Between neighbouring gates, whose small fans would make a shore look like a saw."""
        places = np.asarray(shapely.points(self._at[lights].real, self._at[lights].imag))
        pairs = shapely.STRtree(places).query(places, "dwithin", 1.2 * self._space.spacing).T
        pairs = pairs[pairs[:, 0] < pairs[:, 1]]
        return np.asarray(shapely.convex_hull(shapely.geometrycollections(shapes[pairs])))

    def _fans(self, radius: Array, live: Array) -> Array:
        """The outline of each live light, as a line from the light and back to it."""
        kept = radius[self._owner] > 0
        owner = self._owner[kept]
        points = _cut(self._hits[kept], radius[owner]).ravel()
        owner = np.repeat(owner, 4)
        # The start lights all round, so its outline must not go back to it.
        tips = np.zeros(len(live), dtype=complex)
        tips[0] = points[0]
        owner = np.concatenate((live, owner, live))
        order = np.argsort(owner, kind="stable")
        points = (np.concatenate((tips, points, tips)) + self._at[owner])[order]
        index = np.searchsorted(live, owner[order])
        return np.asarray(shapely.linestrings(points.real, points.imag, indices=index))


def _ranges(rays: Array, a: Array, b: Array) -> Array:
    """How far each pair of rays goes to its edge, even if that is seen edge on."""
    along = (b - a)[:, None]
    slant = (rays.conj() * along).imag
    far = (a.conj()[:, None] * along).imag / np.where(np.abs(slant) < 1e-12, np.inf, slant)
    nearest = a + (b - a) * np.clip(-(a / np.where(a == b, 1, b - a)).real, 0, 1)
    return np.asarray(far.clip(np.abs(nearest)[:, None], np.maximum(abs(a), abs(b))[:, None]))


def _cut(hits: Array, radius: Array) -> Array:
    """Four points for each stretch of wall: its ends, and where it meets the circle."""
    a, along = hits[:, 0], hits[:, 1] - hits[:, 0]
    span = np.maximum(np.abs(along) ** 2, 1e-18)
    middle = -(a.conj() * along).real / span
    half = np.sqrt(np.maximum(middle**2 + (radius**2 - np.abs(a) ** 2) / span, 0))
    shares = np.stack((0 * half, middle - half, middle + half, 0 * half + 1), axis=1).clip(0, 1)
    points = a[:, None] + along[:, None] * shares
    return np.asarray(points * (radius[:, None] / np.maximum(np.abs(points), radius[:, None])))


def _filled(outlines: Array, spread: Array) -> Array:
    """Polygons, grown so that they overlap. An outline with no area still grows."""
    wide = shapely.get_num_coordinates(outlines) > 3
    corners, index = shapely.get_coordinates(outlines[wide], return_index=True)
    shapes = outlines.copy()
    shapes[wide] = shapely.polygons(shapely.linearrings(corners, indices=index))
    broken = ~shapely.is_valid(shapes)
    shapes[broken] = shapely.make_valid(shapes[broken], method="structure")
    narrow = spread == 0
    shapes[narrow] = shapely.buffer(shapes[narrow], _SEAM, cap_style="flat", join_style="bevel")
    shapes[~narrow] = shapely.buffer(shapes[~narrow], spread[~narrow], quad_segs=2)
    return shapes
