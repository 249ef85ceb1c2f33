"""Scenarios: TOML files that a GM can write by hand."""

import secrets
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any

import msgspec
import tomli
from msgspec import Meta, Struct
from msgspec.structs import replace

from lanik_qt.engine.history import History
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.files import tables, units
from lanik_qt.files.armoury import Armoury, Shelves, house_numbers
from lanik_qt.files.fighters import read_fighter
from lanik_qt.files.importers import MapFile
from lanik_qt.files.map_entry import MapEntry, read_entry
from lanik_qt.files.pictures import read_portrait
from lanik_qt.files.reading import (
    Opened,
    check_crowd,
    named_in,
    read_text,
    read_toml,
)
from lanik_qt.model.board import FARTHEST
from lanik_qt.model.errors import BadInput, nearest
from lanik_qt.model.plane import SLACK, bearing
from lanik_qt.model.state import (
    HIGHEST,
    MOST_FIGHTERS,
    Fighter,
    Game,
    Name,
)
from lanik_qt.rules.dice import SeededDice
from lanik_qt.rules.protocol import Ruleset
from lanik_qt.rules.registry import ruleset_named

# More than this many fighters on one square metre is a mistake, and would take very long.
_MOST_IN_A_PILE = 50
# A fighter with no facing looks for an enemy in view among this many of the nearest.
_LOOKED_FOR = 24


class Scenario(Struct, frozen=True, omit_defaults=True):
    title: Name | None = None
    about: str = ""
    ruleset: str = "lanik"
    seed: Annotated[int, Meta(ge=0, le=2**53)] | None = None
    player_sides: tuple[str, ...] = ("heroes",)
    allies: tuple[Annotated[tuple[str, ...], Meta(min_length=2)], ...] = ()
    neutral: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    house: Any = None
    map: MapEntry = MapEntry()
    fighters: tuple[Any, ...] = ()
    units: tuple[Any, ...] = ()


def _parse(path: Path) -> Scenario:
    if not (table := read_toml(path)):
        raise BadInput("it is empty")
    return tables.record(table, Scenario, "the scenario")


def caption(path: Path) -> Scenario:
    """Of a ready encounter: only what stands before its first table."""
    return msgspec.convert(tomli.loads(read_text(path).partition("\n[")[0]), Scenario)


def read_scenario(path: Path) -> Opened:
    return build(_parse(path), path)


def build(scenario: Scenario, path: Path, imported: MapFile | None = None) -> Opened:
    ruleset, entry = ruleset_named(scenario.ruleset), scenario.map
    if len(scenario.fighters) + len(scenario.units) > MOST_FIGHTERS:
        raise BadInput(f"it has more than the limit of {MOST_FIGHTERS:,} fighters")
    shelves = Shelves(armoury := Armoury(ruleset))
    portraits = cache(lambda name: read_portrait(named_in(path.parent, name)))
    read, posts = [], dict[int, units.PostEntry]()
    for id, table in enumerate(scenario.fighters, 1):
        post, man = units.read_post(table, id)
        posts |= {id: post} if post else {}
        man = armoury.filled_in(man, f"fighter {id}")
        read.append(read_fighter(man, id, ruleset, shelves, portraits))
    if scenario.units and not ruleset.terms.battles:
        raise BadInput("it has units, and only Lanik has rules for large battles")
    for number, table in enumerate(scenario.units, 1):
        unit, man = units.read_unit(table, number)
        man = armoury.filled_in(man, label := f"unit {number}")
        one, faces = read_fighter(man, len(read) + 1, ruleset, shelves, portraits, label)
        read.append((replace(one, unit=unit), faces))
    sides: dict[str, str] = {}
    fighters = {f.id: replace(f, side=sides.setdefault(_alike(f.side), f.side)) for f, _ in read}
    check_crowd(fighters.values(), _MOST_IN_A_PILE)
    places = (fighter.at for fighter in fighters.values())
    source = imported or read_entry(entry, path.parent, places, ruleset.terms)
    if hexes := (board := ruleset.terms.fitted(source.board)).lattice:
        fighters = {id: replace(one, at=hexes.centre(one.at)) for id, one in fighters.items()}
        for one in fighters.values():
            if max(map(abs, one.at)) > FARTHEST:
                raise BadInput(f"{one.name}’s hex is more than {FARTHEST // 1000} km off")
    game = Game(
        title=scenario.title
        or (source.title or "")[:200]
        or path.stem.encode(errors="replace").decode().replace("_", " ").capitalize(),
        ruleset=ruleset.name,
        board=board,
        fighters=fighters,
        seed=secrets.randbits(53) if scenario.seed is None else scenario.seed,
        next_id=len(fighters) + 1,
        wind=entry.wind,
        light=entry.light,
        fog=entry.fog,
        open_doors=source.open_doors,
        player_sides=tuple(sides.get(_alike(side), side) for side in scenario.player_sides),
        house=armoury.house | house_numbers(scenario.house or {}, ruleset),
        options=_options(scenario.options, ruleset),
        **_stances(scenario, sides),
    )
    surveyor = Surveyor(game := units.posted(game, posts))
    written = enumerate((*scenario.fighters, *scenario.units), 1)
    fixed = {id for id, table in written if "elevation" in map(tables.plain, table)}
    game, notes = _stand(game, surveyor, [one.id for one, faces in read if not faces], fixed)
    lacks = (_lacking(t, ruleset.sheet_type, shelves) for t in scenario.fighters + scenario.units)
    doubts = (
        *_unmanned(scenario, sides),
        *_misspelt_knacks(fighters.values(), armoury),
        *islice(dict.fromkeys(chain.from_iterable(lacks)), 20),
    )
    return Opened(
        History(game, pictures=source.pictures),
        (*filter(None, [armoury.fault]), *doubts, *source.notes, *notes),
        surveyor,
    )


def _alike(side: str) -> str:
    """The same for all spellings that look the same."""
    return unicodedata.normalize("NFC", " ".join(side.casefold().split()))


def _unmanned(scenario: Scenario, sides: dict[str, str]) -> Iterator[str]:
    """The party may be yet to come, so this is no error."""
    for side in scenario.player_sides if sides else ():
        if _alike(side) not in sides and side not in Scenario().player_sides:
            guess = nearest(side, sides.values())
            yield f"No one is on the players’ side “{side}”; did you mean “{guess}”?"


def _misspelt_knacks(fighters: Collection[Fighter], armoury: Armoury) -> Iterator[str]:
    """It may be a skill from another GM's catalogue, so this is no error."""
    whose = {name: one.name for one in fighters for name in getattr(one.sheet, "knack", ())}
    if whose:
        from difflib import get_close_matches

        from lanik_qt.rules.handbook.character import Abilities

        skills = (row["name"].casefold() for row in armoury.rows("skills").values())
        known = {*Abilities.__struct_fields__, *skills}
        own = tables.fields_of(type(getattr(next(iter(fighters)).sheet, "skills", None)))
        for name in sorted(whose.keys() & own):
            yield f"{whose[name]} has “{name}” as a knack, where it counts only among his skills."
        for name in sorted(whose.keys() - known)[:20]:
            for guess in get_close_matches(name, known, n=1, cutoff=0.8):
                yield f"{whose[name]} has the knack “{name}”; did you mean “{guess}”?"


def _lacking(table: dict[str, Any], kind: type, shelves: Shelves) -> Iterator[str]:
    """Of gear that has a catalogue's name and lacks its numbers. That may be meant."""
    if kind in shelves and (lacks := tables.unsaid(table, kind, shelves)):
        name = table[tables.spelled("name", table)]
        yield (
            f"A “{name}” is as written, without the catalogue’s {', '.join(lacks)}. "
            "To start from that, write “like” in place of “name”."
        )
    fields = tables.fields_of(kind)
    for key, part in table.items():
        if isinstance(part, dict) and (field := fields.get(tables.spelled(key, fields))):
            inner = getattr(field.type, "types", [field.type])[0]  # it may be optional
            yield from _lacking(part, inner.cls, shelves)


def _options(names: tuple[str, ...], ruleset: Ruleset) -> frozenset[str]:
    known = [option.key for option in ruleset.options]
    if names and not known:
        raise BadInput("it has “options”, and its ruleset has none")
    return frozenset(tables.choice(name, known, "an option") for name in names)


def _stances(scenario: Scenario, sides: dict[str, str]) -> dict[str, Any]:
    def spelled(names: Iterable[str]) -> tuple[str, ...]:
        for name in names:
            if _alike(name) not in sides:
                guess = f"; did you mean “{nearest(name, sides.values())}”?" if sides else ""
                raise BadInput(f"no fighter is on the side “{name}”{guess}")
        return tuple(sides[_alike(name)] for name in names)

    alliances, neutral = tuple(map(spelled, scenario.allies)), spelled(scenario.neutral)
    for side, count in Counter(chain(neutral, *alliances)).items():
        if count > 1:
            raise BadInput(f"the side “{side}” is named more than once in “allies” and “neutral”")
    return {"alliances": alliances, "neutral": neutral}


def _stand(
    game: Game, surveyor: Surveyor, unturned: list[int], fixed: set[int]
) -> tuple[Game, list[str]]:
    """Turns each toward the nearest enemy he can see, and notes who stands where he cannot.

    An elevation that is not `fixed` is a creature's, and counts from the ground.
    """
    fighters, notes = dict(game.fighters), []
    land = surveyor.measure(game).terrain.land
    for id, fighter in () if land.level else game.fighters.items():
        ground = land.height(fighter.at)
        high = fighter.elevation + (0 if id in fixed and fighter.elevation else ground)
        if ground and high < ground - SLACK:
            notes.append(f"{fighter.name} stands on ground {ground:g} m high, above his elevation.")
        high = min(HIGHEST, max(high, ground)) if ground else high
        fighters[id] = replace(fighter, ground=ground, elevation=high)
    survey = surveyor.measure(replace(game, fighters=dict(fighters)))
    for id in unturned:
        near = (other for other in survey.enemies(id)[:_LOOKED_FOR] if not fighters[other].hidden)
        seen = (other for other in near if survey.in_view(id, other))
        if (enemy := next(seen, None)) is not None:
            facing = bearing(fighters[id].at, fighters[enemy].at)
            fighters[id] = replace(fighters[id], facing=round(facing, 6))
    if game.embattled:
        stood = replace(game, fighters=fighters)
        surveyor.ruleset.warfare.regroup(play := surveyor.begin(stood, SeededDice(stood, {}), {}))
        fighters = play.fighters
    for id, body in survey.bodies.items():
        if not game.board.holds(body.at):
            notes.append(f"{fighters[id].name} stands outside the map.")
        elif not (body.fallen or game.embattled) and not survey.ground(body).fits(body.at):
            notes.append(f"{fighters[id].name} overlaps a wall or another fighter.")
    return replace(game, fighters=fighters), notes
