"""Readers for the catalog corpora that were published in a layout of their own."""

from collections.abc import Iterator
from itertools import groupby

from posbench.core.corpus import Sentence
from posbench.corpora.catalog import Reference, entries
from posbench.corpora.download import obtain
from posbench.corpora.options import FileOptions
from posbench.corpora.readers import conllu
from posbench.corpora.text import TextFile

DOCUMENT_LIST = "_per_sentence.pmids"


def _read_sample(text: TextFile, options: FileOptions) -> Iterator[Sentence]:
    return _documents_at_blank_lines(text, text.path.stem, labels=0)


def _read_switchboard(text: TextFile, options: FileOptions) -> Iterator[Sentence]:
    """A turn starts with its speaker and number, such as `A.1:`. Some turns have no word."""
    return _documents_at_blank_lines(text, "call", labels=1)


def _documents_at_blank_lines(text: TextFile, name: str, labels: int) -> Iterator[Sentence]:
    documents = (lines for is_filled, lines in groupby(text, key=bool) if is_filled)
    for number, lines in enumerate(documents, 1):
        for line in lines:
            yield Sentence(*_words_and_tags(line.split()[labels:]), f"{name}-{number}")


def _words_and_tags(tokens: list[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    parts = [token.rpartition("/") for token in tokens]
    words, _, tags = zip(*parts, strict=True) if parts else ((), (), ())
    return words, tags


def _read_brown(text: TextFile, options: FileOptions) -> Iterator[Sentence]:
    """The files have the tags in lower case, but the manual and NLTK in upper case."""
    for line in text:
        if tokens := line.split():
            words, tags = _words_and_tags(tokens)
            yield Sentence(words, tuple(map(str.upper, tags)))


def _read_genia(text: TextFile, options: FileOptions) -> Iterator[Sentence]:
    """Each sentence's PubMed id is in a file of its own."""
    files = Reference(entries()["genia"], text.path.stem).files
    (listing,) = (file for file in files if file.name.endswith(DOCUMENT_LIST))
    ids = obtain(listing).read_text(encoding="utf-8").split()
    for sentence, abstract in zip(conllu.read(text, options), ids, strict=True):
        yield sentence._replace(document=abstract)


OWN_READERS = {
    "sample": _read_sample,
    "switchboard": _read_switchboard,
    "brown": _read_brown,
    "genia": _read_genia,
}
