"""The runtimes that execute the network."""

from collections.abc import Callable
from typing import Protocol

from ism_desktop.core.method.model import Grid, Model, Responses
from ism_desktop.core.records import Array

CELL_PX = 16
FEATURES = 1536


class Backend(Protocol):
    """Both methods return a function for use by one thread. A prepared picture is uint8 (height, width, 3)."""

    name: str
    """For people: the runtime, the precision and the processor."""
    batch: int
    """How many pictures of the usual size it takes at once at its fastest."""

    def extractor(self, grid: Grid) -> Callable[[Array], Array]:
        """The function gives one picture's cells, float32 (cells, features), valid until its next call."""

    def responder(self, grid: Grid, model: Model, count: int) -> Callable[[Array], Responses]:
        """The function gives the model's responses to a stack of `count` pictures."""


def input_shape(grid: Grid, count: int) -> tuple[int, int, int, int]:
    rows, columns = grid.inspected.shape
    return count, rows * CELL_PX, columns * CELL_PX, 3
