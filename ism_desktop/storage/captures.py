"""Pictures that are not files yet. They wait in the data folder until a recipe stores them."""

from ism_desktop.core.recipe import Example, TrainingSet
from ism_desktop.core.records import Pixels
from ism_desktop.storage.files import remove, sha256, write_atomically
from ism_desktop.storage.folders import data_folder
from ism_desktop.storage.pictures import encode_png


def keep_capture(name: str, pixels: Pixels) -> Example:
    data = encode_png(pixels)
    path = data_folder() / "captures" / f"{sha256(data)}.png"
    write_atomically(path, data)
    return Example(name, path.stem, (pixels.shape[1], pixels.shape[0]), path)


def clear_captures(keep: TrainingSet) -> None:
    needed = {example.path.name for example in keep.examples}
    for path in (data_folder() / "captures").glob("*.png"):
        if path.name not in needed:
            remove(path)
