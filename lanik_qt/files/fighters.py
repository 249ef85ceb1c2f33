"""A fighter as a scenario or the bestiary writes him."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from lanik_qt.files import tables
from lanik_qt.model.board import Place
from lanik_qt.model.state import (
    Elevation,
    Facing,
    Fighter,
    Modifier,
    Name,
    Posture,
    Segments,
    Size,
    Temperament,
    Torch,
    Wounds,
)
from lanik_qt.rules.protocol import Ruleset

# What a scenario holds of his status, in a game whose status has it.
STATUS_KEYS = ("loading",)


class FighterEntry(Struct, frozen=True, omit_defaults=True):
    """The keys that every ruleset shares. A fighter's other keys make up his sheet."""

    name: Name
    side: Name
    at: Place
    facing: Facing | None = None
    size: Size = "medium"
    posture: Posture = "standing"
    elevation: Elevation = 0.0
    wounds: Wounds = 0
    hidden: bool = False
    enters: Segments = 0
    modifiers: tuple[Modifier, ...] = ()
    torch: Torch = 0.0
    temperament: Temperament = "disciplined"
    automatic: bool = False
    routed: bool = False
    unnoticed: bool = False
    portrait: str = ""


def read_fighter(
    table: Any,
    id: int,
    ruleset: Ruleset,
    catalogues: tables.Catalogues,
    portraits: Callable[[str], bytes] = lambda _: b"",
    label: str = "",
) -> tuple[Fighter, bool]:
    """The fighter, and whether his facing was given."""
    name = table.get("name") if isinstance(table, dict) else None
    label = label or (f"fighter {id}" if id else "a creature")
    where = f"{label} ({name[:40]})" if isinstance(name, str) else label
    common, own = tables.fields_of(FighterEntry), tables.fields_of(ruleset.sheet_type)
    kept = {k: f for k, f in tables.fields_of(ruleset.status_type).items() if k in STATUS_KEYS}
    keys = tables.keyed(table, common | own | kept, where)
    status = tables.record({k: v for k, v in keys.items() if k in kept}, ruleset.status_type, where)
    entry = tables.record({k: v for k, v in keys.items() if k in common}, FighterEntry, where)
    # Gear that is left out is the catalogue's too, which may be the GM's own.
    usual = {key: f.default.name for key, f in own.items() if type(f.default) in catalogues}
    given = {key: value for key, value in keys.items() if key in own}
    sheet = tables.record(usual | given, ruleset.sheet_type, where, catalogues)
    fields: dict[str, Any] = asdict(entry)
    fields |= {"facing": (entry.facing or 0.0) % 360, "enters": entry.enters * (entry.enters > 1)}
    fields["portrait"] = portraits(entry.portrait) if entry.portrait else b""
    return Fighter(id=id, sheet=sheet, status=status, **fields), entry.facing is not None
