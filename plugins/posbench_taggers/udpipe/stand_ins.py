"""UDPipe calls an unknown number NUM, and so on, even if its training data has no such tag."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from posbench_taggers.adapting.columns import Tags
from posbench_taggers.adapting.conllu_tagger import TaggedWords

# Each with the Unicode category that such a word ends in.
_BUILT_IN_TAGS = {"NUM": "N", "PUNCT": "P", "SYM": "S", "X": "L"}


def stand_ins(sentences: Sequence[TaggedWords]) -> dict[str, Tags]:
    """For each built-in tag that the data lacks, the tags that most words of that kind have."""
    known = dict.fromkeys(pair for sentence in sentences for pair in sentence)
    used, everything = {tags.upos for _, tags in known}, Counter(tags for _, tags in known)
    found = {}
    for tag, category in _BUILT_IN_TAGS.items():
        if tag not in used:
            alike = Counter(tags for word, tags in known if _kind(word) == category)
            [(found[tag], _)] = (alike or everything).most_common(1)
    return found


def _kind(word: str) -> str:
    return "L" if any(map(str.isalpha, word)) else unicodedata.category(word[-1])[0]
