"""The rules of making a character: what breaks them, and what is left to do."""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec.structs import asdict, astuple

from lanik_qt.rules.handbook.abilities import LEAST_BASIC, MOST_BASIC, most_basic
from lanik_qt.rules.handbook.book import Handbook
from lanik_qt.rules.handbook.character import Character
from lanik_qt.rules.handbook.skills import Mastery
from lanik_qt.rules.lanik.scales import counted

MOST_TALENT = 3


def youth_points(character: Character, book: Handbook) -> float:
    """Those that he has left."""
    return book.age_of(character.first_age).skill_points - sum(
        study.youth for study in character.skills
    )


def talent_points(character: Character, book: Handbook) -> int:
    return int(book.rules["talent_points"]) - sum(astuple(character.talents))


def ability_points(character: Character, book: Handbook) -> int:
    """Those that his method still lets him add."""
    basic = astuple(character.abilities)
    if character.method == "fixed total":
        return int(book.rules["ability_total"]) - sum(basic)
    if character.method != "adjustable":
        return 0
    shifts = [
        now - was
        for now, was in zip(basic, astuple(character.rolled or character.abilities), strict=True)
    ]
    return int(-sum(n for n in shifts if n < 0) // 2 - sum(n for n in shifts if n > 0))


def faults(character: Character, book: Handbook, skills: Mapping[str, Mastery]) -> list[str]:
    return [
        *_of_abilities(character, book),
        *_of_talents(character, book),
        *_of_skills(character, book, skills),
    ]


def _of_abilities(character: Character, book: Handbook) -> Iterator[str]:
    method, basic, most = character.method, character.abilities, most_basic(character, book)
    rolled = character.rolled or basic
    if method != "rolled" and not book.rules[method]:
        yield f"This campaign does not allow {method} scores."
    for name, score in asdict(basic).items():
        if not LEAST_BASIC <= score <= most:
            yield f"Basic {name} is {score}; it must be from {LEAST_BASIC} to {most}."
        elif method != "fixed total" and not LEAST_BASIC <= getattr(rolled, name) <= MOST_BASIC:
            yield f"The roll for {name} is {getattr(rolled, name)}, which 3d4 + 3 cannot give."
        elif method == "rolled" and score != getattr(rolled, name):
            yield f"Basic {name} is {score}, but {getattr(rolled, name)} was rolled."
    if method == "rotating" and sorted(astuple(basic)) != sorted(astuple(rolled)):
        yield "The basic scores are not the eight that were rolled."
    if (over := -ability_points(character, book)) > 0:
        rule = (
            "each takes 2 from other scores"
            if method == "adjustable"
            else f"the total is {book.rules['ability_total']:g}"
        )
        yield f"The abilities have {counted(over, 'point')} too many: {rule}."
    shift = int(book.rules["youth_shift"])
    for name, change in asdict(character.youth).items():
        if abs(change) > shift:
            yield f"Youth changes {name} by {abs(change)}; the most is {shift}."
    if (over := sum(astuple(character.youth)) - int(book.rules["youth_gain"])) > 0:
        rule = "what it gives one ability it takes from others (house)"
        yield f"Youth adds {counted(over, 'point')} too many: {rule}."


def _of_talents(character: Character, book: Handbook) -> Iterator[str]:
    for name, score in asdict(character.talents).items():
        if score > MOST_TALENT:
            yield f"The {name} talent is {score}; the most is {MOST_TALENT}."
    if (over := -talent_points(character, book)) > 0:
        total = book.rules["talent_points"]
        yield f"The talents add up to {total + over:g}; there are {total:g} points."


def _of_skills(
    character: Character, book: Handbook, skills: Mapping[str, Mastery]
) -> Iterator[str]:
    if (over := -youth_points(character, book)) > 0:
        yield f"The skills of his youth cost {counted(over, 'point')} too many (house)."
    most = int(book.rules["youth_level"])
    for name, times in Counter(study.skill for study in character.skills).items():
        if times > 1:
            yield f"The skill “{name}” is listed {times} times."
        if name not in skills:
            yield f"The skill tree has no “{name}”, so its points do nothing."
        elif skills[name].young > max(most, skills[name].first_ladder.start):
            yield f"He starts {name} at level {skills[name].young}; the most is {most} (house)."


def left_to_do(character: Character, book: Handbook) -> Iterator[str]:
    for left, what in (
        (ability_points(character, book), "ability point"),
        (talent_points(character, book), "talent point"),
        # The last few buy nothing, and an old hand has had his youth.
        (youth_points(character, book) * (not character.harm.days), "skill point"),
    ):
        if left > (5 if what == "skill point" else 0):
            yield f"{counted(left, what)} to spend."
    for pool in character.pools:
        yield f"{counted(pool.points, f'{pool.branch} point')} to assign."
