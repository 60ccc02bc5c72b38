"""`ism-desktop paper`."""

import argparse
import re
from dataclasses import asdict

import numpy as np

from ism_desktop.cli.console import check_output, json_beginning, progress_bar, write_json
from ism_desktop.cli.paper_tables import tables
from ism_desktop.core.errors import Refusal
from ism_desktop.core.extras import require
from ism_desktop.paper.datasets import open_dataset
from ism_desktop.paper.experiment import METHODS, Experiment
from ism_desktop.paper.features import INPUT_PX

_FINETUNE_PX = range(32, 513)


def run(options: argparse.Namespace) -> int:
    asked = set(re.findall(r"[^,;\s]+", options.methods.lower().replace("-", "_")) if options.methods else METHODS)
    if not asked or not asked <= set(METHODS):
        raise Refusal(f"'{options.methods}' is not a list of methods. Give some of: {','.join(METHODS)}")
    if (finetune_px := options.finetune_px or INPUT_PX) not in _FINETUNE_PX:
        raise Refusal(f"--finetune-px must be from {_FINETUNE_PX[0]} to {_FINETUNE_PX[-1]}.")
    if "ssad" in asked:
        require("paper")
    check_output(options.json, json_beginning("mean_auc"))
    data = open_dataset(options.data, options.train_per_class)
    with progress_bar() as progress:
        results = Experiment(data, finetune_px, progress).run([m for m in METHODS if m in asked], options.repeats)
    aucs = {
        (method, kind): np.array([[getattr(result, kind) for result in repeats] for repeats in classes])
        for method, classes in results.items()
        for kind in ("all", "known", "unknown")
    }
    per_class = int(np.bincount(data.train_labels).max())
    print(f"Up to {per_class} training pictures a class, {len(data.test)} test pictures, repeats: {options.repeats}.")
    print(f"Input size: {INPUT_PX} px" + (f"; {finetune_px} px for finetune." if "finetune" in asked else "."))
    print(*tables(aucs, data.classes, data.train.shape[1:]), sep="\n")
    runs = {
        method: {name: list(map(asdict, repeats)) for name, repeats in zip(data.classes, classes, strict=True)}
        for method, classes in results.items()
    }
    means = {method: float(aucs[method, "all"].mean()) for method in results}
    write_json(
        options.json, {"mean_auc": means, "train_per_class": per_class, "repeats": options.repeats, "runs": runs}
    )
    return 0
