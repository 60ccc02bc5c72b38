"""The register map is the manual's, whatever the order of any record's fields."""

import re
from dataclasses import fields

from ism_desktop.devices.plc_links.handshake import Commands, Report
from ism_desktop.devices.plc_links.register_map import COMMANDS, REPORT, decode_commands
from tests.support import ROOT


def documented():
    """For each name in the manual's two tables, its register and, for a flag, its bit."""
    rows = re.findall(r"(?m)^\| (\d+)(?:\.(\d+))?([^|]*)\|[^|]*\| (`[^|]*)\|", (ROOT / "docs/plc.md").read_text())
    for register, bit, span, names in rows:
        names = [re.sub("(?<=.)([A-Z])", r"_\1", name).lower() for name in re.findall(r"`(\w+)`", names)]
        words = 2 if "–" in span else 1
        for index, name in enumerate(names):
            yield name, (int(register), int(bit) + index) if bit else (int(register) + words * index, None)


def test_each_field_lies_where_the_manual_says():
    mapped = {}
    for block in (COMMANDS, REPORT):
        mapped |= {name: (block.start, bit) for name, bit in block.flags.items()}
        mapped |= {name: (value.register, None) for name, value in block.values.items()}
    assert mapped == dict(documented())
    assert mapped.keys() == {field.name for field in (*fields(Commands), *fields(Report))}


def test_numbers_have_the_high_word_first_and_wrap_round():
    report = Report(**dict.fromkeys((field.name for field in fields(Report)), 0) | {"ng": True, "score": 1.0})
    words = REPORT.pack(Report(**vars(report) | {"result_number": 2**32 + 0x10002, "recipe_version": 65_537}))
    assert (len(words), words[0], words[3], words[5:7], words[9:11]) == (23, 0b1000000, 1, [1, 2], [0x3F80, 0])
    written = decode_commands([0b10010, 7, 0, 1, 2, 0x4C2D, 0x3700, *[0] * 14])
    assert written == Commands(trigger=True, select_recipe=True, recipe_request=7, tag=0x10002, lot="L-7")
