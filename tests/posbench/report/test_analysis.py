from collections import Counter, defaultdict

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import precision_recall_fscore_support

from posbench.report.per_tag import per_tag_records, tag_scores
from posbench.report.records import Cell, Report


def cell_of(pairs):
    confusion = defaultdict(Counter)
    for gold, predicted in pairs:
        confusion[gold][predicted] += 1
    return Cell(
        experiment="e", corpus="web", tagger="crf", test_fingerprint="", scoring={},
        unit="document", counts={}, confusion=confusion, buckets={},
    )  # fmt: skip


@given(st.lists(st.tuples(st.sampled_from("ABCD"), st.sampled_from("BCDE")), min_size=1))
def test_tag_scores_equal_scikit_learns(pairs):
    scores = tag_scores(cell_of(pairs))
    tags = [score.tag for score in scores]
    assert sorted(tags) == sorted({tag for pair in pairs for tag in pair})
    gold, predicted = zip(*pairs, strict=True)
    expected = precision_recall_fscore_support(gold, predicted, labels=tags, zero_division=np.nan)
    ours = np.array([(s.precision, s.recall, s.f1, s.gold) for s in scores], dtype=float)
    np.testing.assert_allclose(ours.T, expected)


def test_per_tag_records_are_flat():
    report = Report.model_construct(cells=[cell_of(["NN", "NN", "NV"])])
    shared = {"experiment": "e", "corpus": "web", "train": "", "condition": "", "tagger": "crf"}
    first, second = per_tag_records(report)
    assert first.items() >= (shared | {"tag": "N", "recall": 2 / 3, "f1": 0.8}).items()
    assert second.items() >= {"tag": "V", "precision": 0, "recall": None, "gold": 0}.items()
