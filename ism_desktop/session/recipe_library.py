"""The station's recipes: list, switch, rename, duplicate, export, import and go back."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.recipe import RecipeSettings, VersionRecord
from ism_desktop.session.access import Access
from ism_desktop.session.backend import LazyBackend
from ism_desktop.session.messages import Messages
from ism_desktop.session.settings import ChangeSettings
from ism_desktop.session.teach.draft_loader import DraftLoader
from ism_desktop.session.teach.editor import Command, Editor
from ism_desktop.session.worker import Worker
from ism_desktop.station.station import Station
from ism_desktop.storage.documents import TooNew
from ism_desktop.storage.files import rename, unused_path
from ism_desktop.storage.recipes import archive, recipe_names
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder
from ism_desktop.teaching import service
from ism_desktop.teaching.authority import Signature
from ism_desktop.teaching.loading import OpenRecipe, load

_VERSIONS_LISTED = 100


@dataclass(frozen=True, eq=False)
class Version:
    number: int
    saved_at: float
    record: VersionRecord | None
    settings: RecipeSettings | None
    """None if it is damaged or too new."""
    too_new: bool = False


@dataclass(frozen=True, eq=False)
class Entry:
    path: Path
    versions: tuple[Version, ...]
    """The newest first."""


class RecipeLibrary:
    def __init__(
        self,
        station: Station,
        editor: Editor,
        drafts: DraftLoader,
        access: Access,
        change_settings: ChangeSettings,
        messages: Messages,
        backend: LazyBackend,
        *,
        teaching: Worker,
        files: Worker,
        reports: Worker,
    ) -> None:
        self._station, self._editor, self._access, self._change_settings = station, editor, access, change_settings
        self._drafts, self._messages, self._backend = drafts, messages, backend
        self._teaching, self._files, self._reports = teaching, files, reports
        self.entries: tuple[Entry, ...] = ()

    def refresh(self) -> None:
        """Those in the data folder, and any others that the line or the PLC uses."""
        others = set(map(Path, self._station.settings.recipes.values()))
        others |= {self._station.recipe.folder.path} if self._station.recipe else set()
        self._files.submit(lambda _: _entries(others), partial(setattr, self, "entries"))

    def give_number(self, path: Path, number: int) -> None:
        """By which a PLC selects it; 0 for none."""
        if (taken := self._station.settings.recipes.get(number)) and Path(taken) != path:
            raise Refusal(tr("That number belongs to '{}'.").format(Path(taken).name))
        changes = {f"recipes.{own}": "" for own in [self._station.settings.number_of(path)] if own}
        self._change_settings(changes | ({f"recipes.{number}": str(path)} if number else {}))

    def switch(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        self._access.require()
        self.open(path, then)

    def open(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        def use(recipe: OpenRecipe) -> None:
            self._station.use(recipe, self._access.who)
            self.refresh()
            then()

        self._editor.send(Command.RELEASE)
        self._teaching.submit(lambda progress: load(path, None, self._backend.ready(progress), progress), use)

    def go_back(self, path: Path, version: int, name: str = "", reason: str = "") -> None:
        """As a new version, so that nothing is lost and the latest is always the one in use."""

        def restored(notes: list[str]) -> None:
            self._messages.tell(tr("Done."))
            self._messages.warn(notes)
            self.refresh()
            self._reopen(path, path)

        self._require_idle(path, may_run=True)
        self._access.require_signature(name, reason)
        signature = Signature(name.strip() or self._access.who, reason, unlocked=True)
        self._teaching.submit(
            lambda progress: service.go_back(path, version, signature, self._backend.ready(progress), progress),
            restored,
        )

    def rename(self, path: Path, name: str) -> None:
        self._require_idle(path, may_run=False)
        target, number = path.with_name(recipe_names.new_recipe_path(name).name), self._station.settings.number_of(path)
        if target.exists():
            raise Refusal(tr("There is a recipe called '{}' already. Choose another name.").format(target.name))
        rename(path, target)
        self._station.recorder.change(lambda history: history.rename_recipe(path.name, target.name))
        self._change_settings({f"recipes.{number}": str(target)} if number else {})
        self._reopen(path, target)
        self._done("recipe renamed", f"{path.name} to {target.name}")

    def duplicate(self, path: Path) -> None:
        self._access.require()
        target = unused_path(recipe_names.recipes_folder() / path.name)
        work = partial(archive.copy_recipe, path, target)
        self._reports.submit(work, lambda _: self._done("recipe duplicated", f"{path.name} as {target.name}"))

    def export(self, path: Path, folder: Path) -> None:
        self._access.require()
        target = unused_path(folder / f"{path.name}{archive.SUFFIX}")
        told = partial(self._messages.tell, tr("Saved as {}").format(target))
        self._reports.submit(partial(archive.export_recipe, path, target), lambda _: told())

    def take_in(self, file: Path) -> None:
        """Import it under its file's name, beside any recipe of that name."""
        self._access.require()
        target = unused_path(recipe_names.recipes_folder() / recipe_names.tidy_name(file.stem))

        work = partial(archive.import_recipe, file, target)
        self._reports.submit(work, lambda _: self._done("recipe imported", f"{file} as {target.name}"))

    def _require_idle(self, path: Path, may_run: bool) -> None:
        self._access.require()
        if self._editor.draft.recipe == path:
            self._editor.draft.require_saved()
        if not may_run and self._station.recipe and self._station.recipe.folder.path == path:
            self._station.require_stopped()

    def _reopen(self, old: Path, new: Path) -> None:
        if self._editor.draft.recipe == old:
            self._drafts.open(new)
        if self._station.recipe and self._station.recipe.folder.path == old:
            self.open(new)

    def _done(self, event: str, detail: str) -> None:
        self._station.recorder.note(event, detail, self._access.who)
        self._messages.tell(tr("Done."))
        self.refresh()


def _entries(others: set[Path]) -> tuple[Entry, ...]:
    folders = (RecipeFolder(path) for path in others | recipe_names.stored_recipes())
    entries = (Entry(f.path, tuple(_version(f, n) for n in f.versions()[::-1][:_VERSIONS_LISTED])) for f in folders)
    return tuple(sorted((entry for entry in entries if entry.versions), key=lambda entry: entry.path.name.casefold()))


def _version(folder: RecipeFolder, number: int) -> Version:
    record = folder.load_record(number)
    saved_at = record.time if record else folder.version_folder(number).stat().st_mtime
    try:
        return Version(number, saved_at, record, folder.load_settings(number))
    except Refusal as error:
        return Version(number, saved_at, record, None, isinstance(error, TooNew))
