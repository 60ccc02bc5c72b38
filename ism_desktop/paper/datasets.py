"""Labelled sets of small pictures: from an .npz file, or through torchvision."""

import hashlib
import zipfile
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ism_desktop.core.errors import Refusal
from ism_desktop.core.method.folds import rank_within
from ism_desktop.core.records import Array
from ism_desktop.storage.folders import cache_folder

MAX_BYTES = 2_000_000_000
LEAST_CLASSES, LEAST_PER_CLASS = 6, 8
_DOWNLOADS = {"mnist": "MNIST", "cifar10": "CIFAR10"}
_ARRAYS = "x_train", "y_train", "x_test", "y_test"


@dataclass(frozen=True, eq=False)
class Dataset:
    """Pictures are uint8, (n, height, width) or (n, height, width, 3). Labels count from 0."""

    train: Array
    train_labels: Array
    test: Array
    test_labels: Array
    classes: tuple[str, ...]

    def __post_init__(self) -> None:
        shape = self.train.shape[1:]
        for pictures, labels in ((self.train, self.train_labels), (self.test, self.test_labels)):
            if pictures.dtype != np.uint8 or not pictures.size or len(shape) < 2 or shape[2:] not in ((), (3,)):
                raise ValueError("the pictures must be uint8, as (n, height, width) or (n, height, width, 3)")
            if pictures.shape[1:] != shape or len(labels) != len(pictures):
                raise ValueError("all pictures must have one size, and each must have one label")
            if np.unique(labels).tolist() != list(range(len(self.classes))):
                raise ValueError("the labels must count from 0, and each class needs training and test pictures")
        if len(self.classes) < LEAST_CLASSES or np.bincount(self.train_labels).min() < LEAST_PER_CLASS:
            raise ValueError(f"it takes {LEAST_CLASSES} classes or more, with {LEAST_PER_CLASS} training pictures each")

    @property
    def known_classes(self) -> range:
        """Those that training anomalies are drawn from: the first half (section 4.4)."""
        return range(len(self.classes) // 2)

    def checksum(self) -> str:
        digest = hashlib.sha256(repr((self.train.shape, self.test.shape)).encode())
        for array in (self.train, self.train_labels, self.test, self.test_labels):
            digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()


def open_dataset(name: str, train_per_class: int | None) -> Dataset:
    try:
        download = _DOWNLOADS.get(name.lower().replace("-", ""))
        whole = _download(download) if download else _read(Path(name))
        kept = rank_within(whole.train_labels) < (train_per_class or len(whole.train))
        return replace(whole, train=whole.train[kept], train_labels=whole.train_labels[kept])
    except (ValueError, TypeError, EOFError, MemoryError, zipfile.BadZipFile, zlib.error) as error:
        raise Refusal(f"The data {name} cannot be used: {error}.") from error


def _read(path: Path) -> Dataset:
    if not path.is_file():
        raise Refusal(f"There is no file {path}. Give an .npz file, or mnist or cifar10 to download them.")
    with zipfile.ZipFile(path) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
            raise ValueError(f"it unpacks to more than {MAX_BYTES // 10**9} GB")
    with np.load(path) as file:
        if missing := [name for name in _ARRAYS if name not in file]:
            raise ValueError(f"it has no array {missing[0]}, and needs {', '.join(_ARRAYS)}")
        train_labels, test_labels = (file[name].astype(int, casting="same_kind").ravel() for name in _ARRAYS[1::2])
        classes = file["classes"] if "classes" in file else np.unique(train_labels)
        return Dataset(file["x_train"], train_labels, file["x_test"], test_labels, tuple(classes.astype(str).tolist()))


def _download(name: str) -> Dataset:
    import torchvision

    try:
        fetch = getattr(torchvision.datasets, name)
        train, test = (fetch(cache_folder() / "paper", train=train, download=True) for train in (True, False))
    except (OSError, RuntimeError) as error:
        raise Refusal(f"{name} could not be downloaded. Connect to the internet, or give an .npz file.") from error
    arrays = [np.asarray(each) for each in (train.data, train.targets, test.data, test.targets)]
    return Dataset(arrays[0], arrays[1], arrays[2], arrays[3], tuple(train.classes))
