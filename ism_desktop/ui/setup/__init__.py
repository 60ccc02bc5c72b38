"""The Setup screen: recipes and settings, behind the engineer's PIN if there is one."""

from functools import partial

from ism_desktop.core.i18n import tr
from ism_desktop.core.link_kinds import LINK_KINDS
from ism_desktop.session.session import Session
from ism_desktop.station.status import Status
from ism_desktop.ui.controls import Action, toggle
from ism_desktop.ui.keypad import Keypad
from ism_desktop.ui.layout import SPARE, boxed, column, row, stack
from ism_desktop.ui.screen import Screen
from ism_desktop.ui.setup import pages
from ism_desktop.ui.setup.log import LogPage
from ism_desktop.ui.setup.recipes import RecipesPage


class SetupScreen(Screen):
    def __init__(self, session: Session, new_recipe: Action, demo: Action, show_run_screen: Action) -> None:
        super().__init__()
        self._session = session
        self.recipes, self.keypad = (
            RecipesPage(session, new_recipe, demo, show_run_screen),
            Keypad(session.access.unlock),
        )
        titled: dict[str, tuple[str, Screen]] = {
            "recipes": (tr("Recipes"), self.recipes),
            "camera": (tr("Camera and trigger"), pages.camera_page(session)),
            **{kind.name: (kind.title, pages.link_page(session, kind)) for kind in LINK_KINDS},
            "history": (tr("History"), pages.history_page(session)),
            "station": (tr("This station"), pages.station_page(session)),
            "log": (tr("Log"), LogPage(session.review)),
        }
        self.pages = {name: page for name, (_, page) in titled.items()}
        self.buttons = {
            name: toggle(title, partial(self.show_page, name), role="step") for name, (title, _) in titled.items()
        }
        self._pages = stack(*self.pages.values())
        rail = boxed(column(*self.buttons.values(), SPARE, gap=4), 216)
        self._guarded = stack(boxed(row(rail, (self._pages, 1))), self.keypad)
        self.setLayout(column(self._guarded))
        self.current = "recipes"
        self.show_page(self.current)

    def show_page(self, name: str) -> None:
        self.current = name
        self._pages.setCurrentWidget(self.pages[name])
        self.pages[name].enter()
        for page_name, button in self.buttons.items():
            button.setChecked(page_name == name)

    def enter(self) -> None:
        self.show_page(self.current)

    def refresh(self, status: Status) -> str:
        locked = self._session.access.locked
        self._guarded.setCurrentIndex(locked)
        return (self.keypad if locked else self.pages[self.current]).refresh(status)
