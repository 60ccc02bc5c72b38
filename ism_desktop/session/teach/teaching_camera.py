"""Taking pictures to teach from: by button, or through the trigger that the line will use."""

import time
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ism_desktop.core.camera import CameraSetup, Size
from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.part_result import Purpose
from ism_desktop.core.recipe import Example
from ism_desktop.core.records import Box, Frame
from ism_desktop.core.source_choice import SourceChoice, SourceKind, TriggerMode
from ism_desktop.core.tracking.belt import Belt
from ism_desktop.session.messages import Messages
from ism_desktop.session.settings import ChangeSettings
from ism_desktop.session.teach.editor import Editor
from ism_desktop.session.worker import Worker
from ism_desktop.station.acquisition import Acquisition
from ism_desktop.station.station import Station
from ism_desktop.station.triggers.streaming import Automatic
from ism_desktop.storage.captures import keep_capture
from ism_desktop.teaching.features import plan_belt
from ism_desktop.teaching.training_sets import Pile

_WAITING_PICTURES = 16
_EXPOSURE_STEP = 1.25


class _Plan(NamedTuple):
    """All that the source and its trigger depend on. When any of it changes, they are opened again."""

    source: SourceChoice
    empty: tuple[Example, ...]
    zone: Box | None
    camera: CameraSetup | None


class TeachingCamera:
    """A camera opens only once, so while the line runs this borrows its pictures."""

    def __init__(
        self, station: Station, editor: Editor, change_settings: ChangeSettings, messages: Messages, files: Worker
    ) -> None:
        self._station, self._editor, self._change_settings = station, editor, change_settings
        self._messages, self._files = messages, files
        self.on = False
        self.used = False
        """Whether pictures were taken since the last saving."""
        self.collecting: Pile | None = None
        """Where the pictures of triggered parts go."""
        self._plan: _Plan | None = None
        self._awaiting_empty: Acquisition | None = None
        self._opened_with: CameraSetup | None = None
        self._resized: CameraSetup | None = None
        """What the camera has been asked for, until it says which resolution it took."""

    @property
    def source(self) -> SourceChoice | None:
        source = self._station.snapshot.source if self._station.running else self._station.settings.source
        return None if source is None or source.kind in (SourceKind.FOLDER, SourceKind.REPLAY) else source

    @property
    def acquisition(self) -> Acquisition | None:
        acquisition = self._station.acquisition
        return acquisition if self.on and acquisition and not acquisition.trigger.stop.is_set() else None

    @property
    def frame(self) -> Frame | None:
        if (acquisition := self.acquisition) is None:
            return None
        return Frame("", fault=acquisition.fault) if acquisition.fault else acquisition.latest

    @property
    def setup(self) -> CameraSetup | None:
        return self.acquisition.opened.setup if self.acquisition and self.acquisition.opened else None

    @property
    def resizable(self) -> bool:
        return self.setup is not None and self.setup.kind == SourceKind.USB

    @property
    def triggered(self) -> bool:
        return self.acquisition is not None and self._station.snapshot.mode not in (TriggerMode.EVERY, TriggerMode.KEY)

    def choose(self, source: SourceChoice) -> None:
        if source != self.source:
            self._station.require_stopped()
            self._change_settings({"source": source})
        self.turn(True)

    def turn(self, on: bool) -> None:
        if on and self.source is None:
            raise Refusal(tr("Choose a camera in step 1 first."))
        if not on and self._station.snapshot.purpose is Purpose.TEACHING:
            self._station.stop()
        self.on, self._plan, self.collecting, self._awaiting_empty = on, None, None, None

    def capture(self, pile: Pile) -> None:
        if (frame := self.frame) and frame.pixels is not None:
            self._keep(pile, [frame])

    def show_empty_belt(self) -> None:
        self._station.require_stopped()
        self.turn(True)
        if source := self.source:
            self._start(source, TriggerMode.AUTO, None, self._editor.draft.training_set.camera)
            self._awaiting_empty = self._station.acquisition

    def adjust(self, setting: str, up: bool) -> None:
        """One step of exposure or gain, from what the camera reads back."""
        self._station.require_stopped()
        if (setup := self.setup) is None or (value := getattr(setup, setting)) is None:
            return
        if setting == "exposure" and value > 0:
            value = max(1, round(value * _EXPOSURE_STEP + 0.5 if up else value / _EXPOSURE_STEP - 0.5))
        else:  # Decibels, and the powers of two in which Windows gives a USB camera's exposure.
            step = max(1, round(abs(value) / 10))
            value = min(value + (step if up else -step), -1) if value < 0 else max(value + (step if up else -step), 0)
        self._change(replace(setup, exposure=value) if setting == "exposure" else replace(setup, gain=value))

    def set_resolution(self, size: Size | None) -> None:
        """None is the camera's best. It takes the nearest size that it has, and that one is stored."""
        self._station.require_stopped()
        if setup := self.setup:
            self._resized = replace(setup, size=size, pixel_format="")
            self._change(self._resized)

    def forget_setup(self) -> None:
        """So that the camera can be changed in its maker's program, and is then taken as it is."""
        self._station.require_stopped()
        self.turn(False)
        self._change(None)

    def poll(self) -> None:
        self._store_resolution()
        self._collect()
        if self._awaiting_empty:
            self._keep_empty_belt(self._awaiting_empty)
        elif self.on and not self._station.running and not self._files.jobs:
            self._follow_draft()

    def _collect(self) -> None:
        station = self._station
        waiting = station.delivery.captured
        if self.collecting is None or not self.triggered:
            station.delivery.captured = None
        elif waiting is None:
            station.delivery.captured = deque(maxlen=_WAITING_PICTURES)
        elif waiting and not self._files.jobs:
            self._keep(self.collecting, [waiting.popleft() for _ in range(len(waiting))])

    def _keep_empty_belt(self, acquisition: Acquisition) -> None:
        if isinstance(acquisition.trigger, Automatic) and acquisition.trigger.armed:
            self._awaiting_empty = None
            self._keep(Pile.EMPTY, [Frame("empty", pixels) for pixels in acquisition.trigger.empty])

    def _follow_draft(self) -> None:
        if (source := self.source) is None:
            return
        training_set = self._editor.draft.training_set
        if (plan := _Plan(source, training_set.empty, training_set.zone, training_set.camera)) != self._plan:
            self._plan = plan
            self._files.submit(lambda _: plan_belt(training_set), partial(self._open, source, plan.camera))

    def _open(self, source: SourceChoice, camera: CameraSetup | None, belt: Belt | None) -> None:
        if self.on and not self._station.running and not self._awaiting_empty:
            mode = self._station.settings.mode_for(source, belt is not None)
            # The first frames must never be taken for an empty belt that nobody has shown.
            mode = TriggerMode.KEY if mode is TriggerMode.AUTO and belt is None else mode
            self._start(source, mode, belt, camera)
            self._opened_with = camera

    def _start(self, source: SourceChoice, mode: TriggerMode, belt: Belt | None, camera: CameraSetup | None) -> None:
        """A USB camera joins good pictures from files at their resolution, unless one has been chosen."""
        good = self._editor.draft.training_set.good
        if camera and camera.kind == source.kind:
            self._station.start_teaching(source if camera.size else replace(source, size=None), mode, belt, camera)
        else:
            self._station.start_teaching(source, mode, belt, camera, good[0].size if good else None)

    def _change(self, camera: CameraSetup | None) -> None:
        draft = self._editor.draft
        draft.set(camera=camera)
        if draft.training_set.good:
            self._messages.warn([tr("The good pictures were taken with other settings. Take them again.")])

    def _store_resolution(self) -> None:
        draft, asked, setup = self._editor.draft, self._resized, self.setup
        if asked is None or draft.training_set.camera is not asked or self._opened_with is not asked or setup is None:
            return
        # Part of the same step, so that one Undo takes back both.
        draft.training_set, self._resized = replace(draft.training_set, camera=setup), None
        if asked.size in (None, setup.size):
            self._stay_open(setup)
        elif asked.size and setup.size:
            text = tr("The camera has no resolution of {} x {}. It now takes {} x {}.")
            self._messages.tell(text.format(*asked.size, *setup.size))

    def _stay_open(self, setup: CameraSetup) -> None:
        """The draft has only taken over what the camera has already."""
        if self._plan:
            self._plan = self._plan._replace(camera=setup)

    def _keep(self, pile: Pile, frames: Sequence[Frame]) -> None:
        draft, setup, at = self._editor.draft, self.setup, time.strftime("%Y-%m-%d %H:%M:%S")
        self.used = True

        def add(examples: list[Example]) -> None:
            if pile is Pile.EMPTY:
                draft.set(empty=tuple(examples))
            else:
                draft.add(pile, examples)
            if setup and draft.training_set.camera != setup:
                # Part of the same step, so that one Undo takes back both.
                draft.training_set = replace(draft.training_set, camera=setup)
                self._stay_open(setup)

        pictures = [(f"{at} {frame.name}", frame.pixels) for frame in frames if frame.pixels is not None]
        self._files.submit(lambda _: [keep_capture(*picture) for picture in pictures], add)
