"""Rolling for the order of a round."""

from collections import Counter
from typing import Any

from lanik_qt.model.reports import Part, Report, Score
from lanik_qt.rules.dice import SeededDice, Throw
from lanik_qt.rules.rounds.bout import Bout

_MOST_REROLLS, _NAMED = 20, 12


def lot(bout: Bout[Any, Any], id: int) -> int:
    """Parts those who tie. No one is asked to roll it."""
    return SeededDice(bout.play.scene, {}).roll(Throw((id, -1), "lot", 1000, ""))


def roll_initiative(bout: Bout[Any, Any]) -> None:
    """For all who have none."""
    rules, segment, sign = bout.rules, bout.play.scene.segment, 1 if bout.rules.lowest_first else -1
    groups = {}
    for group in rules.rolling_together(bout):
        if known := next((bout.turn(id) for id in group if bout.turn(id).order), None):
            for id in (id for id in group if not bout.turn(id).order):
                bout.note(id, order=known.order, initiative=known.initiative)
        else:
            groups[group[0]] = group
    if not groups:
        return

    def rolled(id: int, again: int) -> Score:
        prompt = f"Initiative for {bout.name(id)}" + ", to break a tie" * bool(again)
        throw = Throw((id, -1), f"initiative {segment} {again}", rules.initiative_die, prompt)
        die = Part(f"d{throw.sides}", bout.play.dice.roll(throw), rules.initiative_origin)
        return Score(
            bout.name(id), (die, *(p for p in rules.initiative(bout, id) if p and p.value))
        )

    scores = {id: rolled(id, 0) for id in groups}
    keys: dict[int, tuple[int, ...]] = {id: (sign * s.total,) for id, s in scores.items()}
    for again in range(1, _MOST_REROLLS * rules.rerolls_ties):
        shared = Counter(keys.values())
        if not (tied := [id for id, key in keys.items() if shared[key] > 1]):
            break
        keys |= {id: (*keys[id], sign * rolled(id, again).total) for id in tied}
    if not rules.rerolls_ties:
        keys = {id: (*key, lot(bout, id)) for id, key in keys.items()}
    for leader, group in groups.items():
        for id in group:
            bout.note(id, order=keys[leader], initiative=scores[leader].total)
    order = sorted(keys, key=keys.__getitem__)
    first, moment = order[0], bout.terms.moment(segment)
    who = bout.name(first) + "’s side" * (len(groups[first]) > 1)
    late = any(bout.turn(id).order < keys[first] for id in bout.in_order())
    listed = tuple(scores[id] for id in order[:_NAMED])
    bout.play.tell(
        Report(
            "order",
            f"{who} rolls initiative" if late else f"{who} wins initiative for {moment}",
            " · ".join(f"{score.total} for {score.name}" for score in listed),
            listed,
            actor=first,
            secret=True,  # who wins may be hidden, and then its absence would tell
        )
    )
