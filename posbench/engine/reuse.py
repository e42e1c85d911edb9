"""Answering for a wrapped tagger with the tags that it has already given."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from posbench.core.prediction import Cost, Prediction
from posbench.core.tagger import Allowed, Tagger, Tagging

Words = Sequence[Sequence[str]]


@contextmanager
def answering(
    tagger: Tagger, words: Words, hints: Allowed | None, known: Prediction, saved: list[Cost]
) -> Iterator[None]:
    """While this lasts, the tagger answers for exactly these words and hints without working.

    Any other input reaches it as usual. `saved` gets the cost of each answer that was reused.
    """
    annotate, tag = tagger.annotate, tagger.tag

    def recalled(sentences: Words, allowed: Allowed | None) -> Tagging | None:
        is_same = len(sentences) == len(words) and all(map(_equal, sentences, words))
        if not (is_same and allowed == hints and known.cost):
            return None
        saved.append(known.cost)
        tags = map(known.labels.__getitem__, known.numbers.tolist())
        return Tagging([list(islice(tags, len(row))) for row in words], list(known.trace))

    def annotate_once(sentences: Words, allowed: Allowed | None = None) -> Tagging:
        return recalled(sentences, allowed) or annotate(sentences, allowed)

    def tag_once(sentences: Words) -> list[list[str]]:
        return found.tags if (found := recalled(sentences, None)) else tag(sentences)

    vars(tagger).update(annotate=annotate_once, tag=tag_once)
    try:
        yield
    finally:
        del vars(tagger)["annotate"], vars(tagger)["tag"]


def _equal(one: Sequence[str], other: Sequence[str]) -> bool:
    return tuple(one) == tuple(other)
