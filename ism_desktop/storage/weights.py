"""Find, fetch and check the network's weights."""

import os
from pathlib import Path
from typing import Any

from ism_desktop.core.errors import Cancelled, Refusal
from ism_desktop.core.progress import Progress
from ism_desktop.storage.files import file_sha256
from ism_desktop.storage.folders import cache_folder

REPOSITORY, FILE = "timm/resnet50.tv_in1k", "model.safetensors"
REVISION = "78f3ecfdb38e06d9b8397f662e7ab8fee96026fa"
SHA256 = "5d061a3c593d795bfe682d9b152bafbcf550579873492def3515b46db1189888"
SIZE_BYTES = 102_469_840
_ADDRESS = f"https://huggingface.co/{REPOSITORY}/resolve/{REVISION}/{FILE}"
_STAGE = "Downloading the network's weights (MB)"


def find_weights(progress: Progress) -> Path:
    """The checked weights: the file named by ISM_DESKTOP_WEIGHTS, or the cached one, downloaded if need be."""
    if named := os.environ.get("ISM_DESKTOP_WEIGHTS"):
        path = Path(named)
        if not _is_whole(path):
            state = "is damaged or holds other weights" if path.is_file() else "does not exist"
            raise Refusal(f"The weights file {path}, named by ISM_DESKTOP_WEIGHTS, {state}. Get it from {_ADDRESS}")
        return path
    path = cache_folder() / FILE
    if not _is_whole(path):
        state = "damaged" if path.exists() else "missing"
        try:
            _download(path, progress)
        except Cancelled:
            raise
        except Exception as error:
            raise Refusal(
                f"The network's weights are {state}, and the download failed ({type(error).__name__}). Connect to the "
                f"internet, or get {_ADDRESS} on another PC and save it as {path}"
            ) from error
        if not _is_whole(path):
            raise Refusal(f"The downloaded weights {path} fail their checksum. Try again, or get them from {_ADDRESS}")
    return path


def _is_whole(path: Path) -> bool:
    return path.is_file() and path.stat().st_size == SIZE_BYTES and file_sha256(path) == SHA256


def _download(path: Path, progress: Progress) -> None:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Reporter(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **options: Any) -> None:
            self.received = options.get("initial", 0)
            super().__init__(disable=True)

        def update(self, n: int = 1) -> None:
            self.received += n
            progress(_STAGE, min(self.received, SIZE_BYTES) // 10**6, SIZE_BYTES // 10**6)

    progress(_STAGE, 0, SIZE_BYTES // 10**6)
    options: dict[str, Any] = {"local_dir": path.parent, "force_download": path.exists(), "tqdm_class": Reporter}
    hf_hub_download(REPOSITORY, FILE, revision=REVISION, **options)
