from collections import Counter
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from benchmarks import line_trials
from ism_desktop.core.records import Frame
from ism_desktop.core.tracking.belt import learn_belt
from ism_desktop.core.tracking.tracker import PartTracker
from ism_desktop.devices.simulator.conveyor import STEP_PX, Conveyor
from ism_desktop.devices.simulator.plates import DefectKind, Exposure, Simulation, photograph
from tests.support import needs_shared

RANDOM = np.random.default_rng(0)


def scene(*boxes, light=1.0, shade=190):
    """A 200 x 120 belt, with bright boxes given as (centre x, centre y, width, height)."""
    pixels = np.full((120, 200), 70.0)
    for x, y, width, height in boxes:
        cv2.rectangle(
            pixels,
            (round(x - width / 2), round(y - height / 2)),
            (round(x + width / 2), round(y + height / 2)),
            shade,
            -1,
        )
    return (light * pixels + RANDOM.normal(0, 2, pixels.shape)).clip(0, 255).astype(np.uint8)


def part(x, y=60):
    return x, y, 40, 40


def arm(tip, x=100):
    return x, tip / 2, 30, tip


def events(scenes):
    tracker = PartTracker(learn_belt([scene() for _ in range(6)], good=[scene(part(100))]))
    frames = (Frame(str(number), pixels, taken_at=number / 30) for number, pixels in enumerate(scenes))
    return ["FAULT" if found.fault else "part" for frame in frames for found in tracker.see(frame)]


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
    result = line_trials.conveyor(None, None, 12)
    assert (result["counted"], result["each once, in order"], result["faults"]) == (12, True, 0)


def test_touching_plates_on_the_simulated_conveyor_are_a_fault():
    line = Conveyor(0, touching={3})
    tracker = PartTracker(learn_belt([line.frame(0, 0).pixels for _ in range(6)]))
    frames = (line.frame(run, run / 1000) for run in range(0, line.centred_at(4) + 200, STEP_PX))
    assert [bool(found.fault) for frame in frames for found in tracker.see(frame)] == [False, True, False]


@needs_shared
def test_bottles_put_down_by_hand_in_a_real_video_are_each_judged_once():
    kinds = {place: [event.split()[0] for event in found] for place, found in line_trials.video().items()}
    assert kinds == {"left": ["part"] * 3, "middle": ["part"] * 2, "right": ["part"] * 2}


PLATES = Simulation(7, jitter_px=0, jitter_degrees=0)


@cache
def plate_belt():
    line = Conveyor(0)
    return learn_belt([line.frame(0, 0).pixels for _ in range(6)], good=(PLATES.part(n).pixels for n in range(3)))


def plate_events(*rides):
    """Each ride is a plate and how far it is from the middle in each frame."""
    random, tracker = np.random.default_rng(1), PartTracker(plate_belt())
    scenes = [[(plate, along)] for plate, way in rides for along in way] + [[]] * 5
    frames = (
        Frame(
            plates[0][0].name if plates else "",
            photograph(plates, Exposure.drawn(random, 0.3)),
            taken_at=number / 30,
        )
        for number, plates in enumerate(scenes)
    )
    return ["FAULT" if found.fault else found.name for frame in frames for found in tracker.see(frame)]


THROUGH, IN_AND_BACK = range(-560, 580, 47), [*range(-550, 100, 50), *range(100, -600, -50)]


@pytest.mark.parametrize("defect", [None, *DefectKind])
def test_a_part_put_on_after_the_belt_backed_up_gets_its_own_verdict(defect):
    """With a defect it is even the same plate, in the same lane and at the same angle."""
    first, other = PLATES.plate(1), PLATES.plate(1 if defect else 2, defect)
    assert plate_events((first, IN_AND_BACK), (other, THROUGH)) == [first.name, other.name]


def test_a_part_that_was_backed_out_is_known_again_behind_a_new_one():
    first, other = PLATES.plate(1), PLATES.plate(2)
    assert plate_events((first, IN_AND_BACK), (other, THROUGH), (first, THROUGH)) == [first.name, other.name]


def test_a_part_that_is_swapped_for_one_with_a_small_defect_in_the_very_same_place_is_judged():
    def resting(speck):
        return [cv2.circle(scene(part(100)), (95, 55), 1, 190 - speck, cv2.FILLED) for _ in range(20)]

    hand = [scene(arm(90), (100, 60, 70, 60)) for _ in range(5)]
    assert events(resting(0) + hand + resting(0) + hand + resting(18)) == ["part", "part"]


def belt_coloured(plate):
    return replace(plate, colours=plate.colours * np.array([46 / 178, 50.6 / 182, 46 / 188], np.float32))


def test_a_belt_coloured_plate_is_a_fault_between_its_neighbours():
    plates = PLATES.plate(1), belt_coloured(PLATES.plate(2)), PLATES.plate(3)
    assert plate_events(*((plate, THROUGH) for plate in plates)) == [plates[0].name, "FAULT", plates[2].name]


@pytest.mark.parametrize("greys", [-14, -8, 8, 14])
@pytest.mark.parametrize("speed", [1, 7, 25])
def test_a_part_that_hardly_differs_from_the_belt_is_one_fault(greys, speed):
    assert events(scene(part(x), shade=70 + greys) for x in range(-40, 260, speed)) == ["FAULT"]


@pytest.mark.parametrize("side", [20, 10, 4, 2])
@pytest.mark.parametrize(("speed", "lane"), [(1, 60), (6, 12), (23, 60), (55, 100)])
def test_a_fragment_of_any_size_speed_and_lane_is_one_fault(side, speed, lane):
    assert events(scene((x, lane, side, side)) for x in range(-30, 290, speed)) == ["FAULT"]


def test_fragments_between_and_beside_parts_are_faults_and_cost_no_part_its_verdict():
    def passing(run):
        return scene(part(run), (run - 70, 60, 6, 6), part(run - 140), part(run - 280), (run - 280, 100, 16, 16))

    assert Counter(events(map(passing, range(-40, 540, 5)))) == {"part": 3, "FAULT": 2}


@pytest.mark.parametrize("speed", [45, 70, 110, 150, 190])
def test_a_part_that_moves_by_more_than_its_length_has_one_result(speed):
    for start in range(-speed - 20, -20, 9):
        assert len(events(scene(part(x)) for x in range(start, 220 + 2 * speed, speed))) == 1, start


def test_noise_dust_in_the_air_and_a_passing_shadow_are_no_faults():
    def shadowed(x):
        return (scene() * (1 - 0.2 * np.exp(-(((np.arange(200) - x) / 50) ** 2)))).astype(np.uint8)

    motes = [scene((*RANDOM.integers(10, 110, 2), 1, 1)) if number % 3 == 0 else scene() for number in range(300)]
    assert events([*motes, *map(shadowed, range(-100, 300, 4))]) == []


@pytest.mark.parametrize("shade", [0.8, 1.2, 1.35])
def test_each_plate_that_shows_only_in_patches_has_a_fault(shade):
    random, tracker = np.random.default_rng(0), PartTracker(plate_belt())
    for plate in map(belt_coloured, map(PLATES.plate, range(3))):
        shaded = replace(plate, colours=plate.colours * np.float32(shade))
        frames = (Frame("", photograph([(shaded, along)], Exposure.drawn(random, 0.3))) for along in THROUGH)
        assert {bool(found.fault) for frame in frames for found in tracker.see(frame)} == {True}


def test_a_quarter_of_a_plate_is_one_fault_between_its_neighbours():
    solid = PLATES.plate(2).solid.copy()
    solid[len(solid) // 2 :], solid[:, solid.shape[1] // 2 :] = 0, 0
    plates = PLATES.plate(1), replace(PLATES.plate(2), solid=solid), PLATES.plate(3)
    assert plate_events(*((plate, THROUGH) for plate in plates)) == [plates[0].name, "FAULT", plates[2].name]


def _woven(number):
    weave = cv2.GaussianBlur(np.random.default_rng(0).normal(0, 1, (120, 1000)), (0, 0), 2)
    return 70 + 3 / weave.std() * weave[:, 800 - 7 * number : 1000 - 7 * number]


ROWS, COLUMNS = np.mgrid[:120, :200]
EMPTY_BELTS = {
    "noisy": lambda _: RANDOM.normal(70, 12, ROWS.shape),
    "flickering": lambda _: 150 * RANDOM.uniform(0.75, 1.25) * (1 + RANDOM.uniform(-0.1, 0.1) * (COLUMNS / 100 - 1)),
    "banded by the mains": lambda number: 120 + 6 * np.sin((ROWS - 2 * number) / 6),
    "woven": _woven,
    "deeply shadowed": lambda number: 180 - 45 * np.exp(-(((COLUMNS + 100 - 4 * number) / 30) ** 2)),
}


@pytest.mark.parametrize("kind", EMPTY_BELTS)
def test_an_empty_belt_gives_no_result(kind):
    def picture(number):
        return (EMPTY_BELTS[kind](number) + RANDOM.normal(0, 2, ROWS.shape)).clip(0, 255).astype(np.uint8)

    good = cv2.rectangle(picture(0), (80, 40), (120, 80), 250, cv2.FILLED)
    tracker = PartTracker(learn_belt([picture(0) for _ in range(6)], good=[good]))
    assert [found for n in range(100) for found in tracker.see(Frame("", picture(n), taken_at=n / 30))] == []


def test_a_part_that_comes_in_by_a_corner_is_no_fragment():
    corner, nose = scene((1, 78, 4, 4)), scene((1, 52, 4, 56))
    assert events([corner, nose, *(scene((x, 52, 30, 56)) for x in range(0, 240, 8))]) == ["part"]


def test_a_part_with_glare_is_known_again_under_a_flickering_lamp():
    plate = Simulation(5).plate(135)
    assert plate_events(*[(plate, IN_AND_BACK)] * 8) == [plate.name]
