"""'This was good' and 'This is a defect', for the Run and Review screens alike."""

from collections.abc import Callable

from ism_desktop.core.i18n import tr
from ism_desktop.core.part_result import Correction, Part
from ism_desktop.core.records import Spot
from ism_desktop.session.displayed_part import Held
from ism_desktop.session.teach.corrections import Corrections
from ism_desktop.ui.controls import Button, toggle
from ism_desktop.ui.picture import PictureView
from ism_desktop.ui.screen import Prompt


def correction_words(part: Part) -> str:
    words = {Correction.GOOD: tr("was good"), Correction.DEFECT: part.defect or tr("defect")}
    return words.get(part.correction, "")


class Correcting:
    """`hold` stops at the part that is on screen, if it is not stopped already, and gives it."""

    def __init__(self, corrections: Corrections, picture: PictureView, hold: Callable[[], Held | None]) -> None:
        self._corrections, self._hold = corrections, hold
        self._asked_for: int | None = None
        self._on_show: int | None = None
        self.marks: dict[int, Spot] = {}
        self.good_button = Button(tr("This was good"), self._was_good, "G")
        self.defect_button = toggle(tr("This is a defect"), self._is_defect, key="D")
        self.undo_button = Button(tr("Undo"), lambda: self._corrections.undo(self._on_show), "Ctrl+Z")
        self.buttons = self.good_button, self.defect_button, self.undo_button
        picture.clicked.connect(self._clicked)

    def refresh(self, held: Held | None, has_part: bool) -> str:
        self._on_show = held.part.number if held else None
        if self._on_show != self._asked_for:
            self._asked_for = None
        self.defect_button.setChecked(self._asked_for is not None)
        for button in (self.good_button, self.defect_button):
            button.setEnabled(has_part and not (held and held.loading))
        self.undo_button.setEnabled(self._corrections.can_undo)
        return Prompt(tr("Click the defect in the picture.")) if self._asked_for else ""

    def marks_on(self, part: Part) -> tuple[Spot, ...]:
        marked = part.number in self.marks and self._corrections.current(part).correction is Correction.DEFECT
        return (self.marks[part.number],) if marked else ()

    def _was_good(self) -> None:
        self._asked_for = None
        if held := self._hold():
            self._corrections.correct(held.part, held.inspection, None)

    def _is_defect(self) -> None:
        held = self._hold()
        self._asked_for = held.part.number if held and self._asked_for is None else None
        if held and (held.inspection is None or held.inspection.frame.pixels is None):
            self._clicked(Spot(0, 0))

    def _clicked(self, spot: Spot, _reach_px: float = 0) -> None:
        if self._asked_for and (held := self._hold()):
            self._asked_for, self.marks[held.part.number] = None, spot
            self._corrections.correct(held.part, held.inspection, spot, self._corrections.current(held.part).defect)
