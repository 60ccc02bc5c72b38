"""Find the picture files in a folder, as users really keep them."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr

READABLE_SUFFIXES = (".bmp", ".gif", ".jfif", ".jpe", ".jpeg", ".jpg", ".pgm", ".png", ".ppm", ".tif", ".tiff", ".webp")
# These are listed too, so that such a part gets a FAULT instead of going by unseen.
_SUFFIXES = (*READABLE_SUFFIXES, ".arw", ".avif", ".cr2", ".cr3", ".dng", ".heic", ".jp2", ".jxl", ".nef", ".raw")
_SYSTEM_FOLDERS = ("__macosx", "$recycle.bin", "@eadir", "system volume information")


def walk_names(folder: Path) -> Iterator[str]:
    """The pictures in the folder and its sub-folders, as paths within it, in no order. Raises OSError."""
    seen = set()
    for root, folders, files in os.walk(folder, onerror=_raise, followlinks=True):
        here = Path(root)
        is_recipe = here != folder and "versions" in folders and "pictures" in folders
        if is_recipe or here.resolve() in seen:
            folders.clear()
            continue
        seen.add(here.resolve())
        folders[:] = counted(name for name in folders if name[0] != "." and name.lower() not in _SYSTEM_FOLDERS)
        prefix = "" if here == folder else f"{here.relative_to(folder).as_posix()}/"
        yield from (prefix + name for name in files if name.lower().endswith(_SUFFIXES) and name[:2] != "._")


def find_pictures(paths: Iterable[Path]) -> list[Path]:
    """The named files and the pictures in the named folders, each once."""
    found: list[Path] = []
    for path in paths:
        if path.is_file():
            found.append(path)
        elif not path.is_dir():
            raise Refusal(tr("There is no folder or file {}. Check the path.").format(path))
        elif pictures := [path / name for name in counted(walk_names(path))]:
            found += pictures
        else:
            raise Refusal(
                tr("The folder {} has no pictures. Choose one with PNG, JPEG, BMP or TIFF files.").format(path)
            )
    return list(dict.fromkeys(found))


def counting_key(name: str) -> tuple[list[str], str, str]:
    """Sorts as people count, with each folder's files before its sub-folders."""
    *folders, file = re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()).split("/")
    return folders, file, name


def counted(names: Iterable[str]) -> list[str]:
    return sorted(names, key=counting_key)


def _raise(error: OSError) -> None:
    raise error
