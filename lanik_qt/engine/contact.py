"""A stretch of a battle line, played man by man on a map of its own."""

import math
from collections.abc import Iterator

import shapely
from msgspec.structs import replace
from shapely.affinity import translate

from lanik_qt.engine import editing, mapping
from lanik_qt.engine.fog import Memory, patches_of
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.geometry.cropping import cropped
from lanik_qt.model.blocks import Block
from lanik_qt.model.errors import BadInput
from lanik_qt.model.plane import Point, ahead, between
from lanik_qt.model.reports import Report
from lanik_qt.model.state import Fighter, Game, Mind, Site
from lanik_qt.model.units import Post
from lanik_qt.rules.play import Play

_FILES, _RANKS = 8, 2
_ELBOW = 1.15  # spaces
_HALF_GAP, _PARAPET = 0.2, 0.9  # metres


def battle_of(game: Game) -> int | None:
    """The map that the one in play was opened from."""
    sites = (one.post.site for one in game.fighters.values() if one.post)
    return next((site for site in sites if site in game.other_sites), None)


def open_contact(play: Play, surveyor: Surveyor, a: int, b: int) -> None:
    game, survey = play.game, surveyor.measure(play.game)
    apart = (game.fighters[id].post for id in (a, b))
    out = any(survey.bodies[id].fallen for id in (a, b)) or any(p and p.unit for p in apart)
    if out or not (
        game.embattled and (touch := survey.battlefield((a, b)).touches().get(a, {}).get(b))
    ):
        raise BadInput("Select a unit that is in contact with the enemy.")
    away = (one.post for site in game.other_sites.values() for one in site.fighters.values())
    if any(post and post.site == game.site and post.unit in (a, b) for post in away):
        raise BadInput("That unit is fighting man by man already. Fold that map back first.")
    middle, men = between(*touch.ends), list[Fighter]()
    if footholds := surveyor.ruleset.warfare.footholds(play, a, b):
        block = survey.bodies[a].as_block
        way = block.facing + block.side_toward(middle)
        walls = survey.battlefield(()).walls_ahead(start := ahead(middle, way, -5), way, 10)
        middle = ahead(start, way, walls[0]) if walls else middle
    for id in (a, b):
        more = (footholds[id],) if footholds else ()
        for one in _band(game, surveyor, game.fighters[id], middle):
            new = one.id or game.next_id + len(men)
            men.append(replace(one, id=new, modifiers=(*one.modifiers, *more)))
    widest = max(max(surveyor.ruleset.warfare.space(game.fighters[id])) for id in (a, b))
    wide, high = 22 * max(1.0, widest / 2), 15 * max(1.0, widest / 2)
    x, y = round(middle[0] - wide / 2), round(middle[1] - high / 2)
    board = cropped(game.board, shapely.box(x, y, x + wide, y + high))
    if footholds:  # the fight is at the top of the wall, over its parapet
        low = (wall if wall.prop else replace(wall, height=_PARAPET) for wall in board.walls)
        board = replace(board, walls=tuple(low))
    name = f"{game.fighters[a].name} against {game.fighters[b].name}"[:200]
    opened = {door.points[0] for door in game.board.doors if door.id in game.open_doors}
    doors = (
        d.id
        for d in board.doors
        if any(math.dist((d.points[0][0] + x, d.points[0][1] + y), at) < 0.01 for at in opened)
    )
    editing.take_off(play, [one.id for one in men if one.id in game.fighters])
    site = Site(replace(board, name=name), wind=game.wind, light=game.light, fog=game.fog)
    revealed = Memory().area(tuple(patch for patch in game.patches if not patch.explored)).shape
    patches = patches_of(translate(revealed, -x, -y) & shapely.box(0, 0, wide, high))
    mapping.found(play, replace(site, open_doors=frozenset(doors), patches=patches))
    men = [replace(one, at=(round(one.at[0] - x, 3), round(one.at[1] - y, 3))) for one in men]
    editing.set_down(play, surveyor, men, None)
    play.reports[-1] = Report("gm", f"{name}, man by man", "Battle > Fold it back ends it.")


def _band(game: Game, surveyor: Surveyor, host: Fighter, middle: Point) -> list[Fighter]:
    """Its heroes stand in the middle of the front rank. Its men have no ids yet."""
    ruleset, bodies = surveyor.ruleset, surveyor.measure(game).bodies

    def away(one: Fighter, post: Post) -> Fighter:
        one = replace(
            one, post=replace(post, site=game.site, stood=one.at), order=None, mind=Mind()
        )
        return ruleset.off_the_field(one)

    if not (unit := host.unit):
        return [away(host, host.post or Post("champion"))]
    heroes = [
        away(one, one.post)
        for one in game.fighters.values()
        if one.post and one.post.unit == host.id and not bodies[one.id].fallen
    ]
    man = away(
        ruleset.warfare.one_of(host, surveyor.measure(game).terrain.house), Post("soldier", host.id)
    )
    man = replace(man, automatic=man.automatic or host.routed)  # a rout takes no orders
    hurt = [*unit.hurt, *[0] * _FILES * _RANKS][: min(unit.men, _FILES * _RANKS)]
    men = [replace(man, name=f"{host.name[:190]} {n}", wounds=w) for n, w in enumerate(hurt, 1)]
    places = _places(
        bodies[host.id].as_block, ruleset.warfare.space(host), bodies[host.id].width, middle
    )
    return [
        replace(one, at=at, facing=host.facing, routed=host.routed)
        for one, at in zip([*heroes, *men], places, strict=False)
    ]


def _places(block: Block, space: Point, width: float, middle: Point) -> Iterator[Point]:
    """Rank after rank from the line of contact, each from its middle outward."""
    back = block.facing + block.side_toward(middle) + 180
    first = width / 2 + _HALF_GAP
    aside = sorted((n - (_FILES - 1) / 2 for n in range(_FILES)), key=abs)
    for rank in range(1000):
        row = ahead(middle, back, first + rank * space[1] * _ELBOW)
        yield from (ahead(row, back + 90, n * space[0] * _ELBOW) for n in aside)


def fold_back(play: Play, surveyor: Surveyor) -> None:
    """All but the units' own men go to the battle, so that no one is lost with the map."""
    game, ruleset = play.game, surveyor.ruleset
    if (site := battle_of(game)) is None:
        raise BadInput(mapping.held_up(game) or "This map was not opened from a battle.")
    there, bands, back = game.other_sites[site].fighters, dict[int, list[Fighter]](), []
    places = (one.post.stood for one in game.fighters.values() if one.post)
    near = next(filter(None, places), (0.0, 0.0))
    for one in game.fighters.values():
        post, at = (
            one.post and replace(one.post, site=None, stood=None),
            one.post and one.post.stood,
        )
        if post and post.unit in there:
            bands.setdefault(post.unit or 0, []).append(one)
        if not one.from_the_ranks:
            post = post if post and post.unit in there else post and post.apart()
            home = replace(one, at=at or near, post=post, routed=False, mind=Mind())
            back.append(ruleset.unbidden(ruleset.off_the_field(home)))
    after = game.turned_to(site)
    play.restart(
        replace(after, other_sites={n: s for n, s in after.other_sites.items() if n != game.site})
    )
    play.tell(Report("gm", f"{game.site_name(game.site)} is folded back"))
    editing.set_down(play, surveyor, back, None)
    if play.embattled:
        ruleset.warfare.rejoin(play, bands)
    else:
        editing.take_off(play, ())
