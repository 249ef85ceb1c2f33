"""The rulebook's tables, and what follows from them."""

import math
from typing import NamedTuple

from lanik_qt.model.facts import ShelterKind
from lanik_qt.model.plane import SLACK
from lanik_qt.model.state import SIZES, Light, Size

SEGMENT_SECONDS = 6
WALK_SPEED = 1.5
RUN_SPEED = 4.0
HAND_BASE = 10
MISSILE_BASE = 12
MINUTE = 10  # segments
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
IMMOBILISING_GRIP = 16
CRIPPLED_LEVELS = -6
DOWN_LEVELS = -12
SUFFOCATION = 2  # points in a segment
AT_FLYERS = 0.7  # of a missile's range
DRAG = {"thrust": -1, "mixed": -2, "swing": -3}  # on attack, under water
MOVING_SHOT = {"standstill": 0, "walk": -1, "trot": -2, "gallop": -4}
FATIGUE_STEP = -4  # on each further check
FATIGUE_UNDER_WATER = -6
FALLING_DIE = 4  # for each metre
SLOPE_DIE = 2
TERRAIN = {"light": 1.0, "medium": 0.75, "heavy": 0.5, "ultra-heavy": 0.25}  # shares of speed
NOTCH_MARGIN = 6

BODY_SIZE: dict[Size, int] = {size: rank for rank, size in enumerate(SIZES, 1)}
WIDTH: dict[Size, float] = dict(zip(SIZES, (0.5, 0.75, 1.0, 1.5, 2.0, 4.0, 8.0), strict=True))

_LADDER = (1, 2, 4, 6, 8, 10, 12, 16, 20, 24)
SHELTER_STEPS: dict[ShelterKind, int] = {
    "open": 0,
    "wall": 1,
    "niche": 2,
    "corridor": 2,
    "narrow": 3,
}

# Modifiers to hand attack and defense, and to missile attack.
DARKNESS: dict[Light, tuple[int, int]] = {
    "day": (0, 0),
    "moonlight": (-2, -3),
    "starlight": (-4, -6),
    "dark": (-6, -9),
}

RANGE_BANDS = {"point blank": 0, "short": -2, "medium": -4, "long": -6, "extreme": -8}
IMPOSSIBLE_WIND = 9
DENSITY = {"close": 2, "open": 1, "sparse": 0}

LOADS = ("no", "light", "medium", "heavy", "maximum")
# For each grade of encumbrance: the load, in unencumbered limits, and the share of his speed.
ENCUMBRANCE = ((1, 1.0), (2, 0.75), (4, 0.5), (8, 0.25), (math.inf, 0.0))


class Gait(NamedTuple):
    mounted: bool
    speed: float  # as a share of top speed
    wound: int
    impact: int


GAITS = {
    "lumbering run": Gait(False, 1 / 3, 0, 1),
    "fast run": Gait(False, 2 / 3, 1, 2),
    "trot": Gait(True, 1 / 3, 1, 3),
    "canter": Gait(True, 2 / 3, 2, 4),
    "gallop": Gait(True, 1.0, 3, 5),
}


def rounded_down(measured: float) -> int:
    """An exact half wall must be 8, however the floats fall."""
    return math.floor(measured + 1e-6)


def surround_limit(loner: Size, opponent: Size, shelter: ShelterKind = "open") -> int:
    return _LADDER[max(0, 3 + BODY_SIZE[loner] - BODY_SIZE[opponent] - SHELTER_STEPS[shelter])]


def sweep_limit(loner: Size, opponent: Size) -> int:
    return _LADDER[max(0, BODY_SIZE[loner] - BODY_SIZE[opponent] - 1)]


def band_ends(farthest: float, *, improvised: bool = False) -> dict[str, float]:
    """An object that is no weapon has no point blank, so its range goes in quarters."""
    bands = list(RANGE_BANDS)[improvised:]
    return {band: farthest * n / len(bands) for n, band in enumerate(bands, 1)}


def range_band(distance: float, farthest: float, *, improvised: bool = False) -> str | None:
    ends = band_ends(farthest, improvised=improvised).items()
    return next((band for band, end in ends if distance <= end + SLACK), None)


def wind_modifier(force: int) -> int:
    return 0 if force <= 4 else -(1 << (min(force, 8) - 5))


def group_size_bonus(size: int) -> int:
    return min(3, max(0, size - 1) // 12)
