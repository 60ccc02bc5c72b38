"""Filling the editor's draft from disk: a saved recipe, a new one, or picture files."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ism_desktop.core.recipe import Example, TrainingSet
from ism_desktop.session.access import Access
from ism_desktop.session.messages import Messages
from ism_desktop.session.teach.draft import Draft
from ism_desktop.session.teach.editor import Begin, Editor
from ism_desktop.session.worker import Worker
from ism_desktop.storage.recipes import recipe_names
from ism_desktop.teaching import service, training_sets
from ism_desktop.teaching.training_sets import Pile


class DraftLoader:
    def __init__(self, editor: Editor, access: Access, messages: Messages, files: Worker) -> None:
        self._editor, self._access, self._messages, self._files = editor, access, messages, files

    def open(self, recipe: Path) -> None:
        """Begin a draft of its latest version, unless the present draft is changed in the meantime."""
        draft = self._editor.draft

        def opened(found: tuple[TrainingSet, list[str]]) -> None:
            training_set, notes = found
            untouched = self._editor.draft is draft and not draft.unsaved
            if untouched and (draft.recipe, draft.training_set) != (recipe, training_set):
                self._editor.send(Begin(Draft(recipe.name, training_set, recipe)))
                self._messages.warn(notes)

        self._files.submit(lambda _: service.edit(recipe), opened)

    def new_recipe(self) -> None:
        self._access.require()
        self._editor.draft.require_saved()
        self._begin_empty()

    def discard_changes(self) -> None:
        """Back to the saved version, or to nothing for a new recipe. It can be undone."""
        draft = self._editor.draft
        recipe = draft.recipe

        def gone(reason: str) -> None:
            self._begin_empty()
            self._messages.refuse(reason)

        self._files.submit(lambda _: service.edit(recipe)[0] if recipe else TrainingSet(), draft.revert, gone)

    def add_files(self, pile: Pile, paths: Sequence[Path]) -> None:
        draft = self._editor.draft

        def add(found: tuple[list[Example], list[str]]) -> None:
            draft.add(pile, found[0])
            self._messages.warn(found[1])

        self._files.submit(partial(training_sets.gather, paths), add)

    def _begin_empty(self) -> None:
        self._editor.send(Begin(Draft(recipe_names.unused_recipe_name(), TrainingSet())))
