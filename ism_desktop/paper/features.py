"""FE-ResNet-50: one vector for each whole picture, cached on disk."""

from functools import cache
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ism_desktop.core.networks.resnet50 import Normalise, resnet50
from ism_desktop.core.networks.spec import RESNET50
from ism_desktop.core.progress import Progress
from ism_desktop.core.records import Array
from ism_desktop.storage.files import replacing, sha256
from ism_desktop.storage.folders import cache_folder
from ism_desktop.storage.resources import source_key

INPUT_PX = 128
LAYERS = {"layer 4": slice(0, 2048), "layer 3": slice(2048, 6144)}
"""The columns of each: the last layer's mean, which feeds the classifier, and layer 3's mean in each quarter."""
PAPER_LAYER = "layer 4"
_PER_FILE = 256


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def network_input(pictures: Array, side_px: int) -> Tensor:
    batch = torch.tensor(pictures, device=device())
    batch = batch if batch.ndim == 4 else batch[..., None].expand(-1, -1, -1, 3)
    resized = functional.interpolate(Normalise(RESNET50).to(device())(batch), (side_px, side_px), mode="bilinear")
    return resized.contiguous(memory_format=torch.channels_last)


def extract(pictures: Array, weights: Path, stage: str, progress: Progress) -> Array:
    """float16 (pictures, the columns of `LAYERS`). An interrupted run loses at most one file's worth."""
    network = cache(lambda: resnet50(weights).to(device(), memory_format=torch.channels_last))
    blocks, made_by = [], repr(RESNET50) + source_key("core/networks/resnet50.py", "paper/features.py")
    for start in range(0, len(pictures), _PER_FILE):
        block = pictures[start : start + _PER_FILE]
        key = sha256(f"{made_by} {block.shape}".encode() + block.tobytes())
        path = cache_folder() / "paper" / "features" / f"{key[:32]}.npy"
        try:
            blocks.append(np.load(path))
        except (FileNotFoundError, ValueError, EOFError):
            progress(stage, start, len(pictures))
            blocks.append(_features(network(), block))
            with replacing(path) as file:
                np.save(file, blocks[-1])
    return np.concatenate(blocks)


@torch.inference_mode()
def _features(resnet: torch.nn.Module, pictures: Array) -> Array:
    *early, layer4, _pool, _classifier = resnet.children()
    # On a CPU, larger batches fall out of its cache and take twice as long.
    at_once, rows = 8 if device().type == "cpu" else _PER_FILE, []
    for start in range(0, len(pictures), at_once):
        third = torch.nn.Sequential(*early)(network_input(pictures[start : start + at_once], INPUT_PX))
        quarters = functional.adaptive_avg_pool2d(third, 2).flatten(1)
        rows.append(torch.cat([layer4(third).mean(dim=(2, 3)), quarters], dim=1).half().cpu().numpy())
    return np.concatenate(rows)
