"""The runtimes that execute the network."""

from collections.abc import Callable
from typing import Protocol

from ism_desktop.core.method.model import Grid, Model, Responses
from ism_desktop.core.networks.spec import NetworkSpec
from ism_desktop.core.records import Array


class Backend(Protocol):
    """Both methods return a function for use by one thread. A prepared picture is uint8 (height, width, 3)."""

    network: NetworkSpec
    """The one that it runs."""
    name: str
    """For people: the runtime, the precision and the processor."""
    batch: int
    """How many pictures of the usual size it takes at once at its fastest."""

    def extractor(self, grid: Grid) -> Callable[[Array], Array]:
        """The function gives one picture's cells, float32 (cells, features), valid until its next call."""

    def responder(self, grid: Grid, model: Model, count: int) -> Callable[[Array], Responses]:
        """The function gives the model's responses to a stack of `count` pictures."""


def input_shape(network: NetworkSpec, grid: Grid, count: int) -> tuple[int, int, int, int]:
    rows, columns = grid.inspected.shape
    return count, rows * network.cell_px, columns * network.cell_px, 3
