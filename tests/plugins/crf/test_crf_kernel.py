"""The kernel against sums and searches over every path."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import logsumexp

from posbench_taggers.crf import kernel
from posbench_taggers.crf.features import Encoding
from posbench_taggers.crf.model import Model
from posbench_taggers.crf.ragged import Ragged, ragged, split, starts_of
from posbench_taggers.crf.sharing import shared, unshared

JOINED = ["N\tCase=A|Number=S", "N\tCase=B|Number=S", "V\tNumber=S", "V\t_"]
seeds = st.integers(0, 2**32)
lengths = st.integers(1, 5)
sizes = st.integers(1, 4)


def normal(random, *shape, spread=2):
    return random.normal(0, spread, shape).astype(np.float32)


def indices(values):
    return np.array(values, np.uint32)


def subsets(random, length, size):
    return [sorted(random.permutation(size)[: random.integers(size) + 1]) for _ in range(length)]


def path_score(path, scores, transitions):
    states = sum(float(scores[t, tag]) for t, tag in enumerate(path))
    return states + sum(float(transitions[pair]) for pair in itertools.pairwise(path))


def log_partition(allowed, scores, transitions):
    return logsumexp([path_score(p, scores, transitions) for p in itertools.product(*allowed)])


def whole(sharing, by_part, transitions):
    """The scores and transitions of whole tags."""
    rows = split(sharing.parts.items.tolist(), sharing.parts.starts)
    scores = np.array([[token[row].sum() for row in rows] for token in by_part])
    return scores, sum(transitions[np.ix_(view, view)] for view in sharing.classes.T)


def one_group_per_token(features, size):
    context = np.arange(len(features), dtype=np.uint32)[:, None]
    return Encoding(ragged(features), context, starts_of([len(features)]), size)


@given(seeds, lengths, sizes)
def test_the_partition_function_is_the_sum_over_allowed_paths(seed, length, size):
    random = np.random.default_rng(seed)
    scores, transitions = normal(random, length, size), normal(random, size, size)
    allowed = subsets(random, length, size)
    lattice = kernel.empty_lattice(length, size)
    kernel.prune(
        scores, ragged([range(size), *allowed]), indices(range(1, length + 1)), 1e3, lattice
    )
    kernel.forward(lattice, length, np.exp(transitions), unshared(size).classes)
    shift = sum(scores[t, tags].max() for t, tags in enumerate(allowed))
    expected = log_partition(allowed, scores, transitions)
    assert np.log(lattice.scales).sum() + shift == pytest.approx(expected, abs=1e-4)


def test_pruning_keeps_the_best_tags_within_the_beam_that_fit():
    scores = np.array([[0, -9, -1, 3], [2, 1, 4, 3]], np.float32)
    lattice = kernel.empty_lattice(2, 3)
    kernel.prune(scores, ragged([range(4)]), indices([0, 0]), 3.5, lattice)
    assert [row[:n].tolist() for row, n in zip(lattice.tags, lattice.widths, strict=True)] == [
        [0, 3],
        [0, 3, 2],
    ]


@given(seeds, st.integers(1, 4), st.integers(1, 3), st.sampled_from([0.0, 1.5]), st.booleans())
def test_a_training_step_follows_the_numerical_gradient(seed, length, size, margin, has_parts):
    random = np.random.default_rng(seed)
    features, allowed = subsets(random, length, 5), subsets(random, length, size)
    sharing, margins = shared(dict.fromkeys(JOINED[:size] if has_parts else "abc"[:size], 1))
    columns, classes = len(margins), int(sharing.classes.max()) + 1
    weights, transitions = (
        normal(random, 5, columns, spread=1),
        normal(random, classes, classes, spread=1),
    )

    def objective(weights, transitions):
        scores, transitions = whole(
            sharing, [weights[row].sum(axis=0) for row in features], transitions
        )
        for t, tags in enumerate(allowed):
            scores[t, tags] -= margin
        anything = [range(size)] * length
        return log_partition(allowed, scores, transitions) - log_partition(
            anything, scores, transitions
        )

    def parameters(values, slopes):
        """With such large squares, AdaGrad at a rate of 1e4 adds the plain gradient."""
        squares = np.full_like(values, 1e8)
        return kernel.Parameters(
            values.copy(), squares, np.zeros((slopes, len(values.T)), np.float32)
        )

    states, pairs = parameters(weights, length), parameters(transitions, classes)
    factors = np.exp(transitions.astype(float))
    encoding = one_group_per_token(features, 5)
    sets, choices = ragged([range(size), *allowed]), indices(range(1, length + 1))
    by_part = np.zeros((length, columns), np.float32)
    kernel.ascend(
        kernel.Examples(encoding.bounds, encoding.groups, encoding.context, sets, choices),
        sharing,
        indices([0]),
        np.array([1e4], np.float32),
        np.ones(25, np.uint8),
        states,
        pairs,
        factors,
        kernel.Tolerances(margin, 0 * margins, 1e3, 0.0),
        kernel.Workspace(
            Ragged(indices([0] * 6), indices([0] * 25)),
            by_part,
            np.zeros((length, len(sharing.sums) + 1), np.float32) if has_parts else by_part,
            indices([0] * length),
            kernel.empty_lattice(length, size),
            kernel.empty_lattice(length, size),
        ),
    )

    point = weights.astype(float), transitions.astype(float)
    here = objective(*point)
    for values, after in zip(point, (states, pairs), strict=True):
        for place in np.ndindex(values.shape):
            before = values[place]
            values[place] += 1e-6
            slope = (objective(*point) - here) / 1e-6
            values[place] = before
            assert after.weights[place] - before == pytest.approx(slope, abs=1e-4)
        assert not after.slopes.any()
    assert factors == pytest.approx(np.exp(pairs.weights), rel=1e-5)


@given(seeds, lengths, st.booleans())
def test_confidences_are_the_marginals_over_every_path(seed, length, has_parts):
    random, tags = np.random.default_rng(seed), JOINED if has_parts else list("abcd")
    sharing, margins = shared(dict.fromkeys(tags, 1))
    classes = int(sharing.classes.max()) + 1
    weights, transitions = (
        normal(random, length, len(margins), spread=0.7),
        normal(random, classes, classes, spread=0.5),
    )
    encoding = one_group_per_token([[token] for token in range(length)], length)
    [found], sure = Model(tags, weights, transitions, sharing).decode(encoding)
    paths, tables = (
        list(itertools.product(range(4), repeat=length)),
        whole(sharing, weights, transitions),
    )
    chances = np.exp([path_score(path, *tables) for path in paths])
    for t, tag in enumerate(found):
        for layer, label in enumerate(tag.split("\t")):
            agrees = [tags[path[t]].split("\t")[layer] == label for path in paths]
            assert sure[t, layer] == pytest.approx(chances[agrees].sum() / chances.sum(), abs=1e-4)


def test_dropout_leaves_out_the_marked_features():
    features = Ragged(indices([0] * 3), indices([0] * 5))
    keep = np.array([1, 0, 1, 1, 0], np.uint8)
    kernel.gather(ragged([[7, 8], [9], []]), indices([[0, 1], [2, 0]]), keep, features)
    assert features.starts.tolist() == [0, 2, 3]
    assert features.items[:3].tolist() == [7, 9, 7]


@given(seeds, lengths, sizes, st.sampled_from([0.1, 1, 5]), st.booleans())
def test_viterbi_finds_the_best_allowed_path(seed, length, size, spread, masked):
    random = np.random.default_rng(seed)
    features = subsets(random, length, 11)
    weights, transitions = normal(random, 11, 8), normal(random, size, size, spread=spread)
    allowed = subsets(random, length, size) if masked else [range(size)] * length
    model = Model([str(tag) for tag in range(size)], weights, transitions, unshared(size))
    choices = [[frozenset(map(str, tags)) for tags in allowed]] if masked else None
    [found], _ = model.decode(one_group_per_token(features, 11), choices)
    scores = np.array([weights[row].sum(axis=0) for row in features])
    best = max(itertools.product(*allowed), key=lambda path: path_score(path, scores, transitions))
    assert tuple(map(int, found)) == best


@pytest.mark.parametrize("size", [45, 210])
@pytest.mark.parametrize("spread", [0.3, 2])
def test_skipping_states_finds_the_path_of_the_full_viterbi(size, spread):
    random = np.random.default_rng(size)
    scores, transitions = normal(random, 300, size), normal(random, size, size, spread=spread)
    best, pointers = scores[0].astype(float), []
    for row in scores[1:]:
        arriving = best[:, None] + transitions
        pointers.append(arriving.argmax(axis=0))
        best = arriving.max(axis=0) + row
    path = [best.argmax()]
    for pointer in reversed(pointers):
        path.insert(0, pointer[path[0]])
    model = Model([str(tag) for tag in range(size)], scores, transitions, unshared(size))
    [found], _ = model.decode(one_group_per_token([[token] for token in range(300)], 300))
    assert list(map(int, found)) == path
