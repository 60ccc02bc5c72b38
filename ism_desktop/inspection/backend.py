"""Choose and open the back end."""

import ctypes
import logging
import os
import platform
import sys

import cv2

from ism_desktop.core.errors import Refusal
from ism_desktop.core.networks.backends import Backend
from ism_desktop.core.networks.spec import DEFAULT_NETWORK, NetworkSpec
from ism_desktop.core.progress import Progress, silent
from ism_desktop.storage.compiled import compiled_network
from ism_desktop.storage.weights import find_weights

BACKENDS = {
    "cuda": ("cuda", "float16"),
    "cuda-float32": ("cuda", "float32"),
    "openvino": ("openvino", "int8"),
    "openvino-int8": ("openvino", "int8"),
    "openvino-float32": ("openvino", "float32"),
    "float32": ("openvino", "float32"),
    "torch-cpu": ("cpu", "float32"),
}


def open_backend(progress: Progress = silent, network: NetworkSpec = DEFAULT_NETWORK) -> Backend:
    """The back end named by ISM_DESKTOP_BACKEND, or else the fastest that this PC has."""
    runtime, precision = BACKENDS[_chosen_name()]
    weights = find_weights(network, progress)
    # OpenCV's own threads would only fight the network's for the cores.
    cv2.setNumThreads(1)
    backend: Backend
    if runtime == "openvino":
        from ism_desktop.core.networks.backends.openvino_cpu import OpenVinoBackend

        backend = OpenVinoBackend(network, compiled_network(network, weights, precision, progress), precision)
    else:
        from ism_desktop.core.networks.backends.torch_device import TorchBackend

        backend = TorchBackend(network, weights, runtime, precision)
    logging.getLogger(__name__).info("Back end: %s", backend.name)
    return backend


def _chosen_name() -> str:
    name = os.environ.get("ISM_DESKTOP_BACKEND", "").strip().lower() or "auto"
    if name == "auto":
        if has_gpu():
            return "cuda"
        # The accuracy of int8 has been measured on x86 alone.
        return "openvino-int8" if platform.machine().lower() in ("x86_64", "amd64") else "openvino-float32"
    if name not in BACKENDS:
        raise Refusal(f"ISM_DESKTOP_BACKEND is '{name}'. Set it to one of: auto, {', '.join(BACKENDS)}.")
    if BACKENDS[name][0] == "cuda" and not has_gpu():
        raise Refusal(f"ISM_DESKTOP_BACKEND is '{name}', but no usable NVIDIA GPU was found. Unset it to use the CPU.")
    return name


def has_gpu_driver() -> bool:
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return False
    return True


def has_gpu() -> bool:
    # Importing torch takes seconds, so look for the driver first.
    if not has_gpu_driver():
        return False
    import torch

    if not torch.cuda.is_available():
        return False
    # That is also true of a card that is too old for this build of torch.
    try:
        ones = torch.ones(1, 1, 3, 3, dtype=torch.float16, device="cuda")
        return torch.nn.functional.conv2d(ones, ones).item() == 9
    except RuntimeError:
        logging.getLogger(__name__).exception("The GPU cannot be used")
        return False
