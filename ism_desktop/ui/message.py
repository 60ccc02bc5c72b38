"""The one line that says what is happening and what to do."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFrame, QProgressBar

from ism_desktop.core.i18n import tr
from ism_desktop.session.messages import Level, Message
from ism_desktop.session.worker import Job
from ism_desktop.ui import theme
from ism_desktop.ui.controls import Action, Button, label, restyle
from ism_desktop.ui.layout import row

_SIGNS = {Level.FAULT: "◆  ", Level.WARNING: "▲  ", Level.PLAIN: ""}


class MessageLine(QFrame):
    def __init__(self, cancel: Action, acknowledge: Action) -> None:
        super().__init__()
        self.setObjectName("message")
        self.setFixedHeight(theme.TOUCH_PX)
        self.text, self.progress, self._message = label(wrap=True), QProgressBar(), Message("")
        self.progress.setFixedSize(200, 32)
        self.progress.setAccessibleName(tr("Progress"))
        self.cancel_button = Button(tr("Cancel"), cancel, "Esc", width=150)
        self.acknowledge_button = Button(tr("Acknowledge"), acknowledge, "F8", width=150)
        self.open_button = Button(tr("Open"), self._open, width=150)
        layout = row((self.text, 1), self.open_button, self.acknowledge_button, self.progress, self.cancel_button)
        layout.setContentsMargins(theme.GAP_PX, 0, 0, 0)
        self.setLayout(layout)

    def show_message(self, message: Message, job: Job | None) -> None:
        self._message = message
        self.text.setText(_SIGNS[message.level] + message.text)
        restyle(self, "level", str(message.level))
        self.acknowledge_button.setVisible(message.can_acknowledge)
        self.open_button.setVisible(message.file is not None)
        for widget_of_job in (self.progress, self.cancel_button):
            widget_of_job.setVisible(job is not None)
        if job:
            _, done, total = job.progress
            self.progress.setMaximum(total)
            self.progress.setValue(done)

    def _open(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(self._message.file)))
