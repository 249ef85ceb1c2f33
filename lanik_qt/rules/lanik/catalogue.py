"""Ready-made gear."""

from collections.abc import Iterable
from typing import Any

import msgspec

from lanik_qt.model.bundled import RESOURCES
from lanik_qt.rules.lanik.sheet import ON_FOOT, UNARMED, Armor, Mount, Shield, Weapon


class _Gear(msgspec.Struct):
    weapons: list[Weapon]
    armors: list[Armor]
    shields: list[Shield]
    mounts: list[Mount]


def read_catalogues() -> dict[type, dict[str, Any]]:
    gear = msgspec.toml.decode((RESOURCES / "lanik" / "gear.toml").read_bytes(), type=_Gear)
    kinds: dict[type, Iterable[Weapon | Armor | Shield | Mount]] = {
        Weapon: [UNARMED, *gear.weapons],
        Armor: gear.armors,
        Shield: gear.shields,
        Mount: [ON_FOOT, *gear.mounts],
    }
    return {kind: {item.name: item for item in items} for kind, items in kinds.items()}
