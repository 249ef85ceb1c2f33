"""What hours and weeks do: frost, thirst, hunger, disease and healing."""

from collections.abc import Iterator
from functools import partial

from lanik_qt.model.reports import Report
from lanik_qt.model.state import Fighter
from lanik_qt.rules.lanik.health import bleeds, damage_taken
from lanik_qt.rules.lanik.life import Course, Life
from lanik_qt.rules.lanik.sheet import sheet_of
from lanik_qt.rules.lanik.tables import DAY, HOUR, WEEK

SKILLED, EXPERT = 2, 3


def courses(life: Life) -> Iterator[Course]:
    if not life.sheet.bloodless:
        yield from (*_frost(life), *_thirst(life), *_hunger(life))
    yield from (*_disease(life), *_healing(life))
    if life.healer >= EXPERT and bleeds(life.fighter, life.house):
        yield Course("tending", 1, _tend)


def _tend(life: Life) -> None:
    life.write(tended=True)
    life.play.tell(Report("order", f"{life.name}’s bleeding is stopped", target=life.id))


def _add(kind: str, points: int, life: Life) -> None:
    life.add(kind, points)


def _frost(life: Life) -> Iterator[Course]:
    if life.lot.frost:
        yield Course("frost", HOUR / 4, partial(_add, "frostbite", 1), life.lot.frost)
    else:
        life.clocks.pop("frost", None)


def _thirst(life: Life) -> Iterator[Course]:
    if life.lot.water < 1:
        yield Course("dry", DAY + 2 * HOUR, partial(_add, "thirst", 1), 1 - life.lot.water, DAY)
    elif life.sheet.ills.thirst or life.clocks["dry"]:
        yield Course("drinking", HOUR, _quench)


def _quench(life: Life) -> None:
    life.ail(thirst=0)
    life.clocks["dry"] = 0


def reserves(health: int) -> int:
    """The segments for which he can go without food unharmed."""
    return health // 3 * DAY


def _hunger(life: Life) -> Iterator[Course]:
    health, food = life.sheet.health, life.lot.food
    if food < 1:
        each = DAY * (4 if damage_taken(life.fighter) >= health else 1)
        spare = reserves(health)
        yield Course("unfed", spare + each, partial(_add, "hunger", 1), 1 - food, spare)
    elif life.sheet.ills.hunger or life.clocks["unfed"]:
        yield Course("eating", DAY, _feed, food)


def _feed(life: Life) -> None:
    unfed = min(life.clocks["unfed"], reserves(life.sheet.health))
    life.clocks["unfed"] = unfed if life.sheet.ills.hunger else max(0, unfed - DAY)
    life.add("hunger", -1)


def _disease(life: Life) -> Iterator[Course]:
    ills = life.sheet.ills
    nursed = life.house["nursed"] if life.healer >= SKILLED else 1
    if (disease := ills.disease) and not ills.mending:
        unfelt, worst = disease.incubation * DAY, disease.damage * nursed
        every = unfelt + disease.rise * DAY / disease.damage
        yield Course("disease", every, partial(_sicken, worst), restart=unfelt)
    elif ills.sickness or disease:
        days = disease.decline / disease.damage if disease else 1
        yield Course("mending", days * DAY * nursed, _mend)


def _sicken(worst: float, life: Life) -> None:
    if life.add("sickness", 1) >= worst:
        life.ail(mending=True)
        life.clocks["disease"] = 0


def _mend(life: Life) -> None:
    if not life.add("sickness", -1):
        life.ail(disease=None, mending=False)


def injuries(fighter: Fighter) -> int:
    return fighter.wounds + sheet_of(fighter).ills.frostbite


def _healing(life: Life) -> Iterator[Course]:
    """Injuries past his health are body points, which come back only under a healer's hands."""
    sheet, wounds = life.sheet, life.fighter.wounds
    hurt = injuries(life.fighter)
    heal = partial(_add, "wounds" if wounds else "frostbite", -1)
    if hurt > sheet.health:
        if life.healer >= SKILLED:
            yield Course("healing", 2 * WEEK, heal)
    elif hurt:
        yield Course("healing", WEEK, heal)
    if sheet.mount_wounds:
        yield Course("mount", WEEK, partial(_add, "mount_wounds", -1))
    if sheet.ills.poison and not sheet.ills.venom:
        yield Course("poison", life.house["poison_days"] * DAY, partial(_add, "poison", -1))
