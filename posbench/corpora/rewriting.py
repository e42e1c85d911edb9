"""A user's file with new tags in it, and everything else as it was."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

from posbench.core.corpus import UNLABELLED, Corpus
from posbench.corpora.layers import usual_name
from posbench.corpora.readers import columns, conllu, jsonl, vertical
from posbench.corpora.readers.cells import as_text_in_a_sheet
from posbench.corpora.readers.layout import find_layout, place_for
from posbench.corpora.readers.names import find_place
from posbench.corpora.text import TextFile
from posbench.corpora.writers import conllu_places, tags_by_token, with_tags

_JSON_PUNCTUATION = re.compile(r"[\s:,]*")
_SEPARATOR_BY_SUFFIX = {".csv": ",", ".tsv": "\t", ".tab": "\t"}


def rewritten(texts: Sequence[TextFile], tagged: Corpus, suffix: str) -> str:
    """The files, which are of one format and were read to keep, as one file with that suffix."""
    tags, lines = tags_by_token(tagged), list[str]()
    for text in texts:
        if text.format == "conllu":
            lines += _conllu(text, tagged, tags)
        elif text.format == "jsonl":
            lines += _jsonl(text, tagged, tags)
        else:
            lines += _table(text, tagged, tags, suffix)
    # Excel needs its byte order mark, and udeval fails on one.
    start = "\ufeff" * (texts[0].start[:1] == "\ufeff" and texts[0].format == "columns")
    return start + ("\r\n" if "\r\n" in texts[0].start else "\n").join([*lines, ""])


def _conllu(text: TextFile, tagged: Corpus, tags: Iterator[tuple[str, ...]]) -> Iterator[str]:
    places = conllu_places(dict(tagged.layers))
    for line in text.kept:
        cells = conllu.word_fields(line)
        yield "\t".join(with_tags(cells, places, next(tags))) if cells else line
    if text.kept[-1].strip():
        yield ""


def _table(
    text: TextFile, tagged: Corpus, tags: Iterator[tuple[str, ...]], suffix: str
) -> Iterator[str]:
    table = TextFile(text.path, text.kept, text.options, needs_tags=False)
    if text.format == "vertical":
        table.rewrite_lines(vertical.as_table_line)
    dialect = columns.dialect_of(table, text.options)
    layout = find_layout(table, dialect, text.options)
    tokens = {number for number, cells in columns.rows(table, dialect, layout) if cells}
    width, places = dialect.width, []
    for name in tagged.layers:
        place = place_for(name, table, layout, is_alone=len(tagged.layers) == 1)
        if place is not None and not _could_be_replaced(layout.columns[place], tagged):
            place = place_for(name, table, layout, is_alone=False)
        places.append(width if place is None else place)
        width += place is None
    is_kept = suffix == text.suffix or (suffix == ".csv" and dialect.separator == ";")
    separator = dialect.separator if is_kept else _SEPARATOR_BY_SUFFIX.get(suffix)
    out = replace(dialect, separator=separator or dialect.separator)
    for number, line in enumerate(text.kept, start=1):
        cells = dialect.split(line)
        if number in tokens:
            new = dict(zip(places, next(tags), strict=True))
        elif cells == layout.header:
            new = {
                at: name
                for at, name in zip(places, tagged.layers, strict=True)
                if at >= dialect.width
            }
        elif any(cells) or len(cells) < 2:
            yield line
            continue
        else:
            new = {}
        typed = dialect.as_typed(line) if out == dialect else list(map(out.quoted, cells))
        typed += [""] * (width - len(typed))
        for place, tag in new.items():
            typed[place] = out.quoted(as_text_in_a_sheet(tag) if out.separator in ",;" else tag)
        yield out.separator.join(typed)


def _jsonl(text: TextFile, tagged: Corpus, tags: Iterator[tuple[str, ...]]) -> Iterator[str]:
    """Edited as text, so that the other values keep their spelling."""
    new, records = {}, list(jsonl.records(TextFile(text.path, text.kept)))

    @cache
    def is_alone(lists: tuple[str, ...]) -> bool:
        place = None if len(tagged.layers) > 1 else find_place(text, tagged.layer, lists, True)
        rows = (record.get(lists[place]) for _, record in records if place is not None)
        old = (str(tag) for row in rows if isinstance(row, list) for tag in row)
        return place is not None and _could_be_replaced(old, tagged)

    for number, record in records:
        line, lists = text.kept[number - 1], tuple(jsonl.lists_in(record))
        words = record[jsonl.required_key(text, "word_column", lists)]
        rows = list(islice(tags, len(words)))
        for at, name in enumerate(tagged.layers):
            place = find_place(text, name, lists, is_alone(lists))
            key = name if place is None else lists[place]
            line = _with_member(
                line, key, json.dumps([row[at] for row in rows], ensure_ascii=False)
            )
        new[number] = line
    return (new.get(number, line) for number, line in enumerate(text.kept, start=1))


def _could_be_replaced(old: Iterable[str], tagged: Corpus) -> bool:
    """Whether a column of another name is empty, or has the same kind of tags as were predicted."""
    tags = set(old) - {"", UNLABELLED}
    return not tags or usual_name(tags) == usual_name(tagged.tags)


def _with_member(line: str, key: str, value: str) -> str:
    def next_value(after: int) -> tuple[object, int, int]:
        start = _JSON_PUNCTUATION.match(line, after).end()  # type: ignore[union-attr]
        found, end = jsonl.DECODER.raw_decode(line, start)
        return found, start, end

    end, last = line.index("{") + 1, line.rindex("}")
    while line[end:last].strip():
        name, _, end = next_value(end)
        _, start, end = next_value(end)
        if name == key:
            return line[:start] + value + line[end:]
    return f"{line[:end]}, {json.dumps(key, ensure_ascii=False)}: {value}{line[end:]}"
