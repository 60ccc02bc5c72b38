"""Carry the edits that were made to one version's training set over to a newer version's."""

from dataclasses import fields, replace
from typing import Any, TypeVar

from ism_desktop.core.recipe import Example, TrainingSet
from ism_desktop.teaching import training_sets
from ism_desktop.teaching.training_sets import Pile

T = TypeVar("T")
_LABELS = Pile.UNSORTED, Pile.GOOD, Pile.BAD
_Labelled = tuple[Pile, Example]


def merged(base: TrainingSet, edited: TrainingSet, newer: TrainingSet) -> TrainingSet:
    """`newer`, with all that `edited` has changed in `base`. Where both changed the same thing, the edit counts."""
    before, mine, theirs = map(_labelled, (base, edited, newer))
    result = training_sets.remove(newer, (example for key, (_, example) in before.items() if key not in mine))
    for pile in _LABELS:
        changed = [
            _with_both_marks(example, before.get(key), theirs.get(key))
            for key, (label, example) in mine.items()
            if label is pile and _meaning(mine[key]) not in (_meaning(before.get(key)), _meaning(theirs.get(key)))
        ]
        if pile is Pile.BAD:  # Adding alone would bring back the clicks that the edit took away.
            result = training_sets.remove(result, changed)
        result = training_sets.add(result, pile, changed)
    old, own, new = map(_settings, (base, edited, newer))
    chosen = {name: _either(old[name], own[name], new[name]) for name in own}
    chosen |= {name: _both(old[name], own[name], new[name]) for name in ("regions", "ignored")}
    framing = replace(newer.framing, **{field.name: chosen[field.name] for field in fields(newer.framing)})
    empty = newer.empty if own["empty"] == old["empty"] else edited.empty
    return replace(
        result, framing=framing, empty=empty, rule=chosen["rule"], zone=chosen["zone"], camera=chosen["camera"]
    )


def distance(one: TrainingSet, other: TrainingSet) -> int:
    """How many pictures and settings differ."""
    first, second = _labelled(one), _labelled(other)
    pictures = sum(_meaning(first.get(key)) != _meaning(second.get(key)) for key in first | second)
    return pictures + sum(value != _settings(other)[name] for name, value in _settings(one).items())


def _labelled(training_set: TrainingSet) -> dict[str, _Labelled]:
    return {example.sha256: (pile, example) for pile in _LABELS for example in pile.of(training_set)}


def _meaning(labelled: _Labelled | None) -> object:
    """What a picture teaches, wherever its file is."""
    if labelled is None:
        return None
    pile, example = labelled
    return pile, example.clicks, example.defect, example.batch if pile is Pile.GOOD else 0


def _settings(training_set: TrainingSet) -> dict[str, Any]:
    empty = [example.sha256 for example in training_set.empty]
    rest = {"rule": training_set.rule, "zone": training_set.zone, "camera": training_set.camera, "empty": empty}
    return vars(training_set.framing) | rest


def _with_both_marks(example: Example, before: _Labelled | None, theirs: _Labelled | None) -> Example:
    if theirs is None or theirs[0] is not Pile.BAD:
        return example
    clicks, defect = (before[1].clicks, before[1].defect) if before else ((), "")
    return replace(
        example,
        clicks=_both(clicks, example.clicks, theirs[1].clicks),
        defect=_either(defect, example.defect, theirs[1].defect),
    )


def _either(base: T, edited: T, newer: T) -> T:
    return newer if edited == base else edited


def _both(base: tuple[T, ...], edited: tuple[T, ...], newer: tuple[T, ...]) -> tuple[T, ...]:
    kept = [each for each in newer if each in edited or each not in base]
    return (*kept, *(each for each in edited if each not in base and each not in newer))
