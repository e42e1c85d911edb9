"""How often `posbench compare`, with its defaults, fails an equal tagger or passes a worse one.

    python benchmarks/gate_errors.py [TRIALS]

Each trial draws the errors of two taggers on a made-up test set, and gates the second against the
first. Errors are clustered in three ways: they come in bursts, as when one unknown word recurs;
some documents are harder than others; and some documents suit one tagger better.
"""

import sys
from functools import cache
from typing import NamedTuple

import numpy as np

import posbench
from posbench.report.records import Cell, ExperimentInfo, Report, TaggerInfo, UnitCounts
from posbench.stats.units import Units, assign_units

TRIALS = 1000
TOKENS = 15_000
SENTENCE_LENGTH = 20
ACCURACIES = (0.75, 0.90, 0.97, 0.98, 0.99)
CORPORA = 7

MEAN_BURST = 1.5
"""Errors in a burst, which lies within one sentence."""
OWN_ERRORS = 0.25
"""The share of a tagger's errors that an equally good one does not make."""
DIFFICULTY = 0.4
"""The standard deviation of a document's error rate, as a share of the mean."""
AFFINITY = 0.2
"""The same for the errors that only one tagger makes, drawn for each tagger apart."""


class Layout(NamedTuple):
    shares: tuple[float, ...]
    """The relative lengths of the documents."""
    is_marked: bool = True


LAYOUTS = {
    "3 documents": Layout((1,) * 3),
    "8 documents": Layout((1,) * 8),
    "100 documents": Layout((1,) * 100),
    "one long, 7 of a sentence": Layout((1, *[0] * 7)),
    "12 of falling length": Layout(tuple(1 / rank for rank in range(1, 13))),
    "30 documents, unmarked": Layout((1,) * 30, is_marked=False),
}


class Scenario(NamedTuple):
    """For each corpus, its tokens and the factor on its error rate when the tagger is worse."""

    tokens: tuple[int, ...]
    factors: tuple[float, ...]
    is_equal_on_this_text: bool = True
    """If not, equal taggers are equal only on average over documents that might have been drawn."""


SCENARIOS = {
    "one corpus": Scenario((TOKENS,), (1.5,)),
    "split into seven": Scenario((-(-TOKENS // CORPORA),) * CORPORA, (1.5,) * CORPORA),
    "one of seven": Scenario((TOKENS,) * CORPORA, (1.5, *[0.9] * (CORPORA - 1))),
    "one corpus, equal only on average": Scenario((TOKENS,), (1.5,), is_equal_on_this_text=False),
}


@cache
def corpus(layout: Layout, tokens: int) -> tuple[np.ndarray, Units]:
    """Each sentence's real document, and the units that posbench finds."""
    shares = np.array(layout.shares)
    spare = -(-tokens // SENTENCE_LENGTH) - len(shares)
    ends = np.round(np.cumsum(shares) / shares.sum() * spare).astype(int)
    documents = np.repeat(np.arange(len(shares)), 1 + np.diff(ends, prepend=0))
    words = ("word",) * SENTENCE_LENGTH
    marks = [str(number) if layout.is_marked else None for number in documents]
    return documents, assign_units([posbench.Sentence(words, words, mark) for mark in marks])


def draw_errors(
    documents: np.ndarray, rate: float, factor: float, is_exact: bool, random: np.random.Generator
) -> list[np.ndarray]:
    """Errors per sentence of the base, and of a head that expects `factor` times as many."""

    def by_document(spread: float) -> np.ndarray:
        return random.gamma(spread**-2, spread**2, documents.max() + 1)[documents]

    def errors(expected: np.ndarray) -> np.ndarray:
        bursts = random.poisson(expected / MEAN_BURST)
        lengths = random.geometric(1 / MEAN_BURST, bursts.sum())
        return np.bincount(np.repeat(np.arange(len(bursts)), bursts), lengths, len(bursts))

    def own_errors(share: float) -> np.ndarray:
        suited = difficulty * by_document(AFFINITY)
        return errors(share * mean * suited / (suited.mean() if is_exact else 1))

    mean, difficulty = rate * SENTENCE_LENGTH, by_document(DIFFICULTY)
    difficulty /= difficulty.mean()
    shared = errors((1 - OWN_ERRORS) * mean * difficulty)
    shares = (OWN_ERRORS, OWN_ERRORS + factor - 1)
    return [np.minimum(shared + own_errors(share), SENTENCE_LENGTH) for share in shares]


def cell(name: str, errors: np.ndarray, units: Units) -> Cell:
    total = np.bincount(units.index) * SENTENCE_LENGTH
    correct = total - np.bincount(units.index, errors).astype(int)
    return Cell(
        experiment="simulated",
        corpus=name,
        tagger="tagger",
        test_fingerprint=name,
        scoring={},
        unit=units.name,
        counts={"token": UnitCounts(correct=[correct.tolist()], total=[total.tolist()])},
        confusion={},
        buckets={},
    )


def report(cells: list[Cell]) -> Report:
    return Report(
        name="simulated",
        created="",
        signature="",
        experiments=[ExperimentInfo(name="simulated", kind="score", baseline=None, metrics=[])],
        corpora=[],
        taggers=[TaggerInfo(name="tagger", use="simulated")],
        results=[],
        comparisons=[],
        failures=[],
        cells=cells,
    )


def failure_rate(
    layout: Layout, scenario: Scenario, accuracy: float, is_worse: bool, trials: int
) -> float:
    random = np.random.default_rng([len(layout.shares), round(100 * accuracy), is_worse])
    failed = 0
    for _ in range(trials):
        base, head = [], []
        for number, tokens in enumerate(scenario.tokens):
            documents, units = corpus(layout, tokens)
            factor = scenario.factors[number] if is_worse else 1
            before, after = draw_errors(
                documents, 1 - accuracy, factor, scenario.is_equal_on_this_text, random
            )
            base.append(cell(str(number), before, units))
            head.append(cell(str(number), after, units))
        failed += posbench.compare(report(base), report(head)).exit_status == 1
    return failed / trials


def main(trials: int = TRIALS) -> None:
    for title, scenario in SCENARIOS.items():
        print(f"\n{title}: false alarms / caught, in percent of {trials:,} trials each\n")
        print("| each corpus |", *(f"{accuracy:.0%} |" for accuracy in ACCURACIES))
        print("|---" * (1 + len(ACCURACIES)) + "|")
        for name, layout in LAYOUTS.items():
            rates = [
                [failure_rate(layout, scenario, accuracy, worse, trials) for worse in (False, True)]
                for accuracy in ACCURACIES
            ]
            print(
                f"| {name} |", *(f"{100 * a:.1f} / {100 * b:.1f} |" for a, b in rates), flush=True
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
