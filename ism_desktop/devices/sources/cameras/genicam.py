"""Any GenICam camera, through harvesters. The address is its maker's .cti file, and #SERIAL if it has several."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from ism_desktop.core.records import Array, Pixels, clock
from ism_desktop.core.source_choice import SourceKind
from ism_desktop.devices.sources import CameraLost, Trouble
from ism_desktop.devices.sources.cameras.industrial import Grab, IndustrialCamera
from ism_desktop.devices.sources.cameras.packed import unpack

_COLOURS = {
    "BGR": cv2.COLOR_BGR2RGB,
    "RGBa": cv2.COLOR_RGBA2RGB,
    "BGRa": cv2.COLOR_BGRA2RGB,
    "BayerRG": cv2.COLOR_BayerRGGB2RGB,
    "BayerGR": cv2.COLOR_BayerGRBG2RGB,
    "BayerGB": cv2.COLOR_BayerGBRG2RGB,
    "BayerBG": cv2.COLOR_BayerBGGR2RGB,
}
_FORMAT = re.compile(r"(Mono|RGBa?|BGRa?|Bayer..)(8|10|12|14|16)(p|Packed)?")
_PACKED = re.compile(r"(?:Mono|Bayer..)(10|12|14)(p|Packed)")


class GenICamCamera(IndustrialCamera):
    kind = SourceKind.GENICAM

    @contextmanager
    def connect(self) -> Iterator[tuple[str, str]]:
        from harvesters.core import Harvester

        producer, _, serial = self.address.partition("#")
        if not Path(producer).is_file():
            raise CameraLost(Trouble.NO_PRODUCER, producer)
        with Harvester() as harvester:
            harvester.add_file(producer)
            harvester.update()
            found = [device for device in harvester.device_info_list if serial in ("", _serial(device))]
            if len(found) != 1:
                serials = ", ".join(map(_serial, found))
                raise CameraLost(Trouble.SEVERAL, serials) if found else CameraLost(Trouble.NOT_FOUND, serial)
            with harvester.create(found[0]) as self._camera:
                self._nodes = self._camera.remote_device.node_map
                # Otherwise it polls each millisecond.
                self._camera.timeout_period_on_update_event_data_call = 50
                yield f"{found[0].vendor} {found[0].model} {found[0].serial_number}", _serial(found[0])

    def read(self, feature: str) -> Any:
        return getattr(self._nodes, feature).value

    def write(self, feature: str, value: Any) -> None:
        getattr(self._nodes, feature).value = value

    def writable(self, feature: str) -> bool:
        from genicam import genapi

        return bool(genapi.is_writable(getattr(self._nodes, feature)))

    def answers(self) -> bool:
        try:
            self._nodes.Width.get_value(ignore_cache=True)
        except Exception:  # The port's errors come through as GenApi's, GenTL's or Python's.
            return False
        return True

    def start(self) -> None:
        self._camera.start()

    def fire(self) -> None:
        self._nodes.TriggerSoftware.execute()

    def grab(self, timeout_s: float) -> Grab | None:
        due = clock() + 0.9 * timeout_s
        if (buffer := self._camera.try_fetch(timeout=timeout_s, is_raw=True)) is None:
            # harvesters answers an incomplete picture as it does a timeout, only sooner.
            return Grab(None, None) if clock() < due else None
        try:
            return Grab(buffer.frame_id, self._pixels(buffer))
        finally:
            buffer.parent.queue_buffer(buffer)

    def _pixels(self, buffer: Any) -> Pixels | None:
        from genicam import gentl
        from harvesters.core import Buffer

        pixel_format, kinds = self.read("PixelFormat"), gentl.PAYLOADTYPE_INFO_IDS
        plain = buffer.payload_type in (kinds.PAYLOAD_TYPE_IMAGE, kinds.PAYLOAD_TYPE_CHUNK_DATA)
        # harvesters cuts 10Packed short, loses bits of 14p, and takes the padding of packed rows for pixels.
        if plain and (packed := _PACKED.fullmatch(pixel_format)):
            width, height = self.read("Width"), self.read("Height")
            data = np.frombuffer(buffer.raw_buffer, np.uint8)[_told(buffer, "image_offset") :]
            values = unpack(data, int(packed[1]), packed[2] == "Packed", (width, height), _told(buffer, "padding_x"))
            return None if values is None else to_pixels(values.ravel(), pixel_format, width, height)
        try:
            part = Buffer(module=buffer, node_map=self._nodes).payload.components[0]
        except gentl.GenericException:
            return None
        return to_pixels(part.data, part.data_format, part.width, part.height)


def _serial(device: Any) -> str:
    """A camera that has no serial number is known by its producer's name for it."""
    return str(device.serial_number or device.id_)


def _told(buffer: Any, detail: str) -> int:
    """A producer need not implement every detail of a buffer."""
    from genicam import gentl

    try:
        return int(getattr(buffer, detail))
    except gentl.GenericException:
        return 0


def to_pixels(data: Array, pixel_format: str, width: int, height: int) -> Pixels:
    """A copy, as grey or RGB, of a buffer's unpacked values. Its rows may be padded."""
    if not (named := _FORMAT.fullmatch(pixel_format)):
        raise CameraLost(Trouble.PIXEL_FORMAT, pixel_format)
    layout = named[1]
    channels = len(layout) if layout[:3] in ("RGB", "BGR") else 1
    rows = data[: len(data) // height * height].reshape(height, -1)[:, : width * channels]
    pixels = rows.reshape((height, width, channels) if channels > 1 else (height, width)).copy()
    return cv2.cvtColor(pixels, _COLOURS[layout]) if layout in _COLOURS else pixels
