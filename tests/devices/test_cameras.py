"""Real drivers in their own processes, against the makers' emulators."""

from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np
import pytest
from frames import camera, first, reading
from hypothesis import given
from hypothesis import strategies as st
from support import write_parts

from ism_desktop.core import extras
from ism_desktop.core.camera import CameraSetup
from ism_desktop.core.errors import Refusal
from ism_desktop.core.records import clock
from ism_desktop.core.source_choice import SourceChoice, SourceKind, TriggerMode
from ism_desktop.devices.simulation import Simulation
from ism_desktop.devices.sources import Opened, SourceLost
from ism_desktop.devices.sources.basler import BaslerCamera
from ism_desktop.devices.sources.catalogue import create_source
from ism_desktop.devices.sources.genicam import to_pixels
from ism_desktop.devices.sources.usb import UsbCamera

PIXELS = Simulation(0).part(0).pixels
needs_pylon = pytest.mark.skipif(not find_spec("pypylon"), reason="pypylon is not installed")
needs_genicam = pytest.mark.skipif(not find_spec("harvesters"), reason="harvesters is not installed")


@pytest.fixture(autouse=True)
def emulated_basler(monkeypatch):
    monkeypatch.setenv("PYLON_CAMEMU", "2")


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), max_size=6), st.integers(0, 6))
def test_no_password_is_shown_however_it_is_written(odd, form):
    password = f"QQ{odd}ZZ"
    forms = [
        "admin:{}@cam/1",
        "cam/v?user=a&pwd={}",
        "cam/user=a_password={}_x",
        "cam/a;pass={}",
        "a:{}@cam:5/?x=1",
        "cam/a/{}/v",
    ]
    address = "RTSP://" + forms[form].format(password) if form < 6 else f"admin:{password}@cam"
    try:
        shown = f"{(choice := SourceChoice.parse(address))} {choice.label}"
    except Refusal as refusal:
        shown = str(refusal)
    assert "QQ" not in shown
    assert "ZZ" not in shown


@needs_pylon
@pytest.mark.parametrize(
    ("pixel_format", "shape", "dtype"),
    [("Mono8", (), "u1"), ("Mono12", (), "u2"), ("BGR8Packed", (3,), "u1"), ("BayerRG12", (3,), "u2")],
)
def test_basler_takes_the_recipes_settings_and_reads_them_back(pixel_format, shape, dtype):
    wanted = CameraSetup("basler", "another", (320, 200), pixel_format, exposure=5000, gain=3, focus=7)
    with reading(camera("basler:0815-0001", wanted=wanted)) as items:
        opened, frame = first(items, Opened), first(items)
    assert (opened.setup.identity, opened.setup.exposure) == ("Basler Emulation 0815-0001", 5000)
    assert opened.setup.gain == pytest.approx(3, abs=0.06)
    assert opened.refused == ("focus",)
    assert (frame.pixels.shape, frame.pixels.dtype) == ((200, 320, *shape), dtype)


@needs_pylon
def test_basler_takes_one_picture_for_each_request_and_none_unasked():
    with reading(source := camera("basler:0815-0000", TriggerMode.PLC)) as items:
        assert first(items, Opened).triggered
        for _ in range(3):
            assert next(items) is None
            source.request(asked := clock() + 0.05)
            assert first(items).taken_at >= asked


@needs_pylon
def test_basler_on_a_wired_trigger_gives_its_pictures_in_order_and_counts_the_spoilt_ones(tmp_path):
    pictures = [Simulation(0).part(number).pixels for number in range(3)]
    wanted = CameraSetup("basler", "", (640, 480), "RGB8Packed")
    source = BaslerCamera("0815-0000", wanted, TriggerMode.HARDWARE, "Software")  # The emulator has no wires.
    with reading(source) as items:
        first(items, Opened)
        source.camera.StopGrabbing()
        folder = str(write_parts(tmp_path, pictures))
        for setting in (("TestImageSelector", "Off"), ("ImageFileMode", "On"), ("ImageFilename", folder)):
            source.write(*setting)
        source.write("ExposureAuto", "Continuous")
        source.start()
        frames = [source.fire() or first(items) for _ in range(3)]
        source.write("ForceFailedBufferCount", 1)
        source.camera.ForceFailedBuffer.Execute()
        spoilt = source.fire() or first(items)
        source.camera.StopGrabbing()
        source._set_up()
        assert source.read("ExposureAuto") == "Off"
    assert np.array_equal([frame.pixels for frame in frames], pictures)
    assert spoilt.pixels is None


@needs_pylon
@pytest.mark.parametrize(("address", "cause"), [("basler", "0815-0000, 0815-0001"), ("basler:77", "77 was not found")])
def test_basler_never_guesses_which_camera_is_meant(address, cause):
    with reading(camera(address)) as items, pytest.raises(SourceLost, match=cause):
        first(items)


@pytest.fixture
def producer():
    return f"genicam:{Path(find_spec('genicam').origin).parent / 'viky.cti'}#1"


@needs_genicam
@pytest.mark.parametrize(("pixel_format", "shape"), [("RGBa8", (400, 400, 3)), ("Mono8", (400, 400))])
def test_genicam_streams_when_it_has_no_trigger_and_names_what_it_refuses(producer, pixel_format, shape):
    wanted = CameraSetup("genicam", "", None, pixel_format, exposure=100)
    with reading(camera(producer, TriggerMode.PLC, wanted)) as items:
        opened, frames = first(items, Opened), [first(items) for _ in range(3)]
    assert (opened.triggered, opened.refused, opened.setup.identity[-6:]) == (False, ("exposure",), "Viky 1")
    assert {frame.pixels.shape for frame in frames} == {shape}


@needs_genicam
def test_a_hardware_trigger_is_refused_by_a_camera_without_one(producer):
    with reading(camera(producer, TriggerMode.HARDWARE)) as items, pytest.raises(SourceLost, match="no trigger input"):
        first(items)


@pytest.mark.parametrize(("name", "red_at"), [("RG", (0, 0)), ("GR", (0, 1)), ("GB", (1, 0)), ("BG", (1, 1))])
def test_a_bayer_pattern_gives_the_right_colours_at_full_depth(name, red_at):
    mosaic = np.zeros((8, 10), np.uint16)  # Two columns are padding.
    mosaic[red_at[0] :: 2, red_at[1] :: 2] = 4000
    assert to_pixels(mosaic.ravel(), f"Bayer{name}12p", 8, 8)[3, 3].tolist() == [4000, 0, 0]


def test_usb_automatics_are_locked_and_those_that_stay_on_are_named():
    class Capture:  # No emulator of a USB camera exists. This one has no gain, and insists on its autofocus.
        def __init__(self):
            self.values = {cv2.CAP_PROP_AUTO_EXPOSURE: 3, cv2.CAP_PROP_AUTO_WB: 1, cv2.CAP_PROP_AUTOFOCUS: 1}

        def get(self, name):
            return self.values.get(name, -1)

        def set(self, name, value):
            taken = name not in (cv2.CAP_PROP_GAIN, cv2.CAP_PROP_AUTOFOCUS)
            self.values |= {name: value} if taken else {}
            return taken

    wanted = CameraSetup("usb", "USB 97", (1280, 720), "", 150, None, (4600,), 30)
    opened = UsbCamera(97, wanted).set_up(capture := Capture())
    assert (opened.setup, opened.refused, capture.values[cv2.CAP_PROP_AUTO_WB]) == (wanted, ("focus",), 0)


def test_a_usb_camera_that_is_not_there_says_so():
    with reading(camera("97")) as items, pytest.raises(SourceLost, match="USB camera 97 gives no pictures"):
        first(items)


def test_a_missing_library_gives_the_install_line(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    with pytest.raises(Refusal, match=r'pip install "ism-desktop\[basler\]"'):
        create_source(SourceChoice(SourceKind.BASLER), TriggerMode.EVERY, None)
