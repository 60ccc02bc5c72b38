"""Keeps the screen, the draft and the running recipe on disk, for the next start."""

import logging
from pathlib import Path

from ism_desktop.core.i18n import tr
from ism_desktop.session.messages import Messages
from ism_desktop.session.teach.draft import Draft
from ism_desktop.session.worker import Worker
from ism_desktop.storage import captures, window_state
from ism_desktop.storage.documents import TooNew
from ism_desktop.storage.recipes import recipe_names
from ism_desktop.storage.window_state import WindowState
from ism_desktop.teaching.demo import is_demo


class SavedState:
    def __init__(self, messages: Messages, lookups: Worker) -> None:
        self._lookups = lookups
        self._saved = window_state.read_window_state()
        self.screen = self._saved.screen
        if damaged := window_state.damaged_window_state():
            text = tr("A draft could not be read. Its captured pictures are in {} until you delete {}.")
            messages.warn([text.format(damaged.with_name("captures"), damaged.name)])
        else:
            captures.clear_captures(keep=self._saved.draft)

    @property
    def running_recipe(self) -> Path | None:
        return self._saved.running_recipe

    def draft(self) -> Draft:
        saved = self._saved
        name = saved.draft_name or recipe_names.unused_recipe_name()
        return Draft(name, saved.draft, saved.draft_recipe, saved.unsaved)

    def keep(self, draft: Draft, on_line: Path | None) -> None:
        """In the background, if anything has changed."""
        if not self._lookups.jobs and (current := self._state(draft, on_line)) != self._saved:
            self._saved = current
            self._lookups.submit(lambda _: window_state.write_window_state(current), lambda _: None)

    def keep_now(self, draft: Draft, on_line: Path | None) -> None:
        try:
            window_state.write_window_state(self._state(draft, on_line))
        except (OSError, TooNew):
            logging.getLogger(__name__).exception("The window's state could not be saved")

    def _state(self, draft: Draft, on_line: Path | None) -> WindowState:
        # A look at the demo must not take the place of the recipe that the station starts with.
        if on_line is None or (is_demo(on_line) and self.running_recipe):
            on_line = self.running_recipe
        return WindowState(on_line, self.screen, draft.recipe, draft.name, draft.training_set, draft.unsaved)
