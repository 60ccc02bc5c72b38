"""Find, fetch and check the network's weights."""

import os
import sys
from pathlib import Path
from typing import Any

from ism_desktop.core.errors import Cancelled, Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.networks.spec import NetworkSpec, Weights
from ism_desktop.core.progress import Progress
from ism_desktop.storage.files import file_sha256
from ism_desktop.storage.folders import cache_folder


def find_weights(network: NetworkSpec, progress: Progress, download: bool = True) -> Path:
    """The checked weights: those named by ISM_DESKTOP_WEIGHTS, installed or cached, or else a download."""
    weights, address = network.weights, network.weights.address
    if named := os.environ.get("ISM_DESKTOP_WEIGHTS"):
        path = Path(named)
        if not _is_whole(weights, path):
            state = tr("It is damaged or holds other weights.") if path.is_file() else tr("It does not exist.")
            raise Refusal(tr("ISM_DESKTOP_WEIGHTS names the file {}. {} Get it from {}").format(path, state, address))
        return path
    if _is_whole(weights, installed := Path(sys.prefix, "share", "ism-desktop", weights.file)):
        return installed
    path = cache_folder() / weights.file
    if not _is_whole(weights, path):
        state = tr("The network's weights are damaged.") if path.exists() else tr("The network's weights are missing.")
        if not download:
            raise Refusal(f"{state} The first teaching downloads them. With no internet, save {address} as {path}")
        try:
            _download(weights, path, progress)
        except Cancelled:
            raise
        except Exception as error:
            raise Refusal(
                tr(
                    "{} The download failed ({}). Connect to the internet, or get {} on another PC and save it as {}"
                ).format(state, type(error).__name__, address, path)
            ) from error
        if not _is_whole(weights, path):
            raise Refusal(
                tr("The downloaded weights {} fail their checksum. Try again, or get them from {}").format(
                    path, address
                )
            )
    return path


def _is_whole(weights: Weights, path: Path) -> bool:
    return path.is_file() and path.stat().st_size == weights.size_bytes and file_sha256(path) == weights.sha256


def _download(weights: Weights, path: Path, progress: Progress) -> None:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    stage = tr("Downloading the network's weights (MB)")

    class Reporter(tqdm):  # type: ignore[misc]
        most = 0

        def __init__(self, *args: Any, **options: Any) -> None:
            self.received = options.get("initial", 0)
            super().__init__(disable=True)

        def update(self, n: int = 1) -> None:
            self.received += n
            Reporter.most = max(Reporter.most, self.received)  # The hub may keep two bars, one behind the other.
            progress(stage, min(Reporter.most, weights.size_bytes) // 10**6, weights.size_bytes // 10**6)

    progress(stage, 0, weights.size_bytes // 10**6)
    options: dict[str, Any] = {"local_dir": path.parent, "force_download": path.exists(), "tqdm_class": Reporter}
    hf_hub_download(weights.repository, weights.file, revision=weights.revision, **options)
