"""The report as GitHub's Markdown. Its charts are left to their tables."""

from collections.abc import Iterable, Iterator

from posbench.formats.escape import markdown
from posbench.report.records import Report
from posbench.summary.blocks import Block, Entry, Section, Statement, Statements, Table
from posbench.summary.outline import outline
from posbench.summary.wording import sentences


def render_markdown(report: Report) -> str:
    parts = _blocks(outline(report, by_tag=False), depth=2)
    return "\n\n".join([f"# {markdown(report.name)}", *parts]) + "\n"


def _blocks(blocks: Iterable[Block], depth: int) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Section):
            if inner := list(_blocks(block.blocks, depth + 1)):
                yield f"{'#' * depth} {markdown(block.title)}"
                yield from filter(None, [markdown(block.proviso), *inner])
        elif isinstance(block, Table):
            yield from filter(None, [_bold(block.title), _table(block), markdown(block.note)])
        elif isinstance(block, Statements):
            yield from filter(None, [_bold(block.title), "\n".join(map(_item, block.items))])


def _bold(text: str) -> str:
    escaped = markdown(text)
    return escaped and f"**{escaped}**"


def _item(statement: Statement) -> str:
    text = sentences(_bold(statement.headline), markdown(statement.text))
    return f"- {markdown(statement.subject)}: {text}"


def _table(table: Table) -> str:
    aligns = [":--" if index < table.labels else "--:" for index in range(len(table.header))]
    rows = [map(markdown, table.header), aligns, *(map(_entry, row) for row in table.rows)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _entry(entry: Entry) -> str:
    text = _bold(entry.text) if entry.best else markdown(entry.text)
    return sentences(text, entry.mark, markdown(entry.detail))
