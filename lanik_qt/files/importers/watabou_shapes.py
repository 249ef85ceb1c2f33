"""The areas of a Watabou dungeon, in cells."""

from collections.abc import Iterator

import shapely
from shapely import Geometry, Polygon

from lanik_qt.files.importers.draft import check_count

_QUARTER_CIRCLE = 8  # pieces


def rooms(boxes: list[Polygon], round_ones: list[bool]) -> list[Polygon]:
    """A shape for each box."""
    tree = shapely.STRtree(boxes)
    # The work of uniting them grows with their crossings, not with their number.
    check_count((tree.query(boxes).shape[1] - len(boxes)) // 2, "places where rooms meet")
    return [
        _rotunda(box, [boxes[index] for index in tree.query(box)]) if is_round else box
        for box, is_round in zip(boxes, round_ones, strict=True)
    ]


def _rotunda(box: Polygon, neighbours: list[Polygon]) -> Polygon:
    """A circle meets a doorway at one point only, so each passage is carried on inward."""
    left, top, right, bottom = box.bounds
    x, y = (left + right) / 2, (top + bottom) / 2
    parts = [shapely.Point(x, y).buffer(min(x - left, y - top), quad_segs=_QUARTER_CIRCLE)]
    for neighbour in neighbours:
        x0, y0, x1, y1 = neighbour.bounds
        x0, y0, x1, y1 = max(x0, left), max(y0, top), min(x1, right), min(y1, bottom)
        if x0 == x1 and y0 < y1:
            parts.append(shapely.box(min(x0, x), y0, max(x0, x), y1))
        elif y0 == y1 and x0 < x1:
            parts.append(shapely.box(x0, min(y0, y), x1, max(y0, y)))
    whole = max(polygons(shapely.union_all(parts)), key=lambda part: part.area)
    return Polygon(whole.exterior)


def area_of(cells: set[tuple[int, int]]) -> Geometry:
    """Strips are far quicker to unite than single cells."""
    tops = sorted((x, y) for x, y in cells if (x, y - 1) not in cells)
    bottoms = sorted((x + 1, y + 1) for x, y in cells if (x, y + 1) not in cells)
    return shapely.union_all([shapely.box(*a, *b) for a, b in zip(tops, bottoms, strict=True)])


def polygons(shape: Geometry) -> list[Polygon]:
    return [part for part in shapely.get_parts(shape) if part.area > 1e-9]


def without_holes(shape: Geometry) -> Iterator[Polygon]:
    """Cuts through the holes, since a floor can have none."""
    for part in polygons(shape):
        holes = [Polygon(ring) for ring in part.interiors]
        middles = sorted(hole.centroid.x for hole in holes if hole.area > 1e-6)
        if not middles:
            yield part
            continue
        left, top, right, bottom = part.bounds
        cut = middles[len(middles) // 2]
        for start, end in ((left, cut), (cut, right)):
            yield from without_holes(part & shapely.box(start, top, end, bottom))
