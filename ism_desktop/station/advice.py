"""What a teaching has to tell the user, in plain words."""

import math
from collections.abc import Sequence

from ism_desktop.core.progress import Progress, silent, tracked
from ism_desktop.core.rates import percent
from ism_desktop.core.recipe import Example
from ism_desktop.core.records import Verdict
from ism_desktop.core.view import MAX_DETAIL
from ism_desktop.core.wording import tr
from ism_desktop.station.teacher import Taught
from ism_desktop.storage.pictures import read_frame

_NAMES_SHOWN = 8
_RECHECKED = 100
_SHRINK_THAT_HIDES, _SHRINK_THAT_SHOWS = 4, 2.5


def warnings(taught: Taught) -> list[str]:
    """What deserves a look before this recipe is trusted."""
    notes, settings = list(taught.notes), taught.recipe.settings
    unsorted = {example.sha256 for example in taught.lesson.unsorted}
    labelled = [ranked for ranked in taught.ranking if ranked.example.sha256 not in unsorted]
    if aside := [ranked.example for ranked in labelled if ranked.set_aside]:
        notes.append(f"These good pictures look defective and were not learned from: {_names(aside)}.")
    if odd := [r.example for r in labelled if r.score >= settings.limit and not r.set_aside]:
        notes.append(f"These good pictures look unusual; check that they are good: {_names(odd)}.")
    if taught.missed:
        notes.append(f"These defects are hard to tell from good parts; add more like them: {_names(taught.missed)}.")
    if settings.belt and not settings.belt.part_area:
        notes.append(tr("The parts do not stand out from the empty belt, so the automatic trigger would miss them."))
    view = settings.view
    if any(e.clicks for e in taught.missed) and view.shrink >= _SHRINK_THAT_HIDES and view.framing.detail < MAX_DETAIL:
        detail = min(MAX_DETAIL, math.ceil(view.framing.detail * view.shrink / _SHRINK_THAT_SHOWS))
        notes.append(
            f"The pictures are shrunk {view.shrink:.0f} times, so these defects may be too small to see. Teach with "
            f"--detail {detail} (about {(detail / view.framing.detail) ** 2:.0f} times as long for each part), "
            "or with a smaller --region."
        )
    return notes


def failed_corrections(taught: Taught, progress: Progress = silent) -> list[str]:
    """Inspect the taught defects and the latest added good pictures, and name those with the wrong verdict."""
    added = sorted((example for example in taught.lesson.good if example.batch), key=lambda example: -example.batch)
    checks = [(example, True) for example in taught.lesson.bad] + [(example, False) for example in added[:_RECHECKED]]
    notes = []
    for example, defective in tracked(checks, len(checks), "Checking the verdicts", progress):
        result = taught.inspector.inspect(read_frame(example.path, example.name))
        if (result.verdict is Verdict.OK) == defective:
            notes.append(
                f"{example.name} was taught as {'a defect' if defective else 'good'} but is still {result.verdict}: "
                f"score {result.score:.1f}, limit {result.limit:.1f}. Check its label, or add more like it."
            )
    return notes


def outcome(taught: Taught) -> list[str]:
    """What was learned from, the limit, and the errors to expect."""
    settings = taught.recipe.settings
    summary = settings.summary
    kind = "good or unsorted" if taught.lesson.unsorted else "good"
    more, bound = summary.false_rejects.tightened()
    return [
        f"Learned from {summary.good_pictures} {kind} pictures ({summary.false_rejects.parts} distinct parts) and "
        f"{summary.defect_spots} defects in {summary.defect_pictures} pictures.",
        f"Reject limit: {settings.limit:.1f}",
        f"Good parts rejected (false rejects): {summary.false_rejects}. "
        f"{more} more good parts would bring that bound to about {percent(bound)}.",
        f"Defects missed (escapes): {summary.escapes}.",
    ]


def _names(examples: Sequence[Example]) -> str:
    rest = f" and {len(examples) - _NAMES_SHOWN} more" if len(examples) > _NAMES_SHOWN else ""
    return ", ".join(example.name for example in examples[:_NAMES_SHOWN]) + rest
