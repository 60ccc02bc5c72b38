"""The PLC's trigger on a video camera, frame by frame on a clock of the test's own."""

import functools
import random
from types import SimpleNamespace

import pytest

from ism_desktop.core.imaging.geometry import resize
from ism_desktop.core.records import Coding, Frame
from ism_desktop.devices.simulator.plates import Simulation
from ism_desktop.station.line import InspectionContext
from ism_desktop.station.triggers import on_request
from ism_desktop.station.triggers.base import Timing
from tests.rigs.clock import HandClock

PERIOD_S, DELAY_S, PARTS = 0.04, 0.3, 8


@functools.cache
def picture(number):
    return resize(Simulation(90).part(number).pixels, (320, 240))


class Tickets:
    """Takes the line's place, and keeps the picture that each trigger was given."""

    def __init__(self):
        self.opened = []

    def open(self, context, deadline_s, tag):
        self.opened.append(SimpleNamespace(number=tag, inspection=None, frame=None, due=deadline_s))
        return self.opened[-1]

    def fill(self, ticket, frame):
        ticket.inspection = ticket.frame = frame

    def fail(self, ticket, reason):
        self.fill(ticket, Frame("", fault=reason))


def run(monkeypatch, chance, shown):
    """For each part, the part whose picture answered for it, or None. `shown` picks from those that were filmed."""
    clock, line, filmed = HandClock(monkeypatch, on_request), Tickets(), []
    trigger = on_request.ByPlc(line, SimpleNamespace(request=lambda at: None), InspectionContext(), Timing(1, DELAY_S))
    for part in range(PARTS + 1):
        for step in range(chance.randint(15, 30)):
            clock.now += PERIOD_S
            filmed.append(part)
            if part and step == 1:
                trigger.pull(part, "")
            coding, number = Coding.PREDICTED if len(filmed) % 12 else Coding.KEYFRAME, shown(filmed)
            trigger.see(Frame(str(number), picture(number), taken_at=clock.now, coding=coding, fresh_noise=False))
    return [int(each.frame.name) if each.frame and not each.frame.fault else None for each in line.opened]


@pytest.mark.parametrize("late", range(8))
def test_within_the_stated_delay_each_part_gets_its_own_picture(monkeypatch, late):
    answers = run(monkeypatch, random.Random(late), lambda filmed: filmed[max(0, len(filmed) - 1 - late)])
    assert answers == list(range(1, PARTS + 1))


@pytest.mark.parametrize("seed", range(30))
def test_no_part_that_comes_after_a_camera_has_frozen_or_begun_to_loop_gets_a_picture(monkeypatch, seed):
    chance, last_filmed = random.Random(seed), []
    dies, loop = chance.randint(45, 90), chance.choice([1, 2, 10, 45])

    def shown(filmed):
        last_filmed[:] = filmed[:dies][-1:]
        return filmed[-1] if len(filmed) <= dies else filmed[dies - loop + (len(filmed) - dies) % loop]

    answers, (last,) = run(monkeypatch, chance, shown), last_filmed
    assert answers[: last - 1] == list(range(1, last))
    assert answers[last:] == [None] * (PARTS - last)


@pytest.mark.parametrize("late", range(9, 45, 3))
@pytest.mark.parametrize("pause", [1, 3, 10])
def test_beyond_the_stated_delay_a_plc_that_waits_for_each_result_gets_no_other_part_s(monkeypatch, late, pause):
    clock, line, filmed = HandClock(monkeypatch, on_request), Tickets(), [0] * late
    source = SimpleNamespace(request=lambda at: None)
    trigger = on_request.ByPlc(line, source, InspectionContext(), Timing(1, DELAY_S))

    def film(part):
        clock.now += PERIOD_S
        filmed.append(part)
        seen = filmed[-1 - late]
        trigger.see(Frame(str(seen), picture(seen), taken_at=clock.now, coding=Coding.PREDICTED, fresh_noise=False))

    film(0)
    for part in range(1, PARTS + 1):
        trigger.pull(part, "")
        while not line.opened[-1].frame:
            film(part)
        for _ in range(pause):
            film(part)
    assert all(each.frame.fault or each.frame.name == str(each.number) for each in line.opened)
