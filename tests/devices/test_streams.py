"""Network cameras on loopback, read by the real driver in its own process."""

import contextlib
import time
from functools import partial

import numpy as np
import psutil
import pytest

from ism_desktop.core.records import Coding, Frame, clock
from ism_desktop.devices.simulator.plates import Simulation
from ism_desktop.devices.sources import Opened, SourceLost
from ism_desktop.devices.sources.cameras.isolated import IsolatedCamera
from ism_desktop.devices.sources.cameras.latency import StreamLag
from ism_desktop.devices.sources.repeats import FreezeWatch
from tests.rigs.drivers import Hanging
from tests.rigs.frames import camera, first, reading
from tests.rigs.peers import HOST, MjpegCamera, free_port, running
from tests.support import wait_for

PIXELS = Simulation(0).part(0).pixels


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
    lag, now, jitter = StreamLag(), 100.0, np.random.default_rng(0)
    for frame in range(2000):
        lag.see(now := 100 + frame / 25 + jitter.uniform(0, 0.02), frame / 25 if stamped else None)
        assert lag.seconds < 0.03
    for late in range(1, 76):
        lag.see(now + late / 15, (frame + late) / 25 if stamped else None)
        assert lag.seconds > late / 15 - late / 25 - 0.04
    assert lag.hopeless


def test_a_camera_that_is_still_frozen_after_reconnecting_gives_no_picture(mjpeg):
    source, mjpeg.state, frames = camera(mjpeg.address), "frozen", []
    for _ in range(2):
        with reading(source) as items, pytest.raises(SourceLost, match="frozen"):
            frames.extend(item for item in items if isinstance(item, Frame))
    assert len(frames) == 1


def test_only_keyframes_tell_whether_a_compressed_stream_is_frozen():
    watch, other = FreezeWatch(), PIXELS ^ 1
    steps = [(PIXELS, True), (PIXELS, False), (other, True), (other, True), (PIXELS, False), (255 - PIXELS, False)]
    frames = (Frame("", pixels, coding=Coding.KEYFRAME if key else Coding.PREDICTED) for pixels, key in steps)
    news = [watch.vet(frame) is not None for frame in frames]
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
    assert {frame.coding for frame in frames} == {Coding.KEYFRAME, Coding.PREDICTED}
    assert frames[-1].taken_at - frames[5].taken_at == pytest.approx(19 / 25, abs=0.6)
    assert "wr0ng" not in str(refusal.value)
