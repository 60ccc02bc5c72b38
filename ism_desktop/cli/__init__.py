"""The command line. Each command has a module of its name with a `run(options) -> status`."""

import importlib
import io
import logging
import sys
from collections.abc import Callable, Sequence

from ism_desktop.cli.arguments import build_parser
from ism_desktop.core.errors import Refusal
from ism_desktop.core.source_choice import scrubbed
from ism_desktop.storage.logs import start_logging

REFUSED, INTERRUPTED = 2, 130


def dispatch(arguments: Sequence[str], open_window: Callable[[bool], int]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # File names may hold what the console cannot show.
    options = build_parser().parse_args(arguments)
    try:
        start_logging()
        if options.command in (None, "demo"):
            return open_window(options.command == "demo")
        status: int = importlib.import_module(f"ism_desktop.cli.{options.command}").run(options)
        return status
    except Refusal as error:
        logging.getLogger(__name__).info("Refused: %s", scrubbed(str(error)))
        print(f"ism-desktop: {scrubbed(str(error))}", file=sys.stderr)
    except OSError as error:
        print(f"ism-desktop: {scrubbed(str(Refusal.of_disk(error)))}", file=sys.stderr)
    except KeyboardInterrupt:
        print("ism-desktop: interrupted.", file=sys.stderr)
        return INTERRUPTED
    return REFUSED
