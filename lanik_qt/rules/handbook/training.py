"""Gaining skill points, being taught, and forgetting."""

from typing import Any

from msgspec.structs import replace

from lanik_qt.model.errors import BadInput
from lanik_qt.rules.handbook.book import Handbook
from lanik_qt.rules.handbook.character import MOST_POINTS, YEAR, Character, Pool, Study
from lanik_qt.rules.handbook.skills import NEVER_FORGOTTEN, Mastery, masteries
from lanik_qt.rules.lanik.checks import EXPERTISE
from lanik_qt.rules.lanik.lore import Skill

HOURS_FOR_A_POINT = 8
_MONTH = 30


def _studied(character: Character, study: Study, **fields: Any) -> Character:
    study = replace(study, **{key: min(MOST_POINTS, value) for key, value in fields.items()})
    others = [each for each in character.skills if each.skill != study.skill]
    kept = [*others, *[study] * (study != Study(study.skill))]
    return replace(character, skills=tuple(sorted(kept, key=lambda each: each.skill)))


def raised_to(character: Character, mastery: Mastery, level: int) -> Character:
    """With the points of his youth."""
    return _studied(character, mastery.study, youth=mastery.first_ladder.points_for(level))


def learn(
    character: Character, book: Handbook, skill: str, points: float, *, experience: bool = False
) -> Character:
    """One who was kept up by a neighbouring skill goes on from there."""
    mastery = masteries(character, book)[skill]
    study = mastery.study
    if mastery.level > mastery.own:
        study = replace(study, taught=max(study.taught, mastery.level // 3))
    if mastery.level > max(mastery.own, mastery.earned):
        study = replace(study, granted=study.granted + mastery.shortfall)
    kind = "experience" if experience else "training"
    gained = {kind: getattr(study, kind) + points, "practised": study.practised + points}
    return _studied(character, study, **gained)


def branches(skill: Skill) -> tuple[str, ...]:
    """Those that it falls under, the nearest first."""
    return (skill.parent, skill.talent) if skill.parent else (skill.talent,)


def award(
    character: Character, book: Handbook, name: str, points: float, *, experience: bool = False
) -> Character:
    """To a skill, or to a branch for the player to assign."""
    if name in book.skills:
        return learn(character, book, name, points, experience=experience)
    same = [p for p in character.pools if (p.branch, p.experience) == (name, experience)]
    total = min(MOST_POINTS, points + sum(pool.points for pool in same))
    others = (pool for pool in character.pools if pool not in same)
    return replace(character, pools=(*others, *[Pool(name, total, experience)] * (total > 1e-6)))


def pool_for(character: Character, skill: Skill) -> Pool | None:
    pools = (p for branch in branches(skill) for p in character.pools if p.branch == branch)
    return next(pools, None)


def assign(character: Character, book: Handbook, skill: str, points: float) -> Character:
    if (pool := pool_for(character, book.skills[skill])) is None:
        raise BadInput(f"{character.name} has no points that could go to {skill}.")
    points = min(points, pool.points)
    character = award(character, book, pool.branch, -points, experience=pool.experience)
    return learn(character, book, skill, points, experience=pool.experience)


def can_teach(teacher: Mastery, pupil: Mastery) -> bool:
    return teacher.mastered > pupil.mastered


def instruct(character: Character, book: Handbook, skill: str) -> tuple[Character, int]:
    """Gives him the next expertise. Returns the days that it takes too."""
    mastery = masteries(character, book)[skill]
    if not mastery.needs_teacher:
        raise BadInput(f"{character.name} is not up for instruction in {skill}.")
    expertise = mastery.mastered + 1
    return _studied(character, mastery.study, taught=expertise), expertise


def lesson(mastery: Mastery) -> str:
    return EXPERTISE[min(6, mastery.mastered + 1)]


def grown_older(character: Character, book: Handbook, since: float) -> Character:
    """For the months and years that have ended since he had lived that many days in play."""
    now = max(since, character.harm.days)
    months = int(now // _MONTH - since // _MONTH)
    for _ in range(months):
        before, character = character, _month_ends(character, book)
        if character == before:
            break
    return replace(character, age=min(10_000, character.age + int(now // YEAR - since // YEAR)))


def _month_ends(character: Character, book: Handbook) -> Character:
    found = masteries(character, book)
    for study in character.skills:
        lost: dict[str, float] = {}
        if book.rules["maintenance"] and (mastery := found.get(study.skill)):
            due, best = mastery.own // 3, max(study.best, mastery.own)
            spare = mastery.points - mastery.ladder.points_for(best - NEVER_FORGOTTEN)
            if study.practised < due and spare > 0:
                lost = {"forgotten": study.forgotten + min(due, spare), "best": best}
        # More days than a month has were awarded for the months that follow.
        character = _studied(character, study, practised=max(0, study.practised - _MONTH), **lost)
    return character
