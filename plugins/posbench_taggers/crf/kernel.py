"""The linear-chain CRF: scores, forward-backward, AdaGrad and Viterbi.

It is one file because numba notices an edit only in the file of the function that it cached.
Callers own every array, and each function is compiled for one set of types.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from posbench_taggers.crf.compilation import compiled, step
from posbench_taggers.crf.ragged import Indices, Ragged

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]

ANY_TAG = 0
"""The row of a table of tag sets that lists every tag."""


class Lattice(NamedTuple):
    """The tags worth considering at each token of a sentence. Arrays are token by candidate."""

    widths: Indices
    tags: Indices
    potentials: Doubles
    alpha: Doubles
    beta: Doubles


class Parameters(NamedTuple):
    """Weights, with the sums of their squared gradients for AdaGrad."""

    weights: Floats
    squares: Floats


class Gradient(NamedTuple):
    """Of one sentence's log-likelihood, by the score of each (token, tag) and (tag, next tag)."""

    states: Floats
    transitions: Floats


@compiled
def gather_features(groups: Ragged, context: Indices, keep: Floats, out: Ragged) -> None:
    """List each token's features, leaving out the nth of all if `keep[n]` is negative."""
    seen = kept = 0
    for token in range(len(context)):
        for group in context[token]:
            for index in range(groups.starts[group], groups.starts[group + 1]):
                out.items[kept] = groups.items[index]
                kept += keep[seen] >= 0
                seen += 1
        out.starts[token + 1] = kept


@compiled
def score_states(features: Ragged, weights: Floats, scores: Floats) -> None:
    """scores[token, tag] = the sum of weights[feature, tag] over the token's features."""
    items = features.items
    for token in range(len(scores)):
        for tag in range(scores.shape[1]):
            scores[token, tag] = 0
        index, end = np.int64(features.starts[token]), features.starts[token + 1]
        # Four rows at a time, because a row is so short that starting the loop is most of its cost.
        while index + 4 <= end:
            a, b, c, d = items[index], items[index + 1], items[index + 2], items[index + 3]
            for tag in range(scores.shape[1]):
                scores[token, tag] += (
                    weights[a, tag] + weights[b, tag] + weights[c, tag] + weights[d, tag]
                )
            index += 4
        for rest in range(index, end):
            a = items[rest]
            for tag in range(scores.shape[1]):
                scores[token, tag] += weights[a, tag]


@step
def prune(scores: Floats, sets: Ragged, choices: Indices, beam: float, lattice: Lattice) -> None:
    """Keep those of each token's set of tags that score within `beam` of the best of them."""
    for token in range(len(scores)):
        first, last = sets.starts[choices[token]], sets.starts[choices[token] + 1]
        best = scores[token, sets.items[first]]
        for tag in sets.items[first:last]:
            best = scores[token, tag] if scores[token, tag] > best else best
        width = 0
        for tag in sets.items[first:last]:
            if scores[token, tag] >= best - beam and width < lattice.tags.shape[1]:
                lattice.tags[token, width] = tag
                lattice.potentials[token, width] = math.exp(scores[token, tag] - best)
                width += 1
        lattice.widths[token] = width


@step
def forward(lattice: Lattice, length: int, factors: Doubles) -> None:
    """alpha[t, b] = P(candidate b at t | tokens to t). `factors` is exp(transition weights).

    Each token's potentials are divided by its normaliser, which scales the backward pass too.
    """
    widths, tags, potentials, alpha, _ = lattice
    for t in range(length):
        total = 0.0
        for b in range(widths[t]):
            arriving = 0.0 if t else 1.0
            for a in range(widths[t - 1] if t else 0):
                arriving += alpha[t - 1, a] * factors[tags[t - 1, a], tags[t, b]]
            alpha[t, b] = arriving * potentials[t, b]
            total += alpha[t, b]
        for b in range(widths[t]):
            alpha[t, b] /= total
            potentials[t, b] /= total


@step
def backward(
    lattice: Lattice, length: int, factors: Doubles, sign: float, gradient: Gradient
) -> None:
    """Fill beta, and add `sign` times the marginal of each state and transition to `gradient`."""
    widths, tags, potentials, alpha, beta = lattice
    for t in range(length - 1, -1, -1):
        for a in range(widths[t]):
            tag, share = tags[t, a], sign * alpha[t, a]
            leaving = 0.0 if t + 1 < length else 1.0
            for b in range(widths[t + 1] if t + 1 < length else 0):
                onward = factors[tag, tags[t + 1, b]] * potentials[t + 1, b] * beta[t + 1, b]
                gradient.transitions[tag, tags[t + 1, b]] += share * onward
                leaving += onward
            beta[t, a] = leaving
            gradient.states[t, tag] += share * leaving


@step
def adagrad(parameters: Parameters, row: int, tag: int, slope: float, rate: float) -> None:
    parameters.squares[row, tag] += slope * slope
    parameters.weights[row, tag] += rate * slope / math.sqrt(parameters.squares[row, tag] + SMOOTH)


SMOOTH = np.float32(0.1)


@step
def update_states(
    lattice: Lattice,
    length: int,
    features: Ragged,
    slopes: Floats,
    states: Parameters,
    rate: float,
    negligible: float,
) -> None:
    """Step along the slopes of the lattice's states, and clear them."""
    for t in range(length):
        for a in range(lattice.widths[t]):
            tag = lattice.tags[t, a]
            slope, slopes[t, tag] = slopes[t, tag], 0
            if abs(slope) > negligible:
                for index in range(features.starts[t], features.starts[t + 1]):
                    adagrad(states, features.items[index], tag, slope, rate)


@step
def update_transitions(
    lattice: Lattice,
    length: int,
    slopes: Floats,
    transitions: Parameters,
    factors: Doubles,
    rate: float,
    negligible: float,
) -> None:
    """Step along the slopes of the lattice's transitions, and clear them."""
    for t in range(1, length):
        for a in range(lattice.widths[t - 1]):
            for b in range(lattice.widths[t]):
                before, tag = lattice.tags[t - 1, a], lattice.tags[t, b]
                slope, slopes[before, tag] = slopes[before, tag], 0
                if abs(slope) > negligible:
                    adagrad(transitions, before, tag, slope, rate)
                    factors[before, tag] = math.exp(transitions.weights[before, tag])


@compiled
def train(
    order,
    rates,
    bounds,
    groups,
    context,
    sets,
    targets,
    anything,
    keep,
    offsets,
    states,
    transitions,
    factors,
    features,
    scores,
    lattices,
    gradient,
    beam,
    negligible,
    margin,
    boost,
):
    for turn in range(len(order)):
        first, last = bounds[order[turn]], bounds[order[turn] + 1]
        length = np.int64(last - first)
        gather_features(groups, context[first:last], keep[offsets[turn] :], features)
        score_states(features, states.weights, scores[:length])
        prune(scores[:length], sets, targets[first:last], beam, lattices[0])
        for t in range(length):
            choice = targets[first + t]
            for index in range(sets.starts[choice], sets.starts[choice + 1]):
                scores[t, sets.items[index]] -= margin
        prune(scores[:length], sets, anything, beam, lattices[1])
        sign = 1.0
        for lattice in lattices:
            forward(lattice, length, factors)
            backward(lattice, length, factors, sign, gradient)
            sign = -sign
        for lattice in lattices:
            update_states(
                lattice, length, features, gradient.states, states, rates[turn], negligible
            )
            update_transitions(
                lattice,
                length,
                gradient.transitions,
                transitions,
                factors,
                rates[turn] * boost,
                negligible,
            )


@compiled
def viterbi(
    scores: Floats, bounds: Indices, transitions: Floats, lead: Floats, path: Indices
) -> None:
    """The best path through each sentence. `scores` becomes the score of the best path to a state.

    `lead[a, b]` is at least the most that tag b gains on tag a in one transition, so a state that
    is further than that behind the best cannot be on the best path.
    """
    size = len(transitions)
    for sentence in range(len(bounds) - 1):
        first, last = np.int64(bounds[sentence]), np.int64(bounds[sentence + 1])
        arriving = scores[-1]
        for t in range(first, last):
            best = 0
            top = scores[t, 0]
            for tag in range(size):
                if scores[t, tag] > top:
                    best, top = tag, scores[t, tag]
            path[t] = best
            if t + 1 < last:
                for tag in range(size):
                    arriving[tag] = transitions[best, tag]
                for before in range(size):
                    behind = scores[t, before] - top
                    if behind + lead[best, before] > 0 and before != best:
                        for tag in range(size):
                            score = behind + transitions[before, tag]
                            arriving[tag] = score if score > arriving[tag] else arriving[tag]
                for tag in range(size):
                    scores[t + 1, tag] += arriving[tag]
        for t in range(last - 2, first - 1, -1):
            best, after = path[t], path[t + 1]
            top = scores[t, best] + transitions[best, after]
            for tag in range(size):
                if scores[t, tag] + transitions[tag, after] > top:
                    path[t], top = tag, scores[t, tag] + transitions[tag, after]
