"""What the one message line says: the worst first."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from ism_desktop.core.i18n import tr
from ism_desktop.core.records import clock
from ism_desktop.station.status import Notice, Severity, Status

_ANSWER_S, _NEWS_S = 5.0, 15.0
_REJECTS_NAMED = 12


class Level(StrEnum):
    PLAIN = ""
    WARNING = "warning"
    FAULT = "fault"


@dataclass(frozen=True)
class Message:
    text: str
    level: Level = Level.PLAIN
    can_acknowledge: bool = False
    file: Path | None = None
    """What was just written, to offer for opening."""
    pressing: bool = False

    @property
    def urgent(self) -> bool:
        return self.level is Level.FAULT or self.pressing


class Messages:
    def __init__(self) -> None:
        self._warnings: list[str] = []
        self._news: Message | None = None
        self._answer: Message | None = None
        self._said_at = 0.0
        self.rejects: list[int] = []
        """The parts that the operator has yet to take off the line."""
        self._acknowledged: set[Notice] = set()
        self._on_show: Notice | str | list[int] | None = None

    def refuse(self, text: str) -> None:
        """The answer to something that the user did. For a moment it comes before all else, and then it goes."""
        self.clear()
        self._answer = self._news = Message(text, Level.WARNING, can_acknowledge=True, pressing=True)
        self._said_at = clock()

    def fail(self, text: str) -> None:
        """The same for long work, whose owner may have walked away, so it stays."""
        self.refuse(text)
        self.warn([text])

    def warn(self, texts: Sequence[str]) -> None:
        """Each stays until it is acknowledged or withdrawn. Of very many, the log has the rest."""
        for text in texts:
            logging.getLogger(__name__).warning("%s", text)
        more = [tr("There are {} more warnings in the log.").format(len(texts) - 3)] if len(texts) > 4 else texts[3:]
        self._warnings = list(dict.fromkeys([*texts[:3], *more, *self._warnings]))[:10]

    def withdraw(self, texts: Sequence[str]) -> None:
        self._warnings = [text for text in self._warnings if text not in texts]

    def tell(self, text: str, file: Path | None = None) -> None:
        self._answer = self._news = Message(text, file=file, pressing=True)
        self._said_at = clock()

    def clear(self) -> None:
        self._answer = self._news = None

    def acknowledge(self) -> Notice | None:
        """Hide what is on show until it comes anew. A fault cannot be acknowledged."""
        shown, self._answer, self._news = self._on_show, None, None
        if isinstance(shown, Notice):
            self._acknowledged.add(shown)
            return shown
        if isinstance(shown, list):
            self.rejects = self.rejects[len(shown) :]
        elif shown:
            self.withdraw([shown])
        return None

    def current(self, status: Status) -> Message | None:
        age_s = clock() - self._said_at
        self._acknowledged &= set(status.notices)
        notice = next((n for n in status.notices if n not in self._acknowledged or n.severity is Severity.FAULT), None)
        if self._answer and age_s < _ANSWER_S:
            self._on_show = self._answer.text
            return self._answer
        self._on_show = None
        if notice and notice.severity is Severity.FAULT:
            return Message(notice.text, Level.FAULT)
        if self.rejects and not (notice and notice.severity is Severity.ALARM):
            self._on_show = self.rejects.copy()
            numbers = ", ".join(map(str, self.rejects[-_REJECTS_NAMED:]))
            text = tr("Take these parts off the line: {}").format(
                "…, " * (len(self.rejects) > _REJECTS_NAMED) + numbers
            )
            return Message(text, Level.WARNING, can_acknowledge=True, pressing=True)
        if notice and (notice.severity is Severity.ALARM or not self._warnings):
            self._on_show = notice
            return Message(notice.text, Level.FAULT if notice.severity is Severity.ALARM else Level.WARNING, True)
        if self._warnings:
            self._on_show = self._warnings[0]
            return Message(self._warnings[0], Level.WARNING, True)
        return self._news if age_s < _NEWS_S else None
