"""What a player's laptop is told of a fighter. All that is not listed here stays with the GM."""

import math
from collections.abc import Container

from msgspec.structs import replace

from lanik_qt.model.state import Fighter, House
from lanik_qt.model.units import MOST_MEN, Post, Unit
from lanik_qt.rules.lanik.gear import ON_FOOT, Mount, Weapon
from lanik_qt.rules.lanik.health import damage_taken, flight, is_out
from lanik_qt.rules.lanik.sheet import LanikSheet, sheet_of
from lanik_qt.rules.lanik.standing import NO_ONE, Standing, Stare, standing_of

_ANY_RANGE = 100.0
_NAMING = ("foe", "aim", "quarry", "declared")


def outward(fighter: Fighter, house: House) -> Fighter:
    """His health is in thirds, and he has no skill."""
    sheet, standing, out = sheet_of(fighter), standing_of(fighter), is_out(fighter, house)
    thirds = math.ceil(3 * max(0, sheet.health - damage_taken(fighter)) / sheet.health)
    mount = Mount(size=sheet.mount.size, wings=flight(fighter)) if sheet.mounted else ON_FOOT
    seen = LanikSheet(
        health=3,
        style=sheet.style if sheet.style in ("phalanx", "close", "artillery") else "duel",
        weapon=_to_look_at(sheet.weapon),
        sidearm=_to_look_at(sheet.hand_weapon),
        mount=mount,
        wings=flight(fighter),
        emblem=sheet.emblem,
        knocked_out=int(out and thirds > 0),
        fights_on=not (out or thirds),
        stunned=min(1, sheet.stunned),
        busy=min(1, sheet.busy),
        asleep=sheet.asleep,
        surprised=sheet.surprised,
        under_water=sheet.under_water,
        surrendered=sheet.surrendered,
    )
    doing = Standing(
        foe=standing.foe,
        role=standing.role,
        arrived=standing.arrived,
        reeling=standing.reeling,
        switched=standing.switched,
        grips=standing.grips,
        holding=standing.holding and standing.foe is not None,
        fleeing=standing.fleeing,
        stare=standing.stare and Stare(standing.stare.rival),
        struck=standing.struck,
        spent=standing.spent,
        sprung=standing.sprung,
        staggered=standing.staggered,
    )
    unit, post = fighter.unit and _ranks(fighter.unit), fighter.post
    post = post and Post(post.rank, post.unit, site=post.site)
    return replace(fighter, sheet=seen, status=doing, wounds=3 - thirds, unit=unit, post=post)


def _ranks(unit: Unit) -> Unit:
    """Of its full strength they learn what its block shows: files and ranks."""
    thirds = math.ceil(3 * unit.men / (whole := max(unit.men, unit.muster)))
    whole = min(MOST_MEN, min(unit.files, whole) * unit.ranks)
    men = math.ceil(whole * thirds / 3)
    return Unit(men, whole, unit.files, unit.formation, unit.cohesion, gone=unit.gone)


def _to_look_at(weapon: Weapon) -> Weapon:
    return Weapon(
        length=weapon.length,
        motion=weapon.motion,
        range=weapon.range and _ANY_RANGE,
        thrown=weapon.thrown,
        crew=min(1, weapon.crew),
        emblem=weapon.emblem,
    )


def among(fighter: Fighter, known: Container[int]) -> Fighter:
    if (post := fighter.post) and post.unit and post.unit not in known:
        fighter = replace(fighter, post=replace(post, unit=None))
    if (order := fighter.order) and order.target and order.target not in known:
        fighter = replace(fighter, order=None)
    old = standing_of(fighter)
    new = replace(
        old,
        **{key: None for key in _NAMING if (id := getattr(old, key)) and id not in known},
        switched=old.switched if old.switched and old.switched[0] in known else None,
        stare=old.stare if old.stare and old.stare.rival in known else None,
        grips=tuple((id if id in known else NO_ONE, points) for id, points in old.grips),
        struck=tuple(id if id in known else NO_ONE for id in old.struck),
        wounded=tuple(id for id in old.wounded if id in known),
        later=(),
    )
    return fighter if new == old else replace(fighter, status=new)
