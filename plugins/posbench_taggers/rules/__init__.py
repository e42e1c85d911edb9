"""Traceable rules around any tagger, after Jatav et al. (2017)."""

from typing import Any

import posbench
from posbench_taggers.rules.tagger import RulesTagger


@posbench.hookimpl
def posbench_taggers() -> dict[str, type[posbench.Tagger]]:
    return {"rules": RulesTagger}


@posbench.hookimpl
def posbench_commands() -> dict[str, Any]:
    from posbench_taggers.rules.commands import app

    return {"rules": app}
