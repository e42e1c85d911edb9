"""The training schedule, and the arrays that the kernel works in."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from posbench_taggers.crf import kernel
from posbench_taggers.crf.features import Encoding
from posbench_taggers.crf.model import Model
from posbench_taggers.crf.ragged import Indices, Ragged
from posbench_taggers.crf.sharing import shared
from posbench_taggers.crf.targets import Targets

_SIMD_FLOATS = 8


@dataclass(frozen=True)
class Schedule:
    epochs: int = 5
    fewest_tokens: int = 150_000
    """A small corpus gets more epochs, until this many tokens have been seen."""
    most_epochs: int = 30
    rate: float = 0.2
    """It falls linearly to zero, which steadies the weights as averaging them would."""
    smoothing: float = 0.1
    """What AdaGrad's sums of squares start from."""
    dropout: float = 0.0
    widest: int = 32
    """The most candidates for one token."""
    margin: float = 2.0
    beam: float = 5.0
    negligible: float = 0.02


SCHEDULES = (
    Schedule(),
    Schedule(epochs=7, rate=0.15, dropout=0.1),
    Schedule(epochs=10, rate=0.12, dropout=0.2),
)
"""By the number of lexicons: dropout helps as far as other features can stand in for the dropped
ones, and its noise takes more and smaller steps to settle."""
WITH_MORPHOLOGY = Schedule(epochs=7, rate=0.1, dropout=0.2)


def train(
    encoding: Encoding, targets: Targets, visits: ArrayLike, seed: int, schedule: Schedule
) -> Model:
    """`visits` says how often an epoch shows each sentence, on average."""
    random = np.random.default_rng(seed % 2**64)
    order = _order(np.asarray(visits), len(encoding.context), schedule, random)
    sharing, margins = shared(targets.tags)
    size, columns = (
        int(sharing.classes.max()) + 1,
        math.ceil(len(margins) / _SIMD_FLOATS) * _SIMD_FLOATS,
    )
    workspace = _workspace(encoding, columns, len(sharing.sums), schedule.widest)
    states = _parameters(encoding.size, len(workspace.scores), columns, schedule.smoothing)
    transitions = _parameters(size, size, size, schedule.smoothing)
    # Each turn reads its dropout mask one place further along the same random sequence.
    keep = random.random(len(order) + len(workspace.features.items)) >= schedule.dropout
    kernel.ascend(
        kernel.Examples(
            encoding.bounds, encoding.groups, encoding.context, targets.sets, targets.choices
        ),
        sharing,
        order,
        np.linspace(schedule.rate, 0, len(order), endpoint=False, dtype=np.float32),
        keep.view(np.uint8),
        states,
        transitions,
        np.ones((size, size)),
        kernel.Tolerances(
            float(schedule.margin), margins, float(schedule.beam), float(schedule.negligible)
        ),
        workspace,
    )
    states.weights[:] *= 1 - schedule.dropout
    return Model(list(targets.tags), states.weights, transitions.weights, sharing)


def _order(
    visits: kernel.Doubles, tokens: int, schedule: Schedule, random: np.random.Generator
) -> Indices:
    needed = min(round(schedule.fewest_tokens / tokens), schedule.most_epochs)
    sentences = np.arange(len(visits), dtype=np.uint32)
    epochs = [
        random.permutation(sentences.repeat((visits + random.random(len(visits))).astype(int)))
        for _ in range(max(schedule.epochs, needed))
    ]
    return np.concatenate(epochs)


def _parameters(rows: int, slopes: int, columns: int, smoothing: float) -> kernel.Parameters:
    return kernel.Parameters(
        np.zeros((rows, columns), np.float32),
        np.full((rows, columns), smoothing, np.float32),
        np.zeros((slopes, columns), np.float32),
    )


def _workspace(encoding: Encoding, columns: int, sums: int, widest: int) -> kernel.Workspace:
    longest = int(np.diff(encoding.bounds).max())
    features = np.diff(encoding.groups.starts)[encoding.context].sum(axis=1)
    most_features = int(np.add.reduceat(features, encoding.bounds[:-1].astype(np.intp)).max())
    by_part = np.zeros((longest, columns), np.float32)
    return kernel.Workspace(
        Ragged(np.zeros(longest + 1, np.uint32), np.zeros(most_features, np.uint32)),
        by_part,
        np.zeros((longest, sums + 1), np.float32) if sums else by_part,
        np.zeros(longest, np.uint32),
        kernel.empty_lattice(longest, widest),
        kernel.empty_lattice(longest, widest),
    )
