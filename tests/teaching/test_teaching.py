import math
import shutil
from dataclasses import replace

import cv2
import numpy as np
import pytest

import ism_desktop
from ism_desktop import Box, LimitRule, Refusal
from ism_desktop.core.errors import Cancelled
from ism_desktop.core.method import tuning
from ism_desktop.core.progress import silent
from ism_desktop.core.recipe import TrainingSet
from ism_desktop.core.records import Frame, Spot
from ism_desktop.devices.simulator.plates import DefectKind, Simulation
from ism_desktop.evaluation.outcomes import inspect_known
from ism_desktop.teaching import advice, good_parts, training_sets
from ism_desktop.teaching.assessment import score_all
from ism_desktop.teaching.teacher import Teacher
from tests.support import CLEAR, SHARED, margins, needs_shared, save, tarnished, write_parts

LINE = Simulation(30)


def verdicts(saved, pictures):
    return [str(saved.taught.inspector.inspect(Frame("", pixels)).verdict) for pixels in pictures]


def pictures(count, kind=None, start=0, line=LINE):
    return [line.part(start + number, kind).pixels for number in range(count)]


@pytest.fixture(scope="module")
def teacher(backend):
    return Teacher(backend)


@pytest.fixture
def training_set(saved):
    return saved[1].taught.training_set


def test_without_defects_the_bound_holds_and_escapes_are_unknown(teacher, training_set):
    taught = teacher.teach(replace(training_set, bad=()))
    summary = taught.recipe.settings.summary
    rejected = [taught.inspector.inspect(Frame("", pixels)).verdict != "OK" for pixels in pictures(200)]
    assert np.mean(rejected) <= summary.false_rejects.bound < 0.15
    assert advice.outcome(taught)[-1] == "Defects missed (escapes): not known yet."


def test_a_click_reads_no_good_part_again_and_equals_a_fresh_teaching(teacher, training_set, saved):
    teacher.preview(replace(training_set, bad=training_set.bad[:4]))
    stages = set()
    clicked = teacher.preview(training_set, lambda stage, *_: stages.add(stage))
    assert stages == {"Reading defects", "Checking left-out defects"}
    assert clicked.recipe.settings.limit == pytest.approx(saved[1].taught.recipe.settings.limit, rel=0.01)


def test_left_out_scores_are_the_same_from_kept_products_and_from_the_network(teacher, training_set):
    good = teacher._good_parts(training_set, silent)
    defects = teacher._defects(good, training_set.bad, silent).clicked
    (validation,) = tuning.try_choices(good.sample.left_out, defects, [tuning.PRIOR])
    unsampled = replace(good, sample=replace(good.sample, pictures=good.sample.pictures[:0]))
    through_network = score_all(teacher.backend, unsampled, replace(validation, good=np.empty(0)), {}, silent).scores
    assert through_network == pytest.approx(validation.good, abs=0.1)


def test_a_defect_is_not_scored_by_a_model_that_knows_it(teacher, training_set, tmp_path):
    (plain,), _ = training_sets.gather([save(tmp_path / "good really.png", pictures(1)[0])])
    taught = teacher.teach(replace(training_set, bad=(*training_set.bad, replace(plain, clicks=(Spot(200, 300),)))))
    *defects, good_really = taught.defect_scores - taught.inspector.limit
    assert good_really < -CLEAR < CLEAR < min(defects)
    assert [example.name for example in taught.missed] == ["good really.png"]
    assert taught.recipe.settings.summary.escapes.wrong == 1
    assert "hard to tell from good parts; add more like them: good really.png" in advice.warnings(taught)[-1]


def test_a_picture_without_a_click_teaches_its_most_unusual_spot(teacher, training_set):
    dent = next(example for example in training_set.bad if example.name == "dent.png")
    clicked, unclicked, elsewhere = (
        teacher.preview(replace(training_set, bad=(replace(dent, clicks=clicks),))).recipe.model.match
        for clicks in (dent.clicks, (), (Spot(20, 20),))
    )
    assert np.corrcoef(clicked, unclicked)[0, 1] > 0.9 > np.corrcoef(clicked, elsewhere)[0, 1]


def test_a_faint_defect_can_be_taught_and_other_kinds_are_still_caught(teacher, training_set, tmp_path):
    def blemished(number, x, y):
        blot = cv2.GaussianBlur(cv2.circle(np.zeros((480, 640), np.float32), (x, y), 9, 0.1, cv2.FILLED), (0, 0), 2)
        return (LINE.part(number).pixels * (1 - blot[..., None])).astype(np.uint8)

    faint = [blemished(number, 190 + number, 240) for number in range(22)]
    examples, _ = training_sets.gather([write_parts(tmp_path / "faint", faint[:2])])
    clicked = tuple(replace(example, clicks=(Spot(190, 240),)) for example in examples)
    before, after = (teacher.teach(replace(training_set, bad=bad)).inspector for bad in ((), clicked))
    assert margins(after, faint[:2]).min() > CLEAR
    untaught, taught = margins(before, faint[2:]), margins(after, faint[2:])
    assert np.quantile(untaught, 0.25) < CLEAR < np.quantile(taught, 0.25)
    assert np.median(taught - untaught) > 2 * CLEAR
    for kind in DefectKind:
        others = pictures(4, kind, start=50)
        now = margins(after, others)
        assert np.median(now) > 0, kind
        assert np.median(now - margins(before, others)) > -2 * CLEAR, kind


def test_cross_validation_leaves_a_prior_that_plainly_loses_and_keeps_defects_out_of_its_own_check(
    teacher, training_set, tmp_path, monkeypatch
):
    examples, _ = training_sets.gather([write_parts(tmp_path / "dents", pictures(7, DefectKind.DENT))])
    deaf = tuning.Hyperparameters(match_weight=-3)
    monkeypatch.setattr(tuning, "PRIOR", deaf)
    monkeypatch.setattr(tuning, "_SUBSPACES", (deaf,))
    monkeypatch.setattr(tuning, "_MATCH_WEIGHTS", (-3, 0.6))
    tuned_on, real_tune = [], tuning.tune
    monkeypatch.setattr(
        tuning, "tune", lambda good, defects, _: tuned_on.append(len(defects)) or real_tune(good, defects)
    )
    summary = teacher.teach(replace(training_set, bad=tuple(examples))).recipe.settings.summary
    assert summary.choice["match_weight"] == 0.6
    assert sorted(tuned_on) == [5, 5, 6, 6, 6]
    assert (
        teacher.teach(replace(training_set, bad=tuple(examples[:3]))).recipe.settings.summary.choice["match_weight"]
        == -3
    )


def test_a_burst_of_one_part_is_too_few(tmp_path):
    random, (pixels,) = np.random.default_rng(0), pictures(1)
    burst = ((pixels + random.normal(0, 2, pixels.shape)).clip(0, 255).astype(np.uint8) for _ in range(25))
    with pytest.raises(Refusal, match="the 25 pictures show only 1"):
        ism_desktop.teach(tmp_path / "recipe", write_parts(tmp_path / "burst", burst))
    assert not (tmp_path / "recipe").exists()


def test_a_defect_among_the_good_pictures_is_named_and_does_not_blind_the_recipe(tmp_path):
    save(write_parts(tmp_path / "good", pictures(20)) / "oops.png", LINE.part(99, DefectKind.MISSING_HOLE).pixels)
    saved = ism_desktop.teach(tmp_path / "recipe", tmp_path / "good")
    assert saved.notes[0] == "These good pictures look defective and were not learned from: oops.png."
    assert set(verdicts(saved, pictures(10, DefectKind.MISSING_HOLE, start=99))) == {"NG"}


def test_a_new_batch_counts_beside_more_old_parts_than_fit_in_memory(tmp_path, parts, monkeypatch):
    def new_batch(count, start):
        return [tarnished(LINE, start + number) for number in range(count)]

    monkeypatch.setattr(good_parts, "CAPACITY", 48)
    old = ism_desktop.teach(tmp_path / "r", write_parts(tmp_path / "old", pictures(100)), parts.bad, parts.clicks)
    unseen = new_batch(10, 500)
    assert np.median(margins(old.taught.inspector, unseen)) > CLEAR
    new = ism_desktop.teach(tmp_path / "r", write_parts(tmp_path / "new", new_batch(20, 300)), add=True)
    assert (new.version, new.taught.recipe.settings.summary.false_rejects.parts) == (2, 120)
    for batch in (unseen, pictures(10, start=600)):
        good = margins(new.taught.inspector, batch)
        assert np.mean(good < 0) >= 0.8
        assert np.median(good) < -CLEAR
    for kind in DefectKind:
        assert np.median(margins(new.taught.inspector, pictures(5, kind, start=700))) > 0, kind


def test_an_added_picture_of_another_shape_is_left_out_and_that_shape_stays_a_fault(recipe, tmp_path):
    square = LINE.part(0).pixels[:, 80:560]
    saved = ism_desktop.teach(recipe, write_parts(tmp_path / "more", [square, LINE.part(1).pixels]), add=True)
    assert [note for note in saved.notes if note.startswith("Left out part 0.png: The picture is 480 x 480")]
    assert (saved.taught.recipe.settings.summary.good_pictures, verdicts(saved, [square])) == (41, ["FAULT"])


def test_this_was_good_takes_effect(recipe, station, tmp_path):
    def stamped(number):
        return cv2.circle(LINE.part(number).pixels.copy(), (200, 240), 8, (90, 90, 200), 2, cv2.LINE_AA)

    assert station.inspect(stamped(0)).verdict == "NG"
    saved = ism_desktop.teach(recipe, write_parts(tmp_path / "fine", map(stamped, range(3))), add=True)
    assert verdicts(saved, map(stamped, range(3))) == ["OK"] * 3
    assert verdicts(saved, map(stamped, range(3, 13))).count("OK") >= 7
    assert not [note for note in saved.notes if "is still" in note]


def test_a_correction_that_fails_is_reported_with_its_numbers(teacher, training_set):
    taught = teacher.teach(replace(training_set, rule=LimitRule(by_hand=900)))
    notes = advice.failed_corrections(taught)
    assert len(notes) == 5
    assert "was taught as a defect but is still OK: score" in notes[0]
    assert "limit 900.0" in notes[0]


def test_unsorted_defects_are_ranked_first_and_never_taught_as_good(tmp_path):
    write_parts(tmp_path / "pile", pictures(60))
    plain_to_see = [DefectKind.STAIN, DefectKind.CHIP, DefectKind.MISSING_HOLE, DefectKind.STAIN, DefectKind.CHIP]
    for number, kind in enumerate(plain_to_see):
        save(tmp_path / "pile" / f"defect {number}.png", LINE.part(200 + number, kind).pixels)
    saved = ism_desktop.teach(tmp_path / "recipe", unsorted=tmp_path / "pile")
    first = saved.to_review[:5]
    assert {ranked.example.name for ranked in first} == {f"defect {number}.png" for number in range(5)}
    assert all(ranked.set_aside for ranked in first)
    again = ism_desktop.teach(tmp_path / "recipe", bad=first[0].example.path)
    assert (len(again.taught.training_set.unsorted), len(again.taught.training_set.bad)) == (64, 1)


def test_a_hand_set_limit_goes_on_as_its_false_reject_rate(recipe):
    by_hand = ism_desktop.teach(recipe, rule=LimitRule(by_hand=27)).taught.recipe.settings
    assert by_hand.limit == 27
    carried = ism_desktop.teach(recipe).taught
    assert carried.training_set.rule == LimitRule(false_rejects=by_hand.summary.tail_rate)
    assert carried.recipe.settings.limit == pytest.approx(27, abs=0.05)


def test_an_ignored_code_may_change_but_a_scratch_beside_it_fails(tmp_path):
    def coded(number):
        code = str(np.random.default_rng(number).integers(1000, 9999))
        return cv2.putText(LINE.part(number).pixels.copy(), code, (150, 250), 0, 0.9, (20, 20, 20), 2)

    good, hole = write_parts(tmp_path / "good", map(coded, range(30))), Box(140, 220, 100, 44)
    ism_desktop.teach(tmp_path / "recipe", good, ignored=[hole], regions=[Box(90, 70, 460, 340)])
    station = ism_desktop.load(tmp_path / "recipe")
    scribbled = cv2.line(coded(50), (145, 225), (235, 260), (255, 0, 0), 3)
    outside_region = cv2.circle(coded(51), (40, 40), 25, (255, 255, 255), cv2.FILLED)
    assert {station.inspect(pixels).verdict for pixels in (coded(52), scribbled, outside_region)} == {"OK"}
    scratched = station.inspect(cv2.line(coded(53), (170, 272), (210, 292), (70, 70, 70), 2))
    assert scratched.verdict == "NG"
    assert math.dist((scratched.spot.x, scratched.spot.y), (190, 282)) < 40
    (tmp_path / "clicks.csv").write_text("image,x,y\nbad.png,40,40")
    with pytest.raises(Refusal, match=r"click at 40, 40 on bad.png is outside the inspected area"):
        ism_desktop.teach(
            tmp_path / "recipe", bad=save(tmp_path / "bad.png", outside_region), clicks=tmp_path / "clicks.csv"
        )


def test_alignment_finds_a_part_anywhere_and_at_any_angle(tmp_path):
    def scattered(number, kind=None):
        part = Simulation(31, jitter_px=0, jitter_degrees=180).part(number, kind)
        left, top = np.random.default_rng(number).integers(20, 200, 2).tolist()
        pixels = cv2.copyMakeBorder(
            part.pixels, top, 220 - top, left, 220 - left, cv2.BORDER_CONSTANT, value=(42, 46, 42)
        )
        return pixels, part.spot and (part.spot.x + left, part.spot.y + top)

    good = write_parts(tmp_path / "good", (scattered(number)[0] for number in range(40)))
    ism_desktop.teach(tmp_path / "recipe", good, align=True)
    station = ism_desktop.load(tmp_path / "recipe")
    rejected = [station.inspect(scattered(number)[0]).verdict != "OK" for number in range(100, 200)]
    assert np.mean(rejected) <= station.inspector.recipe.settings.summary.false_rejects.bound < 0.2
    for number, kind in enumerate((DefectKind.STAIN, DefectKind.CHIP, DefectKind.MISSING_HOLE), start=200):
        pixels, truth = scattered(number, kind)
        result = station.inspect(pixels)
        assert result.verdict == "NG"
        assert math.dist((result.spot.x, result.spot.y), truth) < 50
    for wrong in (np.full_like(pixels, 44), np.roll(pixels, 400, axis=1)):
        assert station.inspect(wrong).verdict == "FAULT"


def test_a_speck_too_small_to_see_brings_advice_that_catches_it(tmp_path, monkeypatch):
    def sheet(number, speck=None):
        grain = cv2.resize(
            np.random.default_rng(number).normal(140, 14, (240, 320)), (2560, 1920), interpolation=cv2.INTER_CUBIC
        )
        pixels = cv2.convertScaleAbs(grain)
        return cv2.circle(pixels, speck, 6, 60, cv2.FILLED) if speck else pixels

    monkeypatch.setattr(good_parts, "_LEAST_CAPACITY", 10)
    save(tmp_path / "bad" / "speck.png", sheet(50, (700, 900)))
    (tmp_path / "clicks.csv").write_text("image,x,y\nspeck.png,700,900")
    good = write_parts(tmp_path / "good", map(sheet, range(10)))
    coarse = ism_desktop.teach(tmp_path / "recipe", good, tmp_path / "bad", tmp_path / "clicks.csv")
    assert "detail 4 (about 16 times as long" in " ".join(coarse.notes)
    fine = ism_desktop.teach(tmp_path / "recipe", detail=4)
    assert verdicts(fine, [sheet(60), sheet(61, (2000, 300)), sheet(62, (2540, 1900))]) == ["OK", "NG", "NG"]


def test_twelve_bit_pictures_need_no_option(tmp_path):
    def deep(pixels):
        return cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY).astype(np.uint16) << 4

    saved = ism_desktop.teach(tmp_path / "recipe", write_parts(tmp_path / "good", map(deep, pictures(20))))
    good, bad = deep(pictures(1, start=40)[0]), deep(pictures(1, DefectKind.CHIP, start=41)[0])
    assert saved.taught.recipe.settings.view.bits == 12
    forms = good, good << 4, (good >> 4).astype(np.uint8)
    assert len({saved.taught.inspector.inspect(Frame("", form)).score for form in forms}) == 1
    assert verdicts(saved, map(deep, pictures(20, start=50))).count("OK") >= 17
    assert verdicts(saved, [bad, good >> 2]) == ["NG", "NG"]


def test_a_cancelled_teaching_saves_nothing(recipe):
    def cancel(stage, done, _):
        if stage == "Saving pictures" and done == 3:
            raise Cancelled

    with pytest.raises(Cancelled):
        ism_desktop.teach(recipe, progress=cancel)
    assert ism_desktop.load(recipe).version == 1


def test_a_copied_recipe_with_a_damaged_model_is_taught_again_from_its_own_pictures(recipe, station, tmp_path):
    moved = shutil.move(recipe, tmp_path / "other pc")
    (moved / "versions/0001/model.safetensors").write_bytes(b"")
    assert ism_desktop.teach(moved).taught.recipe.settings.limit == pytest.approx(station.inspector.limit, rel=0.01)


@needs_shared
def test_real_bottles_are_told_apart(backend):
    taught = Teacher(backend).teach(TrainingSet(tuple(training_sets.gather([SHARED / "bottle/train/good"])[0][:80])))
    good, bad = (sorted((SHARED / "bottle/test" / kind).iterdir()) for kind in ("good", "broken_small"))
    result = inspect_known(taught.inspector, good, bad, silent)
    assert result.auroc > 0.99
    assert sum(result.wrong_pictures) <= 1
