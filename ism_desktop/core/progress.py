"""How long work reports its progress and learns that it was cancelled."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

Progress = Callable[[str, int, int], None]
"""Called with (stage, done, total), where a total of 0 means unknown. It raises `Cancelled` to stop the work."""


def silent(stage: str, done: int, total: int) -> None:
    """The progress of work that nobody watches."""


def tracked(items: Iterable[T], total: int, stage: str, progress: Progress) -> Iterator[T]:
    """Yield the items, reporting before the first and after each."""
    progress(stage, 0, total)
    for done, item in enumerate(items, start=1):
        yield item
        progress(stage, done, total)
