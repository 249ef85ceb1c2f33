"""Damage points, body points, and what keeps a fighter from acting."""

from typing import Literal, get_args

from msgspec.structs import replace

from lanik_qt.model.reports import Report
from lanik_qt.model.state import Fighter, House
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.gear import Wings
from lanik_qt.rules.lanik.sheet import Ills, sheet_of
from lanik_qt.rules.lanik.standing import lose_grips, standing_of
from lanik_qt.rules.play import Play

Injury = Literal["crippled", "down", "dying", "dead", "destroyed"]
_GRAVEST_FIRST: list[tuple[Injury, str]] = [(n, f"body_{n}") for n in get_args(Injury)[:0:-1]]


def damage_taken(fighter: Fighter) -> int:
    return fighter.wounds + sheet_of(fighter).strain


def damage_in_effect(fighter: Fighter) -> int:
    return max(0, damage_taken(fighter) - standing_of(fighter).pending)


def healed(fighter: Fighter) -> Fighter:
    sheet = sheet_of(fighter)
    whole = replace(sheet, concussion=0, fatigue=0, mount_wounds=0, knocked_out=0, stunned=0)
    whole = replace(whole, fights_on=False, tended=False, busy=0, ills=Ills())
    whole = replace(whole, surrendered=False, daunted=False)
    return replace(
        fighter, wounds=0, sheet=whole, tie=None, unit=fighter.unit and fighter.unit.restored()
    )


def share_lost(fighter: Fighter) -> int:
    """Of his body points, in percent. It is negative while he has health left."""
    health = sheet_of(fighter).health
    return (damage_in_effect(fighter) - health) * 100 // health


def injury(fighter: Fighter, house: House) -> Injury | None:
    lost = share_lost(fighter)
    if lost < 0:
        return None
    for name, key in _GRAVEST_FIRST:
        if lost >= house[key]:
            return name
    return "crippled"


def is_dead(fighter: Fighter, house: House) -> bool:
    return injury(fighter, house) in ("dead", "destroyed")


def is_out(fighter: Fighter, house: House) -> bool:
    sheet = sheet_of(fighter)
    if damage_in_effect(fighter) >= sheet.health:
        return not (sheet.fights_on and injury(fighter, house) == "crippled")
    return sheet.knocked_out > 0


def bleeds(fighter: Fighter, house: House) -> bool:
    """Only wounds draw blood."""
    sheet = sheet_of(fighter)
    open_wounds = fighter.wounds >= sheet.health and not (sheet.tended or sheet.bloodless)
    return open_wounds and not sheet.machine and injury(fighter, house) in ("crippled", "down")


def immobilised(fighter: Fighter) -> bool:
    standing = standing_of(fighter)
    return bool(standing.grips) and standing.grip >= tables.IMMOBILISING_GRIP


def is_limp(fighter: Fighter, house: House) -> bool:
    """He has no use of his hands."""
    sheet = sheet_of(fighter)
    return sheet.asleep or sheet.stunned > 0 or is_out(fighter, house) or immobilised(fighter)


def flight(fighter: Fighter) -> Wings:
    """How he flies, if he is in the air."""
    if fighter.elevation <= fighter.ground:
        return "none"
    sheet = sheet_of(fighter)
    return sheet.mount.wings if sheet.mounted else sheet.wings


def helpless(fighter: Fighter) -> str | None:
    """Why he can do nothing at all, as it reads after his name."""
    sheet = sheet_of(fighter)
    if sheet.asleep:
        return "is asleep"
    if sheet.stunned:
        return "is stunned"
    if sheet.surprised:
        return "is surprised"
    if sheet.busy:
        return "is still under way"
    if immobilised(fighter):
        return "is immobilised"
    return "cannot steady himself in the air" if flight(fighter) == "unstable" else None


def tell_injury(play: Play, before: Fighter) -> None:
    """Says so if he has fallen since, or has come to be worse off. A fall ends his grips."""
    now, house = play.fighters[before.id], play.house
    hurt = injury(now, house)
    if hurt is None or hurt == injury(before, house):
        return
    lost = f"{min(share_lost(now), 999)}% of his body points lost"
    lost = lost if share_lost(now) else "no health left"
    blood = ", and bleeding" if bleeds(now, house) else ""
    if sheet_of(now).machine:
        if not is_out(before, house):
            play.tell(Report("fall", f"{now.name} is wrecked", target=now.id))
    elif is_out(now, house) and not is_out(before, house):
        detail = f"{hurt.capitalize()}: {lost}{blood}."
        play.tell(Report("fall", f"{now.name} is out of the fight", detail, target=now.id))
        lose_grips(play, now.id)
    else:
        play.tell(
            Report("order", f"{now.name} is {hurt}", f"{lost.capitalize()}{blood}.", target=now.id)
        )
