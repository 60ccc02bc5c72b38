"""Steps 2 and 4: the good parts, and the defects."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path, PurePosixPath

from ism_desktop.core.i18n import tr
from ism_desktop.core.imaging.drift import Flaw
from ism_desktop.core.method.folds import LEAST_PARTS
from ism_desktop.core.recipe import Example
from ism_desktop.core.records import Spot, passes
from ism_desktop.session.session import Session
from ism_desktop.teaching.training_sets import Pile
from ism_desktop.ui.choosers import FILES, FOLDER, choose
from ism_desktop.ui.controls import Action, Button, Field, toggle
from ism_desktop.ui.layout import boxed, column, even, stack
from ism_desktop.ui.teach.step import Step
from ism_desktop.ui.teach.viewer import Viewer
from ism_desktop.ui.thumbnails import Caption, ThumbnailGrid


class _PileStep(Step):
    def __init__(self, session: Session, viewer: Viewer, pile: Pile) -> None:
        super().__init__(session, viewer)
        self._pile, camera = pile, session.camera
        self.add_button = Button(tr("Add pictures"))
        self.add_button.offer(self._ways_to_add)
        self.camera_button = toggle(tr("Live picture"), self._turn_camera, key="V")
        self.many_button = toggle(
            tr("Select several"), lambda: self.grid.select_many(self.many_button.isChecked()), key="M"
        )
        self.grid = ThumbnailGrid(self.title(), session.workers.pictures, self._caption)
        self.grid.clicked.connect(lambda: camera.turn(False))
        self.good_button = Button(tr("Good"), partial(self._label, Pile.GOOD), "G")
        self.defect_button = Button(tr("Defect"), partial(self._label, Pile.BAD), "D")
        self.remove_button = Button(tr("Remove"), partial(self._label, None), "Del")
        self.capture_button = Button(tr("Capture"), partial(camera.capture, pile), "Space", "primary")
        self.collect_button = toggle(tr("Capture each triggered part"), self._collect)
        labelling = boxed(even(self.good_button, self.defect_button, self.remove_button))
        self._below = stack(labelling, boxed(even(self.capture_button, self.collect_button)))
        self._below.setFixedHeight(self.good_button.height())
        self._rows = column(even(self.add_button, self.camera_button, self.many_button), (self.grid, 1), self._below)
        self.setLayout(self._rows)

    def enter(self) -> None:
        if self.session.camera.on:
            self._start_collecting()

    def _caption(self, example: Example) -> Caption:
        raise NotImplementedError

    def _show(self, examples: tuple[Example, ...]) -> str:
        camera = self.session.camera
        self.grid.show_examples(examples)
        if self._is_refitted():
            self.grid.viewport().update()
        self.camera_button.setChecked(camera.on)
        self._below.setCurrentIndex(camera.on)
        self.collect_button.setVisible(camera.triggered)
        self.collect_button.setChecked(camera.collecting is not None)
        for needs_picture in (self.good_button, self.defect_button, self.remove_button):
            needs_picture.setEnabled(bool(examples))
        if not camera.on:
            self.viewer.show_example(self.grid.current)
            return ""
        self.viewer.show_live()
        if camera.triggered and camera.collecting:
            return tr("Pass the parts one by one. Each is captured as it triggers.")
        return tr("Put one part after another in view, and press Capture for each.")

    def _is_refitted(self) -> bool:
        editor = self.editor.snapshot
        fit = editor.preview, editor.ranks
        refitted, self._fit = any(new is not old for new, old in zip(fit, self._fit, strict=True)), fit
        return refitted

    _fit: tuple[object, object] = None, None

    def _ways_to_add(self) -> Iterator[tuple[str, Action]]:
        ways = [(tr("A folder"), FOLDER, self._pile), (tr("Files"), FILES, self._pile)]
        ways += [(tr("An unsorted folder, mostly good"), FOLDER, Pile.UNSORTED)] if self._pile is Pile.GOOD else []
        for text, mode, pile in ways:
            yield f"{text}…", partial(choose, self, self.title(), mode, partial(self._add, pile))

    def _add(self, pile: Pile, paths: list[Path]) -> None:
        self.session.camera.turn(False)
        self.session.drafts.add_files(pile, paths)

    def _turn_camera(self) -> None:
        self.session.camera.turn(not self.session.camera.on)
        self._start_collecting()

    def _start_collecting(self) -> None:
        # A running line's parts may be of either kind, so there it has to be asked for.
        self.session.camera.collecting = (
            self._pile if self.session.camera.on and not self.session.station.running else None
        )

    def _collect(self) -> None:
        self.session.camera.collecting = None if self.session.camera.collecting else self._pile

    def _label(self, pile: Pile | None) -> None:
        if chosen := self.grid.chosen:
            self.grid.keeps_current = False
            if pile:
                self.draft.add(pile, chosen)
            else:
                self.draft.remove(chosen)


class GoodStep(_PileStep):
    def __init__(self, session: Session, viewer: Viewer) -> None:
        super().__init__(session, viewer, Pile.GOOD)
        self.accept_button = Button(
            tr("Accept the rest as good"), lambda: self.draft.add(Pile.GOOD, self.draft.training_set.unsorted), "A"
        )
        self._rows.addWidget(self.accept_button)
        self._unsorted: tuple[object, set[str]] = None, set()
        self._sorted: tuple[object, tuple[Example, ...]] = None, ()

    def title(self) -> str:
        return tr("Good parts")

    def title_suffix(self) -> str:
        return f" ({len(self.draft.training_set.good)})"

    def refresh(self) -> str:
        training_set = self.draft.training_set
        editor = self.editor.snapshot
        if (key := (training_set.good, training_set.unsorted, editor.ranks)) != self._sorted[0]:
            self._sorted = key, editor.suspects_first()
        if training_set.unsorted is not self._unsorted[0]:
            self._unsorted = training_set.unsorted, {example.sha256 for example in training_set.unsorted}
        for for_unsorted in (self.accept_button, self.good_button):
            for_unsorted.setVisible(bool(training_set.unsorted))
        if capturing := self._show(self._sorted[1]):
            return capturing
        if training_set.unsorted:
            text = tr("Unsorted: {}. The most suspicious come first. Mark the defects, then accept the rest as good.")
            return text.format(len(training_set.unsorted))
        if not editor.can_teach:
            return tr("Add pictures of good parts, or drop them here: at least {}, and 50 or more if you can.").format(
                LEAST_PARTS
            )
        return tr("The most suspicious come first. Check that they are good, then go on, or press Check and save.")

    def _caption(self, example: Example) -> Caption:
        editor = self.editor.snapshot
        ranked, preview = editor.ranks.get(example.sha256), editor.preview
        unsure = "? " * (example.sha256 in self._unsorted[1])
        if ranked is None:
            return Caption(unsure + PurePosixPath(example.name).name)
        flaws = {Flaw.BLUR: tr("blurred"), Flaw.GLARE: tr("glare"), Flaw.FOREIGN: tr("other")}
        over = preview is not None and not passes(ranked.score, preview.inspector.limit)
        return Caption(unsure + flaws.get(ranked.flaw, f"{ranked.score:.0f}"), bool(ranked.flaw) or over)


class DefectsStep(_PileStep):
    def __init__(self, session: Session, viewer: Viewer) -> None:
        super().__init__(session, viewer, Pile.BAD)
        self.defect_button.hide()
        self._named: list[Example] = []
        self.name = Field(tr("Defect name"), lambda name: self.draft.name_defects(self._named, name))
        self._rows.insertWidget(2, self.name)

    def title(self) -> str:
        return tr("Defects")

    def title_suffix(self) -> str:
        return f" ({len(self.draft.training_set.bad)})"

    def refresh(self) -> str:
        capturing, current = self._show(self.draft.training_set.bad), self.grid.current
        self._named = self._named if self.name.hasFocus() else self.grid.chosen
        self.name.setEnabled(current is not None)
        self.name.follow(current.defect if current else "")
        if not current:
            return capturing or tr(
                "Add a few pictures of defective parts; five is a good start. This step is optional."
            )
        return capturing or " ".join(
            [tr("Click the middle of each defect, and again to remove the mark."), self.editor.snapshot.effect]
        )

    def click(self, spot: Spot, reach_px: float) -> None:
        if (example := self.grid.current) and example.sha256 == self.viewer.pictured:
            self.draft.click(example, spot, reach_px)

    def _caption(self, example: Example) -> Caption:
        preview = self.editor.snapshot.preview
        missed = preview is not None and any(example.sha256 == each.sha256 for each in preview.missed)
        return Caption(f"◎{len(example.clicks)} {example.defect}" if example.clicks else tr("no mark"), missed)
