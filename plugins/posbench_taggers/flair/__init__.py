"""Flair's tagger as a posbench plugin."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import get_args

import posbench
from posbench_taggers.flair.options import Pretrained
from posbench_taggers.flair.pretrained import fetch, fetch_name
from posbench_taggers.flair.tagger import FlairTagger


@posbench.hookimpl
def posbench_taggers() -> dict[str, type[posbench.Tagger]]:
    return {"flair": FlairTagger}


@posbench.hookimpl
def posbench_downloads() -> dict[str, Callable[[], Path]]:
    return {fetch_name(model): partial(fetch, model) for model in get_args(Pretrained)}
