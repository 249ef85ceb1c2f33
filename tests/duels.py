"""A duel for wounds as the rulebook tells it, in icepool. It shares no code with the app."""

from functools import cache
from typing import NamedTuple

from icepool import Die, d, d6, d20, map


class Duellist(NamedTuple):
    health: int
    attack: int
    defense: int
    damage_attack: int
    damage_defense: int
    size: int = 3


# The worked duel of the rulings.
WORKED = Duellist(14, 8, 8, 13, 7), Duellist(11, 7, 9, 9, 7)


def damage(own, other, own_wounds, other_wounds):
    edge = other_wounds // 3 - own_wounds // 3
    return _blow(
        10 + own.attack - other.defense + edge, own.damage_attack - other.damage_defense + edge
    )


@cache
def _blow(needed, lead):
    hit = d(lead) if lead > 0 else (2 - d(2 - lead)).clip(0, None)
    return d20.map(lambda roll: hit if roll == 1 or (roll < 20 and roll <= needed) else 0)


def ends(a, b):
    """The chances that A wins, that B does, and that both fall."""

    def segment(wa, wb, turn):
        if wa >= a.health or wb >= b.health:
            return min(wa, a.health), min(wb, b.health), "over"
        by_a, by_b = damage(a, b, wa, wb), damage(b, a, wb, wa)
        if turn == "a":
            return by_a.map(lambda n: (wa, wb + n, "a" if n else "b"))
        if turn == "b":
            return by_b.map(lambda n: (wa + n, wb, "b" if n else "a"))
        if turn == "both":
            return map(lambda x, y: (wa + y, wb + x, _next(x, y)), by_a, by_b)
        lead = d6 - d6 + a.size + a.attack - wa // 3 - (b.size + b.attack - wb // 3)
        return lead.map(lambda n: (wa, wb, "a" if n > 0 else "b" if n < 0 else "both"))

    final = Die([(0, 0, "roll")]).map(segment, star=True, repeat="inf")
    fallen = final.map(lambda wa, wb, _: (wa >= a.health, wb >= b.health), star=True)
    return [float(fallen.probability(end)) for end in ((False, True), (True, False), (True, True))]


def _next(by_a, by_b):
    return "roll" if bool(by_a) == bool(by_b) else "a" if by_a else "b"
