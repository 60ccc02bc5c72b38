"""BI-ResNet-50: the whole network fine-tuned as a classifier of normal and anomalous pictures (section 4.2)."""

import math
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from ism_desktop.core.networks.resnet50 import resnet50
from ism_desktop.core.progress import Progress, tracked
from ism_desktop.core.records import Array
from ism_desktop.paper.datasets import Dataset
from ism_desktop.paper.features import device, network_input
from ism_desktop.paper.protocol import RecipeSettings, Split

EPOCHS, RATE, BATCH = 20, 0.001, 128


def run_finetune(
    data: Dataset, split: Split, weights: Path, side_px: int, stage: str, progress: Progress
) -> tuple[Array, RecipeSettings]:
    """The test pictures' log odds of being anomalous."""
    torch.manual_seed(int(split.anomalies.sum()))
    network = resnet50(weights)
    network.fc = torch.nn.Linear(network.fc.in_features, 2)
    network.to(device(), memory_format=torch.channels_last).train()
    optimiser = torch.optim.Adam(network.parameters(), RATE, fused=True)
    pictures, labels = data.train[split.pictures], torch.tensor(split.anomalous, device=device()).long()
    class_weights = len(labels) / (2 * labels.bincount())
    for _ in tracked(range(EPOCHS), EPOCHS, stage, progress):
        # Even batches, since batch normalisation cannot learn from a last one of one picture.
        for batch in torch.randperm(len(labels)).tensor_split(math.ceil(len(labels) / BATCH)):
            logits = network(network_input(pictures[batch.numpy()], side_px))
            # Torch's own mean divides by the batch's weights, which would undo them.
            loss = functional.cross_entropy(logits, labels[batch], class_weights, reduction="sum") / len(batch)
            optimiser.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            optimiser.step()
    network.eval()
    with torch.inference_mode():
        blocks = np.array_split(data.test, math.ceil(len(data.test) / BATCH))
        logits = torch.cat([network(network_input(block, side_px)) for block in blocks])
    return (logits[:, 1] - logits[:, 0]).cpu().numpy(), {"input_px": side_px, "epochs": EPOCHS}
