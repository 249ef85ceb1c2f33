"""A fighter's body on the map, his load and his speed."""

from bisect import bisect_left

from lanik_qt.model.facts import Body
from lanik_qt.model.state import SIZES, Fighter, House, Size
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.health import flight, immobilised, injury, is_limp, is_out
from lanik_qt.rules.lanik.sheet import LanikSheet, sheet_of

_HEIGHTS = {size: f"height_{size}" for size in SIZES}
_LOADS = [most for most, _ in tables.ENCUMBRANCE]


def size_on_map(fighter: Fighter) -> Size:
    sheet = sheet_of(fighter)
    return sheet.mount.size if sheet.mounted else fighter.size


def body_of(fighter: Fighter, house: House) -> Body:
    sheet, size, posture = sheet_of(fighter), size_on_map(fighter), fighter.posture
    height, machine, aloft = house[_HEIGHTS[size]], sheet.machine, fighter.aloft
    return Body(
        fighter.id,
        fighter.side,
        fighter.at,
        fighter.facing,
        tables.WIDTH[size],
        height,
        height if posture == "standing" else height * house[f"{posture}_height"],
        fighter.elevation,
        weapon_length=0.0 if sheet.asleep else sheet.hand_weapon.length,
        mounted=sheet.mounted,
        forms_line=sheet.style == "phalanx"
        and posture != "lying"
        and not (sheet.asleep or sheet.surrendered),
        fallen=is_out(fighter, house),
        aloft=aloft,
        stride=height * house["stride"],
        neutral=sheet.surrendered,
        aloof=machine or (aloft and flight(fighter) == "swooping"),
        beaten=machine or sheet.surrendered or immobilised(fighter),
        dark_sight=sheet.dark_sight,
        blind=sheet.blind or sheet.asleep,
    )


def press(sheet: LanikSheet, house: House) -> float:
    """The most kilograms that he can hold over his head."""
    return float(house["press"] * house["press_growth"] ** (sheet.strength - 11))


def encumbrance(sheet: LanikSheet, house: House, more: float = 0.0) -> int:
    """The grade: 0 is none, then light, medium, heavy and maximum."""
    return bisect_left(_LOADS, (sheet.load + more - 1e-6) / (press(sheet, house) / 5))


def sinks(fighter: Fighter, house: House) -> bool:
    sheet = sheet_of(fighter)
    heavy = encumbrance(sheet, house) > house["swimming_load"]
    return (is_limp(fighter, house) or heavy) and not sheet.mounted


def goes_under(fighter: Fighter, house: House) -> bool:
    """In deep water he keeps his head up, unless he dives, is helpless or is weighed down."""
    return sheet_of(fighter).under_water or sinks(fighter, house)


def lameness(fighter: Fighter, house: House) -> float:
    """The share of his speed that being crippled leaves him."""
    return 0.5 if injury(fighter, house) == "crippled" else 1.0


def speed_factor(fighter: Fighter, house: House) -> float:
    sheet = sheet_of(fighter)
    if sheet.mounted or sheet.machine:
        return 1.0
    return tables.ENCUMBRANCE[encumbrance(sheet, house)][1] * lameness(fighter, house)


def fitness(rank: int, sprinting: int, health: int) -> float:
    """For a trip of that time class. Of the book's two rules for a short trip, the second holds."""
    return sprinting / 10 if rank < 2 else (sprinting + health) / 22 if rank == 2 else health / 12


def paces(fighter: Fighter, house: House, *, swimming: bool) -> dict[str, float]:
    """How far he gets in one segment at each pace, slowest first."""
    sheet, mount = sheet_of(fighter), sheet_of(fighter).mount
    if swimming:
        speeds = {"swim": sheet.swim_speed}
    elif sheet.machine:
        speeds = {"haul": house["haul_speed"]}
    elif sheet.mounted:
        speeds = {"walk": mount.walk, "trot": mount.run, "gallop": mount.top_speed}
    elif flight(fighter) != "none":
        top = sheet.fly_speed
        speeds = {"glide": top * house["glide"], "flight": top * house["cruise"], "dive": top}
    elif fighter.posture == "lying" or injury(fighter, house) == "down":
        speeds = {"crawl": house["crawl_speed"]}
    elif fighter.posture == "crouching":
        speeds = {"creep": tables.WALK_SPEED}
    else:
        top = house["top_speed"] if sheet.top_speed is None else sheet.top_speed
        run = tables.RUN_SPEED * top / house["top_speed"]
        speeds = {"walk": min(tables.WALK_SPEED, run), "run": run, "sprint": top}
    factor = speed_factor(fighter, house) * tables.SEGMENT_SECONDS
    return {pace: speed * factor for pace, speed in speeds.items()}
