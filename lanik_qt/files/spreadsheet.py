"""A catalogue as CSV, to and from a spreadsheet."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Mapping
from itertools import islice, pairwise
from pathlib import Path

from msgspec import inspect as types

from lanik_qt.engine.editing import shown
from lanik_qt.files import tables
from lanik_qt.files.armoury import MOST_ROWS, Armoury, Cells
from lanik_qt.files.reading import MEGABYTE, naming, read_text
from lanik_qt.files.writing import keep_earlier, write_safely
from lanik_qt.model import progress
from lanik_qt.model.errors import BadInput, nearest
from lanik_qt.model.state import Value

LARGEST = 5 * MEGABYTE
_TITLE_ROWS = 30
# Columns and rows that are not read.
_REMARKS = re.compile(r"(origin|note|comment|remark|description|source)s?")
_TOTALS = re.compile(
    r"((grand|sub)?total[se]?(weight|price|cost|\(.*\))?|sum|average|summe|gesamt|somme|suma):?"
)
SUFFIXES = (".csv", ".tsv", ".txt")
# A spreadsheet writes a tick in its own language.
_FLAGS = dict.fromkeys(["yes", "y", "x", "1", "true", "wahr", "vrai", "verdadero", "vero"], True)
_FLAGS |= dict.fromkeys(["no", "n", "0", "false", "falsch", "faux", "falso"], False)
_NOTHING = ("", "-", "–", "—")
# A spreadsheet would take these for the start of a formula.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")


def export_rows(armoury: Armoury, name: str, path: Path) -> None:
    text = io.StringIO()
    writer = csv.writer(text, "excel-tab" if path.suffix.lower() == ".tsv" else "excel")
    writer.writerow([*armoury.columns(name), "origin"])
    for row in armoury.rows(name).values():
        writer.writerow([*map(written, armoury.cells(name, row).values()), "house"])
    with naming(path):
        write_safely(path, text.getvalue().encode("utf-8-sig"))


def written(value: Value) -> str:
    if isinstance(value, str):
        return "'" * bool(_FORMULA.match(value)) + value
    if isinstance(value, float):
        # A fourth decimal keeps 1.125 from reading as a thousand.
        return re.sub(r"(\.\d{3})$", r"\g<1>0", f"{value:.12g}")
    return "" if value is None else shown(value)


def import_rows(armoury: Armoury, name: str, path: Path) -> str:
    """Says what has changed. If one row is bad, none is taken."""
    armoury.refresh()
    before = {key: armoury.cells(name, row) for key, row in armoury.rows(name).items()}
    totals: list[str] = []
    with naming(path):
        try:
            rows = list(_read(armoury, name, read_text(path, LARGEST), before, totals))
        except csv.Error as error:
            raise BadInput(f"it is not valid CSV: {error}") from None
        if not rows:
            raise BadInput("it has no rows under its headings")
        progress.step("Saving", 0)
        keep_earlier(armoury.path)
        armoury.put(name, rows)
    now = {key: armoury.cells(name, row) for key, row in armoury.rows(name).items()}
    new, changed = len(now) - len(before), sum(now[key] != cells for key, cells in before.items())
    told = f"{path.name}: {new} new, {changed} changed, {len(rows) - new - changed} the same."
    return told + f" Left out as a total: {', '.join(totals[:5])}." * bool(totals)


def _spellings(armoury: Armoury, name: str) -> dict[str, str]:
    """Each way to write a heading, with its column. It may carry its own unit, but no other."""
    found: dict[str, str] = {}
    for key in armoury.columns(name):
        unit = armoury.ruleset.units.get(key)
        ways = [
            key,
            key.replace(".", ""),
            key.rpartition(".")[2],
            f"{key}({unit})",
            f"{key}[{unit}]",
        ]
        found |= dict.fromkeys(map(tables.plain, ways), key)
    return found


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(
        io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=separator != " "
    )


def _find_headings(text: str, spellings: Mapping[str, str]) -> tuple[str, int]:
    """The separator and the row that show the most columns, a name among them."""
    best = (0, "", 0)
    top = "\n".join(line[:2000] for line in text.splitlines()[:_TITLE_ROWS])
    for separator in sorted(set(re.findall(r'[^\w"\n]', top)) | {","}):
        for number, row in enumerate(_rows(top, separator)):
            keys = {spellings.get(tables.plain(cell)) for cell in row} - {None}
            if "name" in keys and len(keys) > best[0]:
                best = (len(keys), separator, number)
    if not best[0]:
        raise BadInput(f"none of its first {_TITLE_ROWS} rows has the heading “name”")
    return best[1:]


def _place(row: int, column: int, heading: str = "") -> str:
    letters = chr(ord("A") + column // 26 - 1) * (column >= 26) + chr(ord("A") + column % 26)
    return f"row {row}, column {letters if column < 702 else column + 1}" + f" ({heading})" * bool(
        heading
    )


def _keys(headings: list[str], row: int, spellings: Mapping[str, str]) -> dict[int, str]:
    keys: dict[int, str] = {}
    for n, cell in enumerate(headings):
        key = spellings.get(tables.plain(cell))
        if key in keys.values():
            raise BadInput(f"{_place(row, n)}: the heading “{key}” is given twice")
        if key:
            keys[n] = key
        elif cell.strip() and not _REMARKS.fullmatch(tables.plain(cell)):
            guess = nearest(cell, spellings.values())
            raise BadInput(
                f"{_place(row, n)}: unknown heading “{cell[:40]}”; did you mean “{guess}”?"
            )
    return keys


def _read(
    armoury: Armoury, name: str, text: str, before: dict[str, Cells], totals: list[str]
) -> Iterator[Cells]:
    spellings = _spellings(armoury, name)
    separator, top = _find_headings(text, spellings)
    headings, *rest = islice(_rows(text, separator), top, None)
    given = set(map(tables.plain, headings))
    likeliest = max(
        (name, *armoury.names), key=lambda n: len(given & _spellings(armoury, n).keys())
    )
    if likeliest != name:
        raise BadInput(f"its headings are those of {likeliest}, not of {name}")
    keys = _keys(headings, top + 1, spellings)
    body = []
    for number, row in enumerate(rest, top + 2):
        first = next(filter(str.strip, row), "")
        if _TOTALS.fullmatch(tables.plain(first)):
            totals.append(f"“{first[:40]}” in row {number}")
        elif first and row != headings:
            body.append((number, row))
    if len(body) > MOST_ROWS:
        raise BadInput(f"it has more than the limit of {MOST_ROWS:,} rows")
    numbers = (row[n].strip() for _, row in body for n in keys if n < len(row))
    marks = {m[1] for cell in numbers if (m := re.fullmatch(r"\d*([.,])(\d{1,2}|\d{4,})", cell))}
    widest = max(len(headings), min((len(row) for _, row in body), default=0))
    seen: dict[str, int] = {}
    for number, row in body:
        _check_quotes(number, row, keys, separator)
        _check_shape(number, row, headings, too_long=separator == "," and len(row) > widest)
        if separator == ",":
            _check_remarks(number, row, headings, keys)
        typed = {key: row[n] if n < len(row) else "" for n, key in keys.items()}
        had, cells = before.get(tables.plain(typed["name"]), {}), dict[str, Value]()
        for n, key in keys.items():
            cell, where = typed[key], _place(number, n, key)
            own = cell == had.get(key)  # a creature's own gear is in no catalogue
            cells[key] = cell if own else read_cell(armoury, name, key, cell, where, marks)
        where = _place(number, next(n for n in keys if keys[n] == "name"), "name")
        if len(keys) > 1 and sum(bool(cell.strip()) for cell in typed.values()) == 1:
            raise BadInput(f"{where}: “{cells['name']}” has a name and nothing else")
        if (other := seen.setdefault(tables.plain(str(cells["name"])), number)) != number:
            raise BadInput(f"{where}: “{cells['name']}” is also in row {other}")
        yield cells


def _check_quotes(number: int, row: list[str], keys: Collection[int], separator: str) -> None:
    """A stray quote takes the rows that follow into its cell. A note may have several lines."""
    for n, cell in enumerate(row):
        later = [line.split(separator) for line in cell.split("\n")[1:] if separator in line]
        values = (cells[k] for cells in later for k in keys if k < len(cells))
        if (later and n in keys) or any(re.fullmatch(r"[-+]?[\d.,]*\d\s*", v) for v in values):
            raise BadInput(f"{_place(number, n)} opens a quote that runs on into the next rows")


def _check_shape(number: int, row: list[str], headings: list[str], *, too_long: bool) -> None:
    for n, cell in enumerate(row):
        beyond = n >= len(headings)
        if (cell.strip() and (beyond or not headings[n].strip())) or (beyond and too_long):
            hint = "; a decimal comma needs quotes, or another separator" * too_long
            raise BadInput(f"{_place(number, n)} has no heading{hint}")


def _check_remarks(number: int, row: list[str], headings: list[str], keys: Collection[int]) -> None:
    """A comma in a number pushes the last cell into a column that is not read."""
    n = max(keys) + 1
    split = any(a.isdigit() and b.isdigit() for a, b in pairwise(row[: n + 1]))
    pages = n < len(headings) and tables.plain(headings[n]).startswith("source")
    if split and not pages and n < len(row) and re.fullmatch(r"[\d.]*\d", row[n].strip()):
        raise BadInput(
            f"{_place(number, n, headings[n])} holds a bare number, as when a comma has split "
            "one before it; put that in quotes, or add a word here"
        )


def read_cell(
    armoury: Armoury, name: str, key: str, cell: str, where: str, marks: set[str] | None = None
) -> Value:
    """`marks` are the decimal marks that the other cells use."""
    column, cell = armoury.columns(name)[key], cell.strip()
    kind = column.kind.types[0] if isinstance(column.kind, types.UnionType) else column.kind
    if cell in _NOTHING:
        if key == "name":
            raise BadInput(f"{where} is empty")
        return column.default
    value: Value = cell.removeprefix("'") if _FORMULA.match(cell) else cell
    if isinstance(kind, types.BoolType):
        if cell.casefold() not in _FLAGS:
            raise BadInput(f"{where} must be yes or no, not “{cell[:40]}”")
        value = _FLAGS[cell.casefold()]
    elif isinstance(kind, types.IntType | types.FloatType):
        value = _number(cell, kind, where, marks or set())
    return armoury.checked(name, key, value, where)


def _number(
    cell: str, kind: types.IntType | types.FloatType, where: str, marks: set[str]
) -> float | str:
    """What is no number comes back as it is, for the usual complaint."""
    digits = re.sub(r"(?<=\d)[\s'’](?=\d{3})", "", cell.removeprefix("'").replace("−", "-"))
    if doubt := _THOUSANDS.fullmatch(digits):
        thousand, decimal = float(digits.replace(doubt[1], "")), float(digits.replace(",", "."))
        if kind.le is not None and abs(thousand) <= kind.le and marks != {doubt[1]}:
            if len(marks) == 1 or (isinstance(kind, types.IntType) and decimal % 1):
                return thousand
            raise BadInput(
                f"{where}: “{cell}” may be {decimal:g} or {thousand:g}; write it as one of those"
            )
    if grouped := re.fullmatch(r"\d{1,3}([.,])\d{3}(\1\d{3})*((?!\1)[.,]\d+|\1\d{3})", digits):
        digits = digits.replace(grouped[1], "")
    plain = re.fullmatch(r"[+-]?(\d{1,15}[.,]?\d{0,20}|[.,]\d{1,20})([eE][+-]?\d{1,2})?", digits)
    return float(digits.replace(",", ".")) if plain else cell
