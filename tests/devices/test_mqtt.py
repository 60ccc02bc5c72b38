"""What a subscriber to the broker hears of a station that cannot see."""

import contextlib
import json
import queue
import threading

import pytest

from ism_desktop.core.link_kinds import MqttSettings
from tests.rigs.peers import HOST, free_port, running
from tests.rigs.scripted_station import TAG_OFFSET, ScriptedStation
from tests.support import wait_for

mqtt = pytest.importorskip("paho.mqtt.client")


@pytest.fixture
def heard(tmp_path):
    """A station, and the results that a subscriber gets from it."""
    from ism_desktop.devices.plc_links.mqtt import MqttLink

    port, station, messages, ready = free_port(), ScriptedStation(), queue.Queue(), threading.Event()
    (tmp_path / "m.conf").write_text(f"listener {port} {HOST}\nallow_anonymous true\npersistence false\n")
    client = mqtt.Client(mqtt.CallbackAPIVersion.VERSION2)
    client.on_connect = lambda *_: client.subscribe("ism/+/result", qos=1)
    client.on_subscribe = lambda *_: ready.set()
    client.on_message = lambda _c, _u, message: messages.put(json.loads(message.payload))
    with running("mosquitto", "-c", tmp_path / "m.conf", port=port):
        client.connect(HOST, port)
        client.loop_start()
        station.output = MqttLink(station, MqttSettings(host=HOST, port=port), "press")
        with contextlib.closing(station.output):
            assert ready.wait(30) and wait_for(lambda: station.output.connected)
            yield station, iter(lambda: messages.get(timeout=30), None)
        client.disconnect()
        client.loop_stop()


def test_a_pass_goes_out_as_a_fault_while_the_station_cannot_see(heard):
    station, results = heard
    got = []
    for blind, verdict in ((False, "OK"), (True, "OK"), (True, "NG"), (False, "OK")):
        station.set(blind=blind)
        station.finish(verdict)
        got.append(next(results))
    assert [(each["number"], each["verdict"]) for each in got] == [(1, "OK"), (2, "FAULT"), (3, "NG"), (4, "OK")]
    assert (got[1]["score"], "cannot see" in got[1]["reason"]) == (None, True)


def test_each_result_is_one_message_in_the_order_of_the_parts_up_to_the_last(heard):
    station, results = heard
    sent = [(station.finish(verdict), verdict) for verdict in ("OK", "NG", "FAULT") * 30]
    station.output.close()
    got = [next(results) for _ in sent]
    assert [(each["number"], each["verdict"]) for each in got] == sent
    assert all(each["tag"] == TAG_OFFSET + each["number"] for each in got)
