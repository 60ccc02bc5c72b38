"""What is stored stays stored, or is accounted for."""

import shutil
import signal
import sqlite3
import time
from contextlib import closing

import pytest

from benchmarks.line_trials import command as start_command
from benchmarks.line_trials import rows
from ism_desktop.core.source_choice import SourceChoice
from ism_desktop.station.recording import picture_store, recorder
from ism_desktop.storage.history import database, queries
from ism_desktop.storage.history.database import History, history_folder, reading
from ism_desktop.storage.settings import SETTINGS, StationSettings, changed, read_settings, write_settings
from tests.rigs.peers import HOST, Plc, free_port
from tests.support import audit_events, stored_parts, wait_for

DAY = 86_400


def run_parts(open_station, count):
    plant = open_station()
    plant.line.last_allowed = last = plant.line.next_number + count - 1
    plant.start(SourceChoice.parse("simulated:0"))
    wait_for(lambda: plant.line.next_number > last and not plant.line.busy and not plant.recorder.unsaved)
    wait_for(lambda: not plant.recorder.pictures.waiting())
    return plant


def pictures(home):
    return sorted(int(file.stem) for file in home.glob("history/pictures/*/*"))


def gaps():
    with reading(history_folder()) as database:
        return [(first, last) for first, last, _ in queries.gaps_among(database, queries.Filter())]


@pytest.mark.parametrize("days", [400, 35, -400])
@pytest.mark.parametrize("while_running", [False, True])
def test_a_clock_that_jumps_deletes_nothing_and_is_an_alarm(open_station, monkeypatch, home, days, while_running):
    ahead = [0]
    monkeypatch.setattr(time, "time", lambda really=time.time: really() + ahead[0])
    monkeypatch.setattr(recorder, "_TRIM_S", 0)
    plant = run_parts(open_station, 5)
    if not while_running:
        plant.close()
    ahead[0] = days * DAY
    plant = plant if while_running else open_station()
    assert "Check the PC's clock" in wait_for(lambda: plant.signals().alarm and plant.signals().message)
    for _ in range(2):  # Nor does a restart make the wrong date right.
        plant.close()
        plant = run_parts(open_station, 1)
    assert [part.number for part in stored_parts()] == pictures(home) == list(range(1, 8))


@pytest.mark.parametrize(
    ("harm", "while_running"),
    [("emptied", False), ("emptied", True), ("moved", False), ("moved", True), ("garbled", False)],
)
def test_a_lost_history_is_an_alarm_and_no_number_is_given_twice(open_station, home, harm, while_running):
    run_parts(open_station, 3).close()
    plant = open_station() if while_running else None
    if harm == "moved":
        shutil.move(home / "history", home.parent / "elsewhere")
    else:
        (home / "history/history.sqlite").write_bytes(b"" if harm == "emptied" else b"x" * 5000)
    plant = plant or open_station()
    assert "parts 1 to 3 is missing" in wait_for(lambda: plant.signals().alarm and plant.signals().message)
    assert wait_for(gaps) == [(1, 3)]
    plant.close()
    run_parts(open_station, 1)
    assert [part.number for part in stored_parts()] == [4]


def test_a_part_that_the_plc_heard_of_before_a_kill_is_a_row_or_in_a_gap(saved, open_station, command, tmp_path):
    port = free_port()
    flags = "--source", "simulated", "--trigger", "plc", "--modbus", f"{HOST}:{port}"
    with start_command("run", saved[0], *flags) as station:
        try:
            plc = Plc(port)
            plc.set(plc.ENABLE)
            plc.until(lambda report: report.ready)
            with closing(sqlite3.connect(history_folder() / "history.sqlite")) as other:
                other.execute("BEGIN IMMEDIATE")  # So that the row is sure to be late.
                heard = plc.inspect(1)
                station.send_signal(signal.SIGKILL)
                station.wait()
        finally:
            station.kill()
    assert (heard.ok, stored_parts()) == (True, [])
    run_parts(open_station, 1).close()
    ((first, last),) = gaps()
    assert first <= heard.number <= last < stored_parts()[0].number
    assert any(event.startswith(f"gap: parts {first} to {last}") for event in audit_events())
    assert f"{first} to {last}" in command("history", "--csv", tmp_path / "all.csv").err


def test_every_pass_keeps_its_picture(open_station, monkeypatch, home):
    monkeypatch.setattr(recorder, "_TRIM_S", 0)
    run_parts(open_station, 60).close()
    plant = run_parts(open_station, 1)
    assert pictures(home) == list(range(1, 62))
    assert plant.recorder.as_judged(stored_parts(verdict="OK")[0]).frame.pixels is not None


def test_where_the_disk_cannot_keep_up_the_history_says_which_pictures_were_dropped(
    open_station, monkeypatch, command, home, tmp_path
):
    def slowly(*arguments, store=picture_store.store_picture):
        time.sleep(0.3)
        return store(*arguments)

    monkeypatch.setattr(picture_store, "_PASS_BYTES", 1)
    monkeypatch.setattr(picture_store, "store_picture", slowly)
    run_parts(open_station, 25).close()
    assert command("history", "--csv", tmp_path / "all.csv").status == 0
    table = rows(tmp_path / "all.csv")
    assert {row["picture"] for row in table} == {"kept", "dropped"}
    assert [int(row["part"]) for row in table if row["picture"] == "kept"] == pictures(home)
    assert {row["verdict"] for row in table if row["picture"] == "dropped"} == {"OK"}


def test_a_copy_of_the_data_folder_uses_its_own_recipes(home, tmp_path, monkeypatch, saved):
    own = shutil.copytree(saved[0], home / "recipes/plate")
    write_settings(changed(StationSettings(), {"recipes.1": str(own), "recipes.2": str(saved[0])}))
    monkeypatch.setenv("ISM_DESKTOP_HOME", str(copy := shutil.copytree(home, tmp_path / "copy")))
    assert read_settings().recipes == {1: str(copy / "recipes/plate"), 2: str(saved[0])}


def test_settings_that_name_the_folder_s_old_place_find_their_recipes_in_the_new_one(home, saved):
    shutil.copytree(saved[0], home / "recipes/plate")
    SETTINGS.write(home / "settings.json", StationSettings(recipes={1: r"D:\ISM\recipes\plate"}))
    assert read_settings().recipes == {1: str(home / "recipes/plate")}


def test_a_history_of_schema_1_can_be_read_as_it_is_and_is_upgraded_whole(home):
    (folder := history_folder()).mkdir(parents=True)
    with closing(sqlite3.connect(folder / "history.sqlite")) as old, old:
        old.executescript(f"{database._MIGRATIONS[0]} PRAGMA user_version = 1;")
        for number, verdict in enumerate(["OK", "NG"], start=1):
            row = "?, 5.0, 'a', 20.0, 40.0, ?, 1.0, 2.0, '', 'plate', 1, 'A', 'L', 0, 'production', 0, '', ''"
            old.execute(f"INSERT INTO parts VALUES ({row})", (number, verdict))
        old.execute("INSERT INTO pictures VALUES (1, 'pictures/000000/1.png', 9, 1, NULL)")
    before = stored_parts()
    with closing(History(folder)) as upgraded:
        assert upgraded.database.execute("SELECT picture FROM parts").fetchall() == [("kept",), ("",)]
        assert upgraded.database.execute("SELECT passing, closeness FROM pictures").fetchall() == [(1, 0.5)]
    assert (len(before), stored_parts()) == (2, before)
