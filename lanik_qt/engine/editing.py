"""Adding, changing and removing fighters."""

import re
from collections.abc import Collection, Iterable
from itertools import chain, islice
from operator import attrgetter
from typing import Any

import msgspec
from msgspec.structs import replace

from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.geometry.movement import Ground
from lanik_qt.geometry.survey import MapSurvey
from lanik_qt.model.board import Board
from lanik_qt.model.commands import Add, Edit, Modify
from lanik_qt.model.errors import BadInput
from lanik_qt.model.facts import Body
from lanik_qt.model.plane import Point
from lanik_qt.model.reports import Report, signed
from lanik_qt.model.state import (
    HIGHEST,
    MOST_FIGHTERS,
    MOST_SEGMENTS,
    MOST_WOUNDS,
    POSTURES,
    SIZES,
    TEMPERAMENTS,
    Fighter,
    Mind,
    Modifier,
    Value,
    among,
)
from lanik_qt.model.units import COHESION, MOST_MEN
from lanik_qt.rules.forms import Field
from lanik_qt.rules.play import Play
from lanik_qt.rules.protocol import Ruleset
from lanik_qt.rules.terms import FOOT, Terms

_MOST_HEXES = 2000
_COMMON = (
    Field("name", "Name", "text"),
    Field("side", "Side", "text"),
    Field("size", "Size", "choice", choices=SIZES),
    Field("wounds", "Wounds", "whole", 0, MOST_WOUNDS),
)
_PLACING = tuple(
    replace(field, section="On the map")
    for field in (
        Field("posture", "Posture", "choice", choices=POSTURES),
        Field("temperament", "Temper", "choice", choices=TEMPERAMENTS),
        Field("facing", "Facing (°)", "number", 0, 360),
        Field("elevation", "Elevation (m)", "number", -1000, 1000),
        Field("torch", "Torch (m)", "number", 0, 1000),
        Field("enters", "Enters in", "whole", 0, MOST_SEGMENTS),
        Field("hidden", "Hidden", "flag"),
        Field("unnoticed", "Unnoticed", "flag"),
        Field("routed", "Routed", "flag"),
    )
)
_IN_FEET = {
    "elevation": {
        "label": "Elevation (ft)",
        "low": -3000 * FOOT,
        "high": 3000 * FOOT,
        "unit": FOOT,
    },
    "torch": {"label": "Torch (ft)", "high": 3000 * FOOT, "unit": FOOT},
}
_PLACING_IN_FEET = tuple(replace(field, **_IN_FEET.get(field.key, {})) for field in _PLACING)
_OF_A_UNIT = tuple(
    replace(field, key=f"unit.{field.key}", section="The unit")
    for field in (
        Field("men", "Men", "whole", 0, MOST_MEN),
        Field("muster", "At muster", "whole", 1, MOST_MEN),
        Field("files", "Files", "whole", 1, 2000),
        Field("supplies", "Food (days)", "whole", 0, MOST_MEN, blank="enough"),
        Field("formation", "Formation", "choice", choices=COHESION[:2]),
        Field("cohesion", "Cohesion", "choice", choices=COHESION),
        Field("morale", "Morale", "whole", 0, 40),
        Field("discipline", "Discipline", "whole", 0, 40),
        Field("led", "Has a leader", "flag"),
        Field("command", "His command", "whole", 0, 40),
        Field("seconds", "His seconds", "whole", 0, 40),
        Field("spirit", "Its fortunes", "whole", -200, 200),
        Field("weariness", "Weariness", "whole", 0, MOST_MEN),
        Field("gone", "Is gone", "choice", choices=("no", "fled", "surrendered")),
    )
)
_OF_A_POST = (Field("post.command", "Command", "whole", 0, 40, section="His post"),)
_OF_A_MAN = ("posture", "wounds")


def editable(ruleset: Ruleset, fighter: Fighter | None = None) -> tuple[Field, ...]:
    """What he is and bears comes first, as a GM most often looks for that."""
    first = [field for field in ruleset.fields if not field.section]
    rest = [field for field in ruleset.fields if field.section]
    placing = _PLACING_IN_FEET if ruleset.terms.unit_metres == FOOT else _PLACING
    if fighter and fighter.unit:
        own = (field for field in (*_COMMON[2:], *first, *placing) if field.key not in _OF_A_MAN)
        return (*_COMMON[:2], *_OF_A_UNIT, *(replace(f, section="Its men") for f in own), *rest)
    return (*_COMMON, *first, *(_OF_A_POST if fighter and fighter.post else ()), *placing, *rest)


def _has(fighter: Fighter, key: str) -> bool:
    part, dot, _ = key.partition(".")
    return not (fighter.unit and key in _OF_A_MAN) and not (dot and getattr(fighter, part) is None)


def value_of(record: object, key: str) -> Value:
    return named(attrgetter(key)(record))


def named(found: Any) -> Value:
    """Gear goes by its name."""
    value: Value = getattr(found, "name", found)
    return value


def edit(play: Play, ruleset: Ruleset, command: Edit) -> None:
    fields = *editable(ruleset), *_OF_A_UNIT, *_OF_A_POST
    field = next(field for field in fields if field.key == command.field)
    value = command.value.strip() if isinstance(command.value, str) else command.value
    if field.key == "side":
        value = _spelled(str(value), (fighter.side for fighter in play.fighters.values()))
    for id in command.ids:
        fighter = play.fighters[id]
        if not _has(fighter, field.key):
            continue
        was = attrgetter(field.key)(fighter)
        if was == value:
            continue
        new = _own_name(play, fighter, str(value)) if field.key == "name" else value
        try:
            play.fighters[id] = _with(fighter, field.key.split("."), new)
        except msgspec.ValidationError as error:
            cause = "cannot be empty" if value == "" else f"cannot be set to that: {error}"
            raise BadInput(f"{field.label} {cause}.") from None
        if field.clears:
            play.fighters[id] = _with(play.fighters[id], field.clears.split("."), 0)
        words, detail = _told(field, named(was), named(new))
        play.tell(Report("gm", f"{fighter.name}: {words}", detail, actor=id))


def _told(field: Field, was: Value, new: Value) -> tuple[str, str]:
    label = field.label.lower()
    if field.kind == "flag":
        return f"“{label}” turned {'on' if new else 'off'}", ""
    return f"{label} set to {shown(new, field.unit)}", f"It was {shown(was, field.unit)}."


def _own_name(play: Play, fighter: Fighter, name: str) -> str:
    """A player has his fighter by name, so no two of the party may share one."""
    sides = play.scene.player_sides
    party = (one for one in play.fighters.values() if among(one.side, sides) and one is not fighter)
    taken = {one.name.casefold() for one in party} if among(fighter.side, sides) else ()
    return unused_name(name, taken)


def shown(value: Value, unit: float = 1) -> str:
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value / unit:g}" if isinstance(value, float) else str(value)


def _with(record: Any, path: list[str], value: object) -> Any:
    name, *rest = path
    if rest:
        new = _with(getattr(record, name), rest, value)
    else:
        kind = next(field.type for field in msgspec.structs.fields(record) if field.name == name)
        new = msgspec.convert(value, kind)
    return replace(record, **{name: new})


def modify(play: Play, command: Modify, terms: Terms) -> None:
    new = replace(command.modifier, name=command.modifier.name.strip())
    if not new.name:
        raise BadInput("A modifier needs a name.")
    for id in command.ids:
        fighter = play.fighters[id]
        kept = tuple(old for old in fighter.modifiers if old.name.casefold() != new.name.casefold())
        play.change(id, modifiers=kept if command.lift else (*kept, new))
        if not command.lift:
            play.tell(Report("gm", f"{fighter.name}: {new.name}", described(new, terms), actor=id))
        elif kept != fighter.modifiers:
            play.tell(Report("gm", f"{fighter.name}: {new.name} is lifted", actor=id))


def described(modifier: Modifier, terms: Terms) -> str:
    scores = {key: getattr(modifier, key) for key in Modifier.__struct_fields__[1:-1]}
    changes = [f"{key.replace('_', ' ')} {signed(n)}" for key, n in scores.items() if n]
    left = modifier.segments
    return ", ".join([*changes, terms.lasting(left) if left else "until lifted"])


def add(play: Play, surveyor: Surveyor, command: Add) -> None:
    """A character who is on this map already takes his own place."""
    there = {one.tie.character: id for id, one in play.fighters.items() if one.tie}
    new: list[Fighter] = []
    played: dict[str, bool] = {}  # whether the app has the whole side, and so its newcomers
    for one in play.fighters.values():
        side = one.side.casefold()
        played[side] = played.get(side, True) and one.automatic and not one.mind.lent
    for one in command.fighters:
        if one.tie and one.tie.character in there:
            was = play.fighters[there[one.tie.character]]
            play.fighters[was.id] = replace(one, id=was.id, post=was.post)
            play.tell(Report("gm", f"{one.name} is brought in step with the roster"))
            continue
        status = one.status if one.tie else surveyor.ruleset.status_type()
        id = play.scene.next_id + len(new)
        one = replace(one, automatic=True) if played.get(one.side.casefold()) else one
        new.append(
            replace(one, id=id, status=status, routed=False, mind=Mind(), order=None, post=None)
        )
    for fighter in map(play.fighters.__getitem__, set_down(play, surveyor, new, command.seen_from)):
        joins = f"{fighter.name}{':' * bool(fighter.unit)} joins the {fighter.side}"
        play.tell(Report("gm", joins, actor=fighter.id))


def set_down(
    play: Play, surveyor: Surveyor, fighters: Collection[Fighter], seen_from: Point | None
) -> list[int]:
    """Each gets a free place, a name of his own, and his side's spelling on this map."""
    if len(play.fighters) + len(fighters) > MOST_FIGHTERS:
        raise BadInput(f"A map holds at most {MOST_FIGHTERS:,} fighters.")
    game, names = play.game, {fighter.name.casefold() for fighter in play.fighters.values()}
    survey = surveyor.measure(game)
    placed: dict[int, Body] = {}
    for fighter in fighters:
        side = _spelled(fighter.side, (other.side for other in play.fighters.values()))
        fighter = replace(fighter, side=side, name=unused_name(fighter.name, names))
        body = surveyor.body(game, fighter)
        if fighter.unit:
            spot = _room_for(body, [*survey.bodies.values(), *placed.values()], survey)
        else:
            spot = free_place(survey.ground(body, moved=placed), game.board, fighter.at, seen_from)
        if spot is None:
            who = f"more than {len(placed)}" if placed else fighter.name
            raise BadInput(f"There is no room for {who} there.")
        names.add(fighter.name.casefold())
        # A flier comes as high above this ground as he was above the last.
        ground, above = survey.height(spot), fighter.elevation - fighter.ground
        there = replace(fighter, ground=ground, elevation=min(HIGHEST, ground + above))
        play.fighters[fighter.id] = there.moved_to(spot, ground)
        # Or the next would be set down on top of one who has fallen.
        placed[fighter.id] = replace(surveyor.body(game, play.fighters[fighter.id]), fallen=False)
    return list(placed)


def _room_for(unit: Body, others: Iterable[Body], survey: MapSurvey) -> Point | None:
    """Where it is, or else beside or behind the units that are there."""
    from lanik_qt.geometry.battlefield import MapBattlefield

    field = MapBattlefield((b for b in others if b.block and not b.fallen), survey.terrain)
    block, steps = unit.as_block, sorted(range(-6, 7), key=abs)
    wishes = (
        block.place(-n * (block.depth + 10), m * (block.frontage + 2))
        for n in range(12)
        for m in steps
    )
    on_the_map = (at for at in wishes if survey.walls.board.holds(at))
    free = (at for at in chain([unit.at], on_the_map) if not field.crowded(block._replace(at=at)))
    return next(free, None)


def free_place(ground: Ground, board: Board, wish: Point, seen_from: Point | None) -> Point | None:
    if not (hexes := board.lattice):
        return ground.free_spot(wish, seen_from or wish)
    return next(filter(ground.fits, islice(hexes.outward(wish), _MOST_HEXES)), None)


def remove(play: Play, ids: Collection[int]) -> None:
    for id in ids:
        play.tell(Report("gm", f"{play.fighters[id].name} is removed"))
    take_off(play, ids)


def take_off(play: Play, ids: Collection[int]) -> None:
    for id in ids:
        del play.fighters[id]
        play.forget_overrides(id)
    embattled = play.embattled
    for id, one in list(play.fighters.items()):
        if (one.post or one.order) and not embattled and not (one.post and one.post.site):
            play.change(id, post=None, order=None)
        elif one.post and one.post.unit in ids:
            play.change(id, post=one.post.apart())
    play.set(pairings=tuple(pair for pair in play.game.pairings if not set(pair) & set(ids)))


def _spelled(side: str, sides: Iterable[str]) -> str:
    """A side keeps the spelling that it first had."""
    return next((known for known in sides if known.casefold() == side.casefold()), side)


def unused_name(name: str, taken: Collection[str]) -> str:
    stem, number = re.sub(r" \d+$", "", name)[:190], 1
    while name.casefold() in taken:
        number += 1
        name = f"{stem} {number}"
    return name
