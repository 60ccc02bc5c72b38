"""A sensor's noise makes every picture differ, so one that repeats an earlier one exactly is not a new picture."""

import math
import zlib
from collections import Counter, deque
from dataclasses import replace

import cv2
import numpy as np

from ism_desktop.core.records import Coding, Frame, Pixels, clock

MOSTLY = 2 / 3
"""Of a picture's tiles. The rest may hold an on-screen clock."""
_TILES, _TILE_PX = 6, 48
# A raw camera can replay only its ring of buffers, and an encoder whatever it has stored.
_RAW_PICTURES, _CODED_PICTURES = 128, 3000
_FROZEN_S, _FROZEN_TRIGGERS = 2.0, 2
_NOISY_PICTURES, _STILL_GREYS, _TRUSTED_AFTER_S = 2, 6, 1.0


def sample(pixels: Pixels) -> Pixels:
    """A grid of single values, which keep their noise."""
    side = _TILES * _TILE_PX
    values = cv2.resize(pixels, (side, side), interpolation=cv2.INTER_NEAREST)
    return values if values.ndim == 2 else cv2.extractChannel(values, 1)


class NoiseMemory:
    """The checksums of the tiles of the latest pictures."""

    def __init__(self) -> None:
        self._last_in: dict[int, int] = {}
        self._pictures: deque[list[int]] = deque()
        self._count = 0

    def repeated_share(self, values: Pixels, remembered: int = _CODED_PICTURES) -> float:
        """The most that a `sample` has in common with any one earlier picture. It is then remembered too."""
        tiles = values.reshape(_TILES, _TILE_PX, _TILES, _TILE_PX).swapaxes(1, 2).reshape(_TILES**2, -1)
        # Where a picture is clipped to black or white, it has no noise to tell by.
        telling = np.flatnonzero(tiles.min(axis=1) < tiles.max(axis=1)).tolist()
        sums = [zlib.crc32(tiles[index].data) << 8 | index for index in telling]
        matches = Counter(self._last_in[each] for each in sums if each in self._last_in)
        self._count += 1
        self._last_in |= dict.fromkeys(sums, self._count)
        self._pictures.append(sums)
        while len(self._pictures) > remembered:
            oldest = self._count - len(self._pictures) + 1
            for each in self._pictures.popleft():
                if self._last_in[each] == oldest:
                    del self._last_in[each]
        return max(matches.values(), default=0) / len(sums) if sums else math.nan


class FreezeWatch:
    """Drops a camera's repeats, and says of each other picture whether its noise vouches for it."""

    def __init__(self) -> None:
        self._memory = NoiseMemory()
        self._coarse: Pixels | None = None
        self._noisy_pictures = self._repeats = self._dropped = 0
        self._new_at, self._repeated_at = clock(), -math.inf

    def vet(self, frame: Frame) -> Frame | None:
        assert frame.pixels is not None
        values, raw = sample(frame.pixels), frame.coding is Coding.RAW
        share = self._memory.repeated_share(values, _RAW_PICTURES if raw else _CODED_PICTURES)
        noisy = raw or (frame.coding is Coding.JPEG and self._shows_noise(values, share))
        if share >= MOSTLY:
            self._repeated_at = clock()
        # Between keyframes a video encoder drops the noise, and some cameras always do. Their repeats say little.
        if share >= (MOSTLY if noisy else 1) and (frame.coding is not Coding.PREDICTED or self._repeats):
            self._repeats, self._dropped = self._repeats + 1, self._dropped + 1 + frame.skipped
            return None
        # A noisy camera that repeats frames is only slower than its stream. Any other may have missed a part.
        vetted = replace(
            frame,
            skipped=frame.skipped + self._dropped,
            fresh_noise=raw or (noisy and share < MOSTLY and clock() - self._repeated_at > _TRUSTED_AFTER_S),
            after_freeze=self._repeats > 0 and not noisy,
        )
        self._repeats, self._dropped, self._new_at = 0, 0, clock()
        return vetted

    def frozen(self, triggered: bool) -> bool:
        if triggered:
            return self._repeats >= _FROZEN_TRIGGERS
        return self._repeats > 0 and clock() - self._new_at > _FROZEN_S

    def _shows_noise(self, values: Pixels, share: float) -> bool:
        """Whether this camera has ever given pictures of a still scene that differed all over."""
        if self._noisy_pictures < _NOISY_PICTURES and share < 1:
            before, self._coarse = self._coarse, cv2.resize(values, (_TILE_PX,) * 2, interpolation=cv2.INTER_AREA)
            still = before is not None and np.percentile(cv2.absdiff(before, self._coarse), 99) <= _STILL_GREYS
            self._noisy_pictures = self._noisy_pictures + 1 if still and share < 1 - MOSTLY else 0
        return self._noisy_pictures >= _NOISY_PICTURES
