"""A fighter's body on the map, his load and his speed."""

from lanik_qt.model.facts import Body
from lanik_qt.model.state import Fighter, House, Size
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.sheet import LanikSheet, is_out, sheet_of


def size_on_map(fighter: Fighter) -> Size:
    sheet = sheet_of(fighter)
    return sheet.mount.size if sheet.mounted else fighter.size


def body_of(fighter: Fighter, house: House) -> Body:
    sheet, size = sheet_of(fighter), size_on_map(fighter)
    height = house[f"height_{size}"]
    upright = fighter.posture == "standing"
    return Body(
        id=fighter.id,
        side=fighter.side,
        at=fighter.at,
        facing=fighter.facing,
        width=tables.WIDTH[size],
        height=height,
        posture_height=height if upright else height * house[f"{fighter.posture}_height"],
        elevation=fighter.elevation,
        weapon_length=sheet.hand_weapon.length,
        mounted=sheet.mounted,
        forms_line=sheet.style == "phalanx" and fighter.posture != "lying",
        fallen=is_out(fighter),
    )


def encumbrance(sheet: LanikSheet, house: House) -> int:
    """The grade: 0 is none, then light, medium, heavy and maximum."""
    load = sheet.weapon.weight + sheet.sidearm.weight + sheet.armor.weight + sheet.shield.weight
    limit = house["press"] * house["press_growth"] ** (sheet.strength - 11) / 5
    return next(n for n, (most, _) in enumerate(tables.ENCUMBRANCE) if load <= most * limit + 1e-6)


def speed_factor(sheet: LanikSheet, house: House) -> float:
    return 1.0 if sheet.mounted else tables.ENCUMBRANCE[encumbrance(sheet, house)][1]


def paces(fighter: Fighter, house: House) -> dict[str, float]:
    """How far he gets in one segment at each pace, slowest first."""
    sheet = sheet_of(fighter)
    if sheet.mounted:
        speeds = {
            "walk": sheet.mount.walk,
            "trot": sheet.mount.run,
            "gallop": sheet.mount.top_speed,
        }
    elif fighter.posture == "lying":
        speeds = {"crawl": house["crawl_speed"]}
    elif fighter.posture == "crouching":
        speeds = {"creep": tables.WALK_SPEED}
    else:
        speeds = {"walk": tables.WALK_SPEED, "run": tables.RUN_SPEED, "sprint": house["top_speed"]}
    factor = speed_factor(sheet, house) * tables.SEGMENT_SECONDS
    return {pace: speed * factor for pace, speed in speeds.items()}


def farthest(fighter: Fighter, house: House) -> float:
    return max(paces(fighter, house).values())
