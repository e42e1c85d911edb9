"""Several layers as one: a token's tags joined by tabs, which no tag can hold."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache

import posbench
from posbench.helpers import Allowed

JOINT = "\t"


def joined(corpus: posbench.Corpus, layers: Sequence[str]) -> posbench.Corpus:
    if len(layers) < 2:
        return corpus
    rows = zip(*map(corpus.on, layers), strict=True)
    sentences = (
        row[0]._replace(tags=tuple(map(JOINT.join, zip(*(each.tags for each in row), strict=True))))
        for row in rows
    )
    return replace(corpus, sentences=tuple(sentences), tagset=None, layers={})


def joined_hints(allowed: Allowed | None, tags: Collection[str]) -> Allowed | None:
    """Hints are about the first layer."""

    @cache
    def widened(choice: frozenset[str] | None) -> frozenset[str] | None:
        return choice and frozenset(tag for tag in tags if tag.partition(JOINT)[0] in choice)

    return allowed and [list(map(widened, row)) for row in allowed]


def parted(rows: Sequence[Sequence[str]], tags: Collection[str]) -> list[list[list[str]]]:
    """By layer, the tags of each sentence."""
    columns = zip(*(tag.split(JOINT) for tag in tags), strict=True)
    tables = [dict(zip(tags, column, strict=True)) for column in columns]
    return [[list(map(table.__getitem__, row)) for row in rows] for table in tables]


def coarsest(tags: Collection[str]) -> int:
    """The layer with the fewest labels, which serves as the word class."""
    sizes = [len(set(column)) for column in zip(*(tag.split(JOINT) for tag in tags), strict=True)]
    return sizes.index(min(sizes))


def has_parts(tags: Collection[str]) -> bool:
    """Whether most tags are of several layers, or sets of features such as Case=Nom|Number=Sing."""
    return 2 * sum(JOINT in tag or "=" in tag[1:-1] for tag in tags) > len(tags)
