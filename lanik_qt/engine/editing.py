"""Adding, changing and removing fighters."""

import re
from collections.abc import Collection, Iterable
from functools import reduce
from typing import Any

import msgspec
from msgspec.structs import replace

from lanik_qt.geometry.survey import MapSurvey
from lanik_qt.model.commands import Edit
from lanik_qt.model.errors import BadInput
from lanik_qt.model.facts import Body
from lanik_qt.model.reports import Report
from lanik_qt.model.state import MOST_FIGHTERS, MOST_WOUNDS, POSTURES, SIZES, Fighter, Value
from lanik_qt.rules.play import Play
from lanik_qt.rules.protocol import Field, Ruleset

_COMMON = (
    Field("name", "Name", "text"),
    Field("side", "Side", "text"),
    Field("size", "Size", "choice", choices=SIZES),
    Field("posture", "Posture", "choice", choices=POSTURES),
    Field("facing", "Facing (°)", "number", 0, 360),
    Field("elevation", "Elevation (m)", "number", -1000, 1000),
    Field("hidden", "Hidden", "flag"),
    Field("wounds", "Wounds", "whole", 0, MOST_WOUNDS),
)


def editable(ruleset: Ruleset) -> tuple[Field, ...]:
    return (*_COMMON, *ruleset.fields)


def value_of(fighter: Fighter, key: str) -> Value:
    """Gear goes by its name."""
    found: Any = reduce(getattr, key.split("."), fighter)
    value: Value = getattr(found, "name", found)
    return value


def edit(play: Play, ruleset: Ruleset, command: Edit) -> None:
    field = next(field for field in editable(ruleset) if field.key == command.field)
    value = command.value.strip() if isinstance(command.value, str) else command.value
    if field.key == "side":
        value = _spelled(str(value), (fighter.side for fighter in play.fighters.values()))
    for id in command.ids:
        fighter = play.fighters[id]
        was = value_of(fighter, field.key)
        if was == value:
            continue
        try:
            play.fighters[id] = _with(fighter, field.key.split("."), value, ruleset)
        except msgspec.ValidationError as error:
            cause = "cannot be empty" if value == "" else f"cannot be set to that: {error}"
            raise BadInput(f"{field.label} {cause}.") from None
        text = f"{fighter.name}: {field.label.lower()} set to {shown(value)}"
        play.tell(Report("gm", text, f"It was {shown(was)}.", actor=id))


def shown(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) else str(value)


def _with(record: Any, path: list[str], value: Value, ruleset: Ruleset) -> Any:
    name, *rest = path
    current = getattr(record, name)
    if rest:
        new = _with(current, rest, value, ruleset)
    elif type(current) in ruleset.catalogues:
        new = ruleset.catalogues[type(current)][str(value)]
    else:
        kind = next(field.type for field in msgspec.structs.fields(record) if field.name == name)
        new = msgspec.convert(value, kind)
    return replace(record, **{name: new})


def add(play: Play, ruleset: Ruleset, survey: MapSurvey, fighters: Collection[Fighter]) -> None:
    if len(play.fighters) + len(fighters) > MOST_FIGHTERS:
        raise BadInput(f"A game holds at most {MOST_FIGHTERS:,} fighters.")
    names = {fighter.name.casefold() for fighter in play.fighters.values()}
    placed: dict[int, Body] = {}
    for id, fighter in enumerate(fighters, play.game.next_id):
        side = _spelled(fighter.side, (other.side for other in play.fighters.values()))
        fighter = replace(fighter, id=id, side=side, status=ruleset.status_type())
        body = ruleset.body(fighter, play.house)
        spot = survey.ground(body, moved=placed).free_spot(fighter.at, fighter.at)
        if spot is None:
            raise BadInput(f"There is no room for {fighter.name} there.")
        placed[id] = replace(body, at=spot)
        name = _unused(fighter.name, names)
        names.add(name.casefold())
        play.fighters[id] = replace(fighter, name=name, at=spot)
        play.tell(Report("gm", f"{name} joins the {side}", actor=id))


def remove(play: Play, ids: Collection[int]) -> None:
    for id in ids:
        play.tell(Report("gm", f"{play.fighters.pop(id).name} is removed"))
        play.forget_overrides(id)
    play.set(pairings=tuple(pair for pair in play.game.pairings if not set(pair) & set(ids)))


def _spelled(side: str, sides: Iterable[str]) -> str:
    """A side keeps the spelling that it first had."""
    return next((known for known in sides if known.casefold() == side.casefold()), side)


def _unused(name: str, taken: Collection[str]) -> str:
    stem, number = re.sub(r" \d+$", "", name)[:190], 1
    while name.casefold() in taken:
        number += 1
        name = f"{stem} {number}"
    return name
