"""An order carried out in advance, to say how long it takes and how it ends."""

from typing import NamedTuple

from lanik_qt.model.blocks import Stop
from lanik_qt.model.keeping import kept_with_its_map
from lanik_qt.model.units import Order
from lanik_qt.rules.dice import SeededDice
from lanik_qt.rules.lanik.war import orders
from lanik_qt.rules.lanik.war.field import HOLD, Fray, War
from lanik_qt.rules.lanik.war.march import March, moves_on, stands_to_shoot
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
        self.gone: set[int] = set()  # friends past the limit, who are taken to have left

    def under_way(self, other: int) -> bool:
        """Whether that is a friend who is to move."""
        friend = not self.fray.bodies[self._id].opposes(self.fray.bodies[other])
        return friend and (other in self._company or moves_on(self.fray, other))

    def catch_up(self, other: int) -> bool:
        """Brings a friend to where he would be by now. Returns whether that was still to do."""
        if other in self._marching or not self.under_way(other):
            return False
        if len(self._marching) >= _MOST_FRIENDS:
            self.gone.add(other)
            return True
        if path := self._company.get(other):
            self.fray.give(other, orders.dragged(self._war, other, path, alone=False))
        self._marching.insert(0, other)
        for _ in range(self._turn):
            self._march_on(other)
        return True

    def _march_on(self, friend: int) -> None:
        if moves_on(self.fray, friend):
            _FriendsMarch(self, friend).carry_out()

    def play(self) -> Rehearsed:
        fray, id, far = self.fray, self._id, 0.0
        for turn in range(1 + fray.unit(id).reforming, _MOST_TURNS + 1):
            self._turn, before = turn, self._state()
            for friend in self._marching:
                self._march_on(friend)
            _OwnMarch(self, id).carry_out()
            met = next((n for one, n in fray.run_ups if one == id and n in fray.touching(id)), None)
            over = fray.order(id) == HOLD or stands_to_shoot(fray, id)
            if met or over or before == self._state():
                return Rehearsed(fray, turn, met, crowded=bool(self._marching))
            recover(fray, id, ridden_down=False)
            far += fray.marched.pop(id, 0)
        return Rehearsed(fray, _MOST_TURNS, pace=far / _MOST_TURNS)

    def _state(self) -> list[object]:
        ids = self._id, *self._marching
        return [(self.fray.blocks[id], self.fray.unit(id).climbing) for id in ids]


class _March(March):
    def __init__(self, rehearsal: _Rehearsal, id: int) -> None:
        super().__init__(rehearsal.fray, id)
        self._rehearsal = rehearsal


class _OwnMarch(_March):
    def _stops(self, other: int) -> bool:
        return other not in self._rehearsal.gone and super()._stops(other)

    def _advance(self, degrees: float, far: float, *, files_by: bool) -> Stop:
        while True:
            stop = super()._advance(degrees, far, files_by=files_by)
            if not (stop.block and self._rehearsal.catch_up(stop.block)):
                return stop


class _FriendsMarch(_March):
    """It is not rehearsed so closely: whoever else is to move will have gone."""

    def _stops(self, other: int) -> bool:
        return super()._stops(other) and not self._rehearsal.under_way(other)


@kept_with_its_map(2)
def rehearsed(war: War, id: int, order: Order, company: Company) -> Rehearsed:
    """Its enemies stay where they are."""
    rehearsal = _Rehearsal(war, id, order, company)
    return Rehearsed(rehearsal.fray, 1) if war.pinning(id) and not order.way else rehearsal.play()


def in_turns(count: int) -> str:
    return f"{count} turn{'s' * (count > 1)}"
