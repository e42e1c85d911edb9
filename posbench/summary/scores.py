"""Tables of scores: a row for each tagger, and a column for each test corpus."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from string import ascii_lowercase

from posbench.core.grouping import grouped
from posbench.report.records import Setting
from posbench.summary.blocks import Entry, Table, entries, table
from posbench.summary.differences import marks, tone
from posbench.summary.marks import CONTAMINATED, data_marks
from posbench.summary.view import View
from posbench.summary.wording import (
    NOTHING,
    distinct,
    metric_name,
    metric_title,
    percent,
    sentences,
)

Spelling = Callable[[float | None, float | None, float | None], str]
"""Spells out an interval, from a score and its two ends."""


def bounds(_: float | None, low: float | None, high: float | None) -> str:
    return "" if low is None or high is None else f"[{percent(low, 1)}, {percent(high, 1)}]"


def margin(value: float | None, low: float | None, high: float | None) -> str:
    """The wider side of the interval, which need not be symmetric."""
    if value is None or low is None or high is None:
        return ""
    return f"±{percent(max(high - value, value - low))}"


def score_entry(
    view: View, setting: Setting, tagger: str, metric: str, interval: Spelling | None
) -> Entry:
    """With no interval, the entry is as brief as can be."""
    result = view.results.get((setting, tagger, metric))
    if result is None:
        failed = view.has_failed(setting, tagger)
        return Entry("failed", tone="worse") if failed else Entry(NOTHING, tone="quiet")
    change = tone(view, view.comparisons.get((setting, tagger, metric)))
    mark = marks(change, result)
    if interval is None:
        return Entry(percent(result.value, 1), mark=mark)
    rankings = (view.ranking(setting, metric, with_adapted) for with_adapted in (False, True))
    best = any(
        len(each) > 1 and result in each and result.value == each[0].value for each in rankings
    )
    spelt = interval(result.value, result.low, result.high)
    detail = sentences(spelt, f"({result.blank:,} blank)" * bool(result.blank))
    return Entry(percent(result.value), detail, mark, best, change, result.value)


def score_tables(
    view: View, metric: str, interval: Spelling | None = bounds, note: str = ""
) -> list[Table]:
    return _by_corpus(
        view,
        f"{metric_title(metric)} (%)",
        {tagger: view.tagger_label(tagger) for tagger in view.taggers},
        lambda setting, tagger: score_entry(view, setting, tagger, metric, interval),
        note,
        view.not_run if metric == view.metric else [],
    )


def beats_tables(view: View) -> list[Table]:
    """Whom each tagger beats. With two taggers, the arrows have said so already."""
    if len(view.taggers) < 3 or not view.pairs:
        return []
    lettered = len(view.taggers) <= len(ascii_lowercase)
    keys = {
        tagger: ascii_lowercase[index] if lettered else str(index + 1)
        for index, tagger in enumerate(view.taggers)
    }

    def beaten(setting: Setting, tagger: str) -> Entry:
        result = view.results.get((setting, tagger, view.metric))
        if result and result.contaminated:
            return Entry(CONTAMINATED, tone="quiet")
        tests = {
            key: view.pairs.get((setting, frozenset((tagger, other))))
            for other, key in keys.items()
        }
        losers = [key for key, test in tests.items() if view.beats(test, tagger)]
        return Entry(("" if lettered else " ").join(losers) or NOTHING, mark=data_marks(result))

    return _by_corpus(
        view,
        f"Whom each tagger significantly beats on {metric_name(view.metric)}",
        {tagger: f"{key}: {view.tagger_label(tagger)}" for tagger, key in keys.items()},
        beaten,
        "Holm-adjusted over all pairs, which is stricter than the tests against the baseline.",
        [],
    )


def matrix_tables(view: View) -> list[Table]:
    """For each tagger, a row for each training set and a column for each test corpus."""
    if not view.train_varies or any(setting.condition for setting in view.settings):
        return []
    trains = distinct(setting.train for setting in view.settings)

    def row(train: str, layer: str, tagger: str) -> list[Entry]:
        settings = [Setting(view.info.name, corpus, train, "", layer) for corpus in view.corpora]
        found = [score_entry(view, setting, tagger, view.metric, bounds) for setting in settings]
        return [*entries(layer, train), *found]

    return [
        matrix
        for tagger in view.taggers
        for matrix in table(
            f"{view.tagger_label(tagger)}: {metric_name(view.metric)} (%) by training and test set",
            ["layer", "trained on", *view.corpora],
            [row(train, layer, tagger) for layer in view.layers for train in trains],
            labels=2,
        )
    ]


def _by_corpus(
    view: View,
    title: str,
    labels: dict[str, str],
    entry: Callable[[Setting, str], Entry],
    note: str,
    not_run: list[str],
) -> list[Table]:
    tables = []
    # On one corpus the layers are the columns.
    across = "layer" if view.layers[1:] and not view.corpora[1:] else "corpus"
    for settings in _panels(view):
        columns = distinct(getattr(setting, across) for setting in settings)
        variants: dict[tuple[str, str, str], dict[str, Setting]] = defaultdict(dict)
        for setting in sorted(settings, key=lambda each: view.layers.index(each.layer)):
            train = setting.train if view.train_varies else ""
            layer = setting.layer if across == "corpus" else ""
            variants[layer, train, setting.condition][getattr(setting, across)] = setting
        rows = []
        for variant, found in variants.items():
            for tagger, label in labels.items():
                if any(_took_part(view, setting, tagger) for setting in found.values()):
                    row = [
                        entry(found[c], tagger) if c in found else Entry(NOTHING) for c in columns
                    ]
                    rows.append([*entries(*variant, label), *row])
        skipped = [Entry("not run", tone="quiet")] * len(columns)
        rows += [[*entries("", "", "", tagger), *skipped] for tagger in not_run]
        header = ["layer", "trained on", "condition", "tagger", *columns]
        where = f" on {view.corpora[0]}" if across == "layer" else ""
        tables += table(title + where, header, rows, 4, note)
    return tables


def _panels(view: View) -> Iterable[list[Setting]]:
    """Corpora share a table when they share their conditions; curve sizes often differ."""
    conditions = grouped((setting.corpus, setting.condition) for setting in view.settings)
    return grouped((frozenset(conditions[s.corpus]), s) for s in view.settings).values()


def _took_part(view: View, setting: Setting, tagger: str) -> bool:
    return (setting, tagger, view.metric) in view.results or view.has_failed(setting, tagger)
