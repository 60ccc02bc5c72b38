"""The Teach screen: its steps on the left, the picture in the middle, and the step's own tools on the right."""

from functools import partial
from pathlib import Path

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.method.folds import LEAST_PARTS
from ism_desktop.session.session import Session
from ism_desktop.session.teach.editor import Command
from ism_desktop.station.status import Status
from ism_desktop.teaching.training_sets import Pile
from ism_desktop.ui.controls import Action, Button, toggle
from ism_desktop.ui.layout import SPARE, boxed, column, even, row, stack
from ism_desktop.ui.screen import Screen
from ism_desktop.ui.teach.camera import CameraStep
from ism_desktop.ui.teach.limit import LimitStep
from ism_desktop.ui.teach.pictures import DefectsStep, GoodStep
from ism_desktop.ui.teach.region import RegionStep
from ism_desktop.ui.teach.saving import SavingStep
from ism_desktop.ui.teach.step import Step
from ism_desktop.ui.teach.viewer import Viewer


class TeachScreen(Screen):
    def __init__(self, session: Session, show_run_screen: Action) -> None:
        super().__init__()
        self._session, self._editor, self._show_run_screen = session, session.editor, show_run_screen
        self.viewer = viewer = Viewer(session.editor, session.camera, session.workers.pictures, session.messages.refuse)
        self.camera, self.good = CameraStep(session, viewer), GoodStep(session, viewer)
        self.region, self.defects = RegionStep(session, viewer), DefectsStep(session, viewer)
        self.limit, self.saving = LimitStep(session, viewer), SavingStep(session, viewer, self._saved)
        self._steps: dict[str, Step] = {
            name: getattr(self, name) for name in ("camera", "good", "region", "defects", "limit", "saving")
        }
        self._tools = stack(*self._steps.values())
        self._tools.setFixedWidth(424)
        self.step_buttons = {
            name: toggle(step.title(), partial(self.show_step, name), key=f"Ctrl+{number}", role="step")
            for number, (name, step) in enumerate(list(self._steps.items())[:-1], start=1)
        }
        self.undo_button = Button(tr("Undo"), lambda: self._editor.draft.undo(), "Ctrl+Z")
        self.redo_button = Button(tr("Redo"), lambda: self._editor.draft.redo(), "Ctrl+Y")
        self.save_button = Button(tr("Check and save"), self.check_and_save, "Ctrl+S", "primary")
        rail = column(
            *self.step_buttons.values(), SPARE, even(self.undo_button, self.redo_button), self.save_button, gap=10
        )
        self.setLayout(row(boxed(rail, 216), (viewer, 1), self._tools))
        viewer.picture.clicked.connect(lambda spot, reach_px: self._step.click(spot, reach_px))
        viewer.picture.drawn.connect(lambda box: self._step.draw(box))
        self.current = ""
        self.show_step("good" if self._editor.draft.training_set.examples else "camera")

    @property
    def _step(self) -> Step:
        return self._steps[self.current]

    def show_step(self, name: str) -> None:
        if name != self.current:
            self.current = name
            self._tools.setCurrentWidget(self._step)
            self._step.enter()
        self._editor.send(Command.APPROVE if name == "saving" else Command.EDIT)
        for step_name, button in self.step_buttons.items():
            button.setChecked(step_name == name)

    def add_files(self, paths: list[Path]) -> None:
        self.show_step("defects" if self.current == "defects" else "good")
        self._session.drafts.add_files(Pile.BAD if self.current == "defects" else Pile.GOOD, paths)

    def check_and_save(self) -> None:
        """A first version has nothing to be set against, and goes straight to the line."""

        def proposed() -> None:
            proposal = self._editor.snapshot.proposal
            stops_line = proposal and self._session.station.running and self._session.approval.replaced_by(proposal)
            if proposal and not (proposal.follows or self._session.approval.needs_pin(proposal) or stops_line):
                self._session.approval.save_and_use(self._saved)
            elif proposal:
                self.show_step("saving")

        if not self._editor.snapshot.can_teach:
            raise Refusal(tr("Saving needs at least {} pictures of good parts.").format(LEAST_PARTS))
        self._session.camera.turn(False)
        if self._editor.snapshot.proposal:
            proposed()
        elif not self._editor.snapshot.occupied:
            self._session.approval.propose(proposed)

    def enter(self) -> None:
        self._editor.send(Command.SHOW)
        if self.current == "saving":
            self._editor.send(Command.APPROVE)
        elif self.current == "camera" and self._editor.draft.training_set.examples:
            self.show_step("good")

    def leave(self) -> None:
        self._session.camera.turn(False)
        self._editor.send(Command.HIDE)

    def refresh(self, status: Status) -> str:
        editor, draft = self._editor.snapshot, self._editor.draft
        if self.current == "saving" and editor.proposal is None:
            self.show_step("limit")
        self.setEnabled(not editor.occupied)
        for number, (name, button) in enumerate(self.step_buttons.items(), start=1):
            button.say(f"{number}  {self._steps[name].title()}{self._steps[name].title_suffix()}")
        self.undo_button.setEnabled(draft.can_undo)
        self.redo_button.setEnabled(draft.can_redo)
        self.save_button.setEnabled(self.current != "saving")
        self.viewer.histogram.setVisible(self.current == "limit")
        return self._step.refresh()

    def _saved(self) -> None:
        self.show_step("good")
        self._show_run_screen()
        self._session.start_after_saving()
