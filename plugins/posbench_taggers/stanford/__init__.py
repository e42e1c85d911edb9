"""CoreNLP's tagger and parser as posbench plugins."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import posbench


@posbench.hookimpl
def posbench_taggers() -> dict[str, type[posbench.Tagger]]:
    from posbench_taggers.stanford.maxent import Maxent
    from posbench_taggers.stanford.pcfg import Pcfg

    return {"stanford": Maxent, "stanford-pcfg": Pcfg}


@posbench.hookimpl
def posbench_downloads() -> dict[str, Callable[[], Path]]:
    from posbench_taggers.stanford.corenlp import fetch

    return {"stanford": fetch}
