"""Who may attack whom at all, and with which kind of damage."""

from typing import cast, get_args

from lanik_qt.model.commands import Attack
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.health import helpless
from lanik_qt.rules.lanik.sheet import DamageKind, Style
from lanik_qt.rules.lanik.standing import NO_ONE
from lanik_qt.rules.lanik.switch import at_a_gap, switch_for

KINDS: tuple[DamageKind, ...] = get_args(DamageKind)


def told_kind(attack: Attack) -> DamageKind | None:
    return cast(DamageKind | None, attack.damage)


def unable(battle: Battle, id: int) -> str | None:
    """Why he cannot attack anything."""
    body, name = battle.bodies[id], battle.name(id)
    if body.fallen:
        return _absent(battle, id)
    if battle.sheet(id).surrendered:
        return f"{name} has surrendered."
    if battle.sheet(id).machine and not battle.crews[id]:
        return f"{name} has no crew: allies who prefer artillery must stand by it."
    why = helpless(battle.fighters[id])
    return why and f"{name} {why}."


def _absent(battle: Battle, id: int) -> str:
    why = "has yet to arrive" if battle.bodies[id].awaited else "is out of the fight"
    return f"{battle.name(id)} {why}."


def never(battle: Battle, actor: int, target: int) -> str | None:
    """Why there can be no attack of any kind between these two."""
    if reason := unable(battle, actor):
        return reason
    own, other = battle.bodies[actor], battle.bodies[target]
    if other.fallen:
        return _absent(battle, target)
    if own.side == other.side:
        allied = battle.fighters[actor].side != battle.fighters[target].side
        return f"{battle.name(target)} is {'an ally' if allied else 'on the same side'}."
    if battle.sheet(target).surrendered:
        return f"{battle.name(target)} has surrendered."
    if not own.opposes(other):
        return f"{battle.name(actor if own.neutral else target)} is neutral."
    return None


def unsuitable(
    battle: Battle, actor: int, target: int, style: Style, kind: DamageKind
) -> str | None:
    """Why this kind of damage cannot be done in this style."""
    if kind == "wound":
        return None
    own, other, name = battle.sheet(actor), battle.sheet(target), battle.name(target)
    shot = style in ("missile", "artillery")
    if other.machine:
        return "A machine can only be wounded."
    if own.machine and kind not in ("impact", "mount"):
        return "A machine only wounds or batters."
    if kind == "mount" and not other.mounted:
        return f"{name} has no mount."
    if kind == "disarm" and other.weapon.natural and other.hand_weapon.natural:
        return f"{name} holds no weapon."
    if kind == "assassinate" and not (other.asleep or battle.surprises(actor, target)):
        return "Only one who is surprised or asleep can be assassinated."
    if kind == "grapple":
        if shot:
            return None if own.weapon.grapple > 0 else "Only an entangling missile can grapple."
        if own.shield.bonus or not own.second.natural:
            held = "carries a shield" if own.shield.bonus else "wields two weapons"
            return f"Grappling needs a free hand, and he {held}."
        if style != "close":
            return "Grappling needs close combat."
    if kind == "switch":
        if shot or style == "charge":
            return "A switching attack is made in hand combat."
        if any(holder != NO_ONE for holder, _ in battle.standing(actor).grips):
            return "He must break the grip on him first."
        if switch_for(battle, actor, target) is None:
            return "There is no other style that he could switch to from here."
    return None


def natural_kind(battle: Battle, actor: int, target: int, style: Style) -> DamageKind:
    """What he goes for unless he is told otherwise."""
    sheet, fight = battle.sheet(actor), battle.division.together(actor, target)
    wishes: list[DamageKind] = [sheet.damage]
    if style == "missile" and sheet.weapon.grapple > sheet.weapon.wound and sheet.damage == "wound":
        wishes = ["grapple"]
    elif style not in ("missile", "artillery", "charge"):
        if fight is None and at_a_gap(battle, actor, target):
            wishes = ["switch"]
        elif sheet.damage == "grapple" and style in ("duel", "melee") and not sheet.shield.bonus:
            wishes.append("switch")  # he has to close in first
        if fight and not battle.may_strike(actor, target):
            wishes = ["mount"]
    if tries := battle.standing(actor).tries:
        wishes.insert(0, tries)
    return next((k for k in wishes if not unsuitable(battle, actor, target, style, k)), "wound")
