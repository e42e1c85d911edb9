"""What the gate looks at, and how large a drop it lets through."""

import math
from typing import Annotated, Self

from pydantic import Field

from posbench.core.options import Names, Options
from posbench.gate import defaults

Points = Annotated[float, Field(ge=0, le=100)]


class Thresholds(Options):
    metrics: Names = ()
    """None named means `token`, or an experiment's first metric if it has no `token`."""
    margin: Points | None = None
    """A significant drop of more points than this fails."""
    max_drop: Points | None = None
    """A drop of more points than this fails, significant or not. It replaces `large_drop_at`."""
    alpha: float = Field(defaults.ALPHA, gt=0, lt=1)

    def margin_at(self, score: float, size: float, redrawn: bool) -> float:
        """The margin as set, or a default that suits a score on `size` items.

        Near 100%, half a point is a large share of the errors. A model that is trained afresh
        moves by more than that through luck alone, if it makes many errors or the test is small.
        """
        if self.margin is not None:
            return self.margin
        errors = 100 * (1 - score)
        margin = min(defaults.MARGIN, defaults.MOST_MARGIN * errors)
        if redrawn:
            standard_error = 100 * math.sqrt(score * (1 - score) / size)
            luck = defaults.STANDARD_ERRORS_IF_REDRAWN * standard_error
            margin = max(margin, defaults.LEAST_MARGIN_IF_REDRAWN * errors, luck)
        return round(margin, 2)

    def large_drop_at(self, score: float) -> float:
        """The points beyond which a drop needs no agreement between documents to fail."""
        errors = 100 * (1 - score)
        # Having few errors must not hold a tagger to less than the margin that was set for it.
        most = max(defaults.MOST_LARGE_DROP * errors, self.margin or 0)
        return round(max(min(defaults.LARGE_DROP, most), defaults.LEAST_LARGE_DROP * errors), 2)

    def overridden(self, by: "Thresholds") -> Self:
        """These thresholds, except for those that `by` was explicitly given."""
        return self.model_copy(update=by.model_dump(exclude_unset=True))


class Policy(Options):
    default: Thresholds
    corpora: dict[str, Thresholds]
    taggers: Names
    """None named means all."""
    max_slowdown: Annotated[float, Field(ge=1, allow_inf_nan=False)] | None = None
    """A tagger fails if it takes more than this many times as long to tag."""

    def thresholds(self, corpus: str) -> Thresholds:
        own = self.corpora.get(corpus)
        return self.default if own is None else self.default.overridden(own)

    def gates(self, tagger: str) -> bool:
        return not self.taggers or tagger in self.taggers
