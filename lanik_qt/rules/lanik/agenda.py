"""Who acts in this segment, and why the others do not."""

from collections.abc import Iterator, Set
from itertools import filterfalse

from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.charge import still_charging
from lanik_qt.rules.lanik.division import Fight
from lanik_qt.rules.lanik.hand import hand_kind, victim_name, victims
from lanik_qt.rules.lanik.health import helpless
from lanik_qt.rules.lanik.kept import Kept
from lanik_qt.rules.lanik.loading import segments_to_load
from lanik_qt.rules.lanik.missile import planned_shot
from lanik_qt.rules.lanik.psychic import planned_stare
from lanik_qt.rules.lanik.segment import closing_gaps
from lanik_qt.rules.lanik.siege import planned_siege
from lanik_qt.rules.lanik.turns import due, needs_initiative, stands_by
from lanik_qt.rules.protocol import Intent

_STEP = "has earned a step: drag him"


def agenda(battle: Battle, kept: Kept[Intent], of: Set[int] | None = None) -> list[Intent]:
    intents, division, closing = list[Intent](), battle.division, dict(closing_gaps(battle))
    steps: list[Intent] = []
    for fight in division.fights:
        if of is not None and of.isdisjoint(fight.fighters):
            continue
        if fight.loner not in kept:
            earned = (id for id in fight.fighters if battle.standing(id).step)
            earned = (id for id in earned if not battle.fighters[id].automatic)
            kept[fight.loner] = [*(Intent(id, _STEP) for id in earned), *_in_fight(battle, fight)]
        intents += kept[fight.loner]
    for id in filterfalse(
        division.fight_of.__contains__, battle.bodies if of is None else sorted(of)
    ):
        if id in closing:
            intents.append(Intent(id, "steps up into the gap when the segment ends"))
        elif id in kept and id not in battle.gap_at:
            intents += kept[id]
        elif not battle.bodies[id].fallen:
            intents += (own := list(_outside_a_fight(battle, id)))
            if not _looks_afar(battle, id):
                kept[id] = own
    acting, aiming, others = list[Intent](), list[Intent](), list[Intent]()
    for i in intents:
        (
            acting if i.action else aiming if i.target else steps if i.text is _STEP else others
        ).append(i)
    return steps + acting + aiming + others


def _looks_afar(battle: Battle, id: int) -> bool:
    """Whether what he does could change without his being stirred."""
    sheet, standing = battle.sheet(id), battle.standing(id)
    ranged = sheet.shoots or sheet.machine or sheet.batters or sheet.style == "artillery"
    return bool(
        ranged or standing.run_up or standing.quarry or standing.stare or id in battle.gap_at
    )


def _occupied(battle: Battle, id: int) -> Intent | None:
    """What keeps him from an attack, in or out of a fight."""
    standing, other = battle.standing(id), battle.rival(id)
    if other is not None:
        if planned_stare(battle, id):
            words = f"and {battle.name(other)} go on with their psychic duel"
            return Intent(id, words, other, "psychic", shared=True)
        return Intent(id, f"is in a psychic duel with {battle.name(other)}")
    if standing.stooping is not None:
        return Intent(id, "stoops for a weapon")
    if standing.acted:
        return Intent(id, "has acted")
    if battle.sheet(id).surrendered:
        return Intent(id, "has surrendered")
    why = helpless(battle.fighters[id]) or ("holds his action" if standing.holding else None)
    return Intent(id, why) if why else None


def _in_fight(battle: Battle, fight: Fight) -> Iterator[Intent]:
    name, attacks = battle.name, dict(due(battle, fight))
    rolling = fight.pair if needs_initiative(battle, fight) else ()
    if rolling:
        words = f"and {name(rolling[1])} roll initiative"
        yield Intent(rolling[0], words, rolling[1], "attack", shared=True)
    for id in fight.fighters:
        if id in rolling:
            continue
        if id in attacks:
            kind = hand_kind(battle, id, attacks[id])
            swept = [victim_name(battle, v, kind) for v in victims(battle, id, attacks[id], kind)]
            verb = "attacks" if len(swept) == 1 else "sweeps at"
            how = fight.style if kind in ("wound", "mount") else f"{kind}, {fight.style}"
            how += " · declared" * (battle.standing(id).declared == attacks[id])
            yield Intent(id, f"{verb} {', '.join(swept)} · {how}", attacks[id], "attack")
        else:
            yield _occupied(battle, id) or _waiting(battle, fight, id)


def _waiting(battle: Battle, fight: Fight, id: int) -> Intent:
    standing, foe = battle.standing(id), battle.foe(id)
    if id != fight.loner and id not in battle.active(fight):
        return Intent(id, f"waits for room around {battle.name(fight.loner)}")
    if foe is None or not battle.can_strike(id, foe):
        return Intent(id, "cannot reach")
    if battle.surprises(foe, id):
        return Intent(id, "is surprised")
    if (not fight.takes_turns or fight.around(id)) and (standing.reeling or standing.staggered):
        return Intent(id, "took damage and cannot attack")
    why = stands_by(battle, fight, id, foe)
    return Intent(id, why, foe) if why else Intent(id, "defends")


def _outside_a_fight(battle: Battle, id: int) -> Iterator[Intent]:
    sheet, name = battle.sheet(id), battle.name
    if occupied := _occupied(battle, id):
        yield occupied
    elif charge := still_charging(battle, id):
        verb = "charges into" if charge.arrives else "charges on toward"
        yield Intent(id, f"{verb} {name(charge.target)}", charge.target, "charge")
    elif shot := planned_shot(battle, id):
        verb = "rises and shoots" if shot.action == "rise" else "shoots"
        yield Intent(id, f"{verb} at {name(shot.target)}", shot.target, shot.action)
    elif siege := planned_siege(battle, id):
        yield Intent(id, f"batters the {siege.spot.name}", action="batter")
    elif sheet.machine and not battle.crews[id]:
        yield Intent(id, "has no crew")
    elif machine := battle.serves(id):
        yield Intent(id, f"serves {name(machine)}")
    elif sheet.shoots and sheet.weapon.ammunition == 0:
        yield Intent(id, "has no ammunition")
    elif (sheet.shoots or sheet.machine) and (wait := segments_to_load(battle, id)):
        verb = "loads, and shoots" if sheet.shoots else "swings back, and strikes"
        yield Intent(id, f"{verb} in segment {battle.game.segment + wait}")
    else:
        yield _idle(battle, id)


def _idle(battle: Battle, id: int) -> Intent:
    gap, standing = battle.gap_at.get(id), battle.standing(id)
    if gap and not gap.link.wedged and id in gap.facing:
        return Intent(id, f"may wedge in past {battle.name(gap.guards[0])}", gap.guards[0])
    if gap and not gap.link.wedged and gap.contested:
        return Intent(id, f"may win the gap from {battle.name(gap.facing[0])}", gap.facing[0])
    if id not in battle.line_of and any(map(battle.switched, battle.contacts.get(id, ()))):
        return Intent(id, "finds no way into the close melee")
    if id in battle.contacts:
        return Intent(id, "is in a rear rank" if battle.in_rear_rank(id) else "has no one opposite")
    if standing.quarry in battle.fighters:
        return Intent(id, f"may pursue {battle.name(standing.quarry or id)}")
    if battle.bodies[id].neutral:
        return Intent(id, "is neutral")
    return Intent(id, "holds the line" if id in battle.line_of else "is free to move")
