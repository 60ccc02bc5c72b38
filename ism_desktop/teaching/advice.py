"""What a teaching has to tell the user, in plain words."""

import math
from collections.abc import Sequence

from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging.drift import Flaw
from ism_desktop.core.imaging.preprocessing import MAX_DETAIL
from ism_desktop.core.method.rates import percent
from ism_desktop.core.progress import Progress, silent, tracked
from ism_desktop.core.recipe import Example
from ism_desktop.core.records import Verdict, passes
from ism_desktop.storage.pictures import read_frame
from ism_desktop.teaching.teacher import Taught

_NAMES_SHOWN = 8
_RECHECKED = 100
_SHRINK_THAT_HIDES, _SHRINK_THAT_SHOWS = 4, 2.5


def warnings(taught: Taught, ranked_on_screen: bool = False) -> list[str]:
    """What deserves a look before this recipe is trusted. A few unusual pictures need no words where they show."""
    notes, settings = list(taught.notes), taught.recipe.settings
    unsorted = {example.sha256 for example in taught.training_set.unsorted}
    labelled = [ranked for ranked in taught.ranking if ranked.example.sha256 not in unsorted]
    if aside := [ranked.example for ranked in labelled if ranked.set_aside]:
        notes.append(tr("These good pictures look defective and were not learned from: {}.").format(names(aside)))
    odd = [r.example for r in labelled if not passes(r.score, settings.limit) and not r.set_aside]
    if odd and not ranked_on_screen:
        notes.append(tr("These good pictures look unusual; check that they are good: {}.").format(names(odd)))
    texts = {
        Flaw.FOREIGN: tr("These pictures seem to be of another product or camera: {}."),
        Flaw.GLARE: tr("These pictures have more glare than the others: {}."),
        Flaw.BLUR: tr("These pictures are blurred: {}."),
    }
    notes += [text.format(names(taught.flawed[flaw])) for flaw, text in texts.items() if flaw in taught.flawed]
    if taught.missed:
        notes.append(
            tr("These defects are hard to tell from good parts; add more like them: {}.").format(names(taught.missed))
        )
    view = settings.view
    if any(e.clicks for e in taught.missed) and view.shrink >= _SHRINK_THAT_HIDES and view.framing.detail < MAX_DETAIL:
        detail = min(MAX_DETAIL, math.ceil(view.framing.detail * view.shrink / _SHRINK_THAT_SHOWS))
        notes.append(
            tr(
                "The pictures are shrunk {:.0f} times, so these defects may be too small to see. Teach with "
                "detail {} (about {:.0f} times as long for each part), or with a smaller region."
            ).format(view.shrink, detail, (detail / view.framing.detail) ** 2)
        )
    return notes


def failed_corrections(taught: Taught, progress: Progress = silent) -> list[str]:
    """Inspect the taught defects and the latest added good pictures, and name those with the wrong verdict."""
    added = sorted(
        (example for example in taught.training_set.good if example.batch), key=lambda example: -example.batch
    )
    checks = [(example, True) for example in taught.training_set.bad] + [
        (example, False) for example in added[:_RECHECKED]
    ]
    notes = []
    for example, defective in tracked(checks, len(checks), tr("Checking the verdicts"), progress):
        result = taught.inspector.inspect(read_frame(example.path, example.name))
        if (result.verdict is Verdict.OK) == defective:
            if defective:
                wrong = tr("{} was taught as a defect but is still {}:").format(example.name, result.verdict)
            else:
                wrong = tr("{} was taught as good but is still {}:").format(example.name, result.verdict)
            figures = tr("score {:.1f}, limit {:.1f}. Check its label, or add more like it.")
            notes.append(f"{wrong} {figures.format(result.score, result.limit)}")
    return notes


def effect(before: Taught, after: Taught) -> str:
    """What a change of the defects did."""
    old, new = before.recipe.settings.summary, after.recipe.settings.summary
    text = tr("That change: good parts rejected {} → {}, defects missed {} → {}, limit {:.1f} → {:.1f}.")
    counts = old.false_rejects.wrong, new.false_rejects.wrong, old.escapes.wrong, new.escapes.wrong
    return text.format(*counts, before.inspector.limit, after.inspector.limit)


def outcome(taught: Taught) -> list[str]:
    """What was learned from, the limit, and the errors to expect."""
    settings = taught.recipe.settings
    summary = settings.summary
    kind = "good or unsorted" if taught.training_set.unsorted else "good"
    more, bound = summary.false_rejects.tightened()
    return [
        f"Learned from {summary.good_pictures} {kind} pictures ({summary.false_rejects.parts} distinct parts) and "
        f"{summary.defect_spots} defects in {summary.defect_pictures} pictures.",
        f"Reject limit: {settings.limit:.1f}",
        f"Good parts rejected (false rejects): {summary.false_rejects}. "
        f"{more} more good parts would bring that bound to about {percent(bound)}.",
        f"Defects missed (escapes): {summary.escapes}.",
    ]


def names(examples: Sequence[Example]) -> str:
    rest = f" (+{len(examples) - _NAMES_SHOWN})" if len(examples) > _NAMES_SHOWN else ""
    return ", ".join(example.name for example in examples[:_NAMES_SHOWN]) + rest
