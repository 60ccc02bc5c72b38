import math
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image

from ism_desktop.core.imaging import overlay
from ism_desktop.core.records import Frame
from ism_desktop.devices.simulator.plates import DefectKind, Simulation
from ism_desktop.inspection.inspector import Inspector
from ism_desktop.storage.pictures import decode
from tests.support import CLEAR, encoded, margins

GOOD, STAINED = (Simulation(20).part(1, kind).pixels for kind in (None, DefectKind.STAIN))


def test_the_parts_that_other_tests_rely_on_lie_clear_of_the_limit(station, parts):
    good, bad = ([decode(file.read_bytes()) for file in pile.iterdir()] for pile in (parts.new_good, parts.new_bad))
    assert margins(station.inspector, [*good, GOOD]).max() < -CLEAR
    assert margins(station.inspector, [*bad, STAINED]).min() > CLEAR


def test_parts_as_they_come_are_mostly_judged_rightly_and_by_a_wide_margin(station):
    line = Simulation(22)
    good = margins(station.inspector, (line.part(number).pixels for number in range(40)))
    assert np.mean(good < 0) >= 0.85
    assert np.median(good) < -CLEAR
    for kind in DefectKind:
        bad = margins(station.inspector, (line.part(number, kind).pixels for number in range(5)))
        assert np.median(bad) > 2 * CLEAR, kind


def test_unseen_defects_are_rejected_at_the_right_spot(station, parts):
    for name, truth in parts.truth.items():
        result = station.inspect(parts.new_bad / name)
        assert result.verdict == "NG", name
        assert math.dist((result.spot.x, result.spot.y), (truth.x, truth.y)) < 50, name
        assert result.heat.scores.max() == pytest.approx(result.score, abs=1e-3)


def test_one_picture_has_one_score_however_it_is_saved(station, saved, tmp_path):
    grey = cv2.cvtColor(STAINED, cv2.COLOR_RGB2GRAY)
    image, deep = Image.fromarray(grey), grey.astype(np.uint16)
    forms = [image.convert(mode) for mode in ("L", "RGB", "RGBA", "P", "LA")]
    forms += [deep * 257, deep << 8, deep << 4, np.rint(deep * (4095 / 255)).astype(np.uint16), deep << 2]
    score = station.inspect(grey).score
    for form in forms:
        for kind in ("PNG", "TIFF"):
            (tmp_path / "picture").write_bytes(encoded(form, kind))
            assert station.inspect(tmp_path / "picture").score == score
    before_saving = saved[1].taught.inspector.inspect(Frame("", grey))
    assert before_saving.score == pytest.approx(score, abs=0.002 * before_saving.limit)


@pytest.mark.parametrize(("x", "y", "degrees"), [(0.03, 0, 0), (0, -0.03, 0), (0, 0, 4), (-0.02, 0.02, -3)])
def test_good_parts_that_lie_a_little_off_stay_ok(station, x, y, degrees):
    move = cv2.getRotationMatrix2D((320, 240), degrees, 1) + np.array([[0, 0, 640 * x], [0, 0, 480 * y]])
    centred = map(Simulation(21, jitter_px=0, jitter_degrees=0).part, range(5))
    moved = (cv2.warpAffine(part.pixels, move, (640, 480), borderMode=cv2.BORDER_REFLECT) for part in centred)
    assert np.median(margins(station.inspector, moved)) < 0


@pytest.mark.parametrize(
    "picture",
    [
        cv2.resize(GOOD[:80, :100], (640, 480)),
        cv2.warpAffine(GOOD, np.array([[1.0, 0, 320], [0, 1, 0]]), (640, 480), borderMode=cv2.BORDER_REPLICATE),
        np.zeros_like(GOOD),
        np.full_like(GOOD, 90),
        np.full_like(GOOD, 255),
    ],
    ids=["empty belt", "half in view", "black", "grey", "white"],
)
def test_no_part_or_half_a_part_is_never_ok(station, picture):
    assert station.inspect(picture).verdict == "NG"


def test_exposure_may_drift_but_a_failing_lamp_is_named(station):
    assert station.inspect(cv2.convertScaleAbs(GOOD, alpha=0.8)).verdict == "OK"
    dim = station.inspect(cv2.convertScaleAbs(GOOD, alpha=0.4))
    assert (dim.verdict, dim.reason) == ("NG", "Much darker than the good parts. Check the lamp.")


def test_a_picture_of_another_shape_is_a_fault_with_the_reason(station):
    result = station.inspect(GOOD[:360])
    assert result.verdict == "FAULT"
    assert "640 x 360, but this recipe was taught on 640 x 480" in result.reason


@pytest.mark.parametrize("array", [GOOD / 255, GOOD[..., :2], GOOD[:0], GOOD.ravel()])
def test_an_array_that_is_no_picture_is_a_fault(station, array):
    assert station.inspect(array).verdict == "FAULT"


@pytest.mark.parametrize("name", ["scale", "shared", "local", "match"])
def test_a_model_that_gives_nan_never_passes_a_part(station, name):
    recipe = station.inspector.recipe
    broken = getattr(recipe.model, name).copy()
    broken.flat[7] = np.nan
    inspector = Inspector(station.backend, replace(recipe, model=replace(recipe.model, **{name: broken})))
    assert inspector.inspect(Frame("", GOOD)).verdict == "FAULT"


def test_the_heat_map_has_one_scale_and_outlines_every_ng_and_no_ok(station):
    def outlined(inspection):
        return (overlay.draw(inspection).max(axis=2) < 10) & (inspection.frame.pixels.max(axis=2) > 100)

    good, stained = station.inspect(GOOD), station.inspect(STAINED)
    assert outlined(stained).any()
    assert not outlined(good).any()
    assert (overlay.draw(replace(good, limit=good.score + 100)) == GOOD).all()
    assert outlined(replace(stained, limit=stained.score)).any()
    assert not outlined(replace(stained, limit=stained.score + 0.001, verdict=good.verdict)).any()
