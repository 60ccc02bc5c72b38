"""Step 5: the reject limit, on the scores of parts that were left out of the fit."""

import math
from functools import partial

import numpy as np

from ism_desktop.core.i18n import tr
from ism_desktop.core.method.limit import LimitRule
from ism_desktop.core.recipe import Example
from ism_desktop.core.records import Array, passes
from ism_desktop.session.session import Session
from ism_desktop.teaching.teacher import Taught
from ism_desktop.ui.choosers import FOLDER, choose_one
from ism_desktop.ui.controls import Button, attempt, label
from ism_desktop.ui.layout import column, even, row
from ism_desktop.ui.teach.step import Step
from ism_desktop.ui.teach.viewer import Viewer
from ism_desktop.ui.thumbnails import Caption, ThumbnailGrid


def report_button(step: Step) -> Button:
    title = tr("Choose a folder of test pictures, with a sub-folder called good")
    return Button(
        tr("Test report"), partial(choose_one, step, title, FOLDER, step.session.acceptance_report.write), "Ctrl+P"
    )


class LimitStep(Step):
    def __init__(self, session: Session, viewer: Viewer) -> None:
        super().__init__(session, viewer)
        self._taught: Taught | None = None
        self._scores: dict[str, tuple[float, bool]] = {}
        self._good: Array = np.empty(0)
        self._scored: list[tuple[Example, float, bool]] = []
        self._bar: tuple[float, float] | None = None
        self.value = label(role="heading")
        self.lower_button = Button("−", partial(self._nudge, -0.5), ",", width=64, name=tr("Lower the limit"))
        self.higher_button = Button("+", partial(self._nudge, 0.5), ".", width=64, name=tr("Raise the limit"))
        self.suggested_button = Button(tr("Use the suggested limit"), partial(self._set, None))
        self.report_button = report_button(self)
        self.grid = ThumbnailGrid(tr("Pictures in the chosen bar"), session.workers.pictures, self._caption)
        self.setLayout(
            column(
                row((self.value, 1), self.lower_button, self.higher_button),
                (self.grid, 1),
                even(self.suggested_button, self.report_button),
            )
        )
        viewer.histogram.dragged.connect(lambda limit: setattr(viewer, "limit", limit))
        viewer.histogram.dropped.connect(lambda limit: attempt(self, partial(self._set, limit)))
        viewer.histogram.picked.connect(self._pick)

    def title(self) -> str:
        return tr("Reject limit")

    def hideEvent(self, event: object) -> None:
        self.viewer.limit = None

    def refresh(self) -> str:
        taught, rule = self.editor.snapshot.preview, self.draft.training_set.rule
        if taught is not self._taught:
            self._take(taught)
        if not self.viewer.histogram.dragging:
            # The figures follow at once, and the fit catches up.
            self.viewer.limit = rule.by_hand if taught and taught.training_set.rule != rule else None
        limit = self.viewer.limit or (taught.inspector.limit if taught else 0)
        self.value.setText(tr("Limit {:.1f}").format(limit) if taught else "")
        for needs_fit in (self.lower_button, self.higher_button, self.report_button, self.viewer.histogram):
            needs_fit.setEnabled(taught is not None)
        self.suggested_button.setEnabled(rule != LimitRule())
        self.viewer.histogram.show_scores(self._good, taught.defect_scores if taught else np.empty(0), limit, self._bar)
        self.viewer.show_example(self.grid.current)
        if not self.editor.snapshot.can_teach:
            return tr("Add good parts in step 2 first.")
        if taught is None:
            return tr("The parts have not been learned yet. Press this step's button to begin again.")
        return tr("The suggested limit suits most lines. Drag it to change it, or tap a bar to see its parts.")

    def _take(self, taught: Taught | None) -> None:
        self._taught = taught
        ranking, bad = (
            (taught.ranking, zip(taught.training_set.bad, taught.defect_scores, strict=True)) if taught else ((), ())
        )
        self._scored = [(each.example, each.score, False) for each in ranking] + [
            (e, float(score), True) for e, score in bad
        ]
        self._scores = {example.sha256: (score, defective) for example, score, defective in self._scored}
        self._good = np.array([each.score for each in ranking])
        self._list()

    def _pick(self, low: float, high: float) -> None:
        self._bar = None if self._bar == (low, high) else (low, high)
        self.grid.setCurrentIndex(self.grid.model().index(0, 0))
        self._list()

    def _list(self) -> None:
        """Those of the chosen bar, or else all; the nearest to the limit first."""
        (low, high), limit = self._bar or (-math.inf, math.inf), self._taught.inspector.limit if self._taught else 0
        within = sorted((each for each in self._scored if low <= each[1] < high), key=lambda each: abs(each[1] - limit))
        self.grid.show_examples(tuple(example for example, _, _ in within))

    def _caption(self, example: Example) -> Caption:
        score, defective = self._scores[example.sha256]
        limit = self._taught.inspector.limit if self._taught else 0
        return Caption(f"{'✕' if defective else '✓'} {score:.0f}", bool(passes(score, limit)) == defective)

    def _nudge(self, by: float) -> None:
        if self._taught:
            self._set((self.draft.training_set.rule.by_hand or self._taught.inspector.limit) + by)

    def _set(self, limit: float | None) -> None:
        self.session.access.require()
        self.draft.set_limit(limit)
