"""Whether this PC can inspect. Each check says what it found, or raises a `Refusal` that says what to do."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path

import numpy as np

from ism_desktop.core.errors import Refusal
from ism_desktop.core.method.model import Grid
from ism_desktop.core.networks.backends import input_shape
from ism_desktop.core.networks.spec import DEFAULT_NETWORK
from ism_desktop.core.progress import Progress
from ism_desktop.core.records import Frame
from ism_desktop.core.source_choice import SourceChoice, SourceKind, TriggerMode
from ism_desktop.devices.sources import SourceLost
from ism_desktop.devices.sources.cameras.usb_devices import usb_devices
from ism_desktop.devices.sources.catalogue import create_source
from ism_desktop.inspection.backend import has_gpu, has_gpu_driver, open_backend
from ism_desktop.station.links import require_links
from ism_desktop.storage.folders import claim_data_folder, data_folder, require_local_data_folder
from ism_desktop.storage.history import queries
from ism_desktop.storage.history.database import history_folder, reading
from ism_desktop.storage.history.retention import LEAST_FREE_BYTES
from ism_desktop.storage.listing import walk_names
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder
from ism_desktop.storage.recipes.recipe_names import stored_recipes
from ism_desktop.storage.settings import StationSettings, read_settings
from ism_desktop.storage.shares import share_of
from ism_desktop.storage.weights import find_weights

_CAMERA_S = 20
_HARMLESS_CACHE_S = 1


def _weights(progress: Progress) -> str:
    return f"{find_weights(DEFAULT_NETWORK, progress, download=False)} is whole."


def _backend(progress: Progress) -> str:
    try:
        find_weights(DEFAULT_NETWORK, progress, download=False)
    except Refusal:
        raise Refusal("It cannot be tried without the weights.") from None
    backend = open_backend(progress)
    grid = Grid((4, 1, 4, 1), np.ones((4, 4), bool))
    cells = backend.extractor(grid)(np.zeros(input_shape(backend.network, grid, 1)[1:], np.uint8))
    if not (np.isfinite(cells).all() and cells.any()):
        raise Refusal(f"{backend.name} computes wrongly. Set ISM_DESKTOP_BACKEND to float32, or install again.")
    return f"{backend.name} works."


def _gpu(_: Progress) -> str:
    if has_gpu():
        return "An NVIDIA GPU can be used."
    if has_gpu_driver():
        return "An NVIDIA driver is there, but this build of PyTorch can use no GPU. Install one that suits the card."
    return "There is no NVIDIA driver, so the CPU does the work."


def has_screen() -> bool:
    """Without one Qt aborts, and blames a missing library."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))


def _window(_: Progress) -> str:
    if not has_screen():
        return "Not tried, since there is no screen. The commands need none."
    # Qt ends the process when it cannot start.
    script = "from PySide6.QtWidgets import QApplication; QApplication()"
    tried = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, errors="replace", timeout=60)
    if tried.returncode:
        cause = next((line for line in tried.stderr.splitlines() if "Error" in line or "qt.qpa" in line), "")
        raise Refusal(f"Qt does not start. Check the screen, and the system libraries of docs/install.md. {cause}")
    return "Qt starts."


def _data_folder(_: Progress) -> str:
    require_local_data_folder()
    data_folder().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=data_folder(), buffering=0) as file, reading(history_folder()) as database:
        file.write(bytes(100_000))
        return f"{data_folder()} can be written. The last part was number {queries.last_number(database)}."


def _disk(_: Progress) -> str:
    free = shutil.disk_usage(next(path for path in (data_folder(), *data_folder().parents) if path.exists())).free
    if free < 2 * LEAST_FREE_BYTES:
        raise Refusal(f"Only {free / 1e9:.1f} GB are free, so pictures will not be kept. Free some disk space.")
    return f"{free / 1e9:.0f} GB are free."


def _settings(_: Progress) -> str:
    settings = read_settings()
    links = require_links(settings)
    if settings.source:
        settings.mode_for(settings.source, belt_shown=False)
    return f"They can be read. Links switched on: {', '.join(links) or 'none'}."


def _recipes(_: Progress) -> str:
    paths = stored_recipes() | set(map(Path, _readable_settings().recipes.values()))
    for folder in map(RecipeFolder, sorted(paths)):
        folder.load(folder.latest())
    return f"Whole: {len(paths)}." if paths else "There are none in the data folder yet."


def _share(_: Progress) -> str:
    try:
        source = read_settings().source
    except Refusal:
        return "Not tried, since the settings cannot be read."
    if source is None or source.kind is not SourceKind.FOLDER or not (share := share_of(Path(source.address))):
        return "No folder on a share is watched."
    if share.cache_s > _HARMLESS_CACHE_S:
        raise Refusal(f"This PC shows new and changed files on the share up to {share.cache_s:g} s late. {share.cure}")
    return f"This PC shows new and changed files on the share within {share.cache_s:g} s."


def _usb_cameras(_: Progress) -> str:
    names = ", ".join(f"usb:{device.address} (now number {device.number})" for device in usb_devices())
    return f"Plugged in: {names}." if names else "None is plugged in."


def _camera(progress: Progress) -> str:
    """Only the one that is set up: a search would call out on the network."""
    if (source := _readable_settings().source) is None:
        return "None is set up."
    if source.kind is SourceKind.FOLDER:
        return f"{source.label} can be read, and holds {sum(1 for _ in walk_names(Path(source.address)))} pictures."
    try:
        claim = claim_data_folder()
    except Refusal:
        return f"{source.label} was not tried, since the station is open and may be using it."
    try:
        progress("Waiting for a picture", 0, 0)
        return f"{source.label} gives pictures of {_first_picture(source)}."
    finally:
        claim.release()


def _first_picture(choice: SourceChoice) -> str:
    stop = threading.Event()
    (timer := threading.Timer(_CAMERA_S, stop.set)).start()
    with contextlib.ExitStack() as cleanup:
        cleanup.callback(timer.cancel)
        frames = cleanup.enter_context(contextlib.closing(create_source(choice, TriggerMode.EVERY).frames(stop)))  # type: ignore[type-var]
        try:
            frame = next((item for item in frames if isinstance(item, Frame)), Frame(""))
        except SourceLost as error:
            raise Refusal(str(error)) from error
    if frame.pixels is None:
        raise Refusal(frame.fault or f"{choice.label} gives no pictures. Check its cable and its power.")
    return f"{frame.pixels.shape[1]} x {frame.pixels.shape[0]}"


def _readable_settings() -> StationSettings:
    try:
        return read_settings()
    except Refusal:
        raise Refusal("Not tried, since the settings cannot be read.") from None


CHECKS: dict[str, Callable[[Progress], str]] = {
    "Weights": _weights,
    "Back end": _backend,
    "GPU": _gpu,
    "Window": _window,
    "Data folder": _data_folder,
    "Disk": _disk,
    "Settings": _settings,
    "Recipes": _recipes,
    "Share": _share,
    "USB cameras": _usb_cameras,
    "Camera": _camera,
}
