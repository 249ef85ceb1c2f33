"""Portraits, and map pictures, which are kept as they came and decoded only to be drawn."""

import hashlib
import io
import struct
import warnings
from contextlib import suppress
from pathlib import Path
from threading import current_thread, main_thread
from typing import TYPE_CHECKING

from lanik_qt.files.reading import naming, read_bytes
from lanik_qt.model.errors import BadInput

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PIXELS = 170_000_000
LONGEST_SIDE = 65_535  # as in a JPEG; each row costs memory, however narrow it is
PORTRAIT = 256  # pixels across
_MOST_AT_ONCE = 22_000_000  # pixels of a WebP, for which Pillow stops the window for 0.1 s
# It is no reason to refuse sound pixels.
_DAMAGED_EXIF = (AttributeError, SyntaxError, TypeError, ValueError, struct.error)


def picture_key(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def read_picture(path: Path) -> tuple[str, bytes]:
    """Its key and its bytes, if it is a picture that can be used."""
    data = read_bytes(path)
    open_picture(data)
    return picture_key(data), data


def open_picture(data: bytes) -> "Image":
    """Reads the header alone. Pillow is used since Qt's WebP reader is missing on some systems."""
    # Naming the WebP plugin spares Pillow from loading all the others to find it.
    from PIL import Image, WebPImagePlugin  # noqa: F401

    too_large = BadInput(f"its picture has more than {MOST_PIXELS // 10**6} million pixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError):
        raise BadInput("its picture is damaged, or is not PNG, JPEG or WebP") from None
    if image.width * image.height > MOST_PIXELS:
        raise too_large
    if max(image.size) > LONGEST_SIDE:
        raise BadInput(f"its picture is more than {LONGEST_SIDE:,} pixels long")
    return image


def upright(image: "Image") -> "Image":
    """Decodes the pixels to 8 bits, and turns them as the picture's EXIF says."""
    from PIL import ImageOps

    large = image.format == "WEBP" and image.width * image.height > _MOST_AT_ONCE
    if large and current_thread() is not main_thread() and (file := getattr(image, "fp", None)):
        from lanik_qt.files.darkroom import developed

        return developed(file.getvalue())
    image.load()
    with suppress(*_DAMAGED_EXIF), warnings.catch_warnings(action="ignore"):
        ImageOps.exif_transpose(image, in_place=True)
    # To convert 16-bit grey would clip it to white.
    return image.point(lambda n: n / 256).convert("L") if image.mode == "I;16" else image


def is_turned(data: bytes) -> bool:
    from PIL.ExifTags import Base

    with suppress(OSError, *_DAMAGED_EXIF), warnings.catch_warnings(action="ignore"):
        return open_picture(data).getexif().get(Base.Orientation) in range(2, 9)
    return False


def open_portrait(data: bytes, widest: float = 4 * PORTRAIT) -> "Image":
    image = open_picture(data)
    if max(image.size) > widest:
        raise BadInput(f"its portrait is more than {widest} pixels across")
    image.draft("RGB", (2 * PORTRAIT, 2 * PORTRAIT))
    return decoded(image)


def decoded(image: "Image") -> "Image":
    try:
        return upright(image)
    except (OSError, ValueError, SyntaxError):
        raise BadInput("its picture is damaged") from None


def read_portrait(path: Path) -> bytes:
    """A small square, without what the camera noted. In a tall picture the face is high up."""
    from PIL import Image, ImageOps

    with naming(path):
        image = open_portrait(read_bytes(path), MOST_PIXELS).convert("RGBA")
    size, out = (PORTRAIT, PORTRAIT), io.BytesIO()
    square = ImageOps.fit(image, size, Image.Resampling.LANCZOS, centering=(0.5, 0.2))
    flat = Image.alpha_composite(Image.new("RGBA", size, "#d9d4c7"), square)
    flat.convert("RGB").save(out, "JPEG", quality=82)
    return out.getvalue()
