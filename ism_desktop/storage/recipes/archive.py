"""A whole recipe as one zip file."""

import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.progress import Progress, tracked
from ism_desktop.storage.documents import TooNew
from ism_desktop.storage.files import file_sha256, rename, replacing, scratch_name, sync_folder
from ism_desktop.storage.pictures import MAX_BYTES
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder

SUFFIX = ".ismrecipe"
FORMAT = 1
"""Of the zip's layout. The documents inside it have their own."""
_LABEL = "archive.json"
_MEMBER = re.compile(
    r"pictures/[0-9a-f]{64}(\.[0-9a-z]{1,5})?|versions/[0-9]{4,9}/((recipe|lesson|record)\.json|model\.safetensors)"
)
_METHODS = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
_MOST_FILES, _MOST_SWELLING, _MOST_LABEL_BYTES = 100_000, 200, 1_000_000


class _Label(msgspec.Struct):
    format: int


def members(recipe: Path) -> list[str]:
    names = (path.relative_to(recipe).as_posix() for path in recipe.glob("*/**/*"))
    return sorted(name for name in names if _MEMBER.fullmatch(name))


def export_recipe(recipe: Path, target: Path, progress: Progress) -> None:
    RecipeFolder(recipe).check_not_newer()
    names = members(recipe)
    # Pictures and models hardly compress.
    with replacing(target) as file, zipfile.ZipFile(file, "w", strict_timestamps=False) as archive:
        for name in tracked(names, len(names), tr("Exporting"), progress):
            archive.write(recipe / name, name)
        archive.writestr(_LABEL, msgspec.json.encode(_Label(FORMAT)))


def copy_recipe(recipe: Path, target: Path, progress: Progress) -> None:
    RecipeFolder(recipe).check_not_newer()
    names = members(recipe)
    with _arriving(target) as scratch:
        for name in tracked(names, len(names), tr("Copying"), progress):
            with (recipe / name).open("rb") as source, replacing(scratch / name) as file:
                shutil.copyfileobj(source, file)


def import_recipe(source: Path, target: Path, progress: Progress) -> None:
    """Only the files that a recipe has are taken, and it appears only once all of it has been checked."""
    refusal = Refusal(tr("{} is damaged, or is not an exported recipe. Export it again.").format(source.name))
    try:
        with zipfile.ZipFile(source) as archive, _arriving(target) as scratch:
            if _format_of(archive) > FORMAT:
                raise TooNew
            entries = [entry for entry in archive.infolist() if _MEMBER.fullmatch(entry.filename)]
            size = sum(entry.file_size for entry in entries)
            absurd = size > _MOST_SWELLING * source.stat().st_size or any(e.file_size > MAX_BYTES for e in entries)
            if absurd or any(map(_is_odd, entries)) or not 0 < len(entries) <= _MOST_FILES:
                raise refusal
            if size > shutil.disk_usage(target.parent).free / 2:
                raise Refusal(tr("There is too little room on the disk for {}.").format(source.name))
            for entry in tracked(entries, len(entries), tr("Copying"), progress):
                with archive.open(entry) as packed, replacing(scratch / entry.filename) as file:
                    shutil.copyfileobj(packed, file)
            if not _is_whole(RecipeFolder(scratch)):
                raise refusal
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, msgspec.DecodeError) as error:
        raise refusal from error
    except TooNew as error:
        text = tr("{} was exported by a newer ISM Desktop. Update this PC.")
        raise TooNew(text.format(source.name)) from error


def _format_of(archive: zipfile.ZipFile) -> int:
    if _LABEL not in archive.namelist():
        return 1  # The first release wrote no label.
    if _is_odd(entry := archive.getinfo(_LABEL)):
        raise zipfile.BadZipFile
    with archive.open(entry) as label:
        return msgspec.json.decode(label.read(_MOST_LABEL_BYTES), type=_Label).format


def _is_odd(entry: zipfile.ZipInfo) -> bool:
    """Python unpacks the other methods with no limit on memory, and a negative offset looks like a disk fault."""
    return entry.compress_type not in _METHODS or entry.header_offset < 0


def _is_whole(folder: RecipeFolder) -> bool:
    pictures: dict[Path, str] = {}
    folder.check_not_newer()
    try:
        for version in folder.versions():
            folder.load(version)
            pictures |= {example.path: example.sha256 for example in folder.load_training_set(version).examples}
    except Refusal:
        return False
    return bool(pictures) and all(path.is_file() and file_sha256(path) == sha for path, sha in pictures.items())


@contextmanager
def _arriving(target: Path) -> Iterator[Path]:
    scratch = scratch_name(target)
    scratch.mkdir(parents=True)
    try:
        yield scratch
        rename(scratch, target)
        sync_folder(target.parent)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
