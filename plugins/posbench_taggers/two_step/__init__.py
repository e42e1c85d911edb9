"""Tagging in two steps, after Horsmann and Zesch (2016): the word class, then the tag within it."""

from __future__ import annotations

import posbench


@posbench.hookimpl
def posbench_taggers() -> dict[str, type[posbench.Tagger]]:
    from posbench_taggers.two_step.tagger import TwoStep

    return {"two-step": TwoStep}
