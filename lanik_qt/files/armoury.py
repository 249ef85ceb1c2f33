"""The catalogues and house numbers: ours, with the GM's own laid over them."""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy, deepcopy
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect as types
from msgspec.structs import replace

from lanik_qt.engine.editing import named, value_of
from lanik_qt.files import tables
from lanik_qt.files.catalogue_file import CatalogueFile, Row
from lanik_qt.files.fighters import FighterEntry, read_fighter
from lanik_qt.files.reading import naming, read_toml
from lanik_qt.model.bundled import RESOURCES
from lanik_qt.model.errors import BadInput
from lanik_qt.model.state import Fighter, Value
from lanik_qt.rules.forms import HouseNumber
from lanik_qt.rules.protocol import Ruleset

CREATURES = "creatures"
MOST_ROWS = 5000
_OF_A_CREATURE = ("name", "size", "elevation")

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
        self._made: dict[int, Any] = {}  # of his own rows, by identity: none is ever changed
        self._file = CatalogueFile(ruleset.name)
        self.refresh()

    @property
    def path(self) -> Path:
        return self._file.path

    def refresh(self) -> None:
        """Takes in the GM's file. If that is unusable, ours stand alone and `fault` says why."""
        if (file := self._file.now()) is self._file:
            return
        self._file, self.fault = file, ""
        try:
            with naming(self.path):
                self._take(file.read())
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
        made: dict[int, Any] = {
            id(row): self._made.get(id(row)) or tables.record(row, kind, f"row {n} of {name}")
            for name, kind in self.kinds.items()
            for n, row in enumerate(rows[name], 1)
        }
        merged = {
            name: self._merged(name, [made[id(row)] for row in rows[name]])
            for name in self.kinds
            if rows[name] or name in self.ruleset.gear
        }
        catalogues = {kind: merged[name] for name, kind in self.ruleset.gear.items()}
        known = self._made if catalogues == self.catalogues else {}
        for row in rows[CREATURES]:
            made[id(row)] = known.get(id(row)) or self._creature(row, catalogues)
        for name, listed in rows.items():
            if not all("name" in row for row in listed):
                raise BadInput(f"a row of {name} has no “name”")
        self._own, self.house, self.catalogues = rows, house, catalogues
        self._named = cache(lambda name: {tables.plain(row["name"]): row for row in rows[name]})
        self._gear, self._made = merged, made

    def _merged(self, name: str, own: list[Any]) -> dict[str, Any]:
        kind = self.kinds[name]
        items: list[Any] = [*(msgspec.convert(row, kind) for row in self._stock(name)), *own]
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
        return {tables.plain(row["name"]): row for row in self._stock(name)} | self._named(name)

    def is_own(self, name: str, row: str) -> bool:
        return tables.plain(row) in self._named(name)

    def is_ours(self, name: str, row: str) -> bool:
        return any(tables.plain(ours["name"]) == tables.plain(row) for ours in self._stock(name))

    def is_stock(self, gear: Any) -> bool:
        name = next((name for name, kind in self.ruleset.gear.items() if kind is type(gear)), None)
        listed = name is not None and self.catalogues[type(gear)].get(gear.name) == gear
        return listed and name is not None and not self.is_own(name, gear.name)

    def gear(self, name: str) -> Mapping[str, Any]:
        """Or the rows of a table."""
        if name not in self._gear:
            self._gear[name] = self._merged(name, [])
        return self._gear[name]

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
        if id(row) in self._made:
            return self._made[id(row)]
        if name == CREATURES:
            return self._creature(row, self.catalogues)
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
        self._catch_up()
        known = self.rows(name)
        stock = {tables.plain(row["name"]): row for row in self._stock(name)}
        own = dict(self._named(name))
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
        self._catch_up()
        if tables.plain(new) in self.rows(name).keys() - {tables.plain(old)}:
            raise BadInput(f"There is a “{new}” already.")
        self._write({name: [r | {"name": new} if r["name"] == old else r for r in self._own[name]]})

    def forget(self, name: str, row: str) -> None:
        """Drops a row of the GM's own. If we have one of that name, it comes back."""
        self._catch_up()
        self._write(
            {name: [r for r in self._own[name] if tables.plain(r["name"]) != tables.plain(row)]}
        )

    def keep_house(self, numbers: Mapping[str, float]) -> None:
        self._catch_up()
        self._write({"house": dict(numbers)})

    def take_over(self, changed: "Armoury") -> None:
        """From a copy of this one."""
        vars(self).update(vars(changed))

    def _catch_up(self) -> None:
        """Before a change. A file that cannot be read is never replaced."""
        self.refresh()
        if self.fault:
            raise BadInput(self.fault)

    def _write(self, change: Mapping[str, Any]) -> None:
        changed = copy(self)
        changed._take({"house": self.house} | self._own | dict(change))
        changed._file = self._file.write(changed.house, changed._own)
        self.take_over(changed)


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
