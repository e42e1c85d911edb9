"""The rules that decide the fate of a change. Each gives a status, and its reason in words."""

from collections.abc import Sequence

from posbench.gate.change import Change
from posbench.gate.check import Status
from posbench.gate.score import Score
from posbench.gate.tags import TagChange
from posbench.summary.wording import listed

Ruling = tuple[Status, str]

FELL_WITH_OTHERS: Ruling = (
    Status.REGRESSED,
    "It has a part in the drop over all corpora together.",
)


def by_significance(change: Change, is_significant: bool, margin: float) -> Ruling:
    moved = _movement(change)
    if change.drop == 0:
        return Status.UNCHANGED, "The score is the same."
    if not is_significant:
        return Status.UNCLEAR, f"{moved}. The test set is too small to see a change of this size."
    if change.drop < 0:
        return Status.IMPROVED, f"{moved}, significantly by {change.unit}."
    if change.drop <= margin:
        return Status.WITHIN_MARGIN, f"{moved}, within the margin of {margin:.3g}."
    return Status.REGRESSED, (
        f"{moved}, significantly by {change.unit} and past the margin of {margin:.3g}."
    )


def by_size(score: Score, p_by_size: float) -> Ruling | None:
    """Fails a drop that is too large to let through, even if too few documents show it.

    `p_by_size` is the chance of such a drop between two equal taggers on a test set of this size.
    """
    change, limits = score.change, score.limits
    if limits.max_drop is not None:
        limit, is_beyond_chance = limits.max_drop, True
        why = "on any drop"
    else:
        limit = limits.large_drop_at(change.base)
        is_beyond_chance = p_by_size <= limits.alpha
        why = "and more than chance gives on a test set of this size"
    if change.drop > limit and is_beyond_chance:
        return Status.REGRESSED, f"{_movement(change)}, past the limit of {limit:g} {why}."
    return None


def by_lost_tags(lost: Sequence[TagChange]) -> Ruling | None:
    if not lost:
        return None
    tags = listed(
        f"{each.tag} ({each.before:,.0f} of {each.tokens:,.0f} were right)" for each in lost
    )
    return Status.REGRESSED, f"It has lost every token of {tags}."


def _movement(change: Change) -> str:
    size = abs(change.drop)
    shown = f"{size:.2f}" if size >= 0.01 else f"{size:.1g}"
    return f"It {'fell' if change.drop > 0 else 'rose'} by {shown} points"
