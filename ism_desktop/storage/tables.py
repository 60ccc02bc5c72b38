"""Write CSV for both programs and spreadsheets."""

import codecs
import csv
import io
import os
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from ism_desktop.core.errors import Refusal
from ism_desktop.storage.files import replacing

VERDICT_COLUMNS = ("image", "score", "threshold", "verdict", "x", "y", "reason")


def path_cell(path: str) -> str:
    """The same file, named so that no spreadsheet takes it for a formula."""
    return f"./{path}" if _is_formula(path) else path


def text_cell(text: str) -> str:
    return f"'{text}" if _is_formula(text) else text


def _is_formula(text: str) -> bool:
    return text.lstrip()[:1] in ("=", "+", "-", "@")


def verdict_cells(
    image: str, score: float | None, limit: float | None, verdict: str, x: float | None, y: float | None, reason: str
) -> tuple[str, ...]:
    def number(value: float | None, places: int) -> str:
        return "" if value is None else f"{value:.{places}f}"

    return path_cell(image), number(score, 4), number(limit, 4), verdict, number(x, 0), number(y, 0), text_cell(reason)


def _encoded(rows: Iterable[Sequence[object]]) -> Iterable[bytes]:
    line = io.StringIO(newline="")
    writer = csv.writer(line)
    for row in rows:
        writer.writerow(row)
        yield line.getvalue().encode(errors="backslashreplace")
        line.seek(0)
        line.truncate()


def write_table(path: Path, rows: Iterable[Sequence[object]]) -> None:
    with replacing(path) as file, tempfile.TemporaryFile(dir=path.parent) as body:
        plain = True
        for line in _encoded(rows):
            plain = plain and line.isascii()
            body.write(line)
        # Excel needs the byte order mark to read other scripts, and some programs trip over it; plain ASCII suits both.
        file.write(b"" if plain else codecs.BOM_UTF8)
        body.seek(0)
        shutil.copyfileobj(body, file)


class GrowingTable:
    """A table that rows are added to as they come, after those of earlier runs. The first `add` makes its file."""

    def __init__(self, path: Path, columns: Sequence[str]) -> None:
        self._path, (self._header,) = path, _encoded([columns])
        with path.open("a+b") if path.exists() else tempfile.TemporaryFile(dir=path.parent) as file:
            file.seek(0)
            if file.readline(10_000).removeprefix(codecs.BOM_UTF8).strip() not in (b"", self._header.strip()):
                raise Refusal(f"{path} holds another table, and is not written over. Name a new file.")

    def add(self, rows: Iterable[Sequence[object]]) -> None:
        with self._path.open("a+b") as file:
            if size := file.seek(0, os.SEEK_END):
                file.seek(size - 1)
            # A full disk or a power cut may have cut the last row short.
            start = self._header if not size else b"" if file.read(1) == b"\n" else b"\r\n"
            file.write(start + b"".join(_encoded(rows)))
