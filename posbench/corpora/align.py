"""Matching predicted tokens with gold ones by the characters that they cover.

The rules are those of the CoNLL 2018 shared task (Zeman et al. 2018), so counts equal udeval's.
"""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from operator import eq

import numpy as np

from posbench.core.corpus import Corpus
from posbench.core.errors import InputError
from posbench.core.layer import NO_TOKEN, Layer
from posbench.corpora.text import excerpt

_CONTEXT_TOKENS = 4
_MOST_PAIRS_COMPARED = 250_000


def align(gold: Corpus, predicted: Corpus) -> dict[str, Layer]:
    """The predicted layers on the gold tokens, with `NO_TOKEN` where no token matches.

    Sentence breaks may differ, and so may tokens, but not the text without its white space.
    """
    layers = dict(predicted.layers or {predicted.layer: predicted.tag_layer})
    if gold.tokens == predicted.tokens and all(map(eq, _words(gold), _words(predicted))):
        return layers
    ours, theirs = _spans_of_one_text(gold, predicted)
    partners = array("i", [-1]) * gold.tokens
    counts = [0] * len(gold)
    is_matched = bytearray(predicted.tokens)
    for gold_index, predicted_index in _matches(ours, theirs):
        partners[gold_index], is_matched[predicted_index] = predicted_index, True
        counts[ours.sentence_of(gold_index)] += 1
    for index, matched in enumerate(is_matched):
        if not matched:
            counts[ours.sentence_of(ours.word_at(theirs.starts[index]))] += 1
    del ours, theirs
    return {
        name: Layer(
            [*layer.labels, NO_TOKEN],
            np.append(layer.numbers, np.int32(len(layer.labels)))[np.asarray(partners)],
            own_tokens=np.array(counts, np.int32),
        )
        for name, layer in layers.items()
    }


def _words(corpus: Corpus) -> Iterator[str]:
    return chain.from_iterable(sentence.words for sentence in corpus)


def _unspaced(text: str) -> str:
    return "".join(text.split())


class _Spans:
    """Where each word lies in the text. The words of a multiword token all have its span."""

    def __init__(self, corpus: Corpus, with_multiwords: bool) -> None:
        self.corpus = corpus
        self.words = list(_words(corpus))
        self.firsts = [0, *accumulate(len(sentence.words) for sentence in corpus)]
        self.in_multiword = bytearray(len(self.words))
        unspaced = {word: _unspaced(word) for word in set(self.words)}
        pieces = list(map(unspaced.__getitem__, self.words))
        multiwords = [
            (first + start, first + end, surface)
            for first, sentence in zip(self.firsts, corpus if with_multiwords else (), strict=False)
            for start, end, surface in sentence.multiwords
        ]
        for start, end, surface in multiwords:
            pieces[start:end] = [_unspaced(surface)] + [""] * (end - start - 1)
        self.text = "".join(pieces)
        self.starts = array("I", accumulate(map(len, pieces), initial=0))
        self.ends = self.starts[1:]
        for start, end, _ in multiwords:
            for index in range(start, end):
                self.starts[index], self.in_multiword[index] = self.starts[start], True

    def word_at(self, offset: int) -> int:
        return min(bisect_right(self.ends, offset), len(self.words) - 1)

    def sentence_of(self, word: int) -> int:
        return bisect_right(self.firsts, word) - 1

    def describe(self, offset: int) -> str:
        if offset >= self.starts[-1]:
            return f"ends after sentence {len(self.corpus):,}"
        word = self.word_at(offset)
        sentence = self.sentence_of(word)
        first, end = self.firsts[sentence : sentence + 2]
        around = self.words[
            max(first, word - _CONTEXT_TOKENS) : min(end, word + _CONTEXT_TOKENS + 1)
        ]
        return (
            f"has {excerpt(self.words[word])} at sentence {sentence + 1:,}, "
            f"token {word - first + 1:,}, in {excerpt(' '.join(around), 120)}"
        )


def _spans_of_one_text(gold: Corpus, predicted: Corpus) -> tuple[_Spans, _Spans]:
    """A file may give `de le` without the `du` that it stands for, so both readings are tried."""
    differences = []
    for with_multiwords in (True, False):
        ours, theirs = _Spans(gold, with_multiwords), _Spans(predicted, with_multiwords)
        if ours.text == theirs.text and ours.words:
            ours.text = theirs.text = ""  # large, and no longer needed
            return ours, theirs
        offset = _common_length(ours.text, theirs.text)
        differences.append((ours.word_at(offset), ours.describe(offset), theirs.describe(offset)))
        del ours, theirs
    _, in_gold, in_predicted = max(differences, key=lambda difference: difference[0])
    raise InputError(
        f"the texts differ: the gold {gold.name} {in_gold}, but {predicted.name} {in_predicted}"
    )


def _common_length(a: str, b: str, step: int = 4096) -> int:
    shorter = min(len(a), len(b))
    start = next(
        (at for at in range(0, shorter, step) if a[at : at + step] != b[at : at + step]), shorter
    )
    return next((at for at in range(start, shorter) if a[at] != b[at]), shorter)


def _matches(gold: _Spans, predicted: _Spans) -> Iterator[tuple[int, int]]:
    g = p = 0
    while g < len(gold.words) and p < len(predicted.words):
        if gold.in_multiword[g] or predicted.in_multiword[p]:
            gold_run, predicted_run = _multiword_region(gold, predicted, g, p)
            ours = [_unspaced(gold.words[index]).lower() for index in gold_run]
            theirs = [_unspaced(predicted.words[index]).lower() for index in predicted_run]
            if len(ours) * len(theirs) > _MOST_PAIRS_COMPARED:
                place = gold.describe(gold.starts[g])
                raise InputError(f"too many multiword tokens overlap from where the gold {place}")
            yield from ((gold_run[i], predicted_run[j]) for i, j in _common_words(ours, theirs))
            g, p = gold_run.stop, predicted_run.stop
        elif gold.starts[g] == predicted.starts[p] and gold.ends[g] == predicted.ends[p]:
            yield g, p
            g, p = g + 1, p + 1
        # Not where the predicted token is all white space, so covers nothing, and comes first.
        elif gold.starts[g] <= predicted.starts[p] and gold.starts[g] < predicted.ends[p]:
            g += 1
        else:
            p += 1


def _multiword_region(gold: _Spans, predicted: _Spans, g: int, p: int) -> tuple[range, range]:
    """The words on both sides that a multiword token covers, with any that overlap it."""
    sides, at = (gold, predicted), [g, p]
    own = 0 if gold.in_multiword[g] else 1
    other = 1 - own
    start, end = sides[own].starts[at[own]], sides[own].ends[at[own]]
    if not sides[other].in_multiword[at[other]] and sides[other].starts[at[other]] < start:
        at[other] += 1
    first = at.copy()

    def is_inside(side: _Spans, index: int) -> bool:
        if index == len(side.words):
            return False
        return side.starts[index] < end if side.in_multiword[index] else side.ends[index] <= end

    while at[own] == first[own] or any(map(is_inside, sides, at)):
        _, turn = min((sides[n].starts[at[n]], n) for n in (0, 1) if at[n] < len(sides[n].words))
        if sides[turn].in_multiword[at[turn]]:
            end = max(end, sides[turn].ends[at[turn]])
        at[turn] += 1
    return range(first[0], at[0]), range(first[1], at[1])


def _common_words(ours: Sequence[str], theirs: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The positions of a longest common subsequence."""
    longest = [[0] * (len(theirs) + 1) for _ in range(len(ours) + 1)]
    for i in reversed(range(len(ours))):
        for j in reversed(range(len(theirs))):
            skipping = max(longest[i + 1][j], longest[i][j + 1])
            longest[i][j] = longest[i + 1][j + 1] + 1 if ours[i] == theirs[j] else skipping
    i = j = 0
    while i < len(ours) and j < len(theirs):
        if ours[i] == theirs[j]:
            yield i, j
            i, j = i + 1, j + 1
        elif longest[i][j] == longest[i + 1][j]:
            i += 1
        else:
            j += 1
