"""The checks of one tagger's scores: each on its own corpus, and all corpora together."""

from collections.abc import Iterator, Sequence

from posbench.core.grouping import grouped
from posbench.gate import rules
from posbench.gate.check import Check, Status
from posbench.gate.pairing import Pair, obstacles
from posbench.gate.pooling import Pool, pools
from posbench.gate.score import Score
from posbench.gate.tags import TagChange, lost_tags
from posbench.gate.thresholds import Policy
from posbench.report.records import Cell, Report
from posbench.stats.holm import holm
from posbench.stats.proportions import lower_p
from posbench.summary.wording import listed

_NEW_BASE = "If you meant that, or have upgraded posbench, make the head report the new base."
# Pools are a second chance to fail, so they get less of alpha: both stay under it together.
_POOLS_SHARE_OF_ALPHA = 0.5


def check_accuracy(
    pairs: Sequence[Pair], base: Report, head: Report, policy: Policy
) -> tuple[list[Check], list[Check]]:
    """The check of each gated score, and the checks of their pools."""
    found = [
        _examine(pair, metric, base, head, policy)
        for pair in pairs
        for metric in _gated_metrics(pair.old, base, policy)
    ]
    scores = [each for each in found if isinstance(each, Score)]
    pooled = _check_pools(pools(scores, policy.default, head))
    failing = [pool for pool, check in pooled.items() if check.status.exit_status]
    to_blame = {s for pool in failing for s in pool.scores if s.change.drop > pool.margin}
    checks = _check_scores(scores, to_blame)
    return [checks[e] if isinstance(e, Score) else e for e in found], list(pooled.values())


def _gated_metrics(cell: Cell, base: Report, policy: Policy) -> list[str]:
    """Those that are asked for and that the cell has a score for."""
    metrics: Sequence[str] = policy.thresholds(cell.corpus).metrics
    if not metrics:
        own = next(info.metrics for info in base.experiments if info.name == cell.experiment)
        metrics = ["token"] if "token" in cell.counts else own[:1]
    return [name for name in metrics if cell.has_score(name)]


def _examine(pair: Pair, metric: str, base: Report, head: Report, policy: Policy) -> Score | Check:
    """A score to judge, or the check that says why there is none."""
    tagger = pair.old.tagger
    not_run = next((info.not_run for info in head.taggers if info.name == tagger), None)
    if pair.failure is not None:
        ruling = Status.FAILED, pair.failure.message
    elif pair.new is None and not_run:
        advice = "It had a score. Enable it, or leave it out with --taggers."
        ruling = Status.NOT_RUN, f"{advice} Why it was not run: {not_run}"
    elif pair.new is None:
        ruling = Status.GONE, "The head report has no such score."
    elif found := list(obstacles(pair.old, pair.new, base, head)):
        ruling = Status.NOT_COMPARABLE, f"Between the reports, {listed(found)}. {_NEW_BASE}"
    elif not pair.new.has_score(metric):
        ruling = Status.GONE, f"The head report has no {metric} score for it."
    else:
        return Score(pair, pair.new, metric, policy.thresholds(pair.setting.corpus))
    return Check(pair.setting, tagger, metric, *ruling)


def _check_pools(family: Sequence[Pool]) -> dict[Pool, Check]:
    adjusted = holm(pool.change.p / _POOLS_SHARE_OF_ALPHA for pool in family)
    checks = {}
    for pool, p in zip(family, adjusted, strict=True):
        first = pool.scores[0]
        ruling = rules.by_significance(pool.change, p <= pool.limits.alpha, pool.margin)
        checks[pool] = Check(pool.setting, first.new.tagger, first.metric, *ruling, pool.change, p)
    return checks


def _check_scores(family: Sequence[Score], to_blame: set[Score]) -> dict[Score, Check]:
    by_unit = holm(score.change.p for score in family)
    by_size = holm(lower_p(score.after, score.before) for score in family)
    lost = dict(_lost_by_score(family))
    checks = {}
    for score, p, p_by_size in zip(family, by_unit, by_size, strict=True):
        change = score.change
        ruling = rules.by_significance(change, p <= score.limits.alpha, score.margin)
        if not ruling[0].exit_status:
            ruling = (
                rules.by_size(score, p_by_size)
                or (rules.FELL_WITH_OTHERS if score in to_blame else None)
                or rules.by_lost_tags(lost[score])
                or ruling
            )
        checks[score] = Check(
            score.pair.setting, score.new.tagger, score.metric, *ruling, change, p
        )
    return checks


def _lost_by_score(scores: Sequence[Score]) -> Iterator[tuple[Score, list[TagChange]]]:
    """The tags lost on a score's own corpus, or on all that one training was tested on."""
    by_training = grouped(((s.metric, s.pair.setting._replace(corpus="")), s) for s in scores)
    for group in by_training.values():
        everywhere = lost_tags(tag for score in group for tag in score.tags)
        for score in group:
            was_right = {each.tag for each in score.tags if each.before}
            shared = [each for each in everywhere if each.tag in was_right]
            yield score, list({e.tag: e for e in [*lost_tags(score.tags), *shared]}.values())
