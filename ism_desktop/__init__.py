"""ISM Desktop: a visual inspection station built on the Improved Subspace Method."""

import os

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
