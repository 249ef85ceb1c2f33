"""A map's picture in parts, with all that is not known blacked out before it is compressed."""

import io
import math

import shapely
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from lanik_qt.files.pictures import open_picture, upright
from lanik_qt.model.state import Patch
from lanik_qt.net.messages import MOST_PIXELS, Tile

_LONGEST = 2**14
_STEP = 16  # so that a guest can halve it four times


class Tiler:
    def __init__(self, picture: bytes, size: tuple[float, float]) -> None:
        image = upright(open_picture(picture))
        share = min(1, math.sqrt(MOST_PIXELS / math.prod(image.size)), _LONGEST / max(image.size))
        width, height = (max(1, int(side * share) // _STEP) * _STEP for side in image.size)
        if image.has_transparency_data:
            image = Image.alpha_composite(
                Image.new("RGBA", image.size, "#000"), image.convert("RGBA")
            )
        self._image = image.convert("RGB").resize((width, height), Image.Resampling.BILINEAR)
        self._pixels, self._size = (width, height), size

    def tile(self, box: BaseGeometry, ground: tuple[Patch, ...]) -> Tile | None:
        across, down = (n / side for n, side in zip(self._pixels, self._size, strict=True))
        left, top, right, bottom = (
            max(0, min(most, round(edge * dots)))
            for edge, dots, most in zip(
                box.bounds, (across, down) * 2, self._pixels * 2, strict=True
            )
        )
        if min(size := (right - left, bottom - top)) <= 0:
            return None
        pen = ImageDraw.Draw(mask := Image.new("1", size))
        # An island in a hole comes after the ground around it.
        for patch in sorted(ground, key=lambda patch: -shapely.Polygon(patch.rings[0]).area):
            for n, ring in enumerate(patch.rings):
                corners = [(round(x * across) - left, round(y * down) - top) for x, y in ring]
                pen.polygon(corners, fill=not n)
        part, out = self._image.crop((left, top, right, bottom)), io.BytesIO()
        Image.composite(part, Image.new("RGB", size), mask).save(out, "JPEG", quality=85)
        return Tile(self._pixels, (left, top), out.getvalue())
