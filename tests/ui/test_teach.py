import threading

import cv2
import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QFileDialog, QListView

from ism_desktop.core.pin import hash_pin
from ism_desktop.core.records import Spot
from ism_desktop.devices.simulator.plates import DefectKind, Simulation
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder
from ism_desktop.teaching import good_parts
from ism_desktop.ui.keypad import KeypadDialog
from tests.rigs.hands import LEFT
from tests.support import audit_events, save, stored_parts, write_parts, write_video

LINE = Simulation(60)


def test_marks_and_names_can_be_undone_and_outlive_a_crash(hands, parts, home):
    def clicks():
        return [(round(c.x, -1), round(c.y, -1)) for c in hands.editor.draft.training_set.bad[0].clicks]

    hands.add("defects", parts.bad)
    picture = hands.teach.viewer.picture
    hands.tap(picture, Spot(100, 100))
    hands.press(hands.teach.viewer.zoom_in)
    hands.tap(picture, Spot(400, 300))
    assert clicks() == [(100, 100), (400, 300)]
    hands.tap(picture, Spot(403, 298))
    assert clicks() == [(100, 100)]
    for key, count in (("Ctrl+Z", 2), ("Ctrl+Y", 1), ("Ctrl+Z", 2)):
        hands.key(key)
        assert len(clicks()) == count
    hands.type(hands.teach.defects.name, "hard gouge")  # Its letters are shortcuts elsewhere.
    hands.idle()
    as_at_a_crash = (home / "desk.json").read_bytes()
    hands.close()
    (home / "desk.json").write_bytes(as_at_a_crash)
    hands.open()
    assert (clicks(), hands.editor.draft.training_set.bad[0].defect) == ([(100, 100), (400, 300)], "hard gouge")
    hands.go("setup", "recipes")
    hands.pick(hands.setup.recipes.add_button, "Make a new")
    hands.told("not saved")
    hands.go("teach", "camera")
    hands.press(hands.teach.camera.discard_button)
    hands.until(lambda: not hands.editor.draft.training_set.bad)


def test_an_unsorted_folder_larger_than_the_fit_is_ranked_whole_and_sorted_by_keys(hands, tmp_path, monkeypatch):
    monkeypatch.setattr(good_parts, "CAPACITY", 40)
    pile = write_parts(tmp_path / "pile", (LINE.part(number).pixels for number in range(70)))
    for number in range(2):
        save(pile / f"chip {number}.png", LINE.part(100 + number, DefectKind.CHIP).pixels)
    save(pile / "soft.png", cv2.GaussianBlur(LINE.part(110).pixels, (0, 0), 4))
    save(pile / "shiny.png", cv2.circle(LINE.part(111).pixels.copy(), (220, 240), 70, (255, 255, 255), -1))
    save(
        pile / "strange.png", np.random.default_rng(0).integers(0, 255, (6, 8, 3), np.uint8).repeat(80, 0).repeat(80, 1)
    )
    hands.add("good", pile, way=2)
    step = hands.teach.good
    hands.until(lambda: len(hands.editor.snapshot.ranks) == 75)
    hands.idle()
    captions = {example.name: step.grid.caption(example).text for example in step.grid.examples[:3]}
    assert captions == {"soft.png": "? blurred", "shiny.png": "? glare", "strange.png": "? other"}
    hands.press(step.many_button)
    for row in range(3):
        hands.select(step.grid, row)
    hands.key("Del")
    hands.press(step.many_button)
    for _ in range(2):
        hands.select(step.grid, 0)
        hands.key("D")
    hands.press(step.accept_button)
    training_set = hands.editor.draft.training_set
    assert (sorted(example.name for example in training_set.bad), len(training_set.good)) == (
        ["chip 0.png", "chip 1.png"],
        70,
    )
    assert not training_set.unsorted


def test_one_tap_opens_a_folder_in_the_file_dialog_and_it_can_then_be_chosen(hands, tmp_path):
    write_parts(tmp_path / "pictures/good", [LINE.part(0).pixels])
    hands.go("teach", "good")
    hands.pick(hands.teach.good.add_button, "A folder")
    (dialog := hands.dialog(QFileDialog)).setDirectory(str(tmp_path / "pictures"))
    listing = dialog.findChild(QListView, "listView")
    hands.until(lambda: listing.model().rowCount(listing.rootIndex()))
    QTest.mouseClick(listing.viewport(), LEFT, pos=QPoint(30, 20))
    assert dialog.directory().dirName() == "good"
    hands.press(dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Open))
    hands.until(lambda: hands.editor.draft.training_set.good)


def test_dropped_files_are_added(hands, parts):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(file)) for file in sorted(parts.good.iterdir())[:3]])
    details = Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
    for event in (QDragEnterEvent(QPointF(9, 9), *details), QDropEvent(QPointF(9, 9), *details)):
        QApplication.sendEvent(hands.window, event)
    hands.until(lambda: len(hands.teach.good.grid.examples) == 3)


def test_areas_are_drawn_by_a_drag_or_by_two_taps(hands, parts):
    hands.add("good", parts.new_good)
    hands.go("teach", "region")
    picture, step = hands.teach.viewer.picture, hands.teach.region
    hands.until(lambda: picture.image)
    hands.press(step.region_button)
    hands.drag(picture, *(picture.to_widget(spot).toPoint() for spot in (Spot(540, 400), Spot(100, 80))))
    hands.press(step.ignore_button)
    for corner in (Spot(260, 320), Spot(380, 360)):
        hands.tap(picture, corner)
    framing = hands.fitted().recipe.settings.view.framing
    boxes = [tuple(vars(box).values()) for box in framing.regions + framing.ignored]
    assert np.abs(np.subtract(boxes, [(100, 80, 441, 321), (260, 320, 121, 41)])).max() <= 2


def test_the_figures_follow_a_drag_of_the_limit_and_a_looser_version_needs_a_name_or_the_pin(on_line, parts, tmp_path):
    hands = on_line
    hands.go("teach", "limit")
    taught, viewer, saving = hands.fitted(), hands.teach.viewer, hands.teach.saving
    histogram = viewer.histogram

    def at(score):
        return QPoint(round(histogram.pixel_of(score)), 60)

    def midway():
        hands.window.refresh()
        assert (
            f"rejected: {sum(ranked.score >= viewer.limit for ranked in taught.ranking)} of 40" in viewer.figures.text()
        )
        assert viewer.limit == pytest.approx(22, abs=0.6)

    QTest.mouseClick(histogram.viewport(), LEFT, pos=at(19))
    scores = [hands.editor.snapshot.ranks[example.sha256].score for example in hands.teach.limit.grid.examples]
    assert 0 < len(scores) < 40
    assert max(abs(score - 19) for score in scores) <= 3
    hands.until(lambda: f"Score {scores[0]:.1f}," in viewer.caption.text())
    hands.drag(histogram.viewport(), at(taught.inspector.limit), at(22), midway)
    assert hands.fitted().inspector.limit == pytest.approx(22, abs=0.6)
    hands.drag(histogram.viewport(), at(22), at(88))
    hands.press(hands.teach.save_button)
    hands.until(lambda: hands.teach.current == "saving")
    hands.press(saving.save_button)
    hands.told("Give your name")
    assert "The limit is looser." in hands.editor.snapshot.proposal.comparison.risks

    known = tmp_path / "known"
    known.mkdir()
    (known / "Good").symlink_to(parts.new_good)
    (known / "bad").symlink_to(parts.new_bad)
    hands.press(saving.report_button)
    hands.choose(known)
    hands.told("Saved as")
    assert "Acceptance test: plate, draft" in next((tmp_path / "home/reports").glob("*.html")).read_text()

    hands.session.change_settings({"pin": hash_pin("2468")})
    hands.session.access.lock()
    for pin, version in (("1111", 1), ("2468", 2)):
        hands.type(saving.reason, "new supplier")
        hands.press(saving.save_button)
        keypad = hands.dialog(KeypadDialog).keypad
        for key in [*map(keypad.digits.get, pin), keypad.unlock_button]:
            hands.press(key)
        hands.idle()
        assert hands.session.access.locked
        assert hands.station.recipe.version == version
    hands.until(lambda: any("The limit is looser. new supplier" in event for event in audit_events()))
    assert "wrong PIN: " in audit_events()


def test_a_version_that_passes_a_defect_says_which_even_if_it_was_relabelled(on_line):
    hands = on_line
    hands.go("teach", "defects")
    hands.select(hands.teach.defects.grid, 1)
    relabelled = hands.teach.defects.grid.current
    hands.key("G")
    hands.press(hands.teach.save_button)
    hands.until(lambda: hands.teach.current == "saving")
    grid = hands.teach.saving.grid
    assert [(example.sha256, grid.caption(example).text) for example in grid.examples] == [(relabelled.sha256, "NG→OK")]
    assert "Confirmed defects that it passes: 1." in hands.editor.snapshot.proposal.comparison.risks
    hands.type(hands.teach.saving.name, "Kim")
    hands.type(hands.teach.saving.reason, "only dust")
    hands.press(hands.teach.saving.save_button)
    hands.until(lambda: any("only dust" in event for event in audit_events()))


def test_parts_are_captured_by_button_from_a_source_which_then_runs(hands, tmp_path, home):
    video = write_video(tmp_path / "line.avi", [LINE.part(n).pixels for n in range(100)], rate=5)
    hands.press(hands.home.new_button)
    hands.pick(hands.teach.camera.source_button, "Video file")
    hands.choose(video)
    hands.go("teach", "good")
    for count in range(1, 9):
        seen = hands.session.camera.frame
        hands.until(lambda seen=seen: hands.session.camera.frame is not seen)
        hands.key("Space")
        hands.until(lambda count=count: len(hands.editor.draft.training_set.good) == count)
    hands.press(hands.teach.save_button)
    hands.until(lambda: hands.run.tile.state == "OK" and hands.window.current == "run")
    assert len(list((home / "recipes/Recipe 1/pictures").iterdir())) == 8


def test_the_empty_belt_is_shown_and_parts_are_captured_through_the_trigger_that_then_runs(hands):
    hands.press(hands.home.new_button)
    hands.pick(hands.teach.camera.source_button, "Simulated")
    hands.press(hands.teach.camera.empty_button)
    hands.until(lambda: hands.editor.draft.training_set.empty)
    hands.go("teach", "good")
    hands.until(lambda: len(hands.editor.draft.training_set.good) >= 9)
    hands.press(hands.teach.save_button)
    numbers = [int(example.name.split()[3]) for example in hands.editor.draft.training_set.good]
    assert numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    hands.until(lambda: hands.station.status().counts.verdicts["OK"])
    assert (hands.station.snapshot.mode, {part.verdict for part in stored_parts(9, purpose="teaching")}) == (
        "auto",
        {"FAULT"},
    )


def test_a_cameras_exposure_is_set_on_screen_and_stored_with_the_pictures(hands, monkeypatch):
    pytest.importorskip("pypylon")
    monkeypatch.setenv("PYLON_CAMEMU", "1")
    hands.press(hands.home.new_button)
    step = hands.teach.camera
    hands.pick(step.source_button, "Search for Basler")
    hands.told("Cameras found: 1")
    hands.pick(step.source_button, "Basler Emulation")
    hands.until(lambda: step.values["exposure"].text() == "Exposure: 10000")
    hands.press(step.adjusters["exposure", True])
    hands.until(lambda: step.values["exposure"].text() == "Exposure: 12500" and hands.session.camera.frame)
    hands.go("teach", "good")
    hands.press(hands.teach.good.capture_button)
    hands.until(lambda: hands.editor.draft.training_set.good)
    camera = hands.editor.draft.training_set.camera
    assert (camera.identity, camera.exposure, camera.size) == ("Basler Emulation 0815-0000", 12500, (1024, 1040))


def test_teaching_shows_progress_and_can_be_cancelled(hands, parts, home):
    hands.add("good", parts.good)
    hands.press(hands.teach.save_button)
    hands.until(hands.window.message.progress.isVisible)
    hands.press(hands.window.message.cancel_button)
    hands.until(hands.teach.save_button.isEnabled)
    assert not (home / "recipes").exists()
    hands.until(hands.window.message.progress.isVisible)
    hands.key("Esc")
    hands.idle()
    assert hands.editor.snapshot.preview is None
    hands.go("teach", "limit")
    assert hands.fitted().recipe.settings.summary.good_pictures == 40


def test_closing_stops_every_thread_in_the_middle_of_work(on_line):
    on_line.pick(on_line.run.source_button, "Simulated")
    on_line.go("teach")
    on_line.until(
        lambda: on_line.session.workers.busy and on_line.session.workers.busy.progress[0] == "Reading good parts"
    )
    on_line.window.close()
    ours = {"grab", "inspect", "deadlines", "record", "teaching", "files", "reports", "lookups", "pictures"}
    on_line.until(lambda: not ours & {thread.name for thread in threading.enumerate()})
    assert RecipeFolder(on_line.station.recipe.folder.path).versions() == [1]


def test_bad_input_is_explained_in_the_message_line(hands, tmp_path, parts):
    (tmp_path / "empty").mkdir()
    hands.go("teach", "good")
    hands.pick(hands.teach.good.add_button, "A folder")
    hands.choose(tmp_path / "empty")
    hands.told("has no pictures")
    hands.add("good", parts.new_good)
    hands.go("teach", "camera")
    hands.type(hands.teach.camera.name, "/../<b>")
    hands.press(hands.teach.save_button)
    hands.told("'/../<b>' cannot be a recipe's name")
