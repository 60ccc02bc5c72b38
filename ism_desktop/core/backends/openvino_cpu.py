"""The CPU back end. It runs the files made by `openvino_build`, and never imports torch."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import openvino

from ism_desktop.core.backends import FEATURES, input_shape
from ism_desktop.core.model import Grid, Model, Responses
from ism_desktop.core.records import Array

# Left alone, OpenVINO computes in bfloat16 where it can, which is too coarse for the residuals.
_SETTINGS = {"INFERENCE_PRECISION_HINT": "f32", "PERFORMANCE_HINT": "LATENCY", "ENABLE_CPU_PINNING": False}


class OpenVinoBackend:
    batch = 1

    def __init__(self, folder: Path, precision: str) -> None:
        self._folder, self._core = folder, openvino.Core()
        self._network = lru_cache(maxsize=2)(self._compile_network)
        self.name = f"OpenVINO {precision} on {self._core.get_property('CPU', 'FULL_DEVICE_NAME').strip()}"

    def _compile_network(self, shape: tuple[int, ...]) -> Any:
        graph = self._core.read_model(self._folder / "features.xml")
        graph.reshape(list(shape))
        return self._core.compile_model(graph, "CPU", _SETTINGS)

    def extractor(self, grid: Grid) -> Callable[[Array], Array]:
        extract = self._extractor(grid, 1)
        return lambda picture: extract(picture[None]).reshape(-1, FEATURES)

    def _extractor(self, grid: Grid, count: int) -> Callable[[Array], Array]:
        request = self._network(input_shape(grid, count)).create_infer_request()
        return lambda pictures: request.infer(pictures, share_inputs=True, share_outputs=True)[0]

    def responder(self, grid: Grid, model: Model, count: int) -> Callable[[Array], Responses]:
        extract, shape = self._extractor(grid, count), [count * grid.layout[0], *grid.layout[1:], FEATURES]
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
