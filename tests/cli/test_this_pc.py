"""`doctor`, `shortcut` and `service`."""

import contextlib
import shlex
import shutil
import subprocess
import sys
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from ism_desktop.cli import history, service, watchdog
from ism_desktop.devices.simulator.plates import Simulation
from ism_desktop.storage import launchers
from ism_desktop.storage.folders import claim_data_folder
from tests.rigs.peers import MjpegCamera, program
from tests.support import python


def findings(result):
    return {line[6:19].strip(): line for line in result.out.splitlines()[:-1]}


def test_doctor_tries_the_camera_that_is_set_up_unless_the_station_has_it(command):
    with contextlib.closing(MjpegCamera(Simulation(0).part(0).pixels)) as camera:
        command("settings", f"source={camera.address.replace('//', '//admin:s3cret@')}")
        result = command("doctor")
        assert (result.status, "pictures of 640 x 480" in findings(result)["Camera"]) == (0, True), result.out
    lost = command("doctor")
    assert (lost.status, "Check its cable, address and password" in findings(lost)["Camera"]) == (1, True)
    assert "s3cret" not in result.out + lost.out
    with claim_data_folder():
        assert "was not tried" in findings(command("doctor"))["Camera"]


def test_doctor_names_each_fault_with_its_cure_and_downloads_nothing(command, recipe, home, tmp_path, monkeypatch):
    shutil.copytree(recipe, home / "recipes/plate")
    (home / "recipes/plate/versions/0001/recipe.json").write_text("{")
    (home / "history").mkdir()
    (home / "history/history.sqlite").write_text("no database" * 100)
    monkeypatch.setenv("ISM_DESKTOP_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("ISM_DESKTOP_WEIGHTS", raising=False)
    monkeypatch.setenv("QT_QPA_PLATFORM", "none such")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**8))
    cures = {"Weights": "With no internet, save", "Back end": "without the weights", "Window": "system libraries"}
    cures |= {"Data folder": "Restore it from a backup", "Disk": "Free some disk", "Recipes": "teach it again"}
    result = command("doctor")
    faults = {name: line for name, line in findings(result).items() if line.startswith("FAULT")}
    assert (result.status, faults.keys()) == (1, cures.keys())
    assert [name for name, cure in cures.items() if cure not in faults[name]] == []
    assert not (tmp_path / "cache").exists()
    (home / "settings.json").write_text("")
    assert "or delete it" in findings(command("doctor"))["Settings"]


def test_doctor_works_when_the_data_folder_cannot_be_made(command, home):
    home.write_text("a file")
    assert findings(command("doctor"))["Data folder"].startswith("FAULT")


def test_the_menu_entry_is_valid_and_can_be_removed(command, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("ISM_DESKTOP_HOME", str(tmp_path / '100% "line" $1'))
    assert command("shortcut").status == 0
    (entry,) = tmp_path.glob("applications/*.desktop")
    checked = subprocess.run([program("desktop-file-validate"), entry], capture_output=True, text=True)
    assert (checked.returncode, checked.stdout) == (0, "")
    assert "\\100%% " in launchers.batch_file().replace("/", "\\")
    assert (command("shortcut", "--remove").status, entry.exists()) == (0, False)


def test_the_service_runs_the_recipe_with_this_stations_settings(command, recipe, home, tmp_path):
    recipe = recipe.rename(tmp_path / 'Cap "5%"')
    assert "settings source=" in command("service", recipe).err
    command("settings", "source=simulated:0")
    unit = dict(line.split("=", 1) for line in command("service", recipe).out.splitlines() if "=" in line)
    start, variables = (shlex.split(unit[key].replace("%%", "%")) for key in ("ExecStart", "Environment"))
    assert (start[0], start[-1], f"ISM_DESKTOP_HOME={home}" in variables) == (sys.executable, str(recipe), True)
    ran = subprocess.run(["env", "-i", *variables, *start, "--max-parts", "1"], capture_output=True, text=True)
    assert (ran.returncode, ran.stdout.split()[:2]) == (0, ["1", "OK"]), ran.stderr


def test_on_windows_the_service_is_a_task_that_comes_back_after_a_crash(command, recipe, tmp_path, monkeypatch):
    recipe = recipe.rename(tmp_path / "Prüf 部品 & %PATH% $(Arg0) o'clock")
    monkeypatch.setenv("ISM_DESKTOP_HOME", str(home := tmp_path / "line 100%"))
    monkeypatch.setattr(service, "sys", SimpleNamespace(platform="win32"), raising=False)
    command("settings", "source=simulated:0")
    task = ElementTree.fromstring(command("service", recipe).out.encode("ascii"))

    def text(path):
        return task.findtext(path, namespaces={"": "http://schemas.microsoft.com/windows/2004/02/mit/task"})

    for trigger in ("BootTrigger", "TimeTrigger"):
        assert [text(f"Triggers/{trigger}/Repetition/{name}") for name in ("Interval", "Duration")] == ["PT1M", None]
    wanted = {"MultipleInstancesPolicy": "IgnoreNew", "ExecutionTimeLimit": "PT0S", "Priority": "4"}
    wanted |= {"DisallowStartIfOnBatteries": "false", "StopIfGoingOnBatteries": "false"}
    assert {name: text(f"Settings/{name}") for name in wanted} == wanted
    assert text("Actions/Exec/Command").endswith('pythonw.exe"')
    flag, code, rest = text("Actions/Exec/Arguments").split('"')
    assert (flag, rest, set("%$") & set(code)) == ("-c ", "", set())
    ran = python("-c", code, "--max-parts", "1", ISM_DESKTOP_HOME=tmp_path / "another station")
    assert (ran.returncode, ran.stdout.split()[:2]) == (0, ["1", "OK"]), ran.stderr
    assert (home / "history").is_dir()


@pytest.mark.parametrize(
    ("ends", "starts"), [([0, 1], 1), ([2, 1], 1), (["kill", 3, 0, 1], 3), ([1] * 9, watchdog.MOST_FAILED_STARTS)]
)
def test_a_window_that_crashes_comes_back_and_one_that_is_closed_does_not(tmp_path, monkeypatch, ends, starts):
    monkeypatch.setattr(watchdog, "_PAUSE_S", 0)
    code = f"""import os, sys
with open({str(tmp_path / "starts")!r}, "ab") as file:
    end = {ends}[file.tell()]
    file.write(b".")
os.kill(os.getpid(), 9) if end == "kill" else sys.exit(end)"""
    assert watchdog.keep_running([sys.executable, "-c", code]) == ends[starts - 1]
    assert (tmp_path / "starts").stat().st_size == starts


def test_the_entry_for_the_login_opens_the_window_under_the_watchdog(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    (line,) = (line for line in launchers.start_at_login(True).read_text().splitlines() if line.startswith("Exec="))
    assert line.split()[-2:] == ["-m", watchdog.__name__]
    ran = python("-m", watchdog.__name__, QT_QPA_PLATFORM=None, DISPLAY=None, WAYLAND_DISPLAY=None)
    assert (ran.returncode, ran.stderr.count("no screen")) == (2, 1)


def test_an_unforeseen_error_is_one_line_and_the_log_has_the_rest(command, home, monkeypatch):
    monkeypatch.setattr(history, "run", lambda _: 1 / 0)
    result = command("history")
    assert (result.status, result.err.count("\n"), "ZeroDivisionError" in result.err) == (3, 1, True)
    assert "Traceback" in (home / "logs/ism-desktop.log").read_text()
