"""Tagging in two steps, after Horsmann and Zesch (2016): the word class, then the tag within it."""

import posbench
from posbench_taggers.two_step.tagger import TwoStep


@posbench.hookimpl
def posbench_taggers() -> dict[str, type[posbench.Tagger]]:
    return {"two-step": TwoStep}
