"""FFmpeg's options for network cameras reach their drivers, and stay away from video files."""

import os
import subprocess
import sys

import pytest

from ism_desktop.devices.sources.video import VideoFile
from tests.rigs.frames import reading
from tests.rigs.peers import program

OPTIONS = "OPENCV_FFMPEG_CAPTURE_OPTIONS"


def test_the_options_are_in_the_environment_before_any_driver_is_started():
    script = f"import os, ism_desktop; print(os.environ.get('{OPTIONS}'))"
    clean = {name: value for name, value in os.environ.items() if name != OPTIONS}
    shown = subprocess.run([sys.executable, "-c", script], env=clean, capture_output=True, text=True, check=True).stdout
    assert "rtsp_transport;tcp" in shown


@pytest.mark.parametrize("suffix", [".ts", ".wmv"])
def test_a_video_file_keeps_its_rate_and_length(tmp_path, suffix):
    path = tmp_path / f"line{suffix}"
    subprocess.run(
        [program("ffmpeg"), "-v", "error", "-f", "lavfi", "-i", "testsrc=s=160x120:r=12:d=3", path], check=True
    )
    with reading(VideoFile(path, real_time=False)) as items:
        frames = list(items)
    assert [frame.fault for frame in frames] == [""] * 36
    assert frames[12].taken_at - frames[0].taken_at == pytest.approx(1)
    assert "rtsp_transport;tcp" in os.environ[OPTIONS]
