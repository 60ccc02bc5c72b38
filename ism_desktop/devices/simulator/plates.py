"""Draws a brushed aluminium mounting plate on a belt, with defects whose truth is known."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

import cv2
import numpy as np

from ism_desktop.core.imaging.geometry import shift, turn, warp
from ism_desktop.core.records import Array, Pixels, Spot

SIZE = 640, 480
_PLATE = 400, 280
_CENTRE = _PLATE[0] // 2, _PLATE[1] // 2
_BOLTS = (48, 48), (352, 48), (48, 232), (352, 232)
_SPARE_PX = 400


class DefectKind(StrEnum):
    SCRATCH = "scratch"
    DENT = "dent"
    STAIN = "stain"
    CHIP = "chip"
    MISSING_HOLE = "missing hole"


@dataclass(frozen=True, eq=False)
class SimulatedPart:
    name: str
    pixels: Pixels
    defect: DefectKind | None
    spot: Spot | None


@dataclass(frozen=True, eq=False)
class Exposure:
    """What differs from one exposure to the next."""

    ground: Array
    noise: Array
    lamp: Array

    @classmethod
    def drawn(cls, random: np.random.Generator, flicker: float = 1) -> "Exposure":
        _, belt, sensor = _textures()
        ground, noise = 46 + 3 * _piece(belt, SIZE, random), 1.8 * _piece(sensor, SIZE, random)
        level, slope = flicker * random.uniform(-0.08, 0.08), flicker * random.uniform(-0.05, 0.05)
        return cls(ground, noise, ((1 + level) * (1 + slope * np.linspace(-1, 1, SIZE[0]))).astype(np.float32))


@dataclass(frozen=True, eq=False)
class Plate:
    name: str
    colours: Array
    solid: Array
    to_picture: Array
    spot: Spot | None
    scene: Exposure
    """For a picture of this plate alone."""


class Simulation:
    """The same seed and number always give the same part. Parts lie up to `jitter_px` and `jitter_degrees` off."""

    def __init__(self, seed: int, jitter_px: float = 8, jitter_degrees: float = 2.5) -> None:
        self._seed, self._jitter_px, self._jitter_degrees = seed, jitter_px, jitter_degrees

    def defect_on_line(self, number: int, defect_share: float) -> DefectKind | None:
        random = np.random.default_rng([self._seed, number, 1])
        kind = list(DefectKind)[random.integers(len(DefectKind))]
        return kind if random.random() < defect_share else None

    def part(self, number: int, defect: DefectKind | None = None) -> SimulatedPart:
        plate = self.plate(number, defect)
        return SimulatedPart(plate.name, photograph([(plate, 0)], plate.scene), defect, plate.spot)

    def plate(self, number: int, defect: DefectKind | None = None) -> Plate:
        random = np.random.default_rng([self._seed, number, 0])
        brushing = _textures()[0]
        finish = 1 + random.uniform(0.04, 0.06) * _piece(brushing, _PLATE, random)
        colour = np.array([178, 182, 188], np.float32) * (1 + random.normal(0, 0.008, 3)).astype(np.float32)
        x, y, angle = random.uniform(-1, 1, 3)
        to_picture = (
            shift(SIZE[0] / 2 + x * self._jitter_px, SIZE[1] / 2 + y * self._jitter_px)
            @ turn(np.radians(angle * self._jitter_degrees))
            @ shift(-_CENTRE[0], -_CENTRE[1])
        )
        scene = Exposure.drawn(random)
        solid, shading, spot = _shape(defect, random)
        plate = cv2.merge([shading * finish * channel for channel in colour])
        if defect is DefectKind.STAIN:
            plate *= 1 - _blot(spot, random)[..., None] * np.array([0.25, 0.38, 0.58], np.float32)
        seen = Spot(*(to_picture @ (*spot, 1))[:2].round().tolist()) if defect else None
        return Plate(f"simulated {number} ({defect or 'good'})", plate, solid, to_picture, seen, scene)


def photograph(plates: Sequence[tuple[Plate, float]], scene: Exposure) -> Pixels:
    """The belt with these plates on it, each moved to the right of its own place by so many pixels."""
    picture = cv2.merge([scene.ground, scene.ground * 1.1, scene.ground])
    for plate, along in plates:
        to_plate = np.linalg.inv(shift(along, 0) @ plate.to_picture)
        cover = warp(plate.solid, to_plate, SIZE)
        shade = 1 - 0.55 * cv2.blur(cv2.copyMakeBorder(cover, 7, 0, 6, 0, cv2.BORDER_REPLICATE)[:-7, :-6], (13, 13))
        behind = picture * cv2.merge([shade] * 3)
        picture = cv2.blendLinear(warp(plate.colours, to_plate, SIZE), behind, cover, 1 - cover)
    light = scene.lamp * _vignette()
    return cv2.convertScaleAbs(picture * cv2.merge([light] * 3) + cv2.merge([scene.noise] * 3))


def _shape(defect: DefectKind | None, random: np.random.Generator) -> tuple[Array, Array, tuple[int, int]]:
    """Where the plate is solid, how its surface catches the light, and where the defect is."""
    spot = _on_the_face(random)
    bolts = list(_BOLTS)
    if defect is DefectKind.MISSING_HOLE:
        spot = bolts.pop(random.integers(len(bolts)))
    solid, depth = (layer.copy() for layer in _blank(tuple(bolts)))
    marks = np.zeros_like(solid)
    if defect is DefectKind.CHIP:
        spot = int(random.integers(90, 310)), int(random.choice([8, _PLATE[1] - 8]))
        corners = spot + random.uniform(9, 17, (7, 1)) * [(np.cos(a), np.sin(a)) for a in np.arange(7) * 0.9]
        cv2.fillPoly(solid, [corners.astype(np.int32)], 0)
    elif defect is DefectKind.DENT:
        cv2.circle(marks, spot, int(random.integers(6, 11)), random.uniform(2, 3.5), cv2.FILLED)
        depth += cv2.GaussianBlur(marks, (0, 0), 2.5)
    elif defect is DefectKind.SCRATCH:
        along, angle = np.linspace(-1, 1, 12)[:, None], random.uniform(0.4, np.pi - 0.4)
        direction = np.array([np.cos(angle), np.sin(angle)])
        path = spot + along * random.uniform(18, 40) * direction + along**2 * random.uniform(-6, 6) * direction[::-1]
        cv2.polylines(marks, [path.astype(np.int32)], False, random.uniform(0.7, 1.2), 2)
        depth += cv2.GaussianBlur(marks, (0, 0), 0.8)
    slope = cv2.Sobel(depth, cv2.CV_32F, 1, 0, scale=1 / 8) + cv2.Sobel(depth, cv2.CV_32F, 0, 1, scale=1 / 8)
    return cv2.GaussianBlur(solid, (3, 3), 0.7), (1 - 0.5 * slope - 0.03 * depth).clip(0.3, 1.4), spot


def _on_the_face(random: np.random.Generator) -> tuple[int, int]:
    while True:
        spot = int(random.integers(35, _PLATE[0] - 35)), int(random.integers(35, _PLATE[1] - 35))
        if np.hypot(*np.subtract(spot, _CENTRE)) > 85 and np.hypot(*np.subtract(spot, _BOLTS).T).min() > 40:
            return spot


def _blot(spot: tuple[int, int], random: np.random.Generator) -> Array:
    blot = np.zeros(_PLATE[::-1], np.float32)
    for offset in random.integers(-8, 9, (5, 2)):
        cv2.circle(blot, (spot + offset).tolist(), int(random.integers(4, 10)), random.uniform(0.6, 1), cv2.FILLED)
    return cv2.GaussianBlur(blot, (0, 0), 1.8)


@cache
def _blank(bolts: tuple[tuple[int, int], ...]) -> tuple[Array, Array]:
    """The machined plate: where it is solid, and how deep each point is cut."""
    y, x = np.mgrid[: _PLATE[1], : _PLATE[0]].astype(np.float32)
    across, down = abs(x - _CENTRE[0]) - (_CENTRE[0] - 36), abs(y - _CENTRE[1]) - (_CENTRE[1] - 36)
    from_centre = np.hypot(x - _CENTRE[0], y - _CENTRE[1])
    outer = 30 - np.hypot(across.clip(min=0), down.clip(min=0))
    keyway = np.maximum(abs(x - _CENTRE[0] - 44) - 14, abs(y - _CENTRE[1]) - 9)
    holes = [np.hypot(x - bolt_x, y - bolt_y) for bolt_x, bolt_y in bolts]
    inside = np.min([outer, from_centre - 44, keyway, *(hole - 12 for hole in holes)], axis=0)
    depth = 0.7 * (4 - inside).clip(0, 6) + 0.6 * (72 - from_centre).clip(0, 3)
    depth = depth + sum(0.55 * (21 - hole).clip(0, 9) for hole in holes)
    stamp = cv2.putText(
        np.zeros(_PLATE[::-1], np.uint8), "SIM 6061", (146, 250), cv2.FONT_HERSHEY_SIMPLEX, 0.75, 255, 2
    )
    depth = depth + 1.1 / 255 * cv2.GaussianBlur(stamp.astype(np.float32), (0, 0), 0.8)
    return (inside + 0.5).clip(0, 1), depth


@cache
def _textures() -> tuple[Array, ...]:
    """Large sheets of brushing, belt and sensor noise. Each part takes its own piece, which is quick."""
    random = np.random.default_rng(0)
    shape = SIZE[1] + _SPARE_PX, SIZE[0] + _SPARE_PX
    sheets = [cv2.blur(random.standard_normal(shape, np.float32), size) for size in ((70, 1), (3, 3), (1, 1))]
    sheets[0] = sheets[0] + 0.5 * cv2.blur(random.standard_normal(shape, np.float32), (200, 3))
    return tuple(sheet / sheet.std() for sheet in sheets)


def _piece(sheet: Array, size: tuple[int, int], random: np.random.Generator) -> Array:
    left, top = random.integers(_SPARE_PX, size=2)
    return sheet[top : top + size[1], left : left + size[0]]


@cache
def _vignette() -> Array:
    y, x = np.mgrid[-1 : 1 : SIZE[1] * 1j, -1 : 1 : SIZE[0] * 1j]
    falloff: Array = (1.06 - 0.14 * (x + 0.2) ** 2 - 0.12 * (y + 0.15) ** 2).astype(np.float32)
    return falloff
