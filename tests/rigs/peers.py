"""The station's neighbours, all on 127.0.0.1: a network camera, a PLC, and real server programs."""

import contextlib
import shutil
import socket
import struct
import subprocess
import sys
import threading
import time
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from tests.support import wait_for

HOST = "127.0.0.1"
CLOCK = 0, 0, 90, 30
"""Where a camera's on-screen clock is."""


def free_port():
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def program(name):
    """Its path, or a skip. `.ci/test` puts those that Debian lacks beside the interpreter."""
    found = shutil.which(name) or shutil.which(name, path=f"/usr/sbin:{Path(sys.prefix) / 'peers/bin'}")
    return found or pytest.skip(f"{name} is not installed")


@contextlib.contextmanager
def running(name, *arguments, port=None, cwd=None):
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([program(name), *map(str, arguments)], cwd=cwd, **quiet) as process:
        try:
            if port:
                wait_for(lambda: listens(port))
            yield process
        finally:
            process.kill()


class MjpegCamera:
    """Shows `scene` with a sensor's noise. `state` is live, frozen, looping, stalled, lagging, mute or down.

    A lagging camera goes on taking pictures and sends them all when it is live again, as a jammed network does. A
    looping one replays its last `loop` pictures. The on-screen `clock` runs on whatever the sensor does.
    """

    def __init__(self, scene, rate=25, clock=False, late_s=0, noise=True, loop=2):
        self.scene, self.state, self.rate, self.late_s, self.clock = scene, "live", rate, late_s, clock
        self._taken, self._noise = deque(maxlen=loop), np.random.default_rng(0) if noise else None
        camera = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                while camera.state == "mute":
                    time.sleep(0.02)
                with contextlib.suppress(OSError):
                    self.send_response(200)
                    camera._stream(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer((HOST, 0), Handler)
        self.address = f"http://{HOST}:{self._server.server_port}/video"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def close(self):
        self.state = "down"
        self._server.shutdown()
        self._server.server_close()

    def _stream(self, handler):
        handler.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        handler.end_headers()
        for pixels in self._pictures():
            data = cv2.imencode(".jpg", pixels[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 98])[1].tobytes()
            head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(data)
            handler.wfile.write(head + data + b"\r\n")

    def _pictures(self):
        held = deque()
        while (state := self.state) != "down":
            began = time.monotonic()
            if state not in ("stalled", "mute"):
                held.append((began, self._with_clock(self._sensed(state))))
            while state != "lagging" and held and held[0][0] <= began - self.late_s:
                yield held.popleft()[1]
            time.sleep(max(0.002, began + 1 / self.rate - time.monotonic()))

    def _sensed(self, state):
        if state == "looping" and self._taken:
            self._taken.rotate(-1)
        elif state != "frozen" or not self._taken:
            self._taken.append(scene := self.scene.copy())
            if self._noise:
                scene[::3, ::3] ^= self._noise.integers(0, 2, scene[::3, ::3].shape, np.uint8)
        return self._taken[-1]

    def _with_clock(self, pixels):
        if not self.clock:
            return pixels
        text = f"{time.monotonic() % 1000:07.3f}"
        return cv2.putText(pixels.copy(), text, (4, 12), cv2.FONT_HERSHEY_SIMPLEX, 0.4, (255, 255, 255))


class H264Camera(MjpegCamera):
    """The same through x264, whose rate control makes even a frozen sensor's pictures differ."""

    def _stream(self, handler):
        handler.end_headers()
        height, width = self.scene.shape[:2]
        flags = (
            f"-probesize 32 -f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {self.rate} -i - -c:v libx264 -threads 1 "
            "-preset ultrafast -tune zerolatency -pix_fmt yuv420p -b:v 3M -g 15 -flush_packets 1 -f flv -"
        )
        with subprocess.Popen(
            [program("ffmpeg"), *flags.split()],
            stdin=subprocess.PIPE,
            stdout=handler.connection,
            stderr=subprocess.DEVNULL,
        ) as encoder:
            for pixels in self._pictures():
                encoder.stdin.write(pixels.tobytes())


class Plc:
    """Follows the register map in docs/plc.md, and shares no code with the station's side of it."""

    FLAGS = ["running", "ready", "trigger_ack", "busy", "missed", "ok", "ng", "fault"]  # noqa: RUF012
    FLAGS += ["valid", "completed", "overrun", "alarm", "warning", "recipe_ack", "recipe_error", "simulated"]
    VALUES = ("heartbeat", "recipe", "version", "verdict", "number", "tag", "score", "limit", "trigger_number")
    ENABLE, TRIGGER, ACK, BUFFER, SELECT = range(5)

    def __init__(self, port):
        from pymodbus.client import ModbusTcpClient

        wait_for(lambda: listens(port))
        self.client = ModbusTcpClient(HOST, port=port, timeout=10)

    def set(self, coil, on=True):
        assert not self.client.write_coil(coil, on).isError()

    def write(self, address, *words):
        assert not self.client.write_registers(address, list(words)).isError()

    def read(self):
        words = self.client.read_holding_registers(100, count=15).registers
        flags, *values = struct.unpack(">5H2I2fI", struct.pack(">15H", *words))
        bits = {name: bool(flags >> bit & 1) for bit, name in enumerate(self.FLAGS)}
        return SimpleNamespace(**bits, **dict(zip(self.VALUES, values, strict=True)))

    def until(self, condition, timeout_s=30):
        return wait_for(lambda: condition(report := self.read()) and report, timeout_s, pause_s=0.002)

    def pulse(self, tag):
        self.write(3, *divmod(tag, 65536))
        self.set(self.TRIGGER)
        report = self.until(lambda report: report.trigger_ack)
        self.set(self.TRIGGER, False)
        return report

    def collect(self):
        report = self.until(lambda report: report.valid)
        self.set(self.ACK)
        assert not self.read().valid
        self.set(self.ACK, False)
        return report

    def inspect(self, tag):
        self.set(self.ENABLE)
        self.until(lambda report: report.ready)
        self.pulse(tag)
        return self.collect()


def timed_cycles(port, count):
    """For a process of its own: when each trigger was sent, and when its result was read."""
    plc, times = Plc(port), []
    plc.set(plc.ENABLE)
    for _ in range(count):
        time.sleep(0.2)
        plc.until(lambda report: report.ready)
        start = time.perf_counter()
        plc.set(plc.TRIGGER)
        plc.until(lambda report: report.valid)
        times.append((start, time.perf_counter()))
        plc.set(plc.TRIGGER, False)
        plc.collect()
    return times
