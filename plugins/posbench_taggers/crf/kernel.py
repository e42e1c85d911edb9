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


class Sharing(NamedTuple):
    """How tags share weights. A tag's score is the sum of those of its parts."""

    parts: Ragged
    """By tag, its columns of the state weights."""
    sums: Indices
    """Rows of (sum, earlier sum, part) that add up the parts, with no addition made twice.
    Sum n is the score of tag n. There are none where each tag is its own only part."""
    classes: Indices
    """By tag, its class in each view. A transition sums the weights between the classes."""


class Parameters(NamedTuple):
    weights: Floats
    squares: Floats
    """The sum of each weight's squared slopes, for AdaGrad."""
    slopes: Floats
    """Of one sentence's log-likelihood: by token and part for states, else by pair of classes."""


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
    part_scores: Floats
    scores: Floats
    zeros: Indices
    right: Lattice
    possible: Lattice


class Tolerances(NamedTuple):
    margin: float
    """How far the right tags should lead by (softmax-margin: Gimpel and Smith 2010)."""
    part_margins: Floats
    """And how much further, for each right part."""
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


@compiled
def add_parts(sums: Indices, part_scores: Floats, scores: Floats, length: int) -> None:
    """Two tokens at a time, since each addition may wait for the one before it."""
    for t in range(0, length - 1, 2):
        for n in range(len(sums)):
            total, earlier, part = sums[n, 0], sums[n, 1], sums[n, 2]
            scores[t, total] = scores[t, earlier] + part_scores[t, part]
            scores[t + 1, total] = scores[t + 1, earlier] + part_scores[t + 1, part]
    for t in range(length - length % 2, length):
        for n in range(len(sums)):
            scores[t, sums[n, 0]] = scores[t, sums[n, 1]] + part_scores[t, sums[n, 2]]


@step
def factor(factors: Doubles, classes: Indices, before: int, tag: int) -> float:
    product: float = factors[classes[before, 0], classes[tag, 0]]
    for view in range(1, classes.shape[1]):
        product *= factors[classes[before, view], classes[tag, view]]
    return product


@step
def prune(scores: Floats, sets: Ragged, choices: Indices, beam: float, lattice: Lattice) -> None:
    """Keep the best of each token's set of tags: those within `beam` of the top, if they fit."""
    widths, tags, potentials, _, _, _ = lattice
    for t in range(len(choices)):
        first, last = sets.starts[choices[t]], sets.starts[choices[t] + 1]
        row, is_every_tag = scores[t], choices[t] == 0
        best = row[sets.items[first]]
        # Without the look-up, the commonest case is quicker.
        for index in range(first, last if is_every_tag else first):
            best = row[index] if row[index] > best else best
        for index in range(last if is_every_tag else first, last):
            best = max(best, row[sets.items[index]])
        width, floor = 0, best - beam
        for index in range(first, last):
            tag = index if is_every_tag else sets.items[index]
            if row[tag] > floor:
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
def forward(lattice: Lattice, length: int, factors: Doubles, classes: Indices) -> None:
    """alpha[t, b] = P(candidate b | tokens up to t), where `factors` = exp(transition weights).

    The product of the scales is the lattice's partition function.
    """
    widths, tags, potentials, alpha, _, scales = lattice
    for t in range(length):
        scale = 0.0
        for b in range(widths[t]):
            arriving = 0.0 if t else 1.0
            for a in range(widths[t - 1] if t else 0):
                arriving += alpha[t - 1, a] * factor(factors, classes, tags[t - 1, a], tags[t, b])
            alpha[t, b] = arriving * potentials[t, b]
            scale += alpha[t, b]
        for b in range(widths[t]):
            alpha[t, b] /= scale
        scales[t] = scale


@step
def backward(
    lattice: Lattice,
    length: int,
    factors: Doubles,
    sharing: Sharing,
    sign: float,
    states: Floats,
    pairs: Floats,
) -> None:
    """Fill beta, and add `sign` times the marginals to the parts and the pairs of classes."""
    widths, tags, potentials, alpha, beta, scales = lattice
    parts, _, classes = sharing
    for t in range(length - 1, -1, -1):
        for a in range(widths[t]):
            tag, share = tags[t, a], sign * alpha[t, a]
            leaving = 0.0 if t + 1 < length else 1.0
            for b in range(widths[t + 1] if t + 1 < length else 0):
                after = tags[t + 1, b]
                onward = factor(factors, classes, tag, after) * beta[t + 1, b]
                for view in range(classes.shape[1] if sign else 0):
                    pairs[classes[tag, view], classes[after, view]] += share * onward
                leaving += onward
            for index in range(parts.starts[tag], parts.starts[tag + 1] if sign else 0):
                states[t, parts.items[index]] += share * leaving
            # beta includes its own state's potential, which saves a product on every edge.
            beta[t, a] = leaving * potentials[t, a] / scales[t]


@step
def adagrad(parameters: Parameters, row: int, tag: int, slope: float, rate: float) -> None:
    parameters.squares[row, tag] += slope * slope
    parameters.weights[row, tag] += rate * slope / math.sqrt(parameters.squares[row, tag])


@step
def update_states(
    lattice: Lattice,
    length: int,
    features: Ragged,
    parts: Ragged,
    states: Parameters,
    rate: float,
    least: float,
) -> None:
    """Step along the slopes of the lattice's states, and clear them."""
    for t in range(length):
        for a in range(lattice.widths[t]):
            tag = lattice.tags[t, a]
            for place in range(parts.starts[tag], parts.starts[tag + 1]):
                part = parts.items[place]
                slope, states.slopes[t, part] = states.slopes[t, part], 0
                if abs(slope) > least:
                    for index in range(features.starts[t], features.starts[t + 1]):
                        adagrad(states, features.items[index], part, slope, rate)


@step
def update_transitions(
    lattice: Lattice,
    length: int,
    factors: Doubles,
    classes: Indices,
    pairs: Parameters,
    rate: float,
    least: float,
) -> None:
    """Step along the slopes of the lattice's transitions, and clear them."""
    for t in range(1, length):
        for a in range(lattice.widths[t - 1]):
            for b in range(lattice.widths[t]):
                for view in range(classes.shape[1]):
                    before = classes[lattice.tags[t - 1, a], view]
                    after = classes[lattice.tags[t, b], view]
                    slope, pairs.slopes[before, after] = pairs.slopes[before, after], 0
                    if abs(slope) > least:
                        adagrad(pairs, before, after, slope, rate)
                        factors[before, after] = math.exp(pairs.weights[before, after])


@compiled
def ascend(
    examples: Examples,
    sharing: Sharing,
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
    features, part_scores, scores, zeros, right, possible = workspace
    margin, part_margins, beam, negligible = tolerances
    parts, sums, classes = sharing
    for turn in range(len(order)):
        first, last = _signed(bounds[order[turn]]), _signed(bounds[order[turn] + 1])
        length, rate = last - first, rates[turn]
        gather(groups, context[first:last], keep[turn:], features)
        sum_rows(features, states.weights, part_scores, length)
        if len(sums):
            for t in range(length):
                tag = sets.items[sets.starts[choices[first + t]]]
                for index in range(parts.starts[tag], parts.starts[tag + 1]):
                    part_scores[t, parts.items[index]] -= part_margins[parts.items[index]]
            add_parts(sums, part_scores, scores, length)
        for t in range(length):
            choice = choices[first + t]
            for index in range(sets.starts[choice], sets.starts[choice + 1]):
                scores[t, sets.items[index]] -= margin
        sides = (right, choices[first:last], 1.0), (possible, zeros[:length], -1.0)
        for lattice, allowed, sign in sides:
            prune(scores, sets, allowed, beam, lattice)
            forward(lattice, length, factors, classes)
            backward(lattice, length, factors, sharing, sign, states.slopes, transitions.slopes)
        for lattice, _, _ in sides:
            update_states(lattice, length, features, parts, states, rate, negligible)
            update_transitions(lattice, length, factors, classes, transitions, rate, negligible)


@compiled
def marginals(
    scores: Floats,
    bounds: Indices,
    every_tag: Ragged,
    zeros: Indices,
    factors: Doubles,
    sharing: Sharing,
    beam: float,
    lattice: Lattice,
    path: Indices,
    is_given: bool,
    labels: Indices,
    sure: Floats,
) -> None:
    """Find the probability of each token's label in each layer, where `labels` is tag by layer.

    Unless the `path` is given, it is set to the most probable tags.
    """
    for sentence in range(len(bounds) - 1):
        first, last = _signed(bounds[sentence]), _signed(bounds[sentence + 1])
        prune(scores[first:last], every_tag, zeros[: last - first], beam, lattice)
        forward(lattice, last - first, factors, sharing.classes)
        backward(lattice, last - first, factors, sharing, 0.0, sure, sure)
        for t in range(last - first):
            shares, best = lattice.alpha[t], 0
            for a in range(_signed(lattice.widths[t])):
                shares[a] *= lattice.beta[t, a] * lattice.scales[t] / lattice.potentials[t, a]
                best = a if shares[a] > shares[best] else best
            if not is_given:
                path[first + t] = lattice.tags[t, best]
            for a in range(lattice.widths[t]):
                for layer in range(labels.shape[1]):
                    if labels[lattice.tags[t, a], layer] == labels[path[first + t], layer]:
                        sure[first + t, layer] += shares[a]


def empty_lattice(length: int, widest: int) -> Lattice:
    widths, tags = np.zeros(length, np.uint32), np.zeros((length, widest), np.uint32)
    potentials, alpha, beta = np.zeros((3, length, widest))
    return Lattice(widths, tags, potentials, alpha, beta, np.zeros(length))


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
