"""`ism-desktop doctor`."""

import argparse

from ism_desktop.cli.console import progress_bar
from ism_desktop.core.errors import Refusal
from ism_desktop.station.checkup import CHECKS


def run(options: argparse.Namespace) -> int:
    faults = 0
    for name, check in CHECKS.items():
        try:
            with progress_bar() as progress:
                state, text = "ok", check(progress)
        except (Refusal, OSError) as error:
            state, text = "FAULT", str(Refusal.of_disk(error) if isinstance(error, OSError) else error)
            faults += 1
        print(f"{state:<6}{name:<13}{text}", flush=True)
    print(f"Faults: {faults}." if faults else "No fault was found.")
    return 1 if faults else 0
