import threading

import numpy as np
import pytest

from ism_desktop.devices.simulator.plates import DefectKind, Simulation
from ism_desktop.devices.sources.simulated import SimulatedParts
from ism_desktop.devices.sources.video import VideoFile
from tests.support import SHARED, needs_shared, write_video

PIXELS = Simulation(0).part(0).pixels


def test_a_video_gives_each_frame_once_in_rgb(tmp_path):
    pictures = [Simulation(0).part(number, DefectKind.STAIN).pixels for number in range(4)]
    frames = list(VideoFile(write_video(tmp_path / "a.avi", pictures)).frames(threading.Event()))
    assert np.array_equal([frame.pixels for frame in frames], pictures)


@pytest.mark.parametrize(("share", "cause"), [(0.5, "cut off"), (0.0001, "cannot be played")])
def test_a_broken_video_ends_with_a_fault(tmp_path, share, cause):
    path = write_video(tmp_path / "a.avi", [PIXELS] * 8)
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    assert cause in list(VideoFile(path).frames(threading.Event()))[-1].fault


@needs_shared
def test_a_real_video_plays():
    frames = VideoFile(SHARED / "video/bottle-detection.mp4").frames(threading.Event())
    assert [next(frames).pixels.shape for _ in range(3)] == [(360, 640, 3)] * 3


def test_the_simulated_line_is_seeded_and_labelled():
    first, again = (next(SimulatedParts(0).frames(threading.Event())) for _ in range(2))
    assert first.name == "simulated 1 (good)"
    assert (first.pixels == again.pixels).all()
    assert (first.pixels != Simulation(2).part(1).pixels).mean() > 0.5


@pytest.mark.parametrize("kind", DefectKind)
def test_a_simulated_defect_is_where_its_truth_says(kind):
    good, bad = Simulation(3).part(5), Simulation(3).part(5, kind)
    rows, columns = np.nonzero(np.abs(good.pixels.astype(int) - bad.pixels).max(axis=2) > 8)
    assert len(rows) > 40
    assert np.hypot(columns - bad.spot.x, rows - bad.spot.y).max() < 50
