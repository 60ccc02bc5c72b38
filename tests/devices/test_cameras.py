"""Real drivers in their own processes, against loopback servers and the makers' emulators."""

import contextlib
import threading
import time
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np
import psutil
import pytest
from drivers import Hanging
from hypothesis import given
from hypothesis import strategies as st
from peers import HOST, MjpegCamera, free_port, running
from support import wait_for, write_parts

from ism_desktop.core import extras
from ism_desktop.core.camera import CameraSetup
from ism_desktop.core.errors import Refusal
from ism_desktop.core.records import Frame, clock
from ism_desktop.core.source_choice import SourceChoice, SourceKind, TriggerMode
from ism_desktop.devices.simulation import Simulation
from ism_desktop.devices.sources import Opened, SourceLost
from ism_desktop.devices.sources.basler import BaslerCamera
from ism_desktop.devices.sources.catalogue import create_source
from ism_desktop.devices.sources.freshness import Backlog, FreezeWatch
from ism_desktop.devices.sources.genicam import to_pixels
from ism_desktop.devices.sources.isolated import IsolatedCamera
from ism_desktop.devices.sources.usb import UsbCamera

PIXELS = Simulation(0).part(0).pixels
needs_pylon = pytest.mark.skipif(not find_spec("pypylon"), reason="pypylon is not installed")
needs_genicam = pytest.mark.skipif(not find_spec("harvesters"), reason="harvesters is not installed")


@pytest.fixture(autouse=True)
def emulated_basler(monkeypatch):
    monkeypatch.setenv("PYLON_CAMEMU", "2")


@contextlib.contextmanager
def reading(source):
    with contextlib.closing(source.frames(threading.Event())) as items:
        yield items


def camera(text, mode=TriggerMode.EVERY, wanted=None):
    return create_source(SourceChoice.parse(text), mode, None, wanted)


def first(items, kind=Frame):
    return next(item for item in items if isinstance(item, kind))


def drivers():
    return [child for child in psutil.Process().children() if "spawn_main" in " ".join(child.cmdline())]


@pytest.fixture
def mjpeg():
    with contextlib.closing(MjpegCamera(PIXELS)) as server:
        yield server


def test_a_still_scene_streams_in_rgb_and_is_not_frozen(mjpeg):
    with reading(camera(mjpeg.address.replace("//", "//admin:s3cret@"))) as items:
        opened, frames = first(items, Opened), [first(items) for _ in range(70)]
    assert (opened.setup.identity.split()[0], opened.setup.size) == (
        host := mjpeg.address.removesuffix("/video"),
        (640, 480),
    )
    assert "exposure" in opened.refused
    assert {frame.name for frame in frames} == {host}
    assert np.abs(frames[-1].pixels.astype(int) - PIXELS).mean() < 2
    assert not drivers()


def test_pictures_that_were_stuck_in_the_network_do_not_pass_for_new_ones(mjpeg):
    with reading(camera(mjpeg.address)) as items:
        first(items)
        mjpeg.state = "lagging"
        time.sleep(0.8)
        mjpeg.scene, changed_at = 255 - PIXELS, clock()
        time.sleep(0.1)
        mjpeg.state = "live"
        later = next(item for item in items if isinstance(item, Frame) and item.taken_at >= changed_at)
    assert later.pixels.mean() == pytest.approx(255 - PIXELS.mean(), abs=2)


@pytest.mark.parametrize(("state", "cause"), [("frozen", "frozen"), ("stalled", "Check its"), ("down", "no pictures")])
def test_a_camera_that_fails_says_how(mjpeg, state, cause):
    with reading(camera(mjpeg.address)) as items, pytest.raises(SourceLost, match=cause):
        first(items)
        mjpeg.state = state
        assert len(list(items)) < 5


@pytest.mark.parametrize("stamped", [False, True])
def test_a_link_that_is_slower_than_its_camera_is_known_to_fall_behind(stamped):
    backlog, now, jitter = Backlog(), 100.0, np.random.default_rng(0)
    for frame in range(2000):
        backlog.see(now := 100 + frame / 25 + jitter.uniform(0, 0.02), frame / 25 if stamped else None)
        assert backlog.seconds < 0.03
    for late in range(1, 76):
        backlog.see(now + late / 15, (frame + late) / 25 if stamped else None)
        assert backlog.seconds > late / 15 - late / 25 - 0.04
    assert backlog.hopeless


def test_a_camera_that_is_still_frozen_after_reconnecting_gives_no_picture(mjpeg):
    source, mjpeg.state, frames = camera(mjpeg.address), "frozen", []
    for _ in range(2):
        with reading(source) as items, pytest.raises(SourceLost, match="frozen"):
            frames.extend(item for item in items if isinstance(item, Frame))
    assert len(frames) == 1


def test_only_keyframes_tell_whether_a_compressed_stream_is_frozen():
    watch, other = FreezeWatch(), PIXELS ^ 1
    steps = [(PIXELS, True), (PIXELS, False), (other, True), (other, True), (PIXELS, False), (255 - PIXELS, False)]
    news = [watch.is_new(Frame("", pixels, keyframe=key)) for pixels, key in steps]
    assert news == [True, True, True, False, False, True]


def test_a_driver_that_never_returns_is_ended():
    with reading(IsolatedCamera(partial(Hanging))) as items, pytest.raises(SourceLost, match="stopped answering"):
        assert first(items).pixels.shape == (4, 4)
        assert drivers()
        list(items)
    assert not drivers()


def test_rtsp_with_a_password_through_a_real_server(tmp_path):
    port = free_port()
    others = "".join(f"{name}: false\n" for name in ("rtmp", "hls", "webrtc", "srt"))
    login = "authInternalUsers: [{user: admin, pass: s3cret, permissions: [{action: read}, {action: publish}]}]\n"
    (tmp_path / "m.yml").write_text(
        f"rtspAddress: {HOST}:{port}\nrtspTransports: [tcp]\n{others}{login}paths:\n  cam:\n"
    )
    address = f"rtsp://admin:s3cret@{HOST}:{port}/cam"
    feed = (
        "-re -f lavfi -i testsrc=size=320x240:rate=25 -c:v libx264 -tune zerolatency -g 10 -f rtsp -rtsp_transport tcp"
    )

    def some_frames():
        with contextlib.suppress(SourceLost), reading(camera(address)) as items:
            return [first(items) for _ in range(25)]

    with running("mediamtx", "m.yml", port=port, cwd=tmp_path), running("ffmpeg", *feed.split(), address):
        frames = wait_for(some_frames)
        with reading(camera(address.replace("s3cret", "wr0ng"))) as items, pytest.raises(SourceLost) as refusal:
            first(items)
    assert {frame.pixels.shape for frame in frames} == {(240, 320, 3)}
    assert {frame.keyframe for frame in frames} == {True, False}
    assert frames[-1].taken_at - frames[5].taken_at == pytest.approx(19 / 25, abs=0.6)
    assert "wr0ng" not in str(refusal.value)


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
