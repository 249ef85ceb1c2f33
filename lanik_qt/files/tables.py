"""Turns hand-written TOML tables into typed records, with errors that a GM can act on."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import inspect as types
from msgspec.structs import replace

from lanik_qt.model.errors import BadInput, nearest

T = TypeVar("T")
Catalogues = Mapping[type, Mapping[str, Any]]

_SPELLINGS = {"armour": "armor", "colour": "color", "defence": "defense"}


@lru_cache(maxsize=2**15)  # the names of full catalogues
def plain(word: str) -> str:
    """A key or name without regard to case, spacing, British spelling or an accent's encoding."""
    word = re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", word).casefold())
    return re.sub("|".join(_SPELLINGS), lambda found: _SPELLINGS[found[0]], word)


def fields_of(kind: type) -> dict[str, types.Field]:
    return _fields(kind)


@cache
def _fields(kind: type) -> dict[str, types.Field]:
    info = types.type_info(kind)
    assert isinstance(info, types.StructType)
    return {field.name: field for field in info.fields}


def keyed(table: Any, known: Mapping[str, Any], where: str) -> dict[str, Any]:
    """The table with each key spelled as in `known`."""
    if not isinstance(table, dict):
        raise BadInput(f"{where} must be a table of keys and values, not {_shown(table)}")
    found: dict[str, Any] = {}
    for key, value in table.items():
        name = key if key in known else next((k for k in known if plain(k) == plain(key)), None)
        if name is None:
            raise BadInput(f"unknown key “{key}” in {where}; did you mean “{nearest(key, known)}”?")
        if name in found:
            raise BadInput(f"“{name}” is given twice in {where}")
        found[name] = value
    return found


def record(table: Any, kind: type[T], where: str, catalogues: Catalogues | None = None) -> T:
    fields = fields_of(kind)
    values = keyed(table, fields, where)
    for name, field in fields.items():
        if name in values:
            values[name] = checked(
                values[name], field.type, f"“{name}” of {where}", catalogues or {}
            )
        elif field.required:
            raise BadInput(f"{where} has no “{name}”")
    return kind(**values)


def checked(value: Any, kind: types.Type, where: str, catalogues: Catalogues) -> Any:
    match kind:
        case types.UnionType():
            return checked(value, kind.types[0], where, catalogues)
        case types.StructType() if isinstance(value, str) and kind.cls in catalogues:
            return catalogues[kind.cls][choice(value, list(catalogues[kind.cls]), where)]
        case types.StructType():
            read = _gear if kind.cls in catalogues else record
            return read(value, kind.cls, where, catalogues)
        case types.LiteralType():
            return choice(value, [str(each) for each in kind.values], where)
        case types.TupleType():
            if not isinstance(value, list) or len(value) != len(kind.item_types):
                hint = (
                    "; write decimals with a point"
                    if isinstance(value, list) and len(value) > 2
                    else ""
                )
                raise BadInput(f"{where} must be two numbers, [x, y], not {_shown(value)}{hint}")
            pairs = zip(value, kind.item_types, strict=True)
            return tuple(checked(item, each, where, catalogues) for item, each in pairs)
        case types.VarTupleType():
            if not isinstance(value, list) or len(value) < (kind.min_length or 0):
                least = f" of at least {kind.min_length}" if kind.min_length else ""
                raise BadInput(f"{where} must be a list{least}, not {_shown(value)}")
            if len(value) > (kind.max_length or math.inf):
                raise BadInput(f"{where} has more than {kind.max_length} items")
            return tuple(
                checked(item, kind.item_type, f"item {n} in {where}", catalogues)
                for n, item in enumerate(value, 1)
            )
        case types.IntType() | types.FloatType():
            return _number(value, kind, where)
        case types.StrType():
            if not isinstance(value, str) or len(value.strip()) < (kind.min_length or 0):
                raise BadInput(f"{where} must be some text in quotes, not {_shown(value)}")
            if len(value) > (kind.max_length or math.inf):
                raise BadInput(f"{where} is longer than {kind.max_length} characters")
            return value.strip()
        case types.BytesType():
            try:
                return msgspec.convert(
                    value, Annotated[bytes, msgspec.Meta(max_length=kind.max_length)]
                )
            except msgspec.ValidationError as error:
                raise BadInput(f"{where} is damaged: {error}") from None
        case types.BoolType() if not isinstance(value, bool):
            raise BadInput(f"{where} must be true or false, not {_shown(value)}")
    return value


def _gear(table: Any, kind: type, where: str, catalogues: Catalogues) -> Any:
    """What is `like` a row of its catalogue has from that whatever it does not say."""
    keys = keyed(table, fields_of(kind) | {"like": None}, where)
    if "like" not in keys:
        return record(keys, kind, where, catalogues)
    stock = catalogues[kind][choice(keys.pop("like"), list(catalogues[kind]), f"“like” of {where}")]
    own: Any = record({"name": stock.name} | keys, kind, where, catalogues)
    return replace(stock, **{key: getattr(own, key) for key in keys})


def unsaid(table: Mapping[str, Any], kind: type, catalogues: Catalogues) -> list[str]:
    """The keys that gear leaves out, and in which its namesake in the catalogue differs."""
    keys, fields = {plain(key): value for key, value in table.items()}, fields_of(kind)
    rows = catalogues[kind]
    stock = None if "like" in keys else rows.get(spelled(str(keys.get("name", "")), rows))
    left_out = (key for key in fields if stock and plain(key) not in keys)
    return [key for key in left_out if getattr(stock, key) != fields[key].default]


def spelled(key: str, table: Iterable[str]) -> str:
    """As the table has it, if it does."""
    return next((each for each in table if plain(each) == plain(key)), key)


def choice(value: Any, choices: list[str], where: str) -> str:
    if value in choices:
        return str(value)
    wanted = plain(str(value))
    for each in choices:
        # The rulebook's word for medium size is "normal".
        if plain(each) == wanted or (wanted, each) == ("normal", "medium"):
            return each
    listed = f" It can be: {', '.join(choices)}." if len(choices) <= 8 else ""
    guess = nearest(str(value), choices)
    raise BadInput(f"{where} cannot be {_shown(value)}; did you mean “{guess}”?{listed}")


def _number(value: Any, kind: types.IntType | types.FloatType, where: str) -> float:
    whole = isinstance(kind, types.IntType)
    if isinstance(value, bool) or not isinstance(value, int | float) or (whole and value % 1):
        raise BadInput(f"{where} must be a {'whole ' * whole}number, not {_shown(value)}")
    low, high = kind.ge if kind.gt is None else kind.gt, kind.le
    if low is not None and high is not None and not (low <= value <= high and value != kind.gt):
        bounds = f"from {low:g} to" if kind.gt is None else f"above {low:g} and at most"
        raise BadInput(f"{where} must be {bounds} {high:g}, not {_shown(value)}")
    return int(value) if whole else float(value)


def _shown(value: Any) -> str:
    text = f"“{value}”" if isinstance(value, str) else str(value).lower()
    return text if len(text) <= 60 else f"{text[:59]}…"
