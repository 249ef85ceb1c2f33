"""Measurements as things to draw. The rules choose them; the scene only paints them."""

from typing import Literal

from msgspec import Struct

from lanik_qt.model.plane import Path

Shape = Literal[
    "line",
    "dashes",
    "arrow",
    "bar",
    "area",
    "ring",
    "arc",
    "sector",
    "tag",
    "dot",
    "ghost",
    "region",
    "shade",
    "contour",
    "veil",
    "glow",
]
Tone = Literal["plain", "faint", "good", "warn", "bad", "guard", "dark"]


class Mark(Struct, frozen=True, cache_hash=True, gc=False):
    shape: Shape
    points: Path
    tone: Tone = "plain"
    text: str = ""
    radius: float = 0.0  # ring, arc and sector lie around the first point
    bearing: float = 0.0
    spread: float = 0.0
    row: float = 0  # a tag sits above its point, raised by this many tags; -0.5 centres it
    rings: tuple[Path, ...] = ()  # of a contour, or around a region or shade, holes included
