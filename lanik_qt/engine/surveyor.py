"""Turns a game into its measurements, keeping whatever the last one still has right."""

from lanik_qt.geometry.barriers import Barriers, WallIndex
from lanik_qt.geometry.survey import MapSurvey, Terrain
from lanik_qt.model.facts import Body
from lanik_qt.model.state import Fighter, Game
from lanik_qt.rules.protocol import Judge
from lanik_qt.rules.registry import ruleset_named


class Surveyor:
    def __init__(self, game: Game) -> None:
        self.ruleset = ruleset_named(game.ruleset)
        self.walls = WallIndex(game.board)
        self._game = game
        self._terrain = self._new_terrain(game)
        self._bodies: dict[int, tuple[Fighter, Body]] = {}
        self._survey: MapSurvey | None = None

    def _new_terrain(self, game: Game) -> Terrain:
        house = {name: number.value for name, number in self.ruleset.house.items()} | game.house
        return Terrain(Barriers(self.walls, game.open_doors), house)

    def measure(self, game: Game) -> MapSurvey:
        last, self._game = self._game, game
        if self._survey and game is last:
            return self._survey
        if game.house != last.house:
            self._bodies = {}
        if (game.open_doors, game.house) != (last.open_doors, last.house):
            self._terrain = self._new_terrain(game)
        known, house = self._bodies, self._terrain.house
        self._bodies = {
            id: known[id]
            if id in known and known[id][0] is fighter
            else (fighter, self.ruleset.body(fighter, house))
            for id, fighter in game.fighters.items()
        }
        bodies = {id: body for id, (_, body) in self._bodies.items()}
        self._survey = MapSurvey(bodies, self._terrain, self._survey)
        return self._survey

    def read(self, game: Game) -> tuple[MapSurvey, Judge]:
        survey = self.measure(game)
        return survey, self.ruleset.judge(game, survey, survey.terrain.house)
