"""Units on an open field, and what comes of many battles between them."""

from statistics import fmean

from msgspec.structs import replace

from arena import Arena
from lanik_qt.engine import clock
from lanik_qt.engine.runs import handed_over
from lanik_qt.engine.session import goes_on, standing_sides
from lanik_qt.rules.dice import SeededDice

NO_MORALE = {"breaking_morale": 0, "heavy_losses": 101, "leader_risk": 0, "weariness_step": 1000}


def unit(name, x, y, creature="Swordsman", men=200, **keys):
    """Those whose names start with a capital are the heroes’, and face east."""
    side, facing = ("heroes", 0) if name[0].isupper() else ("foes", 180)
    usual = {"name": name, "side": side, "at": [x, y], "facing": facing, "files": min(40, men)}
    return usual | {"creature": creature, "men": men} | keys


def single(name, x, y, creature="Swordsman", **keys):
    side = "heroes" if name[0].isupper() else "foes"
    return {"name": name, "side": side, "at": [x, y], "creature": creature} | keys


def battle(*all, house=None, **keys):
    top = {"units": [each for each in all if "men" in each], "house": house or {}}
    keys = {"size": [1000, 600], "fog": "off"} | keys
    return Arena(*(each for each in all if "men" not in each), top=top, **keys)


def ends(arena, runs, segments=200, *, played=True):
    """Each run’s last position, by the steps that a forecast takes."""
    start = handed_over(arena.game, arena.surveyor) if played else arena.game
    for seed in range(runs):
        game, surveyor = replace(start, seed=seed), arena.surveyor.fork()
        while goes_on(game, surveyor.measure(game)) and game.segment <= segments:
            clock.end_segment(play := surveyor.begin(game, SeededDice(game, {}), {}), surveyor)
            game = play.game
        yield game, surveyor.measure(game)


def wins(arena, runs=40, **keys):
    return fmean(standing_sides(survey) == {"heroes"} for _, survey in ends(arena, runs, **keys))


def lost(game, survey, side):
    own = [one for one in game.fighters.values() if one.side == side]
    return sum(
        one.unit.muster - one.unit.men if one.unit else survey.bodies[one.id].fallen for one in own
    )


def twenty_a_side(a, b, turns, runs):
    """The mean losses of each side as units, and then man by man. They meet in one rank."""
    units = battle(
        unit("A", 100, 100, a, 20, temperament="berserk"),
        unit("b", 102, 100, b, 20, temperament="berserk"),
        house=NO_MORALE,
    )
    men = battle(
        *(
            single(f"{name} {n}", x, 90 + 1.05 * n, kind, facing=facing, temperament="berserk")
            for name, x, kind, facing in (("A", 100, a, 0), ("b", 101.4, b, 180))
            for n in range(20)
        )
    )
    found = list(ends(units, 5 * runs, turns)), list(ends(men, runs, 5 * turns))
    return [
        [fmean(lost(*end, side) for end in each) for side in ("heroes", "foes")] for each in found
    ]
