"""The pictures of the history: files beside the database, without any loss, and their heat maps."""

import io
import sqlite3
from pathlib import Path

import numpy as np

from ism_desktop.core.part_result import Part
from ism_desktop.core.records import Frame, HeatMap, Inspection, Spot
from ism_desktop.storage.files import remove, write_atomically
from ism_desktop.storage.history.database import History
from ism_desktop.storage.history.rows import PictureState
from ism_desktop.storage.pictures import encode_png, encode_tiff, read_frame

_PER_FOLDER = 1000


def store_picture(history: History, number: int, inspection: Inspection, passing: bool, hurry: bool) -> int:
    """`passing` pictures are the first to make room. In a hurry it is not compressed. Gives its size in bytes."""
    frame = inspection.frame
    assert frame.pixels is not None
    if frame.encoded:
        suffix, data = Path(frame.name).suffix.lower(), frame.encoded
    else:
        suffix, data = (".tif", encode_tiff(frame.pixels)) if hurry else (".png", encode_png(frame.pixels))
    name = f"pictures/{number // _PER_FOLDER:06}/{number}{suffix}"
    write_atomically(history.folder / name, data)
    row = number, name, len(data), passing, _packed(inspection.heat) if inspection.heat else None
    columns = "number, file, bytes, passing, heat, closeness"
    history.database.execute(
        f"REPLACE INTO pictures ({columns}) VALUES (?, ?, ?, ?, ?, ?)", (*row, closeness(inspection))
    )
    history.set_picture(number, PictureState.KEPT)
    return len(data)


def closeness(inspection: Inspection) -> float:
    """The score as a share of the limit. The lower it is, the plainer is the pass."""
    return inspection.score / inspection.limit if inspection.spot else 0


def picture_file(database: sqlite3.Connection, folder: Path, number: int) -> Path | None:
    row = database.execute("SELECT file FROM pictures WHERE number = ?", (number,)).fetchone()
    return folder / row[0] if row and (folder / row[0]).is_file() else None


def as_judged(database: sqlite3.Connection, folder: Path, part: Part) -> Inspection | None:
    """The part's picture and heat map as they were, or None if the picture is not kept."""
    row = database.execute("SELECT file, heat FROM pictures WHERE number = ?", (part.number,)).fetchone()
    frame = read_frame(folder / row[0], part.image) if row else Frame("")
    if frame.pixels is None:
        return None
    if row[1] is None or part.score is None or part.threshold is None or part.x is None or part.y is None:
        return Inspection(frame, part.verdict, part.threshold or 0, reason=part.reason)
    heat = HeatMap(**np.load(io.BytesIO(row[1])))
    return Inspection(frame, part.verdict, part.threshold, part.score, Spot(part.x, part.y), heat, part.reason)


def sweep(history: History) -> None:
    """Remove what a crash has left behind: half-written files, and files that got no row."""
    for folder in sorted((history.folder / "pictures").glob("[0-9]" * 6))[-3:]:
        first = int(folder.name) * _PER_FOLDER
        rows = history.database.execute("SELECT file FROM pictures WHERE number BETWEEN ? AND ?", (first, first + 999))
        known = {history.folder / file for (file,) in rows}
        # A history that was moved away leaves its pictures here, and those are not ours to remove.
        ours = history.database.execute("SELECT number FROM parts WHERE number BETWEEN ? AND ?", (first, first + 999))
        stems = {str(number) for (number,) in ours}
        for path in set(folder.iterdir()) - known:
            if path.suffix == ".partial" or path.stem in stems:
                remove(path)


def _packed(heat: HeatMap) -> bytes:
    file = io.BytesIO()
    np.savez(file, scores=heat.scores.astype(np.float32), to_picture=heat.to_picture)
    return file.getvalue()
