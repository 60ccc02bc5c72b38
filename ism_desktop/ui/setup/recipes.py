"""The recipes and their versions. This is the engineer's view, so the method's own figures appear here."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.session.recipe_library import Entry, Version
from ism_desktop.session.session import Session
from ism_desktop.station.status import Status
from ism_desktop.storage.recipes.archive import SUFFIX
from ism_desktop.ui.choosers import FILE, FOLDER, Question, choose_one
from ism_desktop.ui.controls import Action, Button, Field
from ism_desktop.ui.layout import column, even, row
from ism_desktop.ui.screen import Screen
from ism_desktop.ui.table import Table


class RecipesPage(Screen):
    def __init__(self, session: Session, new_recipe: Action, demo: Action, show_run_screen: Action) -> None:
        super().__init__()
        self._session, self._library = session, session.library
        self._new_recipe, self._demo, self._show_run_screen = new_recipe, demo, show_run_screen
        self._entries: tuple[Entry, ...] = ()
        self._listed: object = None
        self._versions_of: Entry | None = None
        self.table = Table(tr("Recipes"), (tr("Recipe"), tr("PLC no.")), stretched=(0,))
        titles = tr("Version"), tr("Saved"), tr("Who and why"), tr("Limit"), tr("Pictures"), "η, C", "AUROC"
        self.versions = Table(tr("Versions"), titles, stretched=(2,))
        self.add_button = Button(tr("Add a recipe"))
        self.add_button.offer(self._ways_to_add)
        self.use_button = self._for_chosen(tr("Put on the line"), self._use, "primary")
        self.rename_button = self._for_chosen(tr("Rename"), self._rename)
        self.duplicate_button = self._for_chosen(tr("Duplicate"), self._library.duplicate)
        self.export_button = self._for_chosen(tr("Export"), self._export)
        self.number_button = self._for_chosen(tr("PLC no."), self._number)
        self.back_button = self._for_chosen(tr("Go back to this version"), self._go_back)
        self._need_recipe = (
            self.use_button,
            self.rename_button,
            self.duplicate_button,
            self.export_button,
            self.number_button,
        )
        buttons = even(self.add_button, *self._need_recipe, self.back_button)
        self.setLayout(column((row((self.table, 3), (self.versions, 8)), 1), buttons))

    @property
    def _entry(self) -> Entry | None:
        return self._entries[self.table.currentRow()] if self._entries else None

    def enter(self) -> None:
        self._library.refresh()

    def refresh(self, status: Status) -> str:
        station, entries = self._session.station, self._library.entries
        on_line = station.recipe.folder.path if station.recipe else None
        if (listed := (entries, on_line, station.settings)) != self._listed:
            chosen, paths = self._entry.path if self._entry else on_line, [entry.path for entry in entries]
            self._listed, self._entries = listed, entries
            names = [path.name + ("\n● " + tr("on the line")) * (path == on_line) for path in paths]
            rows = [
                (name, str(station.settings.number_of(path) or "")) for name, path in zip(names, paths, strict=True)
            ]
            self.table.show_rows(rows, paths.index(chosen) if chosen in paths else 0)
        if (entry := self._entry) is not self._versions_of:
            before, self._versions_of = self._versions_of, entry
            same = before and entry and (before.path, len(before.versions)) == (entry.path, len(entry.versions))
            rows_of_versions = [_cells(version) for version in entry.versions] if entry else []
            self.versions.show_rows(rows_of_versions, self.versions.currentRow() if same else 0)
        for button in self._need_recipe:
            button.setEnabled(entry is not None)
        self.back_button.setEnabled(self.versions.currentRow() > 0)
        if entry is None:
            return tr("There are no recipes yet. Press Add a recipe to make or import one.")
        hint = tr("Choose a recipe. To go back, choose one of its earlier versions.")
        return _story(entry.versions[self.versions.currentRow()]) or hint

    def _for_chosen(self, text: str, action: Callable[[Path], None], role: str = "") -> Button:
        return Button(text, lambda: action(self._entry.path) if self._entry else None, role=role)

    def _ways_to_add(self) -> Iterator[tuple[str, Action]]:
        imported, opened = tr("Import a recipe file"), tr("Open a recipe folder")
        yield tr("Make a new recipe"), self._new_recipe
        yield f"{imported}…", partial(choose_one, self, imported, FILE, self._library.take_in, f"ISM (*{SUFFIX})")
        yield f"{opened}…", partial(choose_one, self, opened, FOLDER, self._use)
        yield tr("Try the demo"), self._demo

    def _use(self, path: Path) -> None:
        self._library.switch(path, self._show_run_screen)

    def _rename(self, path: Path) -> None:
        field = Field(tr("Recipe name"))
        field.setText(path.name)
        Question(self, tr("Rename"), [field], partial(self._library.rename, path))

    def _export(self, path: Path) -> None:
        choose_one(self, tr("Choose a folder to save in"), FOLDER, partial(self._library.export, path))

    def _number(self, path: Path) -> None:
        def give(text: str) -> None:
            if text.strip() and not text.strip().isdecimal():
                raise Refusal(tr("Give a number from 1 to 65535, or nothing."))
            self._library.give_number(path, int(text.strip() or 0))

        Question(self, tr("PLC no."), [Field(tr("Give a number from 1 to 65535, or nothing."))], give)

    def _go_back(self, path: Path) -> None:
        if self._entry:
            go = partial(self._library.go_back, path, self._entry.versions[self.versions.currentRow()].number)
            if self._session.access.has_pin:
                go()
            else:
                Question(self, tr("Go back to this version"), [Field(tr("Your name")), Field(tr("Reason"))], go)


def _story(version: Version) -> str:
    """The list has no room for a long reason."""
    if (record := version.record) is None:
        return ""
    restored = tr("It goes back to version {}.").format(record.restores) if record.restores else ""
    text = " ".join(filter(None, (restored, *record.risks, record.why)))
    return text and f"{record.who}: {text}"


def _cells(version: Version) -> tuple[str, ...]:
    saved = time.strftime("%Y-%m-%d\n%H:%M", time.localtime(version.saved_at))
    start = str(version.number), saved, f"{version.record.who}\n{version.record.why}" if version.record else ""
    if version.settings is None:
        return *start, "", tr("too new") if version.too_new else tr("damaged"), "", ""
    summary = version.settings.summary
    pictures = tr("Good: {}\nDefects: {}").format(summary.good_pictures, summary.defect_pictures)
    method = f"{summary.choice['eta']:g}\n{summary.choice['c']:g}"
    return (
        *start,
        f"{version.settings.limit:.1f}",
        pictures,
        method,
        "" if summary.auroc is None else f"{summary.auroc:.1%}",
    )
