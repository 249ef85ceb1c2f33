"""Finds a square grid that is drawn on a picture."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from lanik_qt.model.plane import Point

Profile = NDArray[np.float64]

_SMALLEST_PITCH = 18  # pixels; above the blocks of JPEG and WebP
_BLOCK = 16
_FEWEST_LINES = 5
_BANDS = 48
_LONGEST_SIDE = 40_000
_LONGEST_LAG = 3000
_STRONGEST = 10  # grey levels; a wall must count for no more than a faint line does
_STANDS_OUT = 2.5  # times the spread of the profile


class Grid(NamedTuple):
    pitch: float  # in pixels
    corner: Point = (0.0, 0.0)


def find_grid(grey: Image.Image) -> Grid | None:
    if min(grey.size) < _FEWEST_LINES * _SMALLEST_PITCH or max(grey.size) > _LONGEST_SIDE:
        return None
    # Averaging along the lines keeps even a one-pixel line, and removes most noise.
    columns = np.asarray(grey.reduce((1, math.ceil(grey.height / _BANDS))))
    rows = np.asarray(grey.reduce((math.ceil(grey.width / _BANDS), 1))).T
    profiles = [_darkness(columns), _darkness(rows)]
    rough = _period(profiles)
    slack = 2 * rough / min(_LONGEST_LAG, max(grey.size) / 2)
    pitches = np.linspace(rough - slack, rough + slack, 17).tolist()
    # Lines may be darker or lighter than the ground.
    fits = [(pitch, [sign * each for each in profiles]) for sign in (1, -1) for pitch in pitches]
    pitch, signed = max(fits, key=lambda fit: sum(_comb(p, fit[0])[1].mean() for p in fit[1]))
    if abs(round(pitch) - pitch) * max(grey.size) / pitch <= 1:  # a pixel over the whole picture
        pitch = round(pitch)
    corner = []
    for profile in signed:
        start, lines = _comb(profile, pitch)
        if np.quantile(lines, 0.6) < _STANDS_OUT:
            return None
        # A pixel's centre is half a pixel in. A line along the edge is taken to be on it.
        corner.append(0.0 if abs(math.remainder(start + 0.5, pitch)) <= 1 else start + 0.5)
    return Grid(pitch, (corner[0], corner[1]))


def _darkness(bands: NDArray[np.uint8]) -> Profile:
    """How much darker each column is than those on both sides, in units of the usual spread."""
    step = 4 + bands.shape[1] // 3000
    padded = np.pad(bands.astype(np.int16), ((0, 0), (step, step)), mode="edge")
    middle = padded[:, step:-step]
    left, right = padded[:, : -2 * step] - middle, padded[:, 2 * step :] - middle
    # An edge differs from one side only, and so counts for nothing.
    ridges = np.minimum(left, right).clip(0, _STRONGEST)
    ridges += np.maximum(left, right).clip(-_STRONGEST, 0)
    profile = np.convolve(ridges.mean(axis=0), (0.25, 0.5, 0.25), "same")
    blocks = profile[: len(profile) // _BLOCK * _BLOCK].reshape(-1, _BLOCK)
    # Compression marks every block alike, while a grid marks at most every other one.
    low, high = np.quantile(blocks, (0.25, 0.75), axis=0)
    profile -= np.resize(low.clip(min=0) + high.clip(max=0), len(profile))
    profile -= np.median(profile)
    spread = max(1.5 * float(np.median(abs(profile))), 0.05)
    return np.asarray(profile / spread)


def _period(profiles: list[Profile]) -> float:
    """The lag whose multiples all match best. Dividing by the root of their number favours the
    true period over both its half and its double."""
    longest = min(_LONGEST_LAG, max(map(len, profiles)) // 2)
    matches = np.zeros(longest + 1)
    for profile in profiles:
        tamed = profile.clip(-6, 6)
        size = 1 << (len(profile) + longest).bit_length()
        power = abs(np.fft.rfft(tamed - tamed.mean(), size)) ** 2
        matches += np.fft.irfft(power)[: longest + 1]
    widest = min(longest, min(map(len, profiles)) / _FEWEST_LINES)
    count = 1 + math.ceil(2 * longest * math.log(widest / _SMALLEST_PITCH))
    pitches, totals = np.geomspace(_SMALLEST_PITCH, widest, count), np.zeros(count)
    for multiple in range(1, longest // _SMALLEST_PITCH + 1):
        lags = pitches[: np.searchsorted(pitches, longest / multiple, "right")] * multiple
        totals[: len(lags)] += np.interp(lags, np.arange(longest + 1), matches)
    return float(pitches[np.argmax(totals / np.sqrt(np.maximum(longest // pitches, 1)))])


def _comb(profile: Profile, pitch: float) -> tuple[float, Profile]:
    """Where lines this far apart fit best, and the profile at each of them."""
    starts = np.arange(0, pitch, 0.5)
    places = starts[:, None] + np.arange(len(profile) // pitch) * pitch
    teeth = np.interp(places, np.arange(len(profile)), profile)
    best = int(teeth.mean(axis=1).argmax())
    return float(starts[best]), teeth[best]
