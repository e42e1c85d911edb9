"""A tagger that wraps a library and needs no training, and a metric."""

from collections.abc import Sequence

import posbench

PATTERNS = [
    (r"(?i)(the|an?)$", "DT"),
    (r"(?i)(of|in|on|at|for|with|by|from)$", "IN"),
    (r"[.!?]$", "."),
    (r",$", ","),
    (r"\d", "CD"),
    (r"[A-Z]", "NNP"),
    (r".*ing$", "VBG"),
    (r".*ed$", "VBD"),
    (r".*ly$", "RB"),
    (r".*s$", "NNS"),
]


class PatternOptions(posbench.Options):
    default: str = "NN"
    """The tag of a word that no pattern matches."""


class Patterns(posbench.Tagger):
    """Guesses each tag from the look of the word."""

    Options = PatternOptions
    tagset = "penn"
    requires = ("nltk",)

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        # Every posbench command imports every plugin, so libraries load only when needed.
        from nltk.tag import RegexpTagger

        tagged = RegexpTagger(PATTERNS).tag_sents(sentences)
        return [[tag or self.options.default for _, tag in pairs] for pairs in tagged]


def count_verbs(outcome: posbench.Outcome) -> posbench.Tally:
    """Accuracy on the tokens that are verbs."""
    import numpy as np

    verbs = np.array([label.startswith("VB") for label in outcome.labels])[outcome.gold]
    return posbench.Tally(
        outcome.per_sentence(verbs & outcome.correct), outcome.per_sentence(verbs)
    )


@posbench.hookimpl
def posbench_taggers() -> dict[str, type[posbench.Tagger]]:
    return {"patterns": Patterns}


@posbench.hookimpl
def posbench_metrics() -> dict[str, posbench.Metric]:
    return {"verbs": posbench.Metric(count_verbs)}
