"""Open the window when this user logs in."""

import os
import re
import sys
from pathlib import Path

import platformdirs

from ism_desktop.storage.files import sha256, write_atomically
from ism_desktop.storage.folders import data_folder


def start_at_login(on: bool) -> None:
    # Each data folder is a station of its own.
    home = str(data_folder())
    name = f"ism-desktop-{sha256(os.fsencode(home))[:8]}"
    if sys.platform == "win32":
        path = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Startup", f"{name}.cmd")
        folder, python = (
            text.replace("%", "%%") for text in (home, str(Path(sys.executable).with_name("pythonw.exe")))
        )
        text = f'@chcp 65001 >nul\r\n@set "ISM_DESKTOP_HOME={folder}"\r\n@start "" "{python}" -m ism_desktop\r\n'
    else:
        path = platformdirs.user_config_path("autostart") / f"{name}.desktop"
        command = f"env {_quoted(f'ISM_DESKTOP_HOME={home}')} {_quoted(sys.executable)} -m ism_desktop"
        text = f"[Desktop Entry]\nType=Application\nName=ISM Desktop\nExec={command}\n"
    if on:
        write_atomically(path, text.encode(errors="surrogateescape"))
    else:
        path.unlink(missing_ok=True)


def _quoted(argument: str) -> str:
    """A desktop entry is unescaped twice: as a string, and then as a command."""
    return '"' + re.sub(r'(["`$\\])', r"\\\1", argument).replace("\\", "\\\\").replace("%", "%%") + '"'
