"""A part as a row of the database, and as a row of a table for people."""

from datetime import datetime
from enum import StrEnum
from operator import attrgetter
from typing import Any

from ism_desktop.core.part_result import Correction, Part, Purpose
from ism_desktop.core.records import Verdict
from ism_desktop.storage.tables import VERDICT_COLUMNS, text_cell, verdict_cells

COLUMNS = (
    "number", "time", "image", "score", "threshold", "verdict", "x", "y", "reason",
    "recipe", "version", "shift", "lot", "tag", "purpose", "simulated", "correction", "defect",
)  # fmt: skip
"""Of the table `parts`. Each is filled from the field of `Part` that has its name."""
SELECTED = ", ".join(COLUMNS)
_FURTHER = "recipe", "version", "shift", "lot", "tag", "purpose", "simulated", "correction", "defect"
TABLE_COLUMNS = ("part", "time", *VERDICT_COLUMNS, *_FURTHER)
"""Users' spreadsheets and scripts rely on this order."""
_values = attrgetter(*COLUMNS)


class PictureState(StrEnum):
    """Of a part that had a picture."""

    WAITING = "waiting"
    KEPT = "kept"
    DROPPED = "dropped"
    """The disk did not take it in time."""
    REMOVED = "removed"
    """For its age, or to make room."""


def storable(text: str) -> str:
    """A file name may hold bytes that are no text, which SQLite refuses."""
    return text.encode(errors="backslashreplace").decode()


def iso_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).astimezone().isoformat(timespec="milliseconds")


def to_row(part: Part) -> list[Any]:
    return [storable(value) if isinstance(value, str) else value for value in _values(part)]


def from_row(row: tuple[Any, ...]) -> Part:
    values = dict(zip(COLUMNS, row, strict=True))
    for name, kind in ("verdict", Verdict), ("purpose", Purpose), ("simulated", bool), ("correction", Correction):
        values[name] = kind(values[name])
    return Part(**values)


def table_row(part: Part) -> tuple[object, ...]:
    verdict = verdict_cells(part.image, part.score, part.threshold, part.verdict, part.x, part.y, part.reason)
    origin = text_cell(part.recipe), part.version, part.shift, text_cell(part.lot), part.tag, part.purpose
    later = "yes" if part.simulated else "no", part.correction, text_cell(part.defect)
    return part.number, iso_time(part.time), *verdict, *origin, *later
