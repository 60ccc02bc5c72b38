"""'Test report': the draft tried on a folder of test pictures."""

from functools import partial
from pathlib import Path

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.progress import Progress
from ism_desktop.evaluation.acceptance import accept
from ism_desktop.session.messages import Messages
from ism_desktop.session.teach.editor import Editor
from ism_desktop.session.worker import Worker
from ism_desktop.storage.files import unused_path, write_atomically
from ism_desktop.storage.folders import data_folder
from ism_desktop.storage.recipes import recipe_names
from ism_desktop.teaching.teacher import Taught


class AcceptanceReport:
    def __init__(self, editor: Editor, messages: Messages, teaching: Worker) -> None:
        self._editor, self._messages, self._teaching = editor, messages, teaching

    def write(self, folder: Path) -> None:
        """Of the version that is about to be saved, or else of the draft's latest fit."""
        editor = self._editor.snapshot
        if taught := editor.proposal.taught if editor.proposal else editor.preview:
            self._teaching.submit(partial(_write, self._editor.draft.name, taught, folder), self._written)

    def _written(self, path: Path) -> None:
        self._messages.tell(tr("Saved as {}").format(path), path)


def _write(name: str, taught: Taught, folder: Path, progress: Progress) -> Path:
    kinds = [path for path in folder.iterdir() if path.is_dir() and path.name[0] != "."]
    good = [path for path in kinds if path.name.casefold() in ("good", "ok")]
    if not 0 < len(good) < len(kinds):
        raise Refusal(tr("Choose a folder with a sub-folder called good, and others with the defects."))
    bad = [path for path in kinds if path not in good]
    test = accept(f"{name}, draft", taught.inspector, taught.training_set, good, bad, progress)
    path = unused_path(data_folder() / "reports" / f"{recipe_names.tidy_name(name)}.html")
    write_atomically(path, test.html().encode(errors="backslashreplace"))
    return path
