"""JSON Lines: one object a sentence, with a list of tokens and a list of tags."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from posbench.core.corpus import Sentence
from posbench.corpora.options import FileOptions
from posbench.corpora.readers.base import TITLE_LINES, Reader, filled_lines
from posbench.corpora.readers.names import UPOS_NAMES, find_column, find_layers, plain
from posbench.corpora.text import BLANKS, TextFile, excerpt, spelt

_OBJECT_START = re.compile(r'\[?\{[ \t]*"[^"]*"[ \t]*:')
# Numbers stay as they were typed.
DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)


def recognises(text: TextFile, options: FileOptions) -> bool:
    """A whole JSON document counts too, so that it is refused for what it is."""
    lines = filled_lines(text, TITLE_LINES)
    return any(map(_OBJECT_START.match, lines)) or lines[:1] in (["["], ["{"])


def read(text: TextFile, options: FileOptions) -> Iterator[Sentence]:
    keys: dict[tuple[str, ...], tuple[str, list[str], str | None]] = {}
    for _, record in records(text):
        if (layout := tuple(record)) not in keys:
            keys[layout] = _find_keys(text, options, record)
            first = next(iter(keys.values()))[1]
            if list(map(plain, keys[layout][1])) != list(map(plain, first)):
                raise text.error(f"this line lacks the key {' or '.join(map(excerpt, first))}")
        words, tags, document = keys[layout]
        name = None if document is None or record[document] is None else str(record[document])
        tokens, *lists = (_strings(text, record, key) for key in (words, *tags))
        if len({*map(len, lists)}) > 1:
            raise text.error("its lists of tags differ in length")
        labels: Any = (
            tuple(zip(*lists, strict=True)) if lists[1:] else (*lists, ("",) * len(tokens))[0]
        )
        yield Sentence(tokens, labels, name)


def records(text: TextFile) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object, with the number of its line."""
    for number, line in enumerate(text, 1):
        line = line.strip(BLANKS)
        if not line or line.startswith("#"):
            continue
        if text.line is None and number <= TITLE_LINES and not line.startswith(("{", "[")):
            text.note_title(number)
            continue
        text.line = number
        yield number, _parse(text, line)


def lists_in(record: dict[str, Any]) -> list[str]:
    return [key for key, value in record.items() if isinstance(value, list)]


def required_key(text: TextFile, option: str, lists: Sequence[str]) -> str:
    if (index := find_column(text, option, getattr(text.options, option), lists)) is None:
        what = "tags" if option == "column" else "tokens"
        choices = ", ".join(map(excerpt, lists[:10])) or "none"
        raise text.error(f"give the list of {what} as {spelt(option)}. The lists here: {choices}")
    return lists[index]


def _parse(text: TextFile, line: str) -> dict[str, Any]:
    try:
        record = DECODER.decode(line)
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
) -> tuple[str, list[str], str | None]:
    lists = lists_in(record)
    others = [key for key in record if key not in lists]
    words = required_key(text, "word_column", lists)
    found = {name: lists[at] for name, at in find_layers(text, options.layers, lists).items()}
    if text.needs_tags and not found:
        key = required_key(text, "column", lists)
        text.tagset = "upos" if plain(key) in UPOS_NAMES else None
        found = {text.tagset or key: key}
    text.layers, tags = list(found), list(found.values())
    document = find_column(text, "document_column", options.document_column, others)
    return words, tags, None if document is None else others[document]


def _strings(text: TextFile, record: dict[str, Any], key: str) -> tuple[str, ...]:
    """A null is an empty string: no tag, or a missing word that is refused later."""
    items = record[key]
    if not isinstance(items, list) or not {*map(type, items)} <= {str, type(None)}:
        raise text.error(f"{excerpt(key)} must be a list of strings")
    return tuple(item or "" for item in items)


READER = Reader(read, (".jsonl", ".ndjson", ".json"), recognises)
