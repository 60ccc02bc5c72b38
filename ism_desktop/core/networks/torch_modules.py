"""What runs for each part, defined once. Every back end executes a network's features, then the response head."""

from pathlib import Path

from torch import Tensor, nn
from torch.nn import functional

from ism_desktop.core.networks import resnet50
from ism_desktop.core.networks.spec import RESNET50, NetworkSpec

_FEATURE_MODULES = {RESNET50.name: resnet50.Features}


def feature_module(network: NetworkSpec, weights: Path) -> nn.Module:
    """From uint8 RGB (n, height, width, 3) to cells (n, rows, columns, features)."""
    return _FEATURE_MODULES[network.name](network, weights)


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
