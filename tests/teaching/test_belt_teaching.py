from dataclasses import replace

import numpy as np
import pytest

import ism_desktop
from ism_desktop import Box, Refusal
from ism_desktop.core.recipe import TrainingSet
from ism_desktop.devices.simulator.plates import Exposure, Simulation, photograph
from ism_desktop.storage.captures import keep_capture
from ism_desktop.teaching.features import plan_belt, plan_trigger

PLATES = Simulation(7)


def pictures(shade):
    """Plates with their colours multiplied by `shade`, or for None the empty belt. At 0.25 they match the belt."""
    random = np.random.default_rng(0 if shade is None else 1)
    for plate in map(PLATES.plate, range(6 if shade is None else 12)):
        plates = [] if shade is None else [(replace(plate, colours=plate.colours * np.float32(shade)), 0)]
        yield photograph(plates, Exposure.drawn(random, flicker=0.3))


@pytest.mark.parametrize(("shade", "zone"), [(0.25, None), (0.33, None), (1, Box(0, 0, 80, 480))])
def test_a_part_that_the_trigger_could_not_find_is_refused(shade, zone, tmp_path):
    with pytest.raises(Refusal, match="the automatic trigger would miss it"):
        ism_desktop.teach(tmp_path / "recipe", list(pictures(shade)), empty=list(pictures(None)), zone=zone)
    assert not list(tmp_path.glob("recipe/**/recipe.json"))


def test_a_dark_part_that_still_stands_out_is_accepted():
    good, empty = (tuple(keep_capture("plate", pixels) for pixels in pictures(shade)) for shade in (0.45, None))
    assert plan_trigger(TrainingSet(good=good, empty=empty)).part_area == pytest.approx(4200, rel=0.1)


def test_a_version_that_was_saved_with_such_a_part_can_still_be_recalibrated(recipe, backend):
    folder = ism_desktop.load(recipe, backend=backend).folder
    stored, training_set = folder.load(1), folder.load_training_set(1)
    training_set = replace(training_set, good=training_set.good[:12], bad=(), empty=training_set.good[12:18])
    other_scores = tuple(2 * score for score in stored.settings.probe_scores)
    settings = replace(stored.settings, belt=plan_belt(training_set), probe_scores=other_scores)
    folder.save(replace(stored, settings=settings), training_set)
    opened = ism_desktop.load(recipe, backend=backend)
    assert (opened.recalibrated, opened.inspector.recipe.settings.belt) == (True, settings.belt)
