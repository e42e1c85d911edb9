"""Our figures, with the published ones that a suite quotes beside them."""

from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

from posbench.report.records import Result
from posbench.summary.blocks import Entry, Table, entries, table
from posbench.summary.marks import data_marks
from posbench.summary.view import View
from posbench.summary.wording import NOTHING, distinct, percent


class _Quoted(NamedTuple):
    layer: str
    value: float
    ours: Result | None


def published_tables(view: View) -> list[Table]:
    return _averaged(view) if view.is_crowded else _by_corpus(view)


def _averaged(view: View) -> list[Table]:
    """A column for each layer, with both figures averaged over the corpora that have both."""
    sources = distinct(figure.source for figure in view.published)
    found: dict[tuple[str, ...], list[_Quoted]] = defaultdict(list)
    for figure in view.published:
        source, tagger = figure.source * (len(sources) > 1), view.tagger_label(figure.tagger)
        for setting in view.settings_for(figure):
            ours = view.results.get((setting, figure.tagger, figure.metric))
            key = source, setting.train * view.train_varies, figure.condition, tagger, figure.metric
            found[key].append(_Quoted(setting.layer, figure.value, ours))
    layers = distinct(each.layer for quoted in found.values() for each in quoted)
    rows = [
        entries(*key) + [_means([q for q in quoted if q.layer == layer]) for layer in layers]
        for key, quoted in found.items()
    ]
    header = ["source", "trained on", "condition", "tagger", "metric"]
    title = "Our mean (%), and in parentheses the published mean and the number of corpora in both"
    return table(title, header + [name or "mean" for name in layers], rows, 5, _source(sources))


def _means(quoted: list[_Quoted]) -> Entry:
    if not quoted:
        return Entry(NOTHING)
    both = [(q.ours, q.value) for q in quoted if q.ours and q.ours.value is not None]
    theirs = [value for _, value in both] or [q.value for q in quoted]
    mean = fmean(ours.value or 0 for ours, _ in both) if both else None
    detail = f"({percent(fmean(theirs))}; {len(theirs):,})"
    return Entry(percent(mean), detail, data_marks(*(ours for ours, _ in both)))


def _source(sources: list[str]) -> str:
    return f"Published in {sources[0].rstrip('.')}." if len(sources) == 1 else ""


def _by_corpus(view: View) -> list[Table]:
    corpora = distinct(figure.corpus for figure in view.published)
    sources = distinct(figure.source for figure in view.published)
    cells: dict[tuple[str, ...], dict[str, Entry]] = defaultdict(dict)
    for figure in view.published:
        for setting in view.settings_for(figure) or [figure.setting]:
            ours = view.results.get((setting, figure.tagger, figure.metric))
            key = (
                figure.source if len(sources) > 1 else "",
                setting.train if view.train_varies else "",
                figure.condition,
                setting.layer,
                view.tagger_label(figure.tagger),
                figure.metric,
            )
            cells[key][figure.corpus] = Entry(
                percent(ours.value if ours else None),
                f"({round(100 * figure.value, 2)})",
                data_marks(ours),
            )
    rows = [
        [*entries(*key), *(by_corpus.get(corpus, Entry(NOTHING)) for corpus in corpora)]
        for key, by_corpus in cells.items()
    ]
    header = ["source", "trained on", "condition", "layer", "tagger", "metric", *corpora]
    return table(
        "Ours (%), with the published figure in parentheses", header, rows, 6, _source(sources)
    )
