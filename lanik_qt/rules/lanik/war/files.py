"""A few files of two front ranks, fought blow by blow. They stand for all the others."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

SAMPLE = 12
_GAP = -1


class Edge(NamedTuple):
    """Of one unwounded man over another."""

    needed: int
    lead: int
    rate: float = 1.0  # the share of his blows that he gets to make


class Rank:
    def __init__(self, wounds: list[int], health: int, reserves: int) -> None:
        self.wounds, self.health, self.reserves, self.fallen = wounds, health, reserves, 0
        self._filling: list[int] = []

    def take(self, damage: list[int]) -> None:
        """A gap stands open for one segment, and then a reserve steps up."""
        wounds, filled, self._filling = self.wounds, self._filling, []
        for n, amount in enumerate(damage):
            if amount and wounds[n] != _GAP:
                wounds[n] += amount
                if wounds[n] >= self.health:
                    wounds[n], self.fallen = _GAP, self.fallen + 1
                    if self.reserves > 0:
                        self.reserves -= 1
                        self._filling.append(n)
        for n in filled:
            wounds[n] = 0

    def facing(self, place: int) -> int | None:
        """Whom one who stands opposite that place fights. With no one to wait for, a neighbour."""
        wounds = self.wounds
        if wounds[place] != _GAP:
            return place
        if place in self._filling:
            return None
        near = (n for n in (place - 1, place + 1) if 0 <= n < len(wounds) and wounds[n] != _GAP)
        return next(near, None)

    @property
    def standing(self) -> list[int]:
        return [wounds for wounds in self.wounds if wounds != _GAP]


def _blow(random: Callable[[], float], edge: Edge, own: int, other: int) -> int:
    """As `rolls` has it, with the rough wound penalty."""
    shift = other // 3 - own // 3
    needed = edge.needed + shift
    if random() * 20 >= (1 if needed < 1 else 19 if needed > 19 else needed) * edge.rate:
        return 0
    lead = edge.lead + shift
    return int(random() * lead) + 1 if lead > 0 else int(random() * (2 - lead) < 1)


def _blows(
    dice: Random, edge: Edge, own: Rank, other: Rank, barred: list[int] | None = None
) -> list[int]:
    random, damage, step = dice.random, [0] * len(other.wounds), len(other.wounds) / len(own.wounds)
    for n, wounds in enumerate(own.wounds if edge.rate else ()):
        if wounds != _GAP and not (barred and barred[n]):
            place = other.facing(int(n * step + random() * step) if step > 1 else int(n * step))
            if place is not None:
                damage[place] += _blow(random, edge, wounds, other.wounds[place])
    return damage


def collide(dice: Random, a: Rank, b: Rank, edges: tuple[Edge, Edge], first: int | None) -> None:
    """A charge. The longer weapon strikes first, and whom it hurts does not strike back."""
    if first is None:
        melee(dice, a, b, edges, 1)
        return
    one, other = (a, b) if first == 0 else (b, a)
    hurt = _blows(dice, edges[first], one, other)
    one.take(_blows(dice, edges[1 - first], other, one, hurt))
    other.take(hurt)


def melee(dice: Random, a: Rank, b: Rank, edges: tuple[Edge, Edge], segments: int) -> None:
    """All strike at once, but for those who have just taken damage."""
    on_a = on_b = None
    if any(a.wounds) or any(b.wounds):  # the turn before ended with such blows
        on_b, on_a = _blows(dice, edges[0], a, b), _blows(dice, edges[1], b, a)
    for _ in range(segments):
        on_b, on_a = _blows(dice, edges[0], a, b, on_a), _blows(dice, edges[1], b, a, on_b)
        a.take(on_a)
        b.take(on_b)


def duels(dice: Random, a: Rank, b: Rank, edges: tuple[Edge, Edge], segments: int) -> None:
    """Man against man: one attacks, and keeps the attack for as long as he does damage."""
    random, ranks, count = dice.random, (a, b), len(a.wounds)
    lean = (edges[0].needed - edges[1].needed) / 24
    turns = [
        int(random() > 0.5 + lean + (y - x) / 20) for x, y in zip(a.wounds, b.wounds, strict=True)
    ]
    for _ in range(segments):
        damage = [0] * count, [0] * count
        for n, turn in enumerate(turns):
            paired = _GAP not in (a.wounds[n], b.wounds[n])
            turn = turn if paired else int(a.wounds[n] == _GAP)
            own, other = ranks[turn], ranks[1 - turn]
            if own.wounds[n] != _GAP and (place := other.facing(n)) is not None:
                dealt = _blow(random, edges[turn], own.wounds[n], other.wounds[place])
                damage[1 - turn][place] += dealt
                turns[n] = turn if dealt else 1 - turn
        a.take(damage[0])
        b.take(damage[1])
