"""Reports built from counts, so that a test decides exactly how each score moves."""

import numpy as np
import pytest

from posbench.report.records import (
    Cell,
    ExperimentInfo,
    Failure,
    Report,
    Result,
    TaggerInfo,
    UnitCounts,
)


class Reports:
    @staticmethod
    def cell(errors=100, *, units=20, size=1000, metrics=("token",), tag="NN", **fields):
        """`errors` per document of `size` tokens: one number, one per unit, or a row per run."""
        errors = np.atleast_2d(errors) + np.zeros((1, units), int)
        counts = UnitCounts(correct=(size - errors).tolist(), total=(errors * 0 + size).tolist())
        confusion = {tag: {tag: int((size - errors).sum()), "X": int(errors.sum())}}
        defaults = {
            "experiment": "transfer",
            "corpus": "web",
            "train": "news",
            "tagger": "crf",
            "test_fingerprint": "abc",
            "scoring": {"normalise": "on"},
            "unit": "document",
            "counts": dict.fromkeys(metrics, counts),
            "confusion": confusion,
            "buckets": {},
            "trained_on": [fields.get("train", "news")],
        }
        return Cell(**{**defaults, **fields})

    @staticmethod
    def failure(message="it crashed", **fields):
        defaults = {"experiment": "transfer", "corpus": "web", "train": "news", "tagger": "crf"}
        return Failure(**{**defaults, **fields}, message=message)

    @classmethod
    def report(cls, *rows, not_run=(), oracle=False, seed=0):
        cells = [row for row in rows if isinstance(row, Cell)]
        metrics = list(cells[0].counts) if cells else ["token"]
        return Report(
            name="example",
            created="2026-01-01T00:00:00Z",
            signature="example",
            experiments=[
                ExperimentInfo(
                    name=name, kind="score", baseline=None, metrics=metrics, oracle=oracle
                )
                for name in dict.fromkeys(row.experiment for row in rows)
            ],
            corpora=[],
            taggers=[
                *(
                    TaggerInfo(name=name, use="crf", seed=seed)
                    for name in {row.tagger for row in rows}
                ),
                *(TaggerInfo(name=name, use=name, not_run="not installed") for name in not_run),
            ],
            results=[cls._result(cell, metric) for cell in cells for metric in cell.counts],
            comparisons=[],
            failures=[row for row in rows if isinstance(row, Failure)],
            cells=cells,
        )

    @staticmethod
    def _result(cell, metric):
        counts = cell.counts[metric]
        correct, total = int(np.sum(counts.correct)), int(np.sum(counts.total))
        return Result(
            **cell.setting._asdict(),
            tagger=cell.tagger,
            metric=metric,
            value=correct / total if total else None,
            correct=correct,
            total=total,
            low=None,
            high=None,
        )


@pytest.fixture(scope="session")
def make():
    return Reports
