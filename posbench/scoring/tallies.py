"""How each built-in metric counts."""

from collections.abc import Callable

import numpy as np

from posbench.core.numbering import Mask
from posbench.scoring.outcome import Metric, Outcome, Tally


def _tokens(right: Mask | None) -> Tally | None:
    return None if right is None else Tally(right, np.ones_like(right))


def _sentences(outcome: Outcome, right: Mask) -> Tally:
    tokens = outcome.per_sentence()
    return Tally((outcome.per_sentence(right) == tokens) & (tokens > 0), tokens > 0)


def _unknown_words(outcome: Outcome) -> Tally | None:
    if outcome.known is None:
        return None
    return Tally(outcome.correct & ~outcome.known, ~outcome.known)


def _tag_recall(outcome: Outcome, tag: str) -> Tally:
    wanted = outcome.gold == outcome.number(tag)
    return Tally(outcome.correct & wanted, wanted)


def _tag_precision(outcome: Outcome, tag: str) -> Tally:
    offered = outcome.predicted == outcome.number(tag)
    return Tally(outcome.correct & offered, offered)


def _tag_f1(outcome: Outcome, tag: str) -> Tally:
    found, wanted = map(outcome.per_sentence, _tag_recall(outcome, tag))
    return Tally(2 * found, wanted + outcome.per_sentence(_tag_precision(outcome, tag).total))


def _span_metrics(name: str, right: Callable[[Outcome], Mask]) -> dict[str, Metric]:
    def recall(outcome: Outcome) -> Tally:
        return Tally(outcome.per_sentence(right(outcome)), outcome.per_sentence())

    def precision(outcome: Outcome) -> Tally:
        return Tally(recall(outcome).correct, outcome.predicted_tokens)

    def f1(outcome: Outcome) -> Tally:
        found, wanted = recall(outcome)
        return Tally(2 * found, wanted + outcome.predicted_tokens)

    return {f"{name}-{count.__name__}": Metric(count) for count in (precision, recall, f1)}


METRICS = {
    "token": Metric(lambda outcome: _tokens(outcome.correct), "token"),
    "sentence": Metric(lambda outcome: _sentences(outcome, outcome.correct)),
    "unknown-words": Metric(_unknown_words, "token"),
    "token-coarse": Metric(lambda outcome: _tokens(outcome.coarse), "token"),
    "token-relaxed": Metric(lambda outcome: _tokens(outcome.relaxed), "token"),
    "sentence-relaxed": Metric(lambda outcome: _sentences(outcome, outcome.relaxed)),
    "precision": Metric(_tag_precision, "token", takes_tag=True),
    "recall": Metric(_tag_recall, "token", takes_tag=True),
    "f1": Metric(_tag_f1, takes_tag=True),
    **_span_metrics("tokenisation", lambda outcome: outcome.aligned),
    **_span_metrics("tagging", lambda outcome: outcome.correct),
}
