"""`ism-desktop settings`."""

import argparse
import getpass
import re
import sys
from contextlib import ExitStack
from pathlib import Path

from ism_desktop.core.errors import Refusal
from ism_desktop.core.link_kinds import FILE_SETTINGS
from ism_desktop.core.passwords import holds_login, looks_like_address
from ism_desktop.core.source_choice import SourceChoice
from ism_desktop.station.recording.recorder import Recorder
from ism_desktop.storage.folders import claim_data_folder
from ism_desktop.storage.launchers import start_at_login
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder
from ism_desktop.storage.settings import changed, differences, flattened, read_settings, write_settings

_WORDS = dict.fromkeys(("yes", "on", "true", "1"), True) | dict.fromkeys(("no", "off", "false", "0"), False)


def run(options: argparse.Namespace) -> int:
    settings = read_settings()
    if not options.changes:
        for name, value in flattened(settings).items():
            print(f"{name}={'' if value is None else str(value).lower() if isinstance(value, bool) else value}")
        return 0
    now = flattened(settings)
    new = changed(settings, {name: _value(name, text, now.get(name)) for name, text in map(_pair, options.changes)})
    with ExitStack() as cleanup:
        cleanup.callback(claim_data_folder().release)
        recorder = Recorder(new.keep)
        cleanup.callback(recorder.close, 5)
        if new.start_inspecting != settings.start_inspecting:
            start_at_login(new.start_inspecting)
        write_settings(new)
        for difference in differences(settings, new):
            recorder.note("setting", difference)
            print(difference)
    return 0


def _pair(change: str) -> tuple[str, str]:
    name, equals, text = change.partition("=")
    # Anything but a plain name may be the first half of a camera's address, and is never repeated.
    if not equals or not re.fullmatch(r"[\w.-]+", name.strip()):
        raise Refusal("Give each change as NAME=VALUE. `ism-desktop settings` alone lists the names.")
    return name.strip().lower(), text


def _value(name: str, text: str, current: object) -> object:
    if name == "pin" and text:
        raise Refusal("The PIN is set in the window. `pin=` removes one that is forgotten.")
    if text == "-":  # Keeps a password out of the shell's history.
        text = getpass.getpass(f"{name}: ") if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
    if name != "source" and not name.endswith("password") and _is_address(name, text):
        raise Refusal(f"That is no value for {name}: a camera's address belongs in the setting called source.")
    if isinstance(current, bool):
        if (word := text.strip().lower()) not in _WORDS:
            raise Refusal(f"That is no value for {name}: give yes or no.")
        return _WORDS[word]
    if name == "source":
        return SourceChoice.parse(text) if text else None
    if name == "trigger":
        return text.lower() or None
    if name.startswith("recipes.") and text:
        RecipeFolder(Path(text)).latest()
    return str(Path(text).absolute()) if text and name.startswith(("recipes.", *FILE_SETTINGS)) else text


def _is_address(name: str, text: str) -> bool:
    if name.startswith(("recipes.", *FILE_SETTINGS)):
        return looks_like_address(text) and not Path(text).exists()
    # Only where the choices are few is a wrong one repeated.
    return holds_login(text) or (name in ("trigger", "language") and ("@" in text or looks_like_address(text)))
