"""The one line that says what is happening and what to do."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QProgressBar

from ism_desktop.station.worker import Job
from ism_desktop.ui import theme


class MessageLine(QFrame):
    def __init__(self, cancel: Callable[[], None], acknowledge: Callable[[], None]) -> None:
        super().__init__()
        self.setObjectName("message")
        self.setFixedHeight(64)
        self.text, self.progress = theme.label(wrap=True), QProgressBar()
        self.progress.setFixedSize(260, 32)
        self.cancel_button = theme.button(self.tr("Cancel"), cancel, "Esc")
        self.acknowledge_button = theme.button(self.tr("Acknowledge"), acknowledge)
        layout = theme.row((self.text, 1), self.acknowledge_button, self.progress, self.cancel_button)
        layout.setContentsMargins(theme.GAP_PX, 0, 2, 0)
        self.setLayout(layout)

    def show_message(self, text: str, level: str, job: Job | None) -> None:
        """`level` is "fault", "warning" or empty."""
        self.text.setText({"fault": "◆  ", "warning": "▲  "}.get(level, "") + text)
        if level != self.property("level"):
            self.setProperty("level", level)
            for widget in (self, self.text):
                widget.style().unpolish(widget)
                widget.style().polish(widget)
        self.acknowledge_button.setVisible(level == "warning")
        for widget_of_job in (self.progress, self.cancel_button):
            widget_of_job.setVisible(job is not None)
        if job:
            _, done, total = job.progress
            self.progress.setMaximum(total)
            self.progress.setValue(done)
