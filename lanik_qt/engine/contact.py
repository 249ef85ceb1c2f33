"""A stretch of a battle line, played man by man on a map of its own."""

import math
from collections.abc import Iterator

import shapely
from msgspec.structs import replace

from lanik_qt.engine import editing, mapping
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.geometry.cropping import cropped
from lanik_qt.model.blocks import Block, Touch
from lanik_qt.model.errors import BadInput
from lanik_qt.model.plane import Point, ahead, between
from lanik_qt.model.reports import Report
from lanik_qt.model.state import Fighter, Game, Mind, Site
from lanik_qt.model.units import Post
from lanik_qt.rules.play import Play

_FILES, _RANKS = 8, 2
_ELBOW, _HALF_GAP = 1.15, 0.2  # in spaces; in metres


def battle_of(game: Game) -> int | None:
    """The map that the one in play was opened from."""
    sites = (one.post.site for one in game.fighters.values() if one.post)
    return next((site for site in sites if site in game.other_sites), None)


def open_contact(play: Play, surveyor: Surveyor, a: int, b: int) -> None:
    game, survey = play.game, surveyor.measure(play.game)
    if not (touch := survey.battlefield((a, b)).touches().get(a, {}).get(b)) or any(
        survey.bodies[id].fallen for id in (a, b)
    ):
        raise BadInput("Select a unit that is in contact with the enemy.")
    middle, men = between(*touch.ends), list[Fighter]()
    for id in (a, b):
        band = _band(game, surveyor, game.fighters[id], touch)
        men += (replace(one, id=one.id or game.next_id + len(men)) for one in band)
    widest = max(max(surveyor.ruleset.warfare.space(game.fighters[id])) for id in (a, b))
    wide, high = 28 * max(1.0, widest / 2), 20 * max(1.0, widest / 2)
    x, y = round(middle[0] - wide / 2), round(middle[1] - high / 2)
    board = cropped(game.board, shapely.box(x, y, x + wide, y + high))
    name = f"{game.fighters[a].name} against {game.fighters[b].name}"[:200]
    opened = {door.points[0] for door in game.board.doors if door.id in game.open_doors}
    doors = (
        d.id
        for d in board.doors
        if any(math.dist((d.points[0][0] + x, d.points[0][1] + y), at) < 0.01 for at in opened)
    )
    editing.take_off(play, [one.id for one in men if one.id in game.fighters])
    site = Site(replace(board, name=name), wind=game.wind, light=game.light, fog=game.fog)
    mapping.found(play, replace(site, open_doors=frozenset(doors)))
    men = [replace(one, at=(round(one.at[0] - x, 3), round(one.at[1] - y, 3))) for one in men]
    editing.set_down(play, surveyor, men, None)
    play.reports[-1] = Report("gm", f"{name}, man by man", "Battle > Fold it back ends it.")


def _band(game: Game, surveyor: Surveyor, host: Fighter, touch: Touch) -> list[Fighter]:
    """Its heroes stand in the middle of the front rank. Its men have no ids yet."""
    ruleset, bodies = surveyor.ruleset, surveyor.measure(game).bodies

    def away(one: Fighter, post: Post) -> Fighter:
        one = replace(one, post=replace(post, site=game.site), order=None, mind=Mind())
        return ruleset.off_the_field(one)

    if not (unit := host.unit):
        return [away(host, host.post or Post("champion"))]
    heroes = [
        away(one, one.post)
        for one in game.fighters.values()
        if one.post and one.post.unit == host.id and not bodies[one.id].fallen
    ]
    man = away(replace(host, id=0, unit=None), Post("soldier", host.id))
    hurt = [*unit.hurt, *[0] * _FILES * _RANKS][: min(unit.men, _FILES * _RANKS)]
    men = [replace(man, name=f"{host.name[:190]} {n}", wounds=w) for n, w in enumerate(hurt, 1)]
    places = _places(
        bodies[host.id].as_block, ruleset.warfare.space(host), bodies[host.id].width, touch
    )
    return [
        replace(one, at=at, facing=host.facing, routed=host.routed)
        for one, at in zip([*heroes, *men], places, strict=False)
    ]


def _places(block: Block, space: Point, width: float, touch: Touch) -> Iterator[Point]:
    """Rank after rank from the line of contact, each from its middle outward."""
    middle = between(*touch.ends)
    back = block.facing + block.side_toward(middle) + 180
    first = width / 2 + (max(0, *block.outside(middle)) if touch.walled > touch.open else _HALF_GAP)
    aside = sorted((n - (_FILES - 1) / 2 for n in range(_FILES)), key=abs)
    for rank in range(1000):
        row = ahead(middle, back, first + rank * space[1] * _ELBOW)
        yield from (ahead(row, back + 90, n * space[0] * _ELBOW) for n in aside)


def fold_back(play: Play, surveyor: Surveyor) -> None:
    """All but the units' own men go to the battle, so that no one is lost with the map."""
    game, ruleset = play.game, surveyor.ruleset
    if (site := battle_of(game)) is None:
        raise BadInput("This map was not opened from a battle.")
    there, bands, back = game.other_sites[site].fighters, dict[int, list[Fighter]](), []
    for one in game.fighters.values():
        post = one.post and replace(one.post, site=None)
        if post and post.unit in there:
            bands.setdefault(post.unit or 0, []).append(one)
        if not (post and post.rank == "soldier"):
            post = post if post and post.unit in there else post and post.apart()
            back.append(ruleset.off_the_field(replace(one, post=post, routed=False, mind=Mind())))
    after = game.turned_to(site)
    play.restart(
        replace(after, other_sites={n: s for n, s in after.other_sites.items() if n != game.site})
    )
    play.tell(Report("gm", f"{game.site_name(game.site)} is folded back"))
    blocks = [surveyor.measure(play.game).bodies[id].as_block for id in bands]
    at = blocks[0].place(blocks[0].depth / 2 + 1) if blocks else between((0, 0), after.board.size)
    editing.set_down(play, surveyor, [replace(one, at=at) for one in back], None)
    if play.embattled:
        ruleset.warfare.rejoin(play, bands)
    else:
        editing.take_off(play, ())
