"""Cutting a corpus into parts that never share a unit."""

import random
from collections.abc import Sequence
from itertools import accumulate, chain

from posbench.core.corpus import Corpus
from posbench.core.errors import InputError
from posbench.stats.units import assign_units

Part = list[int]
"""Positions of sentences."""


def units_of(corpus: Corpus) -> list[Part]:
    """The corpus's documents, or the blocks that the statistics use in their place."""
    return _grouped(assign_units(corpus.sentences).index.tolist())


def contiguous_folds(corpus: Corpus, count: int) -> list[Part]:
    """Consecutive units, cut where the folds come closest to equal numbers of tokens."""
    documents = _grouped([sentence.document for sentence in corpus])
    units = documents if len(documents) >= count else units_of(corpus)
    if len(units) < count:
        raise InputError(
            f"corpus '{corpus.name}' has only {len(units)} documents or blocks, "
            f"too few for {count} folds"
        )
    ends = [0, *accumulate(tokens_in(corpus, unit) for unit in units)]
    cuts = [0]
    for fold in range(1, count):
        possible = range(cuts[-1] + 1, len(units) - (count - fold) + 1)
        distances = [abs(ends[cut] - ends[-1] * fold / count) for cut in possible]
        cuts.append(possible[distances.index(min(distances))])
    return [joined(units[start:end]) for start, end in zip(cuts, [*cuts[1:], None], strict=True)]


def shuffled(parts: Sequence[Part], seed: object) -> list[Part]:
    return random.Random(str(seed)).sample(parts, len(parts))


def joined(parts: Sequence[Part]) -> Part:
    return sorted(chain.from_iterable(parts))


def tokens_in(corpus: Corpus, part: Sequence[int]) -> int:
    return sum(len(corpus.sentences[position].words) for position in part)


def _grouped(keys: Sequence[object]) -> list[Part]:
    groups: dict[object, Part] = {}
    for position, key in enumerate(keys):
        groups.setdefault(key, []).append(position)
    return list(groups.values())
