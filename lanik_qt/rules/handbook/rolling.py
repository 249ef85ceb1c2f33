"""Rolling a character, or parts of one."""

from collections import Counter
from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from msgspec.structs import asdict, replace

from lanik_qt.rules.handbook.abilities import ability_scores
from lanik_qt.rules.handbook.book import Handbook
from lanik_qt.rules.handbook.character import Abilities, Character, Gender, Kit, Packed, Talents
from lanik_qt.rules.handbook.creation import MOST_TALENT, talent_points, youth_points
from lanik_qt.rules.handbook.fielding import sheet_for
from lanik_qt.rules.handbook.skills import masteries
from lanik_qt.rules.handbook.training import raised_to
from lanik_qt.rules.lanik.lore import ABILITIES, TALENTS
from lanik_qt.rules.lanik.physique import press

Catalogues = Callable[[str], Mapping[str, Any]]

_STATURE: dict[Gender, int] = {"man": 150, "woman": 140, "other": 145}
# By the roll of a d10.
_LOW = ["bass"] * 4 + ["baritone"] * 4 + ["tenor"] * 2
_HIGH = ["contralto"] * 2 + ["mezzo-soprano"] * 5 + ["soprano"] * 3
_SYLLABLES = (
    "Al Bar Bel Bran Cas Cor Dar El Fen Gal Hal Is Jor Kel Lor Mar Nev Or Per Sel Tor Ul Var Yr",
    "      an en ar is od ul",
)
_ENDINGS: dict[Gender, str] = {
    "man": "ic os an mund ek dor us im",
    "woman": "a ia wen is eth ra ine ya",
    "other": "el en is ar yn et",
}


def dice(rng: Random, count: int, sides: int) -> int:
    return sum(rng.randint(1, sides) for _ in range(count))


def new_id(rng: Random) -> str:
    return f"{rng.getrandbits(96):024x}"


def roll_abilities(character: Character, rng: Random) -> Character:
    rolled = Abilities(*(dice(rng, 3, 4) + 3 for _ in ABILITIES))
    method = "rolled" if character.method == "fixed total" else character.method
    return replace(character, abilities=rolled, rolled=rolled, method=method)


def roll_looks(character: Character, book: Handbook, rng: Random) -> Character:
    gender, age = character.gender, book.age_of(character.age)
    strength = ability_scores(character, book)["strength"].total
    grown = dice(rng, 2, 20) + _STATURE[gender] + strength
    # The book's table of adjustments is lost; like it, ours grows with height.
    weight = grown // 2 - 17 + (dice(rng, 2, 6) - 7) * grown * book.rules["weight_spread"] / 1000
    voices = {"man": _LOW, "woman": _HIGH}.get(gender) or rng.choice((_LOW, _HIGH))
    return replace(
        character,
        height=round(grown * age.stature),
        weight=max(1, round(weight * age.stature**2.3)),
        handed="left" if dice(rng, 1, 10) == 10 else "right",
        voice=voices[dice(rng, 1, 10) - 1],
    )


def newcomer(book: Handbook, rng: Random) -> Character:
    """With all that the dice decide, and nothing that his player does."""
    gender: Gender = rng.choice(("man", "woman"))
    name = "".join(rng.choice(some.split(" ")) for some in (*_SYLLABLES, _ENDINGS[gender]))
    blank = Abilities(*[10] * len(ABILITIES))
    character = Character(name, blank, new_id(rng), gender=gender)
    character = replace(character, age=16 + dice(rng, 2, 10))
    return roll_looks(roll_abilities(character, rng), book, rng)


def random_character(book: Handbook, catalogues: Catalogues, rng: Random) -> Character:
    character = spend_talents(newcomer(book, rng), book, rng)
    return spend_youth(_equipped(character, book, catalogues, rng), book, rng)


def spend_talents(character: Character, book: Handbook, rng: Random) -> Character:
    """Points go in clumps, and an adventurer leans to the martial."""
    talents = Counter(asdict(character.talents))
    for _ in range(talent_points(character, book)):
        if open_to := [name for name in TALENTS if talents[name] < MOST_TALENT]:
            odds = [1 + 5 * talents[name] + 3 * (name == "martial") for name in open_to]
            talents[rng.choices(open_to, odds)[0]] += 1
    return replace(character, talents=Talents(**talents))


def spend_youth(character: Character, book: Handbook, rng: Random) -> Character:
    """What is left of his points goes to his arms first, and then where his talents lie."""
    found, left = masteries(character, book), youth_points(character, book)
    most = int(book.rules["youth_level"])
    arms = ["missile weapons", "melee"] if character.kit.weapon.range else ["duel", "melee"]
    others = sorted(found, key=lambda name: rng.random() / (1 + 2 * found[name].ladder.talent))
    for name in dict.fromkeys([*arms, *others]):
        one = found[name]
        if left < 1:
            break
        wish = min(most, 3 * one.highest + 2, 4 + one.ladder.talent + rng.randint(0, 3))
        costs = {
            n: one.first_ladder.points_for(n) - one.study.youth
            for n in range(one.young + 1, wish + 1)
        }
        if level := max((n for n, cost in costs.items() if cost <= left), default=0):
            character, left = raised_to(character, one, level), left - costs[level]
    return character


def _equipped(
    character: Character, book: Handbook, catalogues: Catalogues, rng: Random
) -> Character:
    """With what he can carry unencumbered."""
    left = press(sheet_for(character, book, {}), book.house) / 5

    def take(catalogue: str, suits: Callable[[Any], bool], usual: Any) -> Any:
        nonlocal left
        fitting = [
            row for row in catalogues(catalogue).values() if 0 < row.weight <= left and suits(row)
        ]
        chosen = rng.choice(fitting) if fitting else usual
        left -= chosen.weight if chosen else 0
        return chosen

    bare, shoots = Kit(), rng.random() < 0.25
    weapon = take(
        "weapons",
        lambda w: (
            w.price >= 6
            and w.wound > 2
            and w.length <= 2
            and not w.thrown
            and bool(w.range) == shoots
        ),
        bare.weapon,
    )
    sidearm = take(
        "weapons",
        lambda w: w.price >= 2 and w.length <= 0.6 and not w.range and w != weapon,
        bare.weapon,
    )
    armor = take("armors", lambda _: True, bare.armor)
    one_handed = not weapon.range and weapon.length <= 1
    shield = take("shields", lambda _: one_handed, bare.shield)
    things = {
        thing.name: thing for _ in range(4) if (thing := take("equipment", lambda _: True, None))
    }
    return replace(
        character,
        style="missile" if weapon.range else "duel",
        kit=Kit(weapon, sidearm, armor=armor, shield=shield),
        pack=tuple(Packed(thing.name, 1, thing.weight, thing.price) for thing in things.values()),
        silver=dice(rng, 3, 10),
    )
