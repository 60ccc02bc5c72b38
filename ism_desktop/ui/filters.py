"""The filters of the Review screen."""

import time
from collections.abc import Callable, Sequence
from string import ascii_uppercase

from PySide6.QtWidgets import QWidget

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.part_result import Correction
from ism_desktop.core.records import Verdict
from ism_desktop.core.times import Period, parse_time
from ism_desktop.session.recipe_library import Entry
from ism_desktop.storage.history.queries import Filter
from ism_desktop.ui.choosers import Question
from ism_desktop.ui.controls import Button, DropDown, Field
from ism_desktop.ui.layout import row
from ism_desktop.ui.verdict import spoken


class FilterBar(QWidget):
    def __init__(self, shift_starts: Callable[[], Sequence[int]], chosen: Callable[[Filter], None]) -> None:
        super().__init__()
        self._shift_starts, self._chosen = shift_starts, chosen
        self._offered: object = None
        self._typed: tuple[str, str] = "", ""
        periods = {
            Period.THIS_SHIFT: tr("This shift"),
            Period.LAST_SHIFT: tr("Last shift"),
            Period.TODAY: tr("Today"),
            Period.WEEK: tr("7 days"),
            Period.MONTH: tr("30 days"),
            Period.ALL: tr("Any time"),
            None: tr("From, to") + "…",
        }
        self.period = DropDown(tr("Time"), ((text, period) for period, text in periods.items()), self._period_chosen)
        self.shift, self.recipe = DropDown(tr("Shift"), chosen=self.apply), DropDown(tr("Recipe"), chosen=self.apply)
        self.verdict = DropDown(
            tr("Verdict"), [(tr("All verdicts"), None), *((spoken(v), v) for v in Verdict)], self.apply
        )
        corrections = (
            (tr("was good"), Correction.GOOD),
            (tr("defect"), Correction.DEFECT),
            (tr("not corrected"), Correction.NONE),
        )
        self.correction = DropDown(tr("Correction"), [(tr("Any correction"), None), *corrections], self.apply)
        self.lot, self.number = Field(tr("Lot"), lambda _: self.apply()), Field(tr("Part no."), lambda _: self.apply())
        self.clear_button = Button(tr("Clear"), self._clear, width=110)
        self._controls: dict[str, DropDown | Field] = {
            "since": self.period,
            "shift": self.shift,
            "recipe": self.recipe,
            "verdict": self.verdict,
            "correction": self.correction,
            "lot": self.lot,
            "number": self.number,
        }
        shares = 19, 18, 18, 18, 21, 11, 11
        self.setLayout(row(*zip(self._controls.values(), shares, strict=True), self.clear_button))

    @property
    def described(self) -> str:
        choices = [
            each.currentText()
            for each in (self.shift, self.recipe, self.verdict, self.correction)
            if each.currentIndex()
        ]
        typed = [f"{each.accessibleName()} {each.text()}" for each in (self.lot, self.number) if each.text().strip()]
        return ", ".join(
            [self.period.currentText() if self.period.value else " – ".join(self._typed), *choices, *typed]
        )

    def names(self, filters: Sequence[str]) -> str:
        return ", ".join(dict.fromkeys(self._controls.get(name, self.period).accessibleName() for name in filters))

    def refresh(self, entries: Sequence[Entry]) -> None:
        starts = self._shift_starts()
        if (starts, entries) != self._offered:
            self._offered = starts, entries
            shifts = ((tr("Shift {}").format(name), name) for name in ascii_uppercase[: len(starts)])
            self.shift.offer([(tr("All shifts"), None), *shifts])
            self.recipe.offer([(tr("All recipes"), None), *((entry.path.name, entry.path.name) for entry in entries)])

    def apply(self) -> None:
        number = self.number.text().strip()
        if number and not (number.isdecimal() and len(number) < 18):
            raise Refusal(tr("A part number has only digits."))
        if self.period.value:
            since, until = self.period.value.span(time.time(), self._shift_starts())
        else:
            since, until = (
                parse_time(text, end) if text.strip() else None
                for end, text in zip((False, True), self._typed, strict=True)
            )
        choices = {name: each.value for name, each in self._controls.items() if isinstance(each, DropDown)}
        # Whoever asks for one part wants it whenever it was made.
        choices |= {"since": None, "until": None, "number": int(number)} if number else {"since": since, "until": until}
        self._chosen(Filter(**choices, lot=self.lot.text().strip() or None))

    def _period_chosen(self) -> None:
        def typed(since: str, until: str) -> None:
            before, self._typed = self._typed, (since, until)
            try:
                self.apply()
            except Refusal:
                self._typed = before
                raise

        self.apply()
        if self.period.value is None:
            fields = [Field(tr("From, such as 2027-01-31 06:00")), Field(tr("To, such as 2027-02-01"))]
            for field, text in zip(fields, self._typed, strict=True):
                field.setText(text)
            Question(self, tr("Time"), fields, typed)

    def _clear(self) -> None:
        for control in self._controls.values():
            if isinstance(control, DropDown):
                control.setCurrentIndex(0)
            else:
                control.clear()
        self.period.choose(Period.ALL)
        self.apply()
