"""Pixel formats whose 10, 12 or 14 bits do not fill whole bytes."""

import math

import numpy as np

from ism_desktop.core.camera import Size
from ism_desktop.core.records import Array


def unpack(data: Array, bits: int, paired: bool, size: Size, padding: int = 0) -> Array | None:
    """Bytes as 16-bit values, height x width, or None if there are too few. `padding` bytes follow each row.

    `paired` is GigE Vision's "Packed": two pixels in three bytes, with the low bits of both in the middle one.
    Otherwise it is PFNC's "p": one run of bits, lowest first.
    """
    (width, height), stored_bits = size, 12 if paired else bits
    # Without padding, a row may end in the middle of a byte.
    runs, run_px = (height, width) if padding else (1, width * height)
    run_bytes = math.ceil(run_px * stored_bits / 8)
    if len(data) < runs * (run_bytes + padding):
        return None
    group_px = 8 // math.gcd(stored_bits, 8)
    group_bytes = group_px * stored_bits // 8
    rows = data[: runs * (run_bytes + padding)].reshape(runs, -1)[:, :run_bytes]
    byte = np.pad(rows, ((0, 0), (0, -run_bytes % group_bytes))).reshape(-1, group_bytes).T.astype(np.uint32)
    if paired:
        low = bits - 8
        pixels = [byte[0] << low | byte[1] & (2**low - 1), byte[2] << low | byte[1] >> 4 & (2**low - 1)]
    else:
        pixels = [_bits_from(byte, start, bits) for start in range(0, group_px * bits, bits)]
    return np.stack(pixels, axis=1).astype(np.uint16).reshape(runs, -1)[:, :run_px].reshape(height, width)


def _bits_from(byte: Array, start: int, bits: int) -> Array:
    first, shift = divmod(start, 8)
    word = byte[first]
    for place in range(1, math.ceil((shift + bits) / 8)):
        word = word | byte[first + place] << 8 * place
    value: Array = word >> shift & (2**bits - 1)
    return value
