"""The command line. Each command has a module of its name with a `run(options) -> status`."""

import contextlib
import importlib
import io
import logging
import sys
from collections.abc import Callable, Sequence

from ism_desktop.cli.arguments import build_parser
from ism_desktop.core.errors import Refusal
from ism_desktop.core.source_choice import scrubbed
from ism_desktop.storage.logs import log_file, start_logging

REFUSED, FAILED, INTERRUPTED = 2, 3, 130


def dispatch(arguments: Sequence[str], open_window: Callable[[bool], int]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # File names may hold what the console cannot show. On Windows, a pipe would get an old code page.
            stream.reconfigure(encoding="utf-8" if sys.platform == "win32" else None, errors="backslashreplace")
    options = build_parser().parse_args(arguments)
    try:
        with contextlib.suppress(OSError):  # Each command that needs the data folder says what is wrong with it.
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
    except Exception as error:
        logging.getLogger(__name__).exception("Unexpected error")
        cause = scrubbed(f"{type(error).__name__}: {error}")
        print(f"ism-desktop: something went wrong ({cause}). The details are in {log_file()}", file=sys.stderr)
        return FAILED
    return REFUSED
