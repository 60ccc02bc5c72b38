"""The way from a draft to the line: teach it thoroughly, compare it, have it signed, and save it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ism_desktop.core.i18n import tr
from ism_desktop.core.progress import Progress
from ism_desktop.core.recipe import TrainingSet
from ism_desktop.session.access import Access
from ism_desktop.session.messages import Messages
from ism_desktop.session.teach.draft import Draft
from ism_desktop.session.teach.editor import Begin, Command, Editor, Propose
from ism_desktop.session.teach.fitter import Fitter
from ism_desktop.session.worker import Worker
from ism_desktop.station.station import Station
from ism_desktop.storage.recipes import recipe_names
from ism_desktop.storage.recipes.recipe_folder import Overtaken, RecipeFolder
from ism_desktop.teaching import merging, service, training_sets
from ism_desktop.teaching.authority import Signature
from ism_desktop.teaching.demo import is_demo
from ism_desktop.teaching.loading import OpenRecipe
from ism_desktop.teaching.service import Proposal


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
        return self._access.locked and bool(proposal.grounds_for_pin or self.replaced_by(proposal))

    def save_and_use(self, then: Callable[[], object], pin: str = "", name: str = "", reason: str = "") -> None:
        if (proposal := self._editor.snapshot.proposal) is None or self._editor.snapshot.occupied:
            return
        access = self._access
        if signed := self.needs_pin(proposal):
            access.unlock(pin)
        elif proposal.risks:
            access.require_signature(name, reason)
        signature = Signature(access.who or name.strip(), reason, unlocked=not access.locked)
        if signed:
            access.lock()  # The PIN was for this version, and the engineer now walks away.

        def save(progress: Progress) -> Callable[[], None]:
            try:
                saved = service.commit(proposal, signature, progress)
            except Overtaken:
                return overtaken
            folder, inspector = RecipeFolder(proposal.path), proposal.taught.inspector
            recipe = OpenRecipe(folder, saved.version, inspector.backend, inspector)
            return partial(use, recipe, training_sets.continued(folder, saved.version), saved.notes)

        def overtaken() -> None:
            self._editor.send(Propose(None))
            self._messages.refuse(tr("Another version was saved meanwhile. Press Check and save to go on from it."))

        def use(recipe: OpenRecipe, stored: TrainingSet, notes: Sequence[str]) -> None:
            draft = self._editor.draft
            draft.recipe = proposal.path
            if draft.training_set is proposal.training_set:
                self._editor.send(Begin(Draft(proposal.path.name, stored, proposal.path)))
            else:  # Pictures that were still being added when the button was pressed stay in the draft.
                draft.training_set = merging.merged(proposal.training_set, draft.training_set, stored)
            self._station.use(recipe, signature.who)
            self._editor.send(Propose(None))
            self._messages.warn(notes)
            then()

        self._editor.send(Command.INTERRUPT)
        self._teaching.submit(save, lambda conclude: conclude())

    def _teach(self, path: Path, training_set: TrainingSet, progress: Progress) -> Proposal:
        return service.propose(path, training_set, self._fitter.teacher(progress), progress)
