"""A few checksums along a file, which tell how far a writer has come without decoding anything."""

import struct
import zlib
from dataclasses import dataclass

_PLACES, _BLOCK_BYTES, _LEAST_VALUES = 32, 64, 4
_LAYOUT = struct.Struct(f"<{_PLACES}I")


@dataclass(frozen=True, slots=True)
class Fingerprint:
    size: int = 0
    sums: bytes = b""
    """Zero where the file is too plain to tell anything, as in a black edge or room that is not filled yet."""

    @classmethod
    def of(cls, data: bytes) -> "Fingerprint":
        blocks = (data[offset : offset + _BLOCK_BYTES] for offset in _offsets(len(data)))
        sums = (
            zlib.crc32(block) * (len(block) == _BLOCK_BYTES and len(set(block)) >= _LEAST_VALUES) for block in blocks
        )
        return cls(len(data), _LAYOUT.pack(*sums))

    def is_kept_in(self, data: bytes, apart_from: "Fingerprint | None" = None) -> bool:
        """Whether `data` is this file further on. What was left over from `apart_from` may have been written over."""
        theirs = apart_from.places() if apart_from else {}
        ours = {offset: value for offset, value in self.places().items() if theirs.get(offset) != value}
        return len(data) >= self.size and all(_holds(data, *place) for place in ours.items())

    def lingers_in(self, data: bytes) -> bool:
        """Whether `data` still ends as this file did. It is then being written over it, and would decode regardless."""
        if data.startswith(b"\x89PNG"):
            return False  # It has checksums of its own.
        # What lies beyond a JPEG's end mark is never read.
        end = data.find(b"\xff\xd9", len(data) // 4) if data.startswith(b"\xff\xd8") else len(data)
        places = [place for place in self.places().items() if place[0] + _BLOCK_BYTES <= end]
        return bool(places) and _holds(data, *places[-1])

    def places(self) -> dict[int, int]:
        pairs = zip(_offsets(self.size), _LAYOUT.unpack(self.sums), strict=True) if self.sums else ()
        return {offset: value for offset, value in pairs if value}


def _offsets(size: int) -> list[int]:
    return [size * (2 * place + 1) // (2 * _PLACES) for place in range(_PLACES)]


def _holds(data: bytes, offset: int, value: int) -> bool:
    return zlib.crc32(data[offset : offset + _BLOCK_BYTES]) == value
