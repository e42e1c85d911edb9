"""Flair's tagger as a posbench plugin."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

import posbench


@posbench.hookimpl
def posbench_taggers() -> dict[str, type[posbench.Tagger]]:
    from posbench_taggers.flair.tagger import FlairTagger

    return {"flair": FlairTagger}


@posbench.hookimpl
def posbench_downloads() -> dict[str, Callable[..., Path]]:
    from posbench_taggers.flair.pretrained import ENCODER, TAGGER, fetch, fetch_encoder, fetch_name
    from posbench_taggers.flair.published import MODELS

    taggers = {fetch_name(model): partial(fetch, model) for model in MODELS}
    return {**taggers, TAGGER: fetch, ENCODER: fetch_encoder}
