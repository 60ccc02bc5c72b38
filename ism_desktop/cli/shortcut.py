"""`ism-desktop shortcut`."""

import argparse

from ism_desktop.storage.launchers import show_in_menu


def run(options: argparse.Namespace) -> int:
    path = show_in_menu(not options.remove)
    print(f"Removed {path}" if options.remove else f"ISM Desktop is in the menu of programs: {path}")
    return 0
