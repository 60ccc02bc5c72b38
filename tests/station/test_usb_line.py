"""A whole station on stand-ins for USB cameras."""

from dataclasses import replace

import pytest

from ism_desktop.core.camera import CameraSetup
from ism_desktop.core.source_choice import SourceChoice, TriggerMode
from ism_desktop.station.station import Station
from ism_desktop.storage.settings import StationSettings, read_settings, write_settings
from tests.rigs.webcams import Pc, Webcam
from tests.support import wait_for


@pytest.fixture(params=["linux", "win32"])
def pc(request, monkeypatch, tmp_path):
    return Pc(monkeypatch, tmp_path, request.param)


def picture(station):
    return wait_for(lambda: station.acquisition.latest).pixels


def test_a_recipe_taught_from_files_gets_pictures_of_their_shape(pc, open_station):
    pc.plug(Webcam(1))
    assert picture(open_station("0", trigger="key")).shape[:2] == (480, 640)


def test_a_new_start_does_not_take_the_camera_that_has_moved_up_to_the_number(pc, open_station):
    pc.plug(ours := Webcam(1), twin := Webcam(2))
    station = open_station("0", trigger="key")
    picture(station)
    station.stop()
    pc.plug(twin)
    station.start(station.snapshot.source)
    assert "gives no pictures" in wait_for(lambda: station.acquisition.lost)
    pc.plug(twin, ours)
    assert picture(station)[0, 0, 0] == ours.socket


def test_a_stored_number_means_the_same_camera_after_a_restart(pc, home):
    home.mkdir()
    write_settings(StationSettings(source=SourceChoice.parse("0")))
    ours, twin = Webcam(1), Webcam(2)
    for order in ((ours, twin), (twin, ours)):
        pc.plug(*order)
        station = Station(read_settings())
        try:
            station.start_teaching(station.settings.source, TriggerMode.KEY, None, None)
            assert picture(station)[0, 0, 0] == ours.socket
        finally:
            station.close()


def test_a_number_that_is_given_for_one_run_is_not_stored(pc, home):
    home.mkdir()
    write_settings(stored := StationSettings(source=SourceChoice.parse("0")))
    pc.plug(Webcam(1), Webcam(2))
    Station(replace(stored, source=SourceChoice.parse("1"))).close()
    assert read_settings() == stored


@pytest.mark.parametrize(("typed", "told"), [("0:1280x720", True), ("0:640x480", False), ("0", False)])
def test_the_station_says_when_the_recipes_resolution_overrules_the_chosen_one(monkeypatch, tmp_path, typed, told):
    Pc(monkeypatch, tmp_path).plug(Webcam(1))
    station, taught = Station(StationSettings()), CameraSetup("usb", "HD Webcam", (640, 480))
    try:
        station.start_teaching(SourceChoice.parse(typed), TriggerMode.KEY, None, taught)
        assert picture(station).shape[:2] == (480, 640)
        assert any("takes 640 x 480, as the recipe" in notice.text for notice in station.notices()) is told
    finally:
        station.close()
