"""Keep the network's OpenVINO form beside the weights, building it when it is missing or damaged."""

import contextlib
import importlib.metadata
import logging
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import filelock

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.networks.spec import NetworkSpec
from ism_desktop.core.progress import Progress
from ism_desktop.storage.files import file_sha256, sha256, write_atomically
from ism_desktop.storage.folders import cache_folder
from ism_desktop.storage.resources import PACKAGE, source_key

_FILES = ("features.xml", "features.bin", "responses.xml", "responses.bin")


def compiled_network(network: NetworkSpec, weights: Path, precision: str, progress: Progress) -> Path:
    modules = network.name, "torch_modules", "backends/openvino_build"
    sources = source_key(*(f"core/networks/{name}.py" for name in modules))
    key = sha256(f"{sources} {network} {importlib.metadata.version('openvino')}".encode())[:12]
    folder = cache_folder() / f"openvino-{precision}-{key}"
    if _is_whole(folder):
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(folder.parent / "build.lock")
    while not lock.is_locked:
        _waiting(progress)
        with contextlib.suppress(filelock.Timeout):
            lock.acquire(timeout=0.1)
    try:
        if not _is_whole(folder):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            _build(network, weights, folder, precision, progress)
            write_atomically(folder / "checksums", _checksums(folder))
    finally:
        lock.release()
    return folder


def _waiting(progress: Progress) -> None:
    progress(tr("Preparing the network for this PC (once)"), 0, 0)


def _checksums(folder: Path) -> bytes:
    return "".join(f"{file_sha256(folder / name)}  {name}\n" for name in _FILES).encode()


def _is_whole(folder: Path) -> bool:
    try:
        return (folder / "checksums").read_bytes() == _checksums(folder)
    except FileNotFoundError:
        return False


def _build(network: NetworkSpec, weights: Path, folder: Path, precision: str, progress: Progress) -> None:
    module = "ism_desktop.core.networks.backends.openvino_build"
    arguments = network.name, str(weights.absolute()), str(folder), precision
    command = [sys.executable, "-X", "utf8", "-m", module, *arguments]
    with tempfile.TemporaryFile() as output:
        with subprocess.Popen(command, stdout=output, stderr=output, cwd=PACKAGE.parent) as process:
            try:
                while process.poll() is None:
                    _waiting(progress)
                    with contextlib.suppress(subprocess.TimeoutExpired):
                        process.wait(0.1)
            finally:
                process.kill()
        if process.returncode:
            output.seek(0)
            logging.getLogger(__name__).error("Building failed:\n%s", output.read().decode(errors="replace"))
            raise Refusal(tr("The network could not be prepared for OpenVINO. The log says why; try installing again."))
