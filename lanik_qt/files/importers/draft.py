"""A map while it is read: it gathers the parts, holds the limits and keeps the notes."""

import math
import re
from collections import Counter
from typing import TypeVar

import msgspec

from lanik_qt.files.importers.cleaning import clean
from lanik_qt.files.importers.map_file import MapFile
from lanik_qt.files.importers.strokes import Stroke
from lanik_qt.files.pictures import open_picture, picture_key
from lanik_qt.model import progress
from lanik_qt.model.board import FARTHEST, Board, Floor, Ground, Lamp, Note, Wall
from lanik_qt.model.errors import BadInput
from lanik_qt.model.plane import Point

T = TypeVar("T")

DEFAULT_SQUARE = 1.5
MOST_THINGS = 20_000  # of lights, of notes, and of anything else that is not a wall
_SMALLEST_SQUARE = 0.01
_LONGEST_NOTE = 5000
_LONGEST_TITLE = 200


def decode(text: str, kind: type[T], what: str) -> T:
    try:
        return msgspec.json.decode(text, type=kind, strict=False)
    except msgspec.DecodeError as error:
        raise BadInput(f"it is not {what}: {error}") from None


def check_count(count: int, things: str, most: int = MOST_THINGS) -> None:
    if count > most:
        raise BadInput(f"it has {count:,} {things}, and the limit is {most:,}")


class Draft:
    def __init__(self) -> None:
        self.strokes: list[Stroke] = []
        self.floors: list[Floor] = []
        self.picture: bytes | None = None
        self.wants_picture = False
        self.remarks: list[str] = []
        self.counts: Counter[str] = Counter()  # by a remark that lacks only its number
        self.size = (0.0, 0.0)
        self.square = DEFAULT_SQUARE
        self._lamps: list[Lamp] = []
        self._notes: list[Note] = []

    def assume_square(self, chosen: float | None, why: str = "The map states no scale") -> float:
        if chosen is not None:
            return chosen
        self.remarks.append(f"{why}, so a square is {DEFAULT_SQUARE} m.")
        return DEFAULT_SQUARE

    def measure(self, columns: float, rows: float, square: float) -> None:
        """Comes before anything is placed."""
        if not square >= _SMALLEST_SQUARE:
            raise BadInput(f"a square must be at least {_SMALLEST_SQUARE} m, not {square:g}")
        if max(columns, rows, 1) * square > FARTHEST:
            raise BadInput(f"it is more than {FARTHEST // 1000} km across")
        if min(columns, rows) * square < _SMALLEST_SQUARE:
            raise BadInput(f"it is less than {_SMALLEST_SQUARE} m across")
        self.size, self.square = (round(columns * square, 6), round(rows * square, 6)), square

    def add_lamp(self, at: Point, radius: float, colour: str) -> None:
        if radius <= 0 or max(radius, *map(abs, at)) > FARTHEST or self._outside(at) >= radius:
            self.counts["Lights that light nothing on the map, left out"] += 1
            return
        found = re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", colour.lower())
        self._lamps.append(Lamp(at, round(radius, 6), f"#{found[1] if found else 'ffffff'}"))

    def add_note(self, at: Point, text: str, secret: bool = True) -> None:
        if not (text := text.strip()):
            self.counts["Notes with no text of their own, left out"] += 1
        elif self._outside(at):
            self.counts["Notes outside the map, left out"] += 1
        else:
            self.counts[f"Notes cut to {_LONGEST_NOTE:,} characters"] += len(text) > _LONGEST_NOTE
            self._notes.append(Note(at, text[:_LONGEST_NOTE], secret))

    def _outside(self, at: Point) -> float:
        return math.hypot(*(max(0, -v, v - most) for v, most in zip(at, self.size, strict=True)))

    def finish(
        self, title: str | None = None, ground: Ground = "stone", grid_at: Point = (0.0, 0.0)
    ) -> MapFile:
        lines = clean(self.strokes, self.size, self.square, self.counts)
        progress.step("Laying out the map", 0.9)
        walls = tuple(
            Wall(id, line, s.kind, s.height, None, s.locked, s.secret, s.look, s.of_rooms)
            for id, (line, s) in enumerate(lines, 1)
        )
        pictures = {}
        if self.picture:
            pictures[picture_key(self.picture)] = self.picture
            self._compare_shapes(self.picture)
        x, y = (round(v % self.square, 6) % round(self.square, 6) for v in grid_at)
        board = Board(
            self.size,
            walls,
            tuple(self.floors),
            tuple(self._lamps),
            notes=tuple(self._notes),
            ground=ground,
            grid_at=(x, y),
            square=self.square,
            picture=next(iter(pictures), None),
        )
        return MapFile(
            board,
            frozenset(id for id, (_, style) in enumerate(lines, 1) if style.open),
            pictures,
            (*self.remarks, *(f"{what}: {n:,}." for what, n in self.counts.items() if n)),
            (title or "").strip()[:_LONGEST_TITLE] or None,
            self.wants_picture,
        )

    def _compare_shapes(self, picture: bytes) -> None:
        # Long side over short, since the picture may be stored turned.
        shapes = [max(size) / min(size) for size in (open_picture(picture).size, self.size)]
        if not math.isclose(*shapes, rel_tol=0.02):
            self.remarks.append("The picture has another shape than the map, and is stretched.")
