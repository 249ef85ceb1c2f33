"""Changing the map, and keeping several in one game."""

import msgspec
from msgspec.structs import replace

from lanik_qt.engine import editing
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.geometry.land import Land, shape_of
from lanik_qt.model.board import FARTHEST, MOST_WALLS, Board
from lanik_qt.model.commands import Redraw, Visit
from lanik_qt.model.errors import BadInput
from lanik_qt.model.facts import Body
from lanik_qt.model.plane import Point, between
from lanik_qt.model.reports import Report
from lanik_qt.model.state import MOST_FIGHTERS, Site
from lanik_qt.rules.play import Play

MOST_SITES = 200


def redraw(play: Play, command: Redraw) -> None:
    game, board = play.scene, command.board
    if sum(len(wall.points) - 1 for wall in board.walls) > MOST_WALLS:
        raise BadInput(f"A map holds at most {MOST_WALLS:,} pieces of wall.")
    old = set(game.board.walls)
    new = replace(board, walls=tuple(wall for wall in board.walls if wall not in old))
    try:  # what could not be read back from a saved game must not get into one
        msgspec.json.decode(msgspec.json.encode(new), type=Board)
    except msgspec.ValidationError as error:
        raise BadInput(f"The map cannot be changed so: {error}.") from None

    def scaled(at: Point) -> Point:
        return at[0] * command.scale, at[1] * command.scale

    unmoved = {wall.id for wall in board.walls if wall in old or command.scale != 1}
    play.set(
        board=board,
        open_doors=(game.open_doors | command.opened) & {d.id for d in board.doors if not d.locked},
        dents=tuple(replace(d, at=scaled(d.at)) for d in game.dents if d.wall in unmoved),
        dropped=tuple(replace(thing, at=scaled(thing.at)) for thing in game.dropped),
        templates=game.templates if command.scale == 1 else (),
    )
    land = Land(board)
    for id, fighter in play.fighters.items():
        at = scaled(fighter.at)
        if max(map(abs, at)) > FARTHEST:
            raise BadInput(f"That would put {fighter.name} more than {FARTHEST // 1000} km off.")
        if (at, ground := land.height(at)) != (fighter.at, fighter.ground):
            play.fighters[id] = fighter.moved_to(at, ground)


def found(play: Play, site: Site) -> None:
    game = play.game
    if len(game.sites) >= MOST_SITES:
        raise BadInput(f"A game holds at most {MOST_SITES} maps.")
    number = max(game.sites) + 1
    play.restart(replace(game, other_sites=game.other_sites | {number: site}).turned_to(number))
    play.tell(Report("gm", f"{play.scene.site_name(number)} is added"))


def raze(play: Play) -> None:
    game = play.game
    if not game.other_sites:
        raise BadInput("A game needs a map. Add another first.")
    play.tell(Report("gm", f"{game.site_name(game.site)} is removed"))
    after = game.turned_to(min(game.other_sites))
    play.restart(
        replace(after, other_sites={n: s for n, s in after.other_sites.items() if n != game.site})
    )


def visit(play: Play, surveyor: Surveyor, command: Visit) -> None:
    """Those who come along keep their sheets and wounds, and leave their fights behind."""
    party = [play.fighters[id] for id in command.ids]
    editing.take_off(play, command.ids)
    play.restart(play.game.turned_to(command.site))
    game, name = play.game, play.scene.site_name(command.site)
    if len(game.fighters) + len(party) > MOST_FIGHTERS:
        raise BadInput(f"A map holds at most {MOST_FIGHTERS:,} fighters.")
    survey, entry = surveyor.measure(game), _entry(game.board)
    placed: dict[int, Body] = {}
    for fighter in party:
        body = replace(surveyor.body(game, fighter), at=entry)
        if (spot := survey.ground(body, moved=placed).free_spot(entry, entry)) is None:
            raise BadInput(f"There is no room for {fighter.name} where one arrives on {name}.")
        placed[fighter.id] = replace(body, at=spot)
        fresh = replace(fighter, status=surveyor.ruleset.status_type())
        play.fighters[fighter.id] = fresh.moved_to(spot, survey.terrain.land.height(spot))
        play.tell(Report("move", f"{fighter.name} goes to {name}", actor=fighter.id))


def _entry(board: Board) -> Point:
    """The largest room, or else the middle."""
    rooms = [shape for floor in board.floors if floor.room and (shape := shape_of(floor)).area]
    if not rooms:
        return between((0, 0), board.size)
    inside = max(rooms, key=lambda room: room.area).representative_point()
    return inside.x, inside.y
