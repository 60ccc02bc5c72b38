"""Before 'Save and use': the new version against the old, and who answers for it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from ism_desktop.core.i18n import tr
from ism_desktop.core.recipe import Example
from ism_desktop.session.session import Session
from ism_desktop.teaching.comparison import Pair
from ism_desktop.teaching.service import Proposal
from ism_desktop.ui.controls import Action, Button, Field, label
from ism_desktop.ui.keypad import KeypadDialog
from ism_desktop.ui.layout import column, even, panel, row
from ism_desktop.ui.screen import Prompt
from ism_desktop.ui.teach.limit import report_button
from ism_desktop.ui.teach.step import Step
from ism_desktop.ui.teach.viewer import Viewer
from ism_desktop.ui.thumbnails import Caption, ThumbnailGrid


class SavingStep(Step):
    def __init__(self, session: Session, viewer: Viewer, saved: Action) -> None:
        super().__init__(session, viewer)
        self._saved = saved
        self._shown: Proposal | None = None
        self._pairs: dict[str, Pair] = {}
        table = QGridLayout()
        table.setVerticalSpacing(4)
        table.setColumnStretch(0, 1)
        titles = tr("On known parts"), tr("Good parts rejected"), tr("Defects missed"), tr("Reject limit")
        self.cells = [[label(" ", "figures") for _ in range(2)] for _ in titles]
        for line, title in enumerate(titles):
            table.addWidget(label(title, "figures"), line, 0)
            for place, cell in enumerate(self.cells[line], start=1):
                cell.setMinimumWidth(84)
                cell.setAlignment(Qt.AlignmentFlag.AlignRight)
                table.addWidget(cell, line, place)
        self._table, self.flips = panel(table), label(role="secondary")
        self.flips.setFixedHeight(22)
        self.grid = ThumbnailGrid(tr("Pictures whose verdict changes"), session.workers.pictures, self._caption)
        self.name, self.reason = Field(tr("Your name")), Field(tr("Reason"))
        self.report_button = report_button(self)
        self.save_button = Button(tr("Save and use"), self._save, "Ctrl+S", "primary")
        signing = row((self.name, 2), (self.reason, 3))
        self.setLayout(
            column(self._table, self.flips, (self.grid, 1), signing, even(self.report_button, self.save_button), gap=8)
        )

    def refresh(self) -> str:
        proposal = self.editor.snapshot.proposal
        assert proposal is not None
        if proposal is not self._shown:
            self._fill(proposal)
        risks, access = proposal.risks, self.session.access
        needs_pin = self.session.approval.needs_pin(proposal)
        self.name.setVisible(bool(risks) and not access.has_pin)
        self.reason.setVisible(bool(risks))
        self.viewer.show_example(
            self.grid.current or next(iter(proposal.training_set.examples)), taught=proposal.taught
        )
        if needs_pin:
            step = tr("Saving needs the engineer's PIN.")
        elif risks and not access.has_pin:
            step = tr("Give your name and the reason for this version. Both go into the log.")
        elif proposal.comparison is None:
            step = tr("Press Save and use to put this recipe on the line.")
        else:
            step = tr("Both versions have judged the same pictures. If the new one is better, press Save and use.")
        other = self.session.approval.replaced_by(proposal)
        change = [tr("This takes '{}' off the line.").format(other)] if other else []
        return Prompt(" ".join(filter(None, [*change, proposal.merge_note, *risks, step])))

    def _fill(self, proposal: Proposal) -> None:
        self._shown, comparison = proposal, proposal.comparison
        for field in (self.name, self.reason):
            field.clear()
        self._table.setVisible(comparison is not None)
        pairs = comparison.pairs if comparison else ()
        listed = [pair for pair in pairs if pair.flipped or (pair.defective and pair.after == "OK")]
        self._pairs = {pair.example.sha256: pair for pair in listed}
        self.grid.show_examples(tuple(pair.example for pair in listed))
        self.flips.setText(
            tr("Verdicts that change: {}").format(sum(pair.flipped for pair in pairs)) if comparison else ""
        )
        if comparison:
            counts = [[f"{wrong} / {of}" for wrong in both] for *both, of in map(comparison.wrong, (False, True))]
            heads = [tr("version {}").format(comparison.version), tr("new")]
            for cells, texts in zip(
                self.cells,
                [heads, *counts, [f"{comparison.old.limit:.1f}", f"{comparison.new.limit:.1f}"]],
                strict=True,
            ):
                for cell, text in zip(cells, texts, strict=True):
                    cell.setText(text)

    def _caption(self, example: Example) -> Caption:
        pair = self._pairs[example.sha256]
        return Caption(f"{pair.before}→{pair.after}", (pair.after == "OK") == pair.defective)

    def _save(self) -> None:
        save = partial(
            self.session.approval.save_and_use, self._saved, name=self.name.text(), reason=self.reason.text()
        )
        proposal = self.editor.snapshot.proposal
        KeypadDialog(self, save) if proposal and self.session.approval.needs_pin(proposal) else save()
