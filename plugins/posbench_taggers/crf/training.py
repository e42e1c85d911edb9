"""Stochastic gradient training."""

from dataclasses import dataclass

import numpy as np

from posbench_taggers.crf import kernel
from posbench_taggers.crf.features import Encoding
from posbench_taggers.crf.kernel import Floats
from posbench_taggers.crf.ragged import Indices, Ragged

H = dict(
    epochs=5,
    rate=0.15,
    dropout=0.15,
    beam=7.0,
    negligible=0.02,
    margin=1.0,
    boost=1.0,
    width=32,
    floor=0.0,
)


def train(encoding: Encoding, sets: Ragged, targets: Indices, visits: Indices, seed: int):
    size = -(-int(sets.starts[1]) // 8) * 8
    random = np.random.default_rng(seed)
    order = np.concatenate([random.permutation(visits) for _ in range(H["epochs"])])
    rates = np.linspace(H["rate"], H["rate"] * H["floor"], len(order), dtype=np.float32)
    longest = int(np.diff(encoding.bounds).max())
    per_token = np.diff(encoding.groups.starts)[encoding.context].sum(axis=1)
    most = int(np.add.reduceat(per_token, encoding.bounds[:-1].astype(int)).max())
    keep = random.random(most + 2**16, np.float32) - np.float32(H["dropout"])
    offsets = random.integers(2**16, size=len(order))

    def parameters(rows):
        return kernel.Parameters(*(np.zeros((rows, size), np.float32) for _ in range(2)))

    def lattice():
        shape = longest, H["width"]
        return kernel.Lattice(
            np.zeros(longest, np.uint32), np.zeros(shape, np.uint32), *np.zeros((3, *shape))
        )

    states, transitions = parameters(encoding.size), parameters(size)
    kernel.train(
        order,
        rates,
        encoding.bounds,
        encoding.groups,
        encoding.context,
        sets,
        targets,
        np.zeros(longest, np.uint32),
        keep,
        offsets,
        states,
        transitions,
        np.ones((size, size)),
        Ragged(np.zeros(longest + 1, np.uint32), np.zeros(most + 1, np.uint32)),
        np.zeros((longest, size), np.float32),
        (lattice(), lattice()),
        kernel.Gradient(np.zeros((longest, size), np.float32), np.zeros((size, size), np.float32)),
        np.float32(H["beam"]),
        np.float32(H["negligible"]),
        np.float32(H["margin"]),
        np.float32(H["boost"]),
    )
    states.weights[:] *= 1 - H["dropout"]
    count = sets.starts[1]
    return states.weights, transitions.weights[:count, :count].copy()
