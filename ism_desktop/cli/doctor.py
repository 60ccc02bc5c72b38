"""`ism-desktop doctor`."""

import argparse
import logging

from ism_desktop.cli.console import progress_bar
from ism_desktop.core.errors import Refusal
from ism_desktop.core.passwords import scrubbed
from ism_desktop.station.doctor import CHECKS


def run(options: argparse.Namespace) -> int:
    faults = 0
    for name, check in CHECKS.items():
        try:
            with progress_bar() as progress:
                state, text = "ok", check(progress)
        except (Refusal, OSError) as error:
            state, text = "FAULT", str(Refusal.of(error))
        except Exception as error:
            logging.getLogger(__name__).exception("The check of %s failed", name)
            state, text = "FAULT", scrubbed(f"{type(error).__name__}: {error}. Install again; the log has the details.")
        faults += state != "ok"
        print(f"{state:<6}{name:<13}{text}", flush=True)
    print(f"Faults: {faults}." if faults else "No fault was found.")
    return 1 if faults else 0
