"""Helpers that several test modules share."""

import io
import os
import subprocess
import sys
import time
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from ism_desktop.core.records import Frame
from ism_desktop.storage.history import queries
from ism_desktop.storage.history.database import history_folder, reading
from ism_desktop.storage.pictures import encode_png

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared" / "data"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the real pictures in ../shared/data are absent")

CLEAR = 8
"""Another processor or rounding moves a score by up to about five points, so a test may rely on a single part's
verdict only if its score is this far from the limit. Parts that lie nearer are judged by a rate or a median."""


def margins(inspector, pictures):
    """Each picture's score less the limit. A FAULT gives NaN, which fails any comparison."""
    return np.array([inspector.inspect(Frame("", pixels)).score - inspector.limit for pixels in pictures])


def save(path, pixels):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encode_png(pixels))
    return path


def write_parts(folder, pictures):
    for number, pixels in enumerate(pictures):
        save(folder / f"part {number}.png", pixels)
    return folder


def encoded(pixels, kind, **options):
    file = io.BytesIO()
    (pixels if isinstance(pixels, Image.Image) else Image.fromarray(pixels)).save(file, kind, **options)
    return file.getvalue()


def write_video(path, pictures, rate=100):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"FFV1"), rate, pictures[0].shape[1::-1])
    for pixels in pictures:
        writer.write(cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR))
    writer.release()
    return path


def python(*arguments, **variables):
    """Run a new interpreter. A variable set to None is removed."""
    environment = {name: str(value) for name, value in (os.environ | variables).items() if value is not None}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, text=True, timeout=300, check=False)


def wait_for(condition, timeout_s=30, pause_s=0.01):
    deadline = time.monotonic() + timeout_s
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition was never met"
        time.sleep(pause_s)
    return result


def tarnished(line, number):
    """A good simulated part from a batch with a grainy finish."""
    pixels = line.part(number).pixels
    grain = cv2.blur(np.random.default_rng(number).normal(1, 0.25, pixels.shape[:2]), (4, 4))[..., None]
    return np.where(pixels > 120, pixels * grain, pixels).clip(0, 255).astype(np.uint8)


def stored_parts(count=0, timeout_s=30, **which):
    """The history's parts, once there are at least so many."""

    def enough():
        with reading(history_folder()) as database:
            found = list(queries.parts(database, queries.Filter(**which)))
        return len(found) >= count and [found]

    return wait_for(enough, timeout_s)[0]


def audit_events():
    with reading(history_folder()) as database:
        return [f"{event}: {detail}" for _, _, event, detail in queries.audit_log(database, queries.Filter())]


def contents(folder):
    """Each file below the folder, with its bytes."""
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
