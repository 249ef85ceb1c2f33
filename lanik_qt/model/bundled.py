"""Where the shipped `resources` and `maps` folders are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries both folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent

RESOURCES = _ROOT / "resources"
MAPS = _ROOT / "maps"
FIRST_FIGHT = MAPS / "0_first_fight.toml"
