"""Traceable rules around any tagger, after Jatav et al. (2017)."""

from __future__ import annotations

from typing import Any

import posbench


@posbench.hookimpl
def posbench_taggers() -> dict[str, type[posbench.Tagger]]:
    from posbench_taggers.rules.tagger import RulesTagger

    return {"rules": RulesTagger}


@posbench.hookimpl
def posbench_commands() -> dict[str, Any]:
    from posbench_taggers.rules.commands import app

    return {"rules": app}
