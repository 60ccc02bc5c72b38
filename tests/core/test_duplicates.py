import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from ism_desktop.core.imaging.duplicates import group_parts, likeness
from ism_desktop.core.method.folds import FOLDS, deal
from ism_desktop.core.method.sampling import choose_varied
from ism_desktop.devices.simulator.plates import Simulation


def photographed_again(pixels, random, gain=1.0):
    moved = np.roll(pixels, random.integers(-1, 2, 2), (0, 1))
    return (gain * moved + random.normal(0, 2, pixels.shape)).clip(0, 255).astype(np.uint8)


def grouped(pictures):
    return group_parts(np.array([likeness(picture) for picture in pictures]))


def test_different_parts_stay_apart_even_in_a_rigid_fixture():
    fixture = Simulation(0, jitter_px=0, jitter_degrees=0)
    assert len(set(grouped(fixture.part(number).pixels for number in range(30)))) == 30


def test_a_burst_and_a_second_exposure_count_as_their_part():
    random, pictures = np.random.default_rng(0), [Simulation(0).part(number).pixels for number in range(20)]
    burst = [photographed_again(pictures[0], random) for _ in range(30)]
    parts = grouped([*pictures, *burst, photographed_again(pictures[1], random, gain=0.6)])
    assert parts[20:].tolist() == [parts[0]] * 30 + [parts[1]]
    assert len(set(parts)) == 20


@given(st.lists(st.integers(1, 6), min_size=FOLDS, max_size=40))
def test_a_part_is_in_one_fold_and_the_folds_are_even(sizes):
    parts = np.repeat(np.arange(len(sizes)), sizes)
    folds = deal(parts)
    assert len(set(zip(parts, folds, strict=True))) == len(sizes)
    assert np.ptp(np.bincount(folds, minlength=FOLDS)) <= max(sizes)


def test_a_rare_look_and_an_added_batch_get_into_the_fit():
    summaries = np.random.default_rng(0).normal(size=(5000, 8)).astype(np.float32)
    summaries[:30] += 12
    batches = (np.arange(5000) >= 4970).astype(int)
    chosen = choose_varied(summaries, batches, np.ones(5000, bool), 256)
    assert len(chosen) == 256
    assert (chosen < 30).sum() >= 12
    assert batches[chosen].sum() == 30
