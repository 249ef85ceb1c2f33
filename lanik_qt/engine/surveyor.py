"""Turns a game into its measurements, keeping whatever the last one still has right."""

import copy
from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from lanik_qt.geometry.barriers import Barriers, WallIndex
from lanik_qt.geometry.survey import MapSurvey, Terrain
from lanik_qt.model.differences import replaced
from lanik_qt.model.facts import Body
from lanik_qt.model.reports import StrikeId
from lanik_qt.model.state import Fighter, Game, allies_of, among
from lanik_qt.rules.dice import Dice
from lanik_qt.rules.play import Play
from lanik_qt.rules.protocol import Judge
from lanik_qt.rules.registry import ruleset_named


@lru_cache(maxsize=256)
def _host(alliances: tuple[tuple[str, ...], ...], side: str) -> str:
    return " and ".join(allies_of(side, alliances))


class Surveyor:
    def __init__(self, game: Game) -> None:
        self.ruleset = ruleset_named(game.ruleset)
        self._walls = WallIndex(game.board)
        self._game = game
        self._terrain = self._new_terrain(game)
        self._bodies: dict[int, Body] = {}
        self._of: Mapping[int, Fighter] = {}  # whose those are
        self._survey: MapSurvey | None = None

    def _new_terrain(self, game: Game) -> Terrain:
        house = {name: number.value for name, number in self.ruleset.house.items()} | game.house
        return Terrain(Barriers(self._walls, game.open_doors), house)

    def body(self, game: Game, fighter: Fighter) -> Body:
        """The ruleset's, with what holds in every game: sides and reinforcements."""
        body = self.ruleset.body(fighter, self._terrain.house)
        if game.alliances:
            body = replace(body, side=_host(game.alliances, fighter.side))
        if game.neutral and among(fighter.side, game.neutral):
            body = replace(body, neutral=True, beaten=False)
        if fighter.torch and not game.keeps_secret(fighter):
            body = replace(body, torch=fighter.torch)
        if fighter.routed and not fighter.unit:
            body = replace(body, beaten=True, forms_line=False)
        if fighter.enters:
            body = replace(body, awaited=True, fallen=True, forms_line=False)
        return body

    def measure(self, game: Game) -> MapSurvey:
        last, self._game = self._game, game
        if self._survey and game is last:
            return self._survey
        if (game.house, game.alliances, game.neutral) != (last.house, last.alliances, last.neutral):
            self._of = {}
        rebuilt = game.board is not last.board and game.board != last.board
        if rebuilt:
            self._walls = WallIndex(game.board)
        if rebuilt or (game.open_doors, game.house) != (last.open_doors, last.house):
            self._terrain = self._new_terrain(game)
        survey, bodies = self._survey, self._bodies_of(game)
        if not (survey and bodies is survey.bodies and survey.terrain is self._terrain):
            survey = self._survey = MapSurvey(bodies, self._terrain, survey)
        return survey

    def _bodies_of(self, game: Game) -> dict[int, Body]:
        """The same dict as before, or the same bodies in it, wherever nothing has changed."""
        was, known, fighters = self._of, self._bodies, game.fighters
        if (ids := replaced(was, fighters)) is None or not fighters:
            self._bodies = {
                id: known[id] if was.get(id) is one else self.body(game, one)
                for id, one in fighters.items()
            }
        else:  # an act's events make the same fighters again
            ids = [id for id in ids if fighters[id] != was[id]]
            if new := {id: b for id in ids if (b := self.body(game, fighters[id])) != known[id]}:
                self._bodies = known | new
        self._of = fighters
        return self._bodies

    def fork(self) -> "Surveyor":
        """For other states of the same game, which leave this one's measurements alone."""
        return copy.copy(self)

    def begin(self, game: Game, dice: Dice, rulings: Mapping[StrikeId, int]) -> Play:
        terrain = self.measure(game).terrain
        return Play(game, terrain.house, self.measure, terrain.land.height, dice, rulings)

    def read(self, game: Game, before: Judge | None = None) -> tuple[MapSurvey, Judge]:
        survey = self.measure(game)
        return survey, self.ruleset.judge(game, survey, survey.terrain.house, before)
