"""Whatever a GM does, in any order, the game stays whole."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lanik_qt.rules.registry import GAMES
from random_gm import evening


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=settings().max_examples // 2)
@given(pick=st.randoms(use_true_random=True))
def test_undo_redo_saving_and_exporting_round_trip(tmp_path, game, pick):
    evening(game, pick, tmp_path, 70)
