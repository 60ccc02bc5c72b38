"""The teaching editor: a state machine that keeps a fit of the draft up to date in the background."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from types import MappingProxyType
from typing import Any, TypeVar

from ism_desktop.core.progress import Progress
from ism_desktop.session.messages import Messages
from ism_desktop.session.teach.draft import Draft
from ism_desktop.session.teach.fitter import Fit, Fitter
from ism_desktop.session.teach.snapshot import EditorSnapshot, EditorState
from ism_desktop.session.worker import Job, Worker
from ism_desktop.teaching.service import Proposal
from ism_desktop.teaching.teacher import Ranked
from ism_desktop.teaching.training_sets import good_key

SETTLING_S = 0.6
_PAUSED = EditorState.HIDDEN, EditorState.APPROVING
T = TypeVar("T")


class Command(Enum):
    SHOW = auto()
    """Teach has come on screen."""
    HIDE = auto()
    EDIT = auto()
    """One of the steps was chosen. A fit that failed or was cancelled begins again."""
    APPROVE = auto()
    """The proposal has come on screen."""
    INTERRUPT = auto()
    """The sender is about to use the teaching worker. The fit begins again afterwards."""
    RELEASE = auto()
    """The same, and teaching's memory and the proposal are given up."""


@dataclass(frozen=True)
class Begin:
    """Go on with another draft."""

    draft: Draft


@dataclass(frozen=True)
class Propose:
    """None withdraws the proposal."""

    proposal: Proposal | None


class Editor:
    """Commands come in through `send`, changes to the draft are noticed in `poll`, and `snapshot` shows the outcome."""

    def __init__(
        self, draft: Draft, fitter: Fitter, messages: Messages, teaching: Worker, clock: Callable[[], float]
    ) -> None:
        self._draft, self._fitter, self._messages, self._teaching = draft, fitter, messages, teaching
        self._clock, self._changed_at = clock, clock()
        self._now = EditorSnapshot(EditorState.HIDDEN, draft.training_set)
        self._job: Job | None = None
        self._generation = 0
        """An answer counts only if this has not changed since it was asked for."""
        self._advised: Sequence[str] = ()

    @property
    def draft(self) -> Draft:
        return self._draft

    @property
    def snapshot(self) -> EditorSnapshot:
        """True to the draft even between two polls, so that an outdated proposal can never be saved."""
        training_set, proposal = self._draft.training_set, self._now.proposal
        return replace(
            self._now,
            training_set=training_set,
            occupied=any(job is not self._job and not job.cancelled for job in self._teaching.jobs),
            proposal=proposal if proposal and proposal.training_set is training_set else None,
        )

    def send(self, command: Command | Begin | Propose) -> None:
        match command, self._now.state:
            case Command.SHOW, EditorState.HIDDEN:
                self._set(state=EditorState.SETTLING)
            case Command.HIDE, _:
                self._release()
                self._set(state=EditorState.HIDDEN)
            case Command.EDIT, EditorState.APPROVING | EditorState.FAILED | EditorState.CANCELLED:
                self._set(state=EditorState.SETTLING)
            case Command.APPROVE, state if state not in _PAUSED:
                self._interrupt()
                self._set(state=EditorState.APPROVING)
            case Command.INTERRUPT, _:
                self._interrupt()
            case Command.RELEASE, _:
                self._release()
            case Begin(draft), _:
                self._begin(draft)
            case Propose(proposal), _:
                self._set(proposal=proposal)

    def poll(self) -> None:
        self._notice_change()
        now, free = self.snapshot, not self._teaching.jobs
        match now.state:
            case EditorState.HIDDEN if free:
                self._forget()
            case EditorState.APPROVING if now.proposal is None:
                self._set(state=EditorState.SETTLING)
            case EditorState.SETTLING | EditorState.WAITING if not now.can_teach:
                self._set(state=EditorState.TOO_FEW_PARTS, preview=None)
            case EditorState.SETTLING if free and self._clock() - self._changed_at >= SETTLING_S:
                self._fit()
            case EditorState.WAITING if free:
                self._fit()
            case EditorState.FITTING | EditorState.RANKING if self._job not in self._teaching.jobs:
                # The job has ended without a result, as when the user cancels it.
                if now.up_to_date:
                    self._set(state=EditorState.READY)
                else:
                    self._set(state=EditorState.CANCELLED, preview=None)

    def _set(self, **fields: Any) -> None:
        self._now = replace(self._now, **fields)

    def _notice_change(self) -> None:
        old, new, state = self._now.training_set, self._draft.training_set, self._now.state
        if new is old:
            return
        self._set(training_set=new)
        self._changed_at = self._clock()
        if state in _PAUSED:
            return
        if state is EditorState.SETTLING or good_key(new) != good_key(old):
            self._interrupt()
            return
        # A fit under way goes on, because the next one reuses its slow half.
        if state is EditorState.RANKING and self._job:
            self._job.cancelled = True
        self._generation += 1
        self._set(state=EditorState.WAITING)

    def _interrupt(self) -> None:
        self._generation += 1
        if self._job:
            self._job.cancelled = True
        if self._now.state not in _PAUSED:
            self._set(state=EditorState.SETTLING)

    def _release(self) -> None:
        self._interrupt()
        self._messages.withdraw(self._advised)
        self._set(proposal=None)  # Corrections made elsewhere would outdate its comparison.
        if not self.snapshot.occupied:
            self._forget()

    def _forget(self) -> None:
        if self._fitter.holds_memory:
            self._set(preview=None)
            self._job = self._teaching.submit(lambda _: self._fitter.forget(), lambda _: None)

    def _begin(self, draft: Draft) -> None:
        self._interrupt()
        self._advise(())
        if draft.recipe is None or draft.recipe != self._draft.recipe:
            self._set(preview=None, ranks=MappingProxyType({}))
        self._draft = draft
        self._set(effect="", proposal=None)

    def _ask(
        self,
        state: EditorState,
        work: Callable[[Progress], T],
        then: Callable[[T], None],
        failed: Callable[[str], None],
    ) -> None:
        generation = self._generation

        def unless_late(take: Callable[[Any], None], answer: object) -> None:
            self._notice_change()
            if generation == self._generation:
                take(answer)

        self._set(state=state)
        self._job = self._teaching.submit(work, partial(unless_late, then), partial(unless_late, failed))

    def _fit(self) -> None:
        work = partial(self._fitter.fit, self._now.training_set, self._now.preview)
        self._ask(EditorState.FITTING, work, self._fitted, self._failed)

    def _fitted(self, fit: Fit) -> None:
        self._set(preview=fit.taught, previewed=self._now.training_set, effect=fit.effect)
        self._advise(fit.warnings)
        self._ranked(fit.ranking)
        used = fit.taught.training_set
        if any(example.sha256 not in self._now.ranks for example in used.good + used.unsorted):
            self._ask(EditorState.RANKING, self._fitter.rank_rest, self._ranked, self._messages.fail)

    def _ranked(self, ranking: Sequence[Ranked]) -> None:
        ranks = {**self._now.ranks, **{ranked.example.sha256: ranked for ranked in ranking}}
        self._set(state=EditorState.READY, ranks=MappingProxyType(ranks))

    def _failed(self, reason: str) -> None:
        self._set(state=EditorState.FAILED, preview=None)
        self._advise(())  # So that the same reason is given again after another try.
        self._advise([reason])

    def _advise(self, notes: Sequence[str]) -> None:
        """Advice is given once, not again after each click, and goes when it no longer holds."""
        self._messages.withdraw([note for note in self._advised if note not in notes])
        self._messages.warn([note for note in notes if note not in self._advised])
        self._advised = notes
