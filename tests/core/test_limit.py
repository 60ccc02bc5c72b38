import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ism_desktop.core.method.limit import SPREAD, LimitRule, limit_for_rate, rate_at_limit
from ism_desktop.core.method.rates import ErrorRate, placements
from ism_desktop.core.records import TYPICAL_SCORE, Verdict, judge, passes
from ism_desktop.evaluation.outcomes import Evaluation, Outcomes

NO_DEFECTS = np.array([])


def good_scores(seed, count):
    """Scores are maxima over cells, so their tail is Gumbel's."""
    return TYPICAL_SCORE + SPREAD * (np.random.default_rng(seed).gumbel(size=count) - 0.367) / 1.38


@pytest.mark.parametrize(("score", "limit"), [(math.nan, 30), (10, math.nan), (-math.inf, 30), (10, math.inf)])
def test_a_score_or_limit_that_is_no_number_is_a_fault(score, limit):
    assert judge(score, limit) is Verdict.FAULT
    assert not passes(score, limit)


def test_many_scores_pass_just_as_each_would_alone():
    scores = np.array([29.99, 30, math.nan, math.inf, -math.inf])
    assert passes(scores, 30).tolist() == [True, False, False, False, False]
    assert [bool(~passes(score, 30)) for score in scores.tolist()] == [False, True, True, True, True]
    assert passes(np.full(3, 25.0), np.array([20, 30, math.nan])).tolist() == [False, True, False]


def test_an_evaluation_counts_a_score_that_is_no_number_as_a_reject():
    outcomes = Outcomes([], np.array([10, math.nan, math.inf]), np.arange(3), {})
    result = Evaluation(30, outcomes, outcomes)
    assert (result.false_rejects.wrong, result.escapes.wrong) == result.wrong_pictures == (2, 1)


def test_the_limit_itself_is_rejected():
    assert (judge(29.99, 30), judge(30, 30)) == (Verdict.OK, Verdict.NG)


@given(st.integers(0, 1000), st.integers(8, 300), st.floats(1e-5, 0.3))
def test_rate_and_limit_are_inverses(seed, count, rate):
    scores = good_scores(seed, count)
    assert rate_at_limit(scores, limit_for_rate(scores, rate)) == pytest.approx(rate)


@pytest.mark.parametrize(("count", "rate"), [(200, 0.05), (200, 0.01), (40, 0.005)])
def test_a_stated_rate_is_kept_on_average(count, rate):
    new = good_scores(10_000, 100_000)
    limits = [LimitRule(rate).limit(good_scores(seed, count), count, NO_DEFECTS) for seed in range(300)]
    assert 0.4 * rate < np.mean([(new >= limit).mean() for limit in limits]) < 1.15 * rate


@pytest.mark.parametrize("count", [10, 40, 200])
def test_the_stated_bound_holds_19_times_in_20(count):
    new, held = good_scores(10_000, 100_000), []
    for seed in range(400):
        scores = good_scores(seed, count)
        limit = LimitRule().limit(scores, count, NO_DEFECTS)
        held.append((new >= limit).mean() <= ErrorRate.count(scores >= limit, np.arange(count)).bound)
    assert np.mean(held) >= 0.95


@pytest.mark.parametrize("rule", [LimitRule(), LimitRule(false_rejects=0.005)])
def test_a_defect_among_the_good_scores_does_not_lift_the_limit_over_it(rule):
    scores = np.append(good_scores(0, 20), 90)
    assert rule.limit(scores, 21, NO_DEFECTS) < 55


def test_defects_that_stand_clear_give_the_good_parts_more_room():
    scores = np.append(good_scores(0, 196).clip(max=30), [50] * 5)
    near, plain, far = (LimitRule().limit(scores, 200, np.array(d)) for d in ([25, 60, 70], [], [60, 70, 80]))
    assert near == plain < far


def test_bounds_count_parts_and_not_pictures():
    rate = ErrorRate.count(np.arange(600) < 3, np.arange(600) // 10)
    assert (rate.wrong, rate.parts) == (1, 60)
    assert rate.bound == pytest.approx(0.0766, abs=1e-4)
    assert ErrorRate(0, 6).bound == pytest.approx(1 - 0.05 ** (1 / 6))
    assert str(ErrorRate(0, 0)) == "not known yet"


def test_the_advice_on_more_parts_is_right():
    more, bound = ErrorRate(0, 60).tightened()
    assert ErrorRate(0, 60 + more).bound == pytest.approx(bound)
    assert bound <= ErrorRate(0, 60).bound / 2 < ErrorRate(0, 60 + more - 6).bound


def test_placements_count_ties_as_halves():
    assert placements(np.array([1, 2, 3, 4]), np.array([0, 2, np.inf])).tolist() == [0, 0.375, 1]
