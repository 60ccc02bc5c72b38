"""The reject limit, from the scores of pictures that were left out of the fit."""

import math
from dataclasses import dataclass

import numpy as np

from ism_desktop.core.records import TYPICAL_SCORE, Array, passes

SPREAD = 5.0
"""Scores are scaled so that 84% of good parts lie below `TYPICAL_SCORE + SPREAD`."""
FAR_OFF = TYPICAL_SCORE + 7 * SPREAD
"""A good picture that scores above this is probably not good."""

_DEFAULT_RATE = 0.02
_LOWEST_SPREADS, _HIGHEST_SPREADS = 2.3, 3.5
_LEAST_DEFECTS_TO_INFORM = 3


@dataclass(frozen=True)
class LimitRule:
    """How the user wants the limit set: by a share of good parts rejected, by hand, or, with neither, for them."""

    false_rejects: float | None = None
    by_hand: float | None = None

    def __post_init__(self) -> None:
        if self.false_rejects is not None and not 0 < self.false_rejects < 1:
            raise ValueError("the false-reject rate must lie between 0% and 100%")
        if self.by_hand is not None and not TYPICAL_SCORE < self.by_hand <= 1000:
            raise ValueError(
                f"the limit must be above {TYPICAL_SCORE:g}, a typical good part's score, and 1000 at most"
            )

    def limit(self, good: Array, parts: int, defects: Array) -> float:
        """`good` and `defects` are left-out scores, and `parts` counts the distinct good parts."""
        if self.by_hand is not None:
            return self.by_hand
        if self.false_rejects is not None:
            return max(limit_for_rate(good, self.false_rejects), TYPICAL_SCORE + 0.1)
        # The good scores' own tail sets the limit. The bounds keep a few odd pictures from blinding the recipe, and a
        # few lucky ones from making it nervous, which is likelier when there are few parts.
        lowest = TYPICAL_SCORE + _LOWEST_SPREADS * SPREAD * (1 + 8 / parts)
        highest = max(lowest, TYPICAL_SCORE + _HIGHEST_SPREADS * SPREAD)
        limit = float(np.clip(np.quantile(good, 1 - _DEFAULT_RATE), lowest, highest))
        if len(defects) < _LEAST_DEFECTS_TO_INFORM:
            return limit
        # Where all the defects stand clear, move into the gap, but only a little, for the kinds that were not taught.
        return float(np.clip((limit + defects.min()) / 2, limit, limit + SPREAD / 4))


def limit_for_rate(good: Array, rate: float) -> float:
    """The limit that rejects this share of new good parts."""
    scores, log_rates = _tail(good)
    return float(np.interp(-math.log(rate), -log_rates, scores))


def rate_at_limit(good: Array, limit: float) -> float:
    """The inverse of `limit_for_rate`."""
    scores, log_rates = _tail(good)
    return math.exp(np.interp(limit, scores, log_rates))


def _tail(good: Array) -> tuple[Array, Array]:
    """Rising scores, and the logarithm of the chance that a new good part scores higher.

    A new part beats the k-th highest of n scores with chance k / (n + 1). Past the highest, the tail is exponential.
    """
    scores = np.sort(good[passes(good, FAR_OFF)])
    log_rates = np.log(np.arange(len(scores), 0, -1) / (len(scores) + 1))
    return np.append(scores, scores[-1] + 200 * SPREAD), np.append(log_rates, log_rates[-1] - 200)
