"""Teach a recipe in one call, as the command line and Python do."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from ism_desktop.core.errors import Refusal
from ism_desktop.core.method.limit import LimitRule
from ism_desktop.core.progress import Progress, silent
from ism_desktop.core.recipe import Example, TrainingSet
from ism_desktop.core.records import Box
from ism_desktop.inspection.backend import open_backend
from ism_desktop.inspection.inputs import Clicks, Pictures, as_files, with_clicks
from ism_desktop.storage.recipes.recipe_folder import Overtaken, RecipeFolder
from ism_desktop.teaching import advice, service, training_sets
from ism_desktop.teaching.authority import Pin, Signature
from ism_desktop.teaching.service import Saved
from ism_desktop.teaching.teacher import Teacher
from ism_desktop.teaching.training_sets import Pile

_TRIES = 5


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
    who: str = "",
    why: str = "",
    pin: Pin = "",
    progress: Progress = silent,
) -> Saved:
    """Teach a new version of `recipe` and save it. Raises `Refusal` for input that cannot be used.

    Pictures are a folder, or a list of files and arrays. `clicks` is a CSV file, or for each of `bad` its (x, y).
    New `good` or `unsorted` pictures replace all earlier pictures, unless `add` is set. A setting that is None stays
    as it was in the latest version. `who` and `why` are recorded with the version. `pin` is the engineer's PIN, which
    a version needs if it loosens one of the station's recipes.
    """
    if clicks is not None and bad is None:
        raise Refusal("The clicks file names pictures within the folder of defects. Give that folder too (--bad).")
    folder = RecipeFolder(Path(recipe))
    folder.check_writable()
    has_good = good is not None or unsorted is not None
    if not (has_good or folder.versions()):
        raise Refusal(f"There is no recipe in {folder.path} yet. Give pictures of good parts with --good DIR.")
    replacing, signature = has_good and not add, Signature(who, why, pin)
    boxes = {"regions": regions, "ignored": ignored}
    framing: dict[str, Any] = {name: tuple(given) for name, given in boxes.items() if given is not None}
    framing |= {name: given for name, given in (("align", align), ("detail", detail)) if given is not None}

    def edited(training_set: TrainingSet, pictures: dict[Pile, list[Example]]) -> TrainingSet:
        if empty is not None:
            training_set = replace(training_set, empty=(), zone=None)
        for pile, examples in pictures.items():
            training_set = training_sets.add(training_set, pile, examples)
        framed = replace(training_set.framing, **framing)
        return replace(training_set, framing=framed, rule=rule or training_set.rule, zone=zone or training_set.zone)

    sources = {Pile.UNSORTED: unsorted, Pile.GOOD: good, Pile.BAD: bad, Pile.EMPTY: empty}
    with tempfile.TemporaryDirectory() as scratch:
        given = {pile: as_files(each, Path(scratch, pile)) for pile, each in sources.items() if each is not None}
        pictures, unreadable = _gather(given, clicks, progress)
        teacher, tries_left = Teacher(open_backend(progress)), 1 if replacing else _TRIES
        while True:
            start, notes = _afresh(folder) if replacing or not folder.versions() else service.edit(folder.path)
            proposal = service.propose(folder.path, edited(start, pictures), teacher, progress)
            try:
                saved = service.commit(proposal, signature, progress)
            except Overtaken:
                # An addition is made again on top of the other teacher's version. Replacing would throw that away.
                if not (tries_left := tries_left - 1):
                    raise
            else:
                notes += [*unreadable, *advice.warnings(saved.taught), *saved.notes]
                return replace(saved, notes=list(dict.fromkeys(notes)))


def _afresh(folder: RecipeFolder) -> tuple[TrainingSet, list[str]]:
    """No pictures, and the latest version's settings if there is one."""
    if not folder.versions():
        return TrainingSet(follows=0), []
    try:
        earlier, notes = service.edit(folder.path)
    except Refusal as error:
        note = f"The earlier regions and limit rule could not be carried over. {error}"
        return TrainingSet(follows=folder.latest()), [note]
    notes.append(
        f"The last version's pictures are replaced, its {len(earlier.bad)} with defects too. Give --add to keep them."
        if earlier.bad
        else "The last version's pictures are replaced. Give --add to keep them."
    )
    kept = TrainingSet(framing=earlier.framing, rule=earlier.rule)
    if kept != TrainingSet():
        notes.append("Regions, alignment, detail and the limit rule stay as in the last version, unless given anew.")
    return replace(kept, follows=earlier.follows), notes


def _gather(
    sources: dict[Pile, list[Path]], clicks: Clicks | None, progress: Progress
) -> tuple[dict[Pile, list[Example]], list[str]]:
    """Each pile's pictures with their clicks, and a note for each file that is not readable."""
    pictures, notes, good = {}, [], {}
    for pile, source in sources.items():
        examples, unreadable = training_sets.gather(source, progress)
        notes += unreadable
        if pile is Pile.GOOD:
            good = {example.sha256: example for example in examples}
        elif twice := next((example for example in examples if example.sha256 in good), None):
            raise Refusal(f"{twice.path} is also the good picture {good[twice.sha256].path}. Remove one.")
        elif clicks is not None and pile is Pile.BAD:
            examples = with_clicks(examples, source, clicks)
        pictures[pile] = examples
    return pictures, notes
