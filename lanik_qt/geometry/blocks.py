"""Two rectangles: how far apart they are, when they would meet, and along what."""

import math
from functools import lru_cache
from itertools import pairwise

from lanik_qt.model.blocks import Block
from lanik_qt.model.plane import Point

Axis = tuple[float, float, float, float]  # a direction, the offset along it, and the room needed


@lru_cache(maxsize=1024)
def _heading(degrees: float) -> Point:
    return math.cos(math.radians(degrees)), math.sin(math.radians(degrees))


def _axes(a: Block, b: Block) -> tuple[Axis, ...]:
    """Along and across the first, then the second. They overlap unless one of these parts them."""
    (ac, an), (bc, bn) = _heading(a.facing), _heading(b.facing)
    dx, dy = b.at[0] - a.at[0], b.at[1] - a.at[1]
    cos, sin = abs(ac * bc + an * bn), abs(ac * bn - an * bc)
    ad, aw, bd, bw = a.depth / 2, a.frontage / 2, b.depth / 2, b.frontage / 2
    return (
        (ac, an, dx * ac + dy * an, ad + bd * cos + bw * sin),
        (-an, ac, dy * ac - dx * an, aw + bd * sin + bw * cos),
        (bc, bn, dx * bc + dy * bn, bd + ad * cos + aw * sin),
        (-bn, bc, dy * bc - dx * bn, bw + ad * sin + aw * cos),
    )


def separation(a: Block, b: Block) -> float:
    """Negative where they overlap. Corner to corner it is somewhat short."""
    return max([abs(offset) - room for _, _, offset, room in _axes(a, b)])


def meeting(a: Block, degrees: float, b: Block) -> float:
    """How far the first goes that way before it meets the second. Less than 0 if it has."""
    (x, y), enters, leaves = _heading(degrees), -math.inf, math.inf
    for ax, ay, offset, room in _axes(a, b):
        if abs(speed := x * ax + y * ay) < 1e-9:
            if abs(offset) >= room:
                return math.inf
            continue
        first, last = (offset - room) / speed, (offset + room) / speed
        enters, leaves = max(enters, min(first, last)), min(leaves, max(first, last))
    return enters if enters < leaves and leaves > 0 else math.inf


def stretch(own: Block, other: Block, reach: float) -> tuple[int, float, float]:
    """Its side that the other lies off, and from where to where along it the other is in reach."""
    along, across = _axes(own, other)[:2]
    if abs(along[2]) - along[3] >= abs(across[2]) - across[3]:
        side, out, half = 0 if along[2] >= 0 else 180, own.depth / 2, own.frontage / 2
    else:
        side, out, half = 90 if across[2] > 0 else 270, own.frontage / 2, own.depth / 2
    (c, s), (oc, on) = _heading(own.facing + side), _heading(other.facing)
    dx, dy, d, w = (
        other.at[0] - own.at[0],
        other.at[1] - own.at[1],
        other.depth / 2,
        other.frontage / 2,
    )
    corners = []
    for f, r in ((d, -w), (d, w), (-d, w), (-d, -w), (d, -w)):
        x, y = dx + f * oc - r * on, dy + f * on + r * oc
        corners.append((x * c + y * s - out - reach, y * c - x * s))
    inside = [right for beyond, right in corners if beyond <= 0]
    inside += [r + (s2 - r) * p / (p - q) for (p, r), (q, s2) in pairwise(corners) if p * q < 0]
    return (side, max(-half, min(inside)), min(half, max(inside))) if inside else (side, 0, 0)
