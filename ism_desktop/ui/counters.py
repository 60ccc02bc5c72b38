"""The counters of the Run screen."""

import time

from PySide6.QtWidgets import QWidget

from ism_desktop.core.i18n import tr
from ism_desktop.core.records import Verdict
from ism_desktop.station.status import Status
from ism_desktop.ui.controls import label, restyle
from ism_desktop.ui.layout import column, panel, row
from ism_desktop.ui.verdict import spoken


class Counters(QWidget):
    def __init__(self) -> None:
        super().__init__()
        titles = {"total": tr("Total")} | {verdict: spoken(verdict) for verdict in Verdict}
        self.numbers = {name: label(role="counter") for name in titles}
        self.share, self.pace = label(role="secondary"), label(role="secondary")
        pairs = [column(label(title, "secondary"), (self.numbers[name], 1), gap=0) for name, title in titles.items()]
        numbers = row(*zip(pairs, (4, 4, 3, 3), strict=True), gap=6)
        self.setLayout(column(panel(column((numbers, 3), (self.share, 1), (self.pace, 1), gap=0))))
        self.setMinimumHeight(104)

    def show_counts(self, status: Status) -> None:
        counts, total = status.counts, status.counts.verdicts.total()
        for name, number in self.numbers.items():
            number.setText(str(total if name == "total" else counts.verdicts[Verdict(name)]))
            restyle(number, "role", "counter" if total < 100_000 else "long counter")
        since = time.strftime("%H:%M", time.localtime(counts.since))
        share = tr("Yield {:.1%} since {}").format(counts.verdicts[Verdict.OK] / total, since) if total else ""
        skipped = tr("{} frames skipped").format(status.skipped) if status.skipped else ""
        self.share.setText(", ".join(filter(None, (share, skipped))))
        pace = tr("{:.0f} parts a minute, {:.0f} ms per part").format(counts.per_minute, counts.part_ms)
        self.pace.setText(pace if counts.latest else "")
