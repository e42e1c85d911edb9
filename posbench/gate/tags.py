"""What became of each gold tag: which moved most, and which a tagger has lost."""

from collections.abc import Iterable
from typing import NamedTuple

from posbench.core.grouping import grouped
from posbench.report.per_tag import is_placeholder
from posbench.report.records import Cell

_TAGS_SHOWN = 3
# A new seed can lose a few tokens of a rare tag, or the lucky hits on a tag that it never learnt.
_FEWEST_IF_MOSTLY_RIGHT = 5
_FEWEST_OTHERWISE = 20


class TagChange(NamedTuple):
    """A gold tag's tokens per run, and how many of them each side got right."""

    tag: str
    tokens: float
    before: float
    after: float


def tag_changes(old: Cell, old_runs: int, new: Cell, new_runs: int) -> list[TagChange]:
    """Of the tags that both cells list: one may name a rare tag that the other numbers."""
    return [
        TagChange(
            f"{tag} of {new.corpus}" if is_placeholder(tag) else tag,
            sum(row.values()) / old_runs,
            row.get(tag, 0) / old_runs,
            new.confusion[tag].get(tag, 0) / new_runs,
        )
        for tag, row in old.confusion.items()
        if tag in new.confusion
    ]


def moved_most(changes: Iterable[TagChange]) -> dict[str, int]:
    gains = {each.tag: round(each.after - each.before) for each in _summed(changes)}
    largest = sorted(gains, key=lambda tag: (-abs(gains[tag]), tag))[:_TAGS_SHOWN]
    return {tag: gains[tag] for tag in largest if gains[tag]}


def lost_tags(changes: Iterable[TagChange]) -> list[TagChange]:
    """The tags that are now never right, and that were right too often for that to be luck."""
    return [each for each in _summed(changes) if each.after == 0 and _was_learnt(each)]


def _was_learnt(change: TagChange) -> bool:
    mostly_right = 2 * change.before >= change.tokens
    return change.before >= (_FEWEST_IF_MOSTLY_RIGHT if mostly_right else _FEWEST_OTHERWISE)


def _summed(changes: Iterable[TagChange]) -> list[TagChange]:
    by_tag = grouped((each.tag, each[1:]) for each in changes)
    return [TagChange(tag, *map(sum, zip(*rows, strict=True))) for tag, rows in by_tag.items()]
