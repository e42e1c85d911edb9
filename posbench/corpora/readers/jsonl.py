"""JSON Lines: one object a sentence, with a list of tokens and a list of tags."""

import json
import re
from collections.abc import Iterator
from typing import Any

from posbench.core.corpus import Sentence
from posbench.corpora.options import FileOptions
from posbench.corpora.readers.base import TITLE_LINES, Reader, filled_lines
from posbench.corpora.readers.names import UPOS_NAMES, find_column, plain
from posbench.corpora.text import BLANKS, TextFile, excerpt, spelt

_OBJECT_START = re.compile(r'\[?\{[ \t]*"[^"]*"[ \t]*:')
# Numbers stay as they were typed.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)


def recognises(text: TextFile, options: FileOptions) -> bool:
    """A whole JSON document counts too, so that it is refused for what it is."""
    lines = filled_lines(text, TITLE_LINES)
    return any(map(_OBJECT_START.match, lines)) or lines[:1] in (["["], ["{"])


def read(text: TextFile, options: FileOptions) -> Iterator[Sentence]:
    keys: dict[tuple[str, ...], tuple[str, str, str | None]] = {}
    for number, line in enumerate(text, 1):
        line = line.strip(BLANKS)
        if not line or line.startswith("#"):
            continue
        if not keys and number <= TITLE_LINES and not line.startswith(("{", "[")):
            text.note_title(number)
            continue
        text.line = number
        record = _parse(text, line)
        if (layout := tuple(record)) not in keys:
            keys[layout] = _find_keys(text, options, record)
            if plain(keys[layout][1]) != plain(first := next(iter(keys.values()))[1]):
                raise text.error(f"this line lacks the key {excerpt(first)}")
        words, tags, document = keys[layout]
        name = None if document is None or record[document] is None else str(record[document])
        yield Sentence(_strings(text, record, words), _strings(text, record, tags), name)


def _parse(text: TextFile, line: str) -> dict[str, Any]:
    try:
        record = _DECODER.decode(line)
    except json.JSONDecodeError as error:
        message = (
            f"not one JSON object a line: {error.msg.removesuffix(' at')} at column {error.colno}"
        )
        raise text.error(message) from None
    except RecursionError:
        raise text.error("the JSON is nested too deeply") from None
    if not isinstance(record, dict):
        raise text.error('expected one object a line, such as {"tokens": ["Hi"], "tags": ["UH"]}')
    return record


def _find_keys(
    text: TextFile, options: FileOptions, record: dict[str, Any]
) -> tuple[str, str, str | None]:
    lists = [key for key, value in record.items() if isinstance(value, list)]
    others = [key for key in record if key not in lists]
    found: list[str] = []
    for option, given in (("word_column", options.word_column), ("column", options.column)):
        if (index := find_column(text, option, given, lists)) is None:
            what = "tags" if found else "tokens"
            choices = ", ".join(map(excerpt, lists[:10])) or "none"
            raise text.error(
                f"give the list of {what} as {spelt(option)}. The lists here: {choices}"
            )
        found.append(lists[index])
    words, tags = found
    if plain(tags) in UPOS_NAMES:
        text.tagset = "upos"
    document = find_column(text, "document_column", options.document_column, others)
    return words, tags, None if document is None else others[document]


def _strings(text: TextFile, record: dict[str, Any], key: str) -> tuple[str, ...]:
    """A null is an empty string: no tag, or a missing word that is refused later."""
    items = record[key]
    if not isinstance(items, list) or not {*map(type, items)} <= {str, type(None)}:
        raise text.error(f"{excerpt(key)} must be a list of strings")
    return tuple(item or "" for item in items)


READER = Reader(read, (".jsonl", ".ndjson", ".json"), recognises)
