"""A LaTeX document of booktabs tables, each of which can be copied into a paper."""

from collections.abc import Iterator, Sequence

from posbench.formats.escape import latex
from posbench.report.records import Report
from posbench.summary.answer import answer
from posbench.summary.blocks import Entry, Statements, Table
from posbench.summary.caveats import data_notes, experiment_warnings, proviso, report_warnings
from posbench.summary.outline import paper_tables
from posbench.summary.provenance import signature
from posbench.summary.view import View, views
from posbench.summary.wording import sentences

_PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage[margin=2cm]{geometry}
\usepackage{booktabs,float,graphicx}
\raggedright
\begin{document}"""
# A table cannot break across pages, so a larger one is cut into several.
_MOST_ROWS = 40
_MOST_FIGURE_COLUMNS = 6
_MOST_WARNINGS = 20


def render_latex(report: Report) -> str:
    parts = [
        _PREAMBLE,
        rf"\section*{{{latex(report.name)}}}",
        *map(_statements, [*report_warnings(report, _MOST_WARNINGS), signature(report)]),
        *(part for view in views(report) for part in _experiment(view)),
        r"\end{document}",
    ]
    return "\n\n".join(parts) + "\n"


def _experiment(view: View) -> Iterator[str]:
    yield rf"\subsection*{{{latex(view.title)}}}"
    yield from map(_statements, [*answer(view), *experiment_warnings(view), *data_notes(view)])
    for table in paper_tables(view):
        caption = sentences(f"{view.title}. {table.title}.", table.note, proviso(view))
        # Columns of bare figures take half the room of those with intervals.
        details = [bool(entry.detail) for row in table.rows for entry in row[table.labels :]]
        most = _MOST_FIGURE_COLUMNS * (1 if 2 * sum(details) > len(details) else 2)
        for left in range(table.labels, len(table.header), most):
            columns = range(len(table.header))
            shown = [*columns[: table.labels], *columns[left : left + most]]
            for top in range(0, len(table.rows), _MOST_ROWS):
                yield _table(table, caption, table.rows[top : top + _MOST_ROWS], shown)


def _statements(block: Statements) -> str:
    heading = [rf"\textbf{{{latex(block.title)}}}"] if block.title else []
    items = [rf"\item {latex(str(item))}" for item in block.items]
    return "\n".join([*heading, r"\begin{itemize}", *items, r"\end{itemize}"])


def _table(table: Table, caption: str, rows: Sequence[Sequence[Entry]], columns: list[int]) -> str:
    aligns = "".join("l" if column < table.labels else "r" for column in columns)
    lines = [
        r"\begin{table}[H]",
        r"\centering",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{{aligns}}}",
        r"\toprule",
        " & ".join(latex(table.header[column]) for column in columns) + r" \\",
        r"\midrule",
        *_rows(table, rows, columns),
        r"\bottomrule",
        r"\end{tabular}}",
        rf"\caption{{{latex(caption)}}}",
        r"\end{table}",
    ]
    return "\n".join(lines)


def _rows(table: Table, rows: Sequence[Sequence[Entry]], columns: list[int]) -> Iterator[str]:
    for row in rows:
        if table.summary and row is table.rows[table.summary]:
            yield r"\midrule"
        lines = [[row[column] for column in columns]]
        # Beside a mean, its interval would push it out of line with the scores below.
        if table.summary and row is table.rows[0]:
            below = [Entry("", entry.detail) for entry in lines[0]]
            lines = [[entry._replace(detail="") for entry in lines[0]], below]
        yield from (" & ".join(map(_entry, line)) + r" \\" for line in lines)


def _entry(entry: Entry) -> str:
    text = rf"\textbf{{{latex(entry.text)}}}" if entry.best else latex(entry.text)
    mark = rf"\rlap{{\textsuperscript{{{latex(entry.mark)}}}}}" if entry.mark else ""
    detail = rf"\quad{{\scriptsize {latex(entry.detail)}}}" if entry.detail else ""
    return text + mark + detail
