"""Weapons leaving and entering a fighter's hands."""

import math

from msgspec.structs import replace

from lanik_qt.model.plane import SLACK, Point, ahead, angle_between, metres
from lanik_qt.model.state import Dropped
from lanik_qt.rules.lanik.gear import Weapon
from lanik_qt.rules.lanik.health import flight
from lanik_qt.rules.lanik.position import Position
from lanik_qt.rules.lanik.sheet import LanikSheet, sheet_of, write
from lanik_qt.rules.lanik.standing import note
from lanik_qt.rules.play import Play


def wielded(sheet: LanikSheet, *, hand_to_hand: bool) -> str | None:
    """The slot of the weapon that he could lose."""
    slots = (sheet.hand_slot, "weapon") if hand_to_hand else ("weapon", sheet.hand_slot)
    return next((slot for slot in slots if not getattr(sheet, slot).natural), None)


def lose(play: Play, id: int, slot: str) -> Weapon:
    """Empties a slot. A weapon in his other hand takes its place."""
    sheet = sheet_of(play.fighters[id])
    in_hand = slot == sheet.hand_slot and not sheet.second.natural
    write(
        play, id, **({slot: sheet.second, "second": sheet.bare} if in_hand else {slot: sheet.bare})
    )
    lost: Weapon = getattr(sheet, slot)
    return lost


def at_his_feet(play: Play, id: int, radius: float) -> Point:
    """On the side away from his foe, clear of his name below and his state above."""
    fighter = play.fighters[id]
    return ahead(fighter.at, 165 if angle_between(fighter.facing, 0) < 90 else 15, radius + 0.17)


def lay_down(play: Play, weapon: Weapon, at: Point, by: int | None = None) -> None:
    emblem = weapon.emblem or ("bow" if weapon.range else "sword")
    play.drop(weapon, weapon.name, emblem, (round(at[0], 3), round(at[1], 3)), by)


def out_of_his_reach(position: Position, id: int, thing: Dropped) -> str | None:
    body = position.bodies[id]
    # One who is above the land without wings stands on something, where it would lie too.
    fighter, ground = position.fighters[id], position.survey.height(thing.at)
    feet = fighter.ground if flight(fighter) == "none" else fighter.elevation
    below = max(0.0, feet - ground, ground - feet - body.height)
    gap = math.hypot(max(0.0, math.dist(body.at, thing.at) - body.radius), below)
    reach = position.house["pick_up_reach"] * body.width
    if gap > reach + SLACK:
        return f"The {thing.name} lies {metres(gap)} off, and he reaches {metres(reach)}."
    return "A wall is in the way." if position.survey.walled(body.at, thing.at) else None


def take_up(play: Play, id: int, thing: Dropped) -> None:
    """What he held goes to his belt or, if that is taken, to the ground."""
    sheet, weapon = sheet_of(play.fighters[id]), thing.item
    assert isinstance(weapon, Weapon)
    play.set(dropped=tuple(other for other in play.scene.dropped if other != thing))
    held = sheet.weapon
    if held.thrown and held.ammunition and replace(held, ammunition=weapon.ammunition) == weapon:
        write(
            play,
            id,
            weapon=replace(
                held, ammunition=min(10_000, held.ammunition + (weapon.ammunition or 0))
            ),
        )
    elif sheet.hand_slot == "sidearm" and sheet.sidearm.natural and not weapon.range:
        write(play, id, sidearm=weapon)
    elif held.natural:
        wield(play, id, weapon, sheet.sidearm)
    elif sheet.sidearm.natural:
        wield(play, id, weapon, held)
    else:
        lay_down(play, held, thing.at, id)
        wield(play, id, weapon, sheet.sidearm)


def wield(play: Play, id: int, weapon: Weapon, sidearm: Weapon) -> None:
    """A missile weapon comes to hand unloaded."""
    write(play, id, weapon=weapon, sidearm=sidearm)
    note(play, id, loading=weapon.rate_of_fire - 1 if weapon.range else None)


def spend_missile(play: Play, id: int, landed: Point) -> None:
    """A thrown weapon stays where it lands. After the last he has his sidearm."""
    sheet = sheet_of(play.fighters[id])
    weapon = sheet.weapon
    if not weapon.ammunition:
        return
    if weapon.thrown:
        lay_down(play, replace(weapon, ammunition=1), landed)
    if weapon.thrown and weapon.ammunition == 1:
        write(play, id, weapon=sheet.sidearm, sidearm=sheet.bare)
    else:
        write(play, id, weapon=replace(weapon, ammunition=weapon.ammunition - 1))
