"""The middle of the Teach screen: one picture with its heat map, and the errors to expect."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtWidgets import QWidget

from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging import overlay
from ism_desktop.core.imaging.geometry import size_of
from ism_desktop.core.method.folds import LEAST_PARTS
from ism_desktop.core.method.rates import ErrorRate, percent
from ism_desktop.core.recipe import Example
from ism_desktop.core.records import Box, Frame, Inspection, Pixels, Verdict, judge
from ism_desktop.session.teach.editor import Editor
from ism_desktop.session.teach.teaching_camera import TeachingCamera
from ism_desktop.session.worker import Worker
from ism_desktop.teaching.features import example_pixels
from ism_desktop.teaching.teacher import Taught
from ism_desktop.ui.controls import Button, ElidedLabel, label, toggle
from ism_desktop.ui.layout import column, panel, row
from ism_desktop.ui.picture import Area, Notes, PictureView
from ism_desktop.ui.plots import Histogram
from ism_desktop.ui.verdict import spoken

_STILL_PX, _LIVE_PX = 2048, 960
Areas = Sequence[tuple[Area, Box]]


@dataclass(frozen=True, eq=False)
class _Judged:
    """Kept, so that moving the limit only redraws."""

    example: Example
    taught: Taught | None
    frame: Frame
    inspection: Inspection | None


class Viewer(QWidget):
    def __init__(self, editor: Editor, camera: TeachingCamera, pictures: Worker, refuse: Callable[[str], None]) -> None:
        super().__init__()
        self._editor, self._camera, self._pictures, self._refuse = editor, camera, pictures, refuse
        self.pictured: str | None = None
        self.limit: float | None = None
        """While it is being dragged."""
        self._judged: _Judged | None = None
        self._drawn: object = None
        self._drawing, self._verdict, self._score_before = False, "", ""
        self.picture, self.histogram = PictureView(), Histogram()
        self.histogram.setFixedHeight(170)
        self.caption, self.figures = ElidedLabel("caption"), label(role="figures", wrap=True)
        self.caption.setFixedHeight(28)
        self.heat_button = toggle(tr("Heat map"), checked=True, key="H", width=96)
        self.zoom_in = Button("+", partial(self.picture.zoom, 1.6), "+", width=64, name=tr("Zoom in"))
        self.zoom_out = Button("−", partial(self.picture.zoom, 1 / 1.6), "-", width=64, name=tr("Zoom out"))
        figures = row((panel(row(self.figures)), 1), self.heat_button, self.zoom_out, self.zoom_in, gap=8)
        self.setLayout(column((column(self.caption, (self.picture, 1), gap=0), 1), self.histogram, figures, gap=8))

    def show_live(self, areas: Areas = (), drawing: bool = False) -> None:
        camera = self._camera
        frame, source = camera.frame, camera.source
        pixels = frame.pixels if frame else None
        waiting = tr("Waiting for pictures") if camera.on else tr("No camera is on")
        self.picture.annotate(Notes(areas=areas, notice=frame.fault if frame else waiting), drawing)
        self.caption.setText(tr("LIVE") + "   " + source.label if source and camera.on else "")
        if frame is not self._drawn or self.pictured:
            self._drawn, self.pictured = frame, None
            self.picture.show_picture(
                *((None,) if pixels is None else (overlay.displayable(pixels, _LIVE_PX), size_of(pixels)))
            )
        self._show_figures(self._editor.snapshot.preview)

    def show_example(
        self, example: Example | None, areas: Areas = (), drawing: bool = False, taught: Taught | None = None
    ) -> None:
        """Judged by `taught`, or else by the draft's latest fit."""
        key, taught, heat = (
            example.sha256 if example else None,
            taught or self._editor.snapshot.preview,
            self.heat_button.isChecked(),
        )
        if key != self.pictured or (example is None and self.picture.image):
            self.pictured, self._verdict, self._score_before, self._drawn = key, "", "", None
            self.picture.show_picture(None)
            self.picture.fit()
        notice = "" if example else tr("No pictures yet")
        self.picture.annotate(
            Notes(example.clicks if example else (), areas, notice, heat and taught is not None), drawing
        )
        self.caption.setText("   ".join(filter(None, (self._verdict, example.name))) if example else "")
        wanted = key, taught, heat, self.limit
        if example and wanted != self._drawn and not self._drawing and self._pictures.has_room:
            self._drawn, self._drawing = wanted, True
            work = partial(_render, self._judged, example, taught, heat, self.limit)
            self._pictures.submit(lambda _: work(), self._rendered, self._unreadable)
        self._show_figures(taught)

    def _show_figures(self, taught: Taught | None) -> None:
        editor = self._editor.snapshot
        self.figures.setEnabled(taught is None or taught is not editor.preview or editor.up_to_date or bool(self.limit))
        if not editor.can_teach:
            self.figures.setText(tr("Saving needs at least {} pictures of good parts.").format(LEAST_PARTS))
        elif taught is None:
            self.figures.setText(tr("The errors to expect appear here."))
        else:
            summary = taught.recipe.settings.summary
            rates = taught.rates_at(self.limit) if self.limit else (summary.false_rejects, summary.escapes)
            self.figures.setText(tr("Good parts rejected: {}\nDefects missed: {}").format(*map(_in_words, rates)))

    def _rendered(self, result: tuple[_Judged, Pixels | None, Inspection | None]) -> None:
        self._drawing, before = False, self._judged
        self._judged, pixels, inspection = result
        if self._judged.example.sha256 != self.pictured:
            self._drawn = None
            return
        self.picture.show_picture(pixels, self._judged.example.size)
        if before and before.frame is self._judged.frame and before.example.clicks != self._judged.example.clicks:
            self._score_before = f"{before.inspection.score:.1f} → " if before.inspection else ""
        self._verdict = inspection.reason if inspection else ""
        if inspection and inspection.spot:
            score = tr("Score {}, limit {:.1f}").format(f"{self._score_before}{inspection.score:.1f}", inspection.limit)
            self._verdict = f"{spoken(inspection.verdict)}   {score}"

    def _unreadable(self, reason: str) -> None:
        self._drawing = False
        self._refuse(reason)


def _in_words(rate: ErrorRate) -> str:
    if not rate.parts:
        return tr("not known yet")
    return tr("{} of {}, could reach {}").format(rate.wrong, rate.parts, percent(rate.bound))


def _render(
    known: _Judged | None, example: Example, taught: Taught | None, heat: bool, limit: float | None
) -> tuple[_Judged, Pixels | None, Inspection | None]:
    same = known is not None and known.example.sha256 == example.sha256
    if known is None or not same or known.taught is not taught:
        frame = known.frame if known and same else Frame(example.name, example_pixels(example))
        known = _Judged(example, taught, frame, taught.inspector_for(example).inspect(frame) if taught else None)
    inspection = known.inspection
    if inspection and limit and inspection.verdict is not Verdict.FAULT:
        inspection = replace(inspection, limit=limit, verdict=judge(inspection.score, limit))
    assert known.frame.pixels is not None
    picture = (
        overlay.draw(inspection, _STILL_PX)
        if inspection and heat
        else overlay.displayable(known.frame.pixels, _STILL_PX)
    )
    return known, picture, inspection
