"""What every importer gives back."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from lanik_qt.model.board import Board

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")


class MapFile(Struct, frozen=True):
    board: Board
    open_doors: frozenset[int] = frozenset()
    pictures: dict[str, bytes] = {}
    notes: tuple[str, ...] = ()  # what was assumed or left out
    title: str | None = None
    wants_picture: bool = False  # the file names a picture, and no usable one was found

    def named_board(self, path: Path) -> Board:
        return replace(self.board, name=(self.title or path.stem)[:200])
