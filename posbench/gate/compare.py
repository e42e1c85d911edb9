"""The gate: every score of a base report, checked against a head report."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any

from posbench.core.errors import InputError, did_you_mean
from posbench.core.grouping import grouped
from posbench.corpora.options import ALL_LAYERS
from posbench.gate.accuracy import check_accuracy
from posbench.gate.check import Check
from posbench.gate.defaults import ALPHA
from posbench.gate.notices import notices
from posbench.gate.pairing import pair_cells
from posbench.gate.speed import SpeedCheck, check_speed
from posbench.gate.thresholds import Policy, Thresholds
from posbench.gate.verdict import Verdict
from posbench.report.records import Report
from posbench.report.storage import load_report

Source = Report | str | PathLike[str]


def compare(
    base: Source,
    head: Source,
    *,
    metrics: Sequence[str] = (),
    margin: float | None = None,
    max_drop: float | None = None,
    max_slowdown: float | None = None,
    alpha: float = ALPHA,
    corpora: Mapping[str, Mapping[str, Any]] | None = None,
    taggers: Sequence[str] = (),
) -> Verdict:
    """Did a tagger get worse between two reports? Each is a Report, a file or a run's folder.

    A score fails if it fell significantly and by more than `margin` points, on its corpus or over
    all corpora together. It also fails if it fell by more than `max_drop` points, if it has lost
    every token of a tag, or if the head has no such score. By default `margin` suits the error
    rate, `max_drop` also suits the size of the test set, the metric is `token`, and all taggers
    are gated. `corpora` sets metrics and thresholds per test corpus, as in
    `{"chat": {"margin": 1}}`. With `max_slowdown=2`, a tagger fails if it takes more than twice
    as long to tag.
    """
    default = {"metrics": metrics, "margin": margin, "max_drop": max_drop, "alpha": alpha}
    policy = Policy.parse(
        {
            "default": Thresholds.parse(default),
            "corpora": corpora or {},
            "taggers": taggers,
            "max_slowdown": max_slowdown,
        }
    )
    base, head = _loaded(base), _loaded(head)
    _refuse_unknown_names(policy, base)
    pairs = pair_cells(base, head)
    checks: list[Check] = []
    pooled: list[Check] = []
    speeds: list[SpeedCheck] = []
    gated = (pair for pair in pairs if policy.gates(pair.old.tagger))
    for tagger, own in grouped((pair.old.tagger, pair) for pair in gated).items():
        alone, together = check_accuracy(own, base, head, policy)
        checks += alone
        pooled += together
        # A cell that could not be compared has already failed, and its time would mean nothing.
        compared = {check.setting for check in alone if check.change}
        # The time of all layers together is the sum of theirs.
        compared -= {setting for setting in compared if setting.layer == ALL_LAYERS}
        cells = [(pair.old, pair.new) for pair in own if pair.new and pair.setting in compared]
        if cells and policy.max_slowdown is not None:
            speeds.append(check_speed(tagger, cells, policy.max_slowdown))
    return Verdict(tuple(checks), tuple(pooled), tuple(speeds), tuple(notices(base, head, pairs)))


def _loaded(source: Source) -> Report:
    return source if isinstance(source, Report) else load_report(source)


def _refuse_unknown_names(policy: Policy, base: Report) -> None:
    """A misspelt name would otherwise leave something ungated without a word."""
    _require("tagger", policy.taggers, (cell.tagger for cell in base.cells))
    _require("test corpus", policy.corpora, (cell.corpus for cell in base.cells))
    cells = [cell for cell in base.cells if policy.gates(cell.tagger)]
    _require("metric", policy.default.metrics, (name for cell in cells for name in cell.counts))
    for corpus, own in policy.corpora.items():
        known = (name for cell in cells if cell.corpus == corpus for name in cell.counts)
        _require("metric", own.metrics, known)


def _require(kind: str, names: Iterable[str], known: Iterable[str]) -> None:
    choices = set(known)
    for name in names:
        if name not in choices:
            hint = did_you_mean(name, choices)
            raise InputError(f"the base report has no score for {kind} '{name}'. {hint}")
