"""The summary that `posbench run` prints."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from tabulate import SEPARATING_LINE, tabulate

from posbench.core.grouping import grouped
from posbench.formats.escape import one_line
from posbench.report.records import Report
from posbench.summary import overall, scores
from posbench.summary.answer import answer
from posbench.summary.blocks import Entry, Statements, Table
from posbench.summary.caveats import data_notes, experiment_warnings, report_warnings
from posbench.summary.legend import legend
from posbench.summary.published import published_tables
from posbench.summary.view import View, views

WIDTH = 100
_MOST_CORPORA_SHOWN = 12
_MOST_WARNINGS = 3
Lines = list[str]
_tabulate = partial(tabulate, disable_numparse=True, preserve_whitespace=True)


def render_text(report: Report) -> str:
    experiments = views(report)
    parts = [part for view in experiments for part in _experiment(view)]
    most = _MOST_WARNINGS if any(view.is_crowded for view in experiments) else None
    parts += map(_statements, report_warnings(report, most))
    parts.append(f"Signature: {one_line(report.signature)}")
    return "\n\n".join(parts) + "\n"


def _experiment(view: View) -> Iterator[str]:
    title = one_line(view.title)
    yield f"{title}\n{'=' * min(len(title), WIDTH)}"
    yield from map(_table, _scores(view))
    yield from () if view.is_crowded else _side_tables(view)
    yield from map(_table, published_tables(view))
    yield from map(_statements, [*data_notes(view), *experiment_warnings(view), *answer(view)])


def _scores(view: View) -> list[Table]:
    margins = "±: the wider side of the 95% interval"
    if view.is_crowded and len(view.corpora) > _MOST_CORPORA_SHOWN:
        note = f"{margins}. *: the top mean. report.html has the score on each corpus."
        return overall.mean_tables(view, scores.margin, note)
    note = legend(view, margins, "*")
    if tables := overall.layer_tables(view, scores.margin, note, not view.is_crowded, alone=False):
        # One note serves every layer, unless it says something else.
        last = {each.note: each for each in tables}
        return [each if last[each.note] is each else replace(each, note="") for each in tables]
    each_corpus = scores.score_tables(view, view.metric, scores.margin, note)
    return [*overall.mean_tables(view, scores.margin), *each_corpus]


def _side_tables(view: View) -> Iterator[str]:
    if view.info.axis is None:
        yield from map(_table, scores.beats_tables(view))
    others = grouped(
        (
            tuple(tuple(row[: table.labels]) for row in table.rows),
            replace(table, title=f"{name} (%)"),
        )
        for name in view.metrics[1:]
        for table in scores.score_tables(view, name, None)
    )
    yield from map(_side_by_side, others.values())


def _statements(block: Statements) -> str:
    indent = "  " if block.title else ""
    lines = [one_line(block.title)] if block.title else []
    for item in block.items:
        first, *rest = str(item).splitlines()
        lines.append(_wrapped(first, indent, f"{indent}  "))
        lines += [_wrapped(line, f"{indent}  ", f"{indent}  ") for line in rest]
    return "\n".join(lines)


def _wrapped(text: str, first: str = "", later: str = "") -> str:
    return textwrap.fill(
        one_line(text),
        WIDTH,
        initial_indent=first,
        subsequent_indent=later,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _table(table: Table) -> str:
    columns = _columns(table)
    body = _within_width(_beside(columns[: table.labels]), columns[table.labels :])
    return "\n".join(filter(None, [one_line(table.title), body, _wrapped(table.note)]))


def _side_by_side(tables: Sequence[Table]) -> str:
    """Tables with the same rows share their labels, each under its own title."""
    labels = ["", *_beside(_columns(tables[0])[: tables[0].labels])]
    blocks = [[one_line(each.title), *_beside(_columns(each)[each.labels :])] for each in tables]
    if all(_fits([labels, block]) for block in blocks):
        return _within_width(labels, blocks)
    return "\n\n".join(map(_table, tables))


def _within_width(labels: Lines, blocks: Sequence[Lines]) -> str:
    """The blocks after the labels. What does not fit goes below, with the labels again."""
    rows = [[labels]]
    for block in blocks:
        if rows[-1][1:] and not _fits([*rows[-1], block]):
            rows.append([labels])
        rows[-1].append(block)
    return "\n\n".join("\n".join(_beside(row)) for row in rows)


def _fits(blocks: Sequence[Lines]) -> bool:
    return max(map(len, _beside(blocks))) <= WIDTH


def _beside(blocks: Sequence[Lines]) -> Lines:
    return _tabulate(zip(*blocks, strict=True), tablefmt="plain").split("\n")


def _columns(table: Table) -> list[Lines]:
    """Each column's heading, a rule and its cells."""
    columns = []
    for index, heading in enumerate(table.header):
        cells = [row[index] for row in table.rows]
        texts = [one_line(cell.text) for cell in cells] if index < table.labels else _figures(cells)
        # As a header, a heading would be padded.
        ruled = _tabulate([[one_line(heading)], SEPARATING_LINE, *zip(texts)])
        columns.append(ruled.split("\n")[1:-1])
    return columns


def _figures(cells: Sequence[Entry]) -> list[str]:
    """Figures lined up on their decimal points, with what qualifies them on the right."""
    width = max((len(cell.text) for cell in cells if "." in cell.text), default=0)
    return [
        " ".join(filter(None, [cell.text.rjust(width), cell.detail])) + cell.mark + "*" * cell.best
        for cell in cells
    ]
