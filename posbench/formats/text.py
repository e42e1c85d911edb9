"""The summary that `posbench run` prints."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rich.cells import cell_len

from posbench.core.grouping import grouped
from posbench.formats.escape import one_line
from posbench.report.records import Report
from posbench.summary import scores
from posbench.summary.answer import answer
from posbench.summary.blocks import Entry, Statements, Table
from posbench.summary.caveats import data_notes, experiment_warnings, report_warnings
from posbench.summary.legend import legend
from posbench.summary.published import published_tables
from posbench.summary.view import View, views

WIDTH = 100
_GAP = 2


def render_text(report: Report) -> str:
    parts = [part for view in views(report) for part in _experiment(view)]
    parts += map(_statements, report_warnings(report))
    parts.append(f"Signature: {one_line(report.signature)}")
    return "\n\n".join(parts) + "\n"


def _experiment(view: View) -> Iterator[str]:
    title = one_line(view.title)
    yield f"{title}\n{'=' * min(cell_len(title), WIDTH)}"
    note = legend(view, "±: the wider side of the 95% interval", "*")
    yield from map(_table, scores.score_tables(view, view.metric, scores.margin, note))
    if view.info.axis is None:
        yield from map(_table, scores.beats_tables(view))
    yield from _side_by_side(
        [
            replace(table, title=f"{metric} (%)")
            for metric in view.metrics[1:]
            for table in scores.score_tables(view, metric, None)
        ]
    )
    yield from map(_table, published_tables(view))
    yield from map(_statements, [*data_notes(view), *experiment_warnings(view), *answer(view)])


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
    body = _packed(_beside(columns[: table.labels]), columns[table.labels :])
    return "\n".join(filter(None, [one_line(table.title), body, _wrapped(table.note)]))


def _side_by_side(tables: Sequence[Table]) -> Iterator[str]:
    """Tables with the same rows share their labels, each under its own title."""
    parts = []
    for table in tables:
        columns = _columns(table)
        labels, figures = _beside(columns[: table.labels]), _beside(columns[table.labels :])
        if _width(labels) + _GAP + _width(figures) > WIDTH:
            yield _table(table)
        else:
            parts.append((f"\n{labels}", f"{one_line(table.title)}\n{figures}"))
    for labels, blocks in grouped(parts).items():
        yield _packed(labels, blocks)


def _packed(labels: str, blocks: Sequence[str]) -> str:
    """The blocks after the labels. What does not fit goes below, with the labels again."""
    rows = [[labels]]
    for block in blocks:
        if len(rows[-1]) > 1 and _width(_beside([*rows[-1], block])) > WIDTH:
            rows.append([labels])
        rows[-1].append(block)
    return "\n\n".join(map(_beside, rows))


def _columns(table: Table) -> list[str]:
    """Each column as lines: its heading, a rule and its cells."""
    columns = []
    for index, heading in enumerate(table.header):
        cells = [row[index] for row in table.rows]
        texts = [one_line(cell.text) for cell in cells] if index < table.labels else _figures(cells)
        rule = "-" * max(map(cell_len, [one_line(heading), *texts]))
        columns.append("\n".join([one_line(heading), rule, *texts]))
    return columns


def _figures(cells: Sequence[Entry]) -> list[str]:
    """Figures lined up on their decimal points, with what qualifies them on the right."""
    width = max((len(cell.text) for cell in cells if "." in cell.text), default=0)
    return [
        " ".join(filter(None, [cell.text.rjust(width), cell.detail])) + cell.mark + "*" * cell.best
        for cell in cells
    ]


def _width(block: str) -> int:
    return max(map(cell_len, block.split("\n")))


def _beside(blocks: Sequence[str]) -> str:
    lines = zip(*map(_padded, blocks), strict=True)
    return "\n".join((" " * _GAP).join(parts).rstrip() for parts in lines)


def _padded(block: str) -> list[str]:
    width = _width(block)
    return [line + " " * (width - cell_len(line)) for line in block.split("\n")]
