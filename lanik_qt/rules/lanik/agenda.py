"""Who acts in this segment, and why the others do not."""

from collections.abc import Iterator

from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.charge import still_charging
from lanik_qt.rules.lanik.division import Fight
from lanik_qt.rules.lanik.hand import due, needs_initiative, victims
from lanik_qt.rules.lanik.missile import planned_shot
from lanik_qt.rules.lanik.sheet import segments_to_load
from lanik_qt.rules.protocol import Intent


def agenda(battle: Battle) -> list[Intent]:
    intents = [intent for fight in battle.division.fights for intent in _in_fight(battle, fight)]
    for id, body in battle.bodies.items():
        if not body.fallen and id not in battle.division.fight_of:
            intents += _outside_a_fight(battle, id)
    steps = [id for id in battle.division.fight_of if battle.standing(id).step]
    intents.sort(key=lambda intent: intent.action is None)
    return [*(Intent(id, "has earned a step: drag him") for id in steps), *intents]


def _in_fight(battle: Battle, fight: Fight) -> Iterator[Intent]:
    name, attacks = battle.name, dict(due(battle, fight))
    if needs_initiative(battle, fight):
        a, b = fight.fighters
        yield Intent(a, f"and {name(b)} roll initiative", b, "attack")
        return
    for id in fight.fighters:
        standing = battle.standing(id)
        if id in attacks:
            swept = victims(battle, id, attacks[id])
            verb = "attacks" if len(swept) == 1 else "sweeps at"
            yield Intent(
                id, f"{verb} {', '.join(map(name, swept))} · {fight.style}", attacks[id], "attack"
            )
        elif standing.acted:
            yield Intent(id, "has acted")
        elif id != fight.loner and id not in battle.active(fight):
            yield Intent(id, f"waits for room around {name(fight.loner)}")
        elif fight.takes_turns:
            yield Intent(id, "defends")
        elif standing.reeling or standing.staggered:
            yield Intent(id, "took damage and cannot attack")
        else:
            yield Intent(id, "cannot reach")


def _outside_a_fight(battle: Battle, id: int) -> Iterator[Intent]:
    standing = battle.standing(id)
    if charge := still_charging(battle, id):
        verb = "charges into" if charge.arrives else "charges on toward"
        yield Intent(id, f"{verb} {battle.name(charge.target)}", charge.target, "charge")
    elif shot := planned_shot(battle, id):
        verb = "rises and shoots" if shot.action == "rise" else "shoots"
        yield Intent(id, f"{verb} at {battle.name(shot.target)}", shot.target, shot.action)
    elif standing.acted:
        yield Intent(id, "has acted")
    elif battle.sheet(id).shoots and segments_to_load(battle.fighters[id]):
        ready = battle.game.segment + segments_to_load(battle.fighters[id])
        yield Intent(id, f"loads, and shoots in segment {ready}")
    elif id in battle.contacts:
        yield Intent(id, "is in a rear rank" if battle.in_rear_rank(id) else "has no one opposite")
    else:
        yield Intent(id, "holds the line" if id in battle.line_of else "is free to move")
