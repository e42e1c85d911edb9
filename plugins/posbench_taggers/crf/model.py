"""A trained CRF's weights: decoding, saving and loading."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, Self

import numpy as np

import posbench
from posbench import helpers
from posbench.helpers import enumerated
from posbench_taggers.crf import kernel
from posbench_taggers.crf.features import Encoding
from posbench_taggers.crf.joining import JOINT
from posbench_taggers.crf.kernel import Floats
from posbench_taggers.crf.ragged import Indices, Ragged, batches, ragged, split
from posbench_taggers.crf.sharing import unshared, with_sums

_TOKENS_IN_CACHE = 1024
_FEW_TAGS = 200
_BEAM, _WIDEST = 8.0, 32
_FORBIDDEN = np.float32(-1e9)
_WEIGHTS, _TAGS = "weights.npz", "tags.json"
_SHARING = ("starts", "items", "classes")


@dataclass(frozen=True)
class Model:
    tags: Sequence[str]
    states: Floats
    """Feature by part, with spare columns that round a row up to whole SIMD registers."""
    transitions: Floats
    """Class by next class."""
    sharing: kernel.Sharing

    def decode(
        self,
        encoding: Encoding,
        allowed: helpers.Allowed | None = None,
        with_confidences: bool = True,
    ) -> tuple[list[list[str]], Floats]:
        """The best tags for each sentence among those allowed, and by token and layer their
        probabilities. Those stay zero if they are not wanted and would cost extra time.

        Tags with parts are too many for Viterbi, so each token gets its most probable one.
        """
        bounds, choices = encoding.bounds, list(chain.from_iterable(allowed or ()))
        by_group, sums = _row_sums(encoding.groups, self.states), self.sharing.sums
        path, row = np.zeros(bounds[-1], np.uint32), np.empty(len(self.states.T), np.float32)
        sure = np.zeros((len(path), len(self._labels.T)), np.float32)
        lattice = kernel.empty_lattice(int(np.diff(bounds).max(initial=0)), _WIDEST)
        zeros, every_tag = np.zeros_like(lattice.widths), ragged([range(len(self.tags))])
        for first, last in batches(bounds, _TOKENS_IN_CACHE // (4 if len(sums) else 1)):
            tokens = slice(bounds[first], bounds[last])
            context = encoding.context[tokens]
            starts = np.arange(0, context.size + 1, context.shape[1], dtype=np.uint32)
            scores = _row_sums(Ragged(starts, context.ravel()), by_group)
            if len(sums):
                by_part, scores = scores, np.zeros((len(scores), len(sums) + 1), np.float32)
                kernel.add_parts(sums, by_part, scores, len(scores))
            if any(choices[tokens]):
                scores[:, : len(self.tags)] += self._penalties(choices[tokens])
            sentences = bounds[first : last + 1] - bounds[first]
            if not len(sums):
                spent = scores.copy() if with_confidences else scores
                kernel.viterbi(spent, sentences, *self._viterbi_tables, row, path[tokens])
            if len(sums) or with_confidences:
                model = every_tag, zeros, self._factors, self.sharing, _BEAM, lattice
                chosen = path[tokens], not len(sums), self._labels
                kernel.marginals(scores, sentences, *model, *chosen, sure[tokens])
        return split(np.array(self.tags, object)[path].tolist(), bounds), np.minimum(sure, 1)

    def save(self, folder: Path) -> None:
        """Most weights are never moved from zero, so only the others are written."""
        used, (parts, sums, classes) = self.states != 0, self.sharing
        sharing: dict[str, Any] = {**parts._asdict(), "classes": classes} if len(sums) else {}
        np.savez(
            folder / _WEIGHTS,
            used=np.packbits(used, axis=1),
            states=self.states[used],
            transitions=self.transitions,
            **sharing,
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
            sharing, fits = unshared(len(tags)), True
            if "classes" in saved:
                starts, items, classes = (saved[name].astype(np.uint32) for name in _SHARING)
                fits = starts[0] == 0 and starts[-1] == len(items) == np.diff(starts).sum()
                sharing = with_sums(Ragged(starts, items), classes.reshape(len(starts) - 1, -1))
            size = int(sharing.classes.max()) + 1
            transitions = saved["transitions"].astype(np.float32).reshape(size, size)
        fits = fits and len(states) == features and len(sharing.classes) == len(tags)
        if not (fits and sharing.parts.items.max() < len(states.T)):
            raise posbench.InputError("the model's weights do not match its features and tags")
        return cls(tags, states, transitions, sharing)

    @cached_property
    def _labels(self) -> Indices:
        """Tag by layer: a number for its label there."""
        _, places = enumerated(label for tag in self.tags for label in tag.split(JOINT))
        return places.reshape(len(self.tags), -1).astype(np.uint32)

    @cached_property
    def _factors(self) -> kernel.Doubles:
        return np.exp(self.transitions, dtype=np.float64)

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
