"""'This was good' and 'This is a defect': noted in the history, and collected in the recipe's draft."""

from dataclasses import dataclass, replace

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.part_result import Correction, Part
from ism_desktop.core.progress import Progress
from ism_desktop.core.recipe import Example, TrainingSet
from ism_desktop.core.records import Inspection, Spot, Verdict
from ism_desktop.session.messages import Messages
from ism_desktop.session.teach.draft import Draft
from ism_desktop.session.teach.editor import Begin, Editor
from ism_desktop.session.worker import Worker
from ism_desktop.station.station import Station
from ism_desktop.storage import captures
from ism_desktop.storage.history import part_pictures
from ism_desktop.storage.history.database import reading
from ism_desktop.storage.recipes import recipe_names
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder
from ism_desktop.teaching import service
from ism_desktop.teaching.training_sets import Pile

_UNDOABLE = 200


@dataclass(frozen=True, eq=False)
class _Step:
    before: Part
    draft: Draft | None = None
    example: Example | None = None
    training_set: TrainingSet | None = None
    """The draft before this step."""
    after: TrainingSet | None = None


class Corrections:
    def __init__(self, station: Station, editor: Editor, messages: Messages, files: Worker) -> None:
        self._station, self._recorder, self._editor = station, station.recorder, editor
        self._messages, self._files = messages, files
        self._steps: list[_Step] = []
        self._latest: dict[int, tuple[Correction, str]] = {}

    @property
    def can_undo(self) -> bool:
        return bool(self._steps)

    def current(self, part: Part) -> Part:
        """The part with the corrections made since it was read."""
        correction, defect = self._latest.get(part.number, (part.correction, part.defect))
        return replace(part, correction=correction, defect=defect)

    def correct(self, part: Part, inspection: Inspection | None, spot: Spot | None, defect: str = "") -> None:
        """With a spot it is a defect, and without one it was good."""
        part, correction = self.current(part), Correction.DEFECT if spot else Correction.GOOD
        self._note(part, correction, defect if spot else "")
        self._steps = [*self._steps[-_UNDOABLE:], step := _Step(part)]
        # What could not be judged would only confuse the recipe.
        if inspection is None or (pixels := inspection.frame.pixels) is None or part.verdict is Verdict.FAULT:
            self._messages.tell(tr("Noted in the history. There is no picture to teach from."))
            return
        on_line = self._station.recipe
        folder = on_line.folder if on_line and on_line.name == part.recipe else None
        folder = folder or RecipeFolder(recipe_names.recipes_folder() / part.recipe)
        has_draft = self._editor.draft.recipe == folder.path

        def keep(_: Progress) -> tuple[Example, TrainingSet | None]:
            with reading(self._recorder.folder) as database:
                if not part_pictures.picture_file(database, self._recorder.folder, part.number):
                    self._recorder.keep_picture(part.number, inspection)
            example = captures.keep_capture(tr("part {}").format(part.number), pixels)
            training_set = None if has_draft or not folder.versions() else service.edit(folder.path)[0]
            return replace(example, clicks=(spot,) if spot else (), defect=defect.strip()), training_set

        def add(kept: tuple[Example, TrainingSet | None]) -> None:
            (example, training_set), editor, messages = kept, self._editor, self._messages
            if step not in self._steps:
                return
            if editor.draft.recipe != folder.path:
                if training_set is None or editor.draft.unsaved:
                    text = tr("Noted in the history, but not taught: '{}' is not the recipe that is open in Teach.")
                    raise Refusal(text.format(part.recipe))
                editor.send(Begin(Draft(folder.path.name, training_set, folder.path)))
            draft, before = editor.draft, editor.draft.training_set
            draft.add(Pile.BAD if spot else Pile.GOOD, [example])
            self._steps[self._steps.index(step)] = _Step(part, draft, example, before, draft.training_set)
            messages.tell(tr("Part {} is in the draft. Press Check and save to put it to use.").format(part.number))

        self._files.submit(keep, add)

    def name_defect(self, part: Part, name: str) -> None:
        """Naming a reject confirms it."""
        part, draft = self.current(part), self._editor.draft
        if name.strip() != part.defect:
            self._note(part, Correction.DEFECT, name)
            self._steps.append(_Step(part))
            mine = [step.example for step in self._steps if step.example and step.before.number == part.number]
            if part.correction is Correction.GOOD and mine:
                draft.add(Pile.BAD, mine[-1:])
            draft.name_defects(mine, name)

    def undo(self, on_show: int | None = None) -> None:
        """The latest correction of the part on show or, if it has none, of any part."""
        if not self._steps:
            return
        step = ([step for step in self._steps if step.before.number == on_show] or self._steps)[-1]
        self._steps.remove(step)
        self._note(step.before, step.before.correction, step.before.defect)
        draft, text = self._editor.draft, tr("The correction of part {} is taken back.").format(step.before.number)
        if step.draft and step.example and step.training_set:
            if step.draft.recipe != draft.recipe:
                raise Refusal(
                    tr("Noted in the history, but not taught: '{}' is not the recipe that is open in Teach.").format(
                        step.before.recipe
                    )
                )
            if draft.training_set is step.after:
                draft.change(step.training_set)
            else:
                draft.remove([step.example])
            if step.draft is not draft:
                self._messages.fail(text + " " + tr("The line still knows it: press Check and save."))
                return
        self._messages.tell(text)

    def _note(self, part: Part, correction: Correction, defect: str) -> None:
        defect = defect.strip()
        self._latest[part.number] = correction, defect
        self._recorder.change(lambda history: history.correct(part.number, correction, defect))
        self._recorder.note(
            "correction", f"part {part.number} ({part.verdict}): {correction or 'none'} {defect}".strip()
        )
