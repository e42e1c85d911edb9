"""Finding the text that a corpus holds twice, as when two annotators' folders are read together."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from posbench.core.corpus import Corpus
from posbench.core.grouping import grouped

# Greetings and formulas recur in unrelated documents, so a few different words prove nothing.
_TELLING_WORDS = 6
_END = 40
"""Characters, or about eight words."""
_TIMES_OF_A_FORMULA = 10
SENTENCES_IN_A_PASSAGE = 20
# Below this share of the tokens, repeats are quotations and notices unless they fill a document.
_WIDESPREAD = 0.1
_SENTENCES_IN_A_DOCUMENT = 3


def sentence_keys(corpus: Corpus) -> list[int]:
    """Equal for sentences with the same text without spaces, so tokenising is no disguise."""
    return [hash("".join(sentence.words)) for sentence in corpus]


def sentence_ends(corpus: Corpus) -> list[tuple[int, ...]]:
    """How each long sentence begins and ends, which survives joining, splitting and trimming."""
    texts = ("".join(sentence.words) for sentence in corpus)
    return [
        (hash(text[:_END].lower()), ~hash(text[-_END:].lower())) if len(text) >= _END else ()
        for text in texts
    ]


def by_document(corpus: Corpus, positions: Iterable[int]) -> list[list[int]]:
    """The positions of each document's sentences, also where documents interleave."""
    return list(grouped((corpus.sentences[at].document, at) for at in positions).values())


def origins(corpus: Corpus) -> list[int]:
    """For each sentence, the position of the original that it goes with: usually its own."""
    sizes = [len(sentence.words) for sentence in corpus]
    keys = sentence_keys(corpus)
    repeats = _telling_repeats(corpus, keys)
    copies = _short_repeats(corpus, keys) | repeats
    if not (is_widespread := sum(sizes[at] for at in copies) >= _WIDESPREAD * sum(sizes)):
        copies = dict(_in_passages(repeats))
    for document in by_document(corpus, range(len(corpus))) if repeats else ():
        own = set(document)
        copied = {at: repeats[at] for at in document if repeats.get(at, at) not in own}
        fills_it = 2 * sum(sizes[at] for at in copied) >= sum(sizes[at] for at in document)
        if fills_it and len(copied) >= (1 if is_widespread else _SENTENCES_IN_A_DOCUMENT):
            # The rest of it is the same text with slips mended, or split elsewhere.
            origin = next(iter(copied.values()))
            for at in document:
                origin = copied.get(at, origin)
                copies[at] = min(origin, at)
    found = list(range(len(corpus)))
    for at in sorted(copies):
        found[at] = found[copies[at]]
    return found


def _telling_repeats(corpus: Corpus, keys: Sequence[int]) -> dict[int, int]:
    """Where each long sentence, and each long pair of short ones, first occurred."""
    ends = ((at, end) for at, both in enumerate(sentence_ends(corpus)) for end in both)
    repeats = {}
    for length, marks in ((1, ends), (2, enumerate(pairwise(keys))), (1, enumerate(keys))):
        for at, first in _repeats(marks):
            words = {word for each in corpus.sentences[at : at + length] for word in each.words}
            if len(words) >= _TELLING_WORDS:
                repeats.update({at + step: first + step for step in range(length)})
    return repeats


def _short_repeats(corpus: Corpus, keys: Sequence[int]) -> dict[int, int]:
    """Repeats of any length, except for formulas, which other text would have too."""
    times = Counter(keys)
    return {
        at: first
        for at, first in _repeats(enumerate(keys))
        if times[keys[at]] < _TIMES_OF_A_FORMULA and len(set(corpus.sentences[at].words)) > 1
    }


def _repeats(marks: Iterable[tuple[int, object]]) -> Iterator[tuple[int, int]]:
    firsts: dict[object, int] = {}
    return ((at, first) for at, mark in marks if (first := firsts.setdefault(mark, at)) < at)


def _in_passages(repeats: dict[int, int]) -> Iterator[tuple[int, int]]:
    for _, run in groupby(enumerate(sorted(repeats)), key=lambda item: item[1] - item[0]):
        if len(passage := [at for _, at in run]) >= SENTENCES_IN_A_PASSAGE:
            yield from ((at, repeats[at]) for at in passage)
