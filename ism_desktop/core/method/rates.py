"""Error rates with upper bounds, counted by distinct parts."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy

from ism_desktop.core.records import Array

_CONFIDENCE = 0.95


@dataclass(frozen=True)
class ErrorRate:
    wrong: int
    parts: int

    def __post_init__(self) -> None:
        if not 0 <= self.wrong <= self.parts:
            raise ValueError("an error count must lie between 0 and the number of parts")

    @classmethod
    def count(cls, wrong: Array, parts: Array) -> Self:
        """A part counts as wrong if any of its pictures is."""
        return cls(len(np.unique(parts[wrong])), len(np.unique(parts)))

    @property
    def expected(self) -> float:
        """Half an error is added, since none in a small sample does not mean none at all."""
        return (self.wrong + 0.5) / (self.parts + 1)

    @property
    def bound(self) -> float:
        """The one-sided 95% Clopper-Pearson bound."""
        return _bound(self.wrong, self.parts)

    def tightened(self) -> tuple[int, float]:
        """How many more parts, at the same rate, would halve the bound's lead over the rate; and the bound then."""
        share = self.wrong / self.parts
        goal, parts = (self.bound + share) / 2, self.parts
        while _bound(share * parts, parts) > goal:
            parts += math.ceil(self.parts / 10)
        return parts - self.parts, _bound(share * parts, parts)

    def __str__(self) -> str:
        if not self.parts:
            return "not known yet"
        counted = f"{self.wrong} of {self.parts} parts"
        return f"about {percent(self.expected)}, could be up to {percent(self.bound)} ({counted})"


def _bound(wrong: float, parts: int) -> float:
    return 1.0 if wrong >= parts else float(scipy.special.betaincinv(wrong + 1, parts - wrong, _CONFIDENCE))


def percent(share: float) -> str:
    return f"{share:.{0 if share >= 0.1 else 1 if share >= 0.001 else 2}%}"


def placements(good: Array, defects: Array) -> Array:
    """For each defect, the share of good scores below its own, with ties as halves. The mean is the AUROC."""
    ranked = np.sort(good)
    below = np.searchsorted(ranked, defects, "left") + np.searchsorted(ranked, defects, "right")
    shares: Array = below / (2 * len(good))
    return shares


def auroc(good: Array, defects: Array) -> float:
    return float(placements(good, defects).mean())
