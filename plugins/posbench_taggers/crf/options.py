"""The options that choose features, for every tagger that uses them."""

from typing import Literal

import posbench


class FeatureOptions(posbench.Options):
    features: Literal["rich", "paper"] = "rich"
    """`paper` is the feature set of Horsmann and Zesch (2016)."""
    clusters: posbench.FileOption | None = None
    """Brown clusters, such as `ark-clusters`: a bit path, a tab and a word on each line."""
    dictionary: posbench.CorpusOption | None = None
    """A corpus in any tagset, such as `brown`, whose tags for a word become features."""
    dictionary_level: Literal["fine", "coarse"] = "fine"
    """Whether the dictionary holds that corpus's own tags or their coarse classes."""
