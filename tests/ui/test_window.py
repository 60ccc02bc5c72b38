import shutil
import threading

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QLineEdit
from support import write_video

from ism_desktop.core.errors import Refusal
from ism_desktop.core.records import Spot
from ism_desktop.devices.simulation import Simulation
from ism_desktop.devices.sources import SourceChoice, SourceKind
from ism_desktop.station.lessons import Pile
from ism_desktop.station.session import Session
from ism_desktop.storage.clicks import read_clicks
from ism_desktop.storage.recipes import RecipeFolder
from ism_desktop.ui import theme
from ism_desktop.ui.window import MainWindow


class Operator:
    """Drives the real window with mouse and key events."""

    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.open()

    def open(self):
        self.session = Session()
        self.window = MainWindow(self.session)
        self.teach, self.run = self.window.teach_screen, self.window.run_screen
        self.qtbot.addWidget(self.window)
        self.window.show()
        self.session.resume()
        self.idle()

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)

    def idle(self):
        self.until(lambda: self.window.refresh() or not self.session.busy)

    def press(self, button):
        self.until(lambda: button.isEnabled() and button.isVisible())
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)

    def pick(self, menu, text):
        menu.popup(QPoint(0, 0))
        action = next(action for action in menu.actions() if action.text().startswith(text))
        self.qtbot.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())

    def choose(self, path):
        (dialog,) = (dialog for dialog in self.window.findChildren(QFileDialog) if dialog.isVisible())
        assert QApplication.activeModalWidget() is None
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def add(self, pile, folder):
        before = self.session.draft.lesson
        self.press(self.teach.pile_buttons[pile])
        self.press(self.teach.folder_button)
        self.choose(folder)
        self.until(lambda: self.session.draft.lesson is not before and self.teach.grid.chosen)

    def click_defect(self, row, spot):
        grid, picture = self.teach.grid, self.teach.picture
        self.qtbot.mouseClick(
            grid.viewport(), Qt.MouseButton.LeftButton, pos=grid.visualRect(grid.model().index(row)).center()
        )
        self.window.refresh()
        self.until(lambda: picture.image)
        self.qtbot.mouseClick(picture, Qt.MouseButton.LeftButton, pos=picture.to_widget(spot).toPoint())

    @property
    def message(self):
        return self.window.message.text.text()


@pytest.fixture
def operator(qtbot, qapp):
    theme.apply(qapp)
    return Operator(qtbot)


def test_teach_click_run_and_restart(operator, parts, station, home, tmp_path):
    assert "Add pictures of good parts" in operator.message
    assert not operator.teach.save_button.isEnabled()
    operator.add(Pile.GOOD, parts.good)
    operator.add(Pile.BAD, parts.bad)
    truth = read_clicks(parts.clicks, operator.session.draft.lesson.bad)
    for row, (spot,) in enumerate(truth[example.name] for example in operator.session.draft.lesson.bad):
        operator.click_defect(row, spot)
    operator.until(lambda: "Defects missed: 0 of 5" in operator.teach.figures.text())
    operator.press(operator.teach.save_button)
    operator.until(lambda: "Press Source" in operator.message)
    for example in RecipeFolder(home / "recipes/Recipe 1").load_lesson(1).bad:
        ((click,), (spot,)) = example.clicks, truth[example.name]
        assert (click.x, click.y) == pytest.approx((spot.x, spot.y), abs=2)

    line = tmp_path / "line"
    line.mkdir()
    shutil.copy(parts.new_good / "part 0.png", line / "1.png")
    operator.pick(operator.run.source_menu, "Folder")
    operator.choose(line)
    operator.until(lambda: operator.run.tile.state == "OK")
    shutil.copy(parts.new_bad / "stain 0.png", line / "2.png")
    operator.until(lambda: operator.run.tile.state == "NG")
    assert operator.run.caption.text() == "LIVE part 2: 2.png"
    assert [counter.text() for counter in operator.run.counters.values()] == ["2", "1", "1", "0"]
    trend, limit = operator.run.trend, station.inspector.limit
    assert trend.limit_line.value() == pytest.approx(limit, rel=0.02)
    assert trend.curve.getData()[1][0] == pytest.approx(station.inspect(line / "1.png").score, abs=0.02 * limit)
    assert trend.rejects.getData()[0].tolist() == [2]
    with_heat = operator.run.picture.image
    operator.press(operator.run.heat_button)
    operator.until(lambda: operator.run.picture.image != with_heat)
    operator.until(lambda: operator.run.tile.state == "WAITING")
    line.rename(tmp_path / "gone")
    operator.until(lambda: operator.run.tile.state == "FAULT" and "cannot be read" in operator.message)
    operator.press(operator.window.start_button)
    operator.until(lambda: operator.run.tile.state == "STOPPED")

    operator.window.close()
    operator.open()
    assert operator.window.title.text() == "Recipe 1, version 1"
    assert operator.window.backend_name.text() == station.backend.name
    assert operator.message == "Press Start to inspect: Folder line"


def test_marks_toggle_can_be_undone_and_outlive_the_window(operator, parts):
    def clicks():
        return [(round(c.x, -1), round(c.y, -1)) for c in operator.session.draft.lesson.bad[0].clicks]

    operator.add(Pile.BAD, parts.bad)
    operator.click_defect(0, Spot(100, 100))
    operator.teach.picture.zoom(2)
    operator.click_defect(0, Spot(400, 300))
    assert clicks() == [(100, 100), (400, 300)]
    operator.click_defect(0, Spot(403, 298))
    assert clicks() == [(100, 100)]
    operator.press(operator.teach.undo_button)
    operator.press(operator.teach.new_button)
    operator.until(lambda: "not saved" in operator.message)
    operator.window.close()
    operator.open()
    assert clicks() == [(100, 100), (400, 300)]
    operator.press(operator.teach.discard_button)
    operator.until(lambda: not operator.session.draft.lesson.bad)


def test_parts_are_captured_from_a_live_source_which_then_runs(operator, tmp_path, home):
    video = write_video(tmp_path / "line.avi", [Simulation(40).part(n).pixels for n in range(150)], rate=5)
    operator.pick(operator.teach.camera_menu, "Video file")
    operator.choose(video)
    for count in range(1, 9):
        seen = operator.session.runner.viewed_frame()
        operator.until(lambda seen=seen: operator.session.runner.viewed_frame() is not seen)
        operator.press(operator.teach.capture_button)
        operator.until(lambda count=count: len(operator.session.draft.lesson.good) == count)
    operator.qtbot.keyClicks(operator.teach.name, " cap")
    operator.press(operator.teach.save_button)
    operator.until(lambda: operator.run.tile.state == "OK")
    assert operator.message == "Inspecting: Video line.avi"
    assert len(list((home / "recipes/Recipe 1 cap/pictures").iterdir())) == 8


def test_the_demo_is_taught_runs_labelled_and_takes_a_new_version_without_stopping(operator):
    operator.window.show_screen(operator.run)
    operator.session.run_demo()
    operator.until(lambda: operator.run.tile.state == "NG")
    assert "(good)" not in operator.run.caption.text()
    assert operator.window.simulated.isVisible()
    line = operator.session.runner.line
    operator.press(operator.window.tabs[operator.teach])
    operator.press(operator.teach.remove_button)
    operator.press(operator.teach.save_button)
    operator.until(lambda: operator.window.title.text() == "Demo (simulated), version 2")
    assert operator.session.runner.line is line
    assert line.inspector.recipe.settings.summary.good_pictures == 79
    assert operator.session.runner.running


def test_teaching_shows_progress_and_can_be_cancelled(operator, parts, home):
    operator.add(Pile.GOOD, parts.good)
    operator.press(operator.teach.save_button)
    operator.until(operator.window.message.progress.isVisible)
    operator.press(operator.window.message.cancel_button)
    operator.idle()
    assert not (home / "recipes").exists()
    assert operator.teach.save_button.isEnabled()


def test_closing_stops_every_thread_in_the_middle_of_work(operator, recipe):
    operator.window.show_screen(operator.run)
    operator.session.open_recipe(recipe)
    operator.idle()
    operator.session.runner.start(SourceChoice(SourceKind.SIMULATED))
    operator.press(operator.window.tabs[operator.teach])
    operator.until(lambda: operator.session.busy and operator.session.busy.progress[0] == "Reading good parts")
    operator.window.close()
    operator.until(
        lambda: not {"grab", "inspect", "teach", "files", "pictures"} & {t.name for t in threading.enumerate()}
    )
    assert RecipeFolder(recipe).versions() == [1]


def test_bad_input_is_explained_in_the_message_line(operator, tmp_path, parts):
    (tmp_path / "empty").mkdir()
    for button, cause in ((operator.teach.folder_button, "has no pictures"), (operator.teach.open_button, "no recipe")):
        operator.press(button)
        operator.choose(tmp_path / "empty")
        operator.until(lambda cause=cause: cause in operator.message)
    operator.add(Pile.GOOD, parts.new_good)
    operator.qtbot.keyClicks(operator.teach.name, "/../<b>")
    operator.press(operator.teach.save_button)
    operator.until(lambda: "'Recipe 1/../<b>' cannot be a recipe's name" in operator.message)
    labels = [
        label
        for screen in (operator.teach, operator.run, operator.window.message)
        for label in screen.findChildren(QLabel)
    ]
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}


def test_the_window_fits_a_small_panel(operator):
    assert operator.window.minimumSizeHint().width() <= 1366
    assert operator.window.minimumSizeHint().height() <= 720


def test_a_second_window_on_one_data_folder_is_refused(operator):
    with pytest.raises(Refusal, match="already open"):
        Session()
