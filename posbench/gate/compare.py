"""The gate: every score of a base report, checked against a head report."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import Any

from posbench.core.errors import InputError, did_you_mean
from posbench.gate.change import Change, measure_change
from posbench.gate.check import Check, Status, judge
from posbench.gate.defaults import ALPHA, MAX_DROP
from posbench.gate.notices import notices
from posbench.gate.pairing import Pair, obstacles, pair_cells
from posbench.gate.thresholds import Policy, Thresholds
from posbench.gate.verdict import Verdict
from posbench.render.wording import distinct, listed
from posbench.report.model import Cell, Report
from posbench.report.storage import load_report
from posbench.stats.holm import holm

Source = Report | str | PathLike[str]


def compare(
    base: Source,
    head: Source,
    *,
    metrics: Sequence[str] = (),
    margin: float | None = None,
    max_drop: float = MAX_DROP,
    alpha: float = ALPHA,
    corpora: Mapping[str, Mapping[str, Any]] | None = None,
    taggers: Sequence[str] = (),
) -> Verdict:
    """Did a tagger get worse between two reports? Each is a Report, a file or a run's folder.

    A score fails if it fell significantly and by more than `margin` points, if it fell by more
    than `max_drop` points, or if it has failed or gone. By default the margin allows for
    training noise, the metric is `token`, and all taggers are gated. `corpora` sets metrics and
    thresholds per test corpus, as in `{"chat": {"margin": 1}}`.
    """
    default = {"metrics": metrics, "margin": margin, "max_drop": max_drop, "alpha": alpha}
    policy = Policy.parse(
        {"default": Thresholds.parse(default), "corpora": corpora or {}, "taggers": taggers}
    )
    base, head = _loaded(base), _loaded(head)
    _refuse_unknown_names(policy, base)
    pairs = pair_cells(base, head)
    checks: list[Check] = []
    for tagger in filter(policy.gates, distinct(cell.tagger for cell in base.cells)):
        checks += _checks([pair for pair in pairs if pair.old.tagger == tagger], base, head, policy)
    return Verdict(tuple(checks), tuple(notices(base, head, pairs)))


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


def _checks(pairs: Sequence[Pair], base: Report, head: Report, policy: Policy) -> Iterator[Check]:
    """The checks of one tagger, which form one family for Holm's adjustment."""
    findings = [
        (pair, metric, _examine(pair, metric, base, head))
        for pair in pairs
        for metric in _gated_metrics(pair.old, base, policy)
    ]
    adjusted = iter(holm(found.p for *_, found in findings if isinstance(found, Change)))
    for pair, metric, found in findings:
        if isinstance(found, Change):
            p_adjusted = next(adjusted)
            limits = policy.thresholds(pair.setting.corpus)
            status, reason = judge(found, p_adjusted, limits, pair.redrawn)
            yield Check(pair.setting, pair.old.tagger, metric, status, reason, found, p_adjusted)
        else:
            yield Check(pair.setting, pair.old.tagger, metric, *found)


def _gated_metrics(cell: Cell, base: Report, policy: Policy) -> list[str]:
    """Those that are asked for and that the cell has a score for."""
    metrics: Sequence[str] = policy.thresholds(cell.corpus).metrics
    if not metrics:
        own = next(info.metrics for info in base.experiments if info.name == cell.experiment)
        metrics = ["token"] if "token" in cell.counts else own[:1]
    return [
        name for name in metrics if name in cell.counts and any(map(any, cell.counts[name].total))
    ]


def _examine(pair: Pair, metric: str, base: Report, head: Report) -> Change | tuple[Status, str]:
    """The change in a score, or why there is none to measure."""
    if pair.failure is not None:
        return Status.FAILED, pair.failure.message
    if pair.new is None:
        for tagger in head.taggers:
            if tagger.name == pair.old.tagger and tagger.not_run:
                return Status.NOT_RUN, tagger.not_run
        return Status.GONE, "The head report has no such score."
    if found := list(obstacles(pair.old, pair.new, base, head)):
        return Status.NOT_COMPARABLE, f"Between the reports, {listed(found)}."
    change = measure_change(pair.old, pair.new, metric)
    return change or (Status.GONE, f"The head report has no {metric} score for it.")
