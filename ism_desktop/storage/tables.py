"""Write CSV for both programs and spreadsheets."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from ism_desktop.storage.files import write_atomically


def path_cell(path: str) -> str:
    """The same file, named so that no spreadsheet takes it for a formula."""
    return f"./{path}" if path.lstrip()[:1] in ("=", "+", "-", "@") else path


def write_table(path: Path, rows: Iterable[Sequence[object]]) -> None:
    text = io.StringIO(newline="")
    csv.writer(text).writerows(rows)
    # Excel needs the byte order mark to read other scripts, and some programs trip over it; plain ASCII suits both.
    encoding = "ascii" if text.getvalue().isascii() else "utf-8-sig"
    write_atomically(path, text.getvalue().encode(encoding, errors="backslashreplace"))
