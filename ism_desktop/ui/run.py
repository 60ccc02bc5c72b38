"""The Run screen."""

import time
from pathlib import PurePath

from ism_desktop.core.i18n import tr
from ism_desktop.core.part_result import Part, Purpose
from ism_desktop.core.records import Verdict, clock
from ism_desktop.core.source_choice import TriggerMode
from ism_desktop.session.displayed_part import Held
from ism_desktop.session.session import Session
from ism_desktop.station.counters import Judged
from ism_desktop.station.status import LineState, Status
from ism_desktop.ui import theme
from ism_desktop.ui.choosers import source_choices
from ism_desktop.ui.controls import Action, Button, ElidedLabel, Field, restyle, shortcut, toggle
from ism_desktop.ui.correcting import Correcting, correction_words
from ism_desktop.ui.counters import Counters
from ism_desktop.ui.layout import SPARE, boxed, column, even, row
from ism_desktop.ui.picture import Notes, PartPicture
from ism_desktop.ui.plots import TrendPlot
from ism_desktop.ui.rejects import RejectStrip
from ism_desktop.ui.screen import Prompt, Screen
from ism_desktop.ui.verdict import VerdictTile, spoken

_SIDE_PX = 440
_REDRAW_S = 0.09


def tile_state(status: Status, judged: Judged | None) -> str:
    """A verdict is shown only while it is fresh."""
    return judged.part.verdict if judged and status.state is LineState.RUNNING else status.state


class RunScreen(Screen):
    def __init__(self, session: Session, check_and_save: Action) -> None:
        super().__init__()
        self._session, self._displayed_part, station = session, session.displayed_part, session.station
        self._on_tile: Judged | None = None
        self._drawn_at = 0.0
        self.picture, self.caption = PartPicture(), ElidedLabel("caption")
        self.caption.setFixedHeight(28)
        self.tile, self.trend, self.counters = VerdictTile(_SIDE_PX, 220), TrendPlot(), Counters()
        self.rejects = RejectStrip(station.recorder, session.workers.pictures)
        self.correcting = Correcting(session.corrections, self.picture, self._hold)
        for picker in (self.trend, self.rejects):
            picker.picked.connect(self._displayed_part.hold)
        self.source_button = Button(tr("Source"))
        self.source_button.offer(
            lambda: source_choices(self, session.camera_list, session.start, folders=True, replay=True)
        )
        self.heat_button = toggle(tr("Heat map"), checked=True, key="H")
        self.hold_button = toggle(tr("Hold picture"), self._toggle_hold, key="P")
        self.trigger_button = Button(tr("Trigger"), station.trigger_by_hand, "Space", "primary")
        self.lot = Field(tr("Lot"), station.set_lot)
        self.check_button = Button(tr("Check with test parts"), self._check, "T")
        self.end_check_button = Button(tr("Cancel"), session.check.cancel)
        self.save_button = Button(tr("Check and save"), check_and_save, "Ctrl+S", "primary", width=130)
        tools = self.source_button, self.heat_button, self.hold_button, self.trigger_button
        for control in (
            *tools,
            self.lot,
            self.check_button,
            self.end_check_button,
            self.save_button,
            *self.correcting.buttons,
        ):
            control.setFixedHeight(theme.RUN_TOUCH_PX)
        self.trend.setMinimumHeight(theme.RUN_TOUCH_PX)
        viewer = row(boxed(column(*tools, SPARE, gap=8), 130), (column(self.caption, (self.picture, 1), gap=0), 1))
        left = column((viewer, 4), (self.trend, 1), row((self.rejects, 1), self.save_button))
        checking = even(self.lot, self.end_check_button, self.check_button)
        side = column(self.tile, (self.counters, 1), checking, even(*self.correcting.buttons))
        self.setLayout(row((left, 1), boxed(side, _SIDE_PX)))
        shortcut(
            self,
            "Left",
            tr("Previous part"),
            lambda: self._displayed_part.step(station.status().counts.trend, -1),
        )
        shortcut(
            self,
            "Right",
            tr("Next part"),
            lambda: self._displayed_part.step(station.status().counts.trend, 1),
        )
        shortcut(self, "L", tr("Lot"), self.lot.begin_typing)

    def leave(self) -> None:
        self._displayed_part.release()
        self._session.check.cancel()

    def refresh(self, status: Status) -> str:
        session, station, held = self._session, self._session.station, self._displayed_part.held
        # Drawing takes the network's cores, and nobody can follow more parts than this.
        if clock() - self._drawn_at > _REDRAW_S or status.state is not LineState.RUNNING:
            self._drawn_at = clock()
            self._draw(status, held)
        self.hold_button.setChecked(held is not None)
        self.hold_button.setEnabled(held is not None or self._on_tile is not None)
        self.source_button.setEnabled(station.recipe is not None)
        self.trigger_button.setVisible(station.running and station.snapshot.mode is TriggerMode.KEY)
        self.lot.follow(station.snapshot.lot)
        checking, draft = session.check.active, session.editor.draft
        self.lot.setVisible(not checking)
        self.end_check_button.setVisible(checking)
        self.check_button.say(tr("This is the test part") if checking else tr("Check with test parts"))
        restyle(self.check_button, "role", "primary" if checking or session.check.due else "")
        self.save_button.setVisible(
            draft.unsaved and station.recipe is not None and draft.recipe == station.recipe.folder.path
        )
        return self.correcting.refresh(held, held is not None or self._on_tile is not None) or self._hint(held)

    def _hint(self, held: Held | None) -> str:
        session, station = self._session, self._session.station
        if station.recipe is None:
            return tr("There is no recipe on the line. Press Teach to make one, or Setup to open one.")
        if session.check.active:
            return Prompt(session.check.prompt)
        if held and held.part.reason:
            return Prompt(held.part.reason)
        if station.running and station.snapshot.source:
            due = tr("Press Check with test parts: it is due for this version, camera and shift.") * session.check.due
            return " ".join([tr("Inspecting: {}.").format(station.snapshot.source.label), due]).strip()
        if session.source is None:
            return tr("Press Source to choose a camera, a folder or a video.")
        return tr("Press Start to inspect: {}.").format(session.source.label)

    def _draw(self, status: Status, held: Held | None) -> None:
        """Picture, map and verdict are all drawn from one record, so they belong to the same part."""
        self._on_tile = judged = self._displayed_part.on_tile(status)
        live, heat, recipe = (
            status.state is LineState.RUNNING,
            self.heat_button.isChecked(),
            self._session.station.recipe,
        )
        self.tile.show_state(tile_state(status, judged), _detail(judged.part, live) if judged else "")
        restyle(self.caption, "state", "held" if held else "")
        if held:
            part = self._session.corrections.current(held.part)
            self.caption.setText(tr("HELD") + "   " + described(part))
            self.picture.show_part(held.inspection, heat)
            notes = Notes(self.correcting.marks_on(part), notice=missing_picture(held), legend=heat)
        else:
            lead = tr("LIVE") if live else tr("Last")
            self.caption.setText(f"{lead}  {_named(judged.part)}" if judged else "")
            self.picture.show_part(judged.inspection if judged else None, heat)
            waiting = tr("Waiting for a part") if status.state is LineState.WAITING else tr("Stopped")
            unjudged = judged.part.reason if judged and judged.part.verdict is Verdict.FAULT else ""
            notes = Notes(notice=unjudged if live else status.fault or waiting, legend=heat)
        self.picture.annotate(notes)
        self.counters.show_counts(status)
        self.trend.show_trend(
            status.counts.trend, recipe.inspector.limit if recipe else None, held.part if held else None
        )
        self.rejects.show_rejects(status.counts.rejects, held.part if held else None)

    def _hold(self) -> Held | None:
        if self._displayed_part.held is None and self._on_tile:
            self._displayed_part.hold(self._on_tile.part, self._on_tile.inspection)
        self._displayed_part.touch()
        return self._displayed_part.held

    def _toggle_hold(self) -> None:
        if self._displayed_part.held:
            self._displayed_part.release()
        else:
            self._hold()

    def _check(self) -> None:
        check, shown = self._session.check, self._displayed_part.held or self._on_tile
        if check.active:
            check.take(shown.part if shown else None)
        else:
            check.begin()
        self._displayed_part.release()


def missing_picture(held: Held) -> str:
    if held.loading or (held.inspection and held.inspection.frame.pixels is not None):
        return ""
    return held.part.reason if held.part.verdict is Verdict.FAULT else tr("The picture of this part is no longer kept.")


def described(part: Part) -> str:
    """With its own verdict, for a part that is not the one on the tile."""
    score = "" if part.score is None else tr("Score {:.1f}, limit {:.1f}").format(part.score, part.threshold)
    at = time.strftime("%H:%M:%S", time.localtime(part.time))
    words = tr("part {}").format(part.number), spoken(part.verdict), score, correction_words(part), at
    return "   ".join(filter(None, words))


def _named(part: Part) -> str:
    test = tr("TEST") if part.purpose is Purpose.TEST else ""
    name = part.image if "://" in part.image else PurePath(part.image).name
    return "   ".join(filter(None, (test, tr("part {}").format(part.number), name)))


def _detail(part: Part, live: bool) -> str:
    if not live:
        return tr("Last part: {}").format(spoken(part.verdict))
    return (
        tr("Not inspected")
        if part.score is None
        else tr("Score {:.1f}, limit {:.1f}").format(part.score, part.threshold)
    )
