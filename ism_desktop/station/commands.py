"""The one queue through which the station is changed."""

import functools
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Concatenate, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T", bound="Commanded")


class Commanded:
    """Its `command` methods run one after another on one thread. None may wait for a disk, a camera or a network."""

    def __init__(self) -> None:
        self._commands = ThreadPoolExecutor(1, "commands")
        self._command_thread = self._commands.submit(threading.current_thread).result()

    def _end_commands(self) -> None:
        self._commands.shutdown(wait=False)


def command(method: Callable[Concatenate[T, P], None]) -> Callable[Concatenate[T, P], None]:
    """The caller waits for its turn, and gets any exception. After the end a command does nothing."""

    @functools.wraps(method)
    def in_turn(self: T, /, *arguments: P.args, **options: P.kwargs) -> None:
        if threading.current_thread() is self._command_thread:
            return method(self, *arguments, **options)
        try:
            done = self._commands.submit(method, self, *arguments, **options)
        except RuntimeError:
            return None
        return done.result()

    return in_turn
