"""One CSV table: each result beside its test against the baseline, then what has no result."""

import csv
import io
from collections.abc import Iterator

from posbench.formats.escape import csv_cell
from posbench.report.records import Report, Result
from posbench.summary.view import View, views

_FROM_COMPARISON = ("baseline", "difference", "p", "p_adjusted", "unit", "test")
COLUMNS = (
    *Result.model_fields,
    *_FROM_COMPARISON,
    *("difference_low", "difference_high", "published", "oracle", "labels"),
    *("status", "message", "signature"),
)


def render_csv(report: Report) -> str:
    rows = [row for view in views(report) for row in _rows(view)]
    rows += [
        {"tagger": tagger.name, "status": "not run", "message": tagger.not_run}
        for tagger in report.taggers
        if tagger.not_run
    ]
    stream = io.StringIO()
    writer = csv.DictWriter(stream, COLUMNS, lineterminator="\n")
    writer.writeheader()
    for row in rows:
        cells = {**row, "signature": report.signature}.items()
        writer.writerow({key: csv_cell(v) if isinstance(v, str) else v for key, v in cells})
    return stream.getvalue()


def _rows(view: View) -> Iterator[dict[str, object]]:
    labels = {corpus.name: corpus.labels for corpus in view.report.corpora}

    def context(corpus: str) -> dict[str, object]:
        return {"oracle": view.info.oracle, "labels": labels.get(corpus, "gold")}

    published = {
        (setting, figure.tagger, figure.metric): figure.value
        for figure in view.published
        for setting in view.settings_for(figure)
    }
    for key, result in view.results.items():
        row = result.model_dump() | context(result.corpus) | {"published": published.get(key)}
        if test := view.comparisons.get(key):
            row |= test.model_dump(include=set(_FROM_COMPARISON))
            row |= {"difference_low": test.low, "difference_high": test.high}
        cell = view.cells.get((result.setting, result.tagger))
        suspect = cell and cell.probably_misconfigured
        yield row | {"status": "probably misconfigured" if suspect else "ok"}
    for failure in view.failures:
        yield failure.model_dump() | context(failure.corpus) | {"status": "failed"}
