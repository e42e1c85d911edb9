"""Which of a table's rows are data and what its columns hold, told from its first lines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from posbench.core.corpus import UNLABELLED
from posbench.corpora.options import FileOptions
from posbench.corpora.readers.cells import Dialect
from posbench.corpora.readers.names import (
    UPOS_NAMES,
    find_column,
    find_layers,
    find_place,
    plain,
    usual_positions,
)
from posbench.corpora.readers.numbering import (
    changes,
    find_numbering,
    is_id,
    refuse_sorted_rows,
    restarts,
)
from posbench.corpora.readers.top import NUMBER, SPAN_LABEL, Rows, find_top, refuse_possible_header
from posbench.corpora.tagsets import known_tags
from posbench.corpora.text import TextFile, excerpt, spelt

DOCUMENT_START = "-DOCSTART-"
_ROWS_TO_TELL_SPACING = 8
_SHARE_KNOWN = 0.9


@dataclass(frozen=True)
class Layout:
    skipped: frozenset[int]
    """The lines of the title."""
    header: list[str] | None
    word: int
    tags: tuple[int, ...]
    """A column for each layer, and none in a table that is to be tagged."""
    sentence: tuple[int, ...]
    """Columns that change where a sentence starts."""
    position: int | None
    """A column that counts the tokens of each sentence."""
    document: int | None
    shortest: int
    """The fewest cells of a row, since an editor may strip the tabs before empty last cells."""
    spacing: int
    """The blank lines after every row of a double-spaced file. A sentence break has more."""
    names: list[str]
    columns: list[tuple[str, ...]]
    """The name and the first cells of each column."""


@dataclass(frozen=True)
class _Sample:
    """The table as far as the first lines show it."""

    titles: frozenset[int]
    header: list[str] | None
    names: list[str]
    """One for each column, which is empty if the header gives none."""
    body: Rows
    columns: list[tuple[str, ...]]
    gaps: list[int]
    """The blank lines between each row of the body and the next."""

    @property
    def breaks(self) -> set[int]:
        """The rows that follow more blank lines than every row does."""
        usual = min(self.gaps, default=0)
        return {row for row, gap in enumerate(self.gaps, 1) if gap > usual}

    @property
    def spacing(self) -> int:
        return min(self.gaps) if len(self.gaps) >= _ROWS_TO_TELL_SPACING and self.breaks else 0


def find_layout(text: TextFile, dialect: Dialect, options: FileOptions) -> Layout:
    sample = _take_sample(text, dialect, options)
    names, columns = sample.names, sample.columns
    sentence = find_column(text, "sentence_column", options.sentence_column, names)
    document = find_column(text, "document_column", options.document_column, names)
    found = find_layers(text, options.layers, names)
    word, tags = _find_words_and_tags(
        text, options, sample, {sentence, document}, [*found.values()]
    )
    if sample.header is None and options.header is None and tags:
        refuse_possible_header(text, sample.body, word, tags[0])
    text.layers = list(found) or [names[tag] for tag in tags if names[tag]]
    if any(plain(names[tag]) in UPOS_NAMES for tag in tags) and not found:
        text.tagset, text.layers = "upos", ["upos"]
    spare = {n: column for n, column in enumerate(columns) if n not in (word, *tags, document)}
    ids, position = (
        find_numbering(spare, sample.breaks) if sentence is None else ((sentence,), None)
    )
    if ids:
        refuse_sorted_rows(
            text,
            columns[ids[-1]],
            {"word": columns[word], **({"tag": columns[tags[0]]} if tags else {})},
        )
    full = [index for index, column in enumerate(columns) if all(column)]
    needed = 1 + max(word, *tags, document or 0, *ids, *full)
    shortest = needed if dialect.separator == "\t" or not tags else dialect.width
    layout = Layout(
        sample.titles,
        sample.header,
        word,
        tags,
        ids,
        position,
        document,
        shortest,
        sample.spacing,
        names,
        columns,
    )
    text.notes += _describe(layout, sample)
    return layout


def place_for(layer: str, text: TextFile, layout: Layout, is_alone: bool) -> int | None:
    """The column that a predicted layer replaces, if any. One with no name must hold tags."""
    place = find_place(text, layer, layout.names, is_alone)
    if place is None and is_alone and layout.header is None:
        could_be = (
            index
            for index, column in enumerate(layout.columns)
            if index != layout.word and _are_known_tags(column) and plain(layer) != "feats"
        )
        place = next(could_be, None)
    if place == layout.word:
        raise text.error(f"column {layout.word + 1} has the words, so it cannot get the tags")
    return place


def _are_known_tags(column: Sequence[str]) -> bool:
    known = [cell in known_tags() for cell in column if cell not in ("", UNLABELLED)]
    return sum(known) >= _SHARE_KNOWN * len(known) and (len(set(column)) > 1 or not known)


def _take_sample(text: TextFile, dialect: Dialect, options: FileOptions) -> _Sample:
    numbered = [(number, line, dialect.split(line)) for number, line in enumerate(text.head, 1)]
    blank = {number for number, _, cells in numbered if not any(cells)}
    rows = [
        (number, cells)
        for number, line, cells in numbered
        if any(cells) and cells[0] != DOCUMENT_START and not dialect.is_comment(line, cells)
    ]
    titles, header = find_top(rows, blank, dialect.width, text)
    for number, _ in rows[:titles]:
        text.note_title(number)
    if header:
        text.notes.append(f"line {rows[titles][0]} is the header")
    body = [row for row in rows[titles:] if row[1] != header]
    if not text.needs_tags:
        body = [(number, (cells + [""] * dialect.width)[: dialect.width]) for number, cells in body]
    body = [row for row in body if len(row[1]) == dialect.width]
    if not body:
        raise text.error("there is no row of data with a cell for each column")
    return _Sample(
        titles=frozenset(number for number, _ in rows[:titles]),
        header=header,
        names=((header or []) + [""] * dialect.width)[: dialect.width],
        body=body,
        columns=list(zip(*(cells for _, cells in body), strict=True)),
        gaps=[len(blank.intersection(range(a, b))) for (a, _), (b, _) in pairwise(body)],
    )


def _describe(layout: Layout, sample: _Sample) -> Iterator[str]:
    tags = " and ".join(str(index + 1) for index in layout.tags)
    yield f"words are from column {layout.word + 1} and tags from column {tags}"
    marks = layout.sentence if layout.position is None else (layout.position,)
    if marks:
        yield f"sentences are told from column {' and '.join(str(n + 1) for n in marks)}"
    if layout.document is not None:
        yield f"documents are from column {layout.document + 1}"
        return
    starts = _sentence_starts(layout, sample)
    for index, column in enumerate(sample.columns):
        changed = changes(column)
        if index not in (layout.word, *layout.tags) and changed and changed < starts:
            yield (
                f"column {index + 1}, with {excerpt(column[0])}, changes only between sentences: "
                f"if it names documents, give it as {spelt('document_column')}"
            )


def _sentence_starts(layout: Layout, sample: _Sample) -> set[int]:
    if layout.position is not None:
        return restarts(sample.columns[layout.position])
    return set().union(*(changes(sample.columns[n]) for n in layout.sentence)) or sample.breaks


def _find_words_and_tags(
    text: TextFile,
    options: FileOptions,
    sample: _Sample,
    taken: set[int | None],
    layers: list[int],
) -> tuple[int, tuple[int, ...]]:
    names, columns = sample.names, sample.columns
    word = find_column(text, "word_column", options.word_column, names)
    if layers or not text.needs_tags:
        free = [index for index in range(len(columns)) if index not in (*layers, *taken)]
        texts = [index for index in free if _could_be_text(columns[index])]
        return next(iter([word] if word is not None else texts or free), 0), tuple(layers)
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
        raise text.error(f"say which column has the {what}, with {spelt(option)}: {choices}")
    if word == tag:
        raise text.error(f"column {tag + 1} has the words, so it cannot have the tags as well")
    return word, (tag,)


def _could_be_text(column: Sequence[str]) -> bool:
    """Not a blank column, numbers, ids, or the B-NP and I-PER of chunks and names."""
    values = set(column) - {"", UNLABELLED}
    return not (
        all(map(NUMBER.fullmatch, values))
        or all(map(SPAN_LABEL.fullmatch, values))
        or is_id(column)
    )
