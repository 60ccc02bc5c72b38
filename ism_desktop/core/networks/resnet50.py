"""ResNet-50 in torch."""

from itertools import pairwise
from pathlib import Path
from typing import Any

import torch
import torchvision
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.fusion import fuse_conv_bn_eval

from ism_desktop.core.networks.spec import NetworkSpec

_LAYERS = "layer1", "layer2", "layer3", "layer4"


def resnet50(weights: Path) -> Any:
    """The whole pretrained network, in float32."""
    with torch.device("meta"):
        resnet = torchvision.models.resnet50()
    resnet.load_state_dict(load_file(weights), assign=True)
    return resnet.float().eval()


class Normalise(nn.Module):
    """RGB from 0 to 255, (n, height, width, 3), to what ResNet-50 was trained on, (n, 3, height, width)."""

    mean: Tensor
    gain: Tensor

    def __init__(self, network: NetworkSpec) -> None:
        super().__init__()
        self.register_buffer("mean", 255 * torch.tensor(network.mean).view(1, 3, 1, 1))
        self.register_buffer("gain", 1 / 255 / torch.tensor(network.deviation).view(1, 3, 1, 1))

    def forward(self, pictures: Tensor) -> Tensor:
        return (pictures.permute(0, 3, 1, 2).to(self.mean.dtype) - self.mean) * self.gain


class Features(nn.Module):
    """ResNet-50 as far as the last of two neighbouring layers, which are joined at the size of the coarser."""

    def __init__(self, network: NetworkSpec, weights: Path) -> None:
        super().__init__()
        resnet, self.normalise = resnet50(weights), Normalise(network)
        _fold_batch_norms(resnet)
        self.conv1 = resnet.conv1
        fine, coarse = network.layers
        self.fine = nn.Sequential(*(getattr(resnet, name) for name in _LAYERS[: _LAYERS.index(fine) + 1]))
        self.coarse = getattr(resnet, coarse)
        self.eval().requires_grad_(False)

    def forward(self, pictures: Tensor) -> Tensor:
        x = functional.max_pool2d(self.conv1(self.normalise(pictures)).relu(), 3, 2, 1)
        fine = self.fine(x)
        coarse = self.coarse(fine)
        fine = functional.avg_pool2d(fine, 4, 2, 1, count_include_pad=False)
        cells = functional.avg_pool2d(torch.cat([fine, coarse], dim=1), 3, 1, 1, count_include_pad=False)
        return cells.permute(0, 2, 3, 1)


def _fold_batch_norms(network: nn.Module) -> None:
    """On a GPU, one picture's time goes by the number of kernels, and this saves a third of them."""
    for module in list(network.modules()):
        for (name, first), (next_name, second) in pairwise(list(module.named_children())):
            if isinstance(first, nn.Conv2d) and isinstance(second, nn.BatchNorm2d):
                setattr(module, name, fuse_conv_bn_eval(first, second))
                setattr(module, next_name, nn.Identity())
