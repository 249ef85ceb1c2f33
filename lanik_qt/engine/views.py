"""What players may see."""

import copy
import math
from collections.abc import Iterable, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from lanik_qt.engine.fog import NOWHERE, Memory, glows, party, seen_by
from lanik_qt.engine.secret_doors import public_board
from lanik_qt.geometry.battlefield import RAMPART
from lanik_qt.geometry.refuge import rings_of
from lanik_qt.geometry.survey import MapSurvey
from lanik_qt.geometry.vision import Area, united
from lanik_qt.model.board import Board, Note, Wall
from lanik_qt.model.facts import Body
from lanik_qt.model.marks import Mark
from lanik_qt.model.state import Dropped, Fighter, Game, Mind, among

# This share of a man's radius must be in sight, so that one behind a thin wall is not.
_SHOWING = 0.7


class View(NamedTuple):
    game: Game  # with no secret in it but the ground under the fog
    seen: Sequence[Area] | None  # in parts that overlap; None where there is no fog
    remembered: Area
    glows: Sequence[Mark]  # of carried lights

    @property
    def known(self) -> BaseGeometry | None:
        return None if self.seen is None else united([*self.seen, self.remembered])

    @property
    def labels(self) -> tuple[Note, ...]:
        """One in the fog would show where its lettering runs out of it."""
        notes = self.game.board.notes
        if self.seen is None or not notes:
            return notes
        parts = np.array([part.shape for part in (*self.seen, self.remembered)])[:, None]
        known = shapely.intersects_xy(parts, [note.at for note in notes]).any(axis=0)
        return tuple(compress(notes, np.ravel(known)))

    def knows(self, shape: BaseGeometry) -> bool:
        return (known := self.known) is None or known.buffer(0.05).covers(shape)

    def fenced(self) -> Game:
        return self.game if (known := self.known) is None else fenced(self.game, known)


def fenced(game: Game, known: BaseGeometry) -> Game:
    """With a wall around the known ground, so that no way that is found leads off it."""
    board, known = game.board, known.buffer(0.05, 1).simplify(0.02)
    shapely.prepare(known)
    walls = [wall for wall in board.walls if known.intersects(shapely.LineString(wall.points))]
    last = max((wall.id for wall in board.walls), default=0)
    walls += (Wall(id, ring) for id, ring in enumerate(rings_of(known), last + 1))
    return replace(game, board=replace(board, walls=tuple(walls)))


class Sighting(NamedTuple):
    seen: Sequence[Area] | None
    fields: list[Area] | None  # what they would see by day
    shown: Sequence[int]


def sighting(
    game: Game, survey: MapSurvey, own: Sequence[int], eyes: Iterable[int], of: Sequence[int]
) -> Sighting:
    """What these eyes see, and whom of those. The party always know where their own are."""
    if game.fog != "sight":
        return Sighting(None, None, of)
    bodies, vision = survey.bodies, survey.terrain.vision
    viewers = [bodies[id] for id in eyes]
    viewers = [body for body in viewers if not body.fallen] or viewers
    seen, others = seen_by(viewers, game, survey), [bodies[id] for id in of if id not in own]
    kept = {*own, *_in_sight(others, seen, viewers, game, survey)}
    fields = [vision.field(body) for body in viewers if not body.blind]
    return Sighting(seen, fields, [id for id in of if id in kept])


def lying_in(seen: Sequence[Area] | None, things: Iterable[Dropped]) -> tuple[Dropped, ...]:
    return tuple(thing for thing in things if _touches(seen, shapely.Point(thing.at), 0))


class Onlooker:
    """Makes the players' view of one game after another."""

    def __init__(self) -> None:
        self._memory, self._revealed = Memory(), Memory()
        self._source: tuple[object, ...] = ()
        self._board = Board((1, 1))

    def fork(self) -> "Onlooker":
        """For a game that may never come about."""
        fork = copy.copy(self)
        fork._memory, fork._revealed = copy.copy(self._memory), copy.copy(self._revealed)
        return fork

    def view(self, game: Game, survey: MapSurvey, eyes: int | None = None) -> View:
        """Through the eyes of one of the party, or else of all."""
        own = party(game)
        shown = [id for id, one in game.fighters.items() if not game.keeps_secret(one)]
        sight = sighting(game, survey, own, [eyes] if eyes in own else own, shown)
        if game.fog == "by hand":
            revealed = [self._revealed.area(tuple(p for p in game.patches if not p.explored))]
            others = [survey.bodies[id] for id in shown if id not in own]
            kept = {*own, *_in_sight(others, revealed, [], game, survey)}
            sight = Sighting(revealed, revealed, [id for id in shown if id in kept])
        seen, fields, _ = sight
        explored = game.fog == "sight" or (seen and any(p.explored for p in game.patches))
        remembered = self._memory.area(game.patches) if explored else NOWHERE
        # Out of their sight a door is drawn shut, or they would know when someone opens it.
        doors = [survey.walls.walls[id] for id in game.open_doors]
        doors = [door for door in doors if _touches(seen, shapely.LineString(door.points), 0.05)]
        found = frozenset(door.id for door in doors if door.secret)
        if (game.board, found) != self._source:
            self._source, self._board = (game.board, found), public_board(game.board, found)
        # Built from what they may know, so that a new secret stays off it until it is listed here.
        public = Game(
            title=game.title,
            ruleset=game.ruleset,
            board=self._board,
            fighters={id: _plain(game.fighters[id]) for id in sight.shown},
            seed=0,
            segment=game.segment,
            light=game.light,
            open_doors=frozenset(door.id for door in doors),
            player_sides=game.player_sides,
            house=game.house,
            options=game.options,
            alliances=game.alliances,
            neutral=game.neutral,
            dropped=lying_in(seen, _left_openly(game)),
        )
        return View(public, seen, remembered, list(glows(game, survey, fields)))


def _left_openly(game: Game) -> Iterable[Dropped]:
    for thing in game.dropped:
        if not ((owner := game.fighters.get(thing.lurker or 0)) and game.keeps_secret(owner)):
            yield replace(thing, lurker=None)


def _touches(seen: Sequence[Area] | None, shape: BaseGeometry, within: float) -> bool:
    return seen is None or any(part.shape.dwithin(shape, within) for part in seen)


def _plain(fighter: Fighter) -> Fighter:
    plain = replace(
        fighter,
        modifiers=(),
        temperament="disciplined",
        automatic=False,
        mind=Mind(),
        tie=None,
        unnoticed=False,
        order=None,
    )
    return fighter if plain == fighter else plain


def _shows(body: Body, place: shapely.Point, seen: BaseGeometry, survey: MapSurvey) -> bool:
    """Walls keep him at a distance, but he can stand right behind a curtain."""
    if seen.intersects(place):
        return True
    (x, y), _ = shapely.shortest_line(seen, place).coords
    return math.dist((x, y), body.at) <= _SHOWING * body.radius and not any(
        piece.kind == "curtain" for piece in survey.terrain.barriers.in_sight(body.at, (x, y), 0.01)
    )


def _ground_of(unit: Body, survey: MapSurvey) -> BaseGeometry:
    """With the wall before it, if its men can stand on that."""
    block = unit.as_block
    before = survey.terrain.barriers.near(block.at, block.place(block.depth / 2 + RAMPART))
    if any(piece.kind in ("wall", "door") and piece.top < math.inf for piece in before):
        block = block._replace(at=block.place(RAMPART / 2), depth=block.depth + RAMPART)
    return shapely.Polygon(block.outline)


def table_colour(game: Game, side: str) -> int:
    """By how it stands to the party. The GM's numbering would tell of sides that are unseen."""
    if among(side, game.player_sides):
        return 0
    if any(among(ally, game.player_sides) for ally in game.allies(side)):
        return 2
    return 5 if among(side, game.neutral) else 1


def _in_sight(
    others: list[Body], seen: Sequence[Area], viewers: list[Body], game: Game, survey: MapSurvey
) -> Iterable[int]:
    if not (others and seen):
        return
    places = np.asarray(shapely.points([body.at for body in others]))
    shapes, widest = [part.shape for part in seen], max(body.radius for body in others)
    showing = set()
    for part, n in shapely.STRtree(places).query(shapes, "dwithin", widest).T.tolist():
        if n not in showing and _shows(others[n], places[n], shapes[part], survey):
            showing.add(n)
    vision, sighted = survey.terrain.vision, [body for body in viewers if not body.blind]
    lowest = min(map(vision.eye, sighted), default=0)
    for n, body in enumerate(others):
        if (
            n in showing
            or (body.block and _touches(seen, _ground_of(body, survey), 0))
            or (
                vision.may_show(body, lowest)
                and any(
                    vision.shows_above(viewer, body)
                    and (game.light != "dark" or viewer.dark_sight or survey.lit(body.at))
                    for viewer in sighted
                )
            )
        ):
            yield body.id
