"""The teaching editor's states, and what the Teach screen sees of it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from ism_desktop.core.method.folds import LEAST_PARTS
from ism_desktop.core.recipe import Example, TrainingSet
from ism_desktop.teaching.service import Proposal
from ism_desktop.teaching.teacher import Ranked, Taught

_FEW_UNSCORED = 100


class EditorState(StrEnum):
    HIDDEN = auto()
    """Teach is not on screen. Nothing is fitted, and teaching's memory is given back."""
    TOO_FEW_PARTS = auto()
    SETTLING = auto()
    """A slow fit is due, once the draft has been left alone for a moment."""
    WAITING = auto()
    """A quick fit is due, once the worker is free."""
    FITTING = auto()
    RANKING = auto()
    """The fit is on screen, and the pictures that it did not score are being scored."""
    READY = auto()
    FAILED = auto()
    CANCELLED = auto()
    APPROVING = auto()
    """A proposal is on screen in place of the draft's fit."""


@dataclass(frozen=True, eq=False)
class EditorSnapshot:
    state: EditorState
    training_set: TrainingSet
    """The draft's."""
    occupied: bool = False
    """A recipe is being taught, saved or opened, so the draft must not change."""
    preview: Taught | None = None
    """The latest fit, which stays on screen until the next one comes."""
    previewed: TrainingSet | None = None
    """What `preview` was fitted on."""
    effect: str = ""
    """What the last click changed."""
    ranks: Mapping[str, Ranked] = field(default_factory=dict)
    """By the picture's hash."""
    proposal: Proposal | None = None
    """Only ever of the draft as it now is."""

    @property
    def can_teach(self) -> bool:
        return len(self.training_set.good) + len(self.training_set.unsorted) >= LEAST_PARTS

    @property
    def up_to_date(self) -> bool:
        return self.preview is not None and self.previewed is self.training_set

    def suspects_first(self) -> tuple[Example, ...]:
        """The unsorted and then the good pictures, each with the most suspicious first."""
        piles = self.training_set.unsorted, self.training_set.good
        # A few that are not scored yet were just added, and their owner looks for them at the top.
        just_added = sum(map(len, piles)) - len(self.ranks) < _FEW_UNSCORED

        def suspicion(example: Example) -> tuple[bool, float]:
            if ranked := self.ranks.get(example.sha256):
                return bool(ranked.flaw), ranked.score
            return just_added, math.inf if just_added else 0

        return tuple(example for pile in piles for example in sorted(pile, key=suspicion)[::-1])
