"""Step 1: the recipe's name, the camera, and the empty belt."""

from collections.abc import Iterator
from functools import partial

from ism_desktop.core.i18n import tr
from ism_desktop.core.records import Box
from ism_desktop.core.source_choice import parse_size
from ism_desktop.session.camera_list import USB_RESOLUTIONS
from ism_desktop.session.session import Session
from ism_desktop.ui.choosers import Question, source_choices
from ism_desktop.ui.controls import Action, Button, Field, label, toggle
from ism_desktop.ui.layout import SPARE, column, even, row
from ism_desktop.ui.picture import Area
from ism_desktop.ui.screen import Prompt
from ism_desktop.ui.teach.step import Step
from ism_desktop.ui.teach.viewer import Viewer


class CameraStep(Step):
    def __init__(self, session: Session, viewer: Viewer) -> None:
        super().__init__(session, viewer)
        camera = session.camera
        self.name = Field(tr("Recipe name"))
        self.name.textEdited.connect(lambda text: setattr(self.draft, "name", text))
        self.new_button = Button(tr("Make a new recipe"), self.session.drafts.new_recipe, "Ctrl+N", width=130)
        self.source_button = Button(tr("Choose a camera"))
        self.source_button.offer(lambda: source_choices(self, session.camera_list, camera.choose, folders=False))
        self.live_button = toggle(tr("Live picture"), lambda: camera.turn(not camera.on), key="V", width=130)
        self.resolution_button = Button(tr("Resolution"))
        self.resolution_button.offer(self._resolutions)
        self.reset_button = Button(tr("Forget the camera's settings"), camera.forget_setup)
        self._names = {"exposure": tr("Exposure"), "gain": tr("Gain")}
        self.values = {setting: label() for setting in self._names}
        self.adjusters = {
            (setting, up): Button(
                "+" if up else "−", partial(camera.adjust, setting, up), width=64, name=f"{name} {'+' if up else '-'}"
            )
            for setting, name in self._names.items()
            for up in (False, True)
        }
        self.empty_button = Button(tr("The belt is empty now"), camera.show_empty_belt)
        self.zone_button = toggle(tr("Draw the trigger's zone"))
        self.forget_button = Button(tr("No automatic trigger"), lambda: self.draft.set(empty=(), zone=None))
        self.discard_button = Button(tr("Discard all changes"), self.session.drafts.discard_changes)
        rows = (
            row((self.values[each], 1), self.adjusters[each, False], self.adjusters[each, True]) for each in self._names
        )
        belt = even(self.empty_button, self.zone_button), even(self.forget_button, self.discard_button)
        self.setLayout(
            column(
                row((self.name, 1), self.new_button),
                row((self.source_button, 1), self.live_button),
                even(self.resolution_button, self.reset_button),
                *rows,
                belt[0],
                SPARE,
                belt[1],
            )
        )

    def title(self) -> str:
        return tr("Name and camera")

    def enter(self) -> None:
        self.session.camera.collecting = None

    def refresh(self) -> str:
        camera, training_set = self.session.camera, self.draft.training_set
        self.name.follow(self.draft.name)
        self.name.setReadOnly(self.draft.recipe is not None)
        self.source_button.say(camera.source.label if camera.source else tr("Choose a camera"))
        self.live_button.setChecked(camera.on)
        size = camera.setup and camera.setup.size
        self.resolution_button.say(tr("Resolution") + (": {}\u00a0x\u00a0{}".format(*size) if size else ""))
        self.resolution_button.setEnabled(camera.resizable)
        self.reset_button.setEnabled(training_set.camera is not None)
        for setting, name in self._names.items():
            value = getattr(camera.setup, setting, None)
            self.values[setting].setText(f"{name}: " + (tr("not adjustable") if value is None else f"{value:.6g}"))
            self.values[setting].setEnabled(value is not None)
            for up in (False, True):
                self.adjusters[setting, up].setEnabled(value is not None)
        self.zone_button.setEnabled(bool(training_set.empty) and camera.on)
        self.forget_button.setEnabled(bool(training_set.empty))
        self.discard_button.setEnabled(self.draft.unsaved)
        drawing = self.zone_button.isChecked() and self.zone_button.isEnabled()
        self.viewer.show_live([(Area.ZONE, training_set.zone)] if training_set.zone else [], drawing)
        if drawing:
            return Prompt(tr("Drag across the area, or tap two opposite corners."))
        if not camera.on:
            return tr("Name the recipe and choose a camera. If your pictures are files, go on to step 2.")
        if not training_set.empty:
            return tr(
                "To have parts found by themselves, clear the belt and press The belt is empty now. Then go to step 2."
            )
        return tr(
            "The empty belt is known. If more than one part is in view, draw a zone around one. Then go to step 2."
        )

    def draw(self, box: Box) -> None:
        self.zone_button.setChecked(False)
        self.draft.set(zone=box)

    def _resolutions(self) -> Iterator[tuple[str, Action]]:
        choose = self.session.camera.set_resolution

        def ask() -> None:
            fields = [Field(tr("Width and height, such as 1920x1080"))]
            Question(self, tr("Resolution"), fields, lambda text: choose(parse_size(text)))

        yield tr("The camera's best"), partial(choose, None)
        for size in USB_RESOLUTIONS:
            yield "{} x {}".format(*size), partial(choose, size)
        yield tr("Another resolution") + "…", ask
