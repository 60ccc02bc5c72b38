"""The latest changes and alarms."""

import time

from ism_desktop.core.i18n import tr
from ism_desktop.session.review import Review
from ism_desktop.station.status import Status
from ism_desktop.ui.layout import column
from ism_desktop.ui.screen import Screen
from ism_desktop.ui.table import Table


class LogPage(Screen):
    def __init__(self, review: Review) -> None:
        super().__init__()
        self._review = review
        self.table = Table(tr("Log"), (tr("Time"), tr("Who"), tr("Event"), tr("Details")), stretched=(3,))
        self.setLayout(column(self.table))

    def enter(self) -> None:
        def show(events: list[tuple[float, str, str, str]]) -> None:
            self.table.show_rows(
                [(time.strftime("%Y-%m-%d\n%H:%M:%S", time.localtime(at)), *rest) for at, *rest in events]
            )

        self._review.latest_events(show)

    def refresh(self, status: Status) -> str:
        return tr("Every change and every alarm is logged. The newest come first.")
