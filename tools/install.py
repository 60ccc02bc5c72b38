"""Install ISM Desktop from the folder that this file is in, which bundle.py has filled. It needs no network."""

import argparse
import json
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

BUNDLE = Path(__file__).resolve().parent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", type=Path, help="the program's folder; recipes and history are kept elsewhere")
    target = parser.parse_args().target.resolve()
    if not (BUNDLE / "bundle.json").is_file():
        parser.error("this is not a complete bundle. Make one with: python tools/bundle.py FOLDER")
    made = json.loads((BUNDLE / "bundle.json").read_text())
    system = f"Python {sysconfig.get_python_version()} on {sysconfig.get_platform()}"
    if system != made["system"]:
        parser.error(f"the bundle is for {made['system']}, and this is {system}. Make it again on a like PC.")
    if any(target.glob("*")) and not (target / "pyvenv.cfg").is_file():
        parser.error(f"{target} holds something else. Name a new folder, or that of an earlier installation.")
    venv.create(target, with_pip=True, symlinks=sys.platform != "win32")
    scripts = target / ("Scripts" if sys.platform == "win32" else "bin")
    install = [scripts / "python", "-m", "pip", "--isolated", "install", "--no-index", "-f", BUNDLE / "wheels"]
    # A later bundle may carry the same version numbers, or another build of PyTorch.
    subprocess.run([*install, "--force-reinstall", made["requirement"]], check=True)
    (shared := target / "share" / "ism-desktop").mkdir(parents=True, exist_ok=True)
    shutil.copyfile(BUNDLE / "model.safetensors", shared / "model.safetensors")
    subprocess.run([scripts / "ism-desktop", "shortcut"], check=True)
    print(f"The command is {scripts / 'ism-desktop'}. Checking this PC:", flush=True)
    return subprocess.run([scripts / "ism-desktop", "doctor"]).returncode


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The installation is not complete: {error}")
