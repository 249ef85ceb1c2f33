"""An attack in close combat, a duel, a melee or a phalanx."""

from lanik_qt.model.plane import metres
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.division import Fight
from lanik_qt.rules.lanik.health import helpless
from lanik_qt.rules.lanik.kinds import natural_kind, never, unsuitable
from lanik_qt.rules.lanik.ring import swept
from lanik_qt.rules.lanik.scores import Blow, Scorer
from lanik_qt.rules.lanik.sheet import DamageKind, Style
from lanik_qt.rules.lanik.switch import at_a_gap, switch_for


def hand_style(battle: Battle, actor: int, target: int) -> Style:
    if fight := battle.division.together(actor, target):
        return fight.style
    return "phalanx" if battle.division.holds_phalanx(target) else "duel"


def hand_kind(battle: Battle, actor: int, target: int) -> DamageKind:
    return natural_kind(battle, actor, target, hand_style(battle, actor, target))


def hand_blow(
    battle: Battle, actor: int, target: int, kind: DamageKind = "wound", *, fleeing: bool = False
) -> Blow:
    division = battle.division
    fight, style = division.together(actor, target), hand_style(battle, actor, target)
    attacker, defender = _scorer(battle, actor, style, kind), _scorer(battle, target, style, kind)
    behind = fleeing or at_his_back(battle, actor, target)
    phalanx = division.holds_phalanx(target) and not fleeing
    # A switch is tried along with a damaging attack of his usual kind.
    rolled = "impact" if kind == "switch" and attacker.sheet.damage == "impact" else kind
    return Blow(
        actor,
        target,
        victim_name(battle, target, kind),
        style,
        kind,
        False,
        never(battle, actor, target)
        or _hindrance(battle, actor, target, fight, kind)
        or unsuitable(battle, actor, target, style, kind),
        {"from_behind": behind, "phalanx": phalanx},
        attacker.hand_attack(target, kind, from_behind=behind),
        defender.hand_defense(actor, kind, phalanx=phalanx, from_behind=behind),
        attacker.own.damage_attack(rolled),
        defender.own.damage_defense(rolled),
        switch_for(battle, actor, target) if kind == "switch" else None,
    )


def victim_name(battle: Battle, target: int, kind: DamageKind) -> str:
    name = battle.name(target)
    sheet = battle.sheet(target)
    return f"{name}’s {sheet.mount.name if sheet.mounted else 'mount'}" if kind == "mount" else name


def _scorer(battle: Battle, id: int, style: Style, kind: DamageKind) -> Scorer:
    own = battle.division.fight_of.get(id)
    if own and own.clinch is not None:
        style = "melee" if own.around(id) and kind != "grapple" else "close"
    elif style == "phalanx" and not battle.division.intact(id):
        style = "melee"
    return Scorer(battle, id, style)


def at_his_back(battle: Battle, actor: int, target: int) -> bool:
    opponents = battle.opponents(target)
    measured = len(opponents) > 1 and actor in battle.ring(target).behind
    if not measured and battle.in_rear(target, actor):
        measured = (
            battle.standing(target).fleeing
            or target in battle.line_of
            or battle.sheet(target).asleep
            or battle.surprises(actor, target)
            or (
                any(
                    battle.in_front(target, other) and not helpless(battle.fighters[other])
                    for other in opponents
                )
                and battle.ring(target).shelter == "corridor"
            )
        )
    return battle.ruled(actor, target, "from_behind", measured)


def victims(battle: Battle, actor: int, target: int, kind: DamageKind) -> list[int]:
    """The target, and those whom a much larger loner catches with the same blow."""
    sweeps = len(battle.opponents(actor)) > 1 and kind in ("wound", "impact")
    if not sweeps or battle.division.fight_of[actor].clinch is not None:
        return [target]
    free = (id for id in battle.ring(actor).active if not battle.pinned(id))
    others = (id for id in free if battle.may_strike(actor, id))
    return swept(battle, actor, target, others)


def _hindrance(
    battle: Battle, actor: int, target: int, fight: Fight | None, kind: DamageKind
) -> str | None:
    name = battle.name
    if kind == "switch" and at_a_gap(battle, actor, target):
        return None
    contact = battle.contacts.get(actor, {}).get(target)
    at_mount = contact and kind == "mount" and battle.reaches_mount(actor, target)
    if contact is None or not (contact.may_strike or at_mount):
        return _out_of_reach(battle, actor, target)
    if fight is None:
        if battle.in_rear_rank(actor):
            return f"{name(actor)} stands in a rear rank, which only fills gaps."
        if battle.switched(target) or battle.switched(actor):
            return f"{name(target)} is locked in a close melee that leaves no way in."
        return "In a phalanx each man fights the one opposite him."
    if actor != fight.loner and actor not in battle.active(fight):
        return f"{name(actor)} must wait: there is no more room around {name(target)}."
    if fight.around(target):
        return f"{name(actor)} is locked in close combat with {name(fight.pair[1])}."
    return None


def _out_of_reach(battle: Battle, actor: int, target: int) -> str | None:
    measured, reach = battle.survey.contact(actor, target), battle.bodies[actor].reach
    if not battle.ruled(actor, target, "in_reach", True):
        return "The GM has ruled him out of reach."
    if battle.sheet(actor).machine:
        return "A machine does not fight hand to hand."
    for id in (actor, target):
        if battle.bodies[id].aloof and not battle.sheet(id).machine:
            return f"{battle.name(id)} cannot hover, and comes to blows only in a swoop."
    if measured.walled:
        return "A wall stands between them."
    if measured.reaches and battle.sheet(target).machine:
        return None
    return f"Out of reach: the gap is {metres(measured.gap)} and he reaches {metres(reach)}."
