"""The paper's three tables in Markdown, with our figures beside its own."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ism_desktop.core.records import Array
from ism_desktop.storage.resources import RESOURCES

_Column = Sequence[Sequence[float]]
"""A mean and a standard deviation for each class, and then for their average."""


def tables(aucs: Mapping[tuple[str, str], Array], classes: Sequence[str], shape: tuple[int, ...]) -> Iterator[str]:
    """`aucs` are (classes, repeats) for each method and kind of anomaly. The pictures' shape tells the data set."""
    published: dict[str, Any] = tomllib.loads((RESOURCES / "paper.toml").read_text(encoding="utf-8"))
    name = next((name for name, each in published.items() if tuple(each["shape"]) == shape and len(classes) == 10), "")
    theirs = (
        dict(zip(published[name]["columns"], zip(*published[name]["rows"], strict=True), strict=True)) if name else {}
    )
    first: dict[str, _Column] = {}
    second: dict[str, _Column] = {}
    for (method, kind), values in aucs.items():
        title, table = (method, first) if kind == "all" else (f"{method} {kind}", second)
        means = values.mean(axis=1)
        table[title] = [*zip(means, values.std(axis=1), strict=True), (means.mean(), means.std())]
        table |= {f"paper's {title}": theirs[title]} if title in theirs else {}
    yield (
        f"The paper's figures are for {name}, with all its training pictures." if name else "The paper has no such set."
    )
    yield "Deviations are over the repeats; in the last row, over the classes."
    yield from _table("Table 1: AUC against all anomalies", classes, first)
    yield from _table("Table 2: AUC against anomalies of known and of unknown classes", classes, second)
    if name:
        yield "\nTable 3: average AUC, quoted from the paper and not run here\n"
        yield from _aligned([list(published[name]["survey"]), [f"{a:.3f}" for a in published[name]["survey"].values()]])


def _table(title: str, classes: Sequence[str], columns: Mapping[str, _Column]) -> Iterator[str]:
    yield f"\n{title}\n"
    cells = ([f"{mean:.3f}±{deviation:.3f}" for mean, deviation in column] for column in columns.values())
    yield from _aligned([["Normal class", *columns], *zip([*classes, "Average"], *cells, strict=True)])


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in (rows[0], ["-" * width for width in widths], *rows[1:]):
        yield "| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)) + " |"
