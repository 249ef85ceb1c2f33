"""Whom each fighter attacks if no one says otherwise, and the turn order that follows."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from lanik_qt.rules.protocol import Intent
from lanik_qt.rules.rounds.blows import Blow
from lanik_qt.rules.rounds.position import Position

_LOOKED_AT = 4  # of the enemies in range
Anywhere = Position[Any, Any]


def chosen(at: Anywhere, id: int) -> list[int]:
    """By himself or the GM, and then the one whom he attacked last."""
    turn, paired = at.turn(id), [b for a, b in at.game.pairings if a == id]
    meant = (other for other in (turn.target, *paired, turn.foe) if other and at.up(other))
    return [other for other in meant if at.opposes(id, other)]


def noticed(at: Anywhere, id: int, other: int) -> bool:
    return not at.fighters[other].lurks or at.turn(other).foe == id


def opponent(at: Anywhere, id: int) -> int | None:
    if id not in at.survey.contacts:
        return None
    foes = [other for other in at.foes(id) if noticed(at, id, other)]
    if len(foes) < 2:
        return foes[0] if foes else None
    return next((other for other in chosen(at, id) if other in foes), foes[0])


def in_sight(at: Anywhere, id: int, longest: float) -> Iterator[int]:
    """Enemies whom he could make out, walls aside. The chosen come first."""
    first = chosen(at, id)
    for n in range(2):  # most keep to their target, and need not look round
        for other in [e for e in at.survey.enemies(id) if e not in first] if n else first:
            if at.apart(id, other) > longest + 0.05:
                if n and not at.hexes:
                    return
            elif at.up(other) and noticed(at, id, other) and at.light(id, other) != "dark":
                yield other


def planned(at: Anywhere, id: int) -> Blow | None:
    """What resolving would have him do, as things stand."""
    turn, one, rules = at.turn(id), at.fighters[id], at.rules
    if turn.attacks or turn.holding or turn.spent or not rules.has_turn(at, id):
        return None
    declared = turn.action in rules.verbs and at.up(turn.target)
    if declared and not (blow := at.blow(at.aim(id, turn.target, turn.action))).reason:
        return blow
    if (one.hidden and not one.automatic) or at.sheet(id).surrendered:
        return None
    return rules.unbidden_blow(at, id)


def natural(at: Anywhere, id: int, kind: str | None = None) -> Blow | None:
    rules, longest = at.rules, at.rules.range(at.fighters[id])
    if foe := opponent(at, id):
        blows = (
            at.blow(at.aim(id, foe, n, kind))
            for n in ("attack", "shoot")
            if n in rules.open_to(at, id, foe)
        )
        if (legal := [blow for blow in blows if not (blow.reason or blow.risky)]) and legal[1:]:
            return max(legal, key=lambda blow: rules.chances(at, blow).mean)
        if legal:
            return legal[0]
    if not longest or at.fighters[id].routed:
        return None
    shots = (at.blow(at.aim(id, other, "shoot", kind)) for other in in_sight(at, id, longest))
    return next((s for s in islice(shots, _LOOKED_AT) if not (s.reason or s.risky)), None)


def must_wait(at: Anywhere, id: int) -> bool:
    """For initiative, or for one whose turn comes first."""
    order = at.turn(id).order
    if at.rules.declared_first or not order or not at.rules.has_turn(at, id):
        return True
    earlier = (n for n in at.fighters if () < at.turn(n).order < order and at.up(n))
    return any(planned(at, other) for other in earlier)


def agenda(at: Anywhere) -> list[Intent]:
    intents = []
    for id in at.in_order():
        turn, rules = at.turn(id), at.rules
        target, action, words = None, None, _idle(at, id)
        if blow := planned(at, id):
            target, action = blow.aim[1:3]
            words = f"{rules.verb(at, blow.aim)} {at.name(target)}"
        words += rules.place_in_order(at, id)
        declared = target is not None and turn.target == target
        intents.append(Intent(id, words, target, action, declared, rules.timeline(at, id)))
    return intents


def _idle(at: Anywhere, id: int) -> str:
    turn = at.turn(id)
    if at.sheet(id).surrendered:
        return "has surrendered"
    if turn.holding:
        return "holds"
    if turn.attacks or turn.spent:
        return "has acted"
    if not at.rules.has_turn(at, id):
        return "waits"
    return "lies in wait" if at.fighters[id].hidden else "is free"
