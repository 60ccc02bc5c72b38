"""What subscribers get over MQTT. The keys are listed here, so that a new field of ours is never sent by accident."""

import json

from ism_desktop.core.part_result import Part
from ism_desktop.devices.plc_links import Signals
from ism_desktop.storage.history.rows import iso_time

_RESULT_KEYS = (
    "number", "time", "image", "score", "threshold", "verdict", "x", "y", "reason",
    "recipe", "version", "shift", "lot", "tag", "purpose", "simulated",
)  # fmt: skip
_STATUS_KEYS = (
    "running", "ready", "source_ok", "simulated", "busy", "alarm", "warning", "message", "heartbeat",
    "recipe", "recipe_number", "version", "switching", "recipe_error",
    "last_number", "ok_count", "ng_count", "fault_count", "blind",
)  # fmt: skip


def result_message(part: Part, station: str) -> str:
    values = {key: getattr(part, key) for key in _RESULT_KEYS}
    return json.dumps(values | {"time": iso_time(part.time), "station": station})


def status_message(signals: Signals) -> str:
    return json.dumps({"online": True} | {key: getattr(signals, key) for key in _STATUS_KEYS})
