"""Units, and the posts of fighters, as a scenario writes them."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from lanik_qt.engine.editing import unused_name
from lanik_qt.files import tables
from lanik_qt.model.errors import BadInput
from lanik_qt.model.state import Fighter, Game, Name, among
from lanik_qt.model.units import MOST_MEN, Grade, Post, Rank, Unit, files_for


class PostEntry(Struct, frozen=True, omit_defaults=True):
    rank: Rank = "champion"
    unit: Name | None = None
    command: Grade | None = None


class _Count(Struct):
    men: Annotated[int, Meta(ge=0, le=MOST_MEN)]


def _split(table: Any, kind: type, where: str) -> tuple[dict[str, Any], Any]:
    """Its keys that belong to that record, and the others."""
    if not isinstance(table, dict):
        return {}, table
    known = tables.fields_of(kind)
    names = set(map(tables.plain, known))
    own = {key: value for key, value in table.items() if tables.plain(key) in names}
    return tables.keyed(own, known, where), {k: v for k, v in table.items() if k not in own}


def read_unit(table: Any, number: int) -> tuple[Unit, Any]:
    """The unit, and the keys of its average man."""
    where = f"unit {number}"
    own, rest = _split(table, Unit, where)
    men = tables.record({key: own[key] for key in own.keys() & {"men"}}, _Count, where).men
    unit = tables.record({"muster": max(1, men), "files": files_for(men)} | own, Unit, where)
    if unit.files > max(unit.men, unit.muster):
        raise BadInput(f"{where} has more files than men")
    return unit, rest


def read_post(table: Any, number: int) -> tuple[PostEntry | None, Any]:
    where = f"fighter {number}"
    own, rest = _split(table, PostEntry, where)
    return tables.record(own, PostEntry, where) if own else None, rest


def posted(game: Game, entries: Mapping[int, PostEntry]) -> Game:
    fighters = dict(game.fighters)
    for id, entry in entries.items():
        one, post = fighters[id], Post(entry.rank)
        friends = game.allies(one.side)
        units = [u for u in fighters.values() if u.unit and among(u.side, friends)]
        if entry.rank == "soldier":
            raise BadInput(f"{one.name} cannot be a soldier; one in the front rank is a champion")
        if not (units if entry.unit else game.embattled):
            raise BadInput(f"{one.name} cannot be a {entry.rank}, as his side has no units")
        if entry.unit:
            name = tables.choice(entry.unit, [u.name for u in units], f"“unit” of {one.name}")
            if len(hosts := [u.id for u in units if u.name == name]) > 1:
                raise BadInput(f"{len(hosts)} units are named “{name}”; give each its own name")
            post = replace(post, unit=hosts[0])
        elif not post.of_the_army:
            raise BadInput(f"{one.name} is a {entry.rank}, but has no “unit”")
        post = post if entry.command is None else replace(post, command=entry.command)
        fighters[id] = replace(one, post=post)
    return replace(game, fighters=fighters)


def hosts_named_apart(game: Game) -> Game:
    """A scenario names the unit that a hero stands in."""
    fighters = dict(game.fighters)
    hosts = {one.post.unit or 0 for one in fighters.values() if one.post}
    bearers = Counter(one.name for one in fighters.values())
    taken = {name.casefold() for name in bearers}
    for id in sorted(hosts & fighters.keys()):
        if bearers[name := fighters[id].name] > 1:
            bearers[name] -= 1
            fighters[id] = replace(fighters[id], name=unused_name(name, taken))
            taken.add(fighters[id].name.casefold())
    return replace(game, fighters=fighters)


def keys_of(fighter: Fighter, game: Game) -> dict[str, Any]:
    """Orders are not written, nor the posts of those who fight man by man."""
    post = fighter.post
    if unit := fighter.unit:
        files = min(unit.files, max(unit.men, unit.muster))
        return dict(msgspec.to_builtins(replace(unit, files=files)))
    if not post or post.site:
        return {}
    host = game.fighters.get(post.unit or 0)
    return dict(
        msgspec.to_builtins(PostEntry(post.rank, host.name if host else None, post.command))
    )
