"""A new version against the old one, on the same pictures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.part_result import Correction
from ism_desktop.core.progress import Progress, tracked
from ism_desktop.core.recipe import Example, RecipeSettings, TrainingSet
from ism_desktop.core.records import Verdict
from ism_desktop.inspection.inspector import Inspector
from ism_desktop.inspection.prefetch import prefetched
from ism_desktop.storage.history import part_pictures, queries
from ism_desktop.storage.history.database import history_folder, reading
from ism_desktop.storage.history.queries import Filter
from ism_desktop.storage.pictures import read_frame
from ism_desktop.teaching import advice, training_sets
from ism_desktop.teaching.loading import OpenRecipe

_LEAST_GOOD, _MOST_GOOD, _CONFIRMED = 12, 300, 200
_GOOD_SHARE = 0.25
"""Each picture goes through the network twice, and comparing must take less time than teaching."""
_SAME_LIMIT = 1.01


@dataclass(frozen=True)
class Pair:
    """One picture's verdicts. A FAULT counts as a reject."""

    example: Example
    defective: bool
    before: Verdict
    after: Verdict

    @property
    def flipped(self) -> bool:
        return (self.before is Verdict.OK) != (self.after is Verdict.OK)


@dataclass(frozen=True, eq=False)
class Comparison:
    version: int
    old: RecipeSettings
    new: RecipeSettings
    pairs: Sequence[Pair]
    history_read: bool = True

    def wrong(self, defective: bool) -> tuple[int, int, int]:
        """How many the old and the new version get wrong, and of how many."""
        pairs = [pair for pair in self.pairs if pair.defective == defective]
        before = sum((pair.before is Verdict.OK) == defective for pair in pairs)
        return before, sum((pair.after is Verdict.OK) == defective for pair in pairs), len(pairs)

    @property
    def risks(self) -> list[str]:
        """Why somebody has to answer for this version."""
        risks = []
        if passed := self.wrong(defective=True)[1]:
            risks.append(tr("Confirmed defects that it passes: {}.").format(passed))
        if not self.history_read:
            risks.append(tr("The defects that were confirmed in the history could not be read."))
        if self.new.limit > _SAME_LIMIT * self.old.limit:
            risks.append(tr("The limit is looser."))
        old, new = self.old.view.framing, self.new.view.framing
        if (old.regions, old.ignored) != (new.regions, new.ignored):
            risks.append(tr("It inspects another area."))
        watched = [each.belt and (each.belt.zone, each.belt.empty) for each in (self.old, self.new)]
        before, now = self.old.camera, self.new.camera
        if watched[0] != watched[1] or (before and not (now and before.holds_in(now))):
            risks.append(tr("The camera or the trigger is set up differently."))
        return risks

    def lines(self) -> list[str]:
        """For the command line and the log."""
        good, bad = self.wrong(defective=False), self.wrong(defective=True)
        return [
            f"Compared with version {self.version} on {good[2]} good and {bad[2]} defect pictures: "
            f"good parts rejected {good[0]} -> {good[1]}, defects missed {bad[0]} -> {bad[1]}, "
            f"limit {self.old.limit:.1f} -> {self.new.limit:.1f}.",
            *_named("Now passed", [pair for pair in self.pairs if pair.flipped and pair.after is Verdict.OK]),
            *_named("Now rejected", [pair for pair in self.pairs if pair.flipped and pair.after is not Verdict.OK]),
        ]


def _named(title: str, pairs: Sequence[Pair]) -> list[str]:
    return [f"{title}: {advice.names([pair.example for pair in pairs])}."] if pairs else []


def compare(
    old: OpenRecipe, new: Inspector, training_set: TrainingSet, suspects: Sequence[Example], progress: Progress
) -> Comparison:
    """`training_set` is the new version's, and `suspects` are its good pictures with the most unusual first.

    A defect counts if either version was taught it or the history confirms it, so removing it hides nothing.
    """
    earlier = old.folder.load_training_set(old.version)
    try:
        confirmed, history_read = _confirmed(old.name, progress), True
    except (Refusal, OSError):
        confirmed, history_read = [], False
    bad = {example.sha256: example for example in (*confirmed, *earlier.bad, *training_set.bad)}
    # The history's copy of a corrected part is the same picture in another file.
    named = {example.name for example in training_set.bad}
    bad = {key: e for key, e in bad.items() if e.name not in named or history_folder() not in e.path.parents}
    # Verdicts change on pictures that the old version never saw, and on the unusual ones.
    known, labelled = ({example.sha256 for example in each.good} for each in (earlier, training_set))
    good = sorted(
        (e for e in suspects if e.sha256 in labelled and e.sha256 not in bad), key=lambda e: e.sha256 in known
    )
    examples = [*bad.values(), *good[: min(max(_LEAST_GOOD, int(_GOOD_SHARE * len(good))), _MOST_GOOD)]]
    frames = prefetched(lambda example: read_frame(example.path, example.name), examples)
    pairs = [
        Pair(example, example.sha256 in bad, old.inspector.inspect(frame).verdict, new.inspect(frame).verdict)
        for example, frame in zip(
            examples, tracked(frames, len(examples), tr("Comparing versions"), progress), strict=True
        )
    ]
    return Comparison(old.version, old.inspector.recipe.settings, new.recipe.settings, pairs, history_read)


def _confirmed(recipe: str, progress: Progress) -> list[Example]:
    with reading(history_folder()) as database:
        parts = queries.page(database, Filter(recipe=recipe, correction=Correction.DEFECT), _CONFIRMED)
        judged = (part for part in parts if part.verdict is not Verdict.FAULT)
        files = list(filter(None, (part_pictures.picture_file(database, history_folder(), p.number) for p in judged)))
    examples = training_sets.gather(files, progress)[0] if files else []
    return [replace(example, name=tr("part {}").format(example.path.stem)) for example in examples]
