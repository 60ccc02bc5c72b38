import threading
from pathlib import Path

import numpy as np
import pytest
from support import SHARED, encoded, needs_shared, save, wait_for, write_video

from ism_desktop.devices.simulation import DefectKind, Simulation
from ism_desktop.devices.sources import SourceLost, folder
from ism_desktop.devices.sources.folder import FolderSource
from ism_desktop.devices.sources.simulated import SimulatedParts
from ism_desktop.devices.sources.video import VideoFile

PIXELS = Simulation(0).part(0).pixels


def watch(source):
    """A function that runs the source for three more looks at its folder, and gives the frames."""
    frames = source.frames(threading.Event())

    def look():
        found, looks = [], 0
        while looks < 3:
            frame = next(frames)
            looks += frame is None
            found += [frame] if frame else []
        return found

    return look


def test_a_file_written_in_pieces_is_judged_once_when_whole(tmp_path):
    look, data = watch(FolderSource(tmp_path, None, 0, 0)), encoded(PIXELS, "JPEG")
    for end in (100, len(data) // 2):
        (tmp_path / "a.jpg").write_bytes(data[:end])
        assert look() == []
    (tmp_path / "a.jpg").write_bytes(data)
    assert [(Path(frame.name).name, frame.pixels.shape) for frame in look() + look()] == [("a.jpg", PIXELS.shape)]


def test_a_file_left_cut_off_becomes_a_fault_and_holds_up_no_other(tmp_path):
    (tmp_path / "a.jpg").write_bytes(encoded(PIXELS, "JPEG")[:3000])
    save(tmp_path / "b.png", PIXELS)
    look = watch(FolderSource(tmp_path, None, 0, 0, patience_s=2))
    assert [Path(frame.name).name for frame in look()] == ["b.png"]
    (fault,) = wait_for(look)
    assert (Path(fault.name).name, fault.pixels, "cut off" in fault.fault) == ("a.jpg", None, True)


def test_a_bitmap_that_is_given_its_length_first_and_a_file_that_is_renamed_each_get_one_result(tmp_path):
    look, data = watch(FolderSource(tmp_path, None, 0, 0)), encoded(PIXELS, "BMP")
    for end in (len(data) // 3, len(data) - 5000):
        (tmp_path / "a.bmp").write_bytes(data[:end].ljust(len(data), b"\0"))
        (tmp_path / "tmp.png").write_bytes(encoded(PIXELS, "PNG")[: end // 10])
        assert look() == []
    (tmp_path / "a.bmp").write_bytes(data)
    (tmp_path / "tmp.png").write_bytes(encoded(PIXELS, "PNG"))
    (tmp_path / "tmp.png").rename(tmp_path / "b.png")
    assert [(Path(frame.name).name, frame.fault) for frame in look() + look()] == [("a.bmp", ""), ("b.png", "")]


def test_a_camera_that_overwrites_one_file_gives_a_new_part_each_time(tmp_path):
    look = watch(FolderSource(tmp_path, None, 0, 0))
    for number in range(2):
        pixels = Simulation(0).part(number).pixels
        save(tmp_path / "latest.png", pixels)
        (frame,) = look()
        assert (frame.pixels == pixels).all()


def test_a_bitmap_that_is_written_over_in_place_is_given_longer_than_a_new_one(tmp_path, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(folder, "clock", lambda: now[0])
    look = watch(FolderSource(tmp_path, None, poll_s=0.03))
    (tmp_path / "a.bmp").write_bytes(encoded(PIXELS, "BMP"))
    assert len(look()) == 1
    with (tmp_path / "a.bmp").open("r+b", buffering=0) as file:
        file.write((data := encoded(255 - PIXELS, "BMP"))[:400_000])
        assert look() == []
        file.write(data[400_000:])
    look()
    now[0] = 1
    assert np.array_equal([frame.pixels for frame in look()], [255 - PIXELS])


def test_after_an_outage_only_the_new_files_are_judged(tmp_path):
    share = save(tmp_path / "share" / "old.png", PIXELS).parent
    source = FolderSource(share, None, 0, 0)
    look = watch(source)
    assert len(look()) == 1
    share.rename(tmp_path / "away")
    with pytest.raises(SourceLost, match="cannot be read"):
        look()
    save((tmp_path / "away").rename(share) / "new.png", PIXELS)
    assert [Path(frame.name).name for frame in watch(source)()] == ["new.png"]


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
