"""What the system starts the station from: a menu entry, an entry for the login, and a service or scheduled task."""

import getpass
import os
import re
import sys
from pathlib import Path
from xml.sax.saxutils import escape

import platformdirs

from ism_desktop.storage.files import sha256, write_atomically
from ism_desktop.storage.folders import cache_folder, data_folder
from ism_desktop.storage.resources import RESOURCES

_START_MENU = "Microsoft/Windows/Start Menu/Programs"
_WINDOW, _WATCHED_WINDOW = "ism_desktop", "ism_desktop.cli.watchdog"


def show_in_menu(on: bool) -> Path:
    if sys.platform == "win32":
        return _set_entry(Path(os.environ["APPDATA"], _START_MENU), _WINDOW, on)
    return _set_entry(platformdirs.user_data_path("applications"), _WINDOW, on)


def start_at_login(on: bool) -> Path:
    if sys.platform == "win32":
        return _set_entry(Path(os.environ["APPDATA"], _START_MENU, "Startup"), _WATCHED_WINDOW, on)
    return _set_entry(platformdirs.user_config_path("autostart"), _WATCHED_WINDOW, on)


def service_unit(recipe: Path) -> str:
    """A systemd unit that runs this recipe from boot, as this user and with this user's settings."""
    variables = " ".join(_unit_quoted(f"{name}={value}") for name, value in _variables().items())
    python, folder = _unit_quoted(sys.executable), _unit_quoted(str(recipe.absolute())).replace("$", "$$")
    return f"""[Unit]
Description=ISM Desktop inspection station
Wants=network-online.target
After=network-online.target
StartLimitIntervalSec=0

[Service]
User={getpass.getuser()}
Environment={variables}
ExecStart={python} -m ism_desktop run {folder}
# The history has every part. Alarms still reach the journal.
StandardOutput=null
StandardError=journal
# The station itself ends its camera's driver.
KillMode=mixed
Restart=always
RestartSec=2

[Install]
WantedBy=multi-user.target
"""


def scheduled_task(recipe: Path) -> str:
    """The same for Windows' Task Scheduler, in ASCII so that it survives any shell's redirection.

    Its own restart covers only a task that failed to start. So the task is due each minute, and is skipped while the
    station runs. The second trigger does that from the moment it is registered, without a reboot.
    """
    # A task has no environment of its own, so Python sets it.
    variables = ", ".join(f"{name}={_python_quoted(value)}" for name, value in _variables().items())
    code = f"import os, sys; os.environ.update({variables}); "
    code += f"sys.argv[1:1] = 'run', {_python_quoted(str(recipe.absolute()))}; "
    code += "from ism_desktop.__main__ import main; main()"
    each_minute = "<Repetition><Interval>PT1M</Interval></Repetition>"
    task = f"""<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo><Description>ISM Desktop inspection station</Description></RegistrationInfo>
  <Triggers>
    <BootTrigger>{each_minute}</BootTrigger>
    <TimeTrigger>{each_minute}<StartBoundary>2000-01-01T00:00:00</StartBoundary></TimeTrigger>
  </Triggers>
  <Principals>
    <Principal id="User"><UserId>{escape(getpass.getuser())}</UserId><LogonType>Password</LogonType></Principal>
  </Principals>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <Priority>4</Priority>
  </Settings>
  <Actions Context="User">
    <Exec>
      <Command>"{escape(str(_windowless_python()))}"</Command>
      <Arguments>-c "{escape(code)}"</Arguments>
    </Exec>
  </Actions>
</Task>
"""
    return task.encode("ascii", "xmlcharrefreplace").decode()


def _windowless_python() -> Path:
    return Path(sys.executable).with_name("pythonw.exe")


def _variables() -> dict[str, str]:
    """What makes it this station. Neither a menu nor a service sees the shell's environment."""
    variables = {"ISM_DESKTOP_HOME": str(data_folder()), "ISM_DESKTOP_CACHE": str(cache_folder())}
    if weights := os.environ.get("ISM_DESKTOP_WEIGHTS"):
        variables["ISM_DESKTOP_WEIGHTS"] = str(Path(weights).absolute())
    if backend := os.environ.get("ISM_DESKTOP_BACKEND"):
        variables["ISM_DESKTOP_BACKEND"] = backend
    return variables


def _set_entry(folder: Path, module: str, on: bool) -> Path:
    # Each data folder is a station of its own.
    station = sha256(os.fsencode(data_folder()))[:8]
    if sys.platform == "win32":
        path, text = folder / f"ISM Desktop {station}.cmd", batch_file(module)
    else:
        path, text = folder / f"ism-desktop-{station}.desktop", desktop_entry(module)
    if on:
        write_atomically(path, text.encode(errors="surrogateescape"))
    else:
        path.unlink(missing_ok=True)
    return path


def batch_file(module: str = _WINDOW) -> str:
    """pythonw has no console, so the one that runs this file closes at once."""
    lines = ["chcp 65001 >nul", *(f'set "{name}={value}"' for name, value in _variables().items())]
    lines.append(f'start "" "{_windowless_python()}" -m {module}')
    return "".join(f"@{line}\r\n" for line in lines).replace("%", "%%")


def desktop_entry(module: str) -> str:
    arguments = [*(f"{name}={value}" for name, value in _variables().items()), sys.executable]
    return f"""[Desktop Entry]
Type=Application
Name=ISM Desktop
Comment=Visual inspection
Exec=env {" ".join(map(_entry_quoted, arguments))} -m {module}
Icon={RESOURCES / "icon.svg"}
Categories=Science;Engineering;
"""


def _entry_quoted(argument: str) -> str:
    """A desktop entry is unescaped twice: as a string, and then as a command."""
    escaped = re.sub(r'(["`$\\])', r"\\\1", argument).replace("\\", "\\\\")
    return '"' + escaped.replace("%", "%%").replace("\n", "\\n") + '"'


def _python_quoted(text: str) -> str:
    """A string literal without what Task Scheduler expands or Windows takes for the end of an argument."""
    return (
        "'" + re.sub(r"""[%$"']""", lambda sign: f"\\x{ord(sign[0]):x}", text.encode("unicode_escape").decode()) + "'"
    )


def _unit_quoted(argument: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", argument).replace("%", "%%").replace("\n", "\\n") + '"'
