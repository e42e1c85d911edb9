"""Confusions that relaxed scoring forgives, and candidates for more."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple, Self

from pydantic import model_validator

from posbench.core.options import Options
from posbench.core.registry import installed
from posbench.core.tagset import OTHER_CLASS, Tagset
from posbench.core.yamlfile import read_yaml
from posbench.report.per_tag import is_placeholder
from posbench.report.records import Report

_DEFAULTS = Path(__file__).with_suffix(".yml")
_VERB_CLASS = "verb"

Pair = tuple[str, str]
"""A gold tag and a predicted one."""


class Relaxation(Options):
    between: tuple[str, str] | None = None
    gold: str | None = None
    predicted: str | None = None
    reason: str

    @model_validator(mode="after")
    def _one_way_or_two(self) -> Self:
        two_way = self.between and not (self.gold or self.predicted)
        if not (two_way or (self.gold and self.predicted and not self.between)):
            raise ValueError("give either `between: [A, B]`, or `gold` and `predicted`")
        return self

    @property
    def pairs(self) -> list[Pair]:
        if self.between:
            return [self.between, (self.between[1], self.between[0])]
        return [(str(self.gold), str(self.predicted))]


class _RelaxationsFile(Options):
    with_defaults: bool = False
    relaxations: tuple[Relaxation, ...]


def read_relaxations(path: Path | None = None) -> list[Relaxation]:
    file = read_yaml(path or _DEFAULTS, all_text=True).parse(_RelaxationsFile)
    return [*(read_relaxations() if file.with_defaults else ()), *file.relaxations]


def forgiven_pairs(path: Path | None = None) -> frozenset[Pair]:
    return frozenset(pair for relaxation in read_relaxations(path) for pair in relaxation.pairs)


class Suggestion(NamedTuple):
    gold: str
    predicted: str
    errors: int
    share: float
    """Of all the errors in the report."""


def suggest(report: Report, forgiven: frozenset[Pair]) -> list[Suggestion]:
    """Confusions that are not forgiven yet and could be, the commonest first.

    Where the tagset has classes, one that makes, loses or changes a verb is left out.
    """
    tagsets = {
        corpus.name: installed().all("tagsets", Tagset).get(corpus.tagset or "")
        for corpus in report.corpora
    }
    candidates, errors = Counter[Pair](), 0
    for cell in report.cells:
        tagset = tagsets[cell.corpus]
        for gold, row in cell.confusion.items():
            for predicted, count in row.items():
                errors += count * (gold != predicted)
                classes = {
                    tagset.coarse(tag) if tagset else OTHER_CLASS for tag in (gold, predicted)
                }
                is_named = not any(map(is_placeholder, (gold, predicted)))
                if (
                    gold != predicted
                    and cell.level == "fine"
                    and is_named
                    and _VERB_CLASS not in classes
                ):
                    candidates[gold, predicted] += count
    return [
        Suggestion(*pair, count, count / errors)
        for pair, count in candidates.most_common()
        if pair not in forgiven
    ]
