"""The exact paired permutation test (Zmigrod, Vieira and Cotterell 2022).

Under the null hypothesis a coin decides which tagger each unit's difference favours. The
differences that favour the loser are then a random subset, and p is twice the chance that such
a subset adds up to no more than it really did.
"""

import math

import numpy as np

from posbench.stats.counts import Floats, Integers

# Counting subsets needs 2 ** units to fit in a float.
_MOST_UNITS_COUNTED = 1000
_UNITS_FOR_A_SIZE = 20
_NEGLIGIBLE = 1e-18


def permutation_p(differences: Integers) -> float:
    """The share of all sign flips whose sum is at least as far from zero as the one seen."""
    sizes = np.sort(np.abs(differences[differences != 0]))
    lead = abs(int(differences.sum()))
    if lead == 0:
        return 1.0
    limit = (int(sizes.sum()) - lead) // 2
    # A unit larger than the limit must stay out of the subset, which halves the chance.
    fitting = sizes[sizes <= limit]
    # Counting takes a short step for each unit, and the transform a long one for each size.
    distinct = int(np.count_nonzero(fitting[1:] != fitting[:-1])) + 1
    few = len(fitting) <= min(100 + _UNITS_FOR_A_SIZE * distinct, _MOST_UNITS_COUNTED)
    chance_within = _by_counting if few else _by_transform
    return min(1.0, math.ldexp(2 * chance_within(fitting, limit), len(fitting) - len(sizes)))


def _by_counting(sizes: Integers, limit: int) -> float:
    """The chance that a random subset of `sizes` sums to at most `limit`."""
    # Zeros in front stand for the sums below 0, so that every step has the same shape.
    zeros = int(sizes.max(initial=0))
    padded = np.zeros(zeros + limit + 1)
    subsets_by_sum = padded[zeros:]
    subsets_by_sum[0] = 1
    for size in sizes.tolist():
        subsets_by_sum += padded[zeros - size : -size].copy()
    return math.ldexp(float(subsets_by_sum.sum()), -len(sizes))


def _by_transform(sizes: Integers, limit: int) -> float:
    """The same chance for any number of units, from the Fourier transform of the sum.

    A transform's rounding errors would drown a far tail. So the coins are first biased until
    the sum centres on the limit, and the bias is divided out afterwards.
    """
    sizes, repeats = np.unique(sizes, return_counts=True)
    tilt, heads, deviation = _bias_towards(limit, sizes, repeats)
    # By Bernstein's inequality, the sum strays further with a chance below 1e-17.
    reach = int(9 * deviation + 27 * sizes[-1])
    chances = _wrapped_distribution(sizes, repeats, heads, period=1 << (2 * reach).bit_length())
    centre = int(repeats @ (sizes * heads))
    sums = np.arange(max(0, centre - reach), min(limit, centre + reach) + 1)
    tail = chances.take(sums, mode="wrap") @ np.exp(tilt * (sums - limit))
    return float(tail) * math.exp(tilt * limit - repeats @ np.log(2 * (1 - heads)))


def _bias_towards(limit: int, sizes: Integers, repeats: Integers) -> tuple[float, Floats, float]:
    """By Newton's method: the tilt, each size's chance of heads, and the sum's deviation."""
    tilt = 0.0
    while True:
        odds = np.exp(-tilt * sizes)
        heads = odds / (1 + odds)
        excess = float(repeats @ (sizes * heads)) - limit
        variance = float(repeats @ (sizes * heads * sizes * (1 - heads)))
        if excess <= math.sqrt(variance) / 10:
            return tilt, heads, math.sqrt(variance)
        tilt += excess / variance


def _wrapped_distribution(sizes: Integers, repeats: Integers, heads: Floats, period: int) -> Floats:
    """The chance of each sum, modulo `period`."""
    frequencies = np.arange(period // 2 + 1)
    amplitudes = np.ones(len(frequencies), dtype=complex)
    for size, repeat, chance in zip(sizes, repeats, heads, strict=True):
        turns = frequencies * size % period / period
        amplitudes *= (1 - chance + chance * np.exp(-2j * np.pi * turns)) ** repeat
        # Amplitudes only shrink, and nearly all of them vanish within a few dozen units.
        alive = np.abs(amplitudes) > _NEGLIGIBLE
        frequencies, amplitudes = frequencies[alive], amplitudes[alive]
    spectrum = np.zeros(period // 2 + 1, dtype=complex)
    spectrum[frequencies] = amplitudes
    return np.fft.irfft(spectrum, period)
