"""Orders that a unit cannot carry out say so."""

import pytest

from arena import SPACE, wall
from armies import battle, unit
from lanik_qt.engine.session import best_attack
from lanik_qt.model.commands import Batter, Move
from lanik_qt.model.errors import BadInput

WALL = [wall((200, 0), (200, 600), height=6)]


def test_archers_are_not_set_on_those_whom_they_cannot_see():
    arena = battle(unit("Bows", 150, 300, "Archer"), unit("reserve", 240, 300), walls=WALL)
    assert best_attack(arena.judge, 1, 2).reason == "Nothing of it can be seen."
    with pytest.raises(BadInput, match="can be seen"):
        arena.submit(Move({1: ((150, 300), (240, 300))}))


def test_a_ram_gets_past_a_friend_who_stands_in_its_way():
    arena = battle(
        unit("Ram", 150, 300, "Battering ram", men=1), unit("Column", 165, 300), walls=WALL
    )
    arena.submit(Batter(1, (200, 300)))
    for _ in range(12):
        arena.submit(SPACE)
    assert any(line.startswith("Ram against the") for line in arena.said())
