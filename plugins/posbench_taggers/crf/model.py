"""A trained CRF's weights: decoding, saving and loading."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Self

import numpy as np

import posbench
from posbench import helpers
from posbench.helpers import enumerated
from posbench_taggers.crf import kernel
from posbench_taggers.crf.features import Encoding
from posbench_taggers.crf.kernel import Floats
from posbench_taggers.crf.ragged import Ragged, batches, split

_TOKENS_IN_CACHE = 1024
_FEW_TAGS = 200
_FORBIDDEN = np.float32(-1e9)
_WEIGHTS, _TAGS = "weights.npz", "tags.json"


@dataclass(frozen=True)
class Model:
    tags: Sequence[str]
    states: Floats
    """Feature by tag, with spare columns that round a row up to whole SIMD registers."""
    transitions: Floats
    """Tag by next tag."""

    def decode(self, encoding: Encoding, allowed: helpers.Allowed | None = None) -> list[list[str]]:
        """The best tags for each sentence, among those allowed."""
        bounds, choices = encoding.bounds, list(chain.from_iterable(allowed or ()))
        by_group = _row_sums(encoding.groups, self.states)
        path, row = np.zeros(bounds[-1], np.uint32), np.empty(len(self.states.T), np.float32)
        for first, last in batches(bounds, _TOKENS_IN_CACHE):
            tokens = slice(bounds[first], bounds[last])
            context = encoding.context[tokens]
            starts = np.arange(0, context.size + 1, context.shape[1], dtype=np.uint32)
            scores = _row_sums(Ragged(starts, context.ravel()), by_group)
            if any(choices[tokens]):
                scores[:, : len(self.tags)] += self._penalties(choices[tokens])
            sentences = bounds[first : last + 1] - bounds[first]
            kernel.viterbi(scores, sentences, *self._viterbi_tables, row, path[tokens])
        tags = np.array(self.tags, object)[path].tolist()
        return helpers.within(split(tags, bounds), allowed)

    def save(self, folder: Path) -> None:
        """Most weights are never moved from zero, so only the others are written."""
        used = self.states != 0
        np.savez(
            folder / _WEIGHTS,
            used=np.packbits(used, axis=1),
            states=self.states[used],
            transitions=self.transitions,
        )
        (folder / _TAGS).write_text(json.dumps(self.tags), encoding="ascii")

    @classmethod
    def load(cls, folder: Path, features: int) -> Self:
        """The kernel checks no index, so the shapes are checked here."""
        tags = json.loads((folder / _TAGS).read_bytes())
        with np.load(folder / _WEIGHTS) as saved:
            used = np.unpackbits(saved["used"], axis=1).view(bool)
            states = np.zeros(used.shape, np.float32)
            states[used] = saved["states"]
            transitions = saved["transitions"].astype(np.float32).reshape(len(tags), len(tags))
        if len(states) != features or not 0 < len(tags) <= len(states.T):
            raise posbench.InputError("the model's weights do not match its features and tags")
        return cls(tags, states, transitions)

    @cached_property
    def _viterbi_tables(self) -> tuple[Floats, Floats]:
        """The transitions and their gains, as wide as `states`. No spare column is ever a rival."""
        table, spare = self.transitions, ((0, 0), (0, len(self.states.T) - len(self.tags)))
        # The tight bound is cubic in the number of tags, so many tags get a looser one.
        if len(table) <= _FEW_TAGS:
            gains = np.array([(table - row).max(axis=1) for row in table])
        else:
            gains = table.max(axis=1) - table.min(axis=1)[:, None]
            np.fill_diagonal(gains, 0)
        return np.pad(table, spare), np.pad(gains, spare, constant_values=_FORBIDDEN)

    def _penalties(self, choices: Sequence[frozenset[str] | None]) -> Floats:
        """Token by tag. A choice of none but unknown tags rules nothing out."""
        distinct, places = enumerated(choices)
        ruled_out = np.array([[tag not in (some or ()) for tag in self.tags] for some in distinct])
        ruled_out[ruled_out.all(axis=1)] = False
        penalties: Floats = (ruled_out * _FORBIDDEN)[places]
        return penalties


def _row_sums(rows: Ragged, table: Floats) -> Floats:
    sums = np.empty((len(rows.starts) - 1, table.shape[1]), np.float32)
    kernel.sum_rows(rows, table, sums, len(sums))
    return sums
