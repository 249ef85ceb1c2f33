"""Where a fighter could go to be safe: from a ring of enemies, or from one archer."""

import math
from collections.abc import Callable, Iterator
from itertools import compress, islice

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from lanik_qt.geometry.barriers import Barriers, Piece
from lanik_qt.geometry.cover import looks_through
from lanik_qt.geometry.crowd import Crowd
from lanik_qt.geometry.drafting import rounded
from lanik_qt.geometry.movement import Ground, blocks
from lanik_qt.model.facts import Body, Shelter, ShelterKind
from lanik_qt.model.plane import Path, Point, across, bearing, between, foot, toward

_MOST_SPOTS = 400


def rings_of(area: BaseGeometry) -> tuple[Path, ...]:
    return tuple(tuple(ring.coords) for ring in shapely.get_rings(shapely.get_parts(area)))


def nearest_in(area: BaseGeometry, to: Point) -> Point | None:
    """Of the places in it with room for a man."""
    roomy = area.buffer(-0.3)
    return (
        None
        if roomy.is_empty
        else rounded(shapely.shortest_line(roomy, shapely.Point(to)).coords)[0]
    )


def shadow(source: Point, piece: Piece, stretch: float, farthest: float) -> BaseGeometry:
    """What lies behind a piece, up to `stretch` times as far from the source as the piece is."""
    edge = (piece.a, foot(source, piece.a, piece.b), piece.b)
    ends = (
        toward(source, on, min(4 * farthest + far, far * stretch))
        for on in edge
        if (far := math.dist(source, on))
    )
    return shapely.MultiPoint([piece.a, piece.b, *ends]).convex_hull


def shelter_spots(
    body: Body,
    within: float,
    reach: tuple[Path, ...],
    barriers: Barriers,
    shelter: Callable[[Body], Shelter],
) -> dict[Point, ShelterKind]:
    """Places along the walls that he can reach, nearest first, with what each gives."""
    ground, step = Ground(body, barriers, Crowd(())), body.width * 0.7
    spots: dict[tuple[int, int], Point] = {}
    for piece in barriers.near(body.at, body.at, within):
        count = math.ceil(math.dist(piece.a, piece.b) / step) if blocks(piece, body) else 0
        for n in range(min(count, 500)):
            on = between(piece.a, piece.b, (n + 0.5) / count)
            for spot in across(on, bearing(piece.a, piece.b), body.width * 0.65):
                if math.dist(spot, body.at) <= within:
                    spots.setdefault((round(spot[0] / step), round(spot[1] / step)), spot)
    nearest = sorted(spots.values(), key=lambda spot: math.dist(spot, body.at))
    if nearest:
        places = shapely.points(nearest)
        rings = sum(shapely.intersects(shapely.Polygon(ring), places).astype(int) for ring in reach)
        nearest = list(compress(nearest, np.broadcast_to(rings, len(nearest)) % 2))
    land = barriers.index.land
    kinds = {
        spot: shelter(replace(body, at=spot, facing=0.0, elevation=land.height(spot))).kind
        for spot in islice(filter(ground.fits, nearest), _MOST_SPOTS)
    }
    return {spot: kind for spot, kind in kinds.items() if kind != "open"}


def cover_from(
    archer: Body, eye: float, body: Body, within: float, barriers: Barriers
) -> tuple[BaseGeometry, BaseGeometry]:
    """Where his middle would be wholly behind something solid, and where half hidden."""
    around = shapely.Point(body.at).buffer(within) & shapely.box(0, 0, *barriers.index.board.size)
    eye += archer.elevation
    farthest = math.dist(archer.at, body.at) + within
    pieces = barriers.in_sight(archer.at, body.at, within)

    def hiding(height: float, *, soft: bool) -> Iterator[BaseGeometry]:
        line = body.elevation + height
        for piece in pieces:
            counts = (piece.solid or (soft and piece.kind != "window")) and not looks_through(
                archer, piece
            )
            # A barrier above his eye hides at any distance. Over a lower one, sight comes down.
            if counts and piece.top >= max(eye, line):
                yield shadow(archer.at, piece, math.inf, farthest)
            elif counts and line < piece.top < eye:
                yield shadow(archer.at, piece, (eye - line) / (eye - piece.top), farthest)

    whole = shapely.union_all(list(hiding(body.posture_height, soft=False))) & around
    return whole, (
        shapely.union_all(list(hiding(body.posture_height / 2, soft=True))) & around
    ) - whole
