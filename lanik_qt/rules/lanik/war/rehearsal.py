"""An order carried out in advance, to say how long it takes and how it ends."""

from typing import NamedTuple

from lanik_qt.model.keeping import kept_with_its_map
from lanik_qt.model.units import Order
from lanik_qt.rules.dice import SeededDice
from lanik_qt.rules.lanik.war.field import HOLD, Fray, War
from lanik_qt.rules.lanik.war.march import March, moves_on
from lanik_qt.rules.lanik.war.turn import recover
from lanik_qt.rules.play import Play

_MOST_TURNS = 10  # so that a drag stays quick


class Rehearsed(NamedTuple):
    field: Fray  # at its end
    turns: int
    met: int | None = None  # the enemy whom it ran into
    pace: float | None = None  # its metres to a turn, if it is still under way


class _Drilled(Fray):
    """Every check is passed, so that no roll is given away."""

    def passes(self, needed: int) -> bool:
        return True


class _March(March):
    def _stops(self, other: int) -> bool:
        """Friends who are on their way will have gone."""
        friend = not self.fray.bodies[self.id].opposes(self.fray.bodies[other])
        return super()._stops(other) and not (friend and moves_on(self.fray, other))


@kept_with_its_map(2)
def rehearsed(war: War, id: int, order: Order) -> Rehearsed:
    """Its enemies stay where they are."""
    dice, survey = SeededDice(war.game, {}), war.survey
    play = Play(war.game, war.house, lambda _: survey, survey.height, dice, {})
    play.change(id, order=order, automatic=False)
    fray, far = _Drilled(play), 0.0
    if war.pinning(id) and not order.way:
        return Rehearsed(fray, 1)
    for turn in range(1 + war.unit(id).reforming, _MOST_TURNS + 1):
        before = fray.blocks[id], fray.unit(id).climbing
        _March(fray, id).carry_out()
        met = next((other for one, other in fray.run_ups if one == id), None)
        if met or fray.order(id) == HOLD or before == (fray.blocks[id], fray.unit(id).climbing):
            return Rehearsed(fray, turn, met)
        recover(fray, id, ridden_down=False)
        far += fray.marched.pop(id, 0)
    return Rehearsed(fray, _MOST_TURNS, pace=far / _MOST_TURNS)
