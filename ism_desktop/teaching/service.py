"""The one way to a new version, for the window, the commands and Python: edit, propose, compare, commit."""

import contextlib
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.networks.backends import Backend
from ism_desktop.core.progress import Progress, silent
from ism_desktop.core.recipe import Example, TrainingSet, VersionRecord
from ism_desktop.inspection.inspector import Inspector
from ism_desktop.storage.documents import Damaged
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder
from ism_desktop.teaching import advice, merging, training_sets
from ism_desktop.teaching.authority import Signature, require_pin
from ism_desktop.teaching.comparison import Comparison, compare
from ism_desktop.teaching.loading import load
from ism_desktop.teaching.teacher import Ranked, Taught, Teacher

_VERSIONS_SEARCHED = 20


@dataclass(frozen=True, eq=False)
class Proposal:
    """A version that is taught and compared, and not yet saved."""

    path: Path
    training_set: TrainingSet
    """As it was edited. `taught` also has what others have saved since."""
    taught: Taught
    notes: Sequence[str]
    comparison: Comparison | None
    """None for a recipe's first version, and where the last one cannot be opened."""
    follows: int
    """The latest version when this was proposed, or 0."""

    @property
    def risks(self) -> list[str]:
        """Why somebody has to answer for this version."""
        return _risks(self.comparison, self.follows)

    @property
    def grounds_for_pin(self) -> list[str]:
        """Empty if an operator may save it."""
        grounds = self.risks if self.follows else [tr("It is a new recipe.")]
        if self.training_set.rule.by_hand is not None:
            grounds.append(tr("The limit is set by hand."))
        return grounds

    @property
    def merge_note(self) -> str:
        if self.training_set.follows in (None, self.follows):
            return ""
        return tr("Version {} was saved meanwhile, and its changes are included.").format(self.follows)


@dataclass(frozen=True, eq=False)
class Saved:
    version: int
    taught: Taught
    notes: Sequence[str]
    """What deserves a look before this version is trusted."""
    comparison: Comparison | None
    record: VersionRecord

    @property
    def to_review(self) -> list[Ranked]:
        """The unsorted pictures, the most unusual first."""
        unsorted = {example.sha256 for example in self.taught.training_set.unsorted}
        return [ranked for ranked in self.taught.ranking if ranked.example.sha256 in unsorted]

    def __str__(self) -> str:
        return "\n".join([*advice.outcome(self.taught), *self.record.comparison, *self.record.risks])


def edit(recipe: Path) -> tuple[TrainingSet, list[str]]:
    """The training set that the next version starts from, and a note for each damaged version that was passed over.

    Change it with the functions of `training_sets`, and then `propose` it.
    """
    folder = RecipeFolder(recipe)
    latest, damage = folder.latest(), []
    for version in reversed(folder.versions()):
        try:
            training_set = training_sets.continued(folder, version)
        except Refusal as error:
            if not _is_damage(error):
                raise
            damage.append(error)
        else:
            text = tr("Version {} is damaged, so this goes on from version {}. Add again what was taught since.")
            return replace(training_set, follows=latest), [text.format(latest, version)] if damage else []
    raise damage[0]


def propose(recipe: Path, training_set: TrainingSet, teacher: Teacher, progress: Progress = silent) -> Proposal:
    """Teach thoroughly, together with whatever others have saved since the edit began, and compare."""
    folder = RecipeFolder.absolute(recipe)
    folder.check_writable()
    latest = max(folder.versions(), default=0)
    current = _caught_up(folder, training_set, latest)
    # A set that replaces all pictures begins with batch 0 again, and owes nothing to their order.
    last = _saved_set(folder, latest) if current.batch else None
    taught = teacher.teach(training_sets.in_teaching_order(current, last), progress)
    notes = [*taught.notes, *advice.failed_corrections(taught, progress)]
    suspects = [ranked.example for ranked in taught.ranking]
    comparison, failure = _compare(folder, latest, taught.inspector, taught.training_set, suspects, progress)
    return Proposal(recipe, training_set, taught, notes + failure, comparison, latest)


def commit(proposal: Proposal, signature: Signature, progress: Progress = silent) -> Saved:
    """Save it as the next version. Raises `Overtaken` if another was saved since it was proposed."""
    folder, taught = RecipeFolder.absolute(proposal.path), proposal.taught
    require_pin(folder.path, proposal.grounds_for_pin, signature)
    record = _record(signature, proposal.comparison, proposal.follows)
    version = folder.save(taught.recipe, taught.training_set, progress, record, after=proposal.follows)
    detail = _detail(f"{folder.path.name} version {version}.", record, *advice.outcome(taught))
    notes = [*proposal.notes, *signature.log("version saved", detail)]
    return Saved(version, taught, notes, proposal.comparison, record)


def go_back(
    recipe: Path, version: int, signature: Signature, backend: Backend, progress: Progress = silent
) -> list[str]:
    """Save an earlier version again as the newest, so that nothing is lost. Gives a note if the log failed."""
    folder = RecipeFolder(recipe)
    latest, stored, training_set = folder.latest(), folder.load(version), folder.load_training_set(version)
    inspector = load(recipe, version, backend, progress).inspector
    comparison, _ = _compare(folder, latest, inspector, training_set, training_set.good, progress)
    require_pin(recipe, [tr("It goes back to version {}.").format(version)], signature)
    record = replace(_record(signature, comparison, latest), restores=version)
    saved_as = folder.save(stored, training_set, progress, record, after=latest)
    detail = _detail(f"{recipe.name} version {version}, as version {saved_as}.", record)
    return signature.log("version restored", detail)


def _compare(
    folder: RecipeFolder,
    last: int,
    inspector: Inspector,
    training_set: TrainingSet,
    suspects: Sequence[Example],
    progress: Progress,
) -> tuple[Comparison | None, list[str]]:
    """Or why it cannot be done. Teaching is how a damaged version is replaced, so that must not stop it."""
    if not last:
        return None, []
    try:
        old = load(folder.path, last, inspector.backend, progress)
        return compare(old, inspector, training_set, suspects, progress), []
    except (Refusal, OSError) as error:
        return None, [str(Refusal.of(error))]


def _risks(comparison: Comparison | None, last: int) -> list[str]:
    if comparison:
        return comparison.risks
    return [tr("It could not be compared with version {}.").format(last)] if last else []


def _record(signature: Signature, comparison: Comparison | None, last: int) -> VersionRecord:
    lines = comparison.lines() if comparison else []
    return VersionRecord(signature.name, time.time(), signature.reason, tuple(lines), tuple(_risks(comparison, last)))


def _detail(title: str, record: VersionRecord, *rest: str) -> str:
    return " ".join(filter(None, (title, *record.risks, record.why, *record.comparison, *rest)))


def _caught_up(folder: RecipeFolder, edited: TrainingSet, latest: int) -> TrainingSet:
    if not latest or edited.follows == latest:
        return edited
    try:
        newer = edit(folder.path)[0]
    except Refusal as error:
        if not _is_damage(error):
            raise
        return edited
    base = TrainingSet() if edited.follows == 0 else _saved_set(folder, edited.follows or 0)
    return merging.merged(base or _likeliest_base(folder, edited), edited, newer)


def _is_damage(error: Refusal) -> bool:
    """What a newer program has saved is whole, and must not be passed over."""
    return isinstance(error.__cause__, Damaged)


def _saved_set(folder: RecipeFolder, version: int) -> TrainingSet | None:
    with contextlib.suppress(Refusal):
        return training_sets.continued(folder, version)
    return None


def _likeliest_base(folder: RecipeFolder, edited: TrainingSet) -> TrainingSet:
    """For a draft that does not say which version it began with, or whose version is gone."""
    candidates = filter(None, (_saved_set(folder, version) for version in folder.versions()[-_VERSIONS_SEARCHED:]))
    return min(candidates, key=lambda base: merging.distance(base, edited), default=TrainingSet())
