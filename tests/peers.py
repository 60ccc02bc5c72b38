"""The station's neighbours, all on 127.0.0.1: a network camera, a PLC, and real server programs."""

import contextlib
import shutil
import socket
import struct
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from support import wait_for

HOST = "127.0.0.1"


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
    """Shows `scene` with a sensor's noise. `state` is live, frozen, stalled, lagging, mute or down.

    A lagging camera goes on taking pictures and sends them all when it is live again, as a jammed network does.
    """

    def __init__(self, scene, rate=25):
        self.scene, self.state, self.rate = scene, "live", rate
        self._last, self._noise = None, np.random.default_rng(0)
        camera = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                with contextlib.suppress(OSError):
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
        while self.state == "mute":
            time.sleep(0.02)
        handler.send_response(200)
        handler.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        handler.end_headers()
        held = b""
        while (state := self.state) != "down":
            if state in ("live", "lagging") or self._last is None:
                scene = self.scene.copy()
                scene[::3, ::3] ^= self._noise.integers(0, 2, scene[::3, ::3].shape, np.uint8)
                self._last = cv2.imencode(".jpg", scene[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 98])[1].tobytes()
            if state not in ("stalled", "mute"):
                head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(self._last)
                held += head + self._last + b"\r\n"
            if state != "lagging":
                handler.wfile.write(held)
                held = b""
            time.sleep(1 / self.rate)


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
