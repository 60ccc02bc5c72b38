"""The CPU back end. It runs the files made by `openvino_build`, and never imports torch."""

import weakref
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import openvino

from ism_desktop.core.method.model import Grid, Model, Responses
from ism_desktop.core.networks.backends import input_shape
from ism_desktop.core.networks.spec import NetworkSpec
from ism_desktop.core.records import Array

# Left alone, OpenVINO computes in bfloat16 where it can, which is too coarse for the residuals.
_SETTINGS = {"INFERENCE_PRECISION_HINT": "f32", "PERFORMANCE_HINT": "LATENCY", "ENABLE_CPU_PINNING": False}
_IDLE_NETWORKS = 2


class OpenVinoBackend:
    batch = 1

    def __init__(self, network: NetworkSpec, folder: Path, precision: str) -> None:
        self.network, self._folder, self._core = network, folder, openvino.Core()
        self._idle: deque[tuple[tuple[int, ...], Any]] = deque(maxlen=_IDLE_NETWORKS)
        self.name = f"OpenVINO {precision} on {self._core.get_property('CPU', 'FULL_DEVICE_NAME').strip()}"

    def _unshared_network(self, shape: tuple[int, ...]) -> Any:
        """A compiled network runs one call at a time, so a shared one would queue the line behind teaching."""
        # Other threads add and take too, and only a single operation on a deque is safe.
        with suppress(IndexError):
            for _ in range(len(self._idle)):
                if (idle := self._idle.popleft())[0] == shape:
                    return idle[1]
                self._idle.append(idle)
        graph = self._core.read_model(self._folder / "features.xml")
        graph.reshape(list(shape))
        return self._core.compile_model(graph, "CPU", _SETTINGS)

    def extractor(self, grid: Grid) -> Callable[[Array], Array]:
        extract = self._extractor(grid, 1)
        return lambda picture: extract(picture[None]).reshape(-1, self.network.features)

    def _extractor(self, grid: Grid, count: int) -> Callable[[Array], Array]:
        compiled = self._unshared_network(shape := input_shape(self.network, grid, count))
        request = compiled.create_infer_request()

        def extract(pictures: Array) -> Array:
            cells: Array = request.infer(pictures, share_inputs=True, share_outputs=True)[0]
            return cells

        # A thread that hangs still holds the function, so its network goes to nobody else.
        weakref.finalize(extract, self._idle.append, (shape, compiled))
        return extract

    def responder(self, grid: Grid, model: Model, count: int) -> Callable[[Array], Responses]:
        extract = self._extractor(grid, count)
        shape = [count * grid.layout[0], *grid.layout[1:], self.network.features]
        graph = self._core.read_model(self._folder / "responses.xml")
        graph.reshape({"cells": shape} | {name: list(a.shape) for name, a in model.arrays().items()})
        # As constants the bases are laid out for the CPU once, instead of for each part.
        for parameter in graph.get_parameters()[1:]:
            array = np.ascontiguousarray(model.arrays()[parameter.output(0).get_any_name()])
            constant = openvino.op.Constant(array, shared_memory=True)
            parameter.output(0).replace(constant.output(0))
            graph.remove_parameter(parameter)
        request = self._core.compile_model(graph, "CPU", _SETTINGS).create_infer_request()

        def respond(pictures: Array) -> Responses:
            return Responses(*request.infer(extract(pictures).reshape(shape), share_inputs=True).to_tuple())

        return respond
