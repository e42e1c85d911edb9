"""Critical-difference diagrams, with bars from the pairs' own tests (Benavoli et al. 2016)."""

from collections.abc import Iterator
from itertools import combinations

from posbench.summary.blocks import Ranks
from posbench.summary.marks import ADAPTED, explained
from posbench.summary.overall_answer import left_out, too_few
from posbench.summary.standing import Standing
from posbench.summary.view import View
from posbench.summary.wording import metric_name, sentences


def rank_diagrams(view: View) -> Iterator[Ranks]:
    for standing in view.key_standings():
        for with_adapted in (False, True):
            if len(standing.ranks(with_adapted)) > 1:
                yield _diagram(view, standing, with_adapted)


def _diagram(view: View, standing: Standing, with_adapted: bool) -> Ranks:
    ranks = standing.ranks(with_adapted)
    taggers = [
        (view.tagger_label(tagger) + ADAPTED * standing.rows[tagger].adapted, rank)
        for tagger, rank in ranks.items()
    ]
    order = list(ranks)

    def alike(group: list[str]) -> bool:
        pairs = combinations(group, 2)
        return not any(standing.winner(*p, with_adapted, True, view.report.alpha) for p in pairs)

    bars, end = [], 0
    for start in range(len(order)):
        reached = end = max(end, start)
        while end + 1 < len(order) and alike(order[start : end + 2]):
            end += 1
        if end > reached:
            bars.append((ranks[order[start]], ranks[order[end]]))
    what = [standing.label, "with adapted taggers" * with_adapted]
    title = f"Mean rank on {metric_name(view.metric)} over {len(standing.corpora):,} corpora"
    note = sentences(
        "Rank 1 is best. A bar joins neighbours that the signed-rank test cannot tell apart "
        f"(Holm-adjusted p above {view.report.alpha:g}).",
        too_few(view, standing, with_adapted),
        left_out(view, standing),
        explained(label for label, _ in taggers),
    )
    return Ranks(", ".join(filter(None, [title, *what])), taggers, bars, note)
