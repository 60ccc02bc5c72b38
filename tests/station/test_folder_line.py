"""A watched folder is a line: a whole station on one, as its PLC and its history see it."""

import os
import shutil
import time
from pathlib import Path

import cv2
import pytest

from ism_desktop.devices.simulator.plates import DefectKind, Simulation
from tests.support import encoded, save, stored_parts, wait_for, write_parts

LINE = Simulation(70)
BROKEN = LINE.part(999, DefectKind.MISSING_HOLE).pixels
WEEK_AGO = (time.time() - 7 * 86_400,) * 2


def good(number):
    return LINE.part(number).pixels


@pytest.fixture
def share(tmp_path):
    (folder := tmp_path / "share").mkdir()
    return folder


@pytest.fixture
def watched(wired, share):
    def start():
        plant, plc = wired(share, "every", plc_timeout_s=60)
        plc.set(plc.BUFFER)
        wait_for(lambda: plant.acquisition.well, 60)
        return plant, plc

    return start


def test_files_from_before_the_start_are_backlog_which_the_plc_never_hears_of(watched, share):
    for file in write_parts(share, map(good, range(10))).iterdir():
        os.utime(file, WEEK_AGO)
    plant, plc = watched()
    plant.set_lot("today")
    save(share / "now.png", BROKEN)
    assert plc.collect().ng
    found = stored_parts(11)
    assert not plc.read().valid
    assert sorted((part.purpose, part.lot, part.verdict) for part in found) == [
        *[("backlog", "", "OK")] * 10,
        ("production", "today", "NG"),
    ]
    assert (plant.signals().ok_count, plant.signals().ng_count) == (0, 1)


def test_a_live_part_goes_before_a_large_backlog(watched, share):
    data = encoded(good(0)[::8, ::8], "JPEG")
    for number in range(20_000):
        (share / f"{number}.jpg").write_bytes(data)
    _, plc = watched()
    save(share / "now.png", BROKEN)
    result = plc.collect()
    assert result.ng
    assert result.number < 10_000


def test_files_that_the_history_has_forgotten_are_backlog_too(watched, share, home):
    plant, _ = watched()
    write_parts(share, map(good, range(3)))
    stored_parts(3)
    plant.close()
    shutil.move(home / "history", home / "elsewhere")
    _, plc = watched()
    save(share / "now.png", BROKEN)
    assert plc.collect().ng


def test_results_reach_the_plc_in_the_order_of_the_parts(watched, share):
    _, plc = watched()
    (share / "1.jpg").write_bytes(encoded(good(1), "JPEG")[:5000])
    save(share / "2.png", good(2))
    assert (plc.collect().fault, plc.collect().ok) == (True, True)


@pytest.mark.parametrize("period_s", [0.12, 0.004])
def test_each_picture_under_one_name_is_judged_or_an_alarm_says_that_some_were_lost(watched, share, period_s):
    files = [encoded(good(number), "JPEG", quality=98) for number in range(30)]
    plant, _ = watched()
    for data in files:
        (share / "latest.jpg").write_bytes(data)
        time.sleep(period_s)
    wait_for(lambda: plant.acquisition.latest and plant.acquisition.latest.encoded == files[-1] and not plant.line.busy)
    alarmed = plant.signals().alarm and any(notice.topic == "lost pictures" for notice in plant.notices())
    plant.close()
    judged = [part for part in stored_parts() if part.verdict != "FAULT"]
    assert len(judged) == len({part.score for part in judged})
    assert len(judged) == 30 or (alarmed and stored_parts(verdict="FAULT"))


def test_the_same_picture_under_new_names_is_a_frozen_camera_even_after_a_restart(watched, share):
    plant, _ = watched()
    write_parts(share, [good(1)] * 20)
    assert [part.verdict for part in stored_parts(20)] == ["OK", *["FAULT"] * 19]
    assert "frozen" in wait_for(lambda: plant.signals().message)
    plant.close()
    _, plc = watched()
    save(share / "later.png", good(1))
    assert plc.collect().fault


def test_the_same_pixels_with_another_time_stamp_in_the_file_are_a_frozen_camera(watched, share):
    watched()
    for number in range(3):
        (share / f"{number}.jpg").write_bytes(encoded(good(1), "JPEG", quality=98, comment=f"12:00:0{number}"))
    assert [part.verdict for part in stored_parts(3)] == ["OK", "FAULT", "FAULT"]


def test_a_judged_file_that_is_moved_to_a_sub_folder_is_no_new_part(watched, share):
    watched()
    save(share / "1.png", good(1))
    stored_parts(1)
    (share / "done").mkdir()
    (share / "1.png").rename(share / "done/1.png")
    time.sleep(0.3)
    save(share / "2.png", good(2))
    assert [Path(part.image).name for part in stored_parts(2)] == ["1.png", "2.png"]


def test_while_an_alarm_says_that_the_station_cannot_see_no_pass_shows(watched, share):
    _, plc = watched()
    save(share / "sharp.png", good(0))
    plc.until(lambda report: report.ok)
    write_parts(share, (cv2.GaussianBlur(good(number), (0, 0), 5) for number in range(1, 7)))
    plc.until(lambda report: report.alarm)
    stored_parts(7)
    assert [plc.collect().fault for _ in range(7)] == [True] * 7
    save(share / "sharp again.png", good(7))
    assert ((result := plc.collect()).ok, result.alarm) == (True, False)
