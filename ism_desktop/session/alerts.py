"""What the operator is told of the line, and acknowledges."""

from ism_desktop.core.link_kinds import PLC_LINKS
from ism_desktop.core.part_result import Purpose
from ism_desktop.session.messages import Level, Message, Messages
from ism_desktop.station.reporting import INCIDENT
from ism_desktop.station.station import Station
from ism_desktop.station.status import Status


class Alerts:
    def __init__(self, station: Station, messages: Messages) -> None:
        self._station, self._messages = station, messages
        self._latest_reject = 0

    def message(self, status: Status) -> Message | None:
        if (message := self._messages.current(status)) and message.level:
            return message
        if status.live and status.live.part.reason and not (message and message.pressing):
            return Message(status.live.part.reason, Level.FAULT)
        return message

    def acknowledge(self) -> None:
        if notice := self._messages.acknowledge():
            self._station.recorder.note("acknowledged", notice.text)
            if notice.topic == INCIDENT:
                self._station.recorder.close_incident()

    def new_reject(self, status: Status) -> bool:
        """Without a PLC, only the operator can take a bad part off the line, and has to be told of each."""
        fresh = [
            part.number for part in status.counts.rejects if part.number > self._latest_reject and not part.simulated
        ]
        self._latest_reject = max(fresh, default=self._latest_reject)
        if not fresh or self._station.links.open.keys() & PLC_LINKS or self._station.snapshot.purpose is Purpose.REPLAY:
            return False
        self._messages.rejects = [*self._messages.rejects[-1000:], *fresh]
        return True
