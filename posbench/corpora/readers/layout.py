"""Which of a table's rows are data and what its columns hold, told from its first lines."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from posbench.core.corpus import UNLABELLED
from posbench.corpora.options import FileOptions
from posbench.corpora.readers.cells import Dialect
from posbench.corpora.readers.names import UPOS_NAMES, find_column, plain, usual_positions
from posbench.corpora.readers.numbering import find_numbering, is_id
from posbench.corpora.readers.top import NUMBER, SPAN_LABEL, find_top, refuse_possible_header
from posbench.corpora.text import TextFile, excerpt

DOCUMENT_START = "-DOCSTART-"
_ROWS_TO_TELL_SPACING = 8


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
    shortest: int
    """The fewest cells of a row, since an editor may strip the tabs before empty last cells."""
    spacing: int
    """The blank lines after every row of a double-spaced file. A sentence break has more."""


def find_layout(text: TextFile, dialect: Dialect, options: FileOptions) -> Layout:
    numbered = [(number, line, dialect.split(line)) for number, line in enumerate(text.head, 1)]
    blank = {number for number, _, cells in numbered if not any(cells)}
    rows = [
        (number, cells)
        for number, line, cells in numbered
        if any(cells) and cells[0] != DOCUMENT_START and not dialect.is_comment(line, cells)
    ]
    titles, header = find_top(rows, blank, dialect.width, options)
    for number, _ in rows[:titles]:
        text.note_title(number)
    body = [row for row in rows[titles:] if len(row[1]) == dialect.width and row[1] != header]
    if not body:
        raise text.error("there is no row of data with a cell for each column")
    names = ((header or []) + [""] * dialect.width)[: dialect.width]
    columns = list(zip(*(cells for _, cells in body), strict=True))
    sentence = find_column(text, "sentence_column", options.sentence_column, names)
    document = find_column(text, "document_column", options.document_column, names)
    word, tag = _find_words_and_tags(text, options, names, columns, {sentence, document})
    if header is None and options.header is None:
        refuse_possible_header(text, body, word, tag)
    if plain(names[tag]) in UPOS_NAMES:
        text.tagset = "upos"
    if header:
        text.notes.append(f"line {rows[titles][0]} is the header")
    text.notes.append(f"words are from column {word + 1} and tags from column {tag + 1}")

    gaps = [len(blank.intersection(range(a, b))) for (a, _), (b, _) in pairwise(body)]
    is_spaced = len(gaps) >= _ROWS_TO_TELL_SPACING and min(gaps) < max(gaps)
    spacing = min(gaps) if is_spaced else 0
    if sentence is None:
        spare = {n: column for n, column in enumerate(columns) if n not in (word, tag, document)}
        usual = min(gaps, default=0)
        breaks = {row for row, gap in enumerate(gaps, 1) if gap > usual}
        starts, position = find_numbering(spare, breaks)
    else:
        starts, position = (sentence,), None
    skipped = frozenset(number for number, _ in rows[:titles])
    full = [index for index, column in enumerate(columns) if all(column)]
    needed = 1 + max(word, tag, document or 0, *starts, *full)
    shortest = needed if dialect.separator == "\t" else dialect.width
    return Layout(skipped, header, word, tag, starts, position, document, shortest, spacing)


def _find_words_and_tags(
    text: TextFile,
    options: FileOptions,
    names: list[str],
    columns: list[tuple[str, ...]],
    taken: set[int | None],
) -> tuple[int, int]:
    word = find_column(text, "word_column", options.word_column, names)
    if options.column is None and len(usual_positions("column", names)) > 1:
        # Beside POS, a column called Tag often has the labels of names.
        are_spans = (all(map(SPAN_LABEL.fullmatch, column)) for column in columns)
        names = ["" if is_spans else name for name, is_spans in zip(names, are_spans, strict=True)]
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
        all(map(NUMBER.fullmatch, values))
        or all(map(SPAN_LABEL.fullmatch, values))
        or is_id(column)
    )
