"""Falls from a height. None of these games has a rule for them, so the numbers are house."""

from typing import Any

from lanik_qt.model.plane import SLACK
from lanik_qt.model.state import MOST_WOUNDS
from lanik_qt.rules.dice import Throw
from lanik_qt.rules.rounds.bout import Bout

_SIDES, _METRES_A_DIE, _MOST_DICE = 6, 3.0, 20


def bring_down(bout: Bout[Any, Any]) -> None:
    """All who are aloft and out of the fight. No dice are rolled for the dead or wrecked."""
    play = bout.play
    for id, one in list(bout.fighters.items()):
        if not one.aloft or one.enters or bout.up(id):
            continue
        height = one.elevation - one.ground
        count = min(_MOST_DICE, int((height + SLACK) / _METRES_A_DIE))
        count *= not bout.rules.condition(one, bout.house).gone
        prompt = f"Damage to {one.name} from the fall"
        damage = sum(
            play.dice.roll(Throw((id, -1), f"fall {n}", _SIDES, prompt)) for n in range(count)
        )
        play.change(id, elevation=one.ground, wounds=min(MOST_WOUNDS, one.wounds + damage))
        words = f"falls {bout.terms.far(height)}" + f", and takes {damage}" * bool(damage)
        bout.say(id, words, f"{count}d{_SIDES} (house)." * bool(count), kind="fall")
