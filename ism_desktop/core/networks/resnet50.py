"""What runs for each part, defined once. Every back end executes these two modules."""

from itertools import pairwise
from pathlib import Path
from typing import Any

import torch
import torchvision
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.fusion import fuse_conv_bn_eval

_MEAN, _DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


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

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("mean", 255 * torch.tensor(_MEAN).view(1, 3, 1, 1))
        self.register_buffer("gain", 1 / 255 / torch.tensor(_DEVIATION).view(1, 3, 1, 1))

    def forward(self, pictures: Tensor) -> Tensor:
        return (pictures.permute(0, 3, 1, 2).to(self.mean.dtype) - self.mean) * self.gain


class Features(nn.Module):
    """ResNet-50 as far as layer 3: uint8 RGB (n, height, width, 3) to cells (n, height / 16, width / 16, 1536)."""

    def __init__(self, weights: Path) -> None:
        super().__init__()
        resnet, self.normalise = resnet50(weights), Normalise()
        _fold_batch_norms(resnet)
        self.conv1 = resnet.conv1
        self.layer1, self.layer2, self.layer3 = resnet.layer1, resnet.layer2, resnet.layer3
        self.eval().requires_grad_(False)

    def forward(self, pictures: Tensor) -> Tensor:
        x = functional.max_pool2d(self.conv1(self.normalise(pictures)).relu(), 3, 2, 1)
        fine = self.layer2(self.layer1(x))
        coarse = self.layer3(fine)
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


class ResponseHead(nn.Module):
    """Pictures' cells against a model: the shared residual, the local residual and the match with the defects.

    `cells` is (n x block rows, side, block columns, side, features); the rest are the arrays of `Model`.
    OpenVINO is slow with a sixth axis, so the pictures are stacked along the first.
    The residuals are small differences of large numbers, so this always runs in float32.
    """

    def forward(self, cells: Tensor, scale: Tensor, shared: Tensor, local: Tensor, match: Tensor) -> tuple[Tensor, ...]:
        cells = functional.normalize(cells * scale, dim=-1)
        blocks = functional.normalize(cells.mean(dim=(1, 3)), dim=-1).reshape(-1, local.shape[0], cells.shape[-1])
        cells = cells.reshape(blocks.shape[0], -1, cells.shape[-1])
        in_shared = cells @ shared.T
        in_local = (blocks.transpose(0, 1) @ local.transpose(1, 2)).transpose(0, 1)
        return _residual(in_shared), _residual(in_local), (cells * match).sum(dim=-1)


def _residual(coordinates: Tensor) -> Tensor:
    return (1 - (coordinates * coordinates).sum(dim=-1)).abs().sqrt()
