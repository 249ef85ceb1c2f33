"""A character as a fighter on the map, and what he brings back from it."""

import math
import zlib
from collections.abc import Mapping

import msgspec
from msgspec.structs import asdict, replace

from lanik_qt.model.state import SIZES, Fighter, Size, Tie
from lanik_qt.rules.handbook.abilities import ability_scores
from lanik_qt.rules.handbook.book import Handbook
from lanik_qt.rules.handbook.character import Character, Harm, Kit
from lanik_qt.rules.handbook.skills import Mastery, masteries
from lanik_qt.rules.handbook.training import grown_older
from lanik_qt.rules.lanik.physique import fitness
from lanik_qt.rules.lanik.sheet import ON_THE_SHEET, LanikSheet, Skills, sheet_of
from lanik_qt.rules.lanik.standing import Standing, standing_of

_SWIMS = (0.0, 0.25, 0.4)  # by expertise
_ON_HIS_SHEET = Harm.__struct_fields__[2:]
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
        swim_speed=_SWIMS[min(2, levels.get("swimming", 0) // 3)] * factor,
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
        tie=Tie(character.id, _print(character.kit), _print(character.harm)),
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


def _print(part: msgspec.Struct) -> int:
    """The same whether a number was written as 1 or as 1.0."""
    return zlib.crc32(msgspec.json.encode(msgspec.convert(msgspec.to_builtins(part), type(part))))


def _carried(fighter: Fighter) -> tuple[Kit, Harm]:
    sheet = sheet_of(fighter)
    kit = Kit(*(getattr(sheet, name) for name in Kit.__struct_fields__))
    ailing = (getattr(sheet, name) for name in _ON_HIS_SHEET)
    return kit, Harm(fighter.wounds, standing_of(fighter).clocks, *ailing)


def brought_back(
    character: Character, fighter: Fighter, book: Handbook, *, map_wins: bool = True
) -> Character:
    """With the gear and the harm that have changed on the map since he set out.

    `map_wins` settles what has changed in the roster too.
    """
    assert fighter.tie
    since = character.harm.days
    for name, now, set_out in zip(
        ("kit", "harm"), _carried(fighter), (fighter.tie.gear, fighter.tie.harm), strict=True
    ):
        if _print(now) != set_out and (map_wins or _print(getattr(character, name)) == set_out):
            character = replace(character, **{name: now})
    # A day that he has lived is never taken back, or it would age him twice.
    harm = replace(character.harm, days=max(since, character.harm.days))
    return grown_older(replace(character, harm=harm), book, since)
