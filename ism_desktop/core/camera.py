"""How a camera was set when a recipe was taught."""

from dataclasses import dataclass, fields, replace

Size = tuple[int, int]
FeatureValue = bool | int | float | str
_UNKNOWN: tuple[object, ...] = (None, "", ())


@dataclass(frozen=True)
class CameraSetup:
    """Values are in the camera's own units. One that it does not have, or that was not stored, is None or empty."""

    kind: str
    identity: str
    size: Size | None = None
    pixel_format: str = ""
    exposure: float | None = None
    gain: float | None = None
    white_balance: tuple[float, ...] = ()
    focus: float | None = None
    device: str = ""
    """What finds this very camera again: a serial number, or a USB camera's address."""
    features: tuple[tuple[str, FeatureValue], ...] = ()
    """All else that shapes its pictures and that a power cut would reset, by name."""

    def completed_by(self, other: "CameraSetup | None") -> "CameraSetup":
        """What this leaves open is taken from the other."""
        if other is None:
            return self
        gaps = {name: getattr(other, name) for name in _FIELDS if getattr(self, name) in _UNKNOWN}
        features = dict(other.features) | dict(self.features)
        return replace(replace(self, **gaps), features=tuple(features.items()))

    def holds_in(self, other: "CameraSetup") -> bool:
        """Whether the other is set alike. It may know more, as a newer version of a recipe does."""
        completed = self.completed_by(other)
        return replace(completed, features=()) == replace(other, features=()) and {*self.features} <= {*other.features}


_FIELDS = tuple(field.name for field in fields(CameraSetup))
