"""The fighters on the scene."""

import math
import re
from collections.abc import Collection
from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPixmap
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPixmapItem,
    QGraphicsScene,
)

from lanik_qt.engine.views import table_colour
from lanik_qt.geometry.survey import MapSurvey
from lanik_qt.model.facts import Body
from lanik_qt.model.plane import Point
from lanik_qt.model.state import Fighter, Game, among
from lanik_qt.rules.protocol import Condition, Ruleset
from lanik_qt.rules.terms import Terms
from lanik_qt.ui.map import sprites
from lanik_qt.ui.map.pins import CELL, Cell, cells_under, centre, pinned
from lanik_qt.ui.map.shapes import pen, polygon
from lanik_qt.ui.map.standards import Colours
from lanik_qt.ui.map.units import Units
from lanik_qt.ui.theme import TONES

SMALLEST_RADIUS = 5.0  # pixels; a token is true to size until it would be smaller than this
_POINTER = ((1.3, 0.0), (0.82, 0.3), (0.9, 0.0), (0.82, -0.3))
_IN_AN_ARMY = 9.0


class Token:
    def __init__(self, scene: QGraphicsScene) -> None:
        self.sprite, self.label = pinned(scene, 10), pinned(scene, 30)
        self.pointer = scene.addPolygon(polygon(_POINTER))
        self.pointer.setParentItem(self.sprite)
        self.pointer.setBrush(QColor("#fff"))
        self.pointer.setPen(pen("#15161a", 0.05))
        self.badge = scene.addPixmap(QPixmap())
        self.badge.setParentItem(self.sprite)
        self.state: QGraphicsPixmapItem | None = None  # few have one, and each item slows a repaint
        self.drawn: tuple[object, ...] = ()
        self.radius = 0.0

    def show(
        self,
        fighter: Fighter,
        body: Body,
        look: sprites.Look,
        state: str,
        zoom: float,
        ratio: float,
        smallest: float,
    ) -> None:
        self.radius = max(smallest, body.radius * zoom)
        drawn = (look, self.radius, ratio, fighter.name, fighter.hidden, state)
        if drawn != self.drawn:
            self.drawn = drawn
            centre(self.sprite, sprites.token(look, self.radius, ratio))
            self.sprite.setZValue(5 if look.fallen else 10)
            self.sprite.setOpacity(0.5 if fighter.concealed else 1)
            self._show_state(state, ratio)
            self.pointer.setScale(self.radius)
            self.pointer.setVisible(not look.fallen)
            # His number tells him from his fellows when his label has no room.
            number = (
                None if look.fallen or self.radius < 11 else re.search(r"\d{1,3}$", fighter.name)
            )
            self.badge.setVisible(number is not None)
            if number:
                size = 9 if self.radius < 26 else 13
                centre(self.badge, sprites.badge(number[0], size, ratio))
                self.badge.setPos(round(self.radius * 0.62), round(self.radius * 0.66))
            name = fighter.name if len(fighter.name) <= 24 else f"{fighter.name[:23]}…"
            self.label.setPixmap(sprites.label(name, "#fff", ratio, 11))
        at = QPointF(*fighter.at)
        self.sprite.setPos(at)
        self.label.setPos(at)
        self.pointer.setRotation(fighter.facing)

    def _show_state(self, state: str, ratio: float) -> None:
        shown = bool(state) and self.radius >= 9
        if shown and self.state is None:
            self.state = self.sprite.scene().addPixmap(QPixmap())
            self.state.setParentItem(self.sprite)
            self.state.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresParentOpacity)
        if self.state:
            self.state.setVisible(shown)
            size = 9 if self.radius < 26 else 11
            centre(
                self.state,
                sprites.label(state, TONES["warn"], ratio, size),
                -round(self.radius + 7 if self.radius == _IN_AN_ARMY else self.radius * 0.85),
            )


class Tokens:
    def __init__(self, scene: QGraphicsScene, ruleset: Ruleset) -> None:
        self._scene, self._ruleset = scene, ruleset
        self.by_id: dict[int, Token] = {}
        self.units = Units(scene)
        self._colours: dict[int, tuple[Fighter, Colours]] = {}
        self._shown: dict[int, tuple[Fighter, Body]] = {}
        self._view: tuple[object, ...] = ()
        self._zoom = 1.0
        self.discreet = False  # about the health and state of all but the players’ own
        self._placed: set[int] | None = None  # whose labels have room; None after any change
        self._named: set[int] = set()
        self._crowded: Collection[int] = ()
        self.taken: set[Cell] = set()  # by tokens and their labels

    def show(self, game: Game, survey: MapSurvey, zoom: float, ratio: float) -> None:
        self._crowded = {*survey.contacts, *(id for line in survey.lines for id in line.members)}
        number = partial(table_colour, game) if self.discreet else game.side_number
        sides, house = {side: number(side) for side in game.sides}, survey.terrain.house
        terms, smallest = (
            self._ruleset.terms.of(game),
            _IN_AN_ARMY if game.embattled else SMALLEST_RADIUS,
        )
        if (view := (zoom, ratio, sides, game.house, terms)) != self._view:
            self._view, self._zoom, self._shown, self._colours = view, zoom, {}, {}
        units = {
            id: (survey.bodies[id].as_block, self._colours_of(one, game, survey, sides[one.side]))
            for id, one in game.fighters.items()
            if one.unit
        }
        singles = [one.at for one in game.fighters.values() if not one.unit] if units else []
        if self.units.show(units, singles, zoom, ratio):
            self._placed = None
        for id in self.by_id.keys() - (game.fighters.keys() - units.keys()):
            token = self.by_id.pop(id)
            self._shown.pop(id, None)
            self._placed = None
            self._scene.removeItem(token.sprite)
            self._scene.removeItem(token.label)
        for id, fighter in game.fighters.items():
            if fighter.unit or (id in self._shown and self._shown[id][0] is fighter):
                continue
            body, condition = survey.bodies[id], self._ruleset.condition(fighter, house)
            health, state = (
                condition.health / condition.full_health,
                _state(fighter, condition, terms),
            )
            if self.discreet and not among(fighter.side, game.player_sides):
                health, state = math.ceil(3 * health) / 3, ""
            look = sprites.Look(
                sides[fighter.side],
                condition.emblem,
                health,
                fighter.posture,
                body.fallen and not body.awaited,
                fighter.portrait,
            )
            if id not in self.by_id:
                self.by_id[id] = Token(self._scene)
            self.by_id[id].show(fighter, body, look, state, zoom, ratio, smallest)
            if id not in self._shown or _footprint(*self._shown[id]) != _footprint(fighter, body):
                self._placed = None
            self._shown[id] = (fighter, body)

    def _colours_of(self, one: Fighter, game: Game, survey: MapSurvey, side: int) -> Colours:
        if (known := self._colours.get(one.id)) and known[0] is one:
            return known[1]
        body, found = survey.bodies[one.id], self._ruleset.condition(one, survey.terrain.house)
        assert found.bearing
        men, muster, bearing = found.health, found.full_health, found.bearing
        state = _state(one, found, self._ruleset.terms.of(game))
        if not (counted := not self.discreet or among(one.side, game.player_sides)):
            men, muster, state = math.ceil(3 * men / muster), 3, "routing" * one.routed
            bearing = bearing._replace(nerve=0, steady=True)
        fallen = body.fallen and not body.awaited
        colours = Colours(
            one.name,
            side,
            found.emblem,
            men,
            muster,
            bearing,
            state,
            fallen,
            one.concealed,
            counted,
        )
        self._colours[one.id] = one, colours
        return colours

    def at(self, point: Point) -> int | None:
        """The fighter under the pointer: the nearest, and one who stands before one who fell."""
        hits = [
            (body.fallen, far, id)
            for id, (_, body) in self._shown.items()
            if (far := math.dist(point, body.at)) <= (self.by_id[id].radius + 2) / self._zoom
        ]
        if hits and not min(hits)[0]:
            return min(hits)[2]
        return self.units.at(point) or (min(hits)[2] if hits else None)

    def place_labels(self, always: Collection[int] = ()) -> None:
        stale = self._named
        if self._placed is None:
            self._placed, stale = self._find_room(), set(self.by_id)
        self._named = set(always)
        for id in (stale | self._named) & self.by_id.keys():
            self.by_id[id].label.setVisible(id in self._placed or id in always)

    def _find_room(self) -> set[int]:
        """A label goes below or above its token, or is left out where it would hide something."""
        zoom, placed = self._zoom, set()
        taken = self.taken = set(self.units.taken)
        standing = {id: body for id, (_, body) in self._shown.items() if not body.fallen}
        for id, body in standing.items():
            side = min(1.5 * self.by_id[id].radius, 150)
            taken.update(cells_under(body.at[0] * zoom, body.at[1] * zoom, side, side))
        for id in self._shown:
            token, (x, y) = self.by_id[id], self._shown[id][1].at
            size = token.label.pixmap().deviceIndependentSize()
            width, height = size.width(), size.height()
            down = token.radius + 2 + height / 2
            found = None
            # In a fight or a line his number will do.
            wanted = (
                id in standing
                and token.radius > 7
                and not (token.badge.isVisible() and id in self._crowded)
            )
            for shift in (down, -down) if wanted else ():
                cells = set(cells_under(x * zoom, y * zoom + shift, width - 4, height - CELL))
                if taken.isdisjoint(cells):
                    found = shift
                    taken |= cells
                    placed.add(id)
                    break
            token.label.setOffset(-width / 2, (found or down) - height / 2)
        return placed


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
        *(modifier.name[:14] for modifier in named),
    ]
    if not states or condition.gone:
        return ""
    return states[0] + " …" * (len(states) > 1 and condition.health > 0)


def _footprint(fighter: Fighter, body: Body) -> tuple[object, ...]:
    return fighter.name, body.at, body.width, body.fallen
