"""Where each value of the handshake lies in 16-bit registers. PLC programs depend on it, so no address may change."""

import struct
from collections.abc import Sequence
from typing import Any, NamedTuple

from ism_desktop.devices.plc_links.handshake import Commands
from ism_desktop.devices.plc_links.polling import Piece


class Value(NamedTuple):
    register: int
    code: str
    """For `struct`, with the high word first."""

    @property
    def words(self) -> int:
        return struct.calcsize(f">{self.code}") // 2


class Block:
    """Registers from `start`. The first holds the `flags`, which are given by their bits."""

    def __init__(self, start: int, flags: dict[str, int], values: dict[str, Value]) -> None:
        self.start, self.flags, self.values = start, flags, values
        self.words = max(value.register + value.words for value in values.values()) - start
        self._pieces = {bit: Piece(name) for name, bit in flags.items()} | {
            16 * (value.register + word - start) + bit: Piece(name, word)
            for name, value in values.items()
            for word in range(value.words)
            for bit in range(16)
        }

    def pieces(self, first_bit: int, count: int) -> set[Piece]:
        """Those that these bits belong to. A bit's address is 16 times its register, plus its place in that."""
        first = first_bit - 16 * self.start
        return {self._pieces[bit] for bit in range(first, first + count) if bit in self._pieces}

    def pack(self, record: object) -> list[int]:
        data = bytearray(2 * self.words)
        struct.pack_into(">H", data, 0, sum(getattr(record, name) << bit for name, bit in self.flags.items()))
        for name, (register, code) in self.values.items():
            number = getattr(record, name)
            wrapped = number if code == "f" else number % 256 ** struct.calcsize(f">{code}")
            struct.pack_into(f">{code}", data, 2 * (register - self.start), wrapped)
        return list(struct.unpack(f">{self.words}H", data))

    def unpack(self, words: Sequence[int]) -> dict[str, Any]:
        data = struct.pack(f">{self.words}H", *words)
        flags = {name: bool(words[0] >> bit & 1) for name, bit in self.flags.items()}
        return flags | {
            name: struct.unpack_from(f">{code}", data, 2 * (register - self.start))[0]
            for name, (register, code) in self.values.items()
        }


COMMANDS = Block(
    0,
    {"trigger_enable": 0, "trigger": 1, "result_ack": 2, "buffer_results": 3, "select_recipe": 4},
    {"recipe_request": Value(1, "H"), "plc_heartbeat": Value(2, "H"), "tag": Value(3, "I"), "lot": Value(5, "32s")},
)
REPORT = Block(
    100,
    {
        "running": 0,
        "ready": 1,
        "trigger_ack": 2,
        "busy": 3,
        "missed": 4,
        "ok": 5,
        "ng": 6,
        "fault": 7,
        "result_valid": 8,
        "completed": 9,
        "overrun": 10,
        "alarm": 11,
        "warning": 12,
        "recipe_ack": 13,
        "recipe_error": 14,
        "simulated": 15,
    },
    {
        "heartbeat": Value(101, "H"),
        "recipe_number": Value(102, "H"),
        "recipe_version": Value(103, "H"),
        "verdict": Value(104, "H"),
        "result_number": Value(105, "I"),
        "result_tag": Value(107, "I"),
        "score": Value(109, "f"),
        "limit": Value(111, "f"),
        "trigger_number": Value(113, "I"),
        "last_number": Value(115, "I"),
        "ok_count": Value(117, "I"),
        "ng_count": Value(119, "I"),
        "fault_count": Value(121, "I"),
    },
)


def decode_commands(words: Sequence[int]) -> Commands:
    values = COMMANDS.unpack(words)
    return Commands(**values | {"lot": values["lot"].partition(b"\0")[0].decode(errors="replace")})
