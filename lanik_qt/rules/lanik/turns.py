"""Whose turn it is in a hand fight."""

from typing import Literal

from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.division import Fight
from lanik_qt.rules.lanik.health import helpless


def roles(battle: Battle, fight: Fight) -> tuple[int, ...] | None:
    """Who attacks in this segment of a duel, or None until initiative is rolled."""
    a, b = fight.pair
    first, second = battle.standing(a), battle.standing(b)
    if (first.foe, second.foe) != (b, a) or not (first.role and second.role):
        return None
    return tuple(id for id in (a, b) if battle.standing(id).role == "attack") or None


def yields(battle: Battle, id: int, foe: int) -> bool:
    """Whether he leaves the attack to his foe, having no use for it."""
    standing = battle.standing(id)
    return not standing.struck and bool(
        standing.holding
        or standing.spent
        or not battle.can_strike(id, foe)
        or helpless(battle.fighters[id])
        or battle.surprises(foe, id)
    )


def out_of_turn(battle: Battle, actor: int, fight: Fight | None) -> str | None:
    standing, name = battle.standing(actor), battle.name(actor)
    if standing.acted:
        return f"{name} has already acted in this segment."
    if fight is None:
        return None
    if not fight.takes_turns or fight.around(actor):
        hurt = standing.reeling or standing.staggered
        return f"{name} has just taken damage and cannot attack." if hurt else None
    attackers = roles(battle, fight)
    if attackers and actor not in attackers and not yields(battle, attackers[0], actor):
        return f"{battle.name(attackers[0])} has the attack in this segment."
    return None


def stands_by(battle: Battle, fight: Fight, id: int, foe: int) -> str | None:
    """Why he makes no attack unless he is told to, as it reads after his name."""
    if battle.rival(id):
        return "is in a psychic duel"
    if battle.pinned(foe):
        return f"has {battle.name(foe)} at his mercy"
    if (
        fight.around(id)
        and battle.sheet(id).damage != "grapple"
        and not battle.pinned(fight.pair[1])
    ):
        return "may strike in, grapple or part them"
    return None


def due(battle: Battle, fight: Fight) -> list[tuple[int, int]]:
    """The attacks still to be made in a fight. Before initiative, that is both duellists'."""
    return [
        (id, foe)
        for id in (fight.loner, *battle.active(fight))
        if (foe := battle.foe(id)) is not None
        and not out_of_turn(battle, id, fight)
        and not yields(battle, id, foe)
        and not stands_by(battle, fight, id, foe)
    ]


def needs_initiative(battle: Battle, fight: Fight, resuming: int | None = None) -> bool:
    """If he who is `resuming` holds his action, he is taken to have stopped."""
    if not fight.takes_turns or roles(battle, fight):
        return False
    ready = {id for id, _ in due(battle, fight)}
    if resuming and (standing := battle.standing(resuming)).holding and not standing.acted:
        ready.add(resuming)
    return ready.issuperset(fight.pair)


def next_role(
    battle: Battle, fought: Battle, id: int, foe: int | None
) -> Literal["attack", "defend"] | None:
    """Whoever alone did damage attacks next; after a lone miss they swap; else initiative.

    In a melee that counts only if it shrinks to a duel in the next segment.
    """
    fight, was = battle.division.fight_of.get(id), fought.division.fight_of.get(id)
    if foe is None or fight is None or fight.around(id):
        return None
    own, other = battle.standing(id), battle.standing(foe)
    hit, was_hit = foe in own.wounded, id in other.wounded
    if not fight.takes_turns:
        return (
            "attack" if hit and not own.hurt else "defend" if was_hit and not other.hurt else None
        )
    role = own.role if was is None or was.takes_turns else None
    if fight.clinch is not None and role:  # a blow from outside throws him off as well
        hit, was_hit = other.hurt, own.hurt
    if hit != was_hit:
        return "attack" if hit else "defend"
    if hit or not role or (own.foe, other.foe) != (foe, id) or role == other.role:
        return None
    if foe in own.struck or id in other.struck:
        return "defend" if role == "attack" else "attack"
    return role
