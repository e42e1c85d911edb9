"""`posbench relaxations`."""

from pathlib import Path
from typing import Annotated

import typer

from posbench.cli.output import show


def relaxations(
    report: Annotated[
        Path | None, typer.Argument(help="Suggest new ones from this report's confusions.")
    ] = None,
    using: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own set, in place of the default.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many to suggest.")] = 15,
) -> None:
    """List the confusions that relaxed scoring forgives, or suggest more."""
    import json

    from tabulate import tabulate

    from posbench.report.storage import load_report
    from posbench.scoring.relaxations import forgiven_pairs, read_relaxations, suggest

    if report is None:
        rows = [
            [each.pairs[0][0], "<->" if each.between else "->", each.pairs[0][1], each.reason]
            for each in read_relaxations(using)
        ]
        show(tabulate(rows, ["gold", "", "predicted", "reason"], disable_numparse=True))
        return
    suggestions = suggest(load_report(report), forgiven_pairs(using))[:top]
    show("# Keep those that leave a sentence's meaning alone, and give each its reason.")
    show(f"with_defaults: {'false' if using else 'true'}")
    show("relaxations:" if suggestions else "relaxations: []")
    for gold, predicted, errors, share in suggestions:
        entry = {"gold": gold, "predicted": predicted, "reason": f"{errors} errors, {share:.1%}"}
        show(f"  - {json.dumps(entry, ensure_ascii=False)}")
