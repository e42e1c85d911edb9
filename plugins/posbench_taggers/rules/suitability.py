"""Whether a pack was written for the tags that a base tagger gives."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from posbench import Tagset

# Brown, the nearest other tagset, has about 70% of its tokens in tags that Penn has too.
_LEAST_SHARE_IN_TAGSET = 0.85


class Evidence(NamedTuple):
    """What is known of a tagger's tags: their family where it is declared, or else their counts."""

    tag_counts: Mapping[str, int] = {}
    family: str | None = None

    @classmethod
    def counted(cls, rows: Iterable[Sequence[str]], family: str | None = None) -> "Evidence":
        return cls(Counter(tag for row in rows for tag in row), family)

    def admits(self, tagset: Tagset) -> bool:
        """With no evidence at all, any tagset is admitted."""
        if self.family:
            return self.family == tagset.family
        known = tagset.tags | {tagset.normalise_tag(tag) for tag in tagset.tags}
        inside = sum(count for tag, count in self.tag_counts.items() if tag in known)
        return inside >= _LEAST_SHARE_IN_TAGSET * sum(self.tag_counts.values())
