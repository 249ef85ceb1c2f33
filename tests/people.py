"""Characters and their handbook, for the tests."""

from msgspec.structs import replace

from lanik_qt.files.roster import Campaign
from lanik_qt.rules.handbook.character import Abilities, Character, Kit, Talents
from lanik_qt.rules.handbook.skills import masteries
from lanik_qt.rules.handbook.training import raised_to


def handbook(*options, **numbers):
    book = Campaign().book
    return replace(book, rules={**book.rules, **dict.fromkeys(options, 1), **numbers})


def abilities(**scores):
    return replace(Abilities(*[10] * 8), **scores)


def person(name="Aleya", scores=(), levels=(), talents=(), **fields):
    """`levels` are those of his youth."""
    made = Character(
        name, abilities(**dict(scores)), name, talents=Talents(**dict(talents)), **fields
    )
    for skill, level in dict(levels).items():
        made = raised_to(made, masteries(made, handbook())[skill], level)
    return made


def champion():
    """A of the worked duel, but for his encumbrance and his catalogue gear."""
    gear = Campaign().armoury.gear
    kit = Kit(gear("weapons")["longsword"], armor=gear("armors")["padded"])
    return person("Sorgan", {"strength": 15, "health": 14}, {"duel": 10}, {"martial": 3}, kit=kit)
