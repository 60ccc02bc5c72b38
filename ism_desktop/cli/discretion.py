"""A mistyped command must not show or store a camera's password. Scripts' output ends up in logs and tickets."""

import argparse
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NoReturn

from ism_desktop.core.errors import Refusal
from ism_desktop.core.passwords import holds_login, looks_like_address, scrubbed

_HIDDEN = "…"


class DiscreetParser(argparse.ArgumentParser):
    """It says what is wrong without repeating any word whose meaning it does not know."""

    def parse_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> Any:
        options, unknown = self.parse_known_args(None if args is None else list(args), namespace)
        if unknown:
            # Only the first can be told from a value, which may itself begin with a dash.
            flag = re.match(r"--[a-z][a-z-]*(?==|$)|-[a-zA-Z]", unknown[0])
            cut_off = looks_like_address(getattr(options, "source", None) or "") and any(
                "@" in rest for rest in unknown
            )
            shown = flag[0] if flag and not cut_off else ""
            rest = "" if unknown == [shown] else f"{_HIDDEN} (not shown, in case it is a password)"
            self.error(f"unrecognized arguments: {shown} {rest}".replace("  ", " ").strip())
        return options

    def error(self, message: str) -> NoReturn:
        message = re.sub(r"(?s)(invalid choice): .*( \(choose from )", r"\1\2", message)
        message = re.sub(r"(?s)(ambiguous option: [^=]*)=.*( could match )", r"\1\2", message)
        message = re.sub(r"(?s)(ignored explicit argument) .*", r"\1", message)
        argument, colon, cause = message.partition(": ")
        if colon and (looks_like_address(cause) or "@" in cause):
            message = f"{argument}: that looks like a camera's address, which belongs after --source"
        super().error(message)


def refuse_misplaced_address(options: argparse.Namespace) -> None:
    """Before anything is done, since it would become the name of a folder, or a lot in the history."""
    for name, value in _given(options):
        if isinstance(value, Path):
            # What exists is no address, whatever it is called.
            misplaced = looks_like_address(_missing_part(value))
        else:
            # A lot may be a web address from a label, or a code such as AB:12@L1.
            misplaced = name not in ("source", "changes") and holds_login(value) and bool(re.search("[./]", value))
        if misplaced:
            raise Refusal(
                "A camera's address was given where none belongs. Give it after --source, "
                "or store it unseen: ism-desktop settings source=-"
            )


def discreet(message: str, options: argparse.Namespace) -> str:
    """Also hides what comes before the @ of a path that is not there, which may be the rest of a broken address."""
    for _, value in _given(options):
        for login in re.findall(r"[^/\\]+@", _missing_part(value)) if isinstance(value, Path) else ():
            message = message.replace(login, f"{_HIDDEN}@")
    return scrubbed(message)


def _given(options: argparse.Namespace) -> Iterator[tuple[str, str | Path]]:
    for name, given in vars(options).items():
        values: Sequence[object] = given if isinstance(given, list) else [given]
        yield from ((name, value) for value in values if isinstance(value, str | Path))


def _missing_part(path: Path) -> str:
    # Unlike Path.exists, this does not raise for a name that is too long.
    there = next((each for each in (path, *path.parents) if os.path.exists(each)), None)  # noqa: PTH110
    return (path.relative_to(there) if there else path).as_posix()
