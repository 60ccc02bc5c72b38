"""A camera's password is never shown or stored in the open, whatever is mistyped. No camera is contacted."""

import contextlib
import io
import logging
import shlex

import pytest

from ism_desktop.core.passwords import scrubbed
from ism_desktop.devices.simulator.plates import Simulation
from ism_desktop.storage.logs import log_file, start_logging
from ism_desktop.storage.settings import read_settings
from tests.rigs.peers import MjpegCamera

PASSWORDS = ["qqq7zzz", "qqq zzz", "qqq@/:?#=zzz", "qqq'\"\\%s{}zzz", "qqqü\nzzz"]
ADDRESSES = [
    "rtsp://admin:{}@127.0.0.1/1",
    "rtps://admin:{}@127.0.0.1/1",
    "rtsp:/admin:{}@127.0.0.1",
    "rtsp//admin:{}@127.0.0.1",
    "rtsp:admin:{}@127.0.0.1",
    "rtsp:\\\\admin:{}@127.0.0.1",
    "admin:{}@127.0.0.1:554/1",
    "htp://127.0.0.1/video?user=admin&pwd={}",
    "127.0.0.1/user=admin_password={}_channel=1",
    "basler:rtsp://admin:{}@127.0.0.1",
]
MISPLACED = [
    "ADDRESS",
    "rnu plate --source ADDRESS",
    "--source ADDRESS run plate",
    "run plate --sorce ADDRESS",
    "run plate --sorce=ADDRESS",
    "run plate --s=ADDRESS",
    "run plate -sADDRESS",
    "run plate ADDRESS",
    "run ADDRESS",
    "run ADDRESS --source simulated",
    "run plate --source ADDRESS",
    "run plate --source ADDRESS --trigger hardware",
    "run plate --scanner=ADDRESS",
    "run plate --trigger ADDRESS",
    "run plate --max-parts ADDRESS",
    "run plate --trigger-delay-ms ADDRESS",
    "run plate --version ADDRESS",
    "run plate --source simulated --modbus ADDRESS",
    "run plate --source simulated --csv ADDRESS",
    "run plate --source simulated --lot ADDRESS",
    "inspect plate ADDRESS",
    "teach ADDRESS --good ADDRESS",
    "teach plate --limit ADDRESS",
    "service ADDRESS",
    "history --verdict ADDRESS",
    "history --since ADDRESS",
    "paper --data ADDRESS",
    "doctor ADDRESS",
    "settings ADDRESS",
    "settings source ADDRESS",
    "settings source:ADDRESS",
    "settings sorce=ADDRESS",
    "settings --source=ADDRESS",
    "settings trigger=ADDRESS",
    "settings name=ADDRESS",
    "settings mqtt.user=ADDRESS",
    "settings recipes.1=ADDRESS",
]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


def leaks(result, root):
    """The lines and the names of files that hold either end of the password. The settings alone may."""
    files = [path for path in root.rglob("*") if path.is_file() and path.suffix not in (".png", ".jpg", ".tif")]
    files = [path for path in files if path.name != "settings.json"]
    texts = [result.out, result.err, *(path.read_text("latin-1") for path in files)]
    texts += [str(path.relative_to(root)) for path in root.rglob("*")]
    return [line for text in texts for line in text.lower().splitlines() if "qqq" in line or "zzz" in line]


@pytest.mark.parametrize("line", MISPLACED)
def test_an_address_in_the_wrong_place_or_form_is_refused_without_its_password(command, tmp_path, line):
    for address in (form.format(password) for form in ADDRESSES for password in PASSWORDS):
        result = command(*(word.replace("ADDRESS", address) for word in line.split()))
        assert (result.status, leaks(result, tmp_path)) == (2, []), address


@pytest.mark.parametrize(
    "line",
    [
        "run plate --password qqq",
        "run plate --password=qqq",
        "run plate --user admin --password --qqq",
        "run plate -pqqq",
        "--password qqq run plate",
        "run --password qqq",
        "run plate --source rtsp://admin:qqq zzz@127.0.0.1",
        "run plate --source rtsp://admin:a --qqq zzz@127.0.0.1",
        "run --source rtsp://admin:qqq zzz@127.0.0.1",
        "run plate --source rtsp://admin:qqq",
        "run plate --source rtsp://admin:qqq127.0.0.1/1",
        "run plate --source rtsp://127.0.0.1@admin:qqq --trigger hardware",
        "run plate --source rtsp:/127.0.0.1/admin/qqq/1",
        "run plate --source 127.0.0.1/admin/qqq/1",
        "run rtsp://127.0.0.1/admin/qqq/1 --source simulated",
        "run 'admin;qqq@127.0.0.1' --source simulated",
        "run admin:qqq@camera --source simulated",
        "settings source=rtsp://admin:qqq zzz@127.0.0.1",
        "settings source=rtsp://admin:qqq zzz=1@127.0.0.1",
        "settings source=rtps://admin:qqq@127.0.0.1",
        "settings source.password=qqq",
        "settings password qqq",
    ],
)
def test_a_made_up_flag_or_a_broken_address_is_refused_without_the_password(command, tmp_path, line):
    result = command(*shlex.split(line))
    assert (result.status, leaks(result, tmp_path)) == (2, [])


def test_a_refusal_still_names_what_was_mistyped(command):
    assert "unrecognized arguments: --sorce …" in command("run", "plate", "--sorce", "0").err
    assert "'often' is none of: every" in command("run", "plate", "--trigger", "often").err
    assert "choose from" in command("rnu").err
    assert "no setting sorce" in command("settings", "sorce=0").err


def test_what_only_resembles_an_address_is_taken(command, recipe, tmp_path):
    (folder := tmp_path / "share,user=a@b").mkdir()
    assert command("history", "--csv", folder / "parts@2.csv").status == 0
    for lot in ("AB:12@L1", "https://127.0.0.1/01/095?10=A7"):
        assert command("history", "--lot", lot).status == 0
    assert command("settings", "mqtt.user=line@plant.example", "mqtt.password=a:b@c.d/e").status == 0


def test_the_log_drops_a_password_that_a_librarys_error_repeats():
    start_logging()
    logging.getLogger("ism_desktop").error("Failed", exc_info=OSError("cannot open rtsp://admin:qqq zzz@127.0.0.1/1"))
    assert log_file().read_text().endswith("OSError: cannot open rtsp://127.0.0.1\n")


def test_a_password_need_not_be_on_any_command_line(command, recipe, tmp_path, monkeypatch):
    with contextlib.closing(MjpegCamera(Simulation(0).part(0).pixels)) as camera:
        address = camera.address.replace("//", "//admin:qqq@")
        monkeypatch.setenv("ISM_DESKTOP_SOURCE", address)
        result = command("run", recipe, "--max-parts", 1)
        assert (f"Inspecting {camera.address.removesuffix('/video')};" in result.err, read_settings().source) == (
            True,
            None,
        )
    monkeypatch.setattr("sys.stdin", io.StringIO(address + "\n"))
    stored = command("settings", "source=-")
    assert read_settings().source.address == address
    assert leaks(result, tmp_path / "home") + leaks(stored, tmp_path / "home") == []


def test_a_very_long_word_is_logged_whole_and_loses_only_its_password():
    assert scrubbed(f"{'x' * 1_000_000} /video?pwd=qqq") == f"{'x' * 1_000_000} …"
