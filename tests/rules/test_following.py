"""A judge who takes over from the last one must say what a new one would."""

import random

import pytest
from msgspec.structs import replace

from arena import Arena, hero, orc
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.rules.lanik.standing import Standing


def two_hosts(dice):
    """Long lines in contact, with gaps, rear ranks and stragglers. Or else a press of men."""
    formed, shift, men = dice.random() < 0.8, dice.choice([0, 0.5, dice.random()]), []
    for rank, y in enumerate((2.2, 3.3, 4.8, 5.9)):
        make, facing = (hero, 90) if rank < 2 else (orc, 270)
        style = "phalanx" if formed and dice.random() < 0.85 else "melee"
        keys = {"style": style, "facing": facing, "weapon": dice.choice(["spear", "longsword"])}
        for x in range(3, 28):
            if dice.random() < 0.93:
                men.append(make(f"{rank} {x}", x + shift * (rank > 1), y, **keys))
    loose = (dice.choice([hero, orc])(f"L{n}", 1 + 6 * n, 8) for n in range(5))
    return Arena(*men, *loose, size=[40, 20]).game


def changed(game, dice):
    ids = list(game.fighters)
    one = game.fighters[dice.choice(ids if dice.random() < 0.4 else ids[-5:])]
    other = dice.choice(ids)
    near = min(ids, key=lambda id: dice.random() + abs(game.fighters[id].at[0] - one.at[0]))
    fields = dice.choice(
        [
            {"at": (dice.uniform(1, 30), dice.choice([1.1, 4.05, 7, dice.uniform(0, 8)]))},
            {"at": (game.fighters[other].at[0] + 0.5, dice.choice([1, 7.1]))},
            {"at": (one.at[0] + dice.uniform(-0.3, 0.3), one.at[1] + dice.uniform(-0.3, 0.3))},
            {"facing": dice.uniform(0, 360)},
            {"wounds": dice.choice([0, 99])},
            {"status": Standing(declared=near)},
            {"status": Standing(foe=near, struck=(near,))},
        ]
    )
    return replace(game, fighters=game.fighters | {one.id: replace(one, **fields)})


@pytest.mark.parametrize("seed", range(12))
def test_a_change_in_a_long_battle_line(seed):
    game = two_hosts(dice := random.Random(seed))
    surveyor, judge = Surveyor(game), None
    for _ in range(25):
        survey, judge = surveyor.read(game, judge)
        measured, fresh = Surveyor(game).read(game)
        assert survey.lines == measured.lines
        assert (judge.agenda(), judge.overview()) == (fresh.agenda(), fresh.overview())
        game = changed(game, dice)
