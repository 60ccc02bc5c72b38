"""Step 3: where to look, and how closely."""

from functools import partial

from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging.preprocessing import MAX_DETAIL
from ism_desktop.core.recipe import Example
from ism_desktop.core.records import Box
from ism_desktop.session.session import Session
from ism_desktop.teaching import training_sets
from ism_desktop.ui.controls import Button, label, toggle
from ism_desktop.ui.layout import SPARE, column, even, row
from ism_desktop.ui.picture import Area
from ism_desktop.ui.screen import Prompt
from ism_desktop.ui.teach.step import Step
from ism_desktop.ui.teach.viewer import Viewer


class RegionStep(Step):
    def __init__(self, session: Session, viewer: Viewer) -> None:
        super().__init__(session, viewer)
        self._drawing = ""
        self._reference: tuple[object, Example | None] = None, None
        self.region_button = toggle(tr("Draw an area to inspect"), partial(self._begin, "regions"), key="R")
        self.ignore_button = toggle(tr("Draw an area to ignore"), partial(self._begin, "ignored"), key="I")
        self.clear_button = Button(tr("Inspect the whole picture"), lambda: self.draft.frame(regions=(), ignored=()))
        self.align_button = toggle(
            tr("The part may lie anywhere"), lambda: self.draft.frame(align=self.align_button.isChecked())
        )
        self.detail = label()
        self.coarser = Button("−", partial(self._refine, -1), width=64, name=tr("Less detail"))
        self.finer = Button("+", partial(self._refine, 1), width=64, name=tr("More detail"))
        explained = label(
            tr("More detail finds smaller defects in large pictures, and takes longer."), "secondary", wrap=True
        )
        detail = row((self.detail, 1), self.coarser, self.finer)
        self.setLayout(
            column(
                even(self.region_button, self.ignore_button),
                self.clear_button,
                self.align_button,
                detail,
                explained,
                SPARE,
            )
        )

    def title(self) -> str:
        return tr("Where to look")

    def refresh(self) -> str:
        training_set, framing = self.draft.training_set, self.draft.training_set.framing
        if (key := (training_set.good, training_set.unsorted, framing.align)) != self._reference[0]:
            self._reference = key, training_sets.reference_picture(training_set)
        example = self._reference[1]
        self._drawing = self._drawing if example else ""
        for button, field in ((self.region_button, "regions"), (self.ignore_button, "ignored")):
            button.setChecked(self._drawing == field)
            button.setEnabled(example is not None)
        self.clear_button.setEnabled(bool(framing.regions or framing.ignored))
        self.align_button.setChecked(framing.align)
        self.detail.setText(tr("Detail: {}").format(framing.detail))
        self.coarser.setEnabled(framing.detail > 1)
        self.finer.setEnabled(framing.detail < MAX_DETAIL)
        areas = [(Area.REGION, box) for box in framing.regions] + [(Area.IGNORED, box) for box in framing.ignored]
        self.viewer.show_example(example, areas, bool(self._drawing))
        if example is None:
            return tr("Add good parts in step 2 first.")
        if self._drawing:
            return Prompt(tr("Drag across the area, or tap two opposite corners."))
        return tr("This step is optional. Ignore what differs on every part, such as a serial number.")

    def draw(self, box: Box) -> None:
        field, self._drawing = self._drawing, ""
        self.draft.frame(**{field: (*getattr(self.draft.training_set.framing, field), box)})

    def _begin(self, field: str) -> None:
        self._drawing = "" if self._drawing == field else field

    def _refine(self, by: int) -> None:
        self.draft.frame(detail=min(max(self.draft.training_set.framing.detail + by, 1), MAX_DETAIL))
