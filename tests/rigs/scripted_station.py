"""A stand-in for the station behind a PLC link, whose results come when the test says."""

from dataclasses import replace

from ism_desktop.core.part_result import Part
from ism_desktop.core.records import Verdict
from ism_desktop.devices.plc_links import Signals

TAG_OFFSET = 1000


class ScriptedStation:
    """`on_trigger` is what a trigger gets: a picture, only a number, or nothing."""

    def __init__(self):
        self.state = Signals(running=True, ready=True, source_ok=True)
        self.on_trigger, self.output = "picture", None
        self.in_flight, self.passes, self.tags, self.recipes = [], set(), [], []

    def set(self, **signals):
        self.state = replace(self.state, **signals)

    def open(self):
        self.set(last_number=self.state.last_number + 1)
        self.in_flight.append(self.state.last_number)
        return self.state.last_number

    def finish(self, verdict):
        """The oldest part in flight, or else a new one, gets its result."""
        if not self.in_flight:
            self.open()
        number = self.in_flight.pop(0)
        if verdict == "OK":
            self.passes.add(number)
        self.output.send(Part(number, 0, "", 12.5, 30.0, Verdict(verdict), tag=TAG_OFFSET + number))
        return number

    def is_false_pass(self, held):
        """Whether a client with these values would pass a part that is not OK. Zero is no part's number."""
        parts = {held.get("ResultNumber") or 0, max(0, (held.get("ResultTag") or 0) - TAG_OFFSET)} - {0}
        return bool(held.get("ResultValid") and (held.get("Ok") or held.get("Verdict") == 1) and parts - self.passes)

    def signals(self):
        return self.state

    def trigger_from_plc(self, tag):
        self.tags.append(tag)
        return (0, False) if self.on_trigger == "nothing" else (self.open(), self.on_trigger == "picture")

    def select_recipe(self, number):
        self.recipes.append(number)

    def set_lot(self, lot):
        pass
