"""Our figures, with the published ones that a suite quotes beside them."""

from collections import defaultdict
from statistics import fmean

from posbench.core.grouping import grouped
from posbench.report.records import Published, Result
from posbench.summary.blocks import Entry, Table, entries, table
from posbench.summary.marks import data_marks
from posbench.summary.view import View
from posbench.summary.wording import NOTHING, distinct, percent


def published_tables(view: View) -> list[Table]:
    return _averaged(view) if view.is_crowded else _by_corpus(view)


def _averaged(view: View) -> list[Table]:
    """A column for each layer, with both figures averaged over the corpora that have both."""
    sources = distinct(figure.source for figure in view.published)
    both = grouped(
        (
            (figure.source, s.train * view.train_varies, s.condition, ours.tagger, ours.metric),
            (ours, figure),
        )
        for figure in view.published
        for s in view.settings_for(figure)
        if (ours := view.results.get((s, figure.tagger, figure.metric))) and ours.value is not None
    )

    def entry(pairs: list[tuple[Result, Published]]) -> Entry:
        if not pairs:
            return Entry(NOTHING)
        theirs = percent(fmean(figure.value for _, figure in pairs))
        mean = percent(fmean(ours.value or 0 for ours, _ in pairs))
        return Entry(mean, f"({theirs}; {len(pairs):,})", data_marks(*(ours for ours, _ in pairs)))

    layers = distinct(ours.layer for pairs in both.values() for ours, _ in pairs)
    rows = [
        entries(source * (len(sources) > 1), train, condition, view.tagger_label(tagger), metric)
        + [entry([pair for pair in pairs if pair[0].layer == layer]) for layer in layers]
        for (source, train, condition, tagger, metric), pairs in both.items()
    ]
    header = ["source", "trained on", "condition", "tagger", "metric"]
    title = "Our mean (%), and in parentheses the published mean and how many corpora both cover"
    return table(title, header + [name or "mean" for name in layers], rows, 5, _source(sources))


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
