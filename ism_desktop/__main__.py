"""The entry point: run a command or open the window, importing only what that needs."""

import sys

from ism_desktop import cli
from ism_desktop.core.errors import Refusal


def main() -> None:
    sys.exit(cli.dispatch(sys.argv[1:], _open_window))


def _open_window(demo: bool) -> int:
    try:
        from ism_desktop.ui.app import run_window
    except ImportError as error:
        raise Refusal(f"The window cannot start: {error}. Install Qt and its libraries as the README says.") from error
    return run_window(demo)


if __name__ == "__main__":
    main()
