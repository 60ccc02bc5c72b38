"""A recipe's folder: pictures stored once, and numbered versions that are never changed."""

import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import safetensors.numpy

from ism_desktop.core.errors import BadPicture, Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging.preprocessing import Preprocessor
from ism_desktop.core.method.model import Blend, Model
from ism_desktop.core.networks.spec import NETWORKS
from ism_desktop.core.progress import Progress, silent, tracked
from ism_desktop.core.recipe import Example, Recipe, RecipeSettings, TrainingSet, VersionRecord
from ism_desktop.storage.documents import Damaged, DocumentKind, Plain, TooNew, only_additions
from ism_desktop.storage.files import file_sha256, rename, scratch_name, sha256, sync_folder, write_atomically
from ism_desktop.storage.pictures import read_bytes

_MOST_PROBES = 10
_STORED_PICTURE = re.compile(r"pictures/[0-9a-f]{64}(\.[0-9a-z]{1,5})?")


class Overtaken(Refusal):
    """Somebody else has saved a version first."""


@dataclass(frozen=True)
class _Manifest:
    settings: RecipeSettings
    model_sha256: str


def _name_the_scale(manifest: Plain) -> Plain:
    """Format 1 knew one network, and one pass at the user's detail."""
    view = manifest["settings"]["view"]
    view["scales"] = [{"network": "resnet50", "detail": view["framing"]["detail"]}]
    return manifest


MANIFEST = DocumentKind(_Manifest, (_name_the_scale,))
# Format 2 added the camera's device and features, and the version that an edit follows.
# The window's state holds a training set too, and changes with it.
TRAINING_SET = DocumentKind(TrainingSet, (only_additions,))
RECORD = DocumentKind(VersionRecord)


def write_recipe(folder: Path, recipe: Recipe) -> None:
    """Write settings and model into a version's folder."""
    model = recipe.model
    arrays = model.arrays() | vars(model.blend) | {"local": model.local.astype(np.float16), "probes": recipe.probes}
    # safetensors writes wrong values for arrays that are not contiguous.
    data = safetensors.numpy.save({name: np.ascontiguousarray(array) for name, array in arrays.items()})
    write_atomically(folder / "model.safetensors", data)
    MANIFEST.write(folder / "recipe.json", _Manifest(recipe.settings, sha256(data)))


def _read_manifest(folder: Path) -> _Manifest:
    manifest = MANIFEST.read(folder / "recipe.json")
    scales = manifest.settings.view.scales
    if lacking := [scale.network for scale in scales if scale.network not in NETWORKS]:
        text = tr("{} needs the network {}, which this ISM Desktop does not have. Update this PC.")
        raise TooNew(text.format(folder, repr(lacking[0][:40])))
    if len(scales) > 1:
        text = tr("{} needs {} scales, and this ISM Desktop runs one. Update this PC.")
        raise TooNew(text.format(folder, len(scales)))
    return manifest


def read_recipe(folder: Path) -> Recipe:
    """The inverse of `write_recipe`. Raises `Damaged` or `TooNew`."""
    manifest = _read_manifest(folder)
    path = folder / "model.safetensors"
    if not path.is_file() or file_sha256(path) != manifest.model_sha256:
        raise Damaged(f"{path.name} is missing or fails its checksum")
    view, features = manifest.settings.view, manifest.settings.view.network.features
    try:
        cells = np.count_nonzero(Preprocessor(view).grid.inspected)
        arrays = safetensors.numpy.load_file(path)
        model = Model(
            scale=arrays["scale"].astype(np.float32).reshape(features),
            shared=arrays["shared"].astype(np.float32).reshape(-1, features),
            local=arrays["local"].astype(np.float32).reshape(view.blocks[0] * view.blocks[1], -1, features),
            match=arrays["match"].astype(np.float32).reshape(features),
            blend=Blend(
                arrays["weights"].reshape(3), *(arrays[name].reshape(cells) for name in ("offsets", "match_floors"))
            ),
        )
        probes = arrays["probes"].reshape(len(manifest.settings.probe_scores), *view.input_size[::-1], 3)
    except (KeyError, ValueError, TypeError, AttributeError, Refusal, safetensors.SafetensorError) as error:
        raise Damaged(f"{path.name} does not fit the settings") from error
    numbers = [*model.arrays().values(), *vars(model.blend).values()]
    sized = 0 < len(probes) <= _MOST_PROBES and 0 < len(model.shared) <= features and model.local.size
    if not (sized and probes.dtype == np.uint8 and all(np.isfinite(array).all() for array in numbers)):
        raise Damaged(f"{path.name} holds no usable model")
    return Recipe(manifest.settings, model, probes)


def example_bytes(example: Example) -> bytes:
    data = read_bytes(example.path)
    if sha256(data) != example.sha256:
        raise BadPicture(tr("The file has changed since it was added. Add it again."))
    return data


class RecipeFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    @classmethod
    def absolute(cls, path: str | os.PathLike[str]) -> "RecipeFolder":
        """With ".." resolved too, so that the folder's name is the recipe's."""
        return cls(Path(os.path.abspath(path)))  # noqa: PTH100

    def versions(self) -> list[int]:
        names = [entry.name for entry in (self.path / "versions").glob("*")]
        return sorted(int(name) for name in names if re.fullmatch("[0-9]{4}|[1-9][0-9]{4,}", name))

    def latest(self) -> int:
        if not (versions := self.versions()):
            raise Refusal(tr("There is no recipe in {}. Check the path, or teach one first.").format(self.path))
        return versions[-1]

    def version_folder(self, version: int) -> Path:
        return self.path / "versions" / f"{version:04}"

    def load(self, version: int) -> Recipe:
        with self._reading(version) as folder:
            return read_recipe(folder)

    def load_settings(self, version: int) -> RecipeSettings:
        with self._reading(version) as folder:
            return _read_manifest(folder).settings

    def load_training_set(self, version: int) -> TrainingSet:
        def located(example: Example) -> Example:
            if not _STORED_PICTURE.fullmatch(example.path.as_posix()) or example.path.stem != example.sha256:
                raise Damaged("lesson.json names a file outside the recipe")
            return replace(example, path=self.path / example.path)

        with self._reading(version) as folder:
            return _with_examples(TRAINING_SET.read(folder / "lesson.json"), located)

    def load_record(self, version: int) -> VersionRecord | None:
        """None where it is missing or unreadable, since a version is usable without it."""
        with suppress(Damaged, Refusal, OSError):
            return RECORD.read(self.version_folder(version) / "record.json")
        return None

    @contextmanager
    def _reading(self, version: int) -> Iterator[Path]:
        if version not in self.versions():
            raise Refusal(
                tr("The recipe {} has no version {}. Its latest is {}.").format(self.path, version, self.latest())
            )
        try:
            yield self.version_folder(version)
        except Damaged as error:
            raise Refusal(
                tr(
                    "Version {} of the recipe {} is damaged: {}. Copy the recipe from a backup, use an earlier "
                    "version, or teach it again."
                ).format(version, self.path, error)
            ) from error

    def check_not_newer(self) -> None:
        """Raises `TooNew` for a recipe of which this program may not know every file."""
        for folder in map(self.version_folder, self.versions()):
            with suppress(Damaged):
                _read_manifest(folder)
            with suppress(Damaged):
                TRAINING_SET.read(folder / "lesson.json")

    def check_writable(self) -> None:
        """Refuse a place that holds something else, before any time is spent on teaching."""
        taken = self.path.is_file() or any(self.path.glob("[!.]*"))
        if taken and not (self.path / "versions").is_dir():
            raise Refusal(
                tr("{} exists and is not a recipe. Name a new or empty folder for the recipe.").format(self.path)
            )

    def save(
        self,
        recipe: Recipe,
        training_set: TrainingSet,
        progress: Progress = silent,
        record: VersionRecord | None = None,
        after: int | None = None,
    ) -> int:
        """Add a version and return its number. It appears whole or not at all. This is for `teaching.service`.

        Raises `Overtaken` unless `after` is still the latest version, or 0 while there is none.
        """
        self.check_writable()
        version = (max(self.versions(), default=0) if after is None else after) + 1
        self._require_next(version)
        for name in ("versions", "pictures"):
            (self.path / name).mkdir(parents=True, exist_ok=True)
        for example in tracked(training_set.examples, len(training_set.examples), tr("Saving pictures"), progress):
            self._store(example)
        sync_folder(self.path / "pictures")
        scratch = scratch_name(self.version_folder(0))
        try:
            write_recipe(scratch, recipe)
            TRAINING_SET.write(
                scratch / "lesson.json", _with_examples(training_set, lambda e: replace(e, path=_stored_name(e)))
            )
            if record:
                RECORD.write(scratch / "record.json", record)
            sync_folder(scratch)
            self._publish(scratch, version)
            return version
        finally:
            shutil.rmtree(scratch, ignore_errors=True)

    def _store(self, example: Example) -> None:
        target = self.path / _stored_name(example)
        # A stored picture that went bad is mended when the original is supplied again.
        if target != example.path and not (target.is_file() and file_sha256(target) == example.sha256):
            try:
                write_atomically(target, example_bytes(example))
            except BadPicture as error:
                raise Refusal(f"{example.name}: {error}") from error

    def _publish(self, scratch: Path, version: int) -> None:
        # Only one rename to this name can succeed, so two teachers need no lock, even on a share.
        try:
            rename(scratch, self.version_folder(version))
        except OSError:
            self._require_next(version)
            raise
        sync_folder(scratch.parent)
        sync_folder(self.path)

    def _require_next(self, version: int) -> None:
        if max(self.versions(), default=0) != version - 1:
            text = tr("Somebody else has just saved a version of '{}', so this one was not saved. Try again.")
            raise Overtaken(text.format(self.path.name))


def _stored_name(example: Example) -> Path:
    name = f"pictures/{example.sha256}"
    with_suffix = name + example.path.suffix.lower()
    return Path(with_suffix if _STORED_PICTURE.fullmatch(with_suffix) else name)


def _with_examples(training_set: TrainingSet, change: Callable[[Example], Example]) -> TrainingSet:
    piles = training_set.good, training_set.bad, training_set.unsorted, training_set.empty
    good, bad, unsorted, empty = (tuple(map(change, pile)) for pile in piles)
    return replace(training_set, good=good, bad=bad, unsorted=unsorted, empty=empty)
