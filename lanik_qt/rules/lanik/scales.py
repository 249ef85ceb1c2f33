"""The Players Handbook's scalar classes, and lengths of time in words."""

import math
from bisect import bisect_left

from lanik_qt.rules.lanik.tables import DAY, HOUR, MINUTE, SEGMENT_SECONDS

_RANGES = {
    8: "short", 40: "medium", 200: "long",
    1000: "very long", 5000: "extremely long", 25_000: "daytrip",
}  # fmt: skip
SPANS = ("minimum", "very short", "short", "medium", "long", "very long", "maximum")
YEAR = 365 * DAY
# The most segments in each time class but the last.
LONGEST = (
    2, MINUTE, 5 * MINUTE, HOUR // 2, 3 * HOUR, 16 * HOUR,
    7 * DAY, 30 * DAY, YEAR // 2, 3 * YEAR, 15 * YEAR, 100 * YEAR,
)  # fmt: skip
_WARMEST = (-71, -21, -7, 0, 7, 14, 21, 29, 36, 50, 100, 400, 2000)
_WARMTHS = (
    "minimum", "freezing III", "freezing II", "freezing I", "cold", "cool", "moderate", "warm",
    "hot I", "hot II", "hot III", "hot IV", "hot V", "maximum",
)  # fmt: skip
_UNITS = ((YEAR, "year"), (DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"))


def range_class(metres: float) -> str:
    """The book gives each class's average, so the nearest by ratio holds."""
    nearest = min(_RANGES, key=lambda usual: abs(math.log(max(metres, 1) / usual)))
    return f"range class {_RANGES[nearest]}"


def time_rank(segments: float) -> int:
    """From 0, the minimum of the short scale."""
    return bisect_left(LONGEST, segments - 1e-6)


def time_class(segments: float) -> str:
    rank = time_rank(segments)
    if rank < len(SPANS):
        return f"time class {SPANS[rank]}"
    return f"time class {SPANS[rank - len(SPANS) + 1]} (long scale)"


def warmth_rank(celsius: int) -> int:
    """From 0, the minimum; 3 is freezing I."""
    return bisect_left(_WARMEST, celsius)


def temperature_class(celsius: int) -> str:
    return f"temperature class {_WARMTHS[warmth_rank(celsius)]}"


def counted(count: float, thing: str) -> str:
    return f"{round(count, 2):,g} {thing}{'s' * (round(count, 2) != 1)}"


def span(segments: float) -> str:
    """In its two largest units."""
    for n, (unit, name) in enumerate(_UNITS):
        if segments >= unit - 1e-6:
            small, lesser = _UNITS[n + 1] if unit > MINUTE else (1 / SEGMENT_SECONDS, "second")
            whole, rest = divmod(round(segments / small), round(unit / small))
            return counted(whole, name) + f" {counted(rest, lesser)}" * bool(rest)
    return counted(round(segments * SEGMENT_SECONDS), "second")
