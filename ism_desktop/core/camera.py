"""How a camera was set when a recipe was taught."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CameraSetup:
    """Values are in the camera's own units. One that it does not have is None or empty."""

    kind: str
    identity: str
    size: tuple[int, int] | None = None
    pixel_format: str = ""
    exposure: float | None = None
    gain: float | None = None
    white_balance: tuple[float, ...] = ()
    focus: float | None = None
