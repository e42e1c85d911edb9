"""A trained CRF: decoding, saving and loading."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from pathlib import Path
from typing import Self

import numpy as np

import posbench
from posbench_taggers.crf import kernel
from posbench_taggers.crf.features import Encoding
from posbench_taggers.crf.kernel import Floats
from posbench_taggers.crf.ragged import Indices, Ragged, numbered, split

_BATCH_TOKENS = 1024
_FORBIDDEN = -1e9
_FILE = "weights.npz"


@dataclass(frozen=True)
class Model:
    tags: Sequence[str]
    states: Floats
    """Feature by tag, with spare columns that round a row up to whole SIMD registers."""
    transitions: Floats
    """Tag by next tag."""

    def decode(
        self, encoding: Encoding, allowed: posbench.Allowed | None = None
    ) -> list[list[str]]:
        """The best tags for each sentence, among those allowed."""
        bounds = encoding.bounds
        path = np.zeros(bounds[-1], np.uint32)
        choices = list(chain.from_iterable(allowed or ()))
        cuts = np.searchsorted(bounds, np.arange(0, bounds[-1], _BATCH_TOKENS))
        for first, last in pairwise(dict.fromkeys([*cuts.tolist(), len(bounds) - 1])):
            tokens = slice(bounds[first], bounds[last])
            scores = self._scores(encoding.groups, encoding.context[tokens])
            if choices:
                scores[:-1, : len(self.tags)] += self._penalties(choices[tokens])
            batch = bounds[first : last + 1] - bounds[first]
            kernel.viterbi(scores, batch, self.transitions, self._lead, path[tokens])
        tags = np.array(self.tags, object)[path].tolist()
        for token, choice in enumerate(choices):
            if choice and tags[token] not in choice:
                tags[token] = min(choice)
        return split(tags, bounds)

    def save(self, folder: Path) -> None:
        used = self.states != 0
        np.savez(
            folder / _FILE,
            tags=np.array(json.dumps(list(self.tags))),
            used=np.packbits(used, axis=1),
            states=self.states[used],
            transitions=self.transitions,
        )

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / _FILE) as saved:
            used = np.unpackbits(saved["used"], axis=1).view(bool)
            states = np.zeros(used.shape, np.float32)
            states[used] = saved["states"]
            return cls(json.loads(saved["tags"].item()), states, saved["transitions"])

    @cached_property
    def _lead(self) -> Floats:
        lead: Floats = self.transitions.max(axis=1) - self.transitions.min(axis=1)[:, None]
        return lead

    def _scores(self, groups: Ragged, context: Indices) -> Floats:
        total = int((groups.starts[context + 1] - groups.starts[context]).sum())
        features = Ragged(np.zeros(len(context) + 1, np.uint32), np.empty(total + 1, np.uint32))
        kernel.gather_features(groups, context, np.zeros(total, np.float32), features)
        scores = np.empty((len(context) + 1, self.states.shape[1]), np.float32)
        kernel.score_states(features, self.states, scores[:-1])
        return scores

    def _penalties(self, choices: Sequence[frozenset[str] | None]) -> Floats:
        """Token by tag. A choice of none but unknown tags constrains nothing."""
        numbers = numbered(choices)
        ruled_out = np.array(
            [[tag not in (choice or ()) for tag in self.tags] for choice in numbers]
        )
        ruled_out[ruled_out.all(axis=1)] = False
        penalties: Floats = (ruled_out * np.float32(_FORBIDDEN))[
            list(map(numbers.__getitem__, choices))
        ]
        return penalties
