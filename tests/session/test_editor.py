"""The editor's states, with a worker that works when it is told to and a fit that needs no network."""

from collections import deque
from dataclasses import FrozenInstanceError
from pathlib import Path
from types import SimpleNamespace

import pytest

from ism_desktop.core.errors import Refusal
from ism_desktop.core.recipe import Example, TrainingSet
from ism_desktop.session.messages import Messages
from ism_desktop.session.teach.draft import Draft
from ism_desktop.session.teach.editor import SETTLING_S, Begin, Command, Editor, Propose
from ism_desktop.session.teach.fitter import Fit
from ism_desktop.session.teach.snapshot import EditorState as State
from ism_desktop.session.worker import Job, Worker
from ism_desktop.teaching.training_sets import Pile

SAMPLE = 10
NO_NOTICES = SimpleNamespace(notices=())


def pictures(count, start=0):
    return tuple(
        Example(name=f"{n}.png", sha256=f"{n:064}", path=Path(f"{n}.png"), size=(64, 48))
        for n in range(start, start + count)
    )


def ranked(examples):
    return [SimpleNamespace(example=example, score=int(example.sha256) % 7, flaw="") for example in examples]


class HandWorker(Worker):
    def __init__(self):
        self.jobs = deque()

    def submit(self, work, then, failed=None):
        self.jobs.append(job := Job(work, then, failed or pytest.fail))
        return job

    def work(self):
        for job in self.jobs:
            if job.deliver is None:
                job.run()


class PaperFitter:
    def __init__(self):
        self.fitted, self.holds_memory, self.refusal, self.warnings = [], False, "", []

    def fit(self, training_set, before, progress):
        self.fitted.append(training_set)
        self.holds_memory = True
        if self.refusal:
            raise Refusal(self.refusal)
        return Fit(SimpleNamespace(training_set=training_set), ranked(training_set.good[:SAMPLE]), "", self.warnings)

    def rank_rest(self, progress):
        return ranked(self.fitted[-1].good)

    def forget(self):
        self.holds_memory = False


class Rig:
    def __init__(self, good=SAMPLE):
        self.now, self.worker, self.fitter, self.messages = 0.0, HandWorker(), PaperFitter(), Messages()
        self.draft = Draft("plate", TrainingSet(good=pictures(good)))
        self.editor = Editor(self.draft, self.fitter, self.messages, self.worker, lambda: self.now)
        self.send = self.editor.send
        self.send(Command.SHOW)

    @property
    def shown(self):
        return self.editor.snapshot

    @property
    def message(self):
        message = self.messages.current(NO_NOTICES)
        return message.text if message else ""

    def poll(self, after_s=0.0):
        self.now += after_s
        self.worker.deliver()
        self.editor.poll()
        return self.shown.state

    def settle(self):
        self.poll()
        return self.poll(1.01 * SETTLING_S)

    def finish(self):
        self.worker.work()
        return self.poll()

    def propose(self):
        self.send(Propose(proposal := SimpleNamespace(training_set=self.draft.training_set)))
        return proposal


@pytest.fixture
def rig():
    """With the draft's fit on screen."""
    rig = Rig()
    assert (rig.settle(), rig.finish(), rig.shown.up_to_date) == (State.FITTING, State.READY, True)
    return rig


def test_nothing_is_fitted_until_there_are_enough_good_parts():
    rig = Rig(good=7)
    assert (rig.settle(), rig.fitter.fitted) == (State.TOO_FEW_PARTS, [])
    rig.draft.add(Pile.GOOD, pictures(1, start=7))
    assert (rig.settle(), rig.finish()) == (State.FITTING, State.READY)
    rig.draft.undo()
    assert (rig.poll(), rig.shown.preview) == (State.TOO_FEW_PARTS, None)


def test_good_parts_that_keep_coming_are_fitted_once_when_they_have_settled(rig):
    for number in range(5):
        rig.draft.add(Pile.GOOD, pictures(1, start=100 + number))
        assert (rig.poll(), rig.poll(0.9 * SETTLING_S)) == (State.SETTLING, State.SETTLING)
    assert (rig.shown.preview is not None, rig.shown.up_to_date) == (True, False)
    assert rig.poll(0.2 * SETTLING_S) is State.FITTING
    rig.finish()
    assert [len(each.good) for each in rig.fitter.fitted] == [10, 15]


def test_quick_changes_let_the_fit_under_way_finish_and_are_fitted_together_at_once(rig):
    first = rig.shown.preview
    rig.draft.set_limit(50)
    assert rig.poll() is State.FITTING
    for limit in (60, 70):
        rig.draft.set_limit(limit)
        assert rig.poll() is State.WAITING
    assert (rig.finish(), rig.shown.preview) == (State.FITTING, first)
    assert (rig.finish(), rig.shown.up_to_date) == (State.READY, True)
    assert [each.rule.by_hand for each in rig.fitter.fitted] == [None, 50, 70]


def test_new_good_parts_cancel_the_fit_under_way():
    rig = Rig()
    rig.settle()
    rig.draft.remove(pictures(1))
    assert (rig.poll(), rig.finish(), rig.fitter.fitted) == (State.SETTLING, State.SETTLING, [])


@pytest.mark.parametrize("refusal", ["", "No good."])
@pytest.mark.parametrize(
    "overtake",
    [
        lambda rig: rig.draft.set_limit(50),
        lambda rig: rig.draft.remove(pictures(1)),
        lambda rig: rig.send(Command.HIDE),
        lambda rig: rig.send(Command.INTERRUPT),
        lambda rig: rig.send(Begin(Draft("other", rig.draft.training_set))),
    ],
    ids=["limit", "good parts", "hidden", "interrupted", "another draft"],
)
def test_an_answer_that_was_overtaken_on_its_way_is_discarded(overtake, refusal):
    rig = Rig()
    rig.fitter.refusal, rig.fitter.warnings = refusal, ["Few parts."]
    rig.settle()
    rig.worker.work()
    overtake(rig)
    rig.worker.deliver()
    assert (rig.shown.preview, dict(rig.shown.ranks), rig.message) == (None, {}, "")
    assert rig.shown.state not in (State.READY, State.FAILED)


def test_pictures_beyond_the_sample_are_ranked_afterwards_and_give_way_to_a_change():
    rig = Rig(good=25)
    rig.settle()
    assert (rig.finish(), len(rig.shown.ranks), rig.shown.occupied) == (State.RANKING, SAMPLE, False)
    rig.draft.set_limit(50)
    assert (rig.poll(), rig.worker.jobs[0].cancelled) == (State.WAITING, True)
    assert [rig.finish() for _ in range(3)] == [State.FITTING, State.RANKING, State.READY]
    scores = [rig.shown.ranks[example.sha256].score for example in rig.shown.suspects_first()]
    assert (len(scores), scores) == (25, sorted(scores, reverse=True))


def test_a_cancelled_fit_stays_cancelled_until_a_step_is_chosen(rig):
    rig.draft.set_limit(50)
    rig.poll()
    rig.worker.cancel()
    assert (rig.finish(), rig.settle(), rig.shown.preview) == (State.CANCELLED, State.CANCELLED, None)
    rig.send(Command.EDIT)
    assert (rig.poll(), rig.finish()) == (State.FITTING, State.READY)


def test_cancelling_the_ranking_keeps_the_fit():
    rig = Rig(good=25)
    rig.settle()
    rig.finish()
    rig.worker.cancel()
    assert (rig.finish(), rig.settle(), rig.shown.up_to_date) == (State.READY, State.READY, True)


def test_a_failure_is_explained_and_not_tried_again_until_the_draft_changes(rig):
    rig.fitter.refusal = "No good."
    rig.draft.set_limit(50)
    rig.poll()
    assert (rig.finish(), rig.settle(), rig.shown.preview, rig.message) == (
        State.FAILED,
        State.FAILED,
        None,
        "No good.",
    )
    rig.fitter.refusal = ""
    rig.draft.undo()
    assert (rig.poll(), rig.finish(), rig.message) == (State.FITTING, State.READY, "")


def test_advice_is_given_once_and_goes_when_it_no_longer_holds(rig):
    def refit(*warnings):
        rig.fitter.warnings = warnings
        rig.draft.set_limit(50)
        rig.poll()
        rig.finish()
        return rig.message

    assert refit("Blurred.") == "Blurred."
    rig.messages.acknowledge()
    assert [refit("Blurred."), refit("Glare."), refit()] == ["", "Glare.", ""]


def test_while_hidden_nothing_is_fitted_and_the_memory_is_given_back(rig):
    rig.propose()
    rig.send(Command.HIDE)
    assert (rig.shown.occupied, rig.shown.proposal, rig.shown.preview) == (False, None, None)
    rig.draft.set_limit(50)
    for command in (Command.EDIT, Command.APPROVE, Command.INTERRUPT):
        rig.send(command)
        assert (rig.settle(), rig.finish()) == (State.HIDDEN, State.HIDDEN)
    assert (rig.fitter.holds_memory, len(rig.fitter.fitted)) == (False, 1)
    rig.send(Command.SHOW)
    assert (rig.poll(), rig.finish()) == (State.FITTING, State.READY)


def test_other_work_on_the_worker_comes_first_and_the_memory_goes_back_after_it(rig):
    rig.send(Command.INTERRUPT)
    rig.worker.submit(lambda _: None, lambda _: None)
    assert (rig.settle(), rig.shown.occupied) == (State.SETTLING, True)
    rig.send(Command.HIDE)
    assert (rig.finish(), rig.fitter.holds_memory) == (State.HIDDEN, True)
    assert (rig.finish(), rig.fitter.holds_memory) == (State.HIDDEN, False)


def test_a_proposal_pauses_the_fit_and_lapses_the_moment_the_draft_changes(rig):
    proposal = rig.propose()
    rig.send(Command.APPROVE)
    assert (rig.settle(), rig.shown.proposal, len(rig.worker.jobs)) == (State.APPROVING, proposal, 0)
    rig.draft.set_limit(50)
    assert rig.shown.proposal is None
    assert (rig.settle(), rig.finish()) == (State.FITTING, State.READY)


def test_another_recipe_s_draft_shows_nothing_of_the_last(rig):
    rig.send(Begin(Draft("cap", TrainingSet(good=pictures(9, start=50)), Path("cap"))))
    assert (rig.shown.preview, dict(rig.shown.ranks), rig.editor.draft.name) == (None, {}, "cap")
    assert (rig.settle(), rig.finish(), len(rig.shown.ranks)) == (State.FITTING, State.READY, 9)


def test_a_snapshot_never_changes(rig):
    before = rig.shown
    rig.draft.add(Pile.GOOD, pictures(3, start=100))
    rig.settle()
    assert (rig.finish(), rig.finish(), len(rig.shown.ranks)) == (State.RANKING, State.READY, 13)
    assert (before.state, len(before.ranks), before.up_to_date) == (State.READY, 10, True)
    with pytest.raises(FrozenInstanceError):
        before.preview = None
    with pytest.raises(TypeError):
        before.ranks["new"] = None
