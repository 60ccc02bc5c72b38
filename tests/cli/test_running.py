"""`run`, `history` and `settings`."""

import shutil
import signal
import subprocess

import pytest

from benchmarks import line_trials
from benchmarks.line_trials import command, rows
from ism_desktop import cli
from ism_desktop.devices.simulator.plates import DefectKind, Simulation
from ism_desktop.storage.settings import read_settings
from tests.support import ROOT, stored_parts, wait_for, write_video


def ism(*arguments):
    return cli.dispatch(list(map(str, arguments)), None)


def test_a_folder_that_starts_empty_is_watched_until_a_signal_and_other_commands_work_beside_it(
    saved, parts, tmp_path, home, capsys
):
    (share := tmp_path / "=share").mkdir()
    table, inspected, exported = (tmp_path / name for name in ("run.csv", "inspect.csv", "history.csv"))
    with command("run", saved[0], "--source", share, "--csv", table, "--lot", "=2+2") as station:
        try:
            wait_for(table.exists)
            shutil.copytree(parts.new_bad, share, dirs_exist_ok=True)
            wait_for(lambda: len(rows(table)) == 10)
            assert ism("inspect", saved[0], share, "--csv", inspected) == 0
            assert ism("history", "--csv", exported, "--verdict", "ng", "--lot", "=2+2", "--since", "2020-01-01") == 0
            assert ism("run", saved[0], "--source", "simulated") == 2
            assert "already open" in capsys.readouterr().err
        finally:
            station.send_signal(signal.SIGTERM)
    assert station.returncode == 0
    for other in (table, exported):
        assert sorted([row[name] for name in rows(inspected)[0]] for row in rows(other)) == sorted(
            list(row.values()) for row in rows(inspected)
        )
    assert {row["lot"] for row in rows(exported)} == {"'=2+2"}
    assert "stopped" in (home / "logs/ism-desktop.log").read_text()


def test_numbers_and_the_table_go_on_over_restarts_and_simulated_parts_are_marked(saved, tmp_path):
    for _ in range(2):
        assert ism("run", saved[0], "--source", "Simulated:0", "--max-parts", 3, "--csv", tmp_path / "a.csv") == 0
    assert [(row["part"], row["simulated"], row["stored"]) for row in rows(tmp_path / "a.csv")] == [
        (str(n), "yes", "yes") for n in range(1, 7)
    ]
    assert ism("history", "--csv", tmp_path / "b.csv", "--verdict", "NG", "--pictures", tmp_path / "out") == 0
    assert sorted(file.stem for file in tmp_path.glob("out/NG/*")) == ["part-2", "part-5"]


def test_a_video_is_judged_to_its_end(saved, tmp_path):
    video = write_video(tmp_path / "a.avi", [Simulation(20).part(1, kind).pixels for kind in (None, DefectKind.CHIP)])
    assert ism("run", saved[0], "--source", video) == 0
    assert [part.verdict for part in stored_parts()] == ["OK", "NG"]


def test_enter_is_the_key_and_a_scanned_line_is_the_lot(saved):
    flags = "--source", "simulated", "--trigger", "key", "--max-parts", 2
    with command("run", saved[0], *flags, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as station:
        printed = station.communicate(b"\nA-17\r\n\n", timeout=120)[0]
    assert [line.split()[:2] for line in printed.decode().splitlines()] == [["1", "OK"], ["2", "NG"]]
    assert [part.lot for part in stored_parts()] == ["", "A-17"]


def test_output_that_nobody_reads_holds_up_neither_the_history_nor_the_end(saved):
    with command("run", saved[0], "--source", "simulated:0", stdout=subprocess.PIPE, pipesize=4096) as station:
        try:
            stored_parts(200)
        finally:
            station.terminate()
        assert station.wait(60) == 0


def test_an_address_typed_in_the_wrong_place_keeps_its_password_out_of_the_log(home, capsys):
    address = "rtsp://admin:s3cret@127.0.0.1/x?ch=1"
    assert ism("run", address, "--source", "simulated") == ism("settings", address) == ism("inspect", "r", address) == 2
    assert "s3cret" not in capsys.readouterr().err + (home / "logs/ism-desktop.log").read_text()


def test_triggers_through_modbus_each_get_their_own_result(saved, tmp_path):
    pytest.importorskip("pymodbus")
    result = line_trials.triggers(saved[0], tmp_path, 60)
    assert (result["results"], result["in order"], result["for the right part"]) == (60, True, 60)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "No source is set"),
        (["--source", "nowhere"], "no source nowhere"),
        (["--source", ROOT / "docs", "--trigger", "plc"], "cannot have that trigger"),
        (["--source", "simulated", "--trigger", "plc"], "no link"),
        (["--source", "simulated", "--modbus", "127.0.0.1:port"], "modbus.port"),
        (["--source", "simulated", "--csv", ROOT / "README.md"], "not written over"),
    ],
)
def test_run_refuses_what_cannot_work(saved, flags, cause, capsys):
    assert ism("run", saved[0], *flags) == 2
    assert cause in capsys.readouterr().err


def test_history_before_any_part_is_an_empty_table(tmp_path):
    assert ism("history", "--csv", tmp_path / "a.csv") == 0
    assert (tmp_path / "a.csv").read_text().startswith("part,time,image,score,threshold,verdict,x,y,reason,")


def test_settings_are_checked_logged_and_used_and_keep_their_passwords_to_themselves(saved, home, capsys):
    secrets = "source=rtsp://admin:s3cret@127.0.0.1/1", "mqtt.password=s3cret"
    assert (
        ism("settings", *secrets, "Deadline_ms=250", "shifts=7; 19.30", f"recipes.3={saved[0]}", "opcua.encrypted=Yes")
        == 0
    )
    settings = read_settings()
    assert (settings.deadline_ms, settings.shift_starts, settings.recipes) == (250, [420, 1170], {3: str(saved[0])})
    assert (settings.mqtt.password, settings.opcua.encrypted) == ("s3cret", True)
    for wrong in (
        "deadline_ms=0",
        "shifts=25:00",
        "colour=red",
        "modbus.on=maybe",
        "recipes.x=.",
        "trigger=soon",
        "mqtt",
    ):
        assert ism("settings", "name=changed", wrong) == 2
    assert read_settings() == settings
    assert ism("settings") == ism("history", "--audit") == ism("settings", "source=simulated:0", "recipes.3=") == 0
    shown = "".join(capsys.readouterr()) + (home / "logs/ism-desktop.log").read_text()
    assert "deadline_ms: 1000 to 250" in shown
    assert "s3cret" not in shown
    assert (home / "settings.json").stat().st_mode & 0o077 == 0
    assert ism("run", saved[0], "--max-parts", 1) == 0
