"""Flair's tagger as a posbench plugin."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import get_args

import posbench


@posbench.hookimpl
def posbench_taggers() -> dict[str, type[posbench.Tagger]]:
    from posbench_taggers.flair.tagger import FlairTagger

    return {"flair": FlairTagger}


@posbench.hookimpl
def posbench_downloads() -> dict[str, Callable[..., Path]]:
    from posbench_taggers.flair.options import Pretrained
    from posbench_taggers.flair.pretrained import ENCODER, fetch, fetch_encoder, fetch_name

    taggers = {fetch_name(model): partial(fetch, model) for model in get_args(Pretrained)}
    return {**taggers, ENCODER: fetch_encoder}
