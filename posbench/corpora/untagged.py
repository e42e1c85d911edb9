"""Plain text that is to be tagged, and telling it from a corpus whose tags are to be replaced."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from posbench.core.corpus import UNLABELLED, Sentence
from posbench.core.errors import InputError
from posbench.core.registry import Registry
from posbench.core.tagset import Tagset
from posbench.corpora.options import FileOptions
from posbench.corpora.readers.base import Reader, choose_format, filled_lines
from posbench.corpora.readers.names import usual_positions
from posbench.corpora.text import BLANKS, TextFile

_TOKEN = re.compile(f"[^{BLANKS}]+")
# Plain text can look like these two, as in "and/or" or a file of two-word sentences.
_LOOK_ALIKES = ("word-tag", "columns")
_FIELDS = re.compile(r"[\s/_|,;]")
_GLUED = re.compile(r"\w\w+[,!?]|\w{5,}\.")
_FEW_LINES, _LINES_JUDGED = 10, 200


def untagged_format(text: TextFile, registry: Registry) -> str:
    return _corpus_format(text, text.options, registry) or _plain_format(text)


def glued_word(sentences: Sequence[Sentence]) -> str | None:
    """A word with punctuation stuck to it, if most of the punctuation is like that."""
    words = [word for sentence in sentences[:_LINES_JUDGED] for word in sentence.words]
    glued = list(filter(_GLUED.fullmatch, words))
    return glued[0] if len(glued) > sum(word in ",.!?" for word in words) else None


def _corpus_format(text: TextFile, options: FileOptions, registry: Registry) -> str | None:
    lines, readers = filled_lines(text, _LINES_JUDGED), registry.all("readers", Reader)
    try:
        name = choose_format(text, options, readers)
    except InputError:
        return None
    if name not in _LOOK_ALIKES or text.suffix in readers[name].suffixes or options.word_column:
        return name
    header = re.split("[,;]", lines[0]) if lines else []
    if header[1:] and usual_positions("word_column", header):
        return name
    tagsets = registry.all("tagsets", Tagset).values()
    tags = {tag for tagset in tagsets for tag in tagset.tags if tag[1:]}
    tagged = sum(
        "\t" in line or any(part.isupper() and part in tags for part in _FIELDS.split(line)[1:])
        for line in lines
    )
    return name if 2 * tagged > len(lines) else None


def _plain_format(text: TextFile) -> str:
    lengths = [len(_TOKEN.findall(line)) for line in text.head]
    if max(lengths, default=0) > 1:
        return "text"
    if sum(has_token for has_token, _ in groupby(lengths)) > 1 and (1, 1) in pairwise(lengths):
        return "tokens"
    if sum(lengths) > _FEW_LINES:
        raise text.error(
            "every line has one token. Give --format tokens if a blank line ends each sentence, "
            "or --format text if each line is a sentence"
        )
    return "text"


def _sentence_a_line(text: TextFile, _: FileOptions) -> Iterator[Sentence]:
    for number, line in enumerate(text, start=1):
        text.line = number
        yield _unlabelled(_TOKEN.findall(line), line.strip(BLANKS))


def _token_a_line(text: TextFile, _: FileOptions) -> Iterator[Sentence]:
    numbered = enumerate(text, start=1)
    for has_token, run in groupby(numbered, key=lambda pair: bool(pair[1].strip(BLANKS))):
        if has_token:
            numbers, words = zip(*run, strict=True)
            text.line = numbers[0]
            yield _unlabelled(words)


def _unlabelled(words: Sequence[str], text: str | None = None) -> Sentence:
    return Sentence(tuple(words), (UNLABELLED,) * len(words), text=text)


PLAIN_READERS = {"text": Reader(_sentence_a_line), "tokens": Reader(_token_a_line)}
