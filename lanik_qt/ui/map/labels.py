"""A label goes below, above or beside its token, or is left out where it would hide something."""

import math
from collections.abc import Collection, Iterable, Mapping

from lanik_qt.geometry.survey import MapSurvey
from lanik_qt.model.plane import Point
from lanik_qt.ui.map.pins import CELL, Cell, cells_under
from lanik_qt.ui.map.token import Token

_FEW = 12
_NEAR = 200  # pixels, within which one token or label can be in the way of another


def _stood_on(id: int, survey: MapSurvey) -> bool:
    """His name and state would then seem to be another's."""
    at = survey.bodies[id].at
    return any(math.dist(at, other.at) < other.radius for other in survey.crowd.near(at, at, 0))


class Labels:
    def __init__(self, tokens: Mapping[int, Token]) -> None:
        self._tokens = tokens
        self.taken: set[Cell] = set()
        self._moved: set[int] | None = None  # None where all must be placed again
        self._under: dict[int, tuple[Point, set[Cell]]] = {}  # each token
        self._placed: dict[int, set[Cell]] = {}
        self._named: set[int] = set()
        self._lying: set[int] = set()  # down but not dead
        self._dead: dict[int, set[Cell]] = {}  # covered only where there is no other room

    def forget(self) -> None:
        self._moved = None

    def move(self, id: int) -> None:
        if self._moved is not None:
            self._moved.add(id)

    def place(
        self, survey: MapSurvey, zoom: float, units: set[Cell], always: Collection[int]
    ) -> None:
        moved, self._moved, stale = self._moved, set(), self._named
        if moved is None or units or len(moved) > _FEW or not moved <= self._under.keys():
            if moved != set():
                self.taken, self._under, self._placed = set(units), {}, {}
                self._lying, self._dead = set(), {}
                self._find_room(stale := set(self._tokens), (), survey, zoom)
        elif moved:
            places = [at for id in moved for at in (self._under[id][0], survey.bodies[id].at)]
            within = _NEAR / zoom + 2 * survey.crowd.longest_reach
            near, around = (
                self._within(far, places, survey) | moved for far in (within, within + _NEAR / zoom)
            )
            self._find_room(near & self._tokens.keys(), around - near, survey, zoom)
            stale = stale | near
        self._named = set(always)
        for id in (stale | self._named) & self._tokens.keys():
            if shown := id in self._placed or id in always:
                self._tokens[id].write_label()
            self._tokens[id].label.setVisible(shown)

    def _within(self, far: float, places: list[Point], survey: MapSurvey) -> set[int]:
        """The crowd knows only those who stand."""
        found = {body.id for at in places for body in survey.crowd.near(at, at, far)}
        return found.union(
            id for id in self._lying for at in places if math.dist(self._under[id][0], at) <= far
        )

    def _find_room(
        self, ids: set[int], around: Iterable[int], survey: MapSurvey, zoom: float
    ) -> None:
        taken, bodies = self.taken, survey.bodies
        for id in ids & self._under.keys():
            taken -= self._under[id][1] | self._placed.pop(id, set())
        for id in self._under.keys() & around:
            taken |= self._under[id][1] | self._placed.get(id, set())
        for id in ids:
            (x, y), side = bodies[id].at, min(1.5 * self._tokens[id].radius, 150)
            tag = self._tokens[id].tag  # one who is down but not dead has one
            (self._lying.add if bodies[id].fallen and tag else self._lying.discard)(id)
            covered = id in self._lying and _stood_on(id, survey)
            self._tokens[id].cover(covered=covered)
            tag = None if covered else tag
            cells = set(cells_under(x * zoom, y * zoom, side, side))
            self._dead.pop(id, None)
            if bodies[id].fallen and not tag:
                self._dead[id], cells = cells, set()
            if tag:
                cells.update(cells_under(x * zoom, y * zoom - tag[0], tag[1] - 4, tag[2] - CELL))
            self._under[id] = (x, y), cells
            taken |= cells
        lined = set[int]().union(*(line.members for line in survey.lines))
        dead = set[Cell]().union(*self._dead.values())
        for id in sorted(ids, key=lambda id: (bodies[id].fallen, id)):
            token, (x, y) = self._tokens[id], bodies[id].at
            # In a fight or a line his number will do.
            numbered = token.numbered and (id in survey.contacts or id in lined)
            if token.radius <= 7 or numbered or id in self._dead:
                continue
            width, height = token.write_label()
            down, aside = token.radius + 2 + height / 2, token.radius + 4 + width / 2
            shown = 0.0, down
            for shift in (shown, (0, -down), (-aside, 0), (aside, 0)):
                middle = x * zoom + shift[0], y * zoom + shift[1]
                cells = set(cells_under(*middle, width - 4, height - CELL))
                if taken.isdisjoint(cells):
                    if (clear := dead.isdisjoint(cells)) or id not in self._placed:
                        self._placed[id], shown = cells, shift
                    if clear:
                        break
            taken.update(self._placed.get(id, ()))
            token.label.setOffset(shown[0] - width / 2, shown[1] - height / 2)
