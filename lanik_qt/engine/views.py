"""What players may see."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from lanik_qt.engine.fog import NOWHERE, Memory, party, seen_by
from lanik_qt.geometry.survey import MapSurvey
from lanik_qt.model.board import Board, Wall, WallKind
from lanik_qt.model.facts import Body
from lanik_qt.model.plane import Point
from lanik_qt.model.state import Fighter, Game, among

# This share of a man's radius must be in sight, so that one behind a thin wall is not.
_SHOWING = 0.7


class View(NamedTuple):
    game: Game  # with no secret in it but the ground under the fog
    seen: BaseGeometry | None  # None where there is no fog
    remembered: BaseGeometry
    glow: BaseGeometry  # of carried lights

    def knows(self, shape: BaseGeometry) -> bool:
        return self.seen is None or (self.seen | self.remembered).buffer(0.05).covers(shape)


class Onlooker:
    """Makes the players' view of one game after another."""

    def __init__(self) -> None:
        self._memory = Memory()
        self._source: tuple[object, ...] = ()
        self._board = Board((1, 1))

    def view(self, game: Game, survey: MapSurvey, eyes: int | None = None) -> View:
        """Through the eyes of one of the party, or else of all."""
        own, bodies = party(game), survey.bodies
        shown = [id for id, one in game.fighters.items() if not one.concealed]
        seen, remembered = None, NOWHERE
        glow = shapely.union_all(survey.torchlight if game.light != "day" else [])
        if game.fog != "off":
            seen, viewers = self._memory.area(game.patches), []
            if game.fog == "sight":
                viewers = [bodies[id] for id in own if id == eyes or eyes not in own]
                viewers = [body for body in viewers if not body.fallen] or viewers
                seen, remembered = seen_by(viewers, game, survey), seen
            others = [bodies[id] for id in shown if id not in own]
            kept = {*own, *_in_sight(others, seen, viewers, game, survey)}
            shown, glow = [id for id in shown if id in kept], glow & seen
        dropped = [t for t in game.dropped if seen is None or shapely.intersects_xy(seen, *t.at)]
        # Out of their sight a door is drawn shut, or they would know when someone opens it.
        doors = [survey.walls.walls[id] for id in game.open_doors]
        if seen is not None:
            doors = [door for door in doors if seen.dwithin(shapely.LineString(door.points), 0.05)]
        found = frozenset(door.id for door in doors if door.secret)
        if (game.board, found) != self._source:
            self._source, self._board = (game.board, found), public_board(game.board, found)
        # Built from what they may know, so that a new secret stays off it until it is listed here.
        public = Game(
            title=game.title,
            ruleset=game.ruleset,
            board=self._board,
            fighters={id: _plain(game.fighters[id]) for id in shown},
            seed=0,
            segment=game.segment,
            light=game.light,
            open_doors=frozenset(door.id for door in doors),
            player_sides=game.player_sides,
            house=game.house,
            options=game.options,
            alliances=game.alliances,
            neutral=game.neutral,
            dropped=tuple(dropped),
        )
        return View(public, seen, remembered, glow)


def _plain(fighter: Fighter) -> Fighter:
    return replace(fighter, modifiers=()) if fighter.modifiers else fighter


def _shows(body: Body, place: shapely.Point, seen: BaseGeometry, survey: MapSurvey) -> bool:
    """Walls keep him at a distance, but he can stand right behind a curtain."""
    if seen.intersects(place):
        return True
    (x, y), _ = shapely.shortest_line(seen, place).coords
    return math.dist((x, y), body.at) <= _SHOWING * body.radius and not any(
        piece.kind == "curtain" for piece in survey.terrain.barriers.in_sight(body.at, (x, y), 0.01)
    )


def table_colour(game: Game, side: str) -> int:
    """By how it stands to the party. The GM's numbering would tell of sides that are unseen."""
    if among(side, game.player_sides):
        return 0
    if any(among(ally, game.player_sides) for ally in game.allies(side)):
        return 2
    return 5 if among(side, game.neutral) else 1


def _in_sight(
    others: list[Body], seen: BaseGeometry, viewers: list[Body], game: Game, survey: MapSurvey
) -> Iterable[int]:
    if not others:
        return
    places = shapely.points([body.at for body in others])
    shapely.prepare(seen)
    near = np.asarray(shapely.dwithin(seen, places, max(body.radius for body in others))).tolist()
    vision, sighted = survey.terrain.vision, [body for body in viewers if not body.blind]
    lowest = min(map(vision.eye, sighted), default=0)
    for body, place, is_near in zip(others, np.asarray(places), near, strict=True):
        if (is_near and _shows(body, place, seen, survey)) or (
            vision.may_show(body, lowest)
            and any(
                vision.shows_above(viewer, body)
                and (game.light != "dark" or viewer.dark_sight or survey.lit(body.at))
                for viewer in sighted
            )
        ):
            yield body.id


def public_board(board: Board, open_doors: frozenset[int]) -> Board:
    """A secret door is part of its wall or hedge until it is open, and no one sees a lock."""
    kinds: dict[Point, WallKind] = {
        end: w.kind for w in board.walls if w.kind == "hedge" for end in (w.points[0], w.points[-1])
    }

    def seen(wall: Wall) -> Wall:
        unfound = wall.secret and wall.id not in open_doors
        kind = kinds.get(wall.points[0], "wall") if unfound else wall.kind
        return Wall(wall.id, wall.points, kind, wall.height, look=wall.look, of_rooms=wall.of_rooms)

    labels = (note for note in board.notes if not note.secret)
    return replace(board, walls=tuple(map(seen, board.walls)), notes=tuple(labels), name="")
