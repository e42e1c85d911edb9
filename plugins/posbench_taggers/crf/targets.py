"""What training aims at: for each token, the set of tags that would be right."""

import tomllib
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache
from importlib import resources
from itertools import chain
from typing import NamedTuple

import numpy as np

import posbench
from posbench.helpers import enumerated
from posbench_taggers.crf.ragged import Indices, Ragged, numbered, ragged


class Targets(NamedTuple):
    """Token t should have one of the tags numbered in row `choices[t]` of `sets`."""

    tags: dict[str, int]
    """Each with its frequency, in the order of their numbers."""
    sets: Ragged
    """The first row holds every tag."""
    choices: Indices


def targets(
    corpora: Sequence[posbench.Corpus],
    emitted: posbench.Tagset | None = None,
    new_tags: Iterable[str] = (),
) -> Targets:
    """Labels stand for themselves, unless their corpus declares a tagset other than `emitted`."""
    own = [corpus for corpus in corpora if not _is_foreign(corpus.tagset, emitted)]
    counts = Counter(chain.from_iterable(map(_labels, own)))
    # Common tags come first, so that they win ties.
    numbers = numbered(dict.fromkeys([*(tag for tag, _ in counts.most_common()), *new_tags]))
    sets, choices = [list(numbers.values())], []
    for corpus in corpora:
        labels, places = enumerated(_labels(corpus))
        choices.append(places + len(sets))
        sets += [
            [numbers[tag] for tag in readings(label, corpus.tagset, emitted, numbers)]
            for label in labels
        ]
    return Targets(
        {tag: counts[tag] for tag in numbers},
        ragged(sets),
        np.concatenate(choices).astype(np.uint32),
    )


def readings(
    label: str,
    source: posbench.Tagset | None,
    emitted: posbench.Tagset | None,
    tags: Collection[str],
) -> list[str]:
    """Those of `tags` that a label may stand for. Where nothing is known, that is all of them."""
    if not (source and emitted and _is_foreign(source, emitted)):
        return [label]
    tables = _tables().get(emitted.family, {})
    word_class = source.classes.get(label)
    alternatives = [
        *_listed(label, tables.get(source.name, {})),
        [label] if source.family == emitted.family else [],
        *_listed(label, tables.get(source.family, {})),
        [tag for tag in tags if emitted.coarse(tag) == word_class],
    ]
    known = ([tag for tag in alternative if tag in tags] for alternative in alternatives)
    return next(filter(None, known), list(tags))


def _listed(label: str, table: Mapping[str, str]) -> list[list[str]]:
    entry = next((tags for pattern, tags in table.items() if fnmatchcase(label, pattern)), "")
    return [alternative.split() for alternative in entry.split("|")]


def _is_foreign(source: posbench.Tagset | None, emitted: posbench.Tagset | None) -> bool:
    return source is not None and emitted is not None and source.name != emitted.name


def _labels(corpus: posbench.Corpus) -> Iterable[str]:
    return chain.from_iterable(sentence.tags for sentence in corpus)


@cache
def _tables() -> dict[str, dict[str, dict[str, str]]]:
    return tomllib.loads((resources.files(__package__) / "readings.toml").read_text("utf-8"))
