"""PGM and PPM files that Pillow would decode value by value in Python, such as a camera's 12-bit ones.

Pillow still reads the header. OpenCV is no way out: it ignores a binary file's stated range, and reads "1.5" as 1.
"""

import re
from typing import Any

import numpy as np
from PIL import Image

from ism_desktop.core.records import Pixels


def is_slow_in_pillow(image: Image.Image) -> bool:
    return image.format == "PPM" and image.mode in ("L", "I", "RGB") and _tile(image).codec_name != "raw"


def decode_netpbm(data: bytes, image: Image.Image) -> Pixels:
    """The values that Pillow gives: scaled to 16 bits if deep and grey, else to 8. Raises if any is missing."""
    tile = _tile(image)
    shape = (image.height, image.width, 3) if image.mode == "RGB" else (image.height, image.width)
    largest, count = tile.args[-1], int(np.prod(shape))
    if tile.codec_name == "ppm_plain":
        values = np.fromiter(map(int, re.sub(rb"#[^\r\n]*", b"", data[tile.offset :]).split()), np.int64, count)
        if not 0 <= values.min() <= values.max() <= largest:
            raise ValueError("a value lies outside the file's own range")
    else:
        values = np.frombuffer(data, ">u2" if largest > 255 else "u1", count, tile.offset)
    kind = np.uint16 if image.mode == "I" else np.uint8
    scaled: Pixels = np.rint(np.arange(largest + 1) / largest * np.iinfo(kind).max).astype(kind)
    return scaled.take(values, mode="clip").reshape(shape)


def _tile(image: Image.Image) -> Any:
    return image.tile[0]  # type: ignore[attr-defined]
