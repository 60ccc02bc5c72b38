"""`ism-desktop evaluate`."""

import argparse

from ism_desktop.cli.console import check_output, open_recipe, progress_bar
from ism_desktop.evaluation.acceptance import evaluate
from ism_desktop.evaluation.outcomes import Evaluation
from ism_desktop.storage.files import write_atomically


def run(options: argparse.Namespace) -> int:
    check_output(options.report, "<!doctype html>")
    recipe = open_recipe(options)
    with progress_bar() as progress:
        test = evaluate(recipe, options.good, options.bad, progress)
    for file in test.left_out:
        print(f"Left out, since the recipe was taught on it: {file}")
    faults = test.result.good.faults | test.result.bad.faults
    for file, reason in faults.items():
        print(f"FAULT, counted as a reject: {file}: {reason}")
    _show(test.title, test.result)
    if test.plain is not test.result:
        _show("The same without its defects (plain subspace method)", test.plain)
    if options.report:
        write_atomically(options.report, test.html().encode(errors="backslashreplace"))
    return 1 if faults else 0


def _show(title: str, result: Evaluation) -> None:
    rejected, passed = result.wrong_pictures
    print(f"{title}: limit {result.limit:.1f}, AUROC {result.auroc:.1%}")
    print(f"  False rejects: {rejected} of {len(result.good.files)} good pictures; {result.false_rejects}")
    print(f"  Escapes: {passed} of {len(result.bad.files)} defective pictures; {result.escapes}")
