"""Who is at work, when nobody has given a name."""

import contextlib
import getpass


def account() -> str:
    with contextlib.suppress(KeyError, OSError, ImportError):  # A service may run under a number with no name.
        return getpass.getuser()
    return ""
