"""Tables of scores: a row for each tagger, and a column for each test corpus."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from string import ascii_lowercase

from posbench.render.blocks import Entry, Table, Tone, entries, table
from posbench.render.view import View
from posbench.render.wording import (
    NOTHING,
    distinct,
    grouped,
    listed,
    metric_name,
    metric_title,
    p_value,
    percent,
    points,
    sentences,
)
from posbench.report.model import Comparison, Result, Setting

CONTAMINATED = "†"
_ARROWS: dict[Tone, str] = {"better": "↑", "worse": "↓"}


def bounds(result: Result) -> str:
    if result.low is None or result.high is None:
        return ""
    return f"[{percent(result.low, 1)}, {percent(result.high, 1)}]"


def margin(result: Result) -> str:
    """The wider side of the interval, which need not be symmetric."""
    if result.value is None or result.low is None or result.high is None:
        return ""
    return f"±{percent(max(result.high - result.value, result.value - result.low))}"


def tone(view: View, comparison: Comparison | None) -> Tone:
    if comparison is None or not view.is_significant(comparison):
        return ""
    return "better" if comparison.difference > 0 else "worse"


def score_entry(
    view: View, setting: Setting, tagger: str, metric: str, interval: Callable[[Result], str] | None
) -> Entry:
    """With no interval, the entry is as brief as can be."""
    result = view.results.get((setting, tagger, metric))
    if result is None:
        failed = any(f.tagger == tagger and f.setting == setting for f in view.failures)
        return Entry("failed", tone="worse") if failed else Entry(NOTHING, tone="quiet")
    change = tone(view, view.comparisons.get((setting, tagger, metric)))
    mark = _ARROWS.get(change, "") + CONTAMINATED * result.contaminated
    if interval is None:
        return Entry(percent(result.value, 1), mark=mark)
    ranking = view.ranking(setting, metric)
    best = len(ranking) > 1 and result in ranking and result.value == ranking[0].value
    return Entry(percent(result.value), interval(result), mark, best, change, result.value)


def score_tables(
    view: View, metric: str, interval: Callable[[Result], str] | None = bounds, note: str = ""
) -> list[Table]:
    absent = [
        tagger.name
        for tagger in view.report.taggers
        if tagger.not_run and tagger.name in view.info.taggers
    ]
    return _by_corpus(
        view,
        f"{metric_title(metric)} (%)",
        {tagger: view.tagger_label(tagger) for tagger in view.taggers},
        lambda setting, tagger: score_entry(view, setting, tagger, metric, interval),
        note,
        absent if metric == view.metric else [],
    )


def legend(view: View, intervals: str, best: str) -> str:
    """What the marks in a score table mean, and what was tested."""
    tests = list(view.comparisons.values())
    contaminated = any(result.contaminated for result in view.results.values())
    return sentences(
        f"{intervals}. {best}: the top score." if len(view.taggers) > 1 else f"{intervals}.",
        f"↑↓: significantly above or below {listed(test.baseline for test in tests)}, "
        f"the baseline (Holm-adjusted p at most {view.report.alpha:g})."
        if tests
        else "",
        f"{CONTAMINATED}: has seen this test data, and cannot win." if contaminated else "",
        "(coarse): scored on word classes, an easier task, so not ranked against the others."
        if len({result.level for result in view.results.values()}) > 1
        else "",
        method(view),
    )


def method(view: View) -> str:
    """The test, and what it treats as independent in each corpus."""
    tests = grouped((row.test, row.metric) for row in view.comparisons.values())
    corpora = grouped((row.unit, row.corpus) for row in view.comparisons.values())
    if not tests:
        return ""
    names = [
        f"{test} ({listed(metrics)})" if len(tests) > 1 else test for test, metrics in tests.items()
    ]
    units = [
        f"{unit} ({listed(where)})" if len(corpora) > 1 else unit for unit, where in corpora.items()
    ]
    return f"Test: {'; '.join(names)}. Unit: {'; '.join(units)}."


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
        return Entry(("" if lettered else " ").join(losers) or NOTHING)

    return _by_corpus(
        view,
        f"Whom each tagger significantly beats on {metric_name(view.metric)}",
        {tagger: f"{key}: {view.tagger_label(tagger)}" for tagger, key in keys.items()},
        beaten,
        "Holm-adjusted over all pairs, which is stricter than the tests against the baseline.",
        [],
    )


def difference_tables(view: View, metric: str) -> list[Table]:
    tests = [test for test in view.comparisons.values() if test.metric == metric]
    rows = [
        [
            *entries(view.setting_label(test.setting), view.tagger_label(test.tagger)),
            difference_entry(view, test),
            *entries(p_value(test.p), p_value(test.p_adjusted), test.unit),
        ]
        for test in tests
    ]
    header = ["test set", "tagger", "difference", "p", "adjusted p", "unit"]
    title = f"{metric_title(metric)}: points above the baseline, {view.info.baseline}"
    return table(title, header, rows, 2)


def difference_entry(view: View, test: Comparison) -> Entry:
    known = test.low is not None and test.high is not None
    interval = f"[{points(test.low or 0)}, {points(test.high or 0)}]" if known else ""
    result = view.results.get((test.setting, test.tagger, test.metric))
    change = tone(view, test)
    mark = _ARROWS.get(change, "") + CONTAMINATED * bool(result and result.contaminated)
    return Entry(points(test.difference), interval, mark, tone=change)


def matrix_tables(view: View) -> list[Table]:
    """For each tagger, a row for each training set and a column for each test corpus."""
    if not view.train_varies or any(setting.condition for setting in view.settings):
        return []
    trains = distinct(setting.train for setting in view.settings)

    def row(train: str, tagger: str) -> list[Entry]:
        settings = [Setting(view.info.name, corpus, train, "") for corpus in view.corpora]
        found = [score_entry(view, setting, tagger, view.metric, bounds) for setting in settings]
        return [Entry(train), *found]

    return [
        Table(
            f"{view.tagger_label(tagger)}: {metric_name(view.metric)} (%) by training and test set",
            ["trained on", *view.corpora],
            [row(train, tagger) for train in trains],
        )
        for tagger in view.taggers
    ]


def published_tables(view: View) -> list[Table]:
    """Our figures, with the published ones beside them."""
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
                view.tagger_label(figure.tagger),
                figure.metric,
            )
            cells[key][figure.corpus] = Entry(
                percent(ours.value if ours else None),
                f"({round(100 * figure.value, 2)})",
                CONTAMINATED * bool(ours and ours.contaminated),
            )
    rows = [
        [*entries(*key), *(by_corpus.get(corpus, Entry(NOTHING)) for corpus in corpora)]
        for key, by_corpus in cells.items()
    ]
    header = ["source", "trained on", "condition", "tagger", "metric", *corpora]
    note = f"Published in {sources[0].rstrip('.')}." if len(sources) == 1 else ""
    return table("Ours (%), with the published figure in parentheses", header, rows, 5, note)


def _by_corpus(
    view: View,
    title: str,
    labels: dict[str, str],
    entry: Callable[[Setting, str], Entry],
    note: str,
    not_run: list[str],
) -> list[Table]:
    tables = []
    for settings in _panels(view):
        corpora = distinct(setting.corpus for setting in settings)
        variants: dict[tuple[str, str], dict[str, Setting]] = defaultdict(dict)
        for setting in settings:
            train = setting.train if view.train_varies else ""
            variants[train, setting.condition][setting.corpus] = setting
        rows = []
        for variant, by_corpus in variants.items():
            for tagger, label in labels.items():
                if any(_took_part(view, setting, tagger) for setting in by_corpus.values()):
                    row = [
                        entry(by_corpus[corpus], tagger) if corpus in by_corpus else Entry(NOTHING)
                        for corpus in corpora
                    ]
                    rows.append([*entries(*variant, label), *row])
        skipped = [Entry("not run", tone="quiet")] * len(corpora)
        rows += [[*entries("", "", tagger), *skipped] for tagger in not_run]
        tables += table(title, ["trained on", "condition", "tagger", *corpora], rows, 3, note)
    return tables


def _panels(view: View) -> Iterable[list[Setting]]:
    """Corpora share a table when they share their conditions; curve sizes often differ."""
    conditions = grouped((setting.corpus, setting.condition) for setting in view.settings)
    return grouped((frozenset(conditions[s.corpus]), s) for s in view.settings).values()


def _took_part(view: View, setting: Setting, tagger: str) -> bool:
    return (setting, tagger, view.metric) in view.results or any(
        failure.tagger == tagger and failure.setting == setting for failure in view.failures
    )
