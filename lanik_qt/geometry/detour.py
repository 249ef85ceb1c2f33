"""A way round a knot of friends, where sliding along them would end between two."""

import heapq
import math

from lanik_qt.geometry.movement import Ground
from lanik_qt.model.plane import SLACK, Path, Point, ahead

_MOST_FRIENDS, _MOST_TRIES = 6, 120  # so that a drag stays quick
_NEARBY = 2  # of his widths


def round_friends(ground: Ground, trail: Path, goal: Point) -> Path:
    """The trail ends where he is stuck. It comes back as it is if there is no short way."""
    body, start, end = ground.body, trail[0], trail[-1]
    if math.dist(end, goal) <= SLACK:
        return trail
    near = ground.crowd.near(end, end, _NEARBY * body.width)
    friends = (other for other in near if other.side == body.side and other.id != body.id)
    nearest = sorted(friends, key=lambda other: math.dist(other.at, end))
    if ground.blocker(end, goal) not in [other.id for other in nearest]:
        return trail
    corners = (
        ahead(other.at, degrees, (body.radius + other.radius) * 1.16)  # of a hexagon round him
        for other in nearest[:_MOST_FRIENDS]
        for degrees in range(0, 360, 60)
    )
    holds = ground.barriers.index.board.holds
    places = [at for at in corners if holds(at) and ground.fits(at)] if ground.fits(goal) else []
    return (places and _shortest(ground, start, {*places, goal}, goal)) or trail


def _shortest(ground: Ground, start: Point, left: set[Point], goal: Point) -> Path:
    """A*, which tries a leg only when it is the best that is left."""
    queue: list[tuple[float, float, Path]] = [(0, 0, (start,))]
    tries = 0
    while queue and tries < _MOST_TRIES:
        _, far, path = heapq.heappop(queue)
        if len(path) > 1:
            if path[-1] not in left:
                continue
            tries += 1
            if not ground.clear(*path[-2:]):
                continue
        if path[-1] == goal:
            return path
        left.discard(path[-1])
        for at in left:
            so_far = far + math.dist(path[-1], at)
            heapq.heappush(queue, (so_far + math.dist(at, goal), so_far, (*path, at)))
    return ()
