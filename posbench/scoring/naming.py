"""Which tags a report may name. A swapped row or a stray slash turns a word into a tag."""

from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np

from posbench.core.corpus import UNLABELLED, Corpus
from posbench.core.prediction import NO_TAG
from posbench.core.registry import Registry
from posbench.core.tagset import Tagset
from posbench.experiments.base import Selection
from posbench.report.per_tag import BLANK
from posbench.scoring.encoding import Encoder
from posbench.suite.cells import PlannedCell

OTHER = "(other)"
# A real tag is on several different words, unless it is a frequent one such as the comma's.
_FEW_TOKENS, _FEW_WORDS, _MANY_TOKENS = 10, 5, 25


class TagNames:
    def __init__(self, encoder: Encoder, registry: Registry) -> None:
        self._encoder, self._registry = encoder, registry
        self._common = cache(lambda corpus: frozenset(self._common_tags(corpus)))
        self._declared, self._in_order = cache(_declared_tags), cache(self._order_of_tags)

    def published(self, tags: Iterable[str], cell: PlannedCell) -> dict[str, str]:
        """Each tag as itself if it is declared or common, and otherwise as a label.

        A gold tag gets a number, by where it first occurs, so that its figures are kept apart.
        """
        names = {tag: tag for tag in tags} | {NO_TAG: "(no token)", UNLABELLED: BLANK}
        hidden = names.keys() - {NO_TAG, UNLABELLED}
        for tagset in filter(None, (cell.corpus.tagset, cell.emits)):
            hidden -= self._declared(tagset)
        for tagset in self._registry.all("tagsets", Tagset).values() if hidden else ():
            hidden -= self._declared(tagset)
        for corpus in (cell.corpus, *(part.corpus for part in cell.pieces[0].train)):
            if hidden and not hidden.isdisjoint(corpus.tags):
                hidden -= self._common(corpus)
        if not hidden:
            return names
        numbers = self._in_order(cell.corpus)
        return names | {tag: f"(tag {numbers[tag]})" if tag in numbers else OTHER for tag in hidden}

    def _common_tags(self, corpus: Corpus) -> Iterator[str]:
        encoder = self._encoder
        tokens = encoder.tokens(Selection(corpus))
        as_words = np.bincount(tokens.words, minlength=len(encoder.words))
        as_tags = np.bincount(tokens.tags, minlength=len(encoder.labels))
        # In a swapped row the word is a tag's name, and such rows are no evidence.
        is_tag_name = np.zeros(len(encoder.words), np.bool_)
        for tag in corpus.tags & encoder.words.keys():
            is_tag_name[encoder.words[tag]] = (
                as_tags[encoder.labels[tag]] > as_words[encoder.words[tag]]
            )
        swapped = is_tag_name[tokens.words]
        sound = as_tags - np.bincount(tokens.tags[swapped], minlength=len(as_tags))

        def is_on_several_words(number: int) -> bool:
            if sound[number] < _FEW_TOKENS:
                return False
            return len(set(tokens.words[(tokens.tags == number) & ~swapped].tolist())) >= _FEW_WORDS

        for tag in corpus.tags:
            number = encoder.labels[tag]
            is_a_word = tag in encoder.words and as_words[encoder.words[tag]] > sound[number]
            if not is_a_word and (sound[number] >= _MANY_TOKENS or is_on_several_words(number)):
                yield tag

    def _order_of_tags(self, corpus: Corpus) -> dict[str, int]:
        tags = dict.fromkeys(tag for sentence in corpus for tag in sentence.tags)
        return {tag: number for number, tag in enumerate(tags, start=1)}


def _declared_tags(tagset: Tagset) -> frozenset[str]:
    return tagset.tags | tagset.coarse_tagset().tags | {*tagset.spellings.values()}
