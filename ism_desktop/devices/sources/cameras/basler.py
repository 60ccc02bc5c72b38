"""Basler cameras, through pypylon. The address is a serial number, which may be left out for a lone camera."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from ism_desktop.core.source_choice import SourceKind
from ism_desktop.devices.sources import CameraLost, Trouble
from ism_desktop.devices.sources.cameras.industrial import Grab, IndustrialCamera


def basler_cameras() -> dict[str, str]:
    """Their serial numbers and models. This asks on the network too."""
    return {device.GetSerialNumber(): device.GetModelName() for device in _transport().EnumerateDevices()}


def _transport() -> Any:
    from pypylon import pylon

    factory = pylon.TlFactory.GetInstance()
    # Whoever asks for emulated cameras does not want a search on the network.
    return factory.CreateTl("BaslerCamEmu") if os.environ.get("PYLON_CAMEMU") else factory


class BaslerCamera(IndustrialCamera):
    kind = SourceKind.BASLER

    @contextmanager
    def connect(self) -> Iterator[tuple[str, str]]:
        from pypylon import pylon

        transport, self._pylon = _transport(), pylon
        found = [each for each in transport.EnumerateDevices() if self.address in ("", each.GetSerialNumber())]
        if len(found) != 1:
            serials = ", ".join(device.GetSerialNumber() for device in found)
            raise CameraLost(Trouble.SEVERAL, serials) if found else CameraLost(Trouble.NOT_FOUND, self.address)
        self.camera = pylon.InstantCamera(transport.CreateDevice(found[0]))
        self._converter = pylon.ImageFormatConverter()
        self.camera.Open()
        try:
            serial = found[0].GetSerialNumber()
            yield f"Basler {found[0].GetModelName()} {serial}", serial
        finally:
            self.camera.Close()

    def read(self, feature: str) -> Any:
        return getattr(self.camera, feature).Value

    def write(self, feature: str, value: Any) -> None:
        getattr(self.camera, feature).Value = value

    def writable(self, feature: str) -> bool:
        return bool(getattr(self.camera, feature).IsWritable())

    def answers(self) -> bool:
        verify, ignore_cache = False, True
        try:
            self.camera.Width.GetValue(verify, ignore_cache)
        except self._pylon.GenericException:
            return False
        return not self.camera.IsCameraDeviceRemoved()

    def start(self) -> None:
        self.camera.StartGrabbing(self._pylon.GrabStrategy_OneByOne)

    def fire(self) -> None:
        if self.camera.CanWaitForFrameTriggerReady():
            self.camera.WaitForFrameTriggerReady(1000, self._pylon.TimeoutHandling_ThrowException)
        self.camera.ExecuteSoftwareTrigger()

    def grab(self, timeout_s: float) -> Grab | None:
        pylon = self._pylon
        with self.camera.RetrieveResult(round(1000 * timeout_s), pylon.TimeoutHandling_Return) as result:
            if not result.IsValid():
                return None
            if not result.GrabSucceeded():
                return Grab(result.BlockID, None)
            deep, grey = pylon.BitDepth(result.PixelType) > 8, pylon.IsMonoImage(result.PixelType)
            formats = ("Mono8", "Mono16") if grey else ("RGB8packed", "RGB16packed")
            self._converter.OutputPixelFormat = getattr(pylon, f"PixelType_{formats[deep]}")
            # GetArray does not know 16-bit colour.
            values = np.frombuffer(self._converter.Convert(result).GetBuffer(), np.uint16 if deep else np.uint8)
            return Grab(result.BlockID, values.reshape(result.Height, result.Width, *(() if grey else (3,))))
