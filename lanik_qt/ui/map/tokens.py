"""The fighters on the scene."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import partial

from PySide6.QtWidgets import (
    QGraphicsScene,
)

from lanik_qt.engine.session import Session
from lanik_qt.engine.views import table_colour
from lanik_qt.geometry.survey import MapSurvey
from lanik_qt.model.differences import replaced
from lanik_qt.model.facts import Body
from lanik_qt.model.plane import Point
from lanik_qt.model.state import Fighter, Game, among
from lanik_qt.rules.protocol import Condition
from lanik_qt.rules.terms import Terms
from lanik_qt.ui.map import sprites
from lanik_qt.ui.map.labels import Labels
from lanik_qt.ui.map.pins import Cell, Rack
from lanik_qt.ui.map.standards import Colours
from lanik_qt.ui.map.token import IN_AN_ARMY, SMALLEST_RADIUS, Token, share_a_number
from lanik_qt.ui.map.units import Units


class Tokens:
    def __init__(self, scene: QGraphicsScene, session: Session) -> None:
        self._scene, self._ruleset, self._terms = scene, session.ruleset, session.ruleset.terms
        self._game, self._survey = session.game, session.survey
        self._sides: dict[str, int] = {}
        self._units: list[int] = []
        self._mixed: set[int] = set()  # the colours in which two have the same number
        self.by_id: dict[int, Token] = {}
        self.units = Units(scene)
        self._colours: dict[int, tuple[Fighter, Colours]] = {}
        self._shown: dict[int, tuple[Fighter, Body]] = {}
        self._view: tuple[object, ...] = ()
        self._zoom = self._ratio = 1.0
        self.discreet = False  # about the health and state of all but the players’ own
        self._rack, self._labels = Rack(scene), Labels(self.by_id)

    @property
    def taken(self) -> set[Cell]:
        """By tokens and their labels."""
        return self._labels.taken

    def showing(
        self, game: Game, survey: MapSurvey, zoom: float, ratio: float, first: Point | None = None
    ) -> Iterator[None]:
        """Token by token, outward from `first`. Other games may be shown before it has ended."""
        ids, was, self._survey = replaced(self._game.fighters, game.fighters), self._game, survey
        alike = ids is not None and all(
            _kind(was.fighters[n]) == _kind(game.fighters[n]) for n in ids
        )
        view = zoom, ratio, game.house, game.player_sides, game.alliances, game.neutral
        self._game = game
        if not (alike and view == self._view):
            ids = self._take_stock(view)
            self._zoom, self._ratio = zoom, ratio
        if self._units:
            self._show_units()
        if ids and first and self.by_id:  # new ones are stacked in their order
            ids = sorted(ids, key=lambda id: math.dist(game.fighters[id].at, first))
        for id in ids or ():
            if (one := self._game.fighters.get(id)) and not one.unit:
                self._show(one, self._survey.bodies[id])
                yield

    def _take_stock(self, view: tuple[object, ...]) -> list[int]:
        """After more than a move. Returns who must be drawn again."""
        game = self._game
        number = partial(table_colour, game) if self.discreet else game.side_number
        sides = {side: number(side) for side in game.sides}
        units = [id for id, one in game.fighters.items() if one.unit]
        names = defaultdict[int, list[str]](list)
        for one in game.fighters.values():
            names[sides[one.side]].append(one.name)
        mixed = {colour for colour in names if share_a_number(names[colour])}
        was = self._view, self._sides, self._mixed, bool(self._units)
        if (view, sides, mixed, bool(units)) != was:
            self._shown, self._colours = {}, {}
            self._labels.forget()
        self._view, self._sides, self._mixed, self._units = view, sides, mixed, units
        self._terms = self._ruleset.terms.of(game)
        if not units:
            self.units.show({}, [], self._zoom, self._ratio)
        for id in self.by_id.keys() - (game.fighters.keys() - units):
            token = self.by_id.pop(id)
            self._shown.pop(id, None)
            self._labels.forget()
            self._scene.removeItem(token.sprite)
            self._scene.removeItem(token.label)
        shown = self._shown
        return [
            id for id, one in game.fighters.items() if id not in shown or shown[id][0] is not one
        ]

    def _show_units(self) -> None:
        fighters, bodies = self._game.fighters, self._survey.bodies
        units = {id: (bodies[id].as_block, self._colours_of(fighters[id])) for id in self._units}
        singles = [one.at for one in fighters.values() if not one.unit]
        if self.units.show(units, singles, self._zoom, self._ratio):
            self._labels.forget()

    def _show(self, one: Fighter, body: Body) -> None:
        id, condition = one.id, self._ruleset.condition(one, self._survey.terrain.house)
        health, state = (
            condition.health / condition.full_health,
            _state(one, condition, self._terms),
        )
        if self._secret(one):
            health, state = math.ceil(3 * health) / 3, ""
        fallen = body.fallen and not body.awaited
        side, emblem = self._sides[one.side], condition.emblem
        look = sprites.Look(side, emblem, health, one.posture, fallen, one.portrait)
        if id not in self.by_id:
            self.by_id[id] = Token(self._rack)
        smallest = IN_AN_ARMY if self._units else SMALLEST_RADIUS
        token, tag = self.by_id[id], self.by_id[id].tag
        token.show(
            one, body, look, state, self._zoom, self._ratio, smallest, lettered=side in self._mixed
        )
        was = self._shown.get(id)
        if not was or _footprint(*was) != _footprint(one, body) or tag != token.tag:
            self._labels.move(id)
        self._shown[id] = (one, body)

    def _secret(self, one: Fighter) -> bool:
        return self.discreet and not among(one.side, self._game.player_sides)

    def _colours_of(self, one: Fighter) -> Colours:
        if (known := self._colours.get(one.id)) and known[0] is one:
            return known[1]
        found = self._ruleset.condition(one, self._survey.terrain.house)
        assert found.bearing
        men, muster, bearing = found.health, found.full_health, found.bearing
        state = _state(one, found, self._terms)
        if secret := self._secret(one):
            men, muster = math.ceil(3 * men / muster), 3
            state = "routing" if one.routed else {1: "⅓ left", 2: "⅔ left"}.get(men, "")
            bearing = bearing._replace(nerve=0, steady=True)
        body = self._survey.bodies[one.id]
        looks = state, body.fallen and not body.awaited, one.concealed, not secret
        colours = Colours(
            one.name, self._sides[one.side], found.emblem, men, muster, bearing, *looks
        )
        self._colours[one.id] = one, colours
        return colours

    def at(self, point: Point) -> int | None:
        """The fighter under the pointer: the nearest, and one who stands before one who fell."""
        near = (self._survey.bodies[id] for id in self.by_id)
        hits = [
            (body.fallen, far, body.id)
            for body in near
            if (far := math.dist(point, body.at)) <= (self.by_id[body.id].radius + 2) / self._zoom
        ]
        if hits and not min(hits)[0]:
            return min(hits)[2]
        return self.units.at(point) or (min(hits)[2] if hits else None)

    def place_labels(self, always: Collection[int] = ()) -> None:
        self._labels.place(self._survey, self._zoom, self.units.taken, always)


def _state(fighter: Fighter, condition: Condition, terms: Terms) -> str:
    """The one thing most worth saying of him. The dead need no word."""
    if fighter.enters:
        return terms.moment(fighter.enters)
    routed = ["routed"] if fighter.routed and condition.health and not fighter.unit else []
    named = () if fighter.post else fighter.modifiers  # in a storm everyone has one
    rank = [fighter.post.rank] if fighter.post and fighter.post.of_the_army else []
    states = [
        *routed,
        *condition.states,
        *rank,
        *(m.name if len(m.name) <= 10 else f"{m.name[:8].rstrip()}…" for m in named),
    ]
    if not states or condition.gone:
        return ""
    return states[0] + " …" * (len(states) > 1 and condition.health > 0 and states[0][-1:] != "…")


def _kind(one: Fighter) -> tuple[str, str, bool]:
    return one.side, one.name, one.unit is None


def _footprint(fighter: Fighter, body: Body) -> tuple[object, ...]:
    return fighter.name, body.at, body.width, body.fallen
