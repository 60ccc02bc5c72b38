"""The Teach screen."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QButtonGroup, QFileDialog, QLineEdit, QStackedWidget, QWidget

from ism_desktop.core import overlay
from ism_desktop.core.geometry import size_of
from ism_desktop.core.rates import ErrorRate, percent
from ism_desktop.core.recipe import Example
from ism_desktop.core.records import Frame, Inspection, Pixels, Spot
from ism_desktop.station.good_parts import LEAST_PARTS
from ism_desktop.station.lessons import Pile
from ism_desktop.station.reading import example_pixels
from ism_desktop.station.session import Session
from ism_desktop.station.teacher import Taught
from ism_desktop.storage.desk import recipes_folder
from ism_desktop.ui import theme
from ism_desktop.ui.choosers import SourceMenu, choose
from ism_desktop.ui.picture import PictureView
from ism_desktop.ui.plots import HeatLegend
from ism_desktop.ui.theme import button, column, label, row
from ism_desktop.ui.thumbnails import ThumbnailGrid

_STILL_PX, _LIVE_PX = 2048, 960


class TeachScreen(QWidget):
    def __init__(self, session: Session, show_run_screen: Callable[[], None]) -> None:
        super().__init__()
        self._session = session
        self._pile = Pile.GOOD
        self._drawn: object = None
        self._drawing = False
        self._pictured: str | None = None
        self._verdict = ""

        self.name = QLineEdit()
        self.name.setAccessibleName(self.tr("Recipe name"))
        self.name.setMinimumHeight(64)
        self.name.textEdited.connect(lambda text: setattr(session.draft, "name", text))
        self.new_button = button(self.tr("New"), session.new_recipe, "Ctrl+N")
        self.open_button = button(self.tr("Open"), self._open, "Ctrl+O")
        self.pile_buttons = {Pile.GOOD: theme.toggle("", checked=True), Pile.BAD: theme.toggle("")}
        group = QButtonGroup(self)
        for pile, pile_button in self.pile_buttons.items():
            group.addButton(pile_button)
            pile_button.clicked.connect(lambda _, pile=pile: self._show_pile(pile))
        self.folder_button = button(self.tr("+ Folder"), partial(self._add, QFileDialog.FileMode.Directory))
        self.files_button = button(self.tr("+ Files"), partial(self._add, QFileDialog.FileMode.ExistingFiles))
        self.camera_button = button(self.tr("+ Camera"))
        self.camera_menu = SourceMenu(self, session.runner.view, folders=False)
        self.camera_button.setMenu(self.camera_menu)
        self.grid = ThumbnailGrid(session.pictures)
        self.grid.clicked.connect(lambda: session.runner.view(None))
        pictures = QWidget()
        pictures.setFixedWidth(430)
        pictures.setLayout(
            column(
                row((self.name, 1), self.new_button, self.open_button),
                row(*((pile_button, 1) for pile_button in self.pile_buttons.values())),
                row(self.folder_button, self.files_button, self.camera_button),
                (self.grid, 1),
            )
        )

        self.picture = PictureView()
        self.picture.clicked.connect(self._click)
        self.caption, self.figures = label(), label(wrap=True)
        self.caption.setFixedHeight(26)
        self.save_button = button(
            self.tr("Save and run"), partial(session.save_and_run, show_run_screen), "Ctrl+S", "primary"
        )
        self.save_button.setFixedWidth(self.save_button.sizeHint().width() + 60)
        self._tools = self._build_tools()
        figures = theme.panel(row((self.figures, 1), self.save_button))
        figures.setFixedHeight(88)
        viewer = row((column(self.caption, (self.picture, 1)), 1), self._tools)
        self.setLayout(row(pictures, (column((viewer, 1), figures), 1)))

    def _build_tools(self) -> QStackedWidget:
        session = self._session
        self.heat_button = theme.toggle(self.tr("Heat map"), checked=True, key="H")
        self.move_button = button("", self._move)
        self.remove_button = button(self.tr("Remove"), self._remove, "Del")
        self.undo_button = button(self.tr("Undo"), lambda: session.draft.undo(), "Ctrl+Z")
        self.discard_button = button(self.tr("Discard all"), session.discard_changes)
        zoom_in = button(self.tr("Zoom +"), partial(self.picture.zoom, 1.6), "+")
        zoom_out = button(self.tr("Zoom −"), partial(self.picture.zoom, 1 / 1.6), "-")
        self.capture_button = button(self.tr("Capture"), lambda: session.capture(self._pile), "Space", "primary")
        self.done_button = button(self.tr("Done"), partial(session.runner.view, None))
        editing = column(
            row(self.heat_button, HeatLegend()),
            row(zoom_in, zoom_out),
            (QWidget(), 1),
            row(self.move_button, self.remove_button),
            row(self.undo_button, self.discard_button),
        )
        tools = QStackedWidget()
        tools.setFixedWidth(270)
        for layout in (editing, column(self.capture_button, self.done_button, (QWidget(), 1))):
            page = QWidget()
            page.setLayout(layout)
            tools.addWidget(page)
        return tools

    def hint(self) -> str:
        """The next step, for the message line."""
        lesson = self._session.draft.lesson
        if self._session.runner.viewing:
            return self.tr("Put one part after another in view, and press Capture for each.")
        if self._pile is Pile.BAD:
            if not lesson.bad:
                return self.tr("Add a few pictures of defective parts. Five is a good start.")
            return self.tr("Click the middle of each defect. Click a mark again to take it away.")
        if not self._session.can_teach:
            return self.tr("Add pictures of good parts: at least {}, and 50 or more if you can.").format(LEAST_PARTS)
        if not lesson.bad:
            return self.tr("Press Defects to add a few bad parts, or press Save and run.")
        return self.tr("Press Save and run when you are done.")

    def refresh(self) -> None:
        session, draft = self._session, self._session.draft
        self.setEnabled(not session.occupied)
        if self.name.text() != draft.name:
            self.name.setText(draft.name)
        self.name.setReadOnly(draft.recipe is not None)
        self.pile_buttons[Pile.GOOD].setText(self.tr("Good parts: {}").format(len(draft.lesson.good)))
        self.pile_buttons[Pile.BAD].setText(self.tr("Defects: {}").format(len(draft.lesson.bad)))
        self.grid.show_examples(self._pile.of(draft.lesson))
        self.move_button.setText(self.tr("Is a defect") if self._pile is Pile.GOOD else self.tr("Is good"))
        for needs_picture in (self.move_button, self.remove_button):
            needs_picture.setEnabled(self.grid.chosen is not None)
        self.undo_button.setEnabled(draft.can_undo)
        self.discard_button.setEnabled(draft.unsaved)
        self.save_button.setEnabled(session.can_teach)
        self.figures.setText(self._figures())
        self._tools.setCurrentIndex(1 if session.runner.viewing else 0)
        if session.runner.viewing:
            self._show_live(session.runner.viewed_frame())
            self.caption.setText(self.tr("LIVE: {}").format(self.camera_menu.describe(session.runner.viewing)))
        else:
            self._show_example(self.grid.chosen)

    def _figures(self) -> str:
        if not self._session.can_teach:
            return self.tr("Saving needs at least {} pictures of good parts.").format(LEAST_PARTS)
        if self._session.preview is None:
            return self.tr("The errors to expect appear here when the good parts have been learned.")
        summary = self._session.preview.recipe.settings.summary
        text = self.tr("Good parts rejected: {}\nDefects missed: {}")
        return text.format(self._rate(summary.false_rejects), self._rate(summary.escapes))

    def _rate(self, rate: ErrorRate) -> str:
        if not rate.parts:
            return self.tr("not known yet")
        return self.tr("{} of {}, could be up to {}").format(rate.wrong, rate.parts, percent(rate.bound))

    def _show_live(self, frame: Frame | None) -> None:
        pixels = frame.pixels if frame else None
        self.capture_button.setEnabled(pixels is not None)
        self.picture.annotate(notice=frame.fault if frame else self.tr("Waiting for pictures…"))
        if frame is not self._drawn:
            self._drawn, self._pictured = frame, None
            if pixels is None:
                self.picture.show_picture(None)
            else:
                self.picture.show_picture(overlay.displayable(pixels, _LIVE_PX), size_of(pixels))

    def _show_example(self, example: Example | None) -> None:
        key = example.sha256 if example else None
        if key != self._pictured or example is None:
            self._pictured, self._verdict, self._drawn = key, "", None
            if self.picture.image:
                self.picture.show_picture(None)
                self.picture.fit()
        self.picture.annotate(example.clicks if example else (), "" if example else self.tr("No pictures yet"))
        self.caption.setText(f"{self._verdict}{example.name}" if example else "")
        wanted = key, self._session.preview, self.heat_button.isChecked()
        if example and wanted != self._drawn and not self._drawing:
            self._drawn, self._drawing = wanted, True
            work = partial(_render, example, self._session.preview, self.heat_button.isChecked())
            self._session.pictures.submit(lambda _: work(), partial(self._rendered, example), self._unreadable)

    def _rendered(self, example: Example, result: tuple[Pixels | None, Inspection | None]) -> None:
        self._drawing = False
        pixels, inspection = result
        if example.sha256 != self._pictured:
            self._drawn = None
            return
        self.picture.show_picture(pixels, example.size)
        self._verdict = ""
        if inspection and inspection.spot:
            text = self.tr("{}   score {:.0f}, limit {:.0f}")
            self._verdict = text.format(inspection.verdict, inspection.score, inspection.limit) + "     "

    def _unreadable(self, reason: str) -> None:
        self._drawing = False
        self._session.warn(reason)

    def _show_pile(self, pile: Pile) -> None:
        self._pile = pile
        self.grid.show_examples(pile.of(self._session.draft.lesson), row=0)

    def _add(self, mode: QFileDialog.FileMode) -> None:
        title = self.tr("Add good parts") if self._pile is Pile.GOOD else self.tr("Add defective parts")
        self._session.runner.view(None)
        choose(self, title, mode, partial(self._session.add_files, self._pile))

    def _open(self) -> None:
        mode = QFileDialog.FileMode.Directory
        choose(
            self, self.tr("Open a recipe"), mode, lambda paths: self._session.open_recipe(paths[0]), recipes_folder()
        )

    def _click(self, spot: Spot, reach_px: float) -> None:
        example = self.grid.chosen
        if example and self._pile is Pile.BAD and example.sha256 == self._pictured:
            self._session.draft.click(example, spot, reach_px)

    def _move(self) -> None:
        if example := self.grid.chosen:
            self._session.draft.add(Pile.BAD if self._pile is Pile.GOOD else Pile.GOOD, [example])

    def _remove(self) -> None:
        if example := self.grid.chosen:
            self._session.draft.remove(example)


def _render(example: Example, taught: Taught | None, heat: bool) -> tuple[Pixels | None, Inspection | None]:
    pixels = example_pixels(example)
    inspection = taught.inspector.inspect(Frame(example.name, pixels)) if taught else None
    picture = overlay.draw(inspection, _STILL_PX) if inspection and heat else overlay.displayable(pixels, _STILL_PX)
    return picture, inspection
