"""USB cameras, on a stand-in."""

from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from ism_desktop.core.camera import CameraSetup
from ism_desktop.core.errors import Refusal
from ism_desktop.core.records import Coding
from ism_desktop.core.source_choice import SourceChoice, SourceKind, TriggerMode
from ism_desktop.devices.sources import Opened, SourceLost
from ism_desktop.devices.sources.catalogue import create_source
from ism_desktop.devices.sources.video import read_rgb
from ism_desktop.session.camera_list import plugged_in
from ism_desktop.station.doctor import CHECKS
from ism_desktop.storage.documents import DocumentKind
from ism_desktop.storage.settings import read_settings
from tests.rigs.frames import camera, first, reading
from tests.rigs.webcams import FULL_HD, Pc, Webcam


@pytest.fixture(params=["linux", "win32"])
def pc(request, monkeypatch, tmp_path):
    return Pc(monkeypatch, tmp_path, request.param)


def opened(source):
    with reading(source) as items:
        return first(items, Opened)


def socket_of(source):
    with reading(source) as items:
        return first(items).pixels[0, 0, 0]


def mode(setup):
    return setup.size, setup.pixel_format


@pytest.mark.parametrize(
    ("modes", "best"),
    [
        (FULL_HD, ((1920, 1080), "MJPG")),
        (FULL_HD | {"MJPG": FULL_HD["MJPG"] | {(4656, 3496): 10}}, ((4656, 3496), "MJPG")),
        (FULL_HD | {"MJPG": FULL_HD["MJPG"] | {(8000, 6000): 1, (3840, 2160): 15}}, ((3840, 2160), "MJPG")),
        (FULL_HD | {"YUYV": FULL_HD["YUYV"] | {(2304, 1536): 2}}, ((1920, 1080), "MJPG")),
        ({"YUYV": FULL_HD["YUYV"]}, ((1280, 720), "YUYV")),
        ({name: dict.fromkeys(sizes, 3) for name, sizes in FULL_HD.items()}, ((1920, 1080), "MJPG")),
    ],
    ids=["full HD", "16 MP", "slow at 48 MP", "slow stills", "no MJPG", "dim light"],
)
def test_the_default_is_the_largest_resolution_that_gives_several_frames_a_second(pc, modes, best):
    pc.plug(Webcam(1, modes=modes))
    result = opened(camera("0"))
    assert (mode(result.setup), result.refused) == (best, ())
    assert pc.now < 12  # The driver has 15 s to open.


@pytest.mark.parametrize(
    ("typed", "stored", "taught", "expected"),
    [
        ("0:1280x720", None, None, ((1280, 720), "MJPG")),
        ("0:320x240", None, None, ((320, 240), "YUYV")),
        ("0:1280x720", (800, 600), (640, 480), ((800, 600), "MJPG")),
        ("0:1280x720", None, (640, 480), ((1280, 720), "MJPG")),
        ("0", None, (640, 480), ((640, 480), "YUYV")),
        ("0", None, (1024, 768), ((800, 600), "MJPG")),
        ("0", None, (900, 900), ((1920, 1080), "MJPG")),
    ],
)
def test_the_recipes_resolution_comes_first_then_the_chosen_then_that_of_the_taught_files(
    pc, typed, stored, taught, expected
):
    pc.plug(Webcam(1))
    wanted = stored and CameraSetup("usb", "another", stored)
    result = opened(create_source(SourceChoice.parse(typed), TriggerMode.EVERY, None, wanted, picture_size=taught))
    assert (mode(result.setup), result.refused) == (expected, ())


@pytest.mark.parametrize(("typed", "coding"), [("0", Coding.JPEG), ("0:320x240", Coding.RAW)])
def test_a_frame_says_whether_the_camera_has_compressed_it(pc, typed, coding):
    pc.plug(Webcam(1))
    with reading(camera(typed)) as items:
        assert first(items).coding is coding


def test_a_resolution_that_the_camera_lacks_is_named(pc):
    pc.plug(Webcam(1))
    result = opened(camera("0:1300x700"))
    assert (mode(result.setup), result.refused) == (((1280, 720), "MJPG"), ("size",))


def test_a_recipe_of_the_first_release_gets_the_same_pictures_and_knows_its_camera(pc):
    pc.plug(Webcam(1))
    released = CameraSetup(
        "usb", "HD Webcam" if pc.platform == "linux" else "USB 0", (640, 480), "", 150, None, (46,), 3
    )
    result = opened(camera("0", wanted=released))
    assert (mode(result.setup), result.refused) == (((640, 480), "YUYV"), ())
    assert released.holds_in(result.setup)
    pc.plug(Webcam(2), *pc.webcams)
    assert [opened(camera(number, wanted=result.setup)).setup == result.setup for number in "01"] == [False, True]


def test_usb_automatics_are_locked_and_those_that_stay_on_are_named(pc):
    pc.plug(webcam := Webcam(1, stuck=(cv2.CAP_PROP_AUTOFOCUS,)))  # It has no gain, and insists on its autofocus.
    wanted = replace(opened(camera("0")).setup, size=(1280, 720), exposure=150, white_balance=(4600,), focus=30)
    webcam.power_on()
    result = opened(camera("0", wanted=wanted))
    assert (result.setup, result.refused, webcam.controls[cv2.CAP_PROP_AUTO_WB]) == (wanted, ("focus",), 0)
    assert wanted.gain is None


def test_a_reconnect_restores_what_the_camera_had_at_its_first_opening(pc):
    pc.plug(webcam := Webcam(1))
    webcam.controls |= {cv2.CAP_PROP_EXPOSURE: 333, cv2.CAP_PROP_ZOOM: 180}
    before = opened(source := camera("0"))
    webcam.power_on()
    assert opened(source) == before
    assert (webcam.controls[cv2.CAP_PROP_EXPOSURE], webcam.controls[cv2.CAP_PROP_ZOOM]) == (333, 180)


@pytest.mark.parametrize("serials", [("A1", "B2"), ("", ""), ("SN0001", "SN0001")])
def test_a_reconnect_never_takes_a_twin_in_place_of_the_camera(pc, serials):
    ours, twin = Webcam(1, serials[0]), Webcam(2, serials[1])
    pc.plug(ours, twin)
    source = camera("0")
    assert opened(source).setup.identity != opened(camera("1")).setup.identity
    pc.plug(twin)
    with pytest.raises(SourceLost, match="gives no pictures"):
        opened(source)
    pc.plug(twin, ours)
    assert socket_of(source) == 1


def test_a_camera_with_a_serial_number_is_found_in_another_socket(pc):
    pc.plug(Webcam(1, "A1"))
    opened(source := camera("0"))
    pc.plug(Webcam(1, "B2"), Webcam(3, "A1"))
    assert socket_of(source) == 3


def test_a_name_that_has_come_to_fit_two_cameras_is_not_guessed_at(monkeypatch, tmp_path):
    (pc := Pc(monkeypatch, tmp_path)).plug(Webcam(1, "SN0001"))
    ((_, choice),) = plugged_in()
    pc.plug(Webcam(2, "SN0001"), *pc.webcams)
    with pytest.raises(SourceLost, match=r"usb:HD_Webcam-\w{8}, usb:HD_Webcam-\w{8}"):
        opened(create_source(choice, TriggerMode.EVERY))


def test_the_name_that_doctor_shows_is_stored_with_its_resolution_and_outlasts_the_numbers(pc, command):
    pc.plug(ours := Webcam(1), twin := Webcam(2))
    name = CHECKS["USB cameras"](None).split()[2]
    assert SourceChoice.parse(name) == plugged_in()[0][1]
    assert "HD Webcam" in command("settings", f"source={name}:1280x720").out
    pc.plug(twin, ours)
    source = create_source(read_settings().source, TriggerMode.EVERY)
    assert (socket_of(source), opened(source).setup.size) == (1, (1280, 720))


def test_settings_of_the_first_release_keep_their_camera_number(home):
    home.mkdir()
    DocumentKind(dict).write(home / "settings.json", {"source": {"kind": "usb", "address": "1"}})
    assert read_settings().source == SourceChoice.parse("1") == SourceChoice(SourceKind.USB, "1")


@pytest.mark.parametrize("typed", ["0:big", "0:0x0", "0:1920", "usb:0:99999x1"])
def test_a_mistyped_resolution_is_refused(typed):
    with pytest.raises(Refusal, match="such as 1920x1080"):
        SourceChoice.parse(typed)


def test_a_usb_camera_that_is_not_there_says_so():
    with reading(camera("97")) as items, pytest.raises(SourceLost, match="USB camera 97 gives no pictures"):
        first(items)


@pytest.mark.parametrize(("grabbed", "filled"), [(True, False), (False, True)])
def test_a_picture_that_the_driver_has_not_filled_is_no_picture(grabbed, filled):
    stale = np.zeros((4, 4, 3), np.uint8)
    capture = SimpleNamespace(grab=lambda: grabbed, retrieve=lambda: (filled, stale), read=lambda: (True, stale))
    assert read_rgb(capture) is None
