"""The way from a draft to the line: teach it thoroughly, compare it, have it signed, and save it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ism_desktop.core.progress import Progress
from ism_desktop.core.recipe import Lesson
from ism_desktop.session.services import Context
from ism_desktop.session.teach.draft import Draft
from ism_desktop.session.teach.editor import Proposal, Workbench
from ism_desktop.storage.recipes import recipe_names
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder
from ism_desktop.teaching import advice, training_sets
from ism_desktop.teaching.comparison import compare
from ism_desktop.teaching.demo import is_demo
from ism_desktop.teaching.loading import OpenRecipe, load


class Approval:
    def __init__(self, context: Context, bench: Workbench) -> None:
        self._context, self._messages, self._bench = context, context.messages, bench

    def propose(self, then: Callable[[], None]) -> None:
        """Teach the draft thoroughly, and set it against the version before."""
        path, lesson = (
            self._bench.draft.recipe or recipe_names.new_recipe_path(self._bench.draft.name),
            self._bench.draft.lesson,
        )

        def proposed(proposal: Proposal) -> None:
            self._bench.proposal = proposal
            then() if self._bench.proposal else self.propose(then)  # Something was added meanwhile.

        self._bench.stop_background()
        self._context.teaching.submit(partial(self._teach, path, lesson), proposed)

    def replaced_by(self, proposal: Proposal) -> str:
        """The name of another recipe, if this one would take its place on the line."""
        recipe = self._context.station.recipe
        return recipe.name if recipe and recipe.folder.path != proposal.path and not is_demo(recipe.folder.path) else ""

    def needs_pin(self, proposal: Proposal) -> bool:
        """With a PIN set, an operator may only save corrections that loosen nothing, to the recipe on the line."""
        comparison, by_hand = proposal.comparison, proposal.lesson.rule.by_hand is not None
        guarded = comparison is None or by_hand or bool(comparison.risks or self.replaced_by(proposal))
        return self._context.engineer.locked and guarded

    def save_and_use(self, then: Callable[[], object], pin: str = "", name: str = "", reason: str = "") -> None:
        if (proposal := self._bench.proposal) is None or self._bench.occupied:
            return
        engineer, risks = self._context.engineer, proposal.comparison.risks if proposal.comparison else []
        if signed := self.needs_pin(proposal):
            engineer.unlock(pin)
        elif risks:
            engineer.require_signature(name, reason)
        who, station = engineer.who or name.strip(), self._context.station
        if signed:
            engineer.lock()  # The PIN was for this version, and the engineer now walks away.

        def save(progress: Progress) -> tuple[OpenRecipe, Lesson]:
            folder, taught = RecipeFolder(proposal.path), proposal.taught
            version = folder.save(taught.recipe, taught.lesson, progress)
            detail = f"{folder.path.name} version {version}.", *risks, reason.strip(), *advice.outcome(taught)
            station.recorder.note("version saved", " ".join(filter(None, detail)), who)
            recipe = OpenRecipe(folder, version, taught.inspector.backend, taught.inspector)
            return recipe, training_sets.continued(folder, version)

        def use(saved: tuple[OpenRecipe, Lesson]) -> None:
            # Pictures that were still being added when the button was pressed stay in the draft.
            self._bench.draft.recipe = proposal.path
            if self._bench.draft.lesson is proposal.lesson:
                self._bench.begin(Draft(proposal.path.name, saved[1], proposal.path))
            station.use(saved[0], who)
            self._bench.proposal = None
            self._messages.warn(proposal.notes)
            then()

        self._bench.stop_background()
        self._context.teaching.submit(save, use)

    def _teach(self, path: Path, lesson: Lesson, progress: Progress) -> Proposal:
        teacher = self._bench.ready_teacher(progress)
        taught = teacher.teach(lesson, progress)
        notes, comparison = [*advice.failed_corrections(taught, progress), *taught.notes], None
        if RecipeFolder(path).versions():
            comparison = compare(load(path, backend=teacher.backend, progress=progress), taught, progress)
        return Proposal(path, lesson, taught, notes, comparison)
