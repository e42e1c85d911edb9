"""Cutting a corpus into parts that never share a unit, or a copy of one."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, chain

import numpy as np

from posbench.core.corpus import Corpus, Sentence
from posbench.core.errors import InputError
from posbench.core.grouping import grouped
from posbench.experiments.copies import origins
from posbench.stats.counts import Integers
from posbench.stats.units import TOO_FEW_DOCUMENTS, Units, assign_units, number_documents

Part = list[int]
"""Positions of sentences."""


def units_with_copies(corpus: Corpus) -> Units:
    """The units of the corpus's original sentences, each with the copies that go with it."""
    originals, places = _originals(corpus)
    units = assign_units(originals)
    return replace(units, index=units.index[places])


def units_of(corpus: Corpus) -> list[Part]:
    """Whole documents if enough are marked, however uneven, or else the statistics' blocks."""
    originals, places = _originals(corpus)
    has_documents = len({each.document for each in originals} - {None}) > TOO_FEW_DOCUMENTS
    index = number_documents(originals) if has_documents else assign_units(originals).index
    return list(grouped((unit, at) for at, unit in enumerate(index[places].tolist())).values())


def contiguous_folds(corpus: Corpus, count: int) -> list[Part]:
    """Consecutive units, cut where the folds come closest to equal numbers of tokens."""
    sentences = corpus.sentences
    documents = grouped((sentences[first].document, at) for at, first in enumerate(origins(corpus)))
    units = list(documents.values()) if len(documents) >= count else units_of(corpus)
    if len(units) < count:
        raise InputError(
            f"corpus '{corpus.name}' has only {len(units)} documents or blocks, "
            f"not counting copies: too few for {count} folds"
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


def _originals(corpus: Corpus) -> tuple[list[Sentence], Integers]:
    """The sentences that are no copies, and for every sentence the one that it goes with."""
    positions, places = np.unique(np.array(origins(corpus), np.int64), return_inverse=True)
    return [corpus.sentences[at] for at in positions.tolist()], places
