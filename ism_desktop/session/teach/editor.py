"""Teaching in the window: a draft, and its fit in the background."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.method.folds import LEAST_PARTS
from ism_desktop.core.progress import Progress
from ism_desktop.core.recipe import Example, TrainingSet
from ism_desktop.core.records import clock
from ism_desktop.session.access import Access
from ism_desktop.session.backend import LazyBackend
from ism_desktop.session.messages import Messages
from ism_desktop.session.teach.draft import Draft
from ism_desktop.session.worker import Job, Worker
from ism_desktop.storage.recipes import recipe_names
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder
from ism_desktop.teaching import advice, training_sets
from ism_desktop.teaching.comparison import Comparison
from ism_desktop.teaching.teacher import Ranked, Taught, Teacher
from ism_desktop.teaching.training_sets import Pile

_SETTLING_S = 0.6
_FEW_UNSCORED = 100


@dataclass(frozen=True, eq=False)
class Proposal:
    """A version that is taught and not yet saved."""

    path: Path
    training_set: TrainingSet
    taught: Taught
    notes: Sequence[str]
    comparison: Comparison | None
    """None for a recipe's first version."""


class Editor:
    def __init__(
        self, draft: Draft, access: Access, messages: Messages, backend: LazyBackend, *, teaching: Worker, files: Worker
    ) -> None:
        self.draft, self._access, self._messages, self._backend = draft, access, messages, backend
        self._teaching, self._files = teaching, files
        self.preview: Taught | None = None
        """The latest fit of the draft."""
        self.effect = ""
        """What the last click changed."""
        self.ranks: dict[str, Ranked] = {}
        self._proposal: Proposal | None = None
        self._teacher: Teacher | None = None
        self._fitted: TrainingSet | None = None
        self._previewed: TrainingSet | None = None
        self._background: Job | None = None
        self._all_ranked, self._ranking, self._holding = True, False, False
        self._advised: list[str] = []
        self._seen: tuple[TrainingSet | None, float] = None, 0
        self._sorted: tuple[object, tuple[Example, ...]] = None, ()

    @property
    def occupied(self) -> bool:
        """A recipe is being saved or opened, so the draft must not change."""
        return any(job is not self._background for job in self._teaching.jobs if not job.cancelled)

    @property
    def can_teach(self) -> bool:
        return len(self.draft.training_set.good) + len(self.draft.training_set.unsorted) >= LEAST_PARTS

    @property
    def up_to_date(self) -> bool:
        """Whether `preview` is of the draft as it now is."""
        return self._previewed is self.draft.training_set

    @property
    def proposal(self) -> Proposal | None:
        return self._proposal if self._proposal and self._proposal.training_set is self.draft.training_set else None

    @proposal.setter
    def proposal(self, proposal: Proposal | None) -> None:
        self._proposal = proposal

    @property
    def suspects_first(self) -> tuple[Example, ...]:
        """The unsorted and then the good pictures, each with the most suspicious first."""
        training_set, ranks = self.draft.training_set, self.ranks
        if (key := (training_set.good, training_set.unsorted, id(ranks))) != self._sorted[0]:
            # A few that are not scored yet were just added, and their owner looks for them at the top.
            unscored = (
                math.inf if len(training_set.good) + len(training_set.unsorted) - len(ranks) < _FEW_UNSCORED else 0
            )

            def suspicion(example: Example) -> tuple[bool, float]:
                ranked = ranks.get(example.sha256)
                return (bool(ranked.flaw), ranked.score) if ranked else (unscored > 0, unscored)

            piles = (sorted(pile, key=suspicion)[::-1] for pile in (training_set.unsorted, training_set.good))
            self._sorted = key, tuple(example for pile in piles for example in pile)
        return self._sorted[1]

    def keep_current(self) -> None:
        """Fit the draft in the background if it has changed. Clicks that come meanwhile are fitted together next."""
        training_set, worker = self.draft.training_set, self._teaching
        if training_set is not self._seen[0]:
            self._seen = training_set, clock()
        if training_set is self._fitted:
            self.preview = self.preview if worker.jobs or self.up_to_date else None  # Its fit was cancelled.
            if self.preview and not (self._all_ranked or worker.jobs):
                self._all_ranked = self._ranking = True
                self._background = worker.submit(self._rank_rest, self._add_ranks)
            return
        refit = self._fitted is None or training_sets.good_key(self._fitted) != training_sets.good_key(training_set)
        if self._background and self._fitted and (refit or self._ranking):
            self._background.cancelled, self._fitted = True, None if refit else self._fitted
        if not self.can_teach:
            self.preview = None
        elif not worker.jobs and not (refit and clock() - self._seen[1] < _SETTLING_S):
            self._fitted, self._ranking = training_set, False
            self._background = worker.submit(
                partial(self._fit, training_set), partial(self._show, training_set), self._failed
            )

    def retry(self) -> None:
        if self.preview is None and not self._teaching.jobs:
            self._fitted = None

    def rest(self) -> None:
        """Give teaching's memory back while nobody is teaching."""
        self._messages.withdraw(self._advised)
        self._proposal = None  # Corrections made elsewhere would outdate its comparison.
        if self._holding and not self.occupied and (teacher := self._teacher):
            self.stop_background()
            self.preview, self._holding = None, False
            self._background = self._teaching.submit(lambda _: teacher.forget(), lambda _: None)

    def begin(self, draft: Draft) -> None:
        self.stop_background()
        if draft.recipe != self.draft.recipe or draft.recipe is None:
            self.preview, self.ranks = None, {}
        self._messages.withdraw(self._advised)
        self.draft, self.effect, self._advised, self._proposal = draft, "", [], None

    def open(self, recipe: Path) -> None:
        """Begin a draft of its latest version, unless the present draft is changed in the meantime."""
        folder, draft = RecipeFolder(recipe), self.draft

        def opened(training_set: TrainingSet) -> None:
            if (
                self.draft is draft
                and not draft.unsaved
                and (draft.recipe, draft.training_set) != (recipe, training_set)
            ):
                self.begin(Draft(recipe.name, training_set, recipe))

        self._files.submit(lambda _: training_sets.continued(folder, folder.latest()), opened)

    def new_recipe(self) -> None:
        self._access.require()
        self.require_saved()
        self.begin(Draft(recipe_names.unused_recipe_name(), TrainingSet()))

    def require_saved(self) -> None:
        if self.draft.unsaved:
            raise Refusal(
                tr("'{}' has changes that are not saved. Save or discard them first.").format(self.draft.name)
            )

    def discard_changes(self) -> None:
        """Back to the saved version, or to nothing for a new recipe. It can be undone."""
        draft = self.draft
        folder = RecipeFolder(draft.recipe) if draft.recipe else None

        def gone(reason: str) -> None:
            self.begin(Draft(recipe_names.unused_recipe_name(), TrainingSet()))
            self._messages.refuse(reason)

        self._files.submit(
            lambda _: training_sets.continued(folder, folder.latest()) if folder else TrainingSet(), draft.revert, gone
        )

    def add_files(self, pile: Pile, paths: Sequence[Path]) -> None:
        draft = self.draft

        def add(found: tuple[list[Example], list[str]]) -> None:
            draft.add(pile, found[0])
            self._messages.warn(found[1])

        self._files.submit(partial(training_sets.gather, paths), add)

    def stop_background(self) -> None:
        if self._background:
            self._background.cancelled = True
        self._fitted = None

    def _show(self, training_set: TrainingSet, taught: Taught) -> None:
        if training_set is not self.draft.training_set:
            return
        before, self.preview, self._previewed = self.preview, taught, training_set
        clicked = before is not None and before.training_set.bad != taught.training_set.bad
        self.effect = advice.effect(before, taught) if before and clicked else ""
        if not clicked:
            self._add_ranks(taught.ranking)
        self._all_ranked = all(
            example.sha256 in self.ranks for example in taught.training_set.good + taught.training_set.unsorted
        )
        # Advice is given once, not again after each click, and goes when it no longer holds.
        notes = advice.warnings(taught, ranked_on_screen=True)
        self._messages.withdraw([note for note in self._advised if note not in notes])
        self._messages.warn([note for note in notes if note not in self._advised])
        self._advised = notes

    def _add_ranks(self, ranking: Sequence[Ranked]) -> None:
        self.ranks = self.ranks | {ranked.example.sha256: ranked for ranked in ranking}

    def _failed(self, reason: str) -> None:
        self._messages.withdraw(self._advised)
        self.preview, self._advised = None, [reason]
        self._messages.warn([reason])

    # The rest runs on the teaching worker.

    def ready_teacher(self, progress: Progress) -> Teacher:
        self._holding = True
        self._teacher = self._teacher or Teacher(self._backend.ready(progress))
        return self._teacher

    def _fit(self, training_set: TrainingSet, progress: Progress) -> Taught:
        return self.ready_teacher(progress).preview(training_set, progress)

    def _rank_rest(self, progress: Progress) -> Sequence[Ranked]:
        return self.ready_teacher(progress).rank_rest(progress)
