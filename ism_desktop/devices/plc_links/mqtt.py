"""MQTT: each result, and the station's state, as JSON under one topic for each station."""

import json
import logging
import threading
from collections import deque
from dataclasses import replace

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.link_kinds import MqttSettings
from ism_desktop.core.part_result import Part
from ism_desktop.core.records import clock
from ism_desktop.devices.plc_links import Control, Link, Signals, no_pass
from ism_desktop.devices.plc_links.mqtt_messages import result_message, status_message
from ism_desktop.storage.settings import StationSettings

_QUEUED, _KEEPALIVE_S, _STATUS_S, _LOOK_S, _GRACE_S = 1000, 10, 5.0, 0.25, 3.0
_OFFLINE = json.dumps({"online": False})


class MqttLink:
    name, warning = "MQTT", ""

    def __init__(self, control: Control, settings: MqttSettings, station: str) -> None:
        self._control, self._settings, self._station = control, settings, station
        self._topic = f"{settings.topic}/{station}"
        self._refusal, self._since = "", clock()
        self._told, self._status_due = Signals(), 0.0
        self._results: deque[Part] = deque()
        self._closing, self._wake = False, threading.Event()
        self._client = client = Client(CallbackAPIVersion.VERSION2)
        client.max_queued_messages_set(_QUEUED)
        client.reconnect_delay_set(1, 5)
        client.will_set(f"{self._topic}/status", _OFFLINE, qos=1, retain=True)
        client.on_connect = lambda _c, _u, _f, reason, _p: setattr(self, "_refusal", f"{reason}." * reason.is_failure)
        if settings.user:
            client.username_pw_set(settings.user, settings.password)
        if settings.encrypted:
            try:
                client.tls_set(settings.ca_file or None)
            except OSError as error:
                raise Refusal(tr("{} is not a certificate file.").format(settings.ca_file)) from error
        client.connect_async(settings.host, settings.port, _KEEPALIVE_S)
        client.loop_start()
        self._thread = threading.Thread(target=self._report, name=self.name, daemon=True)
        self._thread.start()

    @property
    def connected(self) -> bool:
        return self._client.is_connected()

    @property
    def fault(self) -> str:
        if self.connected or (clock() - self._since < _GRACE_S and not self._refusal):
            return ""
        text = tr("The MQTT broker {}:{} cannot be reached. Check its address, the login and the certificate. {}")
        return text.format(self._settings.host, self._settings.port, self._refusal).strip()

    def send(self, part: Part) -> None:
        # The line is locked during this call, so the station is asked for its state from the link's own thread.
        self._results.append(part)
        self._wake.set()

    def close(self) -> None:
        self._closing = True
        self._wake.set()
        self._thread.join(1)

    def _publish_results(self) -> None:
        while self._results:
            part = self._results.popleft()
            if self._control.signals().blind:
                part = no_pass(part, tr("The pass was taken back, since an alarm says that the station cannot see."))
            # Never retained, and with its number and time, since after an outage it arrives late.
            self._client.publish(f"{self._topic}/result", result_message(part, self._station), qos=1)

    def _publish_status(self) -> None:
        signals = self._control.signals()
        state = replace(signals, heartbeat=0, busy=False, last_number=0, ok_count=0, ng_count=0, fault_count=0)
        if not self.connected:
            self._status_due = 0
        elif state != self._told or clock() > self._status_due:
            self._told, self._status_due = state, clock() + _STATUS_S
            self._client.publish(f"{self._topic}/status", status_message(signals), retain=True)

    def _report(self) -> None:
        while self._results or not self._closing:
            self._wake.wait(_LOOK_S)
            self._wake.clear()
            try:
                self._publish_results()
                self._publish_status()
            except Exception:
                logging.getLogger(__name__).exception("A message was not sent over MQTT")
        if self.connected:
            farewell = self._client.publish(f"{self._topic}/status", _OFFLINE, qos=1, retain=True)
            if not farewell.rc:
                farewell.wait_for_publish(0.5)
        self._client.disconnect()
        self._client.loop_stop()


def open_link(control: Control, settings: StationSettings) -> Link:
    return MqttLink(control, settings.mqtt, settings.name)
