"""The marks that say what a tagger had seen of the test corpus, wherever its figures go."""

from collections.abc import Iterable

from posbench.report.records import Result
from posbench.summary.wording import sentences

CONTAMINATED, ADAPTED = "†", "‡"
_MEANINGS = {
    CONTAMINATED: "has seen this test data, and cannot win.",
    ADAPTED: "adapted: it had other data from this corpus, which not every tagger had.",
}


def data_marks(*results: Result | None) -> str:
    found = (
        CONTAMINATED if result.contaminated else ADAPTED * result.adapted
        for result in filter(None, results)
    )
    return "".join(sorted(set(found)))


def explained(texts: Iterable[str]) -> str:
    """What each mark in these texts means."""
    shown = "".join(texts)
    return sentences(*(f"{mark}: {text}" for mark, text in _MEANINGS.items() if mark in shown))
