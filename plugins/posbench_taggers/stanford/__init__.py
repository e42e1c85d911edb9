"""CoreNLP's tagger and parser as posbench plugins."""

from collections.abc import Callable
from pathlib import Path

import posbench
from posbench_taggers.stanford.corenlp import fetch
from posbench_taggers.stanford.maxent import Maxent
from posbench_taggers.stanford.pcfg import Pcfg


@posbench.hookimpl
def posbench_taggers() -> dict[str, type[posbench.Tagger]]:
    return {"stanford": Maxent, "stanford-pcfg": Pcfg}


@posbench.hookimpl
def posbench_downloads() -> dict[str, Callable[[], Path]]:
    return {"stanford": fetch}
