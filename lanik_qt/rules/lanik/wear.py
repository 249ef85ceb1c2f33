"""The optional rule of damage to weapons and armor."""

from msgspec.structs import replace

from lanik_qt.model.reports import Part, Report, Score, StrikeId
from lanik_qt.rules.dice import Throw
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.arms import lose
from lanik_qt.rules.lanik.gear import NO_ARMOR, Armor, Weapon, quality
from lanik_qt.rules.lanik.scores import Blow
from lanik_qt.rules.lanik.sheet import LanikSheet, sheet_of, write
from lanik_qt.rules.play import Play

SLOTS = ("weapon", "sidearm", "second", "armor")


def check_wear(play: Play, blow: Blow, roll: int | None, strike: StrikeId) -> None:
    """A natural 20 puts the weapon at risk, and a natural 1 the armor."""
    if roll not in (1, 20) or "gear_damage" not in play.scene.options:
        return
    if roll == 20:
        sheet = sheet_of(play.fighters[blow.actor])
        slot = "weapon" if blow.shot else sheet.hand_slot
        thrown_away = blow.shot and sheet.weapon.thrown
        if not (getattr(sheet, slot).natural or sheet.machine or thrown_away):
            skill = next((p for p in blow.attack.parts if p.name.endswith("skill")), None)
            _check(play, blow.actor, slot, skill, strike)
    elif blow.wall is None and blow.kind != "mount":
        sheet = sheet_of(play.fighters[blow.target])
        if sheet.armor.absorption > 0 and not (sheet.armor.natural or sheet.machine):
            skill = Part("armored fighting skill", sheet.skills.armored // 3, "derived")
            _check(play, blow.target, "armor", skill, strike)


def _check(play: Play, id: int, slot: str, skill: Part | None, strike: StrikeId) -> None:
    gear: Weapon | Armor = getattr(sheet_of(play.fighters[id]), slot)
    parts = [
        Part(f"{quality(gear)} quality", int(play.house[f"fragile_{quality(gear)}"]), "house"),
        Part(gear.material, int(play.house[f"fragile_{gear.material}"]), "house"),
        *([replace(skill, value=-skill.value)] if skill and skill.value else []),
    ]
    score, name = Score("break score", tuple(parts)), f"{play.fighters[id].name}’s {gear.name}"
    roll = play.dice.roll(Throw(strike, "wear", 20, f"{name} breaks on {score.total} or less"))
    notched = roll <= score.total + tables.NOTCH_MARGIN
    if roll <= score.total or (notched and quality(gear) == "shaky"):
        text = f"{name} breaks"
        if slot == "armor":
            write(play, id, armor=NO_ARMOR)
        elif isinstance(gear, Weapon) and gear.thrown and (gear.ammunition or 0) > 1:
            write(play, id, **{slot: replace(gear, ammunition=(gear.ammunition or 0) - 1)})
        else:
            lose(play, id, slot)
    elif notched:
        gear = replace(gear, notches=gear.notches + 1)
        text = f"{name} is damaged, and now {quality(gear)}"
        write(play, id, **{slot: gear})
    else:
        text = f"{name} holds"
    detail = f"Break score {score.total}, rolled {roll}."
    play.tell(Report("hit" if notched else "miss", text, detail, (score,), target=id))


def damaged(sheet: LanikSheet) -> dict[str, Weapon | Armor]:
    return {slot: gear for slot in SLOTS if (gear := getattr(sheet, slot)).notches}


def repair(play: Play, id: int) -> None:
    for slot, gear in damaged(sheet_of(play.fighters[id])).items():
        write(play, id, **{slot: replace(gear, notches=0)})
        cost = f": {round(gear.price / 3, 2):g}" if gear.price else ""
        text = f"{play.fighters[id].name}’s {gear.name} is repaired"
        play.tell(Report("gm", text, f"That costs a third of its price{cost}.", actor=id))
