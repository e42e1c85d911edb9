"""Numbers and lists as a reader sees them."""

from collections.abc import Iterable

NOTHING = "–"
MOST_LISTED = 6
_METRICS = {
    "token": "token accuracy",
    "sentence": "sentence accuracy",
    "unknown-words": "accuracy on unknown words",
    "token-coarse": "coarse token accuracy",
    "token-relaxed": "relaxed token accuracy",
    "sentence-relaxed": "relaxed sentence accuracy",
}


def percent(share: float | None, places: int = 2) -> str:
    return NOTHING if share is None else f"{100 * share:.{places}f}"


def points(difference: float) -> str:
    return f"{100 * difference:+z.2f}".replace("-", "−")


def p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def metric_name(metric: str) -> str:
    return _METRICS.get(metric, metric)


def metric_title(metric: str) -> str:
    return _METRICS[metric].capitalize() if metric in _METRICS else metric


def tag_name(tag: str) -> str:
    """A token has no predicted tag where a prediction file cut the text differently."""
    return tag or "(none)"


def training_name(train: str, test: str) -> str:
    """A corpus that is on both sides was split, as in cross-validation."""
    return "other parts of the test corpus" if train == test else train


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def distinct(items: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(items))


def listed(items: Iterable[str]) -> str:
    """`a, b and c`, each once."""
    *others, last = distinct(items)
    return f"{', '.join(others)} and {last}" if others else last


def some(items: Iterable[str]) -> str:
    """Like `listed`, but a long list ends in a count."""
    names = distinct(items)
    if len(names) > MOST_LISTED:
        names[3:] = [f"{len(names) - 3:,} more"]
    return listed(names)


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def span(counts: list[int]) -> str:
    low, high = min(counts), max(counts)
    return f"{low:,}" if low == high else f"{low:,} to {high:,}"
