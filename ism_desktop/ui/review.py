"""The Review screen."""

import time
from collections.abc import Callable
from pathlib import Path

from ism_desktop.core.i18n import tr
from ism_desktop.core.part_result import Part, Purpose
from ism_desktop.core.records import Inspection, Verdict
from ism_desktop.session.displayed_part import Held
from ism_desktop.session.session import Session
from ism_desktop.station.status import Status
from ism_desktop.ui.choosers import FOLDER, choose_one
from ism_desktop.ui.controls import Action, Button, ElidedLabel, Field, label, shortcut, toggle
from ism_desktop.ui.correcting import Correcting, correction_words
from ism_desktop.ui.filters import FilterBar
from ism_desktop.ui.layout import boxed, column, even, row, stack
from ism_desktop.ui.picture import Notes, PartPicture
from ism_desktop.ui.plots import DefectBars, YieldPlot
from ism_desktop.ui.run import missing_picture
from ism_desktop.ui.screen import Prompt, Screen
from ism_desktop.ui.table import Table
from ism_desktop.ui.verdict import spoken

_SIGNS = {Verdict.OK: "✓", Verdict.NG: "✕", Verdict.FAULT: "◆"}


class ReviewScreen(Screen):
    def __init__(self, session: Session, check_and_save: Action) -> None:
        super().__init__()
        self._session, self._review = session, session.review
        self._held: Held | None = None
        self._listed: tuple[Part, ...] = ()
        self.filters = FilterBar(lambda: session.station.settings.shift_starts, session.review.show)
        titles = tr("Time"), tr("Part"), tr("Verdict"), tr("Score"), tr("Limit"), tr("Recipe"), tr("Correction")
        self.table = Table(tr("Parts"), titles, stretched=(5, 6))
        self.picture, self.caption, self.count = PartPicture(), ElidedLabel("caption"), label(wrap=True)
        self.caption.setFixedHeight(28)
        self.correcting = Correcting(session.corrections, self.picture, lambda: self._held)
        self.name = Field(
            tr("Defect name"),
            lambda name: session.corrections.name_defect(self._held.part, name) if self._held else None,
        )
        self.heat_button = toggle(tr("Heat map"), checked=True, key="H", width=130)
        self.yields, self.defects = YieldPlot(), DefectBars()
        charts = (column(label(plot.accessibleName(), "heading"), (plot, 1)) for plot in (self.yields, self.defects))
        viewer = column(
            column(self.caption, (self.picture, 1), gap=0),
            row((self.name, 1), self.heat_button),
            even(*self.correcting.buttons),
        )
        self._pages = stack(boxed(row((self.table, 8), (viewer, 5))), boxed(row(*((chart, 1) for chart in charts))))
        self.newer_button = Button(tr("Newer"), self._review.newer, "PgUp", width=110)
        self.older_button = Button(tr("Older"), self._review.older, "PgDown", width=110)
        self.charts_button = toggle(tr("Charts"), key="C", width=130)
        self.save_button = Button(tr("Check and save"), check_and_save, "Ctrl+S", "primary", width=130)
        self.csv_button = self._exporter(tr("Export CSV"), lambda folder: self._review.export(folder, False), "Ctrl+E")
        self.pictures_button = self._exporter(
            tr("Export with pictures"), lambda folder: self._review.export(folder, True)
        )
        self.report_button = self._exporter(
            tr("Shift report"),
            lambda folder: self._review.report(folder, session.station.settings.name, self.filters.described),
            "Ctrl+P",
        )
        paging = self.newer_button, self.older_button, self.charts_button
        bottom = row(
            *paging, (self.count, 1), self.save_button, self.csv_button, self.pictures_button, self.report_button
        )
        self.setLayout(column(self.filters, (self._pages, 1), bottom))
        shortcut(self, "Left", tr("Previous part"), lambda: self.table.step(1))
        shortcut(self, "Right", tr("Next part"), lambda: self.table.step(-1))

    def enter(self) -> None:
        self._session.library.refresh()
        self.filters.apply()

    def refresh(self, status: Status) -> str:
        session, review, page = self._session, self._review, self._review.page
        review.charts = self.charts_button.isChecked()
        review.poll()
        self.filters.refresh(session.library.entries)
        self._pages.setCurrentIndex(review.charts)
        for plot in (self.yields, self.defects):
            plot.show_overview(review.overview)
        if (parts := tuple(map(session.corrections.current, page.parts))) != self._listed:
            same = [part.number for part in parts] == [part.number for part in self._listed]
            self._listed = parts
            self.table.show_rows([_cells(part) for part in parts], self.table.currentRow() if same else 0)
        self._show(parts[self.table.currentRow()] if parts else None)
        self.count.setText("" if review.total is None else tr("Parts: {}").format(review.total))
        self.older_button.setEnabled(page.has_older)
        self.newer_button.setEnabled(page.has_newer)
        self.save_button.setVisible(session.editor.draft.unsaved and session.corrections.can_undo)
        asked = self.correcting.refresh(self._held, self._held is not None)
        if review.charts and parts:
            return tr("The charts count production parts that pass the filters.")
        if not parts and page.emptied_by is None:
            return ""
        if not parts and page.emptied_by:
            return tr("No part matches. Change this filter: {}.").format(self.filters.names(page.emptied_by))
        if self._held and self._held.part.reason and not asked:
            return Prompt(self._held.part.reason)
        return asked or (
            tr("Choose a part to see it as it was judged.") if parts else tr("No parts have been inspected yet.")
        )

    def _exporter(self, text: str, export: Callable[[Path], None], key: str = "") -> Button:
        return Button(text, lambda: choose_one(self, tr("Choose a folder to save in"), FOLDER, export), key, width=150)

    def _show(self, part: Part | None) -> None:
        def loaded(inspection: Inspection | None) -> None:
            self._held = Held(asked.part, inspection) if self._held is asked else self._held

        if part is None:
            self._held = None
        elif (self._held is None or self._held.part.number != part.number) and self._session.workers.pictures.has_room:
            self._held = asked = Held(part, loading=True)
            self._session.workers.pictures.submit(lambda _: self._session.station.recorder.as_judged(part), loaded)
        held, heat = self._held, self.heat_button.isChecked()
        self.picture.show_part(held.inspection if held else None, heat)
        self.picture.annotate(
            Notes(self.correcting.marks_on(held.part), notice=missing_picture(held), legend=heat) if held else Notes()
        )
        self.name.setEnabled(part is not None)
        self.name.follow(part.defect if part else "")
        self.caption.setText(_origin(part) if part else "")


def _cells(part: Part) -> tuple[str, ...]:
    at = time.strftime("%Y-%m-%d\n%H:%M:%S", time.localtime(part.time))
    score, limit = ("" if value is None else f"{value:.1f}" for value in (part.score, part.threshold))
    recipe = f"{part.recipe}\n" + tr("version {}").format(part.version) if part.recipe else ""
    return (
        at,
        str(part.number),
        f"{_SIGNS[part.verdict]} {spoken(part.verdict)}",
        score,
        limit,
        recipe,
        correction_words(part),
    )


def _origin(part: Part) -> str:
    purposes = {Purpose.TEST: tr("TEST"), Purpose.TEACHING: tr("Teach"), Purpose.REPLAY: tr("REPLAY")}
    purposes[Purpose.BACKLOG] = tr("BACKLOG")
    lot, shift = tr("Lot {}").format(part.lot), tr("Shift {}").format(part.shift)
    words = tr("part {}").format(part.number), tr("SIMULATED") * part.simulated, purposes.get(part.purpose, "")
    return "   ".join(filter(None, (*words, shift * bool(part.shift), lot * bool(part.lot))))
