"""A verdict is about the part that was triggered, whatever a network camera does."""

import contextlib
import itertools
import time

import pytest

import ism_desktop
from ism_desktop.core.errors import Refusal
from ism_desktop.core.source_choice import SourceChoice
from ism_desktop.devices.simulator.plates import DefectKind, Simulation
from ism_desktop.storage.settings import StationSettings, changed
from tests.rigs.peers import H264Camera, MjpegCamera
from tests.support import stored_parts, wait_for

LINE = Simulation(60)
DELAY_MS = 250
KINDS = pytest.mark.parametrize("kind", [MjpegCamera, H264Camera])


def good(number):
    return LINE.part(number).pixels


def broken(number):
    return LINE.part(number, DefectKind.MISSING_HOLE).pixels


class Cell:
    """A camera, a station and its PLC. Each part that is shown is a new one."""

    def __init__(self, camera, plant, plc):
        self.camera, self.plant, self.plc, self._numbers = camera, plant, plc, itertools.count(1)
        plc.until(lambda report: report.ready)

    def show(self, part):
        self.camera.scene = part(next(self._numbers))

    def inspect(self, part):
        self.show(part)
        self.plc.set(self.plc.ENABLE)
        self.plc.pulse(0)
        return self.plc.collect()

    def until_one_passes(self):
        wait_for(lambda: self.plc.read().ready and self.inspect(good).ok, 60)


@pytest.fixture
def cell(wired, clocked, backend):
    with contextlib.ExitStack() as cameras:

        def build(kind, trigger="plc", delay_ms=DELAY_MS, **options):
            camera = cameras.enter_context(contextlib.closing(kind(good(0), rate=15, **options)))
            plant, plc = wired(None, trigger, trigger_delay_ms=delay_ms)
            plant.use(ism_desktop.load(clocked, backend=backend))
            plant.start(SourceChoice.parse(camera.address))
            return Cell(camera, plant, plc)

        yield build


@KINDS
@pytest.mark.parametrize("state", ["frozen", "looping"])
def test_a_dead_sensor_behind_a_running_clock_passes_nothing(cell, kind, state):
    line = cell(kind, clock=True)
    line.until_one_passes()
    line.camera.state = state
    assert [line.inspect(broken).fault for _ in range(6)] == [True] * 6
    line.camera.state = "live"
    line.until_one_passes()


@KINDS
def test_a_loop_in_which_good_parts_come_and_go_passes_nothing(cell, kind):
    line = cell(kind, clock=True, loop=30)
    for _ in range(4):
        line.until_one_passes()
    line.camera.state = "looping"
    assert [line.inspect(broken).ok for _ in range(8)] == [False] * 8


@KINDS
def test_on_a_late_stream_each_part_gets_its_own_verdict_once_the_delay_is_stated(cell, kind):
    line = cell(kind, delay_ms=300 + DELAY_MS, late_s=0.3)
    line.until_one_passes()
    results = [line.inspect(part) for part in (broken, good) * 4]
    assert not any(result.ok for result in results[::2])
    assert not any(result.ng for result in results[1::2])
    assert any(result.ok for result in results)


@KINDS
def test_a_stream_that_becomes_later_than_stated_gives_no_part_another_s_verdict(cell, kind):
    line = cell(kind)
    line.until_one_passes()
    line.camera.late_s = 0.7
    time.sleep(1)
    results = [line.inspect(part) for part in (broken, good) * 4]
    assert not any(result.ok for result in results[::2])
    assert not any(result.ng for result in results[1::2])


@pytest.mark.parametrize("trigger", ["plc", "key"])
def test_a_trigger_does_not_guess_a_network_camera_s_delay(wired, trigger):
    plant, _ = wired(None, trigger)
    with pytest.raises(Refusal, match="Measure the delay"):
        plant.start(SourceChoice.parse("rtsp://127.0.0.1:9/cam"))
    assert not plant.running


def test_a_delay_does_not_carry_over_to_another_network_camera():
    first, again, other = (SourceChoice.parse(f"rtsp://{each}") for each in ("a:b@host/1", "a:c@host/1", "host/2"))
    settings = changed(StationSettings(), {"source": first, "trigger_delay_ms": 400})
    assert [changed(settings, {"source": each}).trigger_delay_ms for each in (again, other)] == [400, 0]


def test_a_trigger_on_a_stream_of_repeats_does_not_wait_for_the_next_part(cell):
    line = cell(MjpegCamera, noise=False)
    line.plc.set(line.plc.ENABLE)
    line.show(broken)
    time.sleep(0.3)
    line.plc.pulse(0)
    time.sleep(0.7)
    line.show(good)
    assert not line.plc.collect().ok


def test_one_part_can_be_checked_twice_by_key_and_a_still_scene_is_no_alarm(cell):
    line = cell(MjpegCamera, "key")

    def passes():
        count = line.plant.line.next_number
        line.plant.trigger_by_hand()
        return stored_parts(count)[-1].verdict == "OK"

    wait_for(passes)
    time.sleep(2.5)
    wait_for(passes)
    assert not line.plant.signals().alarm


def test_a_still_scene_before_a_video_camera_is_no_alarm_and_a_wave_of_the_hand_lets_the_key_check_it_again(cell):
    line = cell(H264Camera, "key")
    time.sleep(3)
    assert (line.plant.signals().alarm, line.plant.signals().ready) == (False, True)
    line.plant.trigger_by_hand()
    assert "Wave a hand" in stored_parts(1)[0].reason
    for wave in (1, 2):
        line.camera.scene = good(0) // (wave + 1)
        time.sleep(0.3)
        line.camera.scene = good(0)
        line.plant.trigger_by_hand()
        assert "Wave a hand" not in stored_parts(1 + wave)[-1].reason


@KINDS
def test_a_dead_sensor_passes_nothing_where_every_frame_is_a_part(cell, kind):
    line = cell(kind, "every", clock=True)
    wait_for(lambda: line.show(good) or stored_parts(verdict="OK"), pause_s=0.2)
    line.camera.state = "frozen"
    time.sleep(1)
    passed = len(stored_parts(verdict="OK"))
    time.sleep(1.5)
    assert len(stored_parts(verdict="OK")) == passed
