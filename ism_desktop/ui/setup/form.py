"""A page of settings. Nothing takes effect until it is saved or tested."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QWidget

from ism_desktop.core.i18n import tr
from ism_desktop.session.session import Session
from ism_desktop.station.status import Status
from ism_desktop.storage.settings import dotted
from ism_desktop.ui import theme
from ism_desktop.ui.controls import Button, DropDown, Field, label
from ism_desktop.ui.layout import SPARE, column, row
from ism_desktop.ui.screen import Screen

_ROWS = 4


@dataclass(frozen=True)
class Setting:
    name: str
    title: str
    options: Sequence[tuple[str, object]] = ()


class Form(Screen):
    """`tests` are the buttons' texts by topic. `extras` are further controls, with their titles."""

    def __init__(
        self,
        session: Session,
        hint: str,
        settings: Sequence[Setting],
        tests: dict[str, str],
        extras: Sequence[tuple[str, QWidget]] = (),
        below: QWidget | None = None,
    ) -> None:
        super().__init__()
        self._session, self._hint = session, hint
        self._shown: dict[str, Any] = {}
        now = dotted(session.station.settings)
        self.controls = {setting.name: _control(setting, now[setting.name]) for setting in settings}
        grid = QGridLayout()
        grid.setHorizontalSpacing(theme.GAP_PX)
        grid.setVerticalSpacing(theme.GAP_PX)
        for index, (title, control) in enumerate(
            [*extras, *((each.title, self.controls[each.name]) for each in settings)]
        ):
            side, line = divmod(index, _ROWS)
            grid.addWidget(label(title, wrap=True), line, 3 * side)
            grid.addWidget(control, line, 3 * side + 1)
        for place, share in enumerate((10, 14, 1, 10, 14)):
            grid.setColumnStretch(place, share)
        self.tests = {topic: Button(text, partial(self._test, topic), width=200) for topic, text in tests.items()}
        self.save_button = Button(tr("Save"), self._save, "Ctrl+S", "primary", width=200)
        self.setLayout(
            column(grid, *([below] if below else []), SPARE, row(SPARE, *self.tests.values(), self.save_button))
        )

    def enter(self) -> None:
        self.show_settings(self.controls)

    def show_settings(self, names: Collection[str]) -> None:
        now = dotted(self._session.station.settings)
        for name in names:
            control, value = self.controls[name], now[name]
            if isinstance(control, DropDown):
                control.choose(value)
            else:
                control.setText(f"{value:g}" if isinstance(value, float) else str(value))
        self._shown |= {name: value for name, value in self._values().items() if name in names}

    def refresh(self, status: Status) -> str:
        return self._hint if self._values() == self._shown else tr("The changes take effect when you press Save.")

    def _values(self) -> dict[str, Any]:
        return {name: each.value if isinstance(each, DropDown) else each.text() for name, each in self.controls.items()}

    def _apply(self) -> None:
        self._session.change_settings(
            {name: value for name, value in self._values().items() if value != self._shown[name]}
        )
        self.enter()

    def _save(self) -> None:
        self._apply()
        self._session.messages.tell(tr("The settings are saved."))

    def _test(self, topic: str) -> None:
        self._apply()
        self._session.messages.clear()
        self._session.connection_tests.run(topic)


def _control(setting: Setting, value: object) -> DropDown | Field:
    if isinstance(value, bool):
        return DropDown(setting.title, [(tr("No"), False), (tr("Yes"), True)])
    if setting.options:
        known = value in [each for _, each in setting.options]
        return DropDown(setting.title, [*setting.options, *([] if known else [(str(value), value)])])
    field = Field(setting.title, secret=setting.name.endswith("password"))
    field.setPlaceholderText("")
    return field
