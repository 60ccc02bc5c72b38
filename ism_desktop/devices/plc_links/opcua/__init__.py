"""The OPC UA server."""

from ism_desktop.devices.plc_links import Control, Link
from ism_desktop.devices.plc_links.opcua.server import OpcUaLink
from ism_desktop.storage.folders import data_folder
from ism_desktop.storage.settings import StationSettings


def open_link(control: Control, settings: StationSettings) -> Link:
    return OpcUaLink(control, settings.opcua, settings.plc_timeout_s, data_folder() / "opcua")
