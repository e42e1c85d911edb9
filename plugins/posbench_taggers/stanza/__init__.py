"""Stanza's tagger as a posbench plugin."""

from collections.abc import Callable
from pathlib import Path

import posbench
from posbench_taggers.stanza.pretrained import fetch
from posbench_taggers.stanza.tagger import StanzaTagger


@posbench.hookimpl
def posbench_taggers() -> dict[str, type[posbench.Tagger]]:
    return {"stanza": StanzaTagger}


@posbench.hookimpl
def posbench_downloads() -> dict[str, Callable[[], Path]]:
    return {"stanza": fetch}
