"""From the cells of one experiment to its figures over all test corpora."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np

from posbench.core.grouping import grouped
from posbench.report.pools import pools_of
from posbench.report.records import Cell, Overall, OverallPair, Setting
from posbench.scoring.counting import counts_of
from posbench.stats.counts import Counts
from posbench.stats.holm import holm
from posbench.stats.macro import macro_average, stratified_test
from posbench.stats.ranks import mean_ranks, signed_ranks

Scores = Mapping[str, Sequence[Counts]]
"""Each tagger's counts on the same corpora."""


def over_corpora(
    cells: Sequence[Cell], metrics: Sequence[str], failed: Sequence[Setting] = ()
) -> tuple[list[Overall], list[OverallPair]]:
    """The macro-averages and mean ranks on every metric, and all pairs' tests on the first.

    A matrix is still one if all its training sets but one are only among the `failed` settings.
    """
    rows: list[Overall] = []
    pairs: list[OverallPair] = []
    by_setting = grouped((cell.setting, cell) for cell in cells)
    for pool, settings in pools_of([*dict.fromkeys([*by_setting, *failed])]).items():
        pooled = [cell for each in settings for cell in by_setting.get(each, ())]
        for metric in metrics:
            ranked = _comparable(pooled, metric)
            scores = {name: [counts_of(c, metric) for c in own] for name, own in ranked.items()}
            plain = {n: scores[n] for n in ranked if not any(c.adapted_by for c in ranked[n])}
            fields = {True: scores if len(scores) > len(plain) else {}, False: plain}
            ranks = {with_adapted: _mean_ranks(each) for with_adapted, each in fields.items()}
            key = pool._asdict() | {"metric": metric}
            for tagger, own in ranked.items():
                mean, low, high = macro_average(scores[tagger])
                rows.append(
                    Overall(
                        **key,
                        tagger=tagger,
                        mean=mean,
                        low=low,
                        high=high,
                        mean_rank=ranks[False].get(tagger),
                        mean_rank_with_adapted=ranks[True].get(tagger),
                        adapted=tagger not in plain,
                        corpora=[cell.corpus for cell in own],
                    )
                )
            for with_adapted in (False, True) if metric == metrics[0] else ():
                pairs += _family(fields[with_adapted], key, with_adapted)
    return rows, pairs


def _comparable(cells: Sequence[Cell], metric: str) -> dict[str, list[Cell]]:
    """Each tagger that can be ranked, with its cells. All have the same corpora, in one order."""
    usable = [cell for cell in cells if cell.has_score(metric) and not cell.contaminated_by]
    if metric != "token-coarse":
        usable = [cell for cell in usable if cell.level == "fine"] or usable
    # A tagger with no score at all says nothing about which corpora are hard to score.
    taggers = {cell.tagger for cell in usable}
    by_corpus = grouped((cell.corpus, cell) for cell in usable).values()
    kept = [each for each in by_corpus if 2 * len(each) >= len(taggers)]
    by_tagger = grouped((cell.tagger, cell) for each in kept for cell in each)
    return {tagger: own for tagger, own in by_tagger.items() if len(own) == len(kept) > 1}


def _mean_ranks(scores: Scores) -> dict[str, float]:
    values = np.array([[counts.value for counts in own] for own in scores.values()])
    return dict(zip(scores, mean_ranks(values.T), strict=True)) if scores else {}


def _family(scores: Scores, key: Mapping[str, str], with_adapted: bool) -> Iterator[OverallPair]:
    names = [(later, earlier) for earlier, later in combinations(scores, 2)]
    values = {name: np.array([counts.value for counts in own]) for name, own in scores.items()}
    gaps = [values[a] - values[b] for a, b in names]
    tests = [stratified_test(scores[a], scores[b]) for a, b in names]
    by_rank = [signed_ranks(each) for each in gaps]
    adjusted, rank_adjusted = holm(test.p for test in tests), holm(p for _, p in by_rank)
    for at, ((a, b), test) in enumerate(zip(names, tests, strict=True)):
        yield OverallPair(
            **key,
            tagger=a,
            baseline=b,
            with_adapted=with_adapted,
            difference=test.difference,
            low=test.low,
            high=test.high,
            p=test.p,
            p_adjusted=adjusted[at],
            ahead=int((gaps[at] > 0).sum()),
            behind=int((gaps[at] < 0).sum()),
            signed_ranks=by_rank[at][0],
            rank_p=by_rank[at][1],
            rank_p_adjusted=rank_adjusted[at],
        )
