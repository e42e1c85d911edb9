"""Which weights a tag shares with others, so that a rare tag is learnt from its common parts.

The idea is MarMoT's (Müller, Schmid and Schütze 2013).
"""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence

import numpy as np

from posbench.helpers import enumerated
from posbench_taggers.crf.joining import JOINT, coarsest, has_parts
from posbench_taggers.crf.kernel import Floats, Sharing
from posbench_taggers.crf.ragged import Indices, Ragged, numbered, ragged, split

_Part = tuple[str, int, str]
"""Its kind, its layer and its value."""

_COMMON_LABELS = 64
"""Of whole tags and of each layer's labels, only so many get weights of their own."""
_COMMON_TRANSITIONS = 1000
_AGREEING_FEATURES = 2
_MARGINS = {"class": 2.0, "feature": 0.3}


def shared(counts: Mapping[str, int]) -> tuple[Sharing, Floats]:
    """For tags in order of frequency, with the margin by which each right part should lead."""
    if not has_parts(counts):
        return unshared(len(counts)), np.zeros(len(counts), np.float32)
    main = coarsest(counts)
    parts = {tag: _parts(tag, main) for tag in counts}
    weights, rank = Counter[_Part](), Counter[tuple[str, int]]()
    for tag, own in parts.items():
        weights.update(dict.fromkeys(own, counts[tag]))
    columns: dict[_Part, int] = {}
    for part, _ in weights.most_common():
        rank[part[:2]] += 1
        if part[0] == "feature" or rank[part[:2]] <= _COMMON_LABELS:
            columns[part] = len(columns)
    rows: dict[tuple[int, ...], None] = {}
    for tag, own in parts.items():
        row = tuple(sorted(columns[part] for part in own if part in columns))
        if not row or row in rows:
            # Its common parts do not tell it from another tag.
            row = (*row, columns.setdefault(("rare", 0, tag), len(columns)))
        rows[row] = None
    margins = np.array([_MARGINS.get(kind, 0) for kind, *_ in columns], np.float32)
    return with_sums(ragged(list(rows)), _classes(counts, main)), margins


def unshared(size: int) -> Sharing:
    own = np.arange(size + 1, dtype=np.uint32)
    return Sharing(Ragged(own, own[:-1]), np.zeros((0, 3), np.uint32), own[:-1, None].copy())


def with_sums(parts: Ragged, classes: Indices) -> Sharing:
    """Tags that start with the same parts share that partial sum. The empty sum follows theirs."""
    rows = list(map(tuple, split(parts.items.tolist(), parts.starts)))
    starts = numbered(dict.fromkeys(row[:end] for row in rows for end in range(len(row))))
    totals = [(len(rows) + at, start) for start, at in starts.items() if start]
    sums = [(at, len(rows) + starts[row[:-1]], row[-1]) for at, row in (*totals, *enumerate(rows))]
    return Sharing(parts, np.array(sums, np.uint32), classes)


def _parts(tag: str, main: int) -> list[_Part]:
    parts = [("whole", 0, tag)]
    for layer, label in enumerate(tag.split(JOINT)):
        if "=" in label[1:-1]:
            parts += [("feature", layer, each) for each in dict.fromkeys(label.split("|"))]
        else:
            parts.append(("class" if layer == main else "label", layer, label))
    return parts


def _classes(counts: Mapping[str, int], main: int) -> Indices:
    """Transitions are between whole tags, word classes, and classes with a common feature."""
    features = [_features(tag) for tag in counts]
    names = Counter[str]()
    for own, count in zip(features, counts.values(), strict=True):
        names.update(dict.fromkeys(own, count))
    kinds = [tag.split(JOINT)[main] if JOINT in tag else "" for tag in counts]
    views: list[Sequence[Hashable]] = [
        [at if at < _COMMON_TRANSITIONS else kind for at, kind in enumerate(kinds)],
        kinds,
    ]
    for name, _ in names.most_common(_AGREEING_FEATURES):
        views.append([(kind, own.get(name)) for kind, own in zip(kinds, features, strict=True)])
    _, places = enumerated(each for row in zip(*views, strict=True) for each in enumerate(row))
    return places.reshape(len(counts), -1).astype(np.uint32)


def _features(tag: str) -> dict[str, str]:
    pairs = (each.partition("=") for each in tag.replace(JOINT, "|").split("|"))
    return {name: value for name, _, value in pairs if value}
