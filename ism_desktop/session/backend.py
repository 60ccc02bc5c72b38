"""The back end that the window's recipes share."""

from ism_desktop.core.i18n import tr
from ism_desktop.core.networks.backends import Backend
from ism_desktop.core.progress import Progress
from ism_desktop.inspection.backend import open_backend


class LazyBackend:
    """Opened on first use, because that takes seconds."""

    def __init__(self) -> None:
        self._backend: Backend | None = None

    @property
    def name(self) -> str:
        """Empty until it is open."""
        return self._backend.name if self._backend else ""

    def ready(self, progress: Progress) -> Backend:
        """Only for the teaching worker."""
        if self._backend is None:
            progress(tr("Starting the network"), 0, 0)
            self._backend = open_backend(progress)
        return self._backend
