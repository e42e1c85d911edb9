"""A score that both reports have, with all that it takes to judge it."""

from dataclasses import dataclass
from functools import cached_property

from posbench.gate.change import Change, measure_change
from posbench.gate.pairing import Pair
from posbench.gate.tags import TagChange, moved_most, tag_changes
from posbench.gate.thresholds import Thresholds
from posbench.report.records import Cell
from posbench.scoring.counting import counts_of
from posbench.stats.counts import Counts


@dataclass(frozen=True, eq=False)
class Score:
    pair: Pair
    new: Cell
    metric: str
    limits: Thresholds

    @cached_property
    def before(self) -> Counts:
        return counts_of(self.pair.old, self.metric)

    @cached_property
    def after(self) -> Counts:
        return counts_of(self.new, self.metric)

    @cached_property
    def tags(self) -> list[TagChange]:
        return tag_changes(self.pair.old, self.before.runs, self.new, self.after.runs)

    @cached_property
    def change(self) -> Change:
        return measure_change(self.before, self.after, self.new.unit, moved_most(self.tags))

    @property
    def size(self) -> float:
        """The tokens, or whatever else the metric counts, in one run."""
        return int(self.before.total.sum()) / self.before.runs

    def margin_under(self, limits: Thresholds) -> float:
        return limits.margin_at(self.change.base, self.size, self.pair.redrawn)

    @property
    def margin(self) -> float:
        return self.margin_under(self.limits)
