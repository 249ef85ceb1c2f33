"""What one attack would do with each kind of damage."""

from collections.abc import Callable, Iterator, Mapping
from typing import cast

from lanik_qt.rules.cards import Choice
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.health import damage_taken
from lanik_qt.rules.lanik.kinds import KINDS, unsuitable
from lanik_qt.rules.lanik.rolls import break_chance
from lanik_qt.rules.lanik.scores import Blow
from lanik_qt.rules.lanik.sheet import DamageKind
from lanik_qt.rules.lanik.standing import Switch
from lanik_qt.rules.lanik.switch import WORDS

Spread = Mapping[int, float]


def choices(
    battle: Battle, blow: Blow, struck_as: Callable[[DamageKind], Blow]
) -> Iterator[Choice]:
    """In hand combat he is told why one of the book's five is not open to him."""
    for n, kind in enumerate(KINDS):
        if not (why := unsuitable(battle, blow.actor, blow.target, blow.style, kind)):
            other = blow if kind == blow.kind else struck_as(kind)
            spread = other.damage_roll.distribution(break_chance(other.needed))
            yield Choice(kind, round(1 - spread[0], 12), _effect(battle, other, spread))
        elif kind == blow.kind or (n < 5 and not blow.shot):
            yield Choice(kind, None, why)


def knock_out_chance(damage: int, health: int) -> float:
    """Half is concussion, and the odd point is so half the time."""
    return (min(1, damage // 2 / health) + min(1, (damage + 1) // 2 / health)) / 2


def _effect(battle: Battle, blow: Blow, spread: Spread) -> str:
    sheet, kind = battle.sheet(blow.target), blow.kind
    if blow.switch:
        return f"to {WORDS[cast(Switch, blow.switch.kind)][0].format('him')}"
    if kind == "disarm":
        drops = sum(p for n, p in spread.items() if n >= battle.house["disarm_drop"])
        return f"to shake his grip · {drops:.0%} to disarm"
    if kind != "mount" and not (sheet.absorbs and kind != "grapple"):
        grip = dict(battle.standing(blow.actor).grips).get(blow.target, 0)
        spread = {n - grip: p for n, p in spread.items() if n > grip}
    left, verb = sheet.health - damage_taken(battle.fighters[blow.target]), "fell"
    if kind == "grapple":
        left, verb = tables.IMMOBILISING_GRIP - battle.standing(blow.target).grip, "pin"
    elif kind == "mount":
        left, verb = sheet.mount.health - sheet.mount_wounds, "fell"
    elif sheet.asleep:
        spread = {n + max(0, left): p for n, p in spread.items() if n}
    ends = sum(
        p if n >= left else p * knock_out_chance(n, sheet.health) * (kind == "impact")
        for n, p in spread.items()
        if n
    )
    mean, does = sum(n * p for n, p in spread.items()), "grip" if kind == "grapple" else "hurt"
    return f"to {does} · {mean:.1f} on average · {ends:.0%} to {verb}"
