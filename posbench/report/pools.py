"""Which of an experiment's settings may be averaged together."""

from collections.abc import Collection

from posbench.core.grouping import grouped
from posbench.report.records import Pool, Setting


def train_varies(settings: Collection[Setting]) -> bool:
    """Whether some test corpus has several training sets, as in a train-by-test matrix."""
    return len({(s.corpus, s.train) for s in settings}) > len({s.corpus for s in settings})


def pools_of(settings: Collection[Setting]) -> dict[Pool, list[Setting]]:
    """The settings that differ only in their test corpus and its own training data."""
    matrix = train_varies(settings)
    pools = grouped(
        (Pool(s.experiment, s.train * matrix, s.condition, s.layer), s) for s in settings
    )
    return {pool: each for pool, each in pools.items() if len(each) > 1}
