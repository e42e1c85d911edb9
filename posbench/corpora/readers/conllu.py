"""CoNLL-U, and CoNLL-X before it: https://universaldependencies.org/format.html."""

import re
from collections.abc import Iterator
from functools import cache
from operator import itemgetter
from unicodedata import normalize

from posbench.core import limits
from posbench.core.corpus import UNLABELLED, Sentence
from posbench.core.errors import did_you_mean
from posbench.corpora.options import FileOptions
from posbench.corpora.readers.base import TITLE_LINES, TOO_LONG, Documents, Reader, filled_lines
from posbench.corpora.readers.names import find_layers
from posbench.corpora.tagsets import built_in_tagsets
from posbench.corpora.text import BLANKS, TextFile, excerpt

FIELDS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
_FORM, _UPOS, _XPOS = 1, 3, 4
_WIDTH = len(FIELDS)
_TEXT = "# text ="
_RANGE = re.compile(r"([0-9]{1,6})-([0-9]{1,6})")
_EMPTY_NODE = re.compile(r"[0-9]+\.[0-9]+")


def recognises(text: TextFile, options: FileOptions) -> bool:
    rows = [_repaired(line) for line in filled_lines(text, 50)]
    words = [row for row in rows if len(row) == _WIDTH and row[0].isdecimal()]
    return bool(words) and words[0][0] == "1" and 3 * len(words) >= len(rows)


def read(text: TextFile, options: FileOptions) -> Iterator[Sentence]:
    """Words, not multiword tokens or empty nodes. A sentence starts where the ids restart."""
    form = _field(text, options.word_column) if options.word_column else _FORM
    tags_of = itemgetter(*(_layer_fields(text, options) or [_tag_field(text, options.column)]))
    ids, documents = _word_ids(), Documents()
    words: list[str] = []
    tags: list[str] = []
    multiwords: list[tuple[int, int, str]] = []
    document = next_id = written = announced = None
    for number, line in enumerate(text, 1):
        cells = line.split("\t")
        # Nearly every line is the next word. Whatever else can happen is off that path.
        if cells[0] != next_id or len(cells) != _WIDTH:
            if not line or line[0] == "#":
                if line.startswith(_TEXT):
                    announced = normalize("NFC", line[len(_TEXT) :].strip(BLANKS))
                else:
                    documents.read_comment(line)
                continue
            if cells[0] != "1" or len(cells) != _WIDTH:
                cells = _word_line(text, line, number)
                if not cells:
                    continue
            span = _RANGE.fullmatch(cells[0])
            first = span[1] if span else cells[0]
            if first == "1" and (words or not multiwords):
                if words:
                    yield _sentence(text, words, tags, document, multiwords, written)
                words, tags, multiwords = [], [], []
                document, text.line, written, announced = documents.current, number, announced, None
            elif len(words) == limits.SENTENCE_TOKENS:
                raise text.error(TOO_LONG)
            elif first != ids[len(words)]:
                raise text.error(f"expected word {len(words) + 1}, not {excerpt(cells[0])}", number)
            if span:
                multiwords.append((len(words), int(span[2]), normalize("NFC", cells[_FORM])))
                next_id = ids[len(words)]
                continue
        words.append(cells[form])
        tags.append(tags_of(cells))
        next_id = ids[len(words)]
    if words:
        yield _sentence(text, words, tags, document, multiwords, written)


def _sentence(
    text: TextFile,
    words: list[str],
    tags: list[str],
    document: str | None,
    multiwords: list[tuple[int, int, str]],
    written: str | None,
) -> Sentence:
    covered = 0
    for start, end, surface in multiwords:
        if not covered <= start < end <= len(words):
            raise text.error(
                f"in the sentence that starts here, the multiword token {excerpt(surface)} "
                f"does not have words {start + 1} to {end} to itself"
            )
        covered = end
    return Sentence(tuple(words), tuple(tags), document, None, tuple(multiwords), written)


@cache
def _word_ids() -> list[str | None]:
    """The id that follows so many words. None follows the longest sentence allowed."""
    return [*map(str, range(1, limits.SENTENCE_TOKENS + 1)), None]


def _repaired(line: str) -> list[str]:
    """The fields of a line that may be padded, or have had its tabs turned into spaces."""
    if "\t" not in line.strip(BLANKS):
        return [cell for cell in line.strip(BLANKS).split(" ") if cell]
    cells = [cell.strip(" ") for cell in line.lstrip(BLANKS).split("\t")]
    return cells if any(cells[_WIDTH:]) else cells[:_WIDTH]


def word_fields(line: str) -> list[str]:
    """The ten fields of a word's line, and none for any other line."""
    cells = line.split("\t")
    if len(cells) != _WIDTH or not cells[0].isdecimal():
        cells = _repaired(line)
    return cells if len(cells) == _WIDTH and cells[0].isdecimal() else []


def _word_line(text: TextFile, line: str, number: int) -> list[str]:
    """The fields of a word or multiword token, and none for a line that has no word."""
    cells = _repaired(line)
    if not cells or cells[0].startswith("#"):
        return []
    if len(cells) == _WIDTH and cells[0][0].isdecimal():
        return [] if _EMPTY_NODE.fullmatch(cells[0]) else cells
    if text.line is None and number <= TITLE_LINES and not _looks_like_word(line, cells):
        text.note_title(number)
        return []
    if len(cells) == _WIDTH:
        raise text.error(f"expected a word's number, not {excerpt(cells[0])}", number)
    raise text.error(
        f"CoNLL-U has {_WIDTH} fields with tabs between them, but this line has {len(cells)}. "
        "For another layout, use `format: columns` (--format columns)",
        number,
    )


def _looks_like_word(line: str, cells: list[str]) -> bool:
    return cells[0] == "1" or (cells[0][0].isdecimal() and "\t" in line.strip(BLANKS))


def _field(text: TextFile, name: str) -> int:
    numbers = [str(number) for number in range(1, _WIDTH + 1)]
    for names in (FIELDS, numbers):
        if name.lower() in names:
            return names.index(name.lower())
    raise text.error(f"CoNLL-U has no column {excerpt(name)}. {did_you_mean(name, FIELDS)}")


def _layer_fields(text: TextFile, options: FileOptions) -> list[int]:
    """With UPOS, asked for or not, which tells whether a word has been annotated at all."""
    if not options.layers:
        return []
    found = find_layers(text, options.layers, FIELDS)
    found.setdefault("upos", _UPOS)
    text.layers = list(found)
    return list(found.values())


def _tag_field(text: TextFile, name: str | None) -> int:
    rows = [row for row in map(_repaired, filled_lines(text, 500)) if len(row) == _WIDTH]
    universal, specific = (
        [row[field] for row in rows if row[0].isdecimal() and row[field] not in ("", UNLABELLED)]
        for field in (_UPOS, _XPOS)
    )
    field = _field(text, name) if name else _XPOS if specific and not universal else _UPOS
    text.notes.append(f"tags are from column {field + 1} ({FIELDS[field]})")
    # CoNLL-X files keep tags of their own in the fourth column.
    known = built_in_tagsets()["upos"].tags
    if field == _UPOS and 2 * sum(tag in known for tag in universal) > len(universal):
        text.tagset = "upos"
    text.layers = [FIELDS[field]] if field != _UPOS or text.tagset else []
    return field


READER = Reader(read, (".conllu", ".conllx", ".conll10"), recognises)
