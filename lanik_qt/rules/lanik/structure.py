"""Structure points: the damage that a wall or door has taken, and its breaking."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from lanik_qt.model.board import Dent, Wall
from lanik_qt.model.facts import Survey, WallSpot
from lanik_qt.model.plane import SLACK
from lanik_qt.model.reports import Report
from lanik_qt.model.state import Fighter, Game, House
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.sheet import sheet_of, write
from lanik_qt.rules.play import Play

# A place that is named for a wall may lie this far beside it, in metres.
ASIDE = 0.5


def structure(wall: Wall, house: House) -> int:
    return wall.structure or int(house[f"structure_{wall.kind}"])


def heavy(fighter: Fighter, house: House) -> bool:
    """Only such a one harms masonry."""
    return sheet_of(fighter).machine or tables.BODY_SIZE[fighter.size] >= house["heavy_size"]


def dent_at(game: Game, spot: WallSpot, house: House) -> Dent | None:
    """A door takes damage as a whole, and a wall in stretches as wide as a breach."""
    if not game.dents:
        return None
    walls, struck = {wall.id: wall for wall in game.board.walls}, spot.wall

    def shares(dent: Dent) -> bool:
        if struck.kind == "door":
            return dent.wall == struck.id
        wall = walls[dent.wall]
        alike = (wall.kind, wall.structure) == (struck.kind, struck.structure)
        return alike and math.dist(dent.at, spot.at) <= house["breach_width"] / 2

    return next(filter(shares, game.dents), None)


def structure_left(game: Game, spot: WallSpot, house: House) -> int:
    dent = dent_at(game, spot, house)
    return structure(spot.wall, house) - (dent.damage if dent else 0)


def damage_wall(play: Play, survey: Survey, spot: WallSpot, damage: int, by: int) -> None:
    game, house, kind = play.scene, play.house, spot.name
    if spot.wall not in game.board.walls:  # a shot of the same volley has broken it
        return
    old = dent_at(game, spot, house)
    others = [dent for dent in game.dents if dent != old]
    dent = replace(old, damage=old.damage + damage) if old else Dent(spot.at, spot.wall.id, damage)
    full = structure(spot.wall, house)
    if dent.damage < full:
        play.set(dents=(*others, dent))
        play.tell(
            Report("order", f"The {kind} has {full - dent.damage} of {full} structure points")
        )
        return
    _break(play, survey, replace(spot, at=dent.at), others, by)


def _break(
    play: Play, before: Survey, spot: WallSpot, dents: Iterable[Dent], by: int | None = None
) -> None:
    board = before.breached(play.scene.board, spot, play.house["breach_width"])
    play.set(board=board, open_doors=play.scene.open_doors - {spot.wall.id})
    after = play.measure(play.game)
    play.set(dents=after.still_there(dents))
    for id, fighter in list(play.fighters.items()):
        place = sheet_of(fighter).batters
        if place and (was := before.wall_at(place, ASIDE)):
            now = after.wall_at(was.at, SLACK)
            if now is None or now.wall.kind != was.wall.kind:
                write(play, id, batters=None)
    text = "The door gives way" if spot.name == "door" else f"The {spot.name} is breached"
    play.tell(Report("fall", text, actor=by, at=spot.at))
