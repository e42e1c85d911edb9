"""The linear-chain CRF: scores, forward-backward, AdaGrad and Viterbi.

It is one file because numba notices an edit only in the file of the function that it cached.
Callers own every array, and each function is compiled for one set of types.
"""

import math
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from posbench_taggers.crf.compilation import compiled, step
from posbench_taggers.crf.ragged import Indices, Ragged

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
# numba's `int` leaves an unsigned number so, and its callees would be compiled twice.
_signed = cast(type[int], np.intp)


class Examples(NamedTuple):
    """Token t has the features of the groups `context[t]`, and a tag in the set `choices[t]`."""

    bounds: Indices
    groups: Ragged
    context: Indices
    sets: Ragged
    """The first holds every tag."""
    choices: Indices


class Parameters(NamedTuple):
    weights: Floats
    squares: Floats
    """The sum of each weight's squared slopes, for AdaGrad."""
    slopes: Floats
    """Of one sentence's log-likelihood: by token and tag for states, by tag and tag otherwise."""


class Lattice(NamedTuple):
    """The tags worth considering at each token of a sentence, by token and candidate."""

    widths: Indices
    tags: Indices
    potentials: Doubles
    alpha: Doubles
    beta: Doubles
    scales: Doubles


class Workspace(NamedTuple):
    """Room for the longest sentence."""

    features: Ragged
    scores: Floats
    zeros: Indices
    right: Lattice
    possible: Lattice


class Tolerances(NamedTuple):
    margin: float
    """How far the right tags should lead by (softmax-margin: Gimpel and Smith 2010)."""
    beam: float
    """A tag that scores this far below a token's best is left out of the lattice."""
    negligible: float
    """A slope below this changes no weight."""


@step
def gather(groups: Ragged, context: Indices, keep: NDArray[np.uint8], features: Ragged) -> None:
    """List each token's features. Dropout leaves out the sentence's nth unless `keep[n]`."""
    seen = kept = 0
    for t in range(len(context)):
        for offset in range(context.shape[1]):
            group = context[t, offset]
            for index in range(groups.starts[group], groups.starts[group + 1]):
                features.items[kept] = groups.items[index]
                kept += keep[seen]
                seen += 1
        features.starts[t + 1] = kept


@compiled
def sum_rows(rows: Ragged, table: Floats, sums: Floats, length: int) -> None:
    """Set the first sums to those of the table's rows that are listed for each."""
    items = rows.items
    for t in range(length):
        for tag in range(sums.shape[1]):
            sums[t, tag] = 0
        index, end = _signed(rows.starts[t]), _signed(rows.starts[t + 1])
        # Four at a time, because a row is so short that starting the loop is most of its cost.
        while index + 4 <= end:
            a, b, c, d = items[index], items[index + 1], items[index + 2], items[index + 3]
            for tag in range(sums.shape[1]):
                sums[t, tag] += table[a, tag] + table[b, tag] + table[c, tag] + table[d, tag]
            index += 4
        for rest in range(index, end):
            a = items[rest]
            for tag in range(sums.shape[1]):
                sums[t, tag] += table[a, tag]


@step
def prune(scores: Floats, sets: Ragged, choices: Indices, beam: float, lattice: Lattice) -> None:
    """Keep the best of each token's set of tags: those within `beam` of the top, if they fit."""
    widths, tags, potentials, _, _, _ = lattice
    for t in range(len(choices)):
        first, last = sets.starts[choices[t]], sets.starts[choices[t] + 1]
        best = scores[t, sets.items[first]]
        for index in range(first, last):
            score = scores[t, sets.items[index]]
            best = score if score > best else best
        width, floor = 0, best - beam
        for index in range(first, last):
            tag = sets.items[index]
            if scores[t, tag] > floor:
                place = width
                if width < tags.shape[1]:
                    width += 1
                else:
                    place = weakest(potentials[t])
                    floor = scores[t, tags[t, place]]
                if scores[t, tag] > floor:
                    tags[t, place], potentials[t, place] = tag, math.exp(scores[t, tag] - best)
        widths[t] = width


@step
def weakest(potentials: Doubles) -> int:
    place = 0
    for other in range(len(potentials)):
        place = other if potentials[other] < potentials[place] else place
    return place


@step
def forward(lattice: Lattice, length: int, factors: Doubles) -> None:
    """alpha[t, b] = P(candidate b | tokens up to t), where `factors` = exp(transition weights).

    The product of the scales is the lattice's partition function.
    """
    widths, tags, potentials, alpha, _, scales = lattice
    for t in range(length):
        scale = 0.0
        for b in range(widths[t]):
            arriving = 0.0 if t else 1.0
            for a in range(widths[t - 1] if t else 0):
                arriving += alpha[t - 1, a] * factors[tags[t - 1, a], tags[t, b]]
            alpha[t, b] = arriving * potentials[t, b]
            scale += alpha[t, b]
        for b in range(widths[t]):
            alpha[t, b] /= scale
        scales[t] = scale


@step
def backward(
    lattice: Lattice, length: int, factors: Doubles, sign: float, states: Floats, pairs: Floats
) -> None:
    """Fill beta, and add `sign` times the marginals to `states` and to `pairs` of tags."""
    widths, tags, potentials, alpha, beta, scales = lattice
    for t in range(length - 1, -1, -1):
        for a in range(widths[t]):
            tag, share = tags[t, a], sign * alpha[t, a]
            leaving = 0.0 if t + 1 < length else 1.0
            for b in range(widths[t + 1] if t + 1 < length else 0):
                onward = factors[tag, tags[t + 1, b]] * beta[t + 1, b]
                pairs[tag, tags[t + 1, b]] += share * onward
                leaving += onward
            states[t, tag] += share * leaving
            # beta includes its own state's potential, which saves a product on every edge.
            beta[t, a] = leaving * potentials[t, a] / scales[t]


@step
def adagrad(parameters: Parameters, row: int, tag: int, slope: float, rate: float) -> None:
    parameters.squares[row, tag] += slope * slope
    parameters.weights[row, tag] += rate * slope / math.sqrt(parameters.squares[row, tag])


@step
def update_states(
    lattice: Lattice, length: int, features: Ragged, states: Parameters, rate: float, least: float
) -> None:
    """Step along the slopes of the lattice's states, and clear them."""
    for t in range(length):
        for a in range(lattice.widths[t]):
            tag = lattice.tags[t, a]
            slope, states.slopes[t, tag] = states.slopes[t, tag], 0
            if abs(slope) > least:
                for index in range(features.starts[t], features.starts[t + 1]):
                    adagrad(states, features.items[index], tag, slope, rate)


@step
def update_transitions(
    lattice: Lattice, length: int, factors: Doubles, pairs: Parameters, rate: float, least: float
) -> None:
    """Step along the slopes of the lattice's transitions, and clear them."""
    for t in range(1, length):
        for a in range(lattice.widths[t - 1]):
            for b in range(lattice.widths[t]):
                before, tag = lattice.tags[t - 1, a], lattice.tags[t, b]
                slope, pairs.slopes[before, tag] = pairs.slopes[before, tag], 0
                if abs(slope) > least:
                    adagrad(pairs, before, tag, slope, rate)
                    factors[before, tag] = math.exp(pairs.weights[before, tag])


@compiled
def ascend(
    examples: Examples,
    order: Indices,
    rates: Floats,
    keep: NDArray[np.uint8],
    states: Parameters,
    transitions: Parameters,
    factors: Doubles,
    tolerances: Tolerances,
    workspace: Workspace,
) -> None:
    """For each sentence in `order`, step up log Z(paths with right tags) - log Z(all paths).

    With one right tag per token that is the likelihood, and with several the marginal likelihood.
    """
    bounds, groups, context, sets, choices = examples
    features, scores, zeros, right, possible = workspace
    margin, beam, negligible = tolerances
    for turn in range(len(order)):
        first, last = _signed(bounds[order[turn]]), _signed(bounds[order[turn] + 1])
        length, rate = last - first, rates[turn]
        gather(groups, context[first:last], keep[turn:], features)
        sum_rows(features, states.weights, scores, length)
        for t in range(length):
            choice = choices[first + t]
            for index in range(sets.starts[choice], sets.starts[choice + 1]):
                scores[t, sets.items[index]] -= margin
        sides = (right, choices[first:last], 1.0), (possible, zeros[:length], -1.0)
        for lattice, allowed, sign in sides:
            prune(scores, sets, allowed, beam, lattice)
            forward(lattice, length, factors)
            backward(lattice, length, factors, sign, states.slopes, transitions.slopes)
        for lattice, _, _ in sides:
            update_states(lattice, length, features, states, rate, negligible)
            update_transitions(lattice, length, factors, transitions, rate, negligible)


@compiled
def viterbi(
    scores: Floats, bounds: Indices, transitions: Floats, gains: Floats, row: Floats, path: Indices
) -> None:
    """Find each sentence's best path, turning `scores` into those of the best path to each state.

    No transition from tag b beats the same one from tag a by more than `gains[a, b]`, so a state
    that is further than that behind the best is skipped, and the path is still exact.
    """
    size, columns = transitions.shape
    for sentence in range(len(bounds) - 1):
        first, last = _signed(bounds[sentence]), _signed(bounds[sentence + 1])
        settled = first
        for t in range(first, last):
            best, top = 0, scores[t, 0]
            for tag in range(size):
                if scores[t, tag] > top:
                    best, top = tag, scores[t, tag]
            path[t], rivals = best, False
            if t + 1 < last:
                for tag in range(columns):
                    row[tag] = transitions[best, tag]
                    rivals |= top - scores[t, tag] < gains[best, tag]
                for before in range(size if rivals else 0):
                    lag = top - scores[t, before]
                    if lag < gains[best, before]:
                        for tag in range(columns):
                            row[tag] = max(row[tag], transitions[before, tag] - lag)
                for tag in range(columns):
                    scores[t + 1, tag] += row[tag]
            if not rivals:
                trace_back(scores, transitions, path, settled, t)
                settled = t + 1


@step
def trace_back(scores: Floats, transitions: Floats, path: Indices, first: int, last: int) -> None:
    """Given that the best path goes through `path[last]`, correct it back to `first`."""
    for t in range(last - 1, first - 1, -1):
        after = path[t + 1]
        top = scores[t, path[t]] + transitions[path[t], after]
        for tag in range(len(transitions)):
            if scores[t, tag] + transitions[tag, after] > top:
                path[t], top = tag, scores[t, tag] + transitions[tag, after]
