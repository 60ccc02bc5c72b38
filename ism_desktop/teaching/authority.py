"""Who answers for a version, and whether they may save it."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.pin import pin_matches
from ism_desktop.storage.account import account
from ism_desktop.storage.history import audit_inbox
from ism_desktop.storage.recipes.station_recipes import is_station_recipe
from ism_desktop.storage.settings import read_settings

Pin = str | Callable[[], str]
"""The PIN, or a function that asks for it and is called only if it is needed."""

_LONGEST_NAME, _LONGEST_REASON = 100, 1000


@dataclass(frozen=True)
class Signature:
    who: str = ""
    """Empty for the account's name."""
    why: str = ""
    pin: Pin = field(default="", repr=False)
    unlocked: bool = False
    """The window has checked the PIN already."""

    @property
    def name(self) -> str:
        return _one_line(self.who)[:_LONGEST_NAME] or _one_line(account())

    @property
    def reason(self) -> str:
        return _one_line(self.why)[:_LONGEST_REASON]

    def log(self, event: str, detail: str) -> list[str]:
        """Into the audit log. Gives a note if that failed, which must not undo a teaching."""
        logging.getLogger(__name__).info("%s: %s", event, detail)
        try:
            audit_inbox.post(self.name, event, detail)
        except OSError as error:
            return [tr("This could not be written to the audit log. {}").format(Refusal.of(error))]
        return []


def require_pin(recipe: Path, grounds: list[str], signature: Signature) -> None:
    """Raises `Refusal` if there are `grounds` for the PIN, this is the station's recipe, and the PIN is not given."""
    if signature.unlocked or not grounds:
        return
    settings = read_settings()
    if not (settings.pin and is_station_recipe(recipe, settings)):
        return
    pin = signature.pin() if callable(signature.pin) else signature.pin
    if pin and pin_matches(str(pin).strip(), settings.pin):
        return
    because = " ".join(grounds)
    signature.log("wrong PIN" if pin else "PIN missing", f"{recipe.name}: no version was saved. {because}")
    raise Refusal(
        f"{'That is not' if pin else 'This version needs'} the engineer's PIN, so nothing was saved. {because} "
        "Run the command in a terminal, which asks for the PIN, or set ISM_DESKTOP_PIN. In Python, give pin=."
    )


def _one_line(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))
