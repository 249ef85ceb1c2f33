"""The commands that concern characters."""

from argparse import Namespace
from random import Random
from typing import Any

from msgspec import to_builtins

from lanik_qt.files.characters import read_character, write_character
from lanik_qt.files.opening import CHARACTER
from lanik_qt.files.roster import Campaign
from lanik_qt.model.errors import BadInput
from lanik_qt.rules.handbook.book import Handbook
from lanik_qt.rules.handbook.profile import Profile
from lanik_qt.rules.handbook.rolling import random_character

MOST_ROLLED = 100_000


def _book() -> tuple[Campaign, Handbook]:
    campaign = Campaign()
    if fault := campaign.fault or campaign.armoury.fault:
        raise BadInput(fault)
    return campaign, campaign.book


def character(arguments: Namespace) -> tuple[list[dict[str, Any]], str]:
    if not 1 <= arguments.count <= MOST_ROLLED:
        raise BadInput(f"--count must be from 1 to {MOST_ROLLED:,}")
    (campaign, book), rng = _book(), Random(arguments.seed)
    data, words = [], []
    for _ in range(arguments.count):
        profile = Profile(random_character(book, campaign.armoury.gear, rng), book)
        if arguments.json:
            data.append(_data(profile))
        else:
            words.append(_in_words(profile))
        if folder := arguments.output:
            him = profile.character
            try:
                folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise BadInput(f"{folder}: {error.strerror}") from None
            if (path := folder / f"{him.name}-{him.id[:8]}{CHARACTER}").exists():
                raise BadInput(f"{path} exists already")
            write_character(him, path)
    return data, "\n\n".join(words)


def info(arguments: Namespace) -> tuple[dict[str, Any], str]:
    campaign, book = _book()
    profile = Profile(read_character(arguments.file, book.skills), book)
    notes = list(profile.remarks(campaign.armoury.gear))
    faults = (
        *(f"Irregular: {fault}" for fault in profile.faults),
        *(f"Note: {note}" for note in notes),
    )
    return _data(profile) | {"faults": profile.faults, "notes": notes}, "\n".join(
        (_in_words(profile), *faults)
    )


def render(arguments: Namespace) -> tuple[dict[str, Any], str]:
    book, output = _book()[1], arguments.output
    profile = Profile(read_character(arguments.file, book.skills), book)
    if output.suffix.lower() != ".pdf":
        raise BadInput(f"{output}: a character's sheet is written as .pdf")
    from lanik_qt.ui.characters.printed import export_sheets

    export_sheets([profile], output, arguments.paper)
    return {"output": str(output)}, f"Wrote the sheet {output}."


def _data(profile: Profile) -> dict[str, Any]:
    him = profile.character
    plain = ("name", "gender", "age", "handed", "height", "weight", "voice", "method", "abilities")
    return {
        **{name: to_builtins(getattr(him, name)) for name in plain},
        "scores": {name: each.total for name, each in profile.abilities.items()},
        "talents": {name: getattr(him.talents, name) for name in him.talents.__struct_fields__},
        "skills": {name: one.level for name, one in profile.skills.items() if one.level},
        "gear": {label.lower(): name for label, name, _ in profile.arms()},
        "pack": {a.name: sum(b.count for b in him.pack if b.name == a.name) for a in him.pack},
    }


def _in_words(profile: Profile) -> str:
    him = profile.character
    studied = sorted(
        (one for one in profile.skills.values() if one.points), key=lambda one: -one.level
    )
    talents = to_builtins(him.talents)
    rows = {
        "Abilities": (f"{name} {each.total}" for name, each in profile.abilities.items()),
        "Talents": (f"{name} {score}" for name, score in talents.items()),
        "Skills": (f"{one.skill.name} {one.level}" for one in studied),
        "Gear": (*(name for _, name, _ in profile.arms()), *(thing.name for thing in him.pack)),
    }
    listed = (f"  {label:<10}{', '.join(words) or 'none'}" for label, words in rows.items())
    return "\n".join((f"{him.name}: {profile.person}", *listed))
