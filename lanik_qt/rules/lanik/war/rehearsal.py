"""An order carried out in advance, to say how long it takes and how it ends."""

from typing import NamedTuple

from lanik_qt.model.blocks import Stop
from lanik_qt.model.keeping import kept_with_its_map
from lanik_qt.model.units import Order
from lanik_qt.rules.dice import SeededDice
from lanik_qt.rules.lanik.war import orders
from lanik_qt.rules.lanik.war.field import HOLD, Fray, War
from lanik_qt.rules.lanik.war.march import March, moves_on
from lanik_qt.rules.lanik.war.turn import recover
from lanik_qt.rules.play import Play
from lanik_qt.rules.protocol import Company

_MOST_TURNS, _MOST_FRIENDS = 10, 2  # so that a drag stays quick


class Rehearsed(NamedTuple):
    field: Fray  # at its end
    turns: int
    met: int | None = None  # the enemy whom it ran into
    pace: float | None = None  # its metres to a turn, if it is still under way
    crowded: bool = False  # it shares the way with friends, and the dice say who steps first


class _Drilled(Fray):
    """Every check is passed, so that no roll is given away."""

    def passes(self, needed: int) -> bool:
        return True


class _Rehearsal:
    """Of the friends who have orders, only those march whom it meets."""

    def __init__(self, war: War, id: int, order: Order, company: Company) -> None:
        dice, survey = SeededDice(war.game, {}), war.survey
        play = Play(war.game, war.house, lambda _: survey, survey.height, dice, {})
        play.change(id, order=order, automatic=False)
        self.fray, self._id, self._company = _Drilled(play), id, dict(company)
        self._war, self._turn = war, 0
        self._marching: list[int] = []
        self._passed: set[int] = set()

    def under_way(self, other: int) -> bool:
        return other in self._company or moves_on(self.fray, other)

    def gone(self, other: int) -> bool:
        return other in self._passed

    def _catch_up(self, friend: int) -> None:
        """Past the limit, a friend is taken to have gone."""
        if len(self._marching) >= _MOST_FRIENDS:
            self._passed.add(friend)
            return
        if path := self._company.get(friend):
            self.fray.give(friend, orders.dragged(self._war, friend, path, alone=False))
        self._marching.insert(0, friend)
        for _ in range(self._turn):
            self._march_on(friend)

    def _march_on(self, friend: int) -> None:
        if moves_on(self.fray, friend):
            _March(self, friend).carry_out()

    def meets(self, other: int) -> bool:
        """Returns whether he is a friend who is only now set going."""
        fray, known = self.fray, other in self._marching or other in self._passed
        if known or fray.bodies[self._id].opposes(fray.bodies[other]) or not self.under_way(other):
            return False
        self._catch_up(other)
        return True

    def play(self) -> Rehearsed:
        fray, id, far = self.fray, self._id, 0.0
        for self._turn in range(1 + fray.unit(id).reforming, _MOST_TURNS + 1):
            before = self._state()
            for friend in self._marching:
                self._march_on(friend)
            _March(self, id, leads=True).carry_out()
            met = next((n for one, n in fray.run_ups if one == id and n in fray.touching(id)), None)
            if met or fray.order(id) == HOLD or before == self._state():
                return Rehearsed(fray, self._turn, met, crowded=bool(self._marching))
            recover(fray, id, ridden_down=False)
            far += fray.marched.pop(id, 0)
        return Rehearsed(fray, _MOST_TURNS, pace=far / _MOST_TURNS)

    def _state(self) -> list[object]:
        ids = self._id, *self._marching
        return [(self.fray.blocks[id], self.fray.unit(id).climbing) for id in ids]


class _March(March):
    def __init__(self, rehearsal: _Rehearsal, id: int, *, leads: bool = False) -> None:
        super().__init__(rehearsal.fray, id)
        self._rehearsal, self._leads = rehearsal, leads

    def _stops(self, other: int) -> bool:
        """A friend's own way is not rehearsed so closely."""
        if not super()._stops(other) or self.fray.bodies[self.id].opposes(self.fray.bodies[other]):
            return super()._stops(other)
        return not (self._rehearsal.gone if self._leads else self._rehearsal.under_way)(other)

    def _advance(self, degrees: float, far: float, *, files_by: bool) -> Stop:
        while True:
            stop = super()._advance(degrees, far, files_by=files_by)
            if not (self._leads and stop.block and self._rehearsal.meets(stop.block)):
                return stop


@kept_with_its_map(2)
def rehearsed(war: War, id: int, order: Order, company: Company = ()) -> Rehearsed:
    """Its enemies stay where they are."""
    rehearsal = _Rehearsal(war, id, order, company)
    return Rehearsed(rehearsal.fray, 1) if war.pinning(id) and not order.way else rehearsal.play()
