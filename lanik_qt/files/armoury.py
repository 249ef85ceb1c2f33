"""The catalogues and house numbers: ours, with the GM's own laid over them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect as types
from msgspec.structs import replace

from lanik_qt.engine.editing import named, value_of
from lanik_qt.files import tables
from lanik_qt.files.fighters import FighterEntry, read_fighter
from lanik_qt.files.folders import user_folder
from lanik_qt.files.reading import naming, read_toml
from lanik_qt.files.writing import keep_earlier, write_safely
from lanik_qt.model.bundled import RESOURCES
from lanik_qt.model.errors import BadInput
from lanik_qt.model.state import Fighter, Value
from lanik_qt.rules.protocol import HouseNumber, Ruleset

CREATURES = "creatures"
MOST_ROWS = 5000
_OF_A_CREATURE = ("name", "size", "elevation")

Row = dict[str, Any]  # as in a scenario: the keys that differ from their defaults
Cells = dict[str, Value]  # every column, with dotted names for nested keys


class Column(NamedTuple):
    kind: types.Type
    default: Value


@cache
def _shipped(ruleset: str, file: str) -> dict[str, list[Row]]:
    return read_toml(RESOURCES / ruleset / f"{file}.toml")


def house_numbers(table: Any, ruleset: Ruleset) -> dict[str, float]:
    return checked_numbers(table, ruleset.house, "“house”")


def checked_numbers(table: Any, known: Mapping[str, HouseNumber], where: str) -> dict[str, float]:
    changed = tables.keyed(table, known, where)
    for name, value in changed.items():
        field = known[name].field
        if not isinstance(value, int | float) or not known[name].allows(value):
            raise BadInput(f"“{name}” of {where} must be from {field.low:g} to {field.high:g}")
    return {name: float(value) for name, value in changed.items()}


def _plainly_named(row: Any) -> Any:
    if not isinstance(row, dict) or "name" in row:
        return row
    return {tables.spelled(key, ["name"]): value for key, value in row.items()}


def _laid_over(usual: Row, own: Row) -> Row:
    given = set(map(tables.plain, own))
    return {key: value for key, value in usual.items() if tables.plain(key) not in given} | own


class Armoury:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset, self.names = ruleset, (*ruleset.gear, CREATURES, *ruleset.tables)
        self.kinds = {**ruleset.gear, **ruleset.tables}
        self._columns: dict[str, dict[str, Column]] = {}
        self.catalogues: dict[type, dict[str, Any]] = {}
        self._made: dict[int, Fighter] = {}  # of his own rows, by identity: none is ever changed
        self._read()

    @property
    def path(self) -> Path:
        return user_folder("catalogues") / f"{self.ruleset.name}.toml"

    def _read(self) -> None:
        """If the GM's file is unusable, ours stand alone and `fault` says why."""
        self.fault = ""
        self._stamp: int | None = None
        self._wrote = b""  # unless it has been read since
        try:
            with naming(self.path):
                self._stamp = self._written()
                self._take(read_toml(self.path) if self.path.exists() else {})
        except BadInput as error:
            self.fault = f"Your own catalogues are not in use until this is mended: {error}"
            self._take({})

    def _take(self, table: Any) -> None:
        own = tables.keyed(table, dict.fromkeys((*self.names, "house")), "the catalogues")
        house, rows = house_numbers(own.get("house", {}), self.ruleset), {}
        for name in self.names:
            if not isinstance(listed := own.get(name, []), list) or len(listed) > MOST_ROWS:
                raise BadInput(f"“{name}” must be a list of at most {MOST_ROWS:,} rows")
            rows[name] = list(map(_plainly_named, listed))
        catalogues = {
            kind: self._merged(name, rows[name]) for name, kind in self.ruleset.gear.items()
        }
        lore = {name: self._merged(name, rows[name]) for name in self.ruleset.tables if rows[name]}
        made = self._made if catalogues == self.catalogues else {}
        made = {
            id(row): made.get(id(row)) or self._creature(row, catalogues) for row in rows[CREATURES]
        }
        for name, listed in rows.items():
            if not all("name" in row for row in listed):
                raise BadInput(f"a row of {name} has no “name”")
        self._own, self.house, self.catalogues = rows, house, catalogues
        self._lore, self._made = lore, made

    def _merged(self, name: str, own: list[Any]) -> dict[str, Any]:
        kind = self.kinds[name]
        items: list[Any] = [msgspec.convert(row, kind) for row in self._stock(name)]
        items += [tables.record(row, kind, f"row {n} of {name}") for n, row in enumerate(own, 1)]
        if own and "parent" in tables.fields_of(kind):  # a branch has the spelling that came first
            spelled = {tables.plain(i.parent): i.parent for i in reversed(items) if i.parent}
            items = [replace(i, parent=i.parent and spelled[tables.plain(i.parent)]) for i in items]
        return {i.name: i for i in {tables.plain(i.name): i for i in items}.values()}

    def _stock(self, name: str) -> list[Row]:
        file = "gear" if name in self.ruleset.gear else name if name == CREATURES else "tables"
        return _shipped(self.ruleset.name, file)[name]

    def _creature(self, row: Any, catalogues: tables.Catalogues) -> Fighter:
        placed = row | {"side": "none", "at": [0, 0]} if isinstance(row, dict) else row
        return read_fighter(placed, 0, self.ruleset, catalogues)[0]

    def rows(self, name: str) -> dict[str, Row]:
        """By their plain names. One of the GM's own takes the place of ours."""
        return {tables.plain(row["name"]): row for row in (*self._stock(name), *self._own[name])}

    def is_own(self, name: str, row: str) -> bool:
        return any(tables.plain(own["name"]) == tables.plain(row) for own in self._own[name])

    def is_ours(self, name: str, row: str) -> bool:
        return any(tables.plain(ours["name"]) == tables.plain(row) for ours in self._stock(name))

    def is_stock(self, gear: Any) -> bool:
        name = next((name for name, kind in self.ruleset.gear.items() if kind is type(gear)), None)
        listed = name is not None and self.catalogues[type(gear)].get(gear.name) == gear
        return listed and name is not None and not self.is_own(name, gear.name)

    def gear(self, name: str) -> Mapping[str, Any]:
        """Or the rows of a table."""
        if name in self.ruleset.gear:
            return self.catalogues[self.ruleset.gear[name]]
        if name not in self._lore:
            self._lore[name] = self._merged(name, [])
        return self._lore[name]

    def filled_in(self, table: Any, who: str) -> Any:
        """A fighter of a scenario who names a `creature` has what he does not say from that."""
        keys = {tables.plain(key): key for key in table} if isinstance(table, dict) else {}
        if "creature" not in keys:
            return table
        rows = {row["name"]: row for row in self.rows(CREATURES).values()}
        name = tables.choice(table[keys["creature"]], list(rows), f"“creature” of {who}")
        own = {key: value for key, value in table.items() if key != keys["creature"]}
        whole = _laid_over(rows[name], own)
        # Gear is one thing, but skills are many.
        for part in {key.partition(".")[0] for key in self.columns(CREATURES) if "." in key}:
            usual, given = (each.get(tables.spelled(part, each)) for each in (rows[name], own))
            if isinstance(usual, dict) and isinstance(given, dict):
                whole[tables.spelled(part, own)] = _laid_over(usual, given)
        return whole

    def creatures(self) -> list[Fighter]:
        return [self._whole(CREATURES, row) for row in self.rows(CREATURES).values()]

    def columns(self, name: str) -> dict[str, Column]:
        if name not in self._columns:
            self._columns[name] = self._find_columns(name)
        return self._columns[name]

    def _find_columns(self, name: str) -> dict[str, Column]:
        fields = tables.fields_of(self.kinds.get(name, self.ruleset.sheet_type))
        if name == CREATURES:
            fields = {key: tables.fields_of(FighterEntry)[key] for key in _OF_A_CREATURE} | fields
        found = {}
        for key, field in fields.items():
            kind = field.type
            if key in self.ruleset.passing:
                continue
            if not isinstance(kind, types.StructType):
                found[key] = Column(kind, None if key == "name" else field.default)
            elif kind.cls in self.catalogues:
                found[key] = Column(kind, field.default.name)
            else:
                found |= {
                    f"{key}.{inner.name}": Column(inner.type, inner.default)
                    for inner in kind.fields
                }
        return found

    def _whole(self, name: str, row: Row) -> Any:
        if name == CREATURES:
            return self._made.get(id(row)) or self._creature(row, self.catalogues)
        return tables.record(row, self.kinds[name], name)

    def cells(self, name: str, row: Row) -> Cells:
        whole = self._whole(name, row)
        rest = whole.sheet if name == CREATURES else whole
        return {
            key: value_of(whole if key in _OF_A_CREATURE else rest, key)
            for key in self.columns(name)
        }

    def checked(self, name: str, key: str, value: Any, where: str) -> Value:
        """One cell, spelled as it is kept."""
        found = tables.checked(value, self.columns(name)[key].kind, where, self.catalogues)
        return named(found)

    def put(self, name: str, changed: Iterable[Cells], like: str = "") -> None:
        """Adds or changes rows, all or none. A new one starts as the row that it is `like`."""
        self.reread()
        known = self.rows(name)
        stock = {tables.plain(row["name"]): row for row in self._stock(name)}
        own = {tables.plain(row["name"]): row for row in self._own[name]}
        for cells in changed:
            key = tables.plain(str(cells["name"]))
            if key in stock:  # its spelling is what scenarios and the defaults know it by
                cells = cells | {"name": stock[key]["name"]}
            was = known.get(key) or known.get(tables.plain(like), {})
            own[key] = row = self._changed(name, was, cells)
            if key in stock and self._whole(name, row) == self._whole(name, stock[key]):
                del own[key]
        self._write({name: list(own.values())})

    def _changed(self, name: str, row: Row, cells: Cells) -> Row:
        """All else stays, such as a creature's own gear and what has no column."""
        had, row = self.cells(name, row) if row else {}, deepcopy(row)
        for column, value in cells.items():
            if column not in had or had[column] != value:
                outer, _, inner = column.rpartition(".")
                table = row.setdefault(tables.spelled(outer, row), {}) if outer else row
                table[key := tables.spelled(inner, table)] = value
                if value in (None, self.columns(name)[column].default):
                    del table[key]
        return {key: value for key, value in row.items() if value != {}}

    def rename(self, name: str, old: str, new: str) -> None:
        self.reread()
        if tables.plain(new) in self.rows(name).keys() - {tables.plain(old)}:
            raise BadInput(f"There is a “{new}” already.")
        self._write({name: [r | {"name": new} if r["name"] == old else r for r in self._own[name]]})

    def forget(self, name: str, row: str) -> None:
        """Drops a row of the GM's own. If we have one of that name, it comes back."""
        self.reread()
        self._write(
            {name: [r for r in self._own[name] if tables.plain(r["name"]) != tables.plain(row)]}
        )

    def keep_house(self, numbers: Mapping[str, float]) -> None:
        self.reread()
        self._write({"house": dict(numbers)})

    def refresh(self) -> None:
        """Takes in what another window has changed."""
        if self._stamp != self._written():
            self._read()

    def _written(self) -> int | None:
        return self.path.stat().st_mtime_ns if self.path.exists() else None

    def reread(self) -> None:
        """Another window may have changed the file. One that cannot be read is never replaced."""
        with suppress(OSError):
            if self._wrote and self.path.read_bytes() == self._wrote:
                return
        self._read()
        if self.fault:
            raise BadInput(self.fault)

    def _write(self, change: Mapping[str, Any]) -> None:
        import tomli_w

        table = {
            key: value
            for key, value in ({"house": self.house} | self._own | dict(change)).items()
            if value
        }
        try:
            self._take(table)
            with naming(self.path):
                if self._stamp and b"#" in self.path.read_bytes():  # its comments will be lost
                    keep_earlier(self.path)
                write_safely(self.path, data := tomli_w.dumps(table).encode())
            self._wrote = data
        except BadInput:
            self._read()
            raise


class Shelves(Mapping[type, Mapping[str, Any]]):
    """Every catalogue by its kind of row. One that no fighter draws on is never read."""

    def __init__(self, armoury: Armoury) -> None:
        self._armoury, self._names = armoury, {kind: name for name, kind in armoury.kinds.items()}

    def __getitem__(self, kind: type) -> Mapping[str, Any]:
        return self._armoury.gear(self._names[kind])

    def __iter__(self) -> Iterator[type]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)
