"""Whole stations, with their history."""

import contextlib
import os
import shutil
import threading
import time
from dataclasses import replace
from types import SimpleNamespace

import psutil
import pytest

import ism_desktop
from benchmarks import line_trials
from ism_desktop.core.errors import Refusal
from ism_desktop.core.source_choice import SourceChoice
from ism_desktop.devices.simulator.conveyor import Conveyor
from ism_desktop.devices.simulator.plates import Simulation
from ism_desktop.station import monitor
from ism_desktop.station.recording import recorder
from ism_desktop.storage.history import retention
from tests.rigs.peers import MjpegCamera
from tests.support import audit_events, stored_parts, wait_for, write_parts

LINE = Simulation(50)
PIXELS = LINE.part(0).pixels


def test_a_run_of_parts_that_cannot_be_inspected_is_an_alarm_until_one_can_or_a_new_start(open_station, tmp_path):
    def narrow(*numbers):
        return [LINE.part(number).pixels[:, :400] for number in numbers]

    (share := tmp_path / "share").mkdir()
    plant = open_station(share)
    wait_for(lambda: plant.acquisition.well)
    write_parts(share, narrow(1, 2, 3, 4))
    stored_parts(4, verdict="FAULT")
    assert not plant.signals().alarm
    write_parts(share / "fifth", narrow(5))
    wait_for(lambda: plant.signals().alarm)
    assert plant.signals().message.startswith("5 parts in a row could not be inspected. The picture is 400 x 480")
    write_parts(share / "right", [PIXELS])
    wait_for(lambda: not plant.signals().alarm)
    write_parts(share / "wrong again", narrow(6, 7, 8, 9, 10))
    wait_for(lambda: plant.signals().alarm)
    plant.stop()
    plant.start(plant.snapshot.source)
    assert (plant.running, plant.signals().alarm) == (True, False)


def test_each_file_is_judged_once_across_restarts_and_outages(open_station, parts, tmp_path):
    share = shutil.copytree(parts.new_good, tmp_path / "share")
    plant = open_station(share)
    stored_parts(12)
    plant.close()
    plant = open_station(share)
    wait_for(lambda: plant.acquisition.well)
    share.rename(away := tmp_path / "away")
    assert "cannot be read" in wait_for(lambda: plant.status().fault)
    for file in away.iterdir():
        os.utime(file, (1, 1))
    write_parts(away / "new", (LINE.part(number).pixels for number in range(5)))
    away.rename(share)
    stored_parts(17)
    time.sleep(0.5)
    plant.close()
    found = stored_parts()
    assert [part.number for part in found] == list(range(1, 18))
    assert len({part.image for part in found}) == 17


def test_the_watched_folder_gives_the_verdicts_of_the_acceptance_test(open_station, parts, station):
    open_station(parts.new_bad)
    assert [part.score for part in stored_parts(10)] == [station.inspect(part.image).score for part in stored_parts()]


def test_files_wait_while_the_station_is_in_doubt_and_are_judged_after_a_new_start(open_station, parts, tmp_path):
    (share := tmp_path / "share").mkdir()
    plant = open_station(share)
    plant.distrust("an error")
    shutil.copytree(parts.bad, share, dirs_exist_ok=True)
    wait_for(lambda: plant.acquisition.latest)
    assert (plant.status().fault, plant.signals().ready, plant.line.next_number) == ("an error", False, 1)
    plant.stop()
    plant.start(plant.snapshot.source)
    assert [part.verdict for part in stored_parts(5)] == ["NG"] * 5


def test_a_file_name_that_is_no_text_is_stored_and_not_judged_again(open_station, parts, tmp_path):
    (share := tmp_path / "share").mkdir()
    shutil.copy(parts.new_good / "part 0.png", share / os.fsdecode(b"Pr\xfcfung.png"))
    open_station(share)
    assert stored_parts(1)[0].verdict == "OK"


def test_parts_keep_pictures_that_score_as_they_did(open_station, station):
    plant = open_station("simulated:0")
    stored_parts(12)
    plant.close()
    for part in stored_parts()[-8:] + stored_parts(verdict="NG"):
        judged = plant.recorder.as_judged(part)
        assert station.inspect(judged.frame.pixels).score == part.score
        assert judged.heat.scores.max() == pytest.approx(part.score, abs=0.001)


def test_a_full_disk_is_an_alarm_and_no_verdict_is_lost_or_changed(open_station, monkeypatch, station):
    monkeypatch.setattr(recorder, "_RETRY_S", 0.05)
    plant = open_station("simulated:50")
    stored_parts(1)
    database = plant.recorder.keeper.history.database
    database.execute("PRAGMA max_page_count = 1")
    plant.recorder.note("filler", "x" * 100_000)
    wait_for(lambda: plant.signals().alarm and "disk is full" in plant.signals().message)
    count = plant.signals().last_number
    wait_for(lambda: plant.signals().last_number > count + 10)
    assert len(stored_parts()) <= count
    database.execute("PRAGMA max_page_count = 1000000")
    found = stored_parts(count + 10)
    assert [part.number for part in found] == list(range(1, len(found) + 1))
    assert "FAULT" not in {part.verdict for part in found}
    wait_for(lambda: not plant.signals().alarm)


def test_pictures_that_cannot_be_written_are_an_alarm_and_hold_up_no_row(open_station, home):
    (home / "history").mkdir(parents=True)
    (home / "history/pictures").touch()
    plant = open_station("simulated:0")
    stored_parts(12)
    wait_for(lambda: "could not be kept" in plant.signals().message)


def test_a_nearly_full_disk_keeps_rows_and_gives_up_pictures(open_station, monkeypatch, home):
    monkeypatch.setattr(retention.shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    plant = open_station("simulated:0")
    stored_parts(1, verdict="NG")
    wait_for(lambda: "nearly full" in plant.signals().message)
    assert not list(home.glob("history/pictures/*/*"))


def test_a_camera_that_drops_out_ten_times_is_logged_each_time_and_leaves_nothing_behind(open_station):
    def resources():
        return threading.active_count(), psutil.Process().num_fds(), len(psutil.Process().children())

    with contextlib.closing(MjpegCamera(PIXELS, rate=10)) as camera:
        plant, levels = open_station(camera.address.replace("//", "//admin:s3cret@")), []
        for _ in range(10):
            wait_for(lambda: (live := plant.status().live) and live.part.verdict == "OK")
            levels.append(resources())
            camera.state = "down"
            wait_for(lambda: plant.status().state == "FAULT" and not plant.signals().ready)
            camera.state = "live"
    plant.close()
    assert all(min(each[5:]) <= max(each[:5]) for each in zip(*levels, strict=True))
    assert sum(event.startswith("source lost") for event in audit_events()) >= 10
    assert not [file for file in plant.recorder.folder.parent.rglob("*.*") if b"s3cret" in file.read_bytes()]


def test_another_camera_is_a_warning_until_good_parts_confirm_the_limit_and_is_then_remembered(
    open_station, monkeypatch
):
    def doubted(plant):
        return "camera" in {notice.topic for notice in plant.notices()}

    monkeypatch.setattr(monitor, "CONFIRMING_PARTS", 5)
    with contextlib.closing(MjpegCamera(255 - PIXELS)) as camera:
        plant = open_station(camera.address)
        stored_parts(8)
        camera.scene = PIXELS
        stored_parts(8, verdict="OK")
        assert doubted(plant)
        numbers = iter(range(10_000))
        wait_for(lambda: setattr(camera, "scene", LINE.part(next(numbers)).pixels) or not doubted(plant))
        plant.close()
        plant = open_station(camera.address)
        wait_for(lambda: plant.acquisition.opened)
        assert not doubted(plant)


def test_the_trigger_is_automatic_once_the_empty_belt_has_been_shown(open_station, recipe, tmp_path):
    ism_desktop.teach(recipe, empty=write_parts(tmp_path / "empty", (Conveyor(n).frame(0, 0).pixels for n in range(4))))
    plant = open_station()
    plant.use(ism_desktop.load(recipe))
    assert plant.recipe.inspector.recipe.settings.summary.good_pictures == 40
    plant.start(SourceChoice.parse("simulated:0"))
    found = [(part.image, part.verdict) for part in stored_parts(3)[:3]]
    assert found == [("simulated 1 (good)", "OK"), ("simulated 2 (chip)", "NG"), ("simulated 3 (good)", "OK")]
    assert plant.snapshot.mode == "auto"


def test_a_new_version_and_a_new_lot_take_over_between_two_parts(open_station):
    plant = open_station("simulated:0")
    stored_parts(2)
    acquisition = plant.acquisition
    plant.use(replace(plant.recipe, version=2))
    plant.set_lot(" 47\t11\r\n")
    stored_parts(2, lot="4711")
    plant.close()
    versions = [part.version for part in stored_parts()]
    assert (plant.acquisition is acquisition, versions == sorted(versions), set(versions)) == (True, True, {1, 2})
    again = open_station()
    assert (again.snapshot.lot, again.status().counts.verdicts.total()) == ("4711", len(versions))


def test_a_second_station_on_one_folder_is_refused_and_one_on_another_is_not(open_station, monkeypatch, tmp_path):
    open_station("simulated")
    with pytest.raises(Refusal, match="already open"):
        open_station()
    monkeypatch.setenv("ISM_DESKTOP_HOME", str(tmp_path / "other"))
    open_station("simulated")
    assert stored_parts(1)[0].number == 1


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_under_every_kind_of_fault_nothing_uninspected_passes_and_the_station_recovers(clocked, tmp_path):
    result = line_trials.faults(clocked, tmp_path, len(line_trials.FAULTS))
    assert (result["faults"], result["wrongly passed"], result["neither a row nor in a gap"]) == (13, 0, 0)


def test_after_kill_9_recipes_and_history_are_whole(saved, tmp_path):
    result = line_trials.kills(saved[0], tmp_path, 4)
    assert result["reported"] > 0
    harm = "versions lost", "damaged histories", "lost", "numbers repeated", "bad pictures"
    assert [result[name] for name in harm] == [0] * 5
