"""Baselines: the most frequent tag, and NLTK's taggers."""

from __future__ import annotations

import posbench


@posbench.hookimpl
def posbench_taggers() -> dict[str, type[posbench.Tagger]]:
    from posbench_taggers.baselines.brill import Brill
    from posbench_taggers.baselines.most_frequent import MostFrequent
    from posbench_taggers.baselines.perceptron import Perceptron, PretrainedPerceptron
    from posbench_taggers.baselines.tnt import Tnt

    return {
        "most-frequent": MostFrequent,
        "nltk-perceptron": Perceptron,
        "nltk-tnt": Tnt,
        "nltk-brill": Brill,
        "nltk": PretrainedPerceptron,
    }
