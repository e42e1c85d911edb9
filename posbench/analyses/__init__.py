"""The built-in analyses: what only oracle experiments and rule-based taggers need."""

from typing import Any

from posbench.core.hookspecs import hookimpl


@hookimpl
def posbench_analyses() -> dict[str, Any]:
    from posbench.analyses.oracle import OracleCurves
    from posbench.analyses.rules import RuleGains

    return {"oracle": OracleCurves(), "rules": RuleGains()}
