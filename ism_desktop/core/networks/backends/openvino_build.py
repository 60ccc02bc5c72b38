"""Convert the torch network for OpenVINO. Run as `python -m ... NETWORK WEIGHTS FOLDER PRECISION`.

It has a process of its own so that it can be cancelled, and so that the station never holds torch in memory.
"""

import sys
from pathlib import Path

import cv2
import nncf
import numpy as np
import openvino
import torch

from ism_desktop.core.networks.resnet50 import Features
from ism_desktop.core.networks.spec import NETWORKS, NetworkSpec
from ism_desktop.core.networks.torch_modules import ResponseHead, feature_module
from ism_desktop.core.records import Array

_CALIBRATION_PICTURES = 20


def build(network: NetworkSpec, weights: Path, folder: Path, precision: str) -> None:
    example = torch.zeros(1, 4 * network.cell_px, 4 * network.cell_px, 3, dtype=torch.uint8)
    module = feature_module(network, weights)
    if precision == "int8" and isinstance(module, Features):
        _take_whole_greys(module)
    features = openvino.convert_model(module, example_input=example, input=[1, -1, -1, 3])
    if precision == "int8":
        pictures = [_calibration_picture(seed)[None] for seed in range(_CALIBRATION_PICTURES)]
        # Rounding the pooled cells would add noise to the residuals, and leaving them in float32 costs little time.
        exact = nncf.IgnoredScope(types=["AvgPool", "Concat"])
        features = nncf.quantize(features, nncf.Dataset(pictures), subset_size=len(pictures), ignored_scope=exact)
    openvino.save_model(features, folder / "features.xml", compress_to_fp16=False)

    shapes = {"cells": (4, 2, 2, 2), "scale": (), "shared": (3,), "local": (4, 3), "match": ()}
    examples = {name: torch.ones(*shape, network.features) for name, shape in shapes.items()}
    responses = openvino.convert_model(ResponseHead(), example_input=examples)
    openvino.save_model(responses, folder / "responses.xml", compress_to_fp16=False)


def _take_whole_greys(resnet: Features) -> None:
    """Fold the normalising into the first layer: int8 holds a picture's greys exactly, but not normalised ones."""
    first, mean, gain = resnet.conv1, resnet.normalise.mean, resnet.normalise.gain
    first.weight.copy_(_rounded_evenly(first.weight * gain))
    first.bias -= (first.weight * mean).sum(dim=(1, 2, 3))
    resnet.set_submodule("normalise", _Surround(mean.flatten(), first.padding[0]))
    first.padding = 0


class _Surround(torch.nn.Module):
    """The first layer's padding. What was zero after normalising is the mean colour before it."""

    def __init__(self, colour: torch.Tensor, width: int) -> None:
        super().__init__()
        self._colour, self._width = colour.round().byte(), width

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        rows = self._colour.expand(1, self._width, pictures.shape[2], 3)
        pictures = torch.cat([rows, pictures, rows], dim=1)
        columns = self._colour.expand(1, pictures.shape[1], self._width, 3)
        return torch.cat([columns, pictures, columns], dim=2).permute(0, 3, 1, 2).float()


def _rounded_evenly(filters: torch.Tensor) -> torch.Tensor:
    """To the 7 bits that NNCF gives the first layer, passing each rounding error on to the next weight.

    Rounded one by one, an edge filter would no longer add up to zero, and would respond to a plain bright surface.
    """
    weights = filters.double().flatten(1)
    step = weights.abs().amax(dim=1, keepdim=True).clamp(min=1e-30) / 63
    levels = (weights / step).cumsum(dim=1).round().diff(prepend=torch.zeros_like(step))
    return (levels * step).view(filters.shape)


def _calibration_picture(seed: int) -> Array:
    """Overlapping shapes of all sizes, which have the edge statistics of photographs and favour no product."""
    random = np.random.default_rng(seed)
    canvas = np.zeros((512, 512, 3), np.uint8)
    saturation, smallest = random.choice([0, 0.3, 1]), random.uniform(2, 20)
    for _ in range(1500):
        radius = min(smallest / np.sqrt(random.uniform(0.002, 1)), 250)
        colour = (random.uniform(0, 255) * (1 - saturation) + saturation * random.uniform(0, 255, 3)).tolist()
        centre = random.integers(0, 512, 2).tolist()
        if random.random() < 0.5:
            cv2.circle(canvas, centre, int(radius), colour, cv2.FILLED)
        else:
            corners = cv2.boxPoints((centre, (4 * radius, radius * random.uniform(0.05, 1)), random.uniform(0, 180)))
            cv2.fillConvexPoly(canvas, corners.astype(np.int32), colour)
    contrast = random.uniform(0.3, 1)
    picture = contrast * cv2.resize(canvas, (256, 256), interpolation=cv2.INTER_AREA).astype(np.float32)
    picture += random.uniform(0, 255 * (1 - contrast)) + random.normal(0, random.uniform(0, 8), (256, 256, 1))
    # Ranges are averaged over the pictures, and defects in the darkest and brightest greys would be clipped away.
    picture[0, :2] = [[0], [255]]
    return picture.clip(0, 255).astype(np.uint8)


if __name__ == "__main__":
    build(NETWORKS[sys.argv[1]], Path(sys.argv[2]), Path(sys.argv[3]), sys.argv[4])
