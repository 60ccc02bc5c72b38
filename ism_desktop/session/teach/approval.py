"""The way from a draft to the line: teach it thoroughly, compare it, have it signed, and save it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ism_desktop.core.progress import Progress
from ism_desktop.core.recipe import TrainingSet
from ism_desktop.session.access import Access
from ism_desktop.session.messages import Messages
from ism_desktop.session.teach.draft import Draft
from ism_desktop.session.teach.editor import Begin, Command, Editor, Propose
from ism_desktop.session.teach.fitter import Fitter
from ism_desktop.session.teach.snapshot import Proposal
from ism_desktop.session.worker import Worker
from ism_desktop.station.station import Station
from ism_desktop.storage.recipes import recipe_names
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder
from ism_desktop.teaching import advice, training_sets
from ism_desktop.teaching.comparison import compare
from ism_desktop.teaching.demo import is_demo
from ism_desktop.teaching.loading import OpenRecipe, load


class Approval:
    def __init__(
        self, station: Station, editor: Editor, fitter: Fitter, access: Access, messages: Messages, teaching: Worker
    ) -> None:
        self._station, self._editor, self._access = station, editor, access
        self._fitter, self._messages, self._teaching = fitter, messages, teaching

    def propose(self, then: Callable[[], None]) -> None:
        """Teach the draft thoroughly, and set it against the version before."""
        path, training_set = (
            self._editor.draft.recipe or recipe_names.new_recipe_path(self._editor.draft.name),
            self._editor.draft.training_set,
        )

        def proposed(proposal: Proposal) -> None:
            self._editor.send(Propose(proposal))
            then() if self._editor.snapshot.proposal else self.propose(then)  # Something was added meanwhile.

        self._editor.send(Command.INTERRUPT)
        self._teaching.submit(partial(self._teach, path, training_set), proposed)

    def replaced_by(self, proposal: Proposal) -> str:
        """The name of another recipe, if this one would take its place on the line."""
        recipe = self._station.recipe
        return recipe.name if recipe and recipe.folder.path != proposal.path and not is_demo(recipe.folder.path) else ""

    def needs_pin(self, proposal: Proposal) -> bool:
        """With a PIN set, an operator may only save corrections that loosen nothing, to the recipe on the line."""
        comparison, by_hand = proposal.comparison, proposal.training_set.rule.by_hand is not None
        guarded = comparison is None or by_hand or bool(comparison.risks or self.replaced_by(proposal))
        return self._access.locked and guarded

    def save_and_use(self, then: Callable[[], object], pin: str = "", name: str = "", reason: str = "") -> None:
        if (proposal := self._editor.snapshot.proposal) is None or self._editor.snapshot.occupied:
            return
        access, risks = self._access, proposal.comparison.risks if proposal.comparison else []
        if signed := self.needs_pin(proposal):
            access.unlock(pin)
        elif risks:
            access.require_signature(name, reason)
        who, station = access.who or name.strip(), self._station
        if signed:
            access.lock()  # The PIN was for this version, and the engineer now walks away.

        def save(progress: Progress) -> tuple[OpenRecipe, TrainingSet]:
            folder, taught = RecipeFolder(proposal.path), proposal.taught
            version = folder.save(taught.recipe, taught.training_set, progress)
            detail = f"{folder.path.name} version {version}.", *risks, reason.strip(), *advice.outcome(taught)
            station.recorder.note("version saved", " ".join(filter(None, detail)), who)
            recipe = OpenRecipe(folder, version, taught.inspector.backend, taught.inspector)
            return recipe, training_sets.continued(folder, version)

        def use(saved: tuple[OpenRecipe, TrainingSet]) -> None:
            # Pictures that were still being added when the button was pressed stay in the draft.
            self._editor.draft.recipe = proposal.path
            if self._editor.draft.training_set is proposal.training_set:
                self._editor.send(Begin(Draft(proposal.path.name, saved[1], proposal.path)))
            station.use(saved[0], who)
            self._editor.send(Propose(None))
            self._messages.warn(proposal.notes)
            then()

        self._editor.send(Command.INTERRUPT)
        self._teaching.submit(save, use)

    def _teach(self, path: Path, training_set: TrainingSet, progress: Progress) -> Proposal:
        teacher = self._fitter.teacher(progress)
        taught = teacher.teach(training_set, progress)
        notes, comparison = [*advice.failed_corrections(taught, progress), *taught.notes], None
        if RecipeFolder(path).versions():
            comparison = compare(load(path, backend=teacher.backend, progress=progress), taught, progress)
        return Proposal(path, training_set, taught, notes, comparison)
