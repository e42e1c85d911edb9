"""The options that choose features, for every tagger that uses them."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PositiveInt

import posbench

AUXILIARIES = {
    "have": "have has had having 've 'd",
    "be": "be am is are was were been being 'm 're 's",
    "modal": "can could may might must shall should will would 'll ca wo",
}


def _word_lists(given: Any) -> Any:
    lists = AUXILIARIES if given == "auxiliaries" else given
    if not isinstance(lists, dict):
        raise ValueError("expected `auxiliaries`, or lists of words by name")
    return {name: row.split() if isinstance(row, str) else row for name, row in lists.items()}


Cues = Annotated[dict[str, tuple[str, ...]], BeforeValidator(_word_lists)]


class FeatureOptions(posbench.Options):
    features: Literal["rich", "paper"] = "rich"
    """`paper` is the feature set of Horsmann and Zesch (2016)."""
    clusters: posbench.FileOption | None = None
    """Brown clusters, such as `ark-clusters`: a bit path, a tab and a word on each line."""
    dictionary: posbench.CorpusOption | None = None
    """A corpus in any tagset, such as `brown`, whose tags for a word become features."""
    dictionary_level: Literal["fine", "coarse"] = "fine"
    """Whether the dictionary holds that corpus's own tags or their coarse classes."""
    cues: Cues = Field(default_factory=dict)
    """Named lists of words to notice beyond the five-word window, or `auxiliaries`."""


class CrfOptions(FeatureOptions):
    morphology: bool | None = None
    """Add features for many word forms. By default, wherever there are `layers` or features."""
    epochs: PositiveInt | None = None
    """Passes over the training data. By default 5 to 10, and more for a small corpus."""
    rate: Annotated[float, Field(gt=0, le=1)] | None = None
    """The first learning rate. By default 0.1 to 0.2."""
    dropout: Annotated[float, Field(ge=0, lt=1)] | None = None
    """The share of features that each training step leaves out. By default 0 to 0.2."""
