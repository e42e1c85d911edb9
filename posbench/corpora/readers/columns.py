"""One token a row: TSV, CSV, and the space-separated files of CoNLL-2000 and CoNLL-2003."""

from collections.abc import Iterator
from operator import itemgetter

from posbench.core import limits
from posbench.core.corpus import Sentence
from posbench.corpora.options import FileOptions
from posbench.corpora.readers import conllu
from posbench.corpora.readers.base import TOO_LONG, Documents, Reader, filled_lines
from posbench.corpora.readers.cells import Dialect, find_dialect
from posbench.corpora.readers.layout import DOCUMENT_START, Layout, find_layout
from posbench.corpora.text import TextFile, excerpt, spelt

_Row = list[str]


def recognises(text: TextFile, options: FileOptions) -> bool:
    lines = filled_lines(text, 200)
    dialect = find_dialect(lines, options.separator)
    if dialect is None or conllu.recognises(text, options):
        return False
    return 2 * sum(len(dialect.split(line)) == dialect.width for line in lines) >= len(lines)


def dialect_of(text: TextFile, options: FileOptions) -> Dialect:
    if not (text.needs_tags or recognises(text, options)):
        # Most rows have a word alone, perhaps under a header with a column for its tag.
        choices, lines = (
            options.separator or (",;" if text.suffix == ".csv" else "\t"),
            filled_lines(text, 200),
        )
        separator = max(choices, key=lambda choice: sum(choice in line for line in lines))
        return Dialect(separator, max(map(len, map(Dialect(separator).split, lines)), default=1))
    dialect = find_dialect(text.head, options.separator)
    if dialect is None:
        raise text.error(
            "expected a word and its tag on each line, with a tab, comma, semicolon or space "
            f"between them. For another character, give the {spelt('separator')}"
        )
    return dialect


def read(text: TextFile, options: FileOptions) -> Iterator[Sentence]:
    dialect = dialect_of(text, options)
    layout, documents = find_layout(text, dialect, options), Documents()
    tags_of = itemgetter(*layout.tags) if layout.tags else lambda _: ""
    has_ids = bool(layout.sentence) or layout.position is not None
    starts = _Starts(layout)
    words: list[str] = []
    tags: list[str] = []
    document, blanks = None, 0
    for number, cells in rows(text, dialect, layout, documents):
        if cells is None:
            blanks += 1
            continue
        # Where ids mark the sentences, a blank row is only a blank row.
        is_new = starts.at(cells) if has_ids else blanks > layout.spacing
        blanks = 0
        if layout.document is not None and cells[layout.document]:
            documents.current = cells[layout.document]
        if is_new or not words or document != documents.current:
            if words:
                yield Sentence(tuple(words), tuple(tags), document)
            words, tags, document, text.line = [], [], documents.current, number
        elif len(words) == limits.SENTENCE_TOKENS:
            raise text.error(
                f"{TOO_LONG}. Put a blank line between sentences, "
                f"or give the {spelt('sentence_column')}"
            )
        if not cells[layout.word]:
            raise text.error(f"there is no word in column {layout.word + 1}", number)
        words.append(cells[layout.word])
        tags.append(tags_of(cells))
    if words:
        yield Sentence(tuple(words), tuple(tags), document)


class _Starts:
    """Follows the columns that say where a sentence starts."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._ids = dict.fromkeys(layout.sentence, "")
        self._first_position: str | None = None

    def at(self, cells: _Row) -> bool:
        if self._layout.position is not None:
            self._first_position = self._first_position or cells[self._layout.position]
            return cells[self._layout.position] == self._first_position
        is_start = False
        for index, before in self._ids.items():
            if cells[index] and cells[index] != before:
                self._ids[index], is_start = cells[index], True
        return is_start


def rows(
    text: TextFile, dialect: Dialect, layout: Layout, documents: Documents | None = None
) -> Iterator[tuple[int, _Row | None]]:
    """Each token's line number and cells, and None for the cells of a break."""
    width, split, documents = dialect.width, dialect.split, documents or Documents()
    for number, line in enumerate(text, 1):
        cells = split(line)
        if not any(cells) and (len(cells) <= width or dialect.separator == "\t"):
            yield number, None
        elif line[0] == "#" and dialect.is_comment(line, cells):
            documents.read_comment(cells[0] if dialect.separator != " " else line)
        elif cells[0] == DOCUMENT_START:
            documents.start()
        elif cells == layout.header:
            yield number, None
        elif number not in layout.skipped:
            if len(cells) != width and not _is_ragged(cells, layout, width):
                raise text.error(_wrong_width(line, cells, dialect), number)
            yield number, cells


def _is_ragged(cells: _Row, layout: Layout, width: int) -> bool:
    """Whether only empty cells are extra or missing. In `,,X` they are not: the word is a comma."""
    fits = len(cells) >= layout.shortest and not any(cells[width:])
    return fits and all(cells[index] for index in (layout.word, *layout.tags))


def _wrong_width(line: str, cells: _Row, dialect: Dialect) -> str:
    if len(cells) < dialect.width:
        fix = "Each row is one line, and a token without a tag has _"
    elif dialect.separator == " ":
        fix = "If a token has a space inside, put tabs between the columns"
    elif dialect.separator == "\t":
        fix = "A cell cannot have a tab inside"
    else:
        fix = f"A cell with {dialect.separator!r} inside needs double quotes around it"
    return f"expected {dialect.width} columns, but {excerpt(line)} has {len(cells)}. {fix}"


READER = Reader(read, (".csv", ".tsv", ".tab", ".conll"), recognises)
