"""Pictures and clicks in the forms that a Python program gives them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.recipe import Example
from ism_desktop.core.records import Frame, Pixels, Spot
from ism_desktop.storage.clicks import read_clicks
from ism_desktop.storage.listing import find_pictures
from ism_desktop.storage.pictures import encode_png, read_frame

Pictures = str | PathLike[str] | Iterable[str | PathLike[str] | Pixels]
Clicks = str | PathLike[str] | Sequence[ArrayLike]


def as_frame(picture: str | PathLike[str] | ArrayLike) -> Frame:
    if isinstance(picture, str | PathLike):
        return read_frame(Path(picture), str(picture))
    try:
        array = np.asarray(picture)
    except ValueError:
        array = np.asarray(picture, object)
    if array.size and array.ndim > 1 and array.shape[2:] in ((), (1,), (3,)) and array.dtype in ("u1", "u2"):
        # A view, so that the caller's own array stays writable.
        return Frame("array", np.ascontiguousarray(array[..., 0] if array.shape[2:] == (1,) else array).view())
    found = f"{array.dtype} {array.shape}"
    return Frame("array", fault=tr("The array is {}. Give uint8 or uint16, as grey or RGB.").format(found))


def several(pictures: Pictures) -> Iterable[str | PathLike[str] | Pixels]:
    """A path and a single picture can be iterated too, by letter and by row."""
    if isinstance(pictures, str | PathLike):
        return find_pictures([_checked_path(pictures)])
    if isinstance(pictures, np.ndarray) and (pictures.ndim < 3 or pictures.shape[2:] in ((1,), (3,))):
        raise Refusal(f"The pictures are one array of {pictures.shape}. Give a list of pictures.")
    return pictures


def _checked_path(path: str | PathLike[str]) -> Path:
    if path == "":
        raise Refusal("A path to pictures is empty. Name a folder, or leave it out.")
    return Path(path)


def as_files(pictures: Pictures, scratch: Path) -> list[Path]:
    """A recipe stores its pictures as files, so arrays are written to `scratch` first."""
    if isinstance(pictures, str | PathLike):
        return [_checked_path(pictures)]
    scratch.mkdir()
    files = []
    for index, picture in enumerate(several(pictures)):
        if isinstance(picture, str | PathLike):
            files.append(_checked_path(picture))
        elif (frame := as_frame(picture)).pixels is None:
            raise Refusal(f"{scratch.name}[{index}]: {frame.fault}")
        else:
            files.append(scratch / f"{scratch.name}[{index}].png")
            files[-1].write_bytes(encode_png(frame.pixels))
    if not files:
        raise Refusal(f"The list of {scratch.name} pictures is empty. Add some, or leave it out.")
    return files


def with_clicks(examples: Sequence[Example], files: Sequence[Path], clicks: Clicks) -> list[Example]:
    """`clicks` is a CSV file, or for each of `files` one (x, y), several, or none."""
    if isinstance(clicks, str | PathLike):
        spots = read_clicks(Path(clicks), examples)
        return [replace(example, clicks=spots.get(example.name, ())) for example in examples]
    if len(clicks) != len(files) or [example.path for example in examples] != [file.absolute() for file in files]:
        raise Refusal("A list of clicks needs a list of as many readable defect pictures, each given once.")
    return [
        replace(example, clicks=_checked_spots(example, each)) for example, each in zip(examples, clicks, strict=True)
    ]


def _checked_spots(example: Example, clicks: ArrayLike) -> tuple[Spot, ...]:
    refusal = Refusal(f"The clicks for {example.name} must be (x, y) within its {example.size} pixels.")
    try:
        points = np.array(clicks, float, ndmin=2)
    except (TypeError, ValueError):
        raise refusal from None
    if points.size and (points.shape[1:] != (2,) or not ((points >= 0) & (points < example.size)).all()):
        raise refusal
    return tuple(Spot(x, y) for x, y in points.reshape(-1, 2).tolist())
