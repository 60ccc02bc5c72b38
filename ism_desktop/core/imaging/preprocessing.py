"""What the network gets to see of a picture: which part of it, how large and how bright."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ism_desktop.core.errors import BadPicture, Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging.alignment import Located, Pose, locate
from ism_desktop.core.imaging.depth import CAMERA_BITS, to_8_bits, to_grey, to_rgb
from ism_desktop.core.imaging.geometry import resample, shift, size_of, stretch, turn, warp
from ism_desktop.core.method.model import Grid
from ism_desktop.core.networks.spec import DEFAULT_NETWORK, NETWORKS, NetworkSpec
from ism_desktop.core.records import MAX_PX, Array, Box, Pixels

MAX_DETAIL, MAX_AREAS = 8, 1000
_BLOCKS = 256
_GRAIN_GREYS = 1.8
_NUDGE_SHARE, _NUDGE_RADIANS = 0.04, math.radians(4)


@dataclass(frozen=True)
class Framing:
    """What the user chose. Boxes are in pixels of the usual picture; with `align`, of the first good one."""

    regions: tuple[Box, ...] = ()
    ignored: tuple[Box, ...] = ()
    align: bool = False
    detail: int = 1
    """The network sees about 256 x 256 pixels, times this in each direction."""

    def __post_init__(self) -> None:
        if not 1 <= self.detail <= MAX_DETAIL:
            raise ValueError(f"detail must be from 1 to {MAX_DETAIL}")
        if len(self.regions + self.ignored) > MAX_AREAS:
            raise ValueError(f"there may be {MAX_AREAS} regions and ignored areas at most")


@dataclass(frozen=True)
class Scale:
    """One pass of a network over the inspected area."""

    network: str
    """A key of `NETWORKS`."""
    detail: int
    """A block has this many cells along each side."""

    def __post_init__(self) -> None:
        if not 1 <= self.detail <= MAX_DETAIL:
            raise ValueError(f"a scale's detail must be from 1 to {MAX_DETAIL}")


@dataclass(frozen=True)
class View:
    """A framing, made definite by the taught pictures."""

    framing: Framing
    picture_size: tuple[int, int]
    one_size: bool
    """Whether all taught pictures had `picture_size`."""
    area: Box
    blocks: tuple[int, int]
    """The columns and rows of blocks that cover `area`."""
    scales: tuple[Scale, ...]
    """Teaching makes one, and storage opens no recipe that has more."""
    pose: Pose | None = None
    bits: int | None = None
    """How many bits the taught 16-bit pictures used, if there were any."""
    level: float = 128.0
    """The usual mean grey value as photographed, from 0 to 255."""
    boost: float = 1.0
    """Every picture is brought to the mean `level * boost`."""

    def __post_init__(self) -> None:
        sane = min(*self.picture_size, *self.blocks) >= 1 and math.prod(self.blocks) <= 2 * _BLOCKS
        sane = sane and max(self.picture_size) <= MAX_PX and len(self.scales) > 0
        if not (sane and 1 <= self.level <= 255 and 0 < self.boost <= 2 and self.bits in (None, *CAMERA_BITS)):
            raise ValueError("the view's sizes or levels are out of range")

    @property
    def scale(self) -> Scale:
        (only,) = self.scales
        return only

    @property
    def network(self) -> NetworkSpec:
        return NETWORKS[self.scale.network]

    @property
    def input_size(self) -> tuple[int, int]:
        block_px = self.network.cell_px * self.scale.detail
        return self.blocks[0] * block_px, self.blocks[1] * block_px

    @property
    def shrink(self) -> float:
        """How many of the picture's pixels make one of the network's, along one side."""
        return math.sqrt(self.area.width * self.area.height / math.prod(self.input_size))


def frame_view(
    framing: Framing, sizes: Sequence[tuple[int, int]], pose: Pose | None, network: NetworkSpec = DEFAULT_NETWORK
) -> View:
    """Spend the network's pixels on the inspected area, in that area's usual shape."""
    width, height = size = sizes[0] if pose else Counter(sizes).most_common(1)[0][0]
    for box in framing.regions + framing.ignored:
        if box.x + box.width > width or box.y + box.height > height:
            raise Refusal(
                tr(
                    "The area {},{},{},{} reaches outside the {} x {} pictures. Give it as x,y,width,height within "
                    "them."
                ).format(box.x, box.y, box.width, box.height, width, height)
            )
    boxes = framing.regions or (pose.box if pose else Box(0, 0, width, height),)
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    area = Box(left, top, max(b.x + b.width for b in boxes) - left, max(b.y + b.height for b in boxes) - top)
    aspect = area.width / area.height * float(np.median([w / h for w, h in sizes])) * height / width
    columns, rows = (int(np.clip(round(math.sqrt(_BLOCKS * ratio)), 2, _BLOCKS // 2)) for ratio in (aspect, 1 / aspect))
    return View(
        framing, size, len(set(sizes)) == 1, area, (columns, rows), (Scale(network.name, framing.detail),), pose
    )


def expose(view: View, samples: Sequence[Pixels]) -> View:
    """Set the level from a few cropped pictures, so that the usual one fills most of the grey range."""
    level = max(1.0, float(np.median([sample.mean() for sample in samples])))
    highlights = max(1.0, float(np.median([np.percentile(sample, 99.5) for sample in samples])))
    return replace(view, level=level, boost=min(235 / highlights, 2.0))


@dataclass(frozen=True, eq=False)
class Prepared:
    pixels: Array
    """The network's input, uint8 RGB."""
    to_picture: Array
    """The map from (column, row, 1) of a cell to its centre in the picture."""
    level: float
    """The mean grey value before it was evened out."""
    grey: Pixels
    """The same area before it was evened out."""
    located: Located | None = None
    """With alignment, where the part was found."""


def _tone_curve(gain: float) -> Array:
    """Even out the exposure, then give the mid-tones more contrast than the noisy shadows and the glare."""
    curve: Array = np.rint(np.interp(np.arange(256) * gain, [0, 50, 205, 255], [0, 18, 237, 255])).astype(np.uint8)
    return curve


def _grain(size: tuple[int, int]) -> tuple[Pixels, Pixels]:
    """One faint pattern for every picture, as greys to add and to subtract.

    On a blank surface the network would find shapes in the sensor's noise; this drowns what nobody could see.
    Saved recipes depend on the pattern, and RandomState is the generator that NumPy promises never to change.
    """
    grain = np.rint(np.random.RandomState(0).normal(0, _GRAIN_GREYS, size[::-1]))
    return to_rgb(grain.clip(min=0).astype(np.uint8)), to_rgb((-grain).clip(min=0).astype(np.uint8))


class Preprocessor:
    """Applies a view to pictures."""

    def __init__(self, view: View) -> None:
        self.view, self._size = view, view.input_size
        area = view.area
        self._to_reference = shift(area.x, area.y) @ stretch(area.width / self._size[0], area.height / self._size[1])
        self._grain = _grain(self._size)
        self._holes = [self._window(box) for box in view.framing.ignored]
        self._in_region = np.full(self._size[::-1], not view.framing.regions)
        for box in view.framing.regions:
            self._in_region[self._window(box)] = True
        seen = self._in_region.copy()
        for hole in self._holes:
            seen[hole] = False
        if not seen.any():
            raise Refusal(tr("The ignored areas cover everything. Leave something to inspect."))
        self._mask = None if seen.all() else seen.astype(np.uint8)
        (columns, rows), side, cell_px = view.blocks, view.scale.detail, view.network.cell_px
        inspected = seen.reshape(rows * side, cell_px, columns * side, cell_px).any(axis=(1, 3))
        self.grid = Grid((rows, side, columns, side), np.asarray(inspected))

    def _window(self, box: Box) -> tuple[slice, slice]:
        corners = np.linalg.solve(self._to_reference, [[box.x, box.x + box.width], [box.y, box.y + box.height], [1, 1]])
        (left, right), (top, bottom) = corners[:2].clip(min=0)
        return slice(int(top), math.ceil(bottom)), slice(int(left), math.ceil(right))

    def crop(self, pixels: Pixels, nudge: int | None = None) -> tuple[Pixels, Array]:
        """The inspected area at the network's size, and the map from it to the picture.

        With `nudge`, the part is moved and turned a little, as parts on a line are. Counting up tries each direction.
        """
        return self._crop(pixels, nudge)[:2]

    def _crop(self, pixels: Pixels, nudge: int | None) -> tuple[Pixels, Array, Located | None]:
        view, (width, height) = self.view, size_of(pixels)
        taught_width, taught_height = view.picture_size
        if view.one_size and abs(math.log(width * taught_height / (height * taught_width))) > 0.02:
            raise BadPicture(
                tr(
                    "The picture is {} x {}, but this recipe was taught on {} x {}. Check the camera set-up and the "
                    "recipe."
                ).format(width, height, taught_width, taught_height)
            )
        pixels = self.to_8_bits(pixels)
        if located := locate(pixels, view.pose, taught_width) if view.pose else None:
            to_picture = located.to_picture @ self._to_reference
        else:
            to_picture = stretch(width / taught_width, height / taught_height) @ self._to_reference
        if nudge is not None:
            signs = np.array([1 if nudge >> bit & 1 else -1 for bit in range(3)])
            x, y, angle = signs * np.random.default_rng(nudge).uniform(0.3, 1, 3)
            moved = shift(width * (0.5 + x * _NUDGE_SHARE), height * (0.5 + y * _NUDGE_SHARE))
            # Nobody knows what lies beyond the edge, so neither guess should be learned alone.
            border = cv2.BORDER_REFLECT if nudge // 8 % 3 == 1 else cv2.BORDER_REPLICATE
            # A step of its own, because the slight blur that this adds is worth learning too.
            pixels = warp(
                pixels, moved @ turn(angle * _NUDGE_RADIANS) @ shift(-width / 2, -height / 2), (width, height), border
            )
        return to_rgb(resample(pixels, to_picture, self._size)), to_picture, located

    def prepare(self, pixels: Pixels, nudge: int | None = None) -> Prepared:
        small, to_picture, located = self._crop(pixels, nudge)
        colour = cv2.mean(small, self._mask)[:3]
        if self._mask is not None:
            self._blank(small, colour)
        level, grey = max(sum(colour) / 3, 0.5), to_grey(small)
        small = cv2.LUT(small, _tone_curve(self.view.level * self.view.boost / level))
        small = cv2.subtract(cv2.add(small, self._grain[0]), self._grain[1])
        cell_px = self.view.network.cell_px
        return Prepared(small, to_picture @ stretch(cell_px, cell_px) @ shift(0.5, 0.5), level, grey, located)

    def _blank(self, small: Pixels, colour: Sequence[float]) -> None:
        """Paint over what is not inspected: a cell sees far past its own pixels, so leaving cells out is not enough."""
        assert self._mask is not None
        small[~self._in_region] = colour
        for rows, columns in self._holes:
            around = np.s_[max(rows.start - 2, 0) : rows.stop + 2, max(columns.start - 2, 0) : columns.stop + 2]
            if small[rows, columns].size:
                mask = self._mask[around]
                small[rows, columns] = cv2.mean(small[around], mask)[:3] if mask.any() else colour

    def to_8_bits(self, pixels: Pixels) -> Pixels:
        """A 16-bit picture is read at the taught depth; failing that, at the depth that gives the taught level."""
        if pixels.dtype == np.uint8:
            return pixels
        mean, bits = max(float(pixels[::8, ::8].mean()), 1.0), self.view.bits
        if bits is None or mean >= 1 << bits:
            brightest = int(pixels.max())
            possible = [bits for bits in CAMERA_BITS if brightest < 1 << bits]
            bits = min(possible, key=lambda bits: abs(math.log2(mean / self.view.level) - (bits - 8)))
        return to_8_bits(pixels, bits)
