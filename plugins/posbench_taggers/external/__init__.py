"""Taggers that live outside Python: any program, or tags that were made elsewhere."""

from __future__ import annotations

import posbench


@posbench.hookimpl
def posbench_taggers() -> dict[str, type[posbench.Tagger]]:
    from posbench_taggers.external.command import Command
    from posbench_taggers.external.predictions import Predictions

    return {"command": Command, "predictions": Predictions}
