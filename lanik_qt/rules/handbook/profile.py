"""All that follows from a character's file, for the builder, the sheet and the command line."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any

from msgspec.structs import asdict, astuple, replace

from lanik_qt.model.reports import Score, score
from lanik_qt.model.state import Fighter
from lanik_qt.rules.handbook import creation
from lanik_qt.rules.handbook.abilities import ability_scores
from lanik_qt.rules.handbook.book import Handbook
from lanik_qt.rules.handbook.character import MOST_IN_A_LIST, Character, Kit
from lanik_qt.rules.handbook.fielding import fighter_for
from lanik_qt.rules.handbook.skills import masteries
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.checks import PRICES
from lanik_qt.rules.lanik.condition import condition
from lanik_qt.rules.lanik.gear import Armor, Weapon, quality
from lanik_qt.rules.lanik.physique import encumbrance, paces, press
from lanik_qt.rules.lanik.prowess import prowess_alone
from lanik_qt.rules.lanik.scores import PHALANX
from lanik_qt.rules.lanik.sheet import ILLS, Style, sheet_of
from lanik_qt.rules.protocol import Condition

DIFFICULTIES = ("simple", "medium", "difficult", "very difficult")
SLOTS = {
    "weapon": ("Weapon", "weapons"),
    "sidearm": ("Sidearm", "weapons"),
    "second": ("Other hand", "weapons"),
    "armor": ("Armor", "armors"),
    "shield": ("Shield", "shields"),
    "mount": ("Mount", "mounts"),
}
_HIS_OWN = ("quality", "notches", "ammunition")
_HAND_STYLES: tuple[Style, ...] = ("close", "duel", "melee", "phalanx", "charge")


class Profile:
    def __init__(self, character: Character, book: Handbook) -> None:
        self.character, self.book = character, book
        self.age, self.abilities = book.age_of(character.age), ability_scores(character, book)
        self.skills = masteries(character, book)

    @cached_property
    def fighter(self) -> Fighter:
        return fighter_for(self.character, self.book, "heroes", self.skills)

    @cached_property
    def condition(self) -> Condition:
        return condition(self.fighter, self.book.house)

    @cached_property
    def faults(self) -> list[str]:
        return creation.faults(self.character, self.book, self.skills)

    @property
    def unaccepted(self) -> list[str]:
        return [fault for fault in self.faults if fault not in self.character.accepted]

    @property
    def accepted(self) -> Character:
        """With his faults let pass. Any new one will stand out again."""
        return replace(self.character, accepted=tuple(self.faults[:MOST_IN_A_LIST]))

    def quality(self, slot: str) -> str:
        gear = getattr(self.character.kit, slot)
        return quality(gear) if isinstance(gear, Weapon | Armor) else "normal"

    @property
    def to_do(self) -> list[str]:
        stalled = [name for name, one in self.skills.items() if one.needs_teacher]
        teacher = [f"Needs a teacher in {', '.join(stalled)}."] * bool(stalled)
        return [*creation.left_to_do(self.character, self.book), *teacher]

    @property
    def person(self) -> str:
        him, size = self.character, self.fighter.size
        gender = [him.gender] * (him.gender != "other")
        body = f"{him.height} cm, {him.weight} kg, size class {size}"
        words = (
            *gender,
            f"{him.age} years ({self.age.name})",
            body,
            f"{him.handed}-handed",
            him.voice,
        )
        return " · ".join(words)

    @cached_property
    def fighting(self) -> dict[Style, tuple[Score, ...]]:
        """His four scores for wounds in each style, before the map adds its part."""
        house = self.book.house
        found: dict[Style, tuple[Score, ...]] = {}
        for style in _HAND_STYLES:
            own = prowess_alone(self.fighter, style, house)
            found[style] = (
                score("attack", *own.hand_parts("attack"), own.two_weapons(house)),
                score(
                    "defense",
                    *own.hand_parts("defense"),
                    own.shield(),
                    PHALANX if style == "phalanx" else None,
                ),
                *(own.damage_attack("wound"), own.damage_defense("wound")),
            )
        if sheet_of(self.fighter).shoots:
            own = prowess_alone(self.fighter, "missile", house)
            found["missile"] = (
                score("attack", own.skill(), own.gear("combat_factor"), *own.ailments("attack")),
                score("defense", own.shield_against_shots()),
                *(own.damage_attack("wound"), own.damage_defense("wound")),
            )
        return found

    @property
    def burden(self) -> dict[str, str]:
        sheet, house = sheet_of(self.fighter), self.book.house
        grade, most = encumbrance(sheet, house), press(sheet, house)
        penalty = int(min(3, grade) * house["encumbrance_step"])
        effect = f": speed × {tables.ENCUMBRANCE[grade][1]:g}, −{penalty} in hand combat (house)"
        return {
            "Carries": f"{round(sheet.load, 1):g} kg",
            "Unhindered to": f"{round(most / 5, 1):g} kg (house)",
            "Encumbrance": tables.LOADS[grade] + effect if grade else "none",
            "Maximum press": f"{tables.rounded_down(most)} kg (house)",
            "In a segment": self._paces(swimming=False),
            "In water": self._paces(swimming=True) if sheet.swim_speed else "can only tread it",
        }

    def _paces(self, *, swimming: bool) -> str:
        found = paces(self.fighter, self.book.house, swimming=swimming)
        return ", ".join(f"{pace} {round(far, 1):g} m" for pace, far in found.items())

    @property
    def harm(self) -> str:
        """Each kind that he has, in points."""
        harm = self.character.harm
        kinds = {name: getattr(harm, name) for name in ("wounds", "concussion", "fatigue")}
        kinds |= {name: getattr(harm.ills, name) for name in ILLS}
        kinds["his mount’s wounds"] = harm.mount_wounds
        disease = [harm.ills.disease.name] if harm.ills.disease else []
        return ", ".join([*(f"{name} {n}" for name, n in kinds.items() if n), *disease])

    @property
    def worth(self) -> float:
        """Of his arms and pack, in silver."""
        kit, pack = self.character.kit, self.character.pack
        arms = (kit.weapon, kit.sidearm, kit.second, kit.armor)
        return sum(one.price * PRICES[quality(one)] for one in arms) + sum(
            thing.count * thing.price * PRICES[thing.quality] for thing in pack
        )

    def aged_since(self, old: "Profile") -> Iterator[str]:
        if self.character.age != old.character.age:
            yield f"now {self.character.age} years old"
        for name, one in self.skills.items():
            if one.level < old.skills[name].level and one.points:
                yield f"{name} {old.skills[name].level} → {one.level}"

    def since(self, old: "Profile") -> Iterator[str]:
        """What has become of him."""
        if (self.condition.summary, self.harm) != (old.condition.summary, old.harm):
            health, *states = self.condition.summary.lower().split(" · ")
            changed = old.condition.health != self.condition.health
            yield " · ".join((health + f" (was {old.condition.health})" * changed, *states))
        was, has = ({name for _, name, _ in each.arms()} for each in (old, self))
        yield from (f"without his {name}" for name in sorted(was - has))
        yield from (f"with {name}" for name in sorted(has - was))
        pairs = zip(astuple(self.character.kit), astuple(old.character.kit), strict=True)
        if any(a != b and (a.name == b.name or was == has) for a, b in pairs):
            yield "his ammunition or the state of his arms has changed"
        yield from self.aged_since(old)

    def remarks(self, catalogues: Callable[[str], Mapping[str, Any]]) -> Iterator[str]:
        """What breaks no rule of creation, but a GM would want to know of a stranger."""
        for slot, (_, catalogue) in SLOTS.items():
            gear = getattr(self.character.kit, slot)
            numbers = self.numbers(slot) or "all 0"
            if (stock := catalogues(catalogue).get(gear.name)) is None:
                yield f"His “{gear.name}” is not in your catalogue: {numbers}."
            elif any(
                value != getattr(stock, key)
                for key, value in asdict(gear).items()
                if key not in _HIS_OWN
            ):
                yield f"His {gear.name} is not as in your catalogue: {numbers}."
        him = self.character
        for thing in him.pack:
            if (stock := catalogues("equipment").get(thing.name)) and stock.weight != thing.weight:
                yield f"His {thing.name} weighs {thing.weight:g} kg, and yours {stock.weight:g}."
        earned = sum(s.training + s.experience + s.granted for s in him.skills) + sum(
            p.points for p in him.pools
        )
        if earned:
            yield f"He claims {earned:g} skill points from play."

    def arms(self) -> Iterator[tuple[str, str, str]]:
        """Each slot that is filled: its label, what is in it, and that thing's numbers."""
        for slot, (label, _) in SLOTS.items():
            if (gear := getattr(self.character.kit, slot)).name != getattr(Kit(), slot).name:
                made = self.quality(slot)
                yield label, f"{made} {gear.name}".removeprefix("normal "), self.numbers(slot)

    def numbers(self, slot: str) -> str:
        gear = getattr(self.character.kit, slot)
        units = {
            "combat_factor": "factor {}", "wound": "wound {}", "impact": "impact {}",
            "absorption": "absorbs {}", "bonus": "bonus {}", "range": "range {} m",
            "ammunition": "{} left", "health": "health {}", "top_speed": "{} m/s",
            "weight": "{} kg",
        }  # fmt: skip
        found = ((words, getattr(gear, key, None)) for key, words in units.items())
        bare = gear.name == "none"
        return " · ".join(words.format(f"{n:g}") for words, n in found if n and not bare)
