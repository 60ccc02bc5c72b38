"""The line and its triggers, on scripted sources."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from ism_desktop.core.records import Frame, clock
from ism_desktop.core.tracking.belt import learn_belt
from ism_desktop.devices.simulator.conveyor import Conveyor
from ism_desktop.devices.simulator.plates import DefectKind, Simulation
from ism_desktop.devices.sources import SourceLost
from ism_desktop.inspection.inspector import Inspector
from ism_desktop.station import acquisition as acquisitions
from ism_desktop.station.acquisition import Acquisition
from ism_desktop.station.line import InspectionContext, Line
from ism_desktop.station.triggers import streaming
from ism_desktop.station.triggers.base import Timing, Trigger
from ism_desktop.station.triggers.on_request import ByPlc
from ism_desktop.station.triggers.streaming import Automatic, EveryFrame
from tests.rigs.clock import HandClock
from tests.support import wait_for

GOOD, BAD = (Frame("", Simulation(20).part(1, kind).pixels) for kind in (None, DefectKind.CHIP))


class Scripted:
    """A source that follows one script for each time that it is opened. A step is a frame, an error or an event."""

    def __init__(self, *scripts, live=False):
        self.live, self._scripts = live, iter(scripts)

    def request(self, at):
        pass

    def frames(self, stop):
        for step in next(self._scripts):
            if isinstance(step, Exception):
                raise step
            if isinstance(step, threading.Event):
                step.wait(30)
            else:
                yield step


class Rig:
    def __init__(self, inspector):
        self.inspector, self.results, self.notes = inspector, [], []
        self.line = Line(7, lambda ticket, inspection: self.results.append(ticket.as_part(inspection, "")))

    def trigger(self, kind, source=None, deadline_s=30, delay_s=0):
        return kind(
            self.line, source or Scripted(live=True), InspectionContext(self.inspector), Timing(deadline_s, delay_s)
        )

    def acquisition(self, kind, source):
        return Acquisition(self.trigger(kind, source), lambda event, _: self.notes.append(event))

    def verdicts(self, acquisition=None):
        wait_for(lambda: not (acquisition and acquisition.running) and not self.line.busy)
        assert [part.number for part in self.results] == list(range(7, self.line.next_number))
        return [part.verdict for part in self.results]


@pytest.fixture
def rig(station):
    rig = Rig(Inspector(station.backend, station.inspector.recipe))
    yield rig
    assert rig.line.close(10)


def test_every_part_of_a_source_that_can_wait_is_judged_in_order(rig):
    acquisition = rig.acquisition(EveryFrame, Scripted([GOOD, BAD, Frame("", fault="cut off")] * 10))
    assert (rig.verdicts(acquisition), acquisition.trigger.skipped) == (["OK", "NG", "FAULT"] * 10, 0)


def test_two_threads_on_one_inspector_never_mix_up_their_parts(station):
    frames = [GOOD, BAD] * 10
    with ThreadPoolExecutor(2) as pool:
        assert [result.verdict for result in pool.map(station.inspector.inspect, frames)] == ["OK", "NG"] * 10


def test_a_camera_that_is_too_fast_has_its_frames_skipped_and_counted(rig):
    acquisition = rig.acquisition(EveryFrame, Scripted([GOOD] * 500 + [BAD], live=True))
    verdicts = rig.verdicts(acquisition)
    assert acquisition.trigger.skipped > 0
    assert (len(verdicts) + acquisition.trigger.skipped, verdicts[-1]) == (501, "NG")


@pytest.mark.parametrize("error", [SourceLost("Check the cable."), RuntimeError("driver")])
def test_a_lost_camera_is_one_fault_and_comes_back_by_itself(rig, error):
    back = threading.Event()
    acquisition = rig.acquisition(EveryFrame, Scripted([GOOD, error], [error], [back, GOOD], live=True))
    wait_for(lambda: acquisition.fault)
    assert not acquisition.well
    back.set()
    assert (rig.verdicts(acquisition), rig.notes) == (["OK", "FAULT", "OK"], ["source lost", "source back"])


def test_a_lost_folder_is_shown_but_is_no_part(rig):
    acquisition = rig.acquisition(EveryFrame, Scripted([GOOD, SourceLost("gone")], [GOOD]))
    assert (rig.verdicts(acquisition), rig.notes) == (["OK", "OK"], ["source lost", "source back"])


def test_a_camera_that_falls_silent_is_a_fault(rig, monkeypatch):
    monkeypatch.setattr(acquisitions, "SILENCE_S", 0.3)
    release = threading.Event()
    acquisition = rig.acquisition(EveryFrame, Scripted([GOOD, release], live=True))
    assert "not answering" in wait_for(lambda: acquisition.fault)
    release.set()


def test_a_gap_in_the_pictures_is_a_fault_and_a_resting_part_is_not_judged_again(rig, monkeypatch):
    line, time = Conveyor(0), HandClock(monkeypatch, streaming)
    belt = learn_belt([line.frame(0, 0).pixels for _ in range(6)])
    trigger = Automatic(rig.line, Scripted(live=True), InspectionContext(rig.inspector), Timing(30), belt)
    frames = [line.frame(line.centred_at(1), number / 10) for number in range(20)]
    for number, frame in enumerate(frames):
        trigger.see(frame)
        time.now += 0.7 if number == 9 else 0.1
    assert rig.verdicts() == ["OK", "FAULT"]


def test_wired_triggers_that_come_too_fast_are_overruns_and_inherit_no_pass(rig):
    trigger = rig.trigger(Trigger)
    for number in range(300):
        trigger.see(replace(BAD if number % 2 else GOOD, name=str(number)))
        if number % 50 == 0:
            wait_for(lambda: not rig.line.busy)
    verdicts = rig.verdicts()
    assert (len(verdicts), set(verdicts)) == (300, {"OK", "NG", "FAULT"})
    assert all(verdict in ("FAULT", "NG" if number % 2 else "OK") for number, verdict in enumerate(verdicts))
    assert all("Overrun" in part.reason for part in rig.results if part.verdict == "FAULT")


def test_a_trigger_takes_only_a_picture_from_after_itself_and_its_delay(rig):
    trigger, before = rig.trigger(ByPlc, delay_s=5), clock()
    assert trigger.pull(55, "") == (7, True)
    assert (trigger.armed, trigger.pull(56, "")) == (False, (8, False))
    for frame, taken_at in ((GOOD, before), (GOOD, before + 4), (BAD, clock() + 5), (GOOD, clock() + 6)):
        trigger.see(replace(frame, taken_at=taken_at))
    assert (rig.verdicts(), [part.tag for part in rig.results]) == (["NG", "FAULT"], [55, 56])


def test_a_trigger_that_goes_unanswered_is_a_fault_at_its_deadline(rig):
    trigger = rig.trigger(ByPlc, deadline_s=0.1)
    trigger.pull(0, "")
    assert rig.verdicts() == ["FAULT"]
    trigger.see(replace(GOOD, taken_at=clock()))
    assert (rig.verdicts(), trigger.armed) == (["FAULT"], True)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
@pytest.mark.parametrize("failure", ["hangs", "dies"])
def test_an_inspection_that_hangs_or_dies_is_a_fault_and_the_next_part_is_judged(rig, failure):
    release, scorer = threading.Event(), rig.inspector.scorer
    rig.inspector.scorer = lambda pixels: release.wait(30) and scorer(pixels) if failure == "hangs" else sys.exit()
    rig.line.hung_s, trigger = 1, rig.trigger(Trigger)
    trigger.see(GOOD)
    assert rig.verdicts() == ["FAULT"]
    rig.line.hung_s = 30
    trigger.see(GOOD)
    assert rig.verdicts() == ["FAULT", "OK"]
    release.set()
    assert rig.line.close(10)
    assert len(rig.results) == 2
