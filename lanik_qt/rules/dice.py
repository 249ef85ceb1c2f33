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
    shared: tuple[StrikeId, ...] = ()  # other strikes that it decides too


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
    """`fallen` are the dice of an act that is played again. They lie, whatever they now need."""

    def __init__(self, typed: Rolls, fallen: Rolls, app: Dice, *, ask: bool) -> None:
        self.thrown = {**fallen, **typed}
        self._lying = {throw[:3]: roll for throw, roll in fallen.items()}
        self._app, self._ask = app, ask

    def roll(self, throw: Throw) -> int:
        if throw not in self.thrown:
            if self._ask and throw.sides > 1 and throw[:3] not in self._lying:
                raise RollNeeded(throw)
            self.thrown[throw] = self._lying.get(throw[:3])
        return self.thrown[throw] or self._app.roll(throw)


def or_less(needed: int) -> str:
    return f"{needed} or less".replace("-", "−")


def or_more(needed: int) -> str:
    """What a die must show, as it reads after "needs"."""
    return f"{needed} or more" if needed > 1 else "any roll"
