"""What is known about words from outside the training data: clusters and a tag dictionary."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import chain
from pathlib import Path

import posbench

_TAGS_PER_WORD = 3


def read_clusters(path: Path) -> dict[str, str]:
    """Each word's bit path, from the tab-separated `paths` file of Brown clustering."""
    try:
        return _clusters(path.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeDecodeError) as error:
        raise posbench.InputError(f"cannot be read as UTF-8 text: {error}", path) from None
    except posbench.InputError as error:
        raise posbench.InputError(error.message, path, error.line) from None


@lru_cache(maxsize=2)
def _clusters(text: str) -> dict[str, str]:
    """Memoised by content, since every saved model has its own copy of the file."""
    clusters = {}
    for number, line in enumerate(text.split("\n"), start=1):
        bits, _, rest = line.partition("\t")
        if bits and rest and not bits.strip("01"):
            clusters[rest.partition("\t")[0]] = bits
        elif line.strip():
            raise posbench.InputError("expected a bit path, a tab and a word", line=number)
    if not clusters:
        raise posbench.InputError("holds no clusters")
    return clusters


@lru_cache(maxsize=2)
def tag_dictionary(corpus: posbench.Corpus, coarse: bool) -> dict[str, list[str]]:
    """Each lower-cased word's three most frequent tags or classes, the most frequent first."""
    sentences = posbench.labelled_sentences([corpus.coarse() if coarse else corpus])
    words = map(str.lower, chain.from_iterable(sentence.words for sentence in sentences))
    tags = chain.from_iterable(sentence.tags for sentence in sentences)
    entries = defaultdict(list)
    for (word, tag), _ in Counter(zip(words, tags, strict=True)).most_common():
        entries[word].append(tag)
    return {word: ranked[:_TAGS_PER_WORD] for word, ranked in entries.items()}
