"""The summary that `posbench run` prints."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tabulate import tabulate

from posbench.render import scores
from posbench.render.answer import answer
from posbench.render.blocks import Entry, Statements, Table
from posbench.render.caveats import data_notes, experiment_warnings, report_warnings
from posbench.render.escape import one_line
from posbench.render.view import View, views
from posbench.report.model import Report

WIDTH = 100
_GAP = 2


def render_text(report: Report) -> str:
    parts = [part for view in views(report) for part in _experiment(view)]
    parts += map(_statements, report_warnings(report))
    parts.append(f"Signature: {one_line(report.signature)}")
    return "\n\n".join(parts) + "\n"


def _experiment(view: View) -> Iterator[str]:
    title = one_line(view.title)
    yield f"{title}\n{'=' * min(len(title), WIDTH)}"
    legend = scores.legend(view, "±: the wider side of the 95% interval", "*")
    yield from map(_table, scores.score_tables(view, view.metric, scores.margin, legend))
    if view.info.axis is None:
        yield from map(_table, scores.beats_tables(view))
    yield from _side_by_side(
        [
            replace(table, title=f"{metric} (%)")
            for metric in view.metrics[1:]
            for table in scores.score_tables(view, metric, None)
        ]
    )
    yield from map(_table, scores.published_tables(view))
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
    """A table that is too wide goes on below itself, with its labels repeated."""
    columns = _columns(table)
    labels = columns[: table.labels]
    pieces = [labels]
    for column in columns[table.labels :]:
        if len(pieces[-1]) > len(labels) and _width([*pieces[-1], column]) > WIDTH:
            pieces.append(labels)
        pieces[-1] = [*pieces[-1], column]
    body = "\n\n".join(map(_grid, pieces))
    return "\n".join(filter(None, [one_line(table.title), body, _wrapped(table.note)]))


def _side_by_side(tables: Sequence[Table]) -> Iterator[str]:
    """Neighbours with the same rows share their labels, as far as the width allows."""
    columns: list[list[str]] = []
    titles = ""
    for table in tables:
        own = _columns(table)
        labels, figures = own[: table.labels], own[table.labels :]
        title = one_line(table.title)
        fits = columns[: len(labels)] == labels and len(titles) < _width(columns) + _GAP
        if columns and not (fits and _width([*columns, *figures]) <= WIDTH):
            yield f"{titles}\n{_grid(columns)}"
            columns, titles = [], ""
        if _width(own) > WIDTH:
            yield _table(table)
            continue
        columns = columns or labels
        titles = titles.ljust(_width(columns) + _GAP) + title
        columns = [*columns, *figures]
    if columns:
        yield f"{titles}\n{_grid(columns)}"


def _columns(table: Table) -> list[list[str]]:
    """Each column as its heading, a rule and its cells."""
    columns = []
    for index, heading in enumerate(table.header):
        cells = [row[index] for row in table.rows]
        texts = [one_line(cell.text) for cell in cells] if index < table.labels else _figures(cells)
        rule = "-" * max(map(len, [one_line(heading), *texts]))
        columns.append([one_line(heading), rule, *texts])
    return columns


def _figures(cells: Sequence[Entry]) -> list[str]:
    """Figures lined up on their decimal points, with what qualifies them on the right."""
    width = max((len(cell.text) for cell in cells if "." in cell.text), default=0)
    return [
        " ".join(filter(None, [cell.text.rjust(width), cell.detail])) + cell.mark + "*" * cell.best
        for cell in cells
    ]


def _width(columns: Sequence[Sequence[str]]) -> int:
    return sum(len(rule) + _GAP for _, rule, *_ in columns) - _GAP


def _grid(columns: Sequence[Sequence[str]]) -> str:
    # The headings go in as a row, because tabulate pads real ones by two more columns each.
    rows = list(zip(*columns, strict=True))
    return tabulate(rows, tablefmt="plain", disable_numparse=True, preserve_whitespace=True)
