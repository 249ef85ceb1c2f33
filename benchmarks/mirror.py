"""Two like bands on one map: one is played by the app, and one walks to the nearest enemy."""

import math
import random
from collections.abc import Iterator

from msgspec.structs import replace

from lanik_qt.engine.autoplay.band import Band
from lanik_qt.engine.autoplay.march import March, Order, Pace
from lanik_qt.engine.autoplay.turn import manoeuvre
from lanik_qt.engine.clock import end_segment
from lanik_qt.engine.editing import add
from lanik_qt.engine.session import goes_on, standing_sides
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.files.armoury import Armoury
from lanik_qt.geometry.approach import Approach
from lanik_qt.model.commands import Add
from lanik_qt.model.errors import BadInput
from lanik_qt.model.plane import length
from lanik_qt.model.state import Game
from lanik_qt.rules.dice import SeededDice
from lanik_qt.rules.play import Play

SIDES = ("heroes", "orcs")
SOLDIERS = (
    "Swordsman", "Spearman", "Archer", "Crossbowman", "Bandit", "Orc", "Goblin", "Skeleton",
    "Wolf", "Ogre", "Watchman", "Pikeman", "Halberdier", "Duellist", "Berserker", "Skirmisher",
)  # fmt: skip


class _Omniscient(Band):
    def _sees(self, *_: object) -> bool:
        return True


def walk_up(play: Play, surveyor: Surveyor, side: str, pace: Pace) -> None:
    """By real paths and through doors, knowing where everyone is. The rules strike for him."""
    band = _Omniscient(play, surveyor, side)
    march = March(band, [])
    for body in band.friends if band.enemies else ():
        if band.counsel.footloose(body.id) == "free":
            enemy = band.nearest(body, 1)[0]
            if way := march.approach(body.id).at(enemy):
                march.go(Order(body.id, "", target=enemy.id), way, pace)
    march.carry_out()


def line_ups(game: Game, dice: random.Random) -> Iterator[Game]:
    """Two to three kinds of soldier, four to nine in all, 12 to 40 m of way apart."""
    game = replace(game, fighters={}, alliances=(), neutral=(), overrides=(), pairings=())
    surveyor = Surveyor(game := replace(game, fog="off", light="day"))
    ready = {one.name: one for one in Armoury(surveyor.ruleset).creatures()}
    while True:
        kinds = dice.sample(SOLDIERS, dice.randint(2, 3))
        roster = [ready[kind] for kind in kinds for _ in range(dice.randint(2, 3))]
        a, b = (tuple(dice.uniform(1, side - 1) for side in game.board.size) for _ in SIDES)
        play = surveyor.begin(game, SeededDice(game, {}), {})
        survey, scout = surveyor.measure(game), surveyor.body(game, replace(ready["Ogre"], at=a))
        route = Approach(survey, scout, (1.0,) * len(survey.terrain.land.zones), {}).route(b)
        if not route or math.dist(route[-1], b) > 0.1 or not 12 < length(route) < 40:
            continue
        try:
            for side, at in zip(SIDES, (a, b), strict=True):
                band = tuple(replace(one, side=side, at=at) for one in roster)
                add(play, surveyor, Add(band, at))
                play.set(next_id=play.scene.next_id + len(band))
        except BadInput:
            continue
        if not surveyor.measure(play.game).contacts:
            yield replace(play.game, seed=dice.getrandbits(40))


def app_wins(game: Game, surveyor: Surveyor, own: str, pace: Pace) -> bool:
    """An undecided fight counts against it. The two take turns to move first."""
    other = SIDES[own == SIDES[0]]
    fighters = {id: replace(one, automatic=one.side == own) for id, one in game.fighters.items()}
    game = replace(game, fighters=fighters)
    while goes_on(game, surveyor.measure(game)):
        play = surveyor.begin(game, SeededDice(game, {}), {})
        if (game.seed + game.segment) % 2 == (own == SIDES[0]):
            manoeuvre(play, surveyor)
        walk_up(play, surveyor, other, pace)
        end_segment(play, surveyor)
        game = play.game
    return standing_sides(surveyor.measure(game)) == {own}


def wins(game: Game, seed: int, pairs: int, pace: Pace) -> list[bool]:
    """Each line-up is played twice, with the app on either side."""
    surveyor, starts = Surveyor(game), line_ups(game, random.Random(seed))
    return [
        app_wins(start, surveyor, own, pace)
        for _, start in zip(range(pairs), starts, strict=False)
        for own in SIDES
    ]
