"""From the first start to the review, with mouse and keys alone."""

import shutil

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from benchmarks.line_trials import rows
from ism_desktop.storage.clicks import read_clicks
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder
from tests.rigs.hands import LEFT
from tests.support import audit_events, stored_parts


def test_teach_click_run_correct_save_restart_review(hands, parts, station, home, tmp_path):
    hands.press(hands.home.new_button)
    hands.type(hands.teach.camera.name, "Plate")
    hands.press(hands.teach.save_button)
    hands.told("at least 8")
    hands.add("good", parts.good)
    hands.add("defects", parts.bad)
    truth = read_clicks(parts.clicks, hands.editor.draft.training_set.bad)
    for row, (spot,) in enumerate(truth[example.name] for example in hands.editor.draft.training_set.bad):
        hands.fitted()
        hands.select(hands.teach.defects.grid, row)
        hands.tap(hands.teach.viewer.picture, spot)
    hands.fitted()
    assert "Defects missed: 0 of 5" in hands.teach.viewer.figures.text()
    assert hands.editor.snapshot.effect.startswith("That change: good parts rejected")
    hands.until(lambda: "→" in hands.teach.viewer.caption.text())
    hands.key("Ctrl+S")
    hands.until(lambda: hands.window.current == "run")
    folder = RecipeFolder(home / "recipes/Plate")
    for example in folder.load_training_set(1).bad:
        ((click,), (spot,)) = example.clicks, truth[example.name]
        assert (click.x, click.y) == pytest.approx((spot.x, spot.y), abs=2)

    run, line = hands.run, tmp_path / "line"
    line.mkdir()
    hands.type(run.lot, "=A1")
    hands.pick(run.source_button, "Watch a folder")
    hands.choose(line)
    hands.until(lambda: hands.station.acquisition.well)
    shutil.copy(parts.new_good / "part 0.png", line / "1.png")
    hands.until(lambda: run.tile.state == "OK")
    shutil.copy(parts.new_bad / "stain 0.png", line / "2.png")
    hands.until(lambda: run.tile.state == "NG")
    assert run.caption.text().split() == ["LIVE", "part", "2", "2.png"]
    assert [counter.text() for counter in run.counters.numbers.values()] == ["2", "1", "1", "0"]
    assert run.counters.share.text().startswith("Yield 50.0%")
    hands.told("Take these parts off the line: 2")
    hands.key("F8")
    limit = station.inspector.limit
    assert run.trend.limit_line.value() == pytest.approx(limit, rel=0.02)
    assert run.trend.curve.getData()[1][0] == pytest.approx(station.inspect(line / "1.png").score, abs=0.02 * limit)
    with_heat = run.picture.image
    hands.key("H")
    hands.until(lambda: run.picture.image != with_heat)
    hands.until(lambda: run.tile.state == "WAITING")

    QTest.mouseClick(run.trend.viewport(), LEFT, pos=QPoint(round(run.trend.pixel_of(0)) - 8, 30))
    hands.until(lambda: run.caption.text().split()[:4] == ["HELD", "part", "1", "OK"])
    hands.key("G")
    hands.until(lambda: len(hands.editor.draft.training_set.good) == 41)
    QTest.mouseClick(run.rejects, LEFT, pos=run.rejects.cell(0).center())
    hands.until(lambda: hands.session.displayed_part.held.inspection)
    hands.press(run.correcting.good_button)
    hands.until(lambda: len(hands.editor.draft.training_set.good) == 42)
    hands.key("Ctrl+Z")
    hands.key("D")
    hands.tap(run.picture, parts.truth["stain 0.png"])
    hands.until(
        lambda: (
            [len(pile) for pile in (hands.editor.draft.training_set.good, hands.editor.draft.training_set.bad)]
            == [41, 6]
        )
    )
    acquisition = hands.station.acquisition
    hands.press(run.save_button)
    hands.until(lambda: hands.teach.current == "saving")
    assert [cell.text() for cell in hands.teach.saving.cells[2]] == ["0 / 6", "0 / 6"]
    if hands.teach.saving.name.isVisible():
        hands.type(hands.teach.saving.name, "Kim")
        hands.type(hands.teach.saving.reason, "corrections")
    hands.press(hands.teach.saving.save_button)
    hands.until(lambda: hands.station.recipe.version == 2)
    shutil.copy(parts.new_good / "part 1.png", line / "3.png")
    assert (stored_parts(3)[2].version, hands.station.acquisition) == (2, acquisition)
    line.rename(tmp_path / "gone")
    hands.until(lambda: run.tile.state == "FAULT" and "cannot be read" in hands.message)
    assert not hands.window.message.acknowledge_button.isVisible()
    hands.key("Shift+F5")
    hands.until(lambda: run.tile.state == "STOPPED")

    hands.restart()
    assert (hands.window.current, hands.title.text()) == ("run", "Plate")
    assert hands.subtitle.text() == f"version 2, {station.backend.name}"
    assert (hands.message, hands.run.counters.numbers["total"].text()) == ("Press Start to inspect: Folder line.", "3")
    hands.key("F4")
    review = hands.review
    hands.pick(review.filters.period, "Any time")
    hands.until(lambda: review.table.rowCount() == 3)
    assert [review.table.item(row, 6).text() for row in range(3)] == ["", "defect", "was good"]
    hands.pick(review.filters.verdict, "NG")
    hands.until(
        lambda: review.count.text() == "Parts: 1" and review.picture.image and "part 2" in review.caption.text()
    )
    hands.type(review.name, "<b>oil")
    stored_parts(1, correction="defect")
    hands.until(lambda: stored_parts(number=2)[0].defect)
    (out := tmp_path / "out").mkdir()
    for button in (review.pictures_button, review.report_button):
        hands.press(button)
        hands.choose(out)
        hands.idle()
    (row,) = rows(next(out.glob("parts */parts.csv")))
    assert (row["part"], row["verdict"], row["lot"], row["defect"]) == ("2", "NG", "'=A1", "<b>oil")
    assert next(out.glob("parts */defect/part-2.png")).read_bytes() == (parts.new_bad / "stain 0.png").read_bytes()
    report = next(out.glob("report *.html")).read_text()
    assert ("&lt;b&gt;oil" in report, "<b>oil" in report, "data:image/jpeg" in report) == (True, False, True)
    hands.press(review.charts_button)
    assert hands.until(lambda: hands.session.review.overview).defects == [("<b>oil", 1)]
    hands.session.messages.clear()
    hands.type(review.filters.lot, "other")
    hands.told("Change this filter: Lot.")
    assert sum(event.startswith("version saved") for event in audit_events()) == 2
