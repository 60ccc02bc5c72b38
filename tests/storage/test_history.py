import sqlite3
import time
from contextlib import closing
from datetime import datetime
from pathlib import Path

import numpy as np
import pytest

from ism_desktop.core.errors import Refusal
from ism_desktop.core.part_result import Correction, Part
from ism_desktop.core.records import Frame, Inspection, Spot, Verdict
from ism_desktop.core.times import parse_time, shift_at
from ism_desktop.storage.history import export, part_pictures, queries, retention
from ism_desktop.storage.history.database import SCHEMA_VERSION, History, reading
from ism_desktop.storage.history.part_numbers import PartNumbers
from ism_desktop.storage.settings import Retention

NOW, DAY = time.time(), 86_400
DEEP = np.random.default_rng(0).integers(0, 4096, (300, 300, 3), np.uint16)


@pytest.fixture
def history(tmp_path):
    with closing(History(tmp_path)) as opened:
        yield opened


def add(history, number, age_days=0, pixels=DEEP[:2, :2], passing=False, hurry=False):
    part = Part(number, NOW - age_days * DAY, "", None, None, Verdict.FAULT)
    with history.transaction():
        history.add_parts([part])
        if pixels is not None:
            part_pictures.store_picture(
                history, number, Inspection(Frame("", pixels), Verdict.FAULT, 1), passing, hurry
            )
    return part


def test_a_fault_that_was_called_good_is_not_exported_for_teaching(history, tmp_path):
    add(history, 1)
    history.correct(1, Correction.GOOD, "")
    export.copy_pictures(history.database, history.folder, queries.Filter(), tmp_path / "out")
    assert [file.parent.name for file in (tmp_path / "out").glob("*/*")] == ["FAULT"]


def trimmed(history, **keep):
    while retention.trim(history, Retention(**keep), NOW):
        pass
    pictures = sorted(int(file.stem) for file in history.folder.glob("pictures/*/*"))
    return [part.number for part in queries.parts(history.database, queries.Filter())], pictures


@pytest.mark.parametrize("hurry", [False, True])
@pytest.mark.parametrize("pixels", [DEEP, DEEP[..., 0], (DEEP >> 4).astype(np.uint8)], ids=["deep", "grey", "rgb"])
def test_a_stored_picture_comes_back_bit_for_bit(history, pixels, hurry):
    part = add(history, 1, pixels=pixels, hurry=hurry)
    assert np.array_equal(part_pictures.as_judged(history.database, history.folder, part).frame.pixels, pixels)


def test_age_takes_pictures_and_then_parts_but_spares_confirmed_defects(history):
    for number, age_days in enumerate([400, 400, 40, 1], start=1):
        add(history, number, age_days)
    history.correct(2, Correction.DEFECT, "dent")
    assert trimmed(history) == ([2, 3, 4], [2, 4])


def test_room_is_made_from_the_oldest_pictures_and_spared_ones_crowd_out_no_rows(history):
    for number in range(1, 31):
        add(history, number, pixels=DEEP, hurry=True)
    history.correct(1, Correction.DEFECT, "")
    assert trimmed(history, gigabytes=0.01) == (list(range(1, 31)), [1, *range(14, 31)])
    for number in range(14, 31):
        history.correct(number, Correction.DEFECT, "")
    assert len(trimmed(history, gigabytes=0.005)[0]) == 30


def test_a_picture_that_is_held_open_holds_up_no_other(history, monkeypatch):
    def unlink(path, missing_ok, really=Path.unlink):
        if path.stem == "1":
            raise PermissionError
        really(path, missing_ok)

    for number in range(1, 5):
        add(history, number, age_days=40 * (number < 4))
    monkeypatch.setattr(Path, "unlink", unlink)
    assert trimmed(history)[1] == [1, 4]


def add_pass(history, number, score, age_days=0):
    part = Part(number, NOW - age_days * DAY, "", score, 30, Verdict.OK, 0, 0)
    with history.transaction():
        history.add_parts([part])
        inspection = Inspection(Frame("", DEEP), Verdict.OK, 30, score, Spot(0, 0))
        part_pictures.store_picture(history, number, inspection, passing=True, hurry=True)


def test_passes_keep_their_pictures_until_room_is_short_and_then_the_plainest_go_first(history):
    add(history, 1, pixels=DEEP, hurry=True)
    for number, score in enumerate([29, 12, 25, 10, 20], start=2):
        add_pass(history, number, score)
    add_pass(history, 7, 28)
    assert trimmed(history)[1] == [1, 2, 3, 4, 5, 6, 7]
    assert trimmed(history, gigabytes=0.0024)[1] == [1, 2, 4, 7]
    assert history.database.execute("SELECT number FROM parts WHERE picture = 'removed'").fetchall() == [
        (3,),
        (5,),
        (6,),
    ]


def test_today_s_passes_outlast_older_ones(history):
    for number, (score, age_days) in enumerate([(29, 3), (28, 2), (10, 0)], start=1):
        add_pass(history, number, score, age_days)
    assert trimmed(history, gigabytes=0.0013)[1] == [1, 3]


def test_what_a_crash_left_behind_is_swept_away(history):
    add(history, 1)
    add(history, 2, pixels=None)
    for name in ("2.png", ".abc.partial"):
        (history.folder / "pictures/000000" / name).touch()
    part_pictures.sweep(history)
    assert [file.name for file in history.folder.glob("pictures/*/*")] == ["1.png"]


def test_numbers_go_on_after_a_clean_stop_and_jump_after_a_crash(tmp_path):
    PartNumbers(folder := tmp_path / "history", 0).close(41, 40)
    crashed = PartNumbers(folder, 40)
    crashed.reached(5000, 4000)
    assert crashed.first == 41
    assert PartNumbers(folder, 4000).first > 5000


def test_a_newer_schema_is_refused_and_left_as_it_is(history):
    assert history.database.execute("PRAGMA user_version").fetchone() == (SCHEMA_VERSION,)
    history.database.execute("PRAGMA user_version = 99")
    with pytest.raises(Refusal, match="newer"):
        History(history.folder)
    with pytest.raises(Refusal, match="newer"), reading(history.folder):
        pass


def test_a_reader_cannot_write(history):
    with pytest.raises(Refusal, match="readonly") as refusal, reading(history.folder) as database:
        database.execute("DELETE FROM parts")
    assert isinstance(refusal.value.__cause__, sqlite3.Error)


@pytest.mark.parametrize(("hour", "shift", "began"), [(5, "C", (1, 22)), (6, "A", (2, 6)), (23, "C", (2, 22))])
def test_the_night_shift_runs_past_midnight(hour, shift, began):
    found = shift_at(datetime(2027, 3, 2, hour).timestamp(), [360, 840, 1320])
    assert found == (shift, datetime(2027, 3, *began).timestamp())


@pytest.mark.parametrize("text", ["2027-03-25", "25.3.2027", "3/25/2027", "25 March 2027", "2027/03/25"])
def test_a_date_is_read_however_it_is_written_and_includes_its_whole_day(text):
    assert [parse_time(text, end) for end in (False, True)] == [datetime(2027, 3, day).timestamp() for day in (25, 26)]
    assert parse_time(f"{text} 00:00", end=True) == parse_time(text)


@pytest.mark.parametrize(("text", "cause"), [("3/4/2027", "either way round"), ("soon", "not a time"), ("", "not a")])
def test_a_doubtful_date_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_time(text)
