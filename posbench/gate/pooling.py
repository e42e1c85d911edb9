"""One tagger's scores on several corpora, joined into one test."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from posbench.core.grouping import grouped
from posbench.gate.change import Change, measure_change
from posbench.gate.score import Score
from posbench.gate.tags import moved_most
from posbench.gate.thresholds import Thresholds
from posbench.report.records import Report, Setting
from posbench.stats.counts import Counts
from posbench.summary.wording import counted, distinct, listed


@dataclass(frozen=True, eq=False)
class Pool:
    by_corpus: Sequence[Sequence[Score]]
    """The scores of one metric, with those on the same test text together."""
    limits: Thresholds

    @property
    def scores(self) -> list[Score]:
        return [score for scores in self.by_corpus for score in scores]

    @property
    def setting(self) -> Setting:
        """It lists the corpora. Its other parts are named if the scores agree, else counted."""
        experiments, corpora, trains, conditions, layers = (
            distinct(names) for names in zip(*(s.pair.setting for s in self.scores), strict=True)
        )
        return Setting(
            _named(experiments, "experiment"),
            ", ".join(corpora),
            _named(trains, "training set"),
            _named(conditions, "condition"),
            layers[0],
        )

    @cached_property
    def change(self) -> Change:
        before = _joined([[score.before for score in scores] for scores in self.by_corpus])
        after = _joined([[score.after for score in scores] for scores in self.by_corpus])
        unit = listed(score.new.unit for score in self.scores)
        moved = moved_most(tag for score in self.scores for tag in score.tags)
        return measure_change(before, after, unit, moved)

    @property
    def margin(self) -> float:
        size = sum(max(score.size for score in scores) for scores in self.by_corpus)
        redrawn = any(score.pair.redrawn for score in self.scores)
        return self.limits.margin_at(self.change.base, size, redrawn)


def pools(scores: Sequence[Score], default: Thresholds, head: Report) -> list[Pool]:
    """For each metric, a pool of the corpora under each kind of training, and a pool of all.

    Without the first, conditions that did not change would dilute one that did. Without the
    second, experiments of one corpus each would never meet.
    """
    held = [score for score in scores if not _is_excused(score, default)]
    by_training = grouped(((_kind(s), s.pair.setting._replace(corpus="")), s) for s in held)
    overall = grouped((_kind(score), score) for score in held)
    groups = dict.fromkeys(map(tuple, [*by_training.values(), *overall.values()]))
    checksums = {corpus.name: corpus.checksum for corpus in head.corpora}
    found = (Pool(_by_corpus(group, checksums), default) for group in groups)
    return [pool for pool in found if len(pool.by_corpus) > 1]


def _named(names: Sequence[str], noun: str) -> str:
    return names[0] if len(names) == 1 else counted(len(names), noun)


def _is_excused(score: Score, default: Thresholds) -> bool:
    """A drop that one corpus is allowed must not fail it through the pool."""
    return score.margin > score.margin_under(default) or score.limits.alpha < default.alpha


def _kind(score: Score) -> tuple[object, ...]:
    """What must agree for counts to be joined run by run."""
    return score.metric, score.new.layer, score.new.runs, score.before.runs, score.after.runs


def _by_corpus(scores: Sequence[Score], checksums: Mapping[str, str]) -> list[list[Score]]:
    """A corpus is known by its checksum, since a suite can give it two names."""
    texts = (checksums.get(score.new.corpus, score.new.corpus) for score in scores)
    units = (score.after.total.shape[1] for score in scores)
    keys = zip(texts, units, strict=True)
    return list(grouped(zip(keys, scores, strict=True)).values())


def _joined(by_corpus: Sequence[Sequence[Counts]]) -> Counts:
    """The corpora's units side by side.

    Counts on one corpus are added unit by unit: a document that is tested in five conditions is
    still one piece of evidence. Runs stay aligned, since a seed's luck is the same on all corpora.
    """
    correct = np.hstack([np.sum([each.correct for each in same], axis=0) for same in by_corpus])
    total = np.hstack([np.sum([each.total for each in same], axis=0) for same in by_corpus])
    ratios = (each.test_to_train for same in by_corpus for each in same)
    return Counts(correct, total, max(filter(None, ratios), default=None))
