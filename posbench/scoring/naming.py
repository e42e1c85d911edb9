"""Which tags a report may name. A swapped row or a stray slash turns a word into a tag."""

import re
from collections.abc import Iterable
from functools import cache

import numpy as np

from posbench.core.corpus import UNLABELLED, Corpus
from posbench.core.features import UNIVERSAL_FEATURES
from posbench.core.layer import NO_TOKEN
from posbench.core.tagset import Tagset
from posbench.experiments.base import Selection, Trial
from posbench.report.per_tag import BLANK
from posbench.scoring.encoding import Encoder

OTHER = "(other)"
# A real tag is on several different words, unless it is a frequent one such as the comma's.
_FEW_TOKENS, _FEW_WORDS, MANY_TOKENS = 10, 5, 25
_FEATURE = rf"({'|'.join(UNIVERSAL_FEATURES)})=[A-Z0-9]\w{{0,4}}(,[A-Z0-9]\w{{0,4}})*"
_UNIVERSAL = re.compile(rf"{_FEATURE}(\|{_FEATURE})*")


def public_names(tags: Iterable[str], trial: Trial, encoder: Encoder) -> dict[str, str]:
    """Each tag as itself if it is declared or common, and otherwise as a label.

    A gold tag gets a number, by where it first occurs, so that its figures are kept apart.
    """
    test = trial.test.corpus
    names = {tag: tag for tag in tags} | {test.no_label: BLANK, NO_TOKEN: "(no token)"}
    hidden = {tag for tag in names.keys() - {NO_TOKEN, UNLABELLED} if not _UNIVERSAL.fullmatch(tag)}
    for tagset in filter(None, (test.tagset, *encoder.tagsets)):
        hidden -= _declared_tags(tagset)
    for corpus in (test, *(part.corpus for part in trial.train)):
        if hidden and not hidden.isdisjoint(corpus.tags):
            hidden -= encoder.once(_common_tags, corpus, encoder)
    numbers = encoder.once(_order_of_tags, test) if hidden else {}
    return names | {tag: f"(tag {numbers[tag]})" if tag in numbers else OTHER for tag in hidden}


def _common_tags(corpus: Corpus, encoder: Encoder) -> set[str]:
    words, tags = encoder.tokens(Selection(corpus))
    as_words = np.bincount(words, minlength=len(encoder.words))
    as_tags = np.bincount(tags, minlength=len(encoder.labels))
    # In a swapped row the word is a tag's name, and such rows are no evidence.
    is_tag_name = np.zeros(len(encoder.words), np.bool_)
    for tag in corpus.tags & encoder.words.keys():
        is_tag_name[encoder.words[tag]] = (
            as_tags[encoder.labels[tag]] > as_words[encoder.words[tag]]
        )
    swapped = is_tag_name[words]
    sound = as_tags - np.bincount(tags[swapped], minlength=len(as_tags))

    def is_common(tag: str) -> bool:
        tokens = sound[number := encoder.labels[tag]]
        if tokens < _FEW_TOKENS or (tag in encoder.words and as_words[encoder.words[tag]] > tokens):
            return False
        on_words = () if tokens >= MANY_TOKENS else words[(tags == number) & ~swapped].tolist()
        return tokens >= MANY_TOKENS or len(set(on_words)) >= _FEW_WORDS

    return set(filter(is_common, corpus.tags))


def _order_of_tags(corpus: Corpus) -> dict[str, int]:
    tags = dict.fromkeys(tag for sentence in corpus for tag in sentence.tags)
    return {tag: number for number, tag in enumerate(tags, start=1)}


@cache
def _declared_tags(tagset: Tagset) -> frozenset[str]:
    return tagset.tags | tagset.coarse_tagset().tags | {*tagset.spellings.values()}
