"""Predictions beside their text. Unlike a report, these quote the corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from posbench.core.corpus import Corpus
from posbench.report.records import Cell, Setting


@dataclass(frozen=True)
class Predictions:
    """What the taggers of one setting and level made of the test sentences, in its first run."""

    setting: Setting
    gold: Corpus
    tags: Mapping[str, Sequence[Sequence[str]]]
    """By tagger, in the spelling that was scored, so equal to the gold tag where it is right."""
    cells: Mapping[str, Cell] = field(default_factory=dict)
    """By tagger, for what each was trained on."""
