import re
from dataclasses import replace

import cv2
import pytest

import ism_desktop
from ism_desktop import Verdict
from ism_desktop.devices.simulator.plates import Simulation
from tests.rigs.scattered import plate, scattered, with_neighbour, with_piece
from tests.support import CLEAR, margins

LINE = Simulation(3)


def on_the_belt(number):
    return scattered(plate(LINE, number), number, furnished=True)


@pytest.fixture(scope="module")
def aligned(backend, tmp_path_factory):
    folder = tmp_path_factory.mktemp("recipes") / "aligned"
    ism_desktop.teach(folder, [on_the_belt(number) for number in range(30)], align=True)
    return ism_desktop.load(folder, backend=backend)


@pytest.fixture(scope="module")
def unseen():
    return [on_the_belt(number) for number in range(30, 42)]


def test_good_parts_pass_beside_their_shadow_a_rail_and_a_mark(aligned, unseen):
    verdicts = [inspection.verdict for inspection in aligned.inspect_each(unseen)]
    assert Verdict.FAULT not in verdicts
    assert verdicts.count(Verdict.NG) <= 1


@pytest.mark.parametrize(("radius_px", "greys", "gap_px"), [(8, 60, 120), (18, -25, 90), (22, 60, 10), (36, 40, 130)])
def test_a_part_with_a_loose_piece_beside_it_is_not_ok(aligned, unseen, radius_px, greys, gap_px):
    for seed, pixels in enumerate(unseen[:4]):
        assert aligned.inspect(with_piece(pixels, seed, radius_px, greys, gap_px)[0]).verdict is not Verdict.OK


def test_the_fault_says_where_the_piece_is(aligned, unseen):
    pixels, place = with_piece(unseen[0], 0, 10, 60, 150)
    reason = aligned.inspect(pixels).reason
    assert [int(number) for number in re.findall(r"\d+", reason)] == pytest.approx(place, abs=12)


@pytest.mark.parametrize("share", [0.05, 0.2])
def test_a_part_with_another_partly_in_view_is_not_ok(aligned, unseen, share):
    for pixels in unseen[:4]:
        assert aligned.inspect(with_neighbour(pixels, plate(LINE, 99), share)).verdict is not Verdict.OK


def test_a_defect_stays_ng_beside_a_loose_piece(aligned):
    marked = plate(LINE, 50)
    for left in range(70, 140, 14):
        cv2.line(marked, (left, 100), (left + 20, 180), (200, 30, 20, 255), 4)
    alone = scattered(marked, 50, furnished=True)
    assert margins(aligned.inspector, [alone])[0] > CLEAR
    verdicts = [aligned.inspect(pixels).verdict for pixels in (alone, with_piece(alone, 0, 10, 60, 150)[0])]
    assert verdicts == [Verdict.NG, Verdict.NG]


def test_a_version_that_was_saved_without_its_surroundings_learns_them_when_opened(aligned, unseen, backend):
    folder, stored = aligned.folder, aligned.inspector.recipe
    bare = replace(stored.settings, quality=None, surroundings=None)
    folder.save(replace(stored, settings=bare), folder.load_training_set(1))
    opened = ism_desktop.load(folder.path, backend=backend)
    assert (opened.version, opened.inspect(unseen[0]).verdict) == (2, Verdict.OK)
    assert opened.inspect(with_piece(unseen[0], 0, 10, 60, 150)[0]).verdict is Verdict.FAULT
