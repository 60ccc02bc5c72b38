"""The optional PIN that guards limits, recipes and settings."""

import hashlib
import hmac
import re
import secrets

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.records import clock
from ism_desktop.station.station import Station

_OPEN_S, _TRIES, _BARRED_S = 300.0, 5, 30.0


def hash_pin(pin: str) -> str:
    if not re.fullmatch("[0-9]{4,12}", pin):
        raise Refusal(tr("A PIN has 4 to 12 digits."))
    salt = secrets.token_hex(16)
    return f"scrypt:{salt}:{_digest(pin, salt)}"


def _digest(pin: str, salt: str) -> str:
    return hashlib.scrypt(pin.encode(errors="replace"), salt=salt.encode(), n=2**14, r=8, p=1).hex()


class Access:
    """Locks again by itself five minutes after its last use."""

    def __init__(self, station: Station) -> None:
        self._station = station
        self._open_until = self._barred_until = 0.0
        self._failures = 0

    @property
    def has_pin(self) -> bool:
        return bool(self._station.settings.pin)

    @property
    def locked(self) -> bool:
        return self.has_pin and clock() > self._open_until

    @property
    def who(self) -> str:
        return "engineer" if self.has_pin and not self.locked else ""

    def unlock(self, pin: str) -> None:
        if clock() < self._barred_until:
            raise Refusal(tr("Too many wrong PINs. Wait half a minute."))
        _, salt, digest = [*self._station.settings.pin.split(":"), "", ""][:3]
        if not hmac.compare_digest(_digest(pin, salt).encode(), digest.encode(errors="replace")):
            self._failures += 1
            self._barred_until = 0 if self._failures % _TRIES else clock() + _BARRED_S
            self._station.recorder.note("wrong PIN")
            raise Refusal(tr("That is not the engineer's PIN."))
        self._failures, self._open_until = 0, clock() + _OPEN_S

    def lock(self) -> None:
        self._open_until = 0

    def require_signature(self, name: str, reason: str) -> None:
        """Where there is no PIN, somebody still has to answer for a risk."""
        if not (self.has_pin or (name.strip() and reason.strip())):
            raise Refusal(tr("Give your name and the reason for this version. Both go into the log."))

    def require(self) -> None:
        if self.locked:
            raise Refusal(tr("This needs the engineer's PIN. Press Setup to enter it."))
        self._open_until = clock() + _OPEN_S
