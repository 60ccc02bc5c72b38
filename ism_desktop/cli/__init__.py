"""The command line. Each command has a module of its name with a `run(options) -> status`."""

import contextlib
import ctypes
import importlib
import io
import logging
import os
import sys
from collections.abc import Callable, Sequence

from ism_desktop.cli.arguments import build_parser
from ism_desktop.cli.discretion import discreet, refuse_misplaced_address
from ism_desktop.core.errors import Refusal
from ism_desktop.storage.logs import log_file, start_logging

REFUSED, FAILED, INTERRUPTED = 2, 3, 130
_WARNING_ICON = 0x30


def dispatch(arguments: Sequence[str], open_window: Callable[[bool], int]) -> int:
    _prepare_streams()
    options = build_parser().parse_args(arguments)
    try:
        with contextlib.suppress(OSError):  # Each command that needs the data folder says what is wrong with it.
            start_logging()
        refuse_misplaced_address(options)
        if options.command in (None, "demo"):
            return open_window(options.command == "demo")
        status: int = importlib.import_module(f"ism_desktop.cli.{options.command}").run(options)
        return status
    except (Refusal, OSError) as error:
        cause = discreet(str(Refusal.of(error)), options)
        logging.getLogger(__name__).info("Refused: %s", cause)
        _complain(cause)
    except KeyboardInterrupt:
        print("ism-desktop: interrupted.", file=sys.stderr)
        return INTERRUPTED
    except Exception as error:
        logging.getLogger(__name__).exception("Unexpected error")
        cause = discreet(f"{type(error).__name__}: {error}", options)
        _complain(f"Something went wrong ({cause}). The details are in {log_file()}")
        return FAILED
    return REFUSED


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # Windows has started it without a console.
            setattr(sys, name, open(os.devnull, "w"))  # noqa: PTH123, SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            # File names may hold what the console cannot show. On Windows, a pipe would get an old code page.
            stream.reconfigure(encoding="utf-8" if sys.platform == "win32" else None, errors="backslashreplace")


def _complain(text: str) -> None:
    print(f"ism-desktop: {text}", file=sys.stderr)
    if sys.platform == "win32" and sys.__stderr__ is None and "run" not in sys.argv[1:2]:  # Nobody attends a run.
        ctypes.windll.user32.MessageBoxW(None, text, "ISM Desktop", _WARNING_ICON)
