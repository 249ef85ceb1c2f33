"""What a token and a sheet say of a fighter."""

from collections.abc import Iterator

from lanik_qt.model.state import Fighter, House
from lanik_qt.rules.lanik.health import bleeds, damage_taken, flight, immobilised, injury
from lanik_qt.rules.lanik.sheet import sheet_of
from lanik_qt.rules.lanik.standing import standing_of
from lanik_qt.rules.protocol import Condition

_GONE = (("dead",), ("destroyed",), ("wrecked",))


def condition(fighter: Fighter, house: House) -> Condition:
    sheet = sheet_of(fighter)
    arms = "machine" if sheet.machine else "bow" if sheet.shoots else "sword"
    emblem = "horse" if sheet.mounted else sheet.emblem or sheet.weapon.emblem or arms
    health = max(0, sheet.health - damage_taken(fighter))
    states = tuple(_states(fighter, house))
    return Condition(health, sheet.health, emblem, states, states in _GONE)


def _states(fighter: Fighter, house: House) -> Iterator[str]:
    sheet, standing, hurt = sheet_of(fighter), standing_of(fighter), injury(fighter, house)
    if hurt and (sheet.machine or hurt in ("dead", "destroyed")):
        yield "wrecked" if sheet.machine else hurt
        return
    ills = sheet.ills
    for state, holds in (
        (hurt, hurt),
        ("knocked out", sheet.knocked_out),
        ("bleeding", hurt and bleeds(fighter, house)),
        ("choking", ills.choking),
        ("holding his breath", any(clock == "breath" for clock, _ in standing.clocks.others)),
        ("poisoned", ills.venom),
        ("surrendered", sheet.surrendered),
        ("asleep", sheet.asleep),
        ("stunned", sheet.stunned),
        ("surprised", sheet.surprised),
        ("immobilised" if immobilised(fighter) else f"held {standing.grip}", standing.grips),
        ("under way", sheet.busy),
        ("unnoticed", fighter.unnoticed),
        ("fleeing", standing.fleeing),
        ("waiting", standing.holding),
        ("flying", flight(fighter) != "none"),
        ("daunted", sheet.daunted),
        ("blind", sheet.blind),
        ("deaf", sheet.deaf),
        ("under water", sheet.under_water),
        ("unsteady", standing.unsteady),
        ("no ammunition", sheet.shoots and sheet.weapon.ammunition == 0),
        ("sick", ills.sickness),
        ("parched", ills.thirst),
        ("starving", ills.hunger),
        ("frostbitten", ills.frostbite),
    ):
        if state and holds:
            yield state
