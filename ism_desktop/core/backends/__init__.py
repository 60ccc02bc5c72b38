"""The runtimes that execute the network."""

from collections.abc import Callable
from typing import Protocol

from ism_desktop.core.model import Grid, Model, Responses
from ism_desktop.core.records import Array

CELL_PX = 16
FEATURES = 1536


class Backend(Protocol):
    """Both methods return a function of one prepared picture, uint8 (height, width, 3), for use by one thread."""

    name: str
    """For people: the runtime, the precision and the processor."""

    def extractor(self, grid: Grid) -> Callable[[Array], Array]:
        """The function gives the picture's cells, float32 (cells, features), valid until its next call."""

    def responder(self, grid: Grid, model: Model) -> Callable[[Array], Responses]:
        """The function gives the model's responses to the picture."""


def input_shape(grid: Grid) -> tuple[int, int, int, int]:
    rows, columns = grid.inspected.shape
    return 1, rows * CELL_PX, columns * CELL_PX, 3
