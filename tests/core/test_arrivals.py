import cv2
import numpy as np
import pytest
import trials
from support import needs_shared

from ism_desktop.core.arrivals import Arrivals
from ism_desktop.core.belt import learn_belt
from ism_desktop.core.records import Frame
from ism_desktop.devices.conveyor import STEP_PX, Conveyor

RANDOM = np.random.default_rng(0)


def scene(*boxes, light=1.0):
    """A 200 x 120 belt, with bright boxes given as (centre x, centre y, width, height)."""
    pixels = np.full((120, 200), 70.0)
    for x, y, width, height in boxes:
        cv2.rectangle(
            pixels,
            (round(x - width / 2), round(y - height / 2)),
            (round(x + width / 2), round(y + height / 2)),
            190,
            -1,
        )
    return (light * pixels + RANDOM.normal(0, 2, pixels.shape)).clip(0, 255).astype(np.uint8)


def part(x, y=60):
    return x, y, 40, 40


def arm(tip, x=100):
    return x, tip / 2, 30, tip


def events(scenes):
    arrivals = Arrivals(learn_belt([scene() for _ in range(6)], good=[scene(part(100))]))
    frames = (Frame(str(number), pixels, taken_at=number / 30) for number, pixels in enumerate(scenes))
    return ["FAULT" if found.fault else "part" for frame in frames for found in arrivals.see(frame)]


def belt(runs, *offsets):
    return [scene(*(part(run - offset) for offset in offsets)) for run in runs]


def test_the_empty_belt_is_ignored_whatever_the_lamp_does():
    assert events(scene(light=light) for light in [*np.linspace(1, 0.6, 50), 1.3, 1.3, 0.8]) == []


@pytest.mark.parametrize("speed", [0.4, 3, 17, 30])
def test_each_part_is_judged_once_at_any_speed(speed):
    assert events(belt(np.arange(-40, 400, speed), 0, 75, 150)) == ["part"] * 3


@pytest.mark.parametrize("stop_at", [30, 90, 98, 100, 104, 190])
def test_a_belt_that_stops_anywhere_counts_its_part_once(stop_at):
    assert events(belt([*range(-40, stop_at, 4), *[stop_at] * 200, *range(stop_at, 260, 4)], 0)) == ["part"]


@pytest.mark.parametrize(("turn_at", "back_to"), [(80, -40), (110, 60), (110, -40), (420, 300), (420, -40)])
def test_a_belt_that_backs_up_counts_no_part_twice(turn_at, back_to):
    runs = [*range(-40, turn_at, 5), *range(turn_at, back_to, -5), *range(back_to, 560, 5)]
    assert events(belt(runs, 0, 90, 180, 270)) == ["part"] * 4


def test_another_part_that_takes_the_place_of_one_that_was_backed_out_is_judged():
    runs = [*range(-40, 120, 5), *range(120, -40, -5)]
    assert events([*belt(runs, 0), *(scene(part(x, 66)) for x in range(-40, 260, 5))]) == ["part", "part"]


def test_touching_parts_are_a_fault_in_their_turn():
    assert events(belt(range(-40, 480, 5), 0, 80, 119, 200)) == ["part", "FAULT", "part"]


def test_parts_that_come_nose_to_tail_without_end_go_on_being_faults():
    chain = [scene((100, 60, 400, 20), *(part(run % 50 + x) for x in range(-50, 250, 50))) for run in range(0, 1400, 4)]
    assert events(chain) == ["FAULT"] * 2


def test_a_hand_and_a_part_half_out_of_view_are_faults():
    assert events([*(scene(arm(tip)) for tip in [*range(5, 110, 6), *range(110, 0, -6)]), scene()]) == ["FAULT"]
    assert events(scene(part(x, 5)) for x in range(-40, 260, 5)) == ["FAULT"]


def test_parts_put_down_by_hand_are_judged_at_rest_and_the_hand_is_no_fault():
    def visit(x):
        down = [scene(arm(y - 15, x), part(x, y)) for y in range(20, 61, 4)]
        away = [scene(arm(tip, x), part(x)) for tip in range(45, 0, -4)]
        return [*down, *away, *[scene(part(x)) for _ in range(20)], *away[::-1], *down[::-1], scene(arm(8, x)), scene()]

    assert events(visit(100) + visit(100) + visit(112)) == ["part"] * 3


def test_a_part_that_is_swapped_under_a_hand_is_judged_and_one_that_is_only_touched_is_not():
    def hand(x):
        return [scene(arm(90), (100, 60, 70, 60)) for _ in range(5)] + [scene(part(x)) for _ in range(20)]

    assert events([scene(part(100)) for _ in range(20)] + hand(100) + hand(104)) == ["part", "part"]


def test_the_simulated_conveyor_is_counted_right_through_stops_and_reversals():
    result = trials.conveyor(None, None, 12)
    assert (result["counted"], result["each once, in order"], result["faults"]) == (12, True, 0)


def test_touching_plates_on_the_simulated_conveyor_are_a_fault():
    line = Conveyor(0, touching={3})
    arrivals = Arrivals(learn_belt([line.frame(0, 0).pixels for _ in range(6)]))
    frames = (line.frame(run, run / 1000) for run in range(0, line.centred_at(4) + 200, STEP_PX))
    assert [bool(found.fault) for frame in frames for found in arrivals.see(frame)] == [False, True, False]


@needs_shared
def test_bottles_put_down_by_hand_in_a_real_video_are_each_judged_once():
    kinds = {place: [event.split()[0] for event in found] for place, found in trials.video().items()}
    assert kinds == {"left": ["part"] * 3, "middle": ["part"] * 2, "right": ["part"] * 2}
