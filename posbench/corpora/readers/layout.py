"""Which of a table's rows are data and what its columns hold, told from its first lines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from posbench.core.corpus import UNLABELLED
from posbench.corpora.options import FileOptions
from posbench.corpora.readers.base import TITLE_LINES
from posbench.corpora.readers.cells import Dialect
from posbench.corpora.readers.names import UPOS_NAMES, find_column, plain, usual_positions
from posbench.corpora.text import TextFile, excerpt

DOCUMENT_START = "-DOCSTART-"
_NUMBER = re.compile(r"[-+]?[0-9]+(?:[.,][0-9]+)?")
_SPAN_LABEL = re.compile(r"O|[BIESLU]-.+")

Rows = Sequence[tuple[int, list[str]]]
"""Each row's line number and cells."""


@dataclass(frozen=True)
class Layout:
    skipped: frozenset[int]
    """The lines of the title."""
    header: list[str] | None
    word: int
    tag: int
    sentence: tuple[int, ...]
    """Columns that change where a sentence starts."""
    position: int | None
    """A column that counts the tokens of each sentence."""
    document: int | None


def find_layout(text: TextFile, dialect: Dialect, options: FileOptions) -> Layout:
    numbered = [(number, line, dialect.split(line)) for number, line in enumerate(text.head, 1)]
    blank = {number for number, _, cells in numbered if not any(cells)}
    rows = [
        (number, cells)
        for number, line, cells in numbered
        if any(cells) and cells[0] != DOCUMENT_START and not dialect.is_comment(line, cells)
    ]
    titles, header = _find_top(rows, blank, dialect.width, options)
    for number, _ in rows[:titles]:
        text.notes.append(f"line {number} was skipped as a title: {excerpt(text.head[number - 1])}")
    body = [row for row in rows[titles:] if len(row[1]) == dialect.width and row[1] != header]
    if not body:
        raise text.error("there is no row of data with a cell for each column")
    names = ((header or []) + [""] * dialect.width)[: dialect.width]
    columns = list(zip(*(cells for _, cells in body), strict=True))
    sentence = find_column(text, "sentence_column", options.sentence_column, names)
    document = find_column(text, "document_column", options.document_column, names)
    word, tag = _find_words_and_tags(text, options, names, columns, {sentence, document})
    if header is None and options.header is None:
        _refuse_unknown_header(text, body, columns[tag])
    if plain(names[tag]) in UPOS_NAMES:
        text.tagset = "upos"
    text.notes.append(f"words are from column {word + 1} and tags from column {tag + 1}")

    has_blank_rows = any(body[0][0] < number < body[-1][0] for number in blank)
    spare = [index for index in range(dialect.width) if index not in (word, tag, document)]
    if sentence is not None or has_blank_rows:
        spare = []
    position = next((index for index in spare if _counts_tokens(columns[index])), None)
    ids = [index for index in spare if position is None and _is_id(columns[index])]
    skipped = frozenset(number for number, _ in rows[:titles])
    starts = tuple(ids) if sentence is None else (sentence,)
    return Layout(skipped, header, word, tag, starts, position, document)


def _find_top(
    rows: Rows, blank: set[int], width: int, options: FileOptions
) -> tuple[int, list[str] | None]:
    """How many rows are titles, and the header if there is one."""
    titles = 0
    for number, cells in rows[:TITLE_LINES]:
        filled = list(filter(None, cells))
        is_prose = " " in filled[0] or number + 1 in blank
        if len(cells) == width and (len(filled) > 1 or not (cells[0] and is_prose)):
            break
        if len(cells) == 1 and not is_prose:
            break
        titles += 1
    if options.header is not False:
        for index, (_, cells) in enumerate(rows[:TITLE_LINES]):
            # Further down, `form` tagged POS is a token unless the rows above are unlike data.
            is_on_top = index <= titles or not any(
                row[-1].isupper() for _, row in rows[titles:index]
            )
            if is_on_top and _is_header(cells, options):
                return index, cells
    return titles, rows[titles][1] if options.header and titles < len(rows) else None


def _is_header(cells: list[str], options: FileOptions) -> bool:
    given = [options.column, options.word_column, options.sentence_column]
    if {plain(name) for name in given if name and not name.isdecimal()} & set(map(plain, cells)):
        return len(cells) > 1
    found = [
        usual_positions(option, cells) for option in ("word_column", "column", "sentence_column")
    ]
    return sum(map(bool, found)) > 1


def _find_words_and_tags(
    text: TextFile,
    options: FileOptions,
    names: list[str],
    columns: list[tuple[str, ...]],
    taken: set[int | None],
) -> tuple[int, int]:
    word = find_column(text, "word_column", options.word_column, names)
    tag = find_column(text, "column", options.column, names)
    free = [index for index in range(len(columns)) if index not in (word, tag, *taken)]
    if len(free) > [word, tag].count(None):
        free = [index for index in free if _could_be_text(columns[index])]
    if word is None and free:
        word = free.pop(0)
    if tag is None and len(free) == 1:
        tag = free[0]
    if word is None or tag is None:
        option, what = ("word_column", "words") if word is None else ("column", "tags")
        choices = "; ".join(
            f"{index + 1} has {', '.join(map(excerpt, columns[index][:3]))}"
            for index in (free or range(len(columns)))[:10]
        )
        raise text.error(f"say which column has the {what}, with `{option}`: {choices}")
    if word == tag:
        raise text.error(f"column {tag + 1} has the words, so it cannot have the tags as well")
    return word, tag


def _could_be_text(column: Sequence[str]) -> bool:
    """Not a blank column, numbers, ids, or the B-NP and I-PER of chunks and names."""
    values = set(column) - {"", UNLABELLED}
    return not (
        all(map(_NUMBER.fullmatch, values))
        or all(map(_SPAN_LABEL.fullmatch, values))
        or _is_id(column)
    )


def _is_id(column: Sequence[str]) -> bool:
    """Whether it has runs of a numbered value, or one such value at the top of each run."""
    runs = [value for value, _ in groupby(filter(None, column))]
    return (
        bool(column[0])
        and len(runs) < len(column)
        and (len(set(runs)) == len(runs) or 3 * len(runs) <= len(column))
        and all(any(map(str.isdecimal, value)) for value in runs)
    )


def _counts_tokens(column: Sequence[str]) -> bool:
    if column[0] not in ("0", "1") or not all(
        value.isdecimal() and len(value) < 9 for value in column
    ):
        return False
    steps = [(int(before), int(value)) for before, value in pairwise(column)]
    restarts = sum(value == int(column[0]) for _, value in steps)
    rises = sum(value == before + 1 for before, value in steps)
    return restarts > 0 and rises > 0 and restarts + rises == len(steps)


def _refuse_unknown_header(text: TextFile, body: Rows, tags: Sequence[str]) -> None:
    """A first row that is unlike all the others is a header, or else a typo."""
    (number, first), others = body[0], [cells for _, cells in body[1:]]
    is_odd_tag = tags[0] != tags[0].upper() and all(tag == tag.upper() for tag in tags[1:])
    is_odd_number = any(
        not _NUMBER.fullmatch(cell) and all(_NUMBER.fullmatch(row[index]) for row in others)
        for index, cell in enumerate(first)
    )
    if len(others) > 2 and (is_odd_tag or is_odd_number):
        raise text.error(
            f"is {excerpt(text.head[number - 1])} a header or a token? "
            "Say `header: true` or `header: false`",
            number,
        )
