"""The file of the GM's own catalogues, which another window or an editor may change at any time."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from lanik_qt.files.folders import user_folder
from lanik_qt.files.reading import LARGEST_SCENARIO, naming, read_bytes, read_toml
from lanik_qt.files.writing import keep_earlier, write_safely
from lanik_qt.model.errors import BadInput

Row = dict[str, Any]  # as in a scenario: the keys that differ from their defaults


class CatalogueFile(NamedTuple):
    """As it was last read or written."""

    ruleset: str
    data: bytes | None = None  # None if it could not be read
    texts: Mapping[int, tuple[Row, str]] = {}  # by identity, as no row is ever changed

    @property
    def path(self) -> Path:
        return user_folder("catalogues") / f"{self.ruleset}.toml"

    def now(self) -> "CatalogueFile":
        """By its content, since a sync client changes dates, and two writes can share one."""
        try:
            data = read_bytes(self.path, LARGEST_SCENARIO) if self.path.exists() else b""
        except (OSError, BadInput):
            return CatalogueFile(self.ruleset)
        return self if data == self.data else CatalogueFile(self.ruleset, data)

    def read(self) -> dict[str, Any]:
        return {} if self.data == b"" else read_toml(self.path)

    def write(self, house: Mapping[str, float], rows: Mapping[str, list[Row]]) -> "CatalogueFile":
        import tomli_w

        def text(name: str, row: Row) -> str:
            return tomli_w.dumps({name: row}).replace(f"[{name}]", f"[[{name}]]", 1)

        texts = {
            id(row): self.texts.get(id(row)) or (row, text(name, row))
            for name, listed in rows.items()
            for row in listed
        }
        parts = [tomli_w.dumps({"house": house})] * bool(house)
        data = "\n".join([*parts, *(text for _, text in texts.values())]).encode()
        with naming(self.path):
            if self.data and b"#" in self.data:  # its comments will be lost
                keep_earlier(self.path)
            write_safely(self.path, data)
        return CatalogueFile(self.ruleset, data, texts)
