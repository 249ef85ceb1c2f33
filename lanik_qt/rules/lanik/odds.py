"""The exact odds of a duel for wounds.

It is a Markov chain of both fighters' wounds and who has the attack. Wounds only grow, so one pass
carries each state's probability forward.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from lanik_qt.rules.cards import Odds
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.hand import hand_blow, hand_kind
from lanik_qt.rules.lanik.health import damage_taken, helpless
from lanik_qt.rules.lanik.rolls import DamageRoll, break_chance
from lanik_qt.rules.lanik.scores import Blow
from lanik_qt.rules.lanik.sheet import Ills
from lanik_qt.rules.lanik.strike import INITIATIVE_DIE, initiative_parts
from lanik_qt.rules.lanik.turns import next_role, roles

_OPEN, _A, _B = range(3)  # who has the attack
_DICE = list(product(range(INITIATIVE_DIE), repeat=2))


class _Scores(NamedTuple):
    """Of one fighter with so many wounds."""

    needs: int  # against no defense
    defense: int
    damage_attack: int
    damage_defense: int
    initiative: int


def duel_odds(battle: Battle, a: int, b: int, most_states: int) -> Odds | str:
    if why := _inexact(battle, a, b) or _inexact(battle, b, a):
        return why
    left = [battle.sheet(id).health - damage_taken(battle.fighters[id]) for id in (a, b)]
    if left[0] * left[1] > most_states or max(left) > most_states // 10:
        return "they have too much health"
    attackers = roles(battle, battle.division.fight_of[a]) or ()
    if battle.standing(a).acted or battle.standing(b).acted:
        pairs = (a, b), (b, a)
        attackers = tuple(x for x, y in pairs if next_role(battle, battle, x, y) == "attack")
    elif len(attackers) == 2:
        return "they are about to strike together"
    of_a, of_b = zip(*_as_they_weaken(battle, a, b, max(left)), strict=True)
    first = _OPEN if not attackers else _A if attackers == (a,) else _B
    return _Chain(of_a[: left[0]], of_b[: left[1]], first).solve()


def _inexact(battle: Battle, id: int, foe: int) -> str | None:
    fighter, sheet, standing = battle.fighters[id], battle.sheet(id), battle.standing(id)
    fight, name = battle.division.together(id, foe), fighter.name
    if battle.game.options & {"fatigue", "gear_damage"}:
        return "fatigue or damage to gear is in play"
    if not (fight and fight.takes_turns and battle.may_strike(id, foe)):
        return "they do not trade blows in turn"
    if (kind := hand_kind(battle, id, foe)) != "wound":
        return f"{name} goes for {kind}"
    passing = (
        helpless(fighter) or battle.surprises(id, foe) or sheet.concussion or sheet.fatigue,
        sheet.ills != Ills() or battle.airless(id),
        sheet.fights_on or fighter.aloft or any(each.segments for each in fighter.modifiers),
        standing.grips or standing.unsteady or standing.pending or standing.later,
        standing.fleeing or standing.stare or standing.spent != battle.standing(foe).spent,
    )
    return f"{name}’s state will change in other ways than by wounds" if any(passing) else None


def _as_they_weaken(battle: Battle, a: int, b: int, most: int) -> Iterator[tuple[_Scores, ...]]:
    """Read off the blows that would be rolled."""

    def scores(own: Blow, other: Blow) -> _Scores:
        lead = sum(part.value for part in initiative_parts(battle.fighters[own.actor], own))
        totals = other.defense.total, own.damage_attack.total, other.damage_defense.total
        return _Scores(own.base + own.attack.total, *totals, lead)

    for more in range(most):
        hurt = {id: replace(one, wounds=one.wounds + more) for id, one in battle.fighters.items()}
        later = Battle(replace(battle.game, fighters=hurt), battle.survey, battle.house)
        forth, back = hand_blow(later, a, b), hand_blow(later, b, a)
        yield scores(forth, back), scores(back, forth)


def _harm(own: _Scores, other: _Scores) -> tuple[float, int]:
    """The chance that an attack does damage, which is then even from 1 to the number given."""
    roll = DamageRoll(own.damage_attack - other.damage_defense)
    return break_chance(own.needs - other.defense) * roll.most / roll.sides, roll.most


def _exchange(a: _Scores, b: _Scores) -> tuple[float, int, float, int, float, float]:
    ahead = [x + a.initiative - y - b.initiative for x, y in _DICE]
    first, tied = sum(n > 0 for n in ahead) / len(_DICE), ahead.count(0) / len(_DICE)
    return *_harm(a, b), *_harm(b, a), first, tied


class _Chain:
    def __init__(self, a: tuple[_Scores, ...], b: tuple[_Scores, ...], first: int) -> None:
        self._a, self._b = a, b
        # Damage is spread over a block of states, so only the block's corners are written.
        self._corners = [[[0.0] * (len(b) + 1) for _ in range(len(a) + 1)] for _ in range(3)]
        self._ends = [0.0, 0.0, 0.0]
        self._spread(first, 1.0, 0, 1, 0, 1)

    def _spread(self, turn: int, mass: float, top: int, high: int, left: int, wide: int) -> None:
        """Evenly over `high` counts of A's wounds and `wide` of B's."""
        bottom, right = min(top + high, len(self._a)), min(left + wide, len(self._b))
        a_stands, b_stands, ends = (bottom - top) / high, (right - left) / wide, self._ends
        ends[0] += mass * a_stands * (1 - b_stands)
        ends[1] += mass * b_stands * (1 - a_stands)
        ends[2] += mass * (1 - a_stands) * (1 - b_stands)
        each, above, below = mass / (high * wide), *(self._corners[turn][n] for n in (top, bottom))
        above[left] += each
        above[right] -= each
        below[left] -= each
        below[right] += each

    def solve(self) -> Odds:
        exchanges = {(a, b): _exchange(a, b) for a in set(self._a) for b in set(self._b)}
        sums, segments = [[0.0] * len(self._b) for _ in range(3)], 0.0
        for i, a in enumerate(self._a):
            across = [0.0, 0.0, 0.0]
            for j, b in enumerate(self._b):
                for turn in (_OPEN, _A, _B):
                    across[turn] += self._corners[turn][i][j]
                    sums[turn][j] += across[turn]
                p, a_die, q, b_die, first, tied = exchanges[a, b]
                # How often each case comes up before someone is hurt. A miss swaps the roles.
                rolls = sums[_OPEN][j] / (1 - tied * (1 - p) * (1 - q))
                to_a, to_b = sums[_A][j] + rolls * first, sums[_B][j] + rolls * (1 - first - tied)
                by_a = (to_a + to_b * (1 - q)) / (1 - (1 - p) * (1 - q))
                by_b, both = to_b + by_a * (1 - p), rolls * tied
                segments += by_a + by_b + both
                self._spread(_A, p * (by_a + both * (1 - q)), i, 1, j + 1, a_die)
                self._spread(_B, q * (by_b + both * (1 - p)), i + 1, b_die, j, 1)
                self._spread(_OPEN, both * p * q, i + 1, b_die, j + 1, a_die)
        a_wins, b_wins, both_fall = (max(0.0, round(end, 12)) for end in self._ends)
        return Odds(a_wins, b_wins, both_fall, round(segments, 9))
