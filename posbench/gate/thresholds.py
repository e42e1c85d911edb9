"""What the gate looks at, and how large a drop it lets through."""

from typing import Annotated, Self

from pydantic import Field

from posbench.core.options import Options
from posbench.experiments.base import Names
from posbench.gate.defaults import ALPHA, MARGIN, MARGIN_PER_ERROR, MAX_DROP

Points = Annotated[float, Field(ge=0, le=100)]


class Thresholds(Options):
    metrics: Names = ()
    """None named means `token`, or an experiment's first metric if it has no `token`."""
    margin: Points | None = None
    """A significant drop of more points than this fails."""
    max_drop: Points = MAX_DROP
    """A drop of more points than this fails, significant or not."""
    alpha: float = Field(ALPHA, gt=0, lt=1)

    def margin_at(self, score: float, redrawn: bool) -> float:
        """The margin as set. A redrawn model's default grows with its errors, as its noise does."""
        if self.margin is not None:
            return self.margin
        return max(MARGIN, round(MARGIN_PER_ERROR * 100 * (1 - score), 2)) if redrawn else MARGIN

    def overridden(self, by: "Thresholds") -> Self:
        """These thresholds, except for those that `by` was explicitly given."""
        return self.model_copy(update=by.model_dump(exclude_unset=True))


class Policy(Options):
    default: Thresholds
    corpora: dict[str, Thresholds]
    taggers: Names
    """None named means all."""

    def thresholds(self, corpus: str) -> Thresholds:
        own = self.corpora.get(corpus)
        return self.default if own is None else self.default.overridden(own)

    def gates(self, tagger: str) -> bool:
        return not self.taggers or tagger in self.taggers
