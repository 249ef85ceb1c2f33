"""A character as a fighter on the map, and what he brings back from it."""

import math
from collections.abc import Mapping
from random import Random
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from lanik_qt.model.state import MOST_WOUNDS, SIZES, Fighter, Size, Tie
from lanik_qt.rules.handbook.abilities import ability_scores
from lanik_qt.rules.handbook.book import Handbook
from lanik_qt.rules.handbook.character import Character, Harm, Kit
from lanik_qt.rules.handbook.skills import Mastery, masteries
from lanik_qt.rules.handbook.training import grown_older
from lanik_qt.rules.lanik.physique import fitness
from lanik_qt.rules.lanik.sheet import ILLS, ON_THE_SHEET, LanikSheet, Skills, sheet_of
from lanik_qt.rules.lanik.standing import Standing, standing_of

_SWIMS = (0.0, 0.25, 0.4)  # by expertise
_ON_HIS_SHEET = Harm.__struct_fields__[2:]
_POINTS = "wounds", "concussion", "fatigue", "mount_wounds", "venom", *ILLS
_COUNTS = {"ammunition": 10_000, "days": 1e7}  # and the most of each
R = TypeVar("R", bound=Struct)
_DERIVED = (
    "strength", "health", "charisma", "style", "skills", "top_speed", "swim_speed",
    "pack", "weight", "knacks", *Kit.__struct_fields__, *_ON_HIS_SHEET,
)  # fmt: skip


def size_of(character: Character, book: Handbook) -> Size:
    height = character.height / 100
    return min(SIZES, key=lambda size: abs(math.log(height / book.house[f"height_{size}"])))


def sheet_for(character: Character, book: Handbook, skills: Mapping[str, Mastery]) -> LanikSheet:
    scores = {name: each.total for name, each in ability_scores(character, book).items()}
    levels = {name: one.level for name, one in skills.items()}
    own = {field: levels.pop(name, 0) for name, field in ON_THE_SHEET.items()}
    sprinting, fit = levels.get("sprinting", 10), book.rules["fitness"]
    factor = fitness(0, sprinting, scores["health"]) if fit else 1
    return LanikSheet(
        scores.pop("strength"),
        scores.pop("health"),
        scores.pop("charisma"),
        character.style,
        skills=Skills(**own),
        top_speed=min(200, book.house["top_speed"] * factor) if fit else None,
        swim_speed=_SWIMS[min(2, levels.get("swimming", 0) // 3)],
        pack=min(10_000, round(sum(thing.count * thing.weight for thing in character.pack), 3)),
        weight=character.weight,
        knacks=(*scores.items(), *levels.items()),
        **asdict(character.kit),
        **{name: getattr(character.harm, name) for name in _ON_HIS_SHEET},
    )


def fighter_for(
    character: Character, book: Handbook, side: str, skills: Mapping[str, Mastery] | None = None
) -> Fighter:
    return Fighter(
        0,
        character.name,
        side,
        (0, 0),
        sheet_for(character, book, skills or masteries(character, book)),
        Standing(clocks=character.harm.clocks),
        size=size_of(character, book),
        wounds=character.harm.wounds,
        portrait=character.portrait,
        tie=character.tie or Tie(character.id),
    )


def refreshed(fighter: Fighter, character: Character, book: Handbook) -> Fighter:
    """With his sheet as it is now, where he stands, and with all that holds only on this map."""
    new, old = fighter_for(character, book, fighter.side), sheet_of(fighter)
    return replace(
        fighter,
        sheet=replace(old, **{name: getattr(new.sheet, name) for name in _DERIVED}),
        status=replace(standing_of(fighter), clocks=character.harm.clocks),
        **{name: getattr(new, name) for name in ("name", "size", "wounds", "portrait", "tie")},
    )


def setting_out(character: Character, rng: Random) -> Character:
    """With new tickets, which outdate those of any earlier game."""
    tie = Tie(character.id, rng.randrange(1, 2**48), rng.randrange(1, 2**48))
    return replace(character.untied, tie=tie)


def recalled(old: Character, new: Character) -> Tie | None:
    """His tie, without the ticket for what the roster has changed on its own."""
    tie = old.tie
    return tie and Tie(
        tie.character, tie.arms * (old.kit == new.kit), tie.harm * (old.harm == new.harm)
    )


def has_set_out(now: Character, then: Character | None) -> bool:
    """Whether he holds a ticket that he did not hold then."""
    new, old = ((one and one.tie) or Tie(now.id) for one in (now, then))
    return new.arms not in (0, old.arms) or new.harm not in (0, old.harm)


def carried(fighter: Fighter) -> tuple[Kit, Harm]:
    sheet = sheet_of(fighter)
    kit = Kit(*(getattr(sheet, name) for name in Kit.__struct_fields__))
    ailing = (getattr(sheet, name) for name in _ON_HIS_SHEET)
    return kit, Harm(fighter.wounds, standing_of(fighter).clocks, *ailing)


def differs(fighter: Fighter, character: Character) -> bool:
    """In arms or harm. The days that he has lived are no cause to choose between the two."""
    kit, harm = carried(fighter)
    return (kit, replace(harm, days=character.harm.days)) != (character.kit, character.harm)


def _merged(there: R, old: R, new: R, undone: bool) -> R:
    """Where the map and the roster have both changed a count, both changes hold."""
    changes = {}
    for name, now in asdict(new).items():
        was, his = getattr(old, name), getattr(there, name)
        if his == was or (undone and his == now):
            changes[name] = now
        elif name == "ills":
            changes[name] = _merged(his, was, now, undone)
        elif name in _POINTS and now != was:
            changes[name] = min(MOST_WOUNDS, now + max(0, his - was))
        elif name in _COUNTS and None not in (his, was, now):
            changes[name] = min(_COUNTS[name], max(0, now + his - was))
    return replace(there, **changes)


def mirrored(fighter: Fighter, old: Character, new: Character, *, undone: bool) -> Fighter:
    """With what has changed from `old` to `new`, on top of what has befallen him since.

    If the last such change was `undone` on the map, what is as in `new` there has been done.
    """
    arms, suffered = carried(fighter)
    kit = asdict(arms)
    taken = {
        slot: _merged(kit[slot], was, gear, undone) if gear.name == was.name else gear
        for slot, gear in asdict(new.kit).items()
        if gear != (was := getattr(old.kit, slot)) and kit[slot].name == was.name
    }
    harm = asdict(_merged(suffered, old.harm, new.harm, undone))
    if "mount" in taken and new.kit.mount.name != old.kit.mount.name:
        harm["mount_wounds"] = new.harm.mount_wounds
    fields = taken | {name: harm[name] for name in _ON_HIS_SHEET}
    fields |= {"style": new.style} if new.style != old.style else {}
    return replace(
        fighter,
        sheet=replace(sheet_of(fighter), **fields),
        status=replace(standing_of(fighter), clocks=harm["clocks"]),
        wounds=harm["wounds"],
    )


def brought_back(
    character: Character, fighter: Fighter, book: Handbook, *, outdated: bool = False
) -> Character:
    """With the arms and the harm that he holds the tickets for or, if `outdated`, with both."""
    his, ours = fighter.tie or Tie(character.id), character.tie or Tie(character.id)
    (kit, harm), since = carried(fighter), character.harm.days
    if outdated or (ours.arms and ours.arms == his.arms):
        character = replace(character, kit=kit)
    if outdated or (ours.harm and ours.harm == his.harm):
        # A day that he has lived is never taken back, or it would age him twice.
        character = replace(character, harm=replace(harm, days=max(since, harm.days)))
    return grown_older(replace(character, tie=his) if outdated else character, book, since)
