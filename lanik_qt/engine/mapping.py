"""Changing the map, and keeping several in one game."""

import math
from collections.abc import Collection
from itertools import pairwise

import msgspec
from msgspec.structs import replace

from lanik_qt.engine import editing
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.model.board import FARTHEST, MOST_WALLS, Board
from lanik_qt.model.commands import Redraw, Visit
from lanik_qt.model.errors import BadInput
from lanik_qt.model.plane import Point, between
from lanik_qt.model.reports import Report
from lanik_qt.model.state import MOST_SEGMENTS, Fighter, Game, Mind, Site
from lanik_qt.model.units import Post
from lanik_qt.rules.play import Play

MOST_SITES = 200


def redraw(play: Play, surveyor: Surveyor, command: Redraw) -> None:
    game, board = play.scene, surveyor.ruleset.terms.fitted(command.board)
    if sum(len(wall.points) - 1 for wall in board.walls) > MOST_WALLS:
        raise BadInput(f"A map holds at most {MOST_WALLS:,} pieces of wall.")
    old = set(game.board.walls)
    new = replace(board, walls=tuple(wall for wall in board.walls if wall not in old))
    try:  # what could not be read back from a saved game must not get into one
        msgspec.json.decode(msgspec.json.encode(new), type=Board)
    except msgspec.ValidationError as error:
        raise BadInput(f"The map cannot be changed so: {error}.") from None

    def scaled(at: Point) -> Point:
        if max(map(abs, at)) * command.scale > FARTHEST:
            raise BadInput(f"That would put something more than {FARTHEST // 1000} km off.")
        return at[0] * command.scale, at[1] * command.scale

    play.set(
        board=board,
        open_doors=(game.open_doors | command.opened) & {d.id for d in board.doors if not d.locked},
        dropped=tuple(replace(thing, at=scaled(thing.at)) for thing in game.dropped),
        patches=game.patches if command.scale == 1 else (),
        overrides=game.overrides if command.scale == 1 else (),
        templates=game.templates if command.scale == 1 else (),
    )
    survey = surveyor.measure(play.game)
    play.set(dents=survey.still_there(replace(dent, at=scaled(dent.at)) for dent in game.dents))
    for id, fighter in play.fighters.items():
        at = scaled(fighter.at)
        if (at, ground := survey.height(at)) != (fighter.at, fighter.ground):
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


def held_up(game: Game) -> str:
    """Why no time may pass in this battle, if a contact of it is open."""
    for n, site in game.other_sites.items() if game.embattled else ():
        if any(one.post and one.post.site == game.site for one in site.fighters.values()):
            return f"“{game.site_name(n)}” is open man by man. Turn to that map, and fold it back."
    return ""


def visit(play: Play, surveyor: Surveyor, command: Visit) -> None:
    """Those who come along keep their sheets and wounds, and leave their fights behind."""
    if command.origin:
        play.restart(play.game.turned_to(command.origin))
    if command.ids:
        surveyor.ruleset.leave(play, command.ids)
    leaving = (
        replace(one, routed=False, mind=Mind(), order=None, post=_post_kept(one, command.ids))
        for one in map(play.fighters.__getitem__, command.ids)
    )
    party = list(map(surveyor.ruleset.off_the_field, leaving))
    for id in command.ids:
        if (one := play.fighters[id]).post and one.from_the_ranks:
            _leave_the_ranks(play, one.post)
    before = play.game
    editing.take_off(play, command.ids)
    surveyor.ruleset.set_right(play, before)
    left_in = play.scene.segment
    play.restart(play.game.turned_to(command.site))
    for n, one in enumerate(party):
        if one.enters:  # each map counts its own segments
            due = play.scene.segment + max(0, one.enters - left_in)
            party[n] = replace(one, enters=min(due, MOST_SEGMENTS))
    entry = command.at or between((0, 0), play.scene.board.size)
    # A flyer keeps his height above the ground.
    party = [
        replace(one, at=entry, ground=0.0, elevation=one.elevation - one.ground) for one in party
    ]
    for id in editing.set_down(play, surveyor, party, entry):
        text = f"{play.fighters[id].name} goes to {play.scene.site_name(command.site)}"
        play.tell(Report("gm", text, actor=id))
    if party:
        editing.take_off(play, ())  # where there is no battle there is no post


def _leave_the_ranks(play: Play, post: Post) -> None:
    """A man who is sent out of a contact would count both there and in his unit."""
    sites, number = play.scene.other_sites, post.site or 0
    if (site := sites.get(number)) and (host := site.fighters.get(post.unit or 0)) and host.unit:
        host = replace(host, unit=replace(host.unit, men=max(0, host.unit.men - 1)))
        site = replace(site, fighters=site.fighters | {host.id: host})
        play.set(other_sites=sites | {number: site})


def _post_kept(one: Fighter, along: Collection[int]) -> Post | None:
    if not one.post or one.post.site:
        return None
    return one.post if one.post.unit in along else one.post.apart()


def swing(play: Play, door: int, surveyor: Surveyor, by: int | None = None) -> None:
    game = play.game
    opens, survey = door not in game.open_doors, surveyor.measure(game)
    if opens and survey.walls.walls[door].locked:
        raise BadInput("The door is locked. Right-click it to unlock it, or to break it.")
    if not opens:
        for a, b in pairwise(survey.walls.walls[door].points):
            top = survey.height(a) + (survey.walls.walls[door].height or math.inf)
            if inside := [one for one in survey.crowd.near(a, b, -0.05) if one.elevation < top]:
                raise BadInput(f"{game.fighters[inside[0].id].name} stands in the doorway.")
    play.set(open_doors=game.open_doors ^ {door})
    verb = "opens" if opens else "closes"
    text = f"A door {verb}" if by is None else f"{game.fighters[by].name} {verb} a door"
    play.tell(Report("move", text, actor=by))
