"""Build and change training sets: pictures, their labels and their clicks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from pathlib import Path

from ism_desktop.core.errors import BadPicture, Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.method.folds import LEAST_PARTS
from ism_desktop.core.method.limit import LimitRule
from ism_desktop.core.progress import Progress, silent, tracked
from ism_desktop.core.recipe import Example, TrainingSet
from ism_desktop.core.records import Spot
from ism_desktop.inspection.prefetch import prefetched
from ism_desktop.storage.files import sha256
from ism_desktop.storage.listing import counting_key, find_pictures
from ism_desktop.storage.pictures import read_bytes, upright_size
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder

MAX_PICTURES = 20_000


class Pile(StrEnum):
    """The values are the fields of `TrainingSet`."""

    GOOD = "good"
    BAD = "bad"
    UNSORTED = "unsorted"
    EMPTY = "empty"

    def of(self, training_set: TrainingSet) -> tuple[Example, ...]:
        examples: tuple[Example, ...] = getattr(training_set, self)
        return examples


def unreadable_note(name: str, error: BadPicture) -> str:
    return tr("Left out {}: {}").format(name, error)


def gather(paths: Sequence[Path], progress: Progress = silent) -> tuple[list[Example], list[str]]:
    """The pictures in these folders and files, and a note for each one that is not readable."""
    files = find_pictures(paths)
    if len(files) > MAX_PICTURES:
        raise Refusal(
            tr("There are {} pictures, and a recipe takes {} at most. Choose fewer.").format(len(files), MAX_PICTURES)
        )

    def describe(file: Path) -> Example | str:
        root = next((path for path in paths if path in file.parents), file.parent)
        name = file.relative_to(root).as_posix()
        try:
            data = read_bytes(file)
            return Example(name, sha256(data), upright_size(data), file.absolute())
        except BadPicture as error:
            return unreadable_note(name, error)

    found = list(tracked(prefetched(describe, files), len(files), tr("Adding pictures"), progress))
    examples, notes = [item for item in found if not isinstance(item, str)], [n for n in found if isinstance(n, str)]
    if not examples:
        raise Refusal(tr("No picture in {} can be read. {}").format(paths[0], notes[0]))
    return examples, notes


def add(training_set: TrainingSet, pile: Pile, examples: Iterable[Example]) -> TrainingSet:
    """Put pictures on a pile. A picture is on one pile, once: its newest label counts, and its clicks add up."""
    # A later batch weighs more and is never doubted, which only a picture that somebody has called good deserves.
    batch = training_set.batch if pile is Pile.GOOD else 0
    if pile is Pile.UNSORTED:  # A label that was given is worth more than none.
        labelled = {example.sha256 for example in training_set.good + training_set.bad}
        examples = [example for example in examples if example.sha256 not in labelled]
    kept = {example.sha256: example for example in pile.of(training_set)}
    for example in examples:
        earlier = kept.get(example.sha256, example)
        clicks = tuple(dict.fromkeys(earlier.clicks + example.clicks)) if pile is Pile.BAD else ()
        defect = (example.defect or earlier.defect) if pile is Pile.BAD else ""
        kept[example.sha256] = replace(example, clicks=clicks, batch=batch, defect=defect)
    return _with_pile(remove(training_set, kept.values()), pile, kept.values())


def remove(training_set: TrainingSet, examples: Iterable[Example]) -> TrainingSet:
    gone = {example.sha256 for example in examples}
    for pile in Pile:
        training_set = _with_pile(
            training_set, pile, (example for example in pile.of(training_set) if example.sha256 not in gone)
        )
    return training_set


def set_clicks(training_set: TrainingSet, example: Example, clicks: Iterable[Spot]) -> TrainingSet:
    changed = replace(example, clicks=tuple(clicks))
    return _with_pile(
        training_set, Pile.BAD, (changed if bad.sha256 == example.sha256 else bad for bad in training_set.bad)
    )


def good_key(training_set: TrainingSet) -> object:
    """All that the slow half of teaching depends on."""
    return training_set.good, training_set.unsorted, training_set.framing


def in_order(examples: Sequence[Example]) -> list[Example]:
    """By batch and name, which labelling a picture does not change."""
    return sorted(examples, key=lambda example: (example.batch, counting_key(example.name)))


def in_teaching_order(training_set: TrainingSet, last: TrainingSet | None) -> TrainingSet:
    """The last version's pictures as it had them, and then the new ones by name.

    The order decides the folds, so it must not depend on which picture somebody happened to add first.
    """
    for pile in (Pile.GOOD, Pile.BAD, Pile.UNSORTED):
        new = {example.sha256: example for example in pile.of(training_set)}
        old = [new.pop(example.sha256) for example in pile.of(last or TrainingSet()) if example.sha256 in new]
        training_set = _with_pile(training_set, pile, old + sorted(new.values(), key=lambda e: counting_key(e.name)))
    return training_set


def deciding_sizes(examples: Sequence[Example]) -> list[tuple[int, int]]:
    """The first batch's if it has one size: a stray picture added later must not make other shapes acceptable."""
    earliest = min((example.batch for example in examples), default=0)
    first = [example.size for example in examples if example.batch == earliest]
    return first if len(first) >= LEAST_PARTS and len(set(first)) == 1 else [example.size for example in examples]


def reference_picture(training_set: TrainingSet) -> Example | None:
    """The good picture that regions are drawn on: of the usual size, or with alignment the first."""
    examples = in_order(training_set.good + training_set.unsorted)
    usual = Counter(deciding_sizes(examples)).most_common(1)
    return next((example for example in examples if training_set.framing.align or example.size == usual[0][0]), None)


def continued(folder: RecipeFolder, version: int) -> TrainingSet:
    """A version's training set, as the start of the next version.

    Scores shift between versions, so a limit that was set by hand goes on as the false-reject rate that it gave.
    """
    training_set = folder.load_training_set(version)
    last_batch = max((example.batch for example in training_set.good + training_set.unsorted), default=-1)
    training_set = replace(training_set, follows=version, batch=last_batch + 1)
    if training_set.rule.by_hand is None:
        return training_set
    return replace(training_set, rule=LimitRule(false_rejects=folder.load_settings(version).summary.tail_rate))


def _with_pile(training_set: TrainingSet, pile: Pile, examples: Iterable[Example]) -> TrainingSet:
    return replace(training_set, **{pile.value: tuple(examples)})  # type: ignore[arg-type]
