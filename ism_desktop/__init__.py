"""ISM Desktop: a visual inspection station built on the Improved Subspace Method."""

import importlib
import os
from typing import TYPE_CHECKING, Any

# These libraries report usage as soon as they are imported, so this comes before any other import.
os.environ.update(
    OPENVINO_TELEMETRY_OPTOUT="1",
    NNCF_CI="1",
    ORT_DISABLE_TELEMETRY="1",
    HF_HUB_DISABLE_TELEMETRY="1",
)
# Idle BLAS threads spin for a while, on the cores that the network needs next.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "12")
# Every failure of OpenCV is reported in the product's own words.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
# For network cameras. On Windows FFmpeg sees the environment as it was when its process began, so a driver's process
# has to inherit them.
os.environ.setdefault("OPENCV_FFMPEG_CAPTURE_OPTIONS", "rtsp_transport;tcp|analyzeduration;1|fpsprobesize;0")

if TYPE_CHECKING:
    from ism_desktop.core.errors import Refusal
    from ism_desktop.core.method.limit import LimitRule
    from ism_desktop.core.method.subspace import ImprovedSubspace
    from ism_desktop.core.records import Box, Verdict
    from ism_desktop.evaluation.acceptance import evaluate
    from ism_desktop.teaching.from_files import teach
    from ism_desktop.teaching.loading import load

__all__ = ["Box", "ImprovedSubspace", "LimitRule", "Refusal", "Verdict", "evaluate", "load", "teach"]
_MODULES = {
    "Box": "core.records",
    "ImprovedSubspace": "core.method.subspace",
    "LimitRule": "core.method.limit",
    "Refusal": "core.errors",
    "Verdict": "core.records",
    "evaluate": "evaluation.acceptance",
    "load": "teaching.loading",
    "teach": "teaching.from_files",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that each command pays only for what it needs."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
