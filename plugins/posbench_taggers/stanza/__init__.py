"""Stanza's tagger as a posbench plugin."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import posbench


@posbench.hookimpl
def posbench_taggers() -> dict[str, type[posbench.Tagger]]:
    from posbench_taggers.stanza.tagger import StanzaTagger

    return {"stanza": StanzaTagger}


@posbench.hookimpl
def posbench_downloads() -> dict[str, Callable[..., Path]]:
    from posbench_taggers.stanza.pretrained import fetch

    return {"stanza": fetch, "stanza:": fetch}
