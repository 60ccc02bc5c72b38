"""Fill a folder from which ISM Desktop installs with no network. Run it on the same system and Python as the target."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
CPU_BUILDS = "https://download.pytorch.org/whl/cpu"


def pip(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "pip", *map(str, arguments)], check=True)


def fetch_weights(wheels: Path, folder: Path) -> None:
    """Through the product's own code, which knows their address and their checksum."""
    script = "import shutil, sys; from ism_desktop.storage.weights import find_weights;"
    script += "from ism_desktop.core.networks.spec import DEFAULT_NETWORK;"
    script += "shutil.copy(find_weights(DEFAULT_NETWORK, lambda *_: None), sys.argv[1])"
    with tempfile.TemporaryDirectory() as libraries:
        pip("install", "-q", "--no-index", "-f", wheels, "--target", libraries, "huggingface_hub", "platformdirs")
        command = [sys.executable, "-c", script, str(folder / "model.safetensors")]
        subprocess.run(command, cwd=PROJECT, env=os.environ | {"PYTHONPATH": libraries}, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a new or empty folder")
    parser.add_argument("--cpu", action="store_true", help="leave out CUDA, for a PC with no NVIDIA card")
    parser.add_argument("--extras", default="devices", help="as in pyproject.toml (default: devices)")
    options = parser.parse_args()
    folder = options.folder.resolve()
    if any(folder.glob("*")):
        parser.error(f"{folder} is not empty, and old wheels in it could be installed instead of the new ones")
    wanted = f"[{options.extras}]" if options.extras else ""
    index = ["--extra-index-url", CPU_BUILDS] if options.cpu else []
    pip("wheel", "--wheel-dir", folder / "wheels", *index, f"{PROJECT}{wanted}")
    fetch_weights(folder / "wheels", folder)
    shutil.copytree(PROJECT / "docs", folder / "docs")
    for name in ("README.md", "LICENSE", "tools/install.py"):
        shutil.copy(PROJECT / name, folder)
    system = f"Python {sysconfig.get_python_version()} on {sysconfig.get_platform()}"
    (folder / "bundle.json").write_text(json.dumps({"requirement": f"ism-desktop{wanted}", "system": system}))
    print(f"Copy {folder} to a PC with {system}, and run install.py from it.")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError:
        sys.exit("The folder is not complete. Mend what the message above names, empty the folder, and try again.")
