"""Drives the real window with mouse and key events, as an operator would."""

import time

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QLineEdit, QWidget

from ism_desktop.core.source_choice import SourceChoice, SourceKind
from ism_desktop.session.session import Session
from ism_desktop.ui import theme
from ism_desktop.ui.choosers import Question
from ism_desktop.ui.controls import Button, DropDown, ElidedLabel
from ism_desktop.ui.window import MainWindow

LEFT = Qt.MouseButton.LeftButton


class Hands:
    def __init__(self, size=(1366, 768)):
        self._size = size
        if not QApplication.instance().styleSheet():
            theme.apply(QApplication.instance())
        self.open()

    def open(self):
        self.session = Session()
        self.station, self.editor, self.window = self.session.station, self.session.editor, MainWindow(self.session)
        self.window.resize(*self._size)
        self.window.show()
        self.session.resume()
        self.idle()

    def close(self):
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        theme.speak("en")

    def restart(self):
        self.close()
        self.open()

    def __getattr__(self, screen):
        return getattr(self.window, screen)

    @property
    def message(self):
        return self.window.message.text.text()

    def until(self, condition, timeout_s=60):
        end = time.monotonic() + timeout_s
        while not (result := condition()):
            assert time.monotonic() < end, f"it never happened; the window says: {self.message}"
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            time.sleep(0.005)
        return result

    def pause(self, seconds):
        """For benchmarks and screenshots. A test waits for a condition."""
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() > end, seconds + 60)

    def redraw(self):
        """Twice, since what one redraw asks for is laid out before the next."""
        for _ in range(2):
            self.window.refresh()
            QApplication.processEvents()

    def idle(self):
        self.until(lambda: self.window.refresh() or not any(worker.jobs for worker in self.session.workers))

    def fitted(self):
        """Wait until the draft's fit is on screen."""
        self.until(
            lambda: (
                self.editor.snapshot.preview
                and self.editor.snapshot.preview.training_set == self.editor.draft.training_set
            )
        )
        self.idle()
        return self.editor.snapshot.preview

    def told(self, words):
        self.until(lambda: words in self.message)

    def press(self, button):
        self.until(lambda: button.isEnabled() and button.isVisible())
        QTest.mouseClick(button, LEFT)
        self.window.refresh()

    def go(self, screen, part=None):
        self.press(self.window.tabs[screen])
        if part:
            self.press((self.teach.step_buttons if screen == "teach" else self.setup.buttons)[part])

    def key(self, keys):
        self.window.activateWindow()
        self.until(self.window.isActiveWindow)
        QTest.keySequence(self.window, QKeySequence(keys))
        self.window.refresh()

    def type(self, field, text):
        self.until(lambda: field.isEnabled() and field.isVisible())
        field.window().activateWindow()
        self.until(field.window().isActiveWindow)
        QTest.mouseClick(field, LEFT)
        QTest.keySequence(field, QKeySequence.StandardKey.SelectAll)
        QTest.keyClick(field, Qt.Key.Key_Backspace)
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return if field.window() is self.window else Qt.Key.Key_Tab)

    def pick(self, control, text):
        """From a button's menu or a list of choices."""
        self.until(lambda: control.isEnabled() and control.isVisible())
        if isinstance(control, DropDown):
            control.showPopup()
            control.view().setCurrentIndex(
                control.model().index(control.findText(text, Qt.MatchFlag.MatchStartsWith), 0)
            )
            QTest.keyClick(control.view(), Qt.Key.Key_Return)
        else:
            (menu := control.menu()).popup(QPoint(0, 0))
            action = next(action for action in menu.actions() if action.text().startswith(text))
            QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.window.refresh()

    def dialog(self, kind):
        (dialog,) = (dialog for dialog in self.window.findChildren(kind) if dialog.isVisible())
        assert QApplication.activeModalWidget() is None
        return dialog

    def choose(self, path):
        dialog = self.dialog(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def answer(self, *texts):
        dialog = self.dialog(Question)
        for field, text in zip(dialog.fields, texts, strict=True):
            self.type(field, text)
        self.press(dialog.ok_button)

    def add(self, step, folder, way=0):
        before = self.editor.draft.training_set
        self.go("teach", step)
        button = getattr(self.teach, step).add_button
        button.menu().aboutToShow.emit()
        self.pick(button, button.menu().actions()[way].text())
        self.choose(folder)
        self.until(lambda: self.editor.draft.training_set is not before)
        self.window.refresh()

    def watch(self, folder):
        """Start on a new folder, and wait until files that come are live parts."""
        folder.mkdir()
        self.session.start(SourceChoice(SourceKind.FOLDER, str(folder)))
        self.until(lambda: self.station.acquisition.well)
        return folder

    def select(self, view, row):
        index = view.model().index(row, 0)
        view.scrollTo(index)
        QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(index).center())
        self.window.refresh()

    def tap(self, picture, spot):
        self.until(lambda: picture.image)
        QTest.mouseClick(picture, LEFT, pos=picture.to_widget(spot).toPoint())
        self.window.refresh()

    def drag(self, widget, start, end, midway=lambda: None):
        QTest.mousePress(widget, LEFT, pos=start)
        for step in range(1, 41):
            QTest.mouseMove(widget, start + (end - start) * step / 40)
            time.sleep(0.001)
        midway()
        QTest.mouseRelease(widget, LEFT, pos=end)
        self.window.refresh()

    def cramped(self):
        """What is cut off on this screen, or too small for a glove."""
        found = [] if self.window.size().toTuple() == self._size else [f"the window grew to {self.window.size()}"]
        for widget in (widget for widget in self.window.findChildren(QWidget) if widget.isVisible()):
            if isinstance(widget, Button) and (not widget.fitted_font() or min(widget.size().toTuple()) < 64):
                found.append(widget.text())
            elif isinstance(widget, DropDown):
                room = widget.width() - 34
                texts = [
                    widget.itemText(row)
                    for row in range(widget.count())
                    if widget.accessibleName() != self.review.filters.recipe.accessibleName() or not row
                ]
                found += [text for text in texts if widget.fontMetrics().horizontalAdvance(text) > room]
            elif isinstance(widget, QLabel) and widget.text() and not isinstance(widget, ElidedLabel):
                wide = not widget.wordWrap() and widget.sizeHint().width() > widget.width()
                found += [widget.text()] if wide or widget.heightForWidth(widget.width()) > widget.height() else []
        return found
