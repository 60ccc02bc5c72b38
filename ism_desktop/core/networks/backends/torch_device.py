"""The torch back end, on a GPU or on the CPU device.

Calls share only the weights, which never change. No lock and no stream is common to two calls, so teaching runs beside
the line, and a call that hangs can be left behind.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from ism_desktop.core.method.model import Grid, Model, Responses
from ism_desktop.core.networks.backends import input_shape
from ism_desktop.core.networks.backends.cuda_graphs import GRAPHS, Network
from ism_desktop.core.networks.spec import NetworkSpec
from ism_desktop.core.networks.torch_modules import ResponseHead, feature_module
from ism_desktop.core.records import Array

_idle_streams: list[torch.cuda.Stream] = []


class TorchBackend:
    def __init__(self, network: NetworkSpec, weights: Path, device: str, precision: str) -> None:
        self.network, self._device = network, torch.device(device)
        self._on_gpu = self._device.type == "cuda"
        self.batch = 64 if self._on_gpu else 1
        self._own_stream = _own_stream if self._on_gpu else nullcontext
        with self._own_stream():
            self._features: Network = feature_module(network, weights).to(  # type: ignore[call-overload]
                self._device, getattr(torch, precision), memory_format=torch.channels_last
            )
        if self._on_gpu:
            self.name = f"CUDA {precision} on {torch.cuda.get_device_name(self._device)}"
            # Timing the kernels waits for the whole GPU: it would stall behind a hung call, and break a recording.
            torch.backends.cudnn.benchmark = False
            torch.backends.cudnn.allow_tf32 = False
        else:
            self.name = f"PyTorch {precision} on the CPU"

    def extractor(self, grid: Grid) -> Callable[[Array], Array]:
        def cells(pictures: Tensor) -> Tensor:
            return self._features(pictures).float().reshape(-1, self.network.features)

        return lambda picture: self._run(cells, picture[None])

    def responder(self, grid: Grid, model: Model, count: int) -> Callable[[Array], Responses]:
        blank, features = np.zeros(input_shape(self.network, grid, count), np.uint8), self._features
        with self._own_stream():
            arrays = {name: self._uploaded(array) for name, array in model.arrays().items()}
            # A batch spreads the time of launching kernels over its pictures, and needs no graph.
            if self._on_gpu and count == 1:
                features = GRAPHS.lend(features, self._uploaded(blank))
        head, size = ResponseHead(), grid.inspected.size

        def joined(pictures: Tensor) -> Tensor:
            cells = features(pictures).float().reshape(-1, *grid.layout[1:], self.network.features)
            return torch.cat(head(cells, **arrays), dim=1)

        def respond(pictures: Array) -> Responses:
            values = self._run(joined, pictures)
            return Responses(values[:, :size], values[:, size:-size], values[:, -size:])

        respond(blank)  # The libraries load their kernels on first use, which the first part should not wait for.
        return respond

    def _run(self, work: Callable[[Tensor], Tensor], pictures: Array) -> Array:
        with self._own_stream():
            result = work(self._uploaded(pictures))
            if self._on_gpu:
                # A hung call must wait here, and not inside a copy, for which the driver uses buffers that all share.
                torch.cuda.current_stream().synchronize()
            return result.cpu().numpy()

    def _uploaded(self, array: Array) -> Tensor:
        return torch.tensor(np.ascontiguousarray(array), device=self._device)


@contextmanager
def _own_stream() -> Iterator[None]:
    """A stream that nobody else has. It is given back only once its work is done, so a hung one never is."""
    try:
        stream = _idle_streams.pop()
    except IndexError:
        # Torch hands out 32 in turn, and there are never that many calls at once.
        stream = torch.cuda.Stream()  # type: ignore[no-untyped-call]
    try:
        with torch.cuda.stream(stream):
            yield
    finally:
        stream.synchronize()
        _idle_streams.append(stream)
