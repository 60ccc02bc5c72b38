"""Teach a recipe in one call, as the command line and Python do."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

from ism_desktop.core.errors import Refusal
from ism_desktop.core.method.limit import LimitRule
from ism_desktop.core.progress import Progress, silent
from ism_desktop.core.recipe import TrainingSet
from ism_desktop.core.records import Box
from ism_desktop.inspection.backend import open_backend
from ism_desktop.inspection.inputs import Clicks, Pictures, as_files, with_clicks
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder
from ism_desktop.teaching import advice, training_sets
from ism_desktop.teaching.teacher import Ranked, Taught, Teacher
from ism_desktop.teaching.training_sets import Pile


@dataclass(frozen=True, eq=False)
class Saved:
    version: int
    taught: Taught
    notes: Sequence[str]
    """What deserves a look before this version is trusted."""

    @property
    def to_review(self) -> list[Ranked]:
        """The unsorted pictures, the most unusual first."""
        unsorted = {example.sha256 for example in self.taught.training_set.unsorted}
        return [ranked for ranked in self.taught.ranking if ranked.example.sha256 in unsorted]

    def __str__(self) -> str:
        return "\n".join(advice.outcome(self.taught))


def teach(
    recipe: str | PathLike[str],
    good: Pictures | None = None,
    bad: Pictures | None = None,
    clicks: Clicks | None = None,
    *,
    unsorted: Pictures | None = None,
    empty: Pictures | None = None,
    zone: Box | None = None,
    add: bool = False,
    regions: Sequence[Box] | None = None,
    ignored: Sequence[Box] | None = None,
    align: bool | None = None,
    detail: int | None = None,
    rule: LimitRule | None = None,
    progress: Progress = silent,
) -> Saved:
    """Teach a new version of `recipe` and save it. Raises `Refusal` for input that cannot be used.

    Pictures are a folder, or a list of files and arrays. `clicks` is a CSV file, or for each of `bad` its (x, y).
    New `good` or `unsorted` pictures replace all earlier pictures, unless `add` is set. A setting that is None stays
    as it was in the latest version.
    """
    if clicks is not None and bad is None:
        raise Refusal("The clicks file names pictures within the folder of defects. Give that folder too (--bad).")
    folder = RecipeFolder(Path(recipe))
    folder.check_writable()
    notes: list[str] = []
    training_set = _earlier_training_set(folder, good is not None or unsorted is not None, add, notes)
    boxes: dict[str, Any] = {
        name: tuple(given) for name, given in (("regions", regions), ("ignored", ignored)) if given is not None
    }
    others: dict[str, Any] = {
        name: given for name, given in (("align", align), ("detail", detail)) if given is not None
    }
    training_set = replace(
        training_set, framing=replace(training_set.framing, **(others | boxes)), rule=rule or training_set.rule
    )
    training_set = (
        replace(training_set, empty=(), zone=zone)
        if empty is not None
        else replace(training_set, zone=zone or training_set.zone)
    )
    sources = {Pile.UNSORTED: unsorted, Pile.GOOD: good, Pile.BAD: bad, Pile.EMPTY: empty}
    with tempfile.TemporaryDirectory() as scratch:
        given = {pile: as_files(each, Path(scratch, pile)) for pile, each in sources.items() if each is not None}
        training_set = _with_pictures(training_set, given, clicks, notes, progress)
        taught = Teacher(open_backend(progress)).teach(training_set, progress)
        notes += advice.warnings(taught) + advice.failed_corrections(taught, progress)
        return Saved(folder.save(taught.recipe, taught.training_set, progress), taught, notes)


def _earlier_training_set(folder: RecipeFolder, has_good: bool, add: bool, notes: list[str]) -> TrainingSet:
    """The latest version's settings, with its pictures unless new good ones replace them."""
    if not folder.versions():
        if not has_good:
            raise Refusal(f"There is no recipe in {folder.path} yet. Give pictures of good parts with --good DIR.")
        return TrainingSet()
    if add or not has_good:
        return training_sets.continued(folder, folder.latest())
    try:
        earlier = training_sets.continued(folder, folder.latest())
    except Refusal as error:
        notes.append(f"The earlier regions and limit rule could not be carried over. {error}")
        return TrainingSet()
    notes.append(
        f"The last version's pictures are replaced, its {len(earlier.bad)} with defects too. Give --add to keep them."
        if earlier.bad
        else "The last version's pictures are replaced. Give --add to keep them."
    )
    kept = TrainingSet(framing=earlier.framing, rule=earlier.rule)
    if kept != TrainingSet():
        notes.append("Regions, alignment, detail and the limit rule stay as in the last version, unless given anew.")
    return kept


def _with_pictures(
    training_set: TrainingSet,
    sources: dict[Pile, list[Path]],
    clicks: Clicks | None,
    notes: list[str],
    progress: Progress,
) -> TrainingSet:
    batch, good = training_sets.next_batch(training_set), {}
    for pile, source in sources.items():
        examples, unreadable = training_sets.gather(source, progress)
        notes += unreadable
        if pile is Pile.GOOD:
            good = {example.sha256: example for example in examples}
        elif twice := next((example for example in examples if example.sha256 in good), None):
            raise Refusal(f"{twice.path} is also the good picture {good[twice.sha256].path}. Remove one.")
        elif clicks is not None and pile is Pile.BAD:
            examples = with_clicks(examples, source, clicks)
        training_set = training_sets.add(training_set, pile, examples, 0 if pile is Pile.UNSORTED else batch)
    return training_set
