"""Dice are handed in: seeded by the game, or typed from the real table."""

from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import NamedTuple, Protocol

from lanik_qt.model.reports import Report, StrikeId
from lanik_qt.model.state import Game


class Throw(NamedTuple):
    """One die that the rules call for. Within a segment, `strike` and `purpose` name it."""

    strike: StrikeId
    purpose: str
    sides: int
    prompt: str
    recalled: bool = False  # it fell before the GM set the result, so it is not asked for again


class Dice(Protocol):
    def roll(self, throw: Throw) -> int: ...


class SeededDice:
    """A throw's result depends on its name alone, so undoing and repeating changes nothing."""

    def __init__(self, game: Game, rerolls: Mapping[StrikeId, int]) -> None:
        self._salt = f"{game.seed + ((game.site - 1) << 53)} {game.segment}"
        self._rerolls = rerolls

    def roll(self, throw: Throw) -> int:
        name = f"{self._salt} {throw.strike} {throw.purpose} {self._rerolls.get(throw.strike, 0)}"
        return int.from_bytes(blake2b(name.encode(), digest_size=8).digest()) % throw.sides + 1


class RollNeeded(Exception):
    """The act waits for a die from the table."""

    def __init__(self, throw: Throw) -> None:
        super().__init__(throw.prompt)
        self.throw = throw
        self.told: Sequence[Report] = ()  # what the dice so far have done


# What was typed for each throw. None leaves that one to the app.
Rolls = Mapping[Throw, int | None]


class TypedDice:
    def __init__(self, typed: Rolls, app: Dice, *, ask: bool) -> None:
        self._typed, self._app, self._ask = typed, app, ask

    def roll(self, throw: Throw) -> int:
        if throw.recalled:
            throw = throw._replace(recalled=False)
        elif self._ask and throw.sides > 1 and throw not in self._typed:
            raise RollNeeded(throw)
        return self._typed.get(throw) or self._app.roll(throw)
