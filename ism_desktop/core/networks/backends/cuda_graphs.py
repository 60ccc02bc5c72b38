"""The network as CUDA graphs, which spare a single picture the time of launching some hundred kernels.

Freeing a graph while another is being recorded breaks the recording, and the garbage collector may free one at any
moment. So none is ever freed. A graph holds only the network, which all models share, and goes to the next user of
its size.
"""

import functools
import logging
import threading
import weakref
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor

Network = Callable[[Tensor], Tensor]
MOST_GRAPHS = 12


@dataclass(eq=False)
class _Graph:
    network: Network
    """A graph holds addresses only, so the weights must be kept with it."""
    pictures: Tensor
    graph: torch.cuda.CUDAGraph
    cells: Tensor | None = None
    """None until it has been recorded."""
    lent: bool = True


class Graphs:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._graphs: list[_Graph] = []

    def lend(self, network: Network, example: Tensor) -> Network:
        """`network` for pictures like `example`, as a graph if one can be had without waiting.

        The result is for one thread, and its cells are valid until its next call.
        """
        # Torch allows one recording at a time, and whoever is at it may never return.
        if not self._lock.acquire(blocking=False):
            return network
        try:
            graph = self._unused(network, example) or self._new(network, example)
        finally:
            self._lock.release()
        if graph is None:
            return network

        def replay(pictures: Tensor) -> Tensor:
            assert graph.cells is not None
            graph.pictures.copy_(pictures)
            graph.graph.replay()
            return graph.cells

        # A thread that hangs still holds the function, so its graph goes to nobody else.
        weakref.finalize(replay, setattr, graph, "lent", False)
        return replay

    def _unused(self, network: Network, example: Tensor) -> _Graph | None:
        for graph in self._graphs:
            if not graph.lent and graph.network is network and graph.pictures.shape == example.shape:
                graph.lent = True
                return graph
        return None

    def _new(self, network: Network, example: Tensor) -> _Graph | None:
        # After a failed recording torch's allocator still points at that graph, and another try would not be safe.
        if len(self._graphs) >= MOST_GRAPHS or any(graph.cells is None for graph in self._graphs):
            return None
        self._graphs.append(graph := _Graph(network, example, torch.cuda.CUDAGraph()))
        try:
            graph.cells = _record(graph.graph, network, example)
        except RuntimeError:
            logging.getLogger(__name__).exception("No CUDA graph could be recorded, so the network runs without")
            return None
        return graph


GRAPHS = Graphs()
"""One for the process, as torch's limits are the process's."""


def _record(graph: torch.cuda.CUDAGraph, network: Network, pictures: Tensor) -> Tensor:
    """`torch.cuda.graph` would first wait for the whole GPU, a hung call included."""
    stream = _recording_stream()
    torch.cuda.current_stream().synchronize()
    with torch.cuda.stream(stream):
        network(pictures)  # The libraries pick their kernels on first use, which a recording cannot do.
        stream.synchronize()
        # In this mode other threads may go on using the GPU, each on its own stream.
        graph.capture_begin(capture_error_mode="thread_local")
        try:
            return network(pictures)
        finally:
            graph.capture_end()


@functools.cache
def _recording_stream() -> torch.cuda.Stream:
    # Each priority has its own pool of streams, so no other work can land on this one and be recorded.
    return torch.cuda.Stream(priority=-1)  # type: ignore[no-untyped-call]
