"""`ism-desktop teach`."""

import argparse
from dataclasses import replace
from pathlib import Path

from ism_desktop.cli.console import progress_bar
from ism_desktop.core.errors import Refusal
from ism_desktop.core.progress import Progress
from ism_desktop.core.recipe import Lesson
from ism_desktop.station import advice, lessons
from ism_desktop.station.backend import open_backend
from ism_desktop.station.lessons import Pile
from ism_desktop.station.teacher import Taught, Teacher
from ism_desktop.storage.clicks import read_clicks
from ism_desktop.storage.recipes import RecipeFolder
from ism_desktop.storage.tables import path_cell, write_table


def run(options: argparse.Namespace) -> int:
    if options.clicks and not options.bad:
        raise Refusal("--clicks names pictures within --bad. Give --bad too.")
    folder = RecipeFolder(options.recipe)
    folder.check_writable()
    notes: list[str] = []
    with progress_bar() as progress:
        lesson = _with_settings(_earlier_lesson(folder, options, notes), options)
        lesson = _with_pictures(lesson, options, notes, progress)
        backend = open_backend(progress)
        taught = Teacher(backend).teach(lesson, progress)
        notes += advice.warnings(taught) + advice.failed_corrections(taught, progress)
        version = folder.save(taught.recipe, taught.lesson, progress)
    for note in notes:
        print(f"Note: {note}")
    if taught.lesson.unsorted:
        _write_review(taught, folder.path / "review.csv")
    print(f"Saved {folder.path} as version {version}, taught on {backend.name}.", *advice.outcome(taught), sep="\n")
    return 0


def _earlier_lesson(folder: RecipeFolder, options: argparse.Namespace, notes: list[str]) -> Lesson:
    """The latest version's settings, with its pictures unless new good ones replace them."""
    replacing = (options.good or options.unsorted) and not options.add
    if not replacing:
        if not (options.add or folder.versions()):
            raise Refusal(f"There is no recipe in {folder.path} yet. Give pictures of good parts with --good DIR.")
        return lessons.continued(folder, folder.latest())
    if not folder.versions():
        return Lesson()
    try:
        earlier = lessons.continued(folder, folder.latest())
    except Refusal as error:
        notes.append(f"The earlier regions and limit rule could not be carried over. {error}")
        return Lesson()
    if earlier.framing != Lesson().framing or earlier.rule != Lesson().rule:
        notes.append("Regions, alignment, detail and the limit rule stay as in the last version, unless given anew.")
    return Lesson(framing=earlier.framing, rule=earlier.rule)


def _with_settings(lesson: Lesson, options: argparse.Namespace) -> Lesson:
    given = {"regions": options.region, "ignored": options.ignore, "align": options.align, "detail": options.detail}
    changes = {
        name: tuple(filter(None, value)) if isinstance(value, list) else value
        for name, value in given.items()
        if value is not None
    }
    return replace(lesson, framing=replace(lesson.framing, **changes), rule=options.rule or lesson.rule)  # type: ignore[arg-type]


def _with_pictures(lesson: Lesson, options: argparse.Namespace, notes: list[str], progress: Progress) -> Lesson:
    batch, good = lessons.next_batch(lesson), {}
    for pile in (Pile.UNSORTED, Pile.GOOD, Pile.BAD):
        source: Path | None = getattr(options, pile)
        if source is None:
            continue
        examples, unreadable = lessons.gather([source], progress)
        notes += unreadable
        if pile is Pile.UNSORTED:
            labelled = {example.sha256 for example in lesson.good + lesson.bad}
            examples = [example for example in examples if example.sha256 not in labelled]
        elif pile is Pile.GOOD:
            good = {example.sha256: example for example in examples}
        elif twice := next((example for example in examples if example.sha256 in good), None):
            raise Refusal(f"The defect {twice.path} is also the good picture {good[twice.sha256].path}. Remove one.")
        elif options.clicks:
            clicks = read_clicks(options.clicks, examples)
            examples = [replace(example, clicks=clicks.get(example.name, ())) for example in examples]
        lesson = lessons.add(lesson, pile, examples, batch)
    return lesson


def _write_review(taught: Taught, path: Path) -> None:
    unsorted = {example.sha256 for example in taught.lesson.unsorted}
    ranking = [ranked for ranked in taught.ranking if ranked.example.sha256 in unsorted]
    rows = [(path_cell(r.example.name), f"{r.score:.3f}", "yes" if r.set_aside else "no") for r in ranking]
    write_table(path, [("image", "score", "set_aside"), *rows])
    aside = sum(ranked.set_aside for ranked in ranking)
    print(f"{aside} of {len(ranking)} unsorted pictures were set aside. {path} ranks them all; the most unusual are:")
    print(*(f"  {ranked.score:6.1f}  {ranked.example.name}" for ranked in ranking[:10]), sep="\n")
