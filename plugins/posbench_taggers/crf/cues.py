"""Features from beyond the window: how far away the nearest word of a list is, on each side."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from posbench_taggers.crf.ragged import Indices

_NEAREST = 3
_BANDS = (5, 9)
VALUES = len(_BANDS) + 2
"""No such word, or one that is 3 to 4, 5 to 8, or more tokens away."""


def cue_columns(
    cues: Collection[Collection[str]],
    words: Sequence[str],
    types: NDArray[np.intp],
    bounds: Indices,
) -> list[NDArray[np.intp]]:
    """For each list and side, a number below `VALUES` for each token."""
    if not cues:
        return []
    lengths = np.diff(bounds)
    since_start = np.arange(len(types)) - np.repeat(bounds[:-1], lengths)
    until_end = np.repeat(lengths, lengths) - 1 - since_start
    columns = []
    for cue in cues:
        listed = set(map(str.lower, cue))
        found = np.array([word.lower() in listed for word in words], bool)[types]
        columns += [_looking_back(found, since_start)]
        columns += [_looking_back(found[::-1], until_end[::-1])[::-1]]
    return columns


def _looking_back(found: NDArray[np.bool_], room: NDArray[np.intp]) -> NDArray[np.intp]:
    tokens = np.arange(len(found))
    latest = np.full(len(found), -1)
    latest[_NEAREST:] = np.maximum.accumulate(np.where(found, tokens, -1))[:-_NEAREST]
    distance = tokens - latest
    return np.where(distance <= room, 1 + np.digitize(distance, _BANDS), 0)
