"""Skill levels, from talents, abilities and skill points."""

from collections.abc import Mapping
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from lanik_qt.model.reports import Part, Score, score
from lanik_qt.rules.handbook.abilities import ability_scores
from lanik_qt.rules.handbook.book import Handbook
from lanik_qt.rules.handbook.character import Character, Study
from lanik_qt.rules.lanik.checks import EXPERTISE
from lanik_qt.rules.lanik.lore import AbilityName, Skill

Scores = Mapping[AbilityName, int]

TOP, GURU = 20, 6
NEIGHBOURS_LAG = 6
NEVER_FORGOTTEN = 4  # levels below his best


class Ladder(Struct, frozen=True):
    """What each level of one skill costs one character."""

    start: int
    talent: int
    difficulty: int

    def cost(self, level: int) -> int:
        return self.difficulty * max(1, level - self.talent)

    def points_for(self, level: int) -> int:
        return sum(map(self.cost, range(self.start + 1, level + 1)))

    def level_for(self, points: float) -> int:
        level = self.start
        while level < TOP and (points := points - self.cost(level + 1)) >= -1e-6:
            level += 1
        return level


def _ladder(skill: Skill, talent: int, inborn: int) -> Ladder:
    return Ladder(min(TOP, max(0, talent + skill.base + inborn)), talent, skill.difficulty)


class Mastery:
    """Where he stands in one skill."""

    def __init__(
        self,
        skill: Skill,
        study: Study,
        talent: int,
        scores: Scores,
        at_first: Scores,
        book: Handbook,
    ) -> None:
        self.skill, self.study, rules = skill, study, book.rules
        self._inborn = skill.from_abilities(scores)
        self.ladder = self.first_ladder = _ladder(skill, talent, self._inborn)
        if at_first is not scores:
            self.first_ladder = _ladder(skill, talent, skill.from_abilities(at_first))
        self.young, start = self.first_ladder.level_for(study.youth), self.ladder.start
        # What he reached in his youth came with its teachers.
        self.mastered = max(study.taught, self.young // 3, start // 3)
        capped = rules["talent caps"]
        self.highest = int(rules[f"cap_{min(3, talent)}"]) if capped else GURU
        self._split = bool(rules["experience"])
        self.points = (
            study.youth + study.granted - study.forgotten + study.training + study.experience
        )
        # Split points round down twice, which could make a grant cost him a level.
        self.earned = max(self._earned(), self._earned(-study.granted) if study.granted else 0)
        taught_up_to = 3 * (self.mastered + 1) if self.mastered < GURU else TOP
        self.limit = max(start, min(taught_up_to, 3 * self.highest + 2))
        self.own = self.level = max(min(self.earned, self.limit), study.best - NEVER_FORGOTTEN)
        self.neighbour = ""  # that lifts him above his own level

    def _earned(self, granted: float = 0) -> int:
        study, ladder = self.study, self.ladder
        if not self._split:
            return ladder.level_for(self.points + granted)
        base = self.points + granted - study.training - study.experience
        before = ladder.level_for(base)
        # Each has levels of half the size.
        gains = (
            ladder.level_for(base + 2 * n) - before for n in (study.training, study.experience)
        )
        low, high = sorted(gains)
        return min(TOP, before + low + high // 2)

    @property
    def shortfall(self) -> float:
        """The points that would earn him the level at which a neighbour keeps him."""
        odd = (self.ladder.points_for(self.level) - self.points) % 1
        return next(points for points in count(odd) if self._earned(points) >= self.level)

    @property
    def expertise(self) -> str:
        return EXPERTISE[self.level // 3]

    @property
    def needs_teacher(self) -> bool:
        return self._untaught and self.level == self.own

    @property
    def _untaught(self) -> bool:
        return self.mastered < min(self.own // 3, self.highest)

    @property
    def to_next(self) -> float | None:
        """The points that he lacks for the next level, if points are all that it takes."""
        if self._split or self.level >= (self.limit if self.level == self.own else TOP):
            return None
        if self.level > self.own:
            return self.ladder.cost(self.level + 1)
        return self.ladder.points_for(self.level + 1) - self.points

    @property
    def score(self) -> Score:
        skill, ladder = self.skill, self.ladder
        abilities = " and ".join(filter(None, (skill.ability, skill.second_ability)))
        return score(
            skill.name,
            Part(f"{skill.talent} talent", ladder.talent, "book"),
            Part(abilities, self._inborn, "house"),
            Part("the skill itself", ladder.start - ladder.talent - self._inborn, "house"),
            Part(f"{self.points:g} skill points", self.earned - ladder.start, "book"),
            Part(self._held_by, self.own - self.earned, "book" if self._untaught else "house"),
            Part(f"kept up by {self.neighbour}", self.level - self.own, "book"),
        )

    @property
    def _held_by(self) -> str:
        if self.own > self.earned:
            return "never quite forgotten"
        return "no teacher yet" if self._untaught else "limit of his talent"


def masteries(character: Character, book: Handbook) -> dict[str, Mastery]:
    def totals(age: int) -> Scores:
        return {
            name: each.total
            for name, each in ability_scores(replace(character, age=age), book).items()
        }

    scores = totals(character.age)
    at_first = scores if character.first_age == character.age else totals(character.first_age)
    studies = {study.skill: study for study in character.skills}
    found = {
        name: Mastery(
            skill,
            studies.get(name) or Study(name),
            getattr(character.talents, skill.talent),
            scores,
            at_first,
            book,
        )
        for name, skill in book.skills.items()
    }
    containers: dict[tuple[str, str], list[Mastery]] = {}
    for one in found.values():
        if one.skill.contained and one.skill.parent:
            containers.setdefault((one.skill.talent, one.skill.parent), []).append(one)
    for neighbours in containers.values():
        best = max(neighbours, key=lambda one: one.own)
        for one in neighbours:
            if one.own < best.own - NEIGHBOURS_LAG:
                one.level, one.neighbour = best.own - NEIGHBOURS_LAG, best.skill.name
    return found
