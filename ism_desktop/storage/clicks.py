"""Read the clicks file (columns image, x, y), as spreadsheets and people really save it."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import charset_normalizer

from ism_desktop.core.errors import Refusal
from ism_desktop.core.recipe import Example
from ism_desktop.core.records import Spot

MAX_BYTES = 1_000_000
_COLUMNS = ("image", "x", "y")
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)
_GROUPED = re.compile(r"[1-9]\d?[., '’]\d{3}")
_GROUPED_WITH_DECIMALS = re.compile(r"([1-9]\d?)([., '’])(\d{3})(?!\2)[.,](\d+)")


def read_clicks(path: Path, pictures: Sequence[Example]) -> dict[str, tuple[Spot, ...]]:
    """The clicks for each picture, by its name."""
    by_ending = defaultdict(list)
    for picture in pictures:
        steps = _folded(picture.path.absolute().as_posix()).split("/")
        for start in range(len(steps)):
            by_ending["/".join(steps[start:])].append(picture)
    clicks: dict[str, list[Spot]] = defaultdict(list)
    for line, (name, x, y) in _rows(path):
        try:
            picture = _find(name, by_ending[_folded(name)])
            if x or y:
                spot = Spot(_coordinate("x", x, picture, 0), _coordinate("y", y, picture, 1))
                clicks[picture.name].append(spot)
        except Refusal as error:
            raise Refusal(f"{path}, line {line}: {error}") from None
    return {name: tuple(dict.fromkeys(spots)) for name, spots in clicks.items()}


def _rows(path: Path) -> list[tuple[int, list[str]]]:
    """Line numbers with their image, x and y."""
    if not path.is_file():
        raise Refusal(f"There is no clicks file {path}. Check the path.")
    if path.stat().st_size > MAX_BYTES:
        raise Refusal(
            f"The clicks file {path} is larger than {MAX_BYTES // 10**6} MB. Check that it is the right file."
        )
    text = str(charset_normalizer.from_bytes(path.read_bytes()).best()).lstrip("\ufeff")
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        try:
            table = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        except csv.Error as error:
            raise Refusal(f"{path}, line {reader.line_num}: this is not CSV ({error}). Save it as CSV.") from error
        for index, (_, row) in enumerate(table):
            header = [_folded(cell) for cell in row]
            if set(_COLUMNS) <= set(header):
                return _pick_columns(path, header, table[index + 1 :])
    raise Refusal(f"The clicks file {path} has no header with the columns image, x and y. Add it, and save as CSV.")


def _pick_columns(path: Path, header: list[str], table: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    if any(header.count(column) > 1 for column in _COLUMNS):
        raise Refusal(f"The clicks file {path} has the column image, x or y twice. Remove one.")
    rows = []
    for line, row in table:
        if any(row[len(header) :]):
            raise Refusal(f"{path}, line {line}: there are more values than columns. Quote values that hold a comma.")
        cells = [(row + [""] * len(header))[header.index(column)] for column in _COLUMNS]
        if any(cells) and tuple(map(_folded, cells)) != _COLUMNS:
            rows.append((line, cells))
    return rows


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).replace("\\", "/").removeprefix("./").casefold()


def _find(name: str, candidates: list[Example]) -> Example:
    if not candidates:
        raise Refusal(f"'{name}' is not among the readable defect pictures. Give its path within their folder.")
    exact = [picture for picture in candidates if picture.name == name.replace("\\", "/")]
    best = exact or [picture for picture in candidates if _folded(picture.name) == _folded(name)] or candidates
    if len(best) > 1:
        raise Refusal(f"'{name}' could be {best[0].name} or {best[1].name}. Give its path within the defects' folder.")
    return best[0]


def _coordinate(column: str, typed: str, picture: Example, axis: int) -> float:
    text, extent = unicodedata.normalize("NFKC", typed), picture.size[axis]
    text = _GROUPED_WITH_DECIMALS.sub(r"\1\3.\4", text)
    if _GROUPED.fullmatch(text):
        whole = re.sub(r"\D", "", text)
        if text[-4] not in ".,":
            text = whole
        elif int(whole) < extent:
            raise Refusal(f"{column} = {typed} could mean {whole} or about {text[:-4]}. Write it as a whole number.")
    if not _NUMBER.fullmatch(text):
        raise Refusal(f"{column} = '{typed}' is not a number. Give x and y in pixels.")
    value = float(text.replace(",", "."))
    if not 0 <= value < extent:
        raise Refusal(
            f"{column} = {typed} lies outside {picture.name}, which is {picture.size[0]} x {picture.size[1]} pixels. "
            "Count from 0 at the top left corner of the upright picture."
        )
    return value
