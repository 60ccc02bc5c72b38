"""Goes through every screen on the simulated line, and saves a picture of each.

python -m tools.screenshots                       the manual's pictures, into docs/
python -m tools.screenshots FOLDER [LANGUAGE]     all of them; QT_SCALE_FACTOR=2.5 and --roomy give 3840 x 2160
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QApplication

from ism_desktop.core.pin import hash_pin
from ism_desktop.core.records import Box
from ism_desktop.core.source_choice import SourceChoice, SourceKind
from tests.rigs.hands import Hands
from tests.support import ROOT

IN_THE_MANUAL = "run", "defects", "limit", "saving", "review"


def tour(hands, language, quick=False):
    """Yields each screen's name while it is on show."""
    session = hands.session
    session.change_settings({"language": language, "name": "Line 1", "source": SourceChoice(SourceKind.SIMULATED)})
    hands.idle()
    yield "home"
    hands.press(hands.home.demo_button)
    hands.station.set_lot("A-1042")
    hands.until(lambda: hands.station.running, 300)
    hands.until(
        lambda: hands.station.snapshot.counters.verdicts.total() > (0 if quick else 32) and hands.run.tile.state == "NG"
    )
    yield "run"
    hands.run.rejects.picked.emit(hands.run.rejects.parts[-1])
    hands.until(lambda: session.displayed_part.held.inspection)
    hands.press(hands.run.correcting.defect_button)
    hands.tap(hands.run.picture, session.displayed_part.held.inspection.spot)
    hands.until(hands.run.save_button.isVisible)
    yield "held"
    hands.press(hands.run.check_button)
    yield "check"
    hands.press(hands.run.end_check_button)
    hands.go("review")
    hands.pick(hands.review.filters.verdict, "NG")
    hands.until(lambda: session.review.which.verdict and session.review.total)
    hands.idle()
    parts = session.review.page.parts
    hands.select(hands.review.table, row := next(row for row, part in enumerate(parts) if part.purpose != "test"))
    hands.type(hands.review.name, parts[row].image.split("(")[1].rstrip(")"))
    yield "review"
    hands.press(hands.review.filters.clear_button)
    hands.press(hands.review.charts_button)
    hands.until(lambda: session.review.overview)
    yield "charts"
    hands.go("teach", "good")
    hands.fitted()
    while session.messages.current(hands.station.status()):
        session.messages.clear()
        session.alerts.acknowledge()
    for step in ("good", "defects", "limit"):
        hands.go("teach", step)
        yield step
    hands.editor.draft.set_limit(150)
    hands.press(hands.teach.save_button)
    hands.until(lambda: hands.teach.current == "saving")
    yield "saving"
    hands.go("teach", "region")
    hands.editor.draft.frame(regions=(Box(90, 70, 460, 340),), ignored=(Box(255, 325, 130, 35),))
    yield "region"
    hands.press(hands.start_button)
    hands.go("teach", "camera")
    hands.press(hands.teach.camera.live_button)
    hands.until(lambda: session.camera.frame)
    yield "camera"
    hands.go("teach", "good")
    yield "capture"
    for page in hands.setup.pages:
        hands.go("setup", page)
        hands.idle()
        yield f"setup-{page}"
    hands.go("keys")
    yield "keys"
    hands.go("run")
    yield "stopped"
    session.change_settings({"pin": hash_pin("2468")})
    session.access.lock()
    hands.go("setup")
    yield "locked"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("language", nargs="?", default="en")
    parser.add_argument("--roomy", action="store_true", help="1536 x 864 instead of 1366 x 768")
    options = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    folder, app = options.folder or ROOT / "docs", QApplication(sys.argv[:1])
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as os.environ["ISM_DESKTOP_HOME"]:
        hands = Hands((1536, 864) if options.roomy else (1366, 768))
        for name in tour(hands, options.language):
            hands.pause(0.5)
            if options.folder or name in IN_THE_MANUAL:
                hands.window.grab().save(str(folder / f"{name}.png"))
            if cramped := hands.cramped():
                print(f"{name}: {cramped}")
        hands.close()
