"""False alarms and misses: a short run of each of the gate's two benchmarks."""

import runpy
from itertools import permutations
from pathlib import Path
from statistics import fmean
from types import SimpleNamespace

import pytest

import posbench

BENCHMARKS = Path(__file__).parents[3] / "benchmarks"
simulation = SimpleNamespace(**runpy.run_path(str(BENCHMARKS / "gate_errors.py")))


@pytest.mark.parametrize("scenario", ["one corpus", "split into seven", "one of seven"])
@pytest.mark.parametrize("layout", simulation.LAYOUTS)
def test_equal_taggers_pass_and_half_as_many_errors_again_fail(layout, scenario):
    def rate(is_worse):
        drawn = simulation.LAYOUTS[layout], simulation.SCENARIOS[scenario]
        return fmean(
            simulation.failure_rate(*drawn, accuracy, is_worse, trials=30)
            for accuracy in (0.9, 0.97, 0.99)
        )

    assert rate(is_worse=False) <= 0.05
    assert rate(is_worse=True) >= 0.95


def test_a_new_seed_alone_passes_on_the_small_samples():
    report_with = runpy.run_path(str(BENCHMARKS / "seed_margin.py"))["report_with"]
    study = "sample:train", ["sample:chat", "sample:tweets"], ["crf", "nltk-perceptron"]
    pairs = permutations((report_with(seed, *study) for seed in range(6)), 2)
    assert fmean(not posbench.compare(*pair) for pair in pairs) <= 0.05
