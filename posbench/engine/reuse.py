"""Answering for a wrapped tagger with the tags that it has already given."""

from collections.abc import Iterator
from contextlib import contextmanager

from posbench.core.corpus import Corpus
from posbench.core.tagger import Allowed, Tagger, Tagging
from posbench.engine.tasks import Cost, Tagged
from posbench.taggers.tagging import Words


@contextmanager
def answering(
    tagger: Tagger,
    known: Tagged | None,
    corpus: Corpus,
    hints: Allowed | None,
    chunk: slice,
    saved: list[Cost],
) -> Iterator[None]:
    """While this lasts, the tagger answers for exactly this chunk and its hints without working.

    Any other input reaches it as usual. `saved` gets the cost of each answer that was reused.
    """
    annotate, tag = tagger.annotate, tagger.tag

    def recalled(sentences: Words, allowed: Allowed | None) -> Tagging | None:
        words = [sentence.words for sentence in corpus.sentences[chunk]]
        is_same = len(sentences) == len(words) and list(map(tuple, sentences)) == words
        # The cache has notes as text, and a wrapper may want them as they were.
        if not (known and is_same and allowed == (hints and hints[chunk])) or known.layers[0].notes:
            return None
        layer = known.layers[0].take(corpus.token_positions(range(chunk.start, chunk.stop)))
        share = len(layer) / max(1, corpus.tokens)
        saved.extend(cost._replace(tag_seconds=share * cost.tag_seconds) for cost in known.costs)
        lengths = corpus.lengths[chunk].tolist()
        return Tagging(
            list(map(list, layer.rows(lengths, ""))), confidences=layer.confidences(lengths)
        )

    def annotate_once(sentences: Words, allowed: Allowed | None = None) -> Tagging:
        return recalled(sentences, allowed) or annotate(sentences, allowed)

    def tag_once(sentences: Words) -> list[list[str]]:
        return found.tags if (found := recalled(sentences, None)) else tag(sentences)

    vars(tagger).update(annotate=annotate_once, tag=tag_once)
    try:
        yield
    finally:
        del vars(tagger)["annotate"], vars(tagger)["tag"]
