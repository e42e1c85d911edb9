"""The text that `posbench tag` is given: plain tokens, or a corpus whose tags are ignored."""

import re
import sys
from collections.abc import Iterator, Sequence
from io import BufferedIOBase
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple, cast

from posbench.cli.output import tell
from posbench.core.corpus import UNLABELLED, Sentence
from posbench.core.errors import InputError, did_you_mean
from posbench.core.guard import reading_standard_input
from posbench.core.registry import Registry
from posbench.core.tagset import Tagset
from posbench.corpora.collect import Collector
from posbench.corpora.load import read_corpus
from posbench.corpora.options import FileOptions
from posbench.corpora.readers.base import Reader, choose_format, filled_lines
from posbench.corpora.text import BLANKS, TextFile, decode_lines, open_text

STANDARD_INPUT = "-"
_TOKEN = re.compile(f"[^{BLANKS}]+")
# Plain text can look like these two, as in "and/or" or a file of two-word sentences.
_LOOK_ALIKES = ("word-tag", "columns")
_FIELDS = re.compile(r"[\s/_|,;]")
_GLUED = re.compile(r"\w\w+[,!?]|\w{5,}\.")
_FEW_LINES, _LINES_JUDGED = 10, 200


class Untagged(NamedTuple):
    sentences: Sequence[Sentence]
    """A blank line of plain text is a sentence without words."""
    is_plain: bool


def read_untagged(source: str, given: dict[str, str], registry: Registry) -> Untagged:
    """A file, standard input, or anything else that names a corpus."""
    options, path = FileOptions.parse(given), Path(source)
    if source == STANDARD_INPUT:
        reading_standard_input()
        path, stream = Path("standard input"), cast(BufferedIOBase, sys.stdin.buffer)
        lines = list(decode_lines(path, stream, options.encoding))
    elif path.exists() and not path.is_dir():
        with open_text(path, options.encoding) as text:
            lines = list(text)
    else:
        return Untagged(read_corpus({"path": source, **given}, Path(), registry).sentences, False)
    if lines and not lines[-1]:
        lines.pop()
    readers = {**registry.all("readers", Reader), **_PLAIN}
    text = TextFile(path, lines)
    name = options.format or _corpus_format(text, options, registry) or _plain_format(text)
    if name not in readers:
        raise InputError(f"unknown format '{name}'. {did_you_mean(name, readers)}")
    sentences = Collector().collect(text, readers[name].read(text, options))
    if name == "text" and not options.format and (word := _glued_word(sentences[:_LINES_JUDGED])):
        tell(f"{path} does not look tokenised: '{word}' is tagged as one word. Split it first.")
    return Untagged(sentences, name in _PLAIN)


def _glued_word(sentences: Sequence[Sentence]) -> str | None:
    """A word with punctuation stuck to it, if most of the punctuation is like that."""
    words = [word for sentence in sentences for word in sentence.words]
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
        yield _unlabelled(_TOKEN.findall(line))


def _token_a_line(text: TextFile, _: FileOptions) -> Iterator[Sentence]:
    numbered = enumerate(text, start=1)
    for has_token, run in groupby(numbered, key=lambda pair: bool(pair[1].strip(BLANKS))):
        if has_token:
            numbers, words = zip(*run, strict=True)
            text.line = numbers[0]
            yield _unlabelled(words)


def _unlabelled(words: Sequence[str]) -> Sentence:
    return Sentence(tuple(words), (UNLABELLED,) * len(words))


_PLAIN = {"text": Reader(_sentence_a_line), "tokens": Reader(_token_a_line)}
