"""Where a fighter could go to be safe: from a ring of enemies, or from one archer."""

import math
from collections.abc import Callable
from itertools import compress, islice

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from lanik_qt.geometry.barriers import Barriers, Piece
from lanik_qt.geometry.cover import looks_through
from lanik_qt.geometry.crowd import NO_ONE
from lanik_qt.geometry.drafting import rounded
from lanik_qt.geometry.movement import Ground, blocks
from lanik_qt.model.facts import Body, Shelter, ShelterKind
from lanik_qt.model.plane import Path, Point, across, bearing, between, foot, toward

_MOST_SPOTS = 400


def rings_of(area: BaseGeometry) -> tuple[Path, ...]:
    rings = shapely.get_rings(shapely.get_parts(area))
    return tuple(tuple(map(tuple, shapely.get_coordinates(ring).tolist())) for ring in rings)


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


def along_walls(body: Body, within: float, barriers: Barriers) -> list[Point]:
    """Places beside the walls that stop him, nearest first. He may not fit in all."""
    step, spots = body.width * 0.7, dict[tuple[int, int], Point]()
    for piece in barriers.near(body.at, body.at, within):
        count = math.ceil(math.dist(piece.a, piece.b) / step) if blocks(piece, body) else 0
        for n in range(min(count, 500)):
            on = between(piece.a, piece.b, (n + 0.5) / count)
            for spot in across(on, bearing(piece.a, piece.b), body.width * 0.65):
                if math.dist(spot, body.at) <= within:
                    spots.setdefault((round(spot[0] / step), round(spot[1] / step)), spot)
    return sorted(spots.values(), key=lambda spot: math.dist(spot, body.at))


def shelter_spots(
    body: Body,
    within: float,
    reach: tuple[Path, ...],
    barriers: Barriers,
    shelter: Callable[[Body], Shelter],
) -> dict[Point, ShelterKind]:
    """Places along the walls that he can reach, nearest first, with what each gives."""
    ground, nearest = Ground(body, barriers, NO_ONE), along_walls(body, within, barriers)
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
    around, eye = shapely.Point(body.at).buffer(within), archer.elevation + eye
    farthest = math.dist(archer.at, body.at) + within
    pieces = [
        p for p in barriers.in_sight(archer.at, body.at, within) if not looks_through(archer, p)
    ]

    def behind(piece: Piece, line: float) -> BaseGeometry | None:
        """Where sight over the piece passes above this height."""
        if piece.top <= min(eye, line):
            return None
        if piece.top >= max(eye, line):
            return shadow(archer.at, piece, math.inf, farthest)
        nearer = shadow(archer.at, piece, (eye - line) / (eye - piece.top), farthest)
        # From above, sight comes down behind it. From below, it goes on rising.
        return (
            nearer
            if eye > line
            else shadow(archer.at, piece, math.inf, farthest).buffer(0) - nearer.buffer(0)
        )

    def hidden(share: float, among: list[Piece]) -> BaseGeometry:
        return shapely.union_all(
            [
                shapely.union_all(
                    [behind(p, ground + share * body.posture_height) for p in among]
                ).buffer(0)
                & here
                for ground, area in barriers.index.land.levels.items()
                if not (here := area & around).is_empty
            ]
        ).buffer(0)

    whole = hidden(1, [piece for piece in pieces if piece.solid])
    return whole, hidden(0.5, [piece for piece in pieces if piece.kind != "window"]) - whole
