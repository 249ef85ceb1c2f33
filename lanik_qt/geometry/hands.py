"""Who stands at whose hand, among those who mean to form a line."""

import math
from collections.abc import Container, Iterator, Mapping
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from lanik_qt.geometry.barriers import Barriers
from lanik_qt.geometry.crowd import Crowd
from lanik_qt.model.facts import Body
from lanik_qt.model.plane import SLACK, SLACK_DEGREES, angle_between, bearing, frame
from lanik_qt.model.state import House


class _Offer(NamedTuple):
    """Two who could stand side by side. The lesser is the better."""

    loose: bool
    cost: float
    ids: list[int]
    left: int
    right: int


class Hands:
    """Each man takes one neighbour on either hand, nearest first, which keeps ranks apart."""

    def __init__(
        self,
        bodies: Mapping[int, Body],
        crowd: Crowd,
        barriers: Barriers,
        house: House,
        earlier: "Hands | None",
    ) -> None:
        self._bodies, self._crowd, self._barriers, self._house = bodies, crowd, barriers, house
        self._right: dict[int, _Offer] = dict(earlier._right if earlier else {})
        self._left: dict[int, _Offer] = dict(earlier._left if earlier else {})

    def willing(self, id: int) -> bool:
        return id in self._bodies and self._bodies[id].forms_line and not self._bodies[id].fallen

    def join(self, changed: set[int]) -> set[int]:
        """These choose anew, as does whoever is left by that. Returns them and their choices."""
        touched = changed.union(*(self._let_go(id, id) for id in changed))
        offers = [offer for id in touched for offer in self._offers(id, touched)]
        heapify(offers)
        while offers:
            *_, a, b = offer = heappop(offers)
            held = self._right.get(a), self._left.get(b)
            if any(other and other <= offer for other in held):
                continue
            if not self._barriers.near(self._bodies[a].at, self._bodies[b].at):
                touched |= (jilted := self._let_go(a, b)) | {a, b}
                self._right[a] = self._left[b] = offer
                for other in (other for id in jilted for other in self._offers(id, ())):
                    heappush(offers, other)
        return touched

    def _let_go(self, on_his_right: int, on_his_left: int) -> set[int]:
        """Returns the neighbours whom they leave."""
        left = set()
        if offer := self._right.pop(on_his_right, None):
            left.add(self._left.pop(offer.right).right)
        if offer := self._left.pop(on_his_left, None):
            left.add(self._right.pop(offer.left).left)
        return left

    def _offers(self, id: int, asked: Container[int]) -> Iterator[_Offer]:
        """Those who are `asked` too will make their own for his left hand."""
        if not self.willing(id):
            return
        man, most = self._bodies[id], self._house["line_gap"]
        for other in self._crowd.near(man.at, man.at, most * self._crowd.widest):
            if other.forms_line and other.side == man.side and other.id != id:
                if offer := self._offer(man, other):
                    yield offer
                if other.id not in asked and (offer := self._offer(other, man)):
                    yield offer

    def _offer(self, a: Body, b: Body) -> _Offer | None:
        house, far, width = self._house, math.dist(a.at, b.at), (a.width + b.width) / 2
        if far > house["line_gap"] * width + SLACK or not a.level_with(b):
            return None
        front = bearing(a.at, b.at) - 90
        askew = max(angle_between(front, a.facing), angle_between(front, b.facing))
        if askew > house["line_facing"] + SLACK_DEGREES:
            return None
        # Squarely beside him goes before a man of the next rank, who is nearer than a gap.
        level = abs(frame(a.at, a.facing, b.at)[0]) < 0.9 * width
        cost = round(far * (1 + askew / 45) / width, 3)
        return _Offer(not (level and tight(a, b, house)), cost, sorted((a.id, b.id)), a.id, b.id)

    def row(self, id: int) -> tuple[int, ...]:
        """His own, from the left. A ring begins and ends with its lowest id."""
        leftward = [id]
        while (offer := self._left.get(leftward[-1])) and offer.left != id:
            leftward.append(offer.left)
        row = [min(leftward) if offer else leftward[-1]]
        while (len(row) == 1 or row[-1] != row[0]) and (offer := self._right.get(row[-1])):
            row.append(offer.right)
        return tuple(row)


def tight(a: Body, b: Body, house: House) -> bool:
    return math.dist(a.at, b.at) <= house["line_spacing"] * (a.width + b.width) / 2 + SLACK
