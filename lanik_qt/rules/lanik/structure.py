"""Structure points: the damage that a wall or door has taken, and its breaking."""

import math

from msgspec.structs import replace

from lanik_qt.model.board import Dent, Wall
from lanik_qt.model.facts import Survey, WallSpot
from lanik_qt.model.reports import Report
from lanik_qt.model.state import Game, House
from lanik_qt.rules.play import Play


def structure(wall: Wall, house: House) -> int:
    return wall.structure or int(house[f"structure_{wall.kind}"])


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


def damage_wall(play: Play, survey: Survey, spot: WallSpot, damage: int) -> None:
    game, house, kind = play.scene, play.house, spot.wall.kind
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
    board = survey.breached(game.board, replace(spot, at=dent.at), house["breach_width"])
    doors = {door.id for door in board.doors}
    play.set(board=board, open_doors=game.open_doors & doors)
    # The wall beside the hole has a new id, and keeps its own dents.
    fresh = play.measure(play.game)
    spots = [(other, fresh.wall_at(other.at, 0.01)) for other in others]
    open_doors = [other for other in others if other.wall in play.scene.open_doors]
    kept = [
        replace(other, wall=now.wall.id) for other, now in spots if now and other not in open_doors
    ]
    play.set(dents=(*open_doors, *kept))
    text = f"The {kind} gives way" if kind == "door" else f"The {kind} is breached"
    play.tell(Report("fall", text, at=dent.at))
