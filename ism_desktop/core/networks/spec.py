"""The networks that this program has, and all that the rest of it knows about each."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    """One pinned file on the Hugging Face hub."""

    repository: str
    revision: str
    file: str
    sha256: str
    size_bytes: int

    @property
    def address(self) -> str:
        return f"https://huggingface.co/{self.repository}/resolve/{self.revision}/{self.file}"


@dataclass(frozen=True)
class NetworkSpec:
    name: str
    """Recipes store it, so it stands for these very numbers for good."""
    weights: Weights
    mean: tuple[float, float, float]
    deviation: tuple[float, float, float]
    """With `mean`, of the red, green and blue that it was trained on, from 0 to 1."""
    layers: tuple[str, ...]
    """Those whose outputs are joined into a cell, the finest first."""
    features: int
    """How many numbers describe one cell."""
    cell_px: int
    """The side of a cell in the network's input."""
    centre_offset: float
    """From the middle of a cell's square to the middle of what it sees, in cells, both across and down."""


RESNET50 = NetworkSpec(
    name="resnet50",
    weights=Weights(
        repository="timm/resnet50.tv_in1k",
        revision="78f3ecfdb38e06d9b8397f662e7ab8fee96026fa",
        file="model.safetensors",
        sha256="5d061a3c593d795bfe682d9b152bafbcf550579873492def3515b46db1189888",
        size_bytes=102_469_840,
    ),
    mean=(0.485, 0.456, 0.406),
    deviation=(0.229, 0.224, 0.225),
    layers=("layer2", "layer3"),
    features=1536,
    cell_px=16,
    centre_offset=-0.25,  # Strided layers centre each cell near its top left corner.
)
NETWORKS = {RESNET50.name: RESNET50}
DEFAULT_NETWORK = RESNET50
"""What new versions are taught on."""
