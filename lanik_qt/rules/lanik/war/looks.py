"""A unit by itself: its block, its speed, and what its token shows."""

from msgspec.structs import replace

from lanik_qt.model.facts import Body
from lanik_qt.model.reports import Part
from lanik_qt.model.state import Fighter, House, Modifier
from lanik_qt.model.units import COHESION, Unit
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.physique import size_on_map, speed_factor
from lanik_qt.rules.lanik.sheet import LanikSheet, sheet_of
from lanik_qt.rules.protocol import Bearing, Condition

_MOST_TIRED, _BOLD = 3, 20


def space(fighter: Fighter) -> tuple[float, float]:
    """What one of its men takes up, across and along."""
    sheet, unit = sheet_of(fighter), fighter.unit
    wide = tables.WIDTH[size_on_map(fighter)]
    wide *= 2 if unit and (unit.formation == "open" or sheet.machine) else 1
    return wide, wide * (2 if unit and (sheet.mounted or sheet.weapon.emblem == "claw") else 1)


def embodied(body: Body, fighter: Fighter) -> Body:
    """A unit, or one who holds a post, is in no fight of single men."""
    if not (unit := fighter.unit):
        apart = fighter.post is not None and fighter.post.site is None
        return replace(body, beaten=True, aloof=True) if apart else body
    wide, deep = space(fighter)
    return replace(
        body,
        block=(min(unit.files, max(unit.men, unit.muster)) * wide, unit.ranks * deep),
        aloof=True,
        forms_line=False,
        fallen=not unit.men or unit.gone != "no",
        beaten=body.beaten or (fighter.routed and not unit.hunted),
    )


def having_shot(sheet: LanikSheet, shots: int) -> LanikSheet:
    left = sheet.weapon.ammunition and max(0, sheet.weapon.ammunition - shots)
    return replace(sheet, weapon=replace(sheet.weapon, ammunition=left))


def one_of(fighter: Fighter, house: House) -> Fighter:
    """One of a unit's men, as tired as it is and with what he has left to shoot."""
    assert fighter.unit
    sheet, tired = (
        having_shot(sheet_of(fighter), fighter.unit.shots),
        tiredness(fighter.unit, house),
    )
    modifiers = *fighter.modifiers, *[Modifier("tired", -tired, -tired)] * bool(tired)
    return replace(fighter, id=0, unit=None, sheet=sheet, modifiers=modifiers)


def tiredness(unit: Unit, house: House) -> int:
    return min(_MOST_TIRED, int(unit.weariness / house["weariness_step"]))


def pace(fighter: Fighter, house: House, *, hurry: bool) -> float:
    """Metres in a turn, on firm ground. One that routs has thrown away its load."""
    sheet = sheet_of(fighter)
    if sheet.machine:
        speed = house["haul_speed"]
    elif sheet.mounted:
        speed = sheet.mount.run * (1 if hurry else 0.5)
    else:
        share = (sheet.top_speed or house["top_speed"]) / house["top_speed"]
        speed = share * (house["double_time"] if hurry else tables.WALK_SPEED)
    speed *= 1 if fighter.routed else speed_factor(fighter, house)
    tired = tiredness(fighter.unit, house) if fighter.unit else 0
    return (
        speed * (1 - house["tired_speed"] * tired) * house["battle_turn"] * tables.SEGMENT_SECONDS
    )


def own_morale(fighter: Fighter, unit: Unit, house: House) -> list[Part]:
    """The parts that do not depend on what is around it."""
    lost = 100 * max(0, unit.muster - unit.men) / unit.muster
    parts = {
        "its own": unit.morale,
        "leader" if unit.led else "no leader": unit.command // 3
        if unit.led
        else -house["leaderless"],
        "mounted": sheet_of(fighter).mounted,
        "its fortunes": unit.spirit,
        f"{lost:.0f}% lost": -int(lost / house["losses_step"]),
        unit.degree: -unit.disorder,
        "tired": -tiredness(unit, house),
    }
    return [Part(name, int(value), "house") for name, value in parts.items()]


def heads(unit: Fighter, count: int) -> str:
    """The word for so many of it."""
    return (("man", "men"), ("machine", "machines"))[sheet_of(unit).machine][count != 1]


def condition(man: Condition, fighter: Fighter, unit: Unit, house: House) -> Condition:
    morale = sum(part.value for part in own_morale(fighter, unit, house)) + unit.outlook
    out = "wiped out" * (not unit.men) if unit.gone == "no" else unit.gone
    states = {
        "routing": fighter.routed,
        "wavering": morale < house["breaking_morale"] and not fighter.routed,
        unit.degree: unit.disorder and not fighter.routed,
        "leaderless": not unit.led,
        "tired": tiredness(unit, house),
        "climbing": unit.climbing,
        "reforming": unit.reforming,
        "starving": unit.supplies == 0,
    }
    shown = (out,) if out else tuple(state for state, holds in states.items() if holds)
    nerve = 0 if fighter.routed else max(0, min(1, morale / _BOLD))
    bearing = Bearing(nerve, morale >= house["breaking_morale"], COHESION.index(unit.degree))
    full = max(unit.men, unit.muster)
    return Condition(unit.men, full, man.emblem, shown, bool(out), bearing, heads(fighter, full))
