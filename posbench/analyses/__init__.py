"""The built-in analyses: what only oracles, rule-based taggers and tuning need."""

from typing import Any

from posbench.core.hookspecs import hookimpl


@hookimpl
def posbench_analyses() -> dict[str, Any]:
    from posbench.analyses.oracle import OracleCurves
    from posbench.analyses.rules import RuleGains
    from posbench.analyses.tuning import TunedOptions

    return {"oracle": OracleCurves(), "rules": RuleGains(), "tuning": TunedOptions()}
