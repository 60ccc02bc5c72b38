"""An industrial camera's set-up under the standard feature names: reading it out, and putting it back."""

import contextlib
import math
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any

from ism_desktop.core.camera import CameraSetup, FeatureValue

# Each of these groups is in the order of writing, since a feature limits or unlocks those after it.
# The readout decides the largest size, and mirroring changes the Bayer pattern and so the pixel formats on offer.
_READOUT = (
    *("SensorReadoutMode", "SensorShutterMode", "ShutterMode", "AdcBitDepth", "BinningSelector"),
    *("BinningHorizontalMode", "BinningVerticalMode", "BinningModeHorizontal", "BinningModeVertical"),
    *("BinningHorizontal", "BinningVertical"),
    *("DecimationSelector", "DecimationHorizontalMode", "DecimationVerticalMode"),
    *("DecimationHorizontal", "DecimationVertical", "ScalingHorizontal", "ScalingVertical", "ReverseX", "ReverseY"),
)
_PLACE = "CenterX", "CenterY", "OffsetX", "OffsetY"
# The presets of the light overwrite the white balance, and the frame rate limits the exposure.
_PROCESSING = (
    *("LightSourcePreset", "LightSourceSelector", "BslLightSourcePreset", "BslColorSpace", "BslColorSpaceMode"),
    *("ColorTransformationEnable", "GainSelector", "BlackLevelSelector"),
    *("BlackLevel", "BlackLevelRaw", "DigitalShift", "GammaEnable", "GammaSelector", "Gamma"),
    *("BslBrightness", "BslContrastMode", "BslContrast", "BslHue", "BslSaturation", "SaturationEnable", "Saturation"),
    *("DemosaicingMode", "PgiMode", "NoiseReduction", "BslNoiseReduction"),
    *("SharpeningEnable", "Sharpening", "SharpnessEnhancement", "BslSharpnessEnhancement", "ExposureMode"),
    *("AcquisitionFrameRateEnable", "AcquisitionFrameRate", "AcquisitionFrameRateAbs"),
    *("TriggerActivation", "TriggerDelay", "TriggerDelayAbs"),
)
_LINK = "GevSCPSPacketSize", "GevSCPD", "DeviceLinkThroughputLimitMode", "DeviceLinkThroughputLimit"
# The trigger's input and a flash's output. Each is stored under a name such as `Line2/LineSource`.
_OF_A_LINE = "LineMode", "LineSource", "LineInverter", "LineDebouncerTime", "LineDebouncerTimeAbs"
_WIRING = tuple(f"{line}/{name}" for line in (*(f"Line{n}" for n in range(5)), "Out1") for name in _OF_A_LINE)
# For each setting that has a field in `CameraSetup`: its names in the standard and in older cameras, and its automatic.
_MAIN = {
    "exposure": (("ExposureTime", "ExposureTimeAbs"), "ExposureAuto"),
    "gain": (("Gain", "GainRaw"), "GainAuto"),
    "focus": (("FocusPos", "FocalPower"), "FocusAuto"),
}
_RATIOS = "BalanceRatio", "BalanceRatioAbs"


def without_wiring(setup: CameraSetup) -> CameraSetup:
    """For another camera, which may be wired otherwise.

    An input that is made an output can be damaged, and packets too large for its network would never arrive.
    """
    return replace(setup, features=tuple(each for each in setup.features if each[0] not in _WIRING + _LINK))


class Features(ABC):
    @abstractmethod
    def read(self, feature: str) -> Any: ...

    @abstractmethod
    def write(self, feature: str, value: Any) -> None: ...

    @abstractmethod
    def writable(self, feature: str) -> bool: ...

    def get(self, feature: str) -> Any:
        """None for one that the camera does not have."""
        with contextlib.suppress(Exception):  # Each maker's library has errors of its own.
            return self.read(self._select(feature))

    def put(self, feature: str, value: Any) -> bool:
        """Whether the camera now has this value."""
        with contextlib.suppress(Exception):
            self.write(self._select(feature), value)
        return self._has(feature, value)

    def restore(self, wanted: CameraSetup, camera: CameraSetup) -> tuple[CameraSetup, tuple[str, ...]]:
        """Lock the automatics and set what is wanted. Gives `camera` with all that it reads back, and the refusals."""
        stored = dict(wanted.features)
        self.put("TriggerSelector", "FrameStart")
        self.put("BlackLevelAuto", "Off")
        further = _PROCESSING + _LINK + _WIRING
        accepted = self._restore_view(wanted, stored)
        self._put_stored(further, stored)
        values: dict[str, Any] = {}
        for setting, (names, automatic) in _MAIN.items():
            locked = self._lock(automatic)
            values[setting], taken = self._hold(names, getattr(wanted, setting))
            accepted[setting] = locked and taken
        accepted["white_balance"], ratios = self._lock("BalanceWhiteAuto"), list[float]()
        for colour, goal in zip(("Red", "Blue"), wanted.white_balance or (None, None), strict=False):
            self.put("BalanceRatioSelector", colour)
            ratio, taken = self._hold(_RATIOS, goal)
            ratios += [] if ratio is None else [ratio]
            accepted["white_balance"] &= taken
        # The exposure limits the frame rate in its turn.
        self._put_stored(("AcquisitionFrameRate", "AcquisitionFrameRateAbs"), stored)
        accepted |= {name: self._kept(name, stored[name]) for name in _READOUT + _PLACE + further if name in stored}
        size, pixel_format = (int(self.read("Width")), int(self.read("Height"))), self.read("PixelFormat")
        setup = replace(camera, size=size, pixel_format=pixel_format, white_balance=(*ratios,), **values)
        refused = tuple(name for name, taken in accepted.items() if not taken)
        return replace(setup, features=self._read_out()), refused

    def _restore_view(self, wanted: CameraSetup, stored: dict[str, FeatureValue]) -> dict[str, bool]:
        # An offset leaves less room for the size, and centring locks the offset.
        for name in _PLACE:
            if name in stored:
                self.put(name, False if name.startswith("Center") else 0)
        self._put_stored(_READOUT, stored)
        accepted = {
            "pixel_format": not wanted.pixel_format or self.put("PixelFormat", wanted.pixel_format),
            "size": not wanted.size or self.put("Width", wanted.size[0]) & self.put("Height", wanted.size[1]),
        }
        self._put_stored(_PLACE, stored)
        return accepted

    def _put_stored(self, names: tuple[str, ...], stored: dict[str, FeatureValue]) -> None:
        """Twice, since cameras differ in which feature must come first, as when binning excludes decimation."""
        for name in 2 * names:
            # Writing a preset again would undo what it governs.
            if name in stored and self.get(name) not in (None, stored[name]):
                self.put(name, stored[name])

    def _read_out(self) -> tuple[tuple[str, FeatureValue], ...]:
        """Only what can be written: the rest follows from it, or wanders with the exposure."""
        found = []
        for name in _READOUT + _PLACE + _PROCESSING + _LINK + _WIRING:
            value = self.get(name)
            storable = isinstance(value, int | str) or (isinstance(value, float) and math.isfinite(value))
            if storable and self.writable(name.rpartition("/")[2]):
                found.append((name, value))
        return tuple(found)

    def _kept(self, feature: str, value: FeatureValue) -> bool:
        """A model that lacks a feature is no worse for it where the feature was idle, or only served the link."""
        if self.get(feature) is not None:
            return self._has(feature, value)
        idle = not value or isinstance(value, str) or (value == 1 and value is not True)
        return idle or feature in _LINK

    def _has(self, feature: str, value: Any) -> bool:
        now = self.get(feature)
        if isinstance(now, float) and not isinstance(value, str):  # Cameras round to their own steps.
            return math.isclose(now, value, rel_tol=0.02, abs_tol=0.05)
        return bool(now == value)

    def _select(self, feature: str) -> str:
        line, _, name = feature.rpartition("/")
        if line:
            self.write("LineSelector", line)
        return name

    def _lock(self, automatic: str) -> bool:
        return self.get(automatic) is None or self.put(automatic, "Off")

    def _hold(self, names: tuple[str, ...], goal: float | None) -> tuple[float | None, bool]:
        """The value that is read back, and whether it is the one asked for."""
        name = next((name for name in names if self.get(name) is not None), None)
        if name is None:
            return None, goal is None
        taken = goal is None or self.put(name, type(self.read(name))(goal))
        return float(self.read(name)), taken
