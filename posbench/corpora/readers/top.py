"""The title lines and the header at the top of a table."""

import re
from collections.abc import Callable, Sequence

from posbench.corpora.options import FileOptions
from posbench.corpora.readers.base import TITLE_LINES
from posbench.corpora.readers.names import plain, usual_positions
from posbench.corpora.tagsets import known_tags
from posbench.corpora.text import TextFile, excerpt

NUMBER = re.compile(r"[-+]?[0-9]+(?:[.,][0-9]+)?")
SPAN_LABEL = re.compile(r"O|[BIESLU]-.+")
"""The label of a chunk or a name, such as B-NP."""

_NAMED_OPTIONS = ("word_column", "column", "sentence_column")
_ROWS_TO_COMPARE = 3

Rows = Sequence[tuple[int, list[str]]]
"""Each row's line number and cells."""


def find_top(
    rows: Rows, blank: set[int], width: int, text: TextFile
) -> tuple[int, list[str] | None]:
    """How many rows are titles, and the header if there is one."""
    last_cells = {cells[-1] for _, cells in rows if len(cells) == width} - {""}
    titles, options = 0, text.options
    # Where rows have no tags yet, a lone word above a blank line is a sentence.
    ends_title = blank if text.needs_tags or (last_cells and width > 1) else set()
    for number, cells in rows[:TITLE_LINES]:
        if not any(cells[1:]):
            is_title = " " in cells[0] or cells[0].startswith("sep=") or number + 1 in ends_title
        else:
            # A row of the wrong width that ends in a tag is a token with a mistake in it.
            is_title = len(cells) != width and cells[-1] not in last_cells
        if not is_title:
            break
        titles += 1
    if options.header is False or titles == len(rows):
        return titles, None
    for index, (_, cells) in enumerate(rows[:TITLE_LINES]):
        # Further down, `form` tagged POS is a token, unless the rows above are unlike data.
        is_on_top = index <= titles or not any(row[-1].isupper() for _, row in rows[titles:index])
        if is_on_top and _has_known_names(cells, options):
            return index, cells
    first = rows[titles][1]
    others = [cells for _, cells in rows[titles + 1 :] if len(cells) == len(first)]
    names_words = usual_positions("word_column", first) and known_tags().isdisjoint(first)
    is_header = options.header or (names_words and not text.needs_tags) or _is_unlike(first, others)
    return titles, first if is_header else None


def _has_known_names(cells: list[str], options: FileOptions) -> bool:
    given = [getattr(options, option) for option in _NAMED_OPTIONS]
    given += [options.columns.get(name, name) for name in options.layers]
    if {plain(name) for name in given if name and not name.isdecimal()} & set(map(plain, cells)):
        return len(cells) > 1
    return sum(bool(usual_positions(option, cells)) for option in _NAMED_OPTIONS) > 1


def _is_in_capitals(cell: str) -> bool:
    return cell.isupper() or not any(map(str.isalpha, cell))


def _kind(column: Sequence[str]) -> Callable[[str], object] | None:
    """A test that the cells of a column of numbers, chunk labels or tags pass."""
    for kind in (NUMBER.fullmatch, SPAN_LABEL.fullmatch):
        if all(map(kind, column)):
            return kind
    share = sum(map(_is_in_capitals, column)) / len(column)
    return _is_in_capitals if share >= 0.95 and any(map(str.isupper, column)) else None


def _is_unlike(first: list[str], others: list[list[str]]) -> bool:
    """Whether it has words, in any language, wherever the other rows have numbers or tags."""
    if len(others) < _ROWS_TO_COMPARE:
        return False
    verdicts = [
        not kind(cell) and cell not in column and not _could_be_tag(cell, column)
        for cell, column in zip(first, zip(*others, strict=True), strict=True)
        if cell and (kind := _kind(column))
    ]
    return bool(verdicts) and all(verdicts)


def _could_be_tag(cell: str, column: Sequence[str]) -> bool:
    is_known = not known_tags().isdisjoint((cell, cell.upper()))
    return cell.upper() in column or (is_known and not usual_positions("column", [cell]))


def refuse_possible_header(text: TextFile, body: Rows, word: int, tag: int) -> None:
    """A first row that is partly unlike the others is a header, a title or a typo."""
    (number, first), *others = body
    if len(others) < _ROWS_TO_COMPARE:
        return
    columns = list(zip(*(cells for _, cells in others), strict=True))
    is_odd = first[tag] not in columns[tag] and (
        not first[tag]
        or (usual_positions("word_column", first) and first[tag] != first[tag].upper())
    )
    for index, (cell, column) in enumerate(zip(first, columns, strict=True)):
        kind = None if index == word else _kind(column)
        # A column of lemmas may be in capitals by chance.
        if kind and (index == tag or kind is not _is_in_capitals):
            is_odd = is_odd or not (kind(cell) or cell in column)
    if is_odd:
        raise text.error(
            f"is {excerpt(text.head[number - 1])} a header or a token? "
            "Say `header: true` (--header) or `header: false` (--no-header)",
            number,
        )
