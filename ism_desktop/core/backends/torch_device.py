"""The torch back end: CUDA graphs on a GPU, and the same code without them on the CPU device."""

import threading
from collections.abc import Callable
from pathlib import Path
from weakref import WeakValueDictionary

import torch
from torch import Tensor

from ism_desktop.core import network
from ism_desktop.core.backends import FEATURES, input_shape
from ism_desktop.core.model import Grid, Model, Responses
from ism_desktop.core.records import Array

_STREAMS = 32
_graphs_by_stream: WeakValueDictionary[int, Callable[[], None]] = WeakValueDictionary()


class TorchBackend:
    def __init__(self, weights: Path, device: str, precision: str) -> None:
        self._device = torch.device(device)
        self._on_gpu = self._device.type == "cuda"
        self.batch = 64 if self._on_gpu else 1
        # Teaching runs beside the line, and a graph cannot be recorded while another thread uses the GPU.
        self._lock = threading.Lock()
        self._features = network.Features(weights).to(  # type: ignore[call-overload]
            self._device, getattr(torch, precision), memory_format=torch.channels_last
        )
        if self._on_gpu:
            self.name = f"CUDA {precision} on {torch.cuda.get_device_name(self._device)}"
            torch.backends.cudnn.benchmark = True
            torch.backends.cudnn.allow_tf32 = False
        else:
            self.name = f"PyTorch {precision} on the CPU"

    def extractor(self, grid: Grid) -> Callable[[Array], Array]:
        return self._runner(grid, 1, lambda picture: self._features(picture).float().reshape(-1, FEATURES))

    def responder(self, grid: Grid, model: Model, count: int) -> Callable[[Array], Responses]:
        with self._lock:
            arrays = {name: torch.tensor(array, device=self._device) for name, array in model.arrays().items()}
        head = network.Responses()

        def joined(pictures: Tensor) -> Tensor:
            cells = self._features(pictures).float().reshape(-1, *grid.layout[1:], FEATURES)
            return torch.cat(head(cells, **arrays), dim=1)

        run, cells = self._runner(grid, count, joined), grid.inspected.size

        def respond(pictures: Array) -> Responses:
            values = run(pictures).copy()
            return Responses(values[:, :cells], values[:, cells:-cells], values[:, -cells:])

        return respond

    def _runner(self, grid: Grid, count: int, work: Callable[[Tensor], Tensor]) -> Callable[[Array], Array]:
        """Wrap `work` so that it reads and writes fixed host buffers, which lets one graph hold the copies too."""
        with self._lock:
            source = torch.zeros(input_shape(grid, count), dtype=torch.uint8, pin_memory=self._on_gpu)
            result = torch.empty(work(source.to(self._device)).shape, pin_memory=self._on_gpu)

            def step() -> None:
                result.copy_(work(source.to(self._device, non_blocking=True)), non_blocking=True)

            launch = _recorded(step) if self._on_gpu else step
        source_view, result_view = source.numpy(), result.numpy()

        def run(pictures: Array) -> Array:
            with self._lock:
                source_view[:] = pictures
                launch()
            return result_view

        return run


def _recorded(step: Callable[[], None]) -> Callable[[], None]:
    # Torch hands out 32 streams in turn, and a graph that is dropped frees the cuBLAS workspace of its stream.
    for _ in range(_STREAMS):
        stream = torch.cuda.Stream()  # type: ignore[no-untyped-call]
        if stream.cuda_stream not in _graphs_by_stream:
            break
    torch.cuda.synchronize()
    with torch.cuda.stream(stream):
        step()  # The libraries pick their kernels on first use, which a recording cannot do.
    stream.synchronize()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph, stream=stream, capture_error_mode="thread_local"):
        step()

    # A graph holds addresses only: the unused argument keeps the tensors of `step` alive.
    def replay(_recorded_step: Callable[[], None] = step) -> None:
        graph.replay()
        torch.cuda.current_stream().synchronize()

    _graphs_by_stream[stream.cuda_stream] = replay
    return replay
