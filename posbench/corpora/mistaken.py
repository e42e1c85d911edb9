"""Noticing that a column of words was read as the tags.

The limit on distinct tags catches this in a large file. A small one needs a closer look.
"""

from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path

from posbench.core.corpus import Sentence
from posbench.core.errors import InputError
from posbench.corpora.tagsets import known_tags
from posbench.corpora.text import excerpt, spelt

_TOKENS_JUDGED = 20_000


def refuse_words_as_tags(sentences: Sequence[Sentence], place: Path | str) -> None:
    pairs = chain.from_iterable(zip(each.words, each.tags, strict=True) for each in sentences)
    tokens = list(islice(pairs, _TOKENS_JUDGED))
    tags = {tag for tag in {tag for _, tag in tokens} if any(map(str.isalpha, tag))}
    if len(tags) < 4 or _are_mostly_known(tags):
        return
    tokens = [(word, tag) for word, tag in tokens if tag in tags]
    if _are_copies(tokens) or _are_like_words(tags, {word for word, _ in tokens}):
        examples = ", ".join(excerpt(tag) for _, tag in tokens[:4])
        raise InputError(
            f"the tags look like words: {examples}. Was a column of words mistaken for the tags? "
            f"Give the tags' {spelt('column')}, and the {spelt('word_column')} if it is not the "
            "first",
            place,
        )


def _are_mostly_known(tags: set[str]) -> bool:
    return 2 * len(tags & known_tags()) >= len(tags)


def _are_copies(tokens: Sequence[tuple[str, str]]) -> bool:
    """As a column of lemmas mostly is."""
    return 2 * sum(tag in (word, word.lower()) for word, tag in tokens) > len(tokens)


def _are_like_words(tags: set[str], words: set[str]) -> bool:
    is_lower_case = 2 * sum(tag != tag.upper() for tag in tags) > len(tags)
    are_swapped = 2 * len(words & known_tags()) > len(words) or (
        all(word == word.upper() for word in words) and len(tags) > len(words)
    )
    are_as_varied = len(tags) > 50 and len(tags) > 0.9 * len(words)
    return is_lower_case and (are_swapped or are_as_varied)
