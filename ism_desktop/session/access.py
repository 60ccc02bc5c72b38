"""The optional PIN that guards limits, recipes and settings."""

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.pin import pin_matches
from ism_desktop.core.records import clock
from ism_desktop.station.station import Station

_OPEN_S, _TRIES, _BARRED_S = 300.0, 5, 30.0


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
        if not pin_matches(pin, self._station.settings.pin):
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
