"""A watched folder, without a station."""

import contextlib
import queue
import threading
from pathlib import Path

import numpy as np
import pytest

from ism_desktop.devices.simulator.plates import Simulation
from ism_desktop.devices.sources import SourceLost
from ism_desktop.devices.sources.folder.source import FolderSource
from tests.support import encoded, save, wait_for

PIXELS = Simulation(0).part(0).pixels


class Watcher:
    """Reads a source on a thread, as the station does."""

    def __init__(self, source):
        self.stop, self.error, self._looks, self._frames = threading.Event(), None, 0, queue.SimpleQueue()
        threading.Thread(target=self._read, args=(source,), daemon=True).start()
        wait_for(lambda: self._looks)

    def _read(self, source):
        try:
            for frame in source.frames(self.stop):
                self._looks += frame is None
                if frame:
                    self._frames.put(frame)
        except SourceLost as error:
            self.error = error

    def take(self, count=0):
        """So many frames, and any more that further looks at the folder bring."""
        frames = [self._frames.get(timeout=30) for _ in range(count)]
        looks = self._looks
        wait_for(lambda: self._looks > looks + 4)
        return frames + [self._frames.get() for _ in range(self._frames.qsize())]


@pytest.fixture
def watch():
    with contextlib.ExitStack() as stack:

        def begin(source):
            stack.callback((watcher := Watcher(source)).stop.set)
            return watcher

        yield begin


def names(frames):
    return [Path(frame.name).name for frame in frames]


def test_a_file_written_in_pieces_is_judged_once_when_whole(watch, tmp_path):
    watcher, data = watch(FolderSource(tmp_path, None)), encoded(PIXELS, "JPEG")
    for end in (100, len(data) // 2):
        (tmp_path / "a.jpg").write_bytes(data[:end])
        assert watcher.take() == []
    (tmp_path / "a.jpg").write_bytes(data)
    (frame,) = watcher.take(1)
    assert frame.pixels.shape == PIXELS.shape


def test_a_file_left_cut_off_becomes_a_fault_in_its_turn(watch, tmp_path):
    watcher = watch(FolderSource(tmp_path, None, patience_s=1))
    (tmp_path / "a.jpg").write_bytes(encoded(PIXELS, "JPEG")[:3000])
    save(tmp_path / "b.png", PIXELS)
    assert names(frames := watcher.take(2)) == ["a.jpg", "b.png"]
    assert (frames[0].pixels, "cut off" in frames[0].fault, frames[1].fault) == (None, True, "")


def test_a_bitmap_that_is_given_its_length_first_and_a_file_that_is_renamed_each_get_one_result(watch, tmp_path):
    watcher, data = watch(FolderSource(tmp_path, None, patience_s=60)), encoded(PIXELS, "BMP")
    for end in (len(data) // 3, len(data) - 5000):
        (tmp_path / "a.bmp").write_bytes(data[:end].ljust(len(data), b"\0"))
        (tmp_path / "tmp.png").write_bytes(encoded(PIXELS, "PNG")[: end // 10])
        assert watcher.take() == []
    (tmp_path / "tmp.png").write_bytes(encoded(PIXELS, "PNG"))
    (tmp_path / "tmp.png").rename(tmp_path / "b.png")
    assert watcher.take() == []
    (tmp_path / "a.bmp").write_bytes(data)
    assert names(frames := watcher.take(2)) == ["a.bmp", "b.png"]
    assert [frame.fault for frame in frames] == ["", ""]


def test_a_camera_that_overwrites_one_file_gives_a_new_part_each_time(watch, tmp_path):
    watcher = watch(FolderSource(tmp_path, None))
    for number in range(3):
        save(tmp_path / "latest.png", pixels := Simulation(0).part(number).pixels)
        assert np.array_equal([frame.pixels for frame in watcher.take(1)], [pixels])


@pytest.mark.parametrize("kind", ["BMP", "TIFF", "JPEG"])
def test_a_picture_that_is_written_over_in_place_is_judged_only_when_whole(watch, tmp_path, kind):
    watcher, path = watch(FolderSource(tmp_path, None)), tmp_path / f"a.{kind.lower()}"
    path.write_bytes(encoded(PIXELS, kind))
    assert len(watcher.take(1)) == 1
    data = encoded(255 - PIXELS, kind)
    with path.open("r+b", buffering=0) as file:
        file.write(data[: len(data) // 2])
        assert watcher.take() == []
        file.write(data[len(data) // 2 :])
    (frame,) = watcher.take(1)
    assert np.abs(frame.pixels.astype(int) - (255 - PIXELS)).mean() < 4


def test_after_an_outage_only_the_new_files_are_judged(watch, tmp_path):
    share = save(tmp_path / "share" / "old.png", PIXELS).parent
    watcher = watch(source := FolderSource(share, None))
    assert len(watcher.take(1)) == 1
    share.rename(tmp_path / "away")
    assert "cannot be read" in str(wait_for(lambda: watcher.error))
    save((tmp_path / "away").rename(share) / "new.png", PIXELS)
    assert names(watch(source).take(1)) == ["new.png"]
