"""An attack in close combat, a duel, a melee or a phalanx."""

from lanik_qt.model.plane import metres
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.division import Fight
from lanik_qt.rules.lanik.ring import limit_for, swept
from lanik_qt.rules.lanik.scores import Blow, DamageKind, Scorer, never, unsuitable
from lanik_qt.rules.lanik.sheet import Style


def hand_blow(
    battle: Battle, actor: int, target: int, kind: DamageKind = "wound", *, fleeing: bool = False
) -> Blow:
    division = battle.division
    fight = division.together(actor, target)
    phalanx = division.holds_phalanx(target)
    style: Style = fight.style if fight else "phalanx" if phalanx else "duel"
    attacker, defender = (
        Scorer(battle, id, "melee" if style == "phalanx" and not division.intact(id) else style)
        for id in (actor, target)
    )
    ring = battle.ring(target)
    behind = fleeing or at_his_back(battle, actor, target)
    phalanx = phalanx and not fleeing
    return Blow(
        actor,
        target,
        style,
        never(battle, actor, target)
        or _hindrance(battle, actor, target, fight)
        or unsuitable(attacker, defender, kind),
        {
            "distance": battle.survey.distance(actor, target),
            "shelter": ring.shelter,
            "surround_limit": limit_for(battle, target, actor, ring.shelter),
            "from_behind": behind,
            "phalanx": phalanx,
        },
        attacker.hand_attack(target, from_behind=behind),
        defender.hand_defense(actor, phalanx=phalanx),
        attacker.damage_attack(kind),
        defender.damage_defense(kind),
    )


def at_his_back(battle: Battle, actor: int, target: int) -> bool:
    opponents = battle.opponents(target)
    measured = len(opponents) > 1 and actor in battle.ring(target).behind
    if not measured and battle.in_rear(target, actor):
        measured = (
            battle.standing(target).fleeing
            or target in battle.line_of
            or (
                any(battle.in_front(target, other) for other in opponents)
                and battle.ring(target).shelter == "corridor"
            )
        )
    return battle.ruled(actor, target, "from_behind", measured)


def victims(battle: Battle, actor: int, target: int) -> list[int]:
    """The target, and those whom a much larger loner catches with the same blow."""
    if len(battle.opponents(actor)) < 2:
        return [target]
    others = (id for id in battle.ring(actor).active if battle.may_strike(actor, id))
    return swept(battle, actor, target, others)


def _hindrance(battle: Battle, actor: int, target: int, fight: Fight | None) -> str | None:
    name = battle.name
    contact = battle.contacts.get(actor, {}).get(target)
    if contact is None or not contact.may_strike:
        measured, reach = battle.survey.contact(actor, target), battle.bodies[actor].reach
        if not battle.ruled(actor, target, "in_reach", True):
            return "The GM has ruled him out of reach."
        if measured.walled:
            return "A wall stands between them."
        return f"Out of reach: the gap is {metres(measured.gap)} and he reaches {metres(reach)}."
    if fight is None:
        if battle.in_rear_rank(actor):
            return f"{name(actor)} stands in a rear rank, which only fills gaps."
        return "In a phalanx each man fights the one opposite him."
    if actor != fight.loner and actor not in battle.active(fight):
        return f"{name(actor)} must wait: there is no more room around {name(target)}."
    return None


def roles(battle: Battle, fight: Fight) -> tuple[int, ...] | None:
    """Who attacks in this segment of a duel, or None until initiative is rolled."""
    a, b = fight.fighters
    first, second = battle.standing(a), battle.standing(b)
    if (first.foe, second.foe) != (b, a) or not (first.role and second.role):
        return None
    return tuple(id for id in (a, b) if battle.standing(id).role == "attack") or None


def out_of_turn(battle: Battle, actor: int, fight: Fight | None) -> str | None:
    standing, name = battle.standing(actor), battle.name(actor)
    if standing.acted:
        return f"{name} has already acted in this segment."
    if fight is None:
        return None
    if not fight.takes_turns:
        hurt = standing.reeling or standing.staggered
        return f"{name} has just taken damage and cannot attack." if hurt else None
    attackers = roles(battle, fight)
    if attackers and actor not in attackers and battle.may_strike(attackers[0], actor):
        return f"{battle.name(attackers[0])} has the attack in this segment."
    return None


def due(battle: Battle, fight: Fight) -> list[tuple[int, int]]:
    """The attacks still to be made in a fight. Before initiative, that is both duellists'."""
    return [
        (id, foe)
        for id in (fight.loner, *battle.active(fight))
        if (foe := battle.foe(id)) is not None
        and battle.may_strike(id, foe)
        and not out_of_turn(battle, id, fight)
    ]


def needs_initiative(battle: Battle, fight: Fight) -> bool:
    return fight.takes_turns and roles(battle, fight) is None and len(due(battle, fight)) == 2
