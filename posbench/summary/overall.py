"""Tables over all test corpora: macro-averages, mean ranks and the tests of each pair."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from posbench.core.grouping import grouped
from posbench.report.records import Overall
from posbench.summary.blocks import Entry, Table, entries, table
from posbench.summary.marks import ADAPTED
from posbench.summary.overall_answer import left_out
from posbench.summary.scores import Spelling, score_entry
from posbench.summary.standing import Standing
from posbench.summary.view import View
from posbench.summary.wording import (
    NOTHING,
    distinct,
    metric_name,
    metric_title,
    p_value,
    percent,
    points,
    sentences,
)

_MOST_CORPORA_ACROSS = 4
_TERMS = "In the mean, each corpus weighs the same. Mean rank: the mean place on a corpus, from 1."
_NONE = Entry(NOTHING, tone="quiet")


def is_by_layer(view: View) -> bool:
    """Whether a table for each layer can hold every score. In a curve or a matrix it cannot."""
    plain = not view.train_varies and not any(setting.condition for setting in view.settings)
    return plain and bool(view.standings)


def layer_tables(
    view: View, interval: Spelling, note: str, on_each_corpus: bool = True, alone: bool = True
) -> list[Table]:
    """Taggers by corpora. `on_each_corpus` gives every score its interval, not just the mean.

    A table that stands `alone` says itself what its means leave out.
    """
    if not is_by_layer(view):
        return []
    standings = {each.pool.layer: each for each in view.standings}
    by_layer = grouped((setting.layer, setting) for setting in view.settings)
    tables = []
    for layer in (layer for layer in view.layers if layer in by_layer):
        settings, standing = by_layer[layer], standings.get(layer)
        summary = _summary(view, standing, interval) if standing else {}
        published = _published(view, layer)
        sources = distinct(source for _, source in published)
        lines = []
        for tagger in distinct([*view.taggers, *(name for name, _ in published)]):
            if tagger in view.taggers:
                scores = [
                    score_entry(
                        view, s, tagger, view.metric, interval if on_each_corpus else _unspelt
                    )
                    for s in settings
                ]
                means = [row[tagger] for row in summary.values()]
                lines.append([Entry(view.tagger_label(tagger)), *means, *scores])
            for number, source in enumerate(sources, 1):
                if figures := published.get((tagger, source)):
                    label = f"{tagger} [{number}]"
                    means = [_published_mean(standing, figures), *[_NONE] * len(summary)]
                    scores = [Entry(percent(figures.get(s.corpus)), tone="quiet") for s in settings]
                    lines.append([Entry(label), *means[: len(summary)], *scores])
        names = [*summary, *(setting.corpus for setting in settings)]
        lines += [[Entry(t), *[Entry("not run", tone="quiet")] * len(names)] for t in view.not_run]
        title = f"{metric_title(view.metric)} (%)" + f", {layer}" * bool(layer)
        notes = [_TERMS, note]
        notes += [f"[{n}]: published in {each.rstrip('.')}." for n, each in enumerate(sources, 1)]
        notes.append(left_out(view, standing) if standing and alone else "")
        if len(view.corpora) <= max(_MOST_CORPORA_ACROSS, len(view.taggers)):
            tables += table(title, ["tagger", *names], lines, 1, sentences(*notes))
        else:
            labels, *rows = zip(*lines, strict=True)
            header = ["corpus", *(label.text for label in labels)]
            named = [[Entry(name), *row] for name, row in zip(names, rows, strict=True)]
            found = table(title, header, named, 1, sentences(*notes))
            tables += [replace(each, summary=len(summary)) for each in found]
    return tables


def mean_tables(view: View, interval: Spelling, note: str = "") -> list[Table]:
    """The means and ranks alone, of every layer, condition and training set."""
    rows = [
        [*entries(each.label, name), *row.values()]
        for each in view.standings
        for name, row in _summary(view, each, interval).items()
    ]
    header = ["for", "figure", *map(view.tagger_label, view.taggers)]
    title = f"{metric_title(view.metric)} (%) over the test corpora"
    return table(title, header, rows, 2, sentences(_TERMS, note))


def other_means(view: View) -> list[Table]:
    rows = []
    for metric in view.metrics[1:]:
        for each in view.key_standings():
            if found := {row.tagger: row for row in each.every_metric if row.metric == metric}:
                corpora = len(next(iter(found.values())).corpora)
                means = [_mean(found.get(tagger), _unspelt) for tagger in view.taggers]
                rows.append([*entries(metric, each.label, f"{corpora:,}"), *means])
    header = ["metric", "for", "corpora", *map(view.tagger_label, view.taggers)]
    return table("The mean of each other metric (%)", header, rows, 2)


def pair_tables(view: View) -> list[Table]:
    rows = [row for standing in view.key_standings() for row in _pair_rows(view, standing)]
    header = [
        "for",
        "pair",
        "difference",
        "p, these corpora",
        "ahead–behind",
        "p, corpora like these",
    ]
    note = (
        "The difference is in points between the means, with its 95% interval. Its p is from a "
        "paired t-test stratified by corpus. Ahead–behind counts corpora, and the last p is from "
        "Wilcoxon's signed-rank test over them. Both are Holm-adjusted over all pairs. "
        "↑↓: the first tagger is significantly better or worse."
    )
    return table(f"Each pair's {metric_name(view.metric)} overall", header, rows, 2, note)


def _pair_rows(view: View, standing: Standing) -> Iterator[list[Entry]]:
    for pair in standing.pairs.values():
        names = pair.tagger, pair.baseline
        arrows = {pair.tagger: "↑", pair.baseline: "↓", "": ""}
        here, elsewhere = (
            arrows[standing.winner(*names, pair.with_adapted, by_rank, view.report.alpha)]
            for by_rank in (False, True)
        )
        label = ", ".join(filter(None, [standing.label, "with adapted" * pair.with_adapted]))
        yield [
            *entries(label, " against ".join(names)),
            Entry(points(pair.difference), f"[{points(pair.low)}, {points(pair.high)}]"),
            Entry(p_value(pair.p_adjusted), mark=here),
            Entry(f"{pair.ahead}–{pair.behind}"),
            Entry(p_value(pair.rank_p_adjusted), mark=elsewhere),
        ]


def _summary(view: View, standing: Standing, interval: Spelling) -> dict[str, dict[str, Entry]]:
    """By the name of the figure, each tagger's entry."""
    if not standing.rows:
        return {}
    tops = [each for adapted in (False, True) if len(each := standing.by_mean(adapted)) > 1]
    means = {tagger: _mean(standing.rows.get(tagger), interval) for tagger in view.taggers}
    for order in tops:
        for tagger in order:
            if standing.rows[tagger].mean == standing.rows[order[0]].mean:
                means[tagger] = means[tagger]._replace(best=True)
    summary = {f"mean of {len(standing.corpora):,}": means}
    for name, with_adapted in (("mean rank", False), ("rank with adapted", True)):
        if ranks := standing.ranks(with_adapted):
            summary[name] = {t: Entry(f"{ranks[t]:.2f}") if t in ranks else _NONE for t in means}
    return summary


def _mean(row: Overall | None, interval: Spelling) -> Entry:
    if row is None:
        return _NONE
    detail = interval(row.mean, row.low, row.high)
    return Entry(percent(row.mean), detail, ADAPTED * row.adapted, value=row.mean)


def _unspelt(*_: float | None) -> str:
    return ""


def _published(view: View, layer: str) -> dict[tuple[str, str], dict[str, float]]:
    """By tagger and source, the figure on each corpus. A small experiment lists them apart."""
    figures = grouped(
        ((figure.tagger, figure.source), (figure.corpus, figure.value))
        for figure in (view.published if view.is_crowded else ())
        if figure.metric == view.metric and any(s.layer == layer for s in view.settings_for(figure))
    )
    return {key: dict(each) for key, each in figures.items()}


def _published_mean(standing: Standing | None, figures: dict[str, float]) -> Entry:
    """Only a mean over the same corpora may stand beside ours."""
    if standing is None or not standing.corpora or not figures.keys() >= set(standing.corpora):
        return _NONE
    return Entry(percent(fmean(figures[corpus] for corpus in standing.corpora)), tone="quiet")
