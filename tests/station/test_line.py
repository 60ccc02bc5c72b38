import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import wait_for

from ism_desktop.core.records import Frame
from ism_desktop.devices.simulation import DefectKind, Simulation
from ism_desktop.devices.sources import SourceLost
from ism_desktop.station import grabber
from ism_desktop.station.inspector import Inspector
from ism_desktop.station.line import Line, LineState
from ism_desktop.station.worker import Worker

GOOD, BAD = (Frame("", Simulation(20).part(1, kind).pixels) for kind in (None, DefectKind.CHIP))


class Scripted:
    """A source that follows one script for each time that it is opened. A step is a frame, an error or an event."""

    def __init__(self, *scripts, live=False):
        self.live, self._scripts = live, iter(scripts)

    def frames(self, stop):
        for step in next(self._scripts):
            if isinstance(step, Exception):
                raise step
            if isinstance(step, threading.Event):
                step.wait(30)
            else:
                yield step


@pytest.fixture
def start(station):
    lines = []

    def start_line(source):
        lines.append(Line(source, Inspector(station.backend, station.inspector.recipe)))
        return lines[-1]

    yield start_line
    for line in lines:
        line.stop()
        assert line.join(10)


def reaches(line, state):
    return wait_for(lambda: (status := line.status()).state is state and status)


def test_every_part_of_a_source_that_can_wait_is_judged_in_order(start):
    status = reaches(start(Scripted([GOOD, BAD, Frame("", fault="cut off")] * 10)), LineState.STOPPED)
    assert [point.verdict for point in status.trend] == ["OK", "NG", "FAULT"] * 10
    assert (status.counts, status.skipped) == ({"OK": 10, "NG": 10, "FAULT": 10}, 0)


def test_a_source_that_ends_with_a_fault_leaves_its_reason_on_show(start):
    assert reaches(start(Scripted([GOOD, Frame("", fault="cut off")])), LineState.STOPPED).fault == "cut off"


def test_two_threads_on_one_inspector_never_mix_up_their_parts(station):
    frames = [GOOD, BAD] * 10
    with ThreadPoolExecutor(2) as pool:
        assert [result.verdict for result in pool.map(station.inspector.inspect, frames)] == ["OK", "NG"] * 10


def test_a_camera_that_is_too_fast_has_its_frames_skipped_and_counted(start):
    status = reaches(start(Scripted([GOOD] * 500 + [BAD], live=True)), LineState.STOPPED)
    assert status.skipped > 0
    assert status.counts.total() + status.skipped == 501
    assert status.latest.verdict == "NG"


@pytest.mark.parametrize("error", [SourceLost("Check the cable."), RuntimeError("driver")])
def test_a_lost_source_is_one_fault_and_comes_back_by_itself(start, error):
    back = threading.Event()
    line = start(Scripted([GOOD, error], [error], [back, GOOD]))
    assert reaches(line, LineState.FAULT).fault
    back.set()
    assert [point.verdict for point in reaches(line, LineState.STOPPED).trend] == ["OK", "FAULT", "OK"]


def test_a_camera_that_hangs_does_not_go_on_showing_ok(start, monkeypatch):
    monkeypatch.setattr(grabber, "SILENCE_S", 0.3)
    release = threading.Event()
    line = start(Scripted([GOOD, release], live=True))
    assert "stopped answering" in reaches(line, LineState.FAULT).fault
    line.stop()
    assert line.status().state is LineState.STOPPED
    release.set()


def test_a_worker_reports_progress_can_be_cancelled_and_survives_failures():
    def endless(progress):
        while True:
            progress("Working", 1, 2)

    results = []
    worker = Worker("test", results.append)
    job = worker.submit(endless, results.append)
    wait_for(lambda: job.progress == ("Working", 1, 2))
    while worker.has_room:
        worker.submit(lambda _: "never", results.append)
    worker.submit(lambda _: "one too many", results.append)
    assert results.pop() == "The station is busy. Try again in a moment."
    worker.cancel()
    wait_for(lambda: worker.deliver() or not worker.jobs)
    worker.submit(lambda _: 1 / 0, results.append)
    worker.submit(lambda _: "done", results.append)
    wait_for(lambda: worker.deliver() or not worker.jobs)
    assert results == ["That failed (ZeroDivisionError). The log has the details.", "done"]
    worker.stop()
    assert worker.join(10)
