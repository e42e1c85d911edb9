"""Taggers that live outside Python: any program, or tags that were made elsewhere."""

import posbench
from posbench_taggers.external.command import Command
from posbench_taggers.external.predictions import Predictions


@posbench.hookimpl
def posbench_taggers() -> dict[str, type[posbench.Tagger]]:
    return {"command": Command, "predictions": Predictions}
