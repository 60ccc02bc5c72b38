"""`run --trigger-delay-ms`."""

import contextlib

import pytest

from ism_desktop.cli import run
from ism_desktop.devices.simulator.plates import Simulation
from ism_desktop.storage.settings import read_settings
from tests.rigs.peers import MjpegCamera


def test_a_key_triggers_a_network_camera_once_its_delay_is_given_for_this_run(command, recipe, monkeypatch):
    started = []
    monkeypatch.setattr(run, "_read_keys", lambda station: None)
    monkeypatch.setattr(run, "_attend", lambda station, *_: started.append(station.settings.trigger_delay_ms))
    with contextlib.closing(MjpegCamera(Simulation(0).part(0).pixels)) as camera:
        line = "run", recipe, "--source", camera.address, "--trigger", "key"
        refused = command(*line)
        assert (refused.status, "trigger_delay_ms" in refused.err, started) == (2, True, [])
        assert (command(*line, "--trigger-delay-ms", 400).status, started) == (0, [400])
    assert read_settings().trigger_delay_ms == 0


@pytest.mark.parametrize("delay", ["-1", "60001", "soon"])
def test_a_delay_out_of_range_is_refused(command, delay):
    result = command("run", "plate", "--source", "simulated", "--trigger-delay-ms", delay)
    assert (result.status, "no value for trigger_delay_ms" in result.err or "invalid int" in result.err) == (2, True)
