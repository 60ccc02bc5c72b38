"""Open the window, and open it again when it crashes. The entry for the login runs this module."""

import subprocess
import sys
import time
from collections.abc import Sequence

from ism_desktop.cli import INTERRUPTED, REFUSED

MOST_FAILED_STARTS = 5
_PAUSE_S, _STARTED_S = 2.0, 60.0


def keep_running(command: Sequence[str]) -> int:
    """Until it is closed or refuses to start, or crashes at each start, as it would once the desktop has gone."""
    failed_starts = 0
    while True:
        began = time.monotonic()
        status = subprocess.call(command)
        failed_starts = failed_starts + 1 if time.monotonic() - began < _STARTED_S else 0
        if status in (0, REFUSED, INTERRUPTED) or failed_starts == MOST_FAILED_STARTS:
            return status
        time.sleep(_PAUSE_S)


if __name__ == "__main__":
    sys.exit(keep_running([sys.executable, "-m", "ism_desktop"]))
