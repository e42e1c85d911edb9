"""`posbench score`."""

from typing import Annotated

import typer

from posbench.cli.options import (
    Column,
    Encoding,
    Format,
    Out,
    TagsetName,
    WordColumn,
    given,
    listed,
)
from posbench.cli.output import show, tell


def score(
    gold: Annotated[str, typer.Argument(help="An annotated file, or a catalog name.")],
    predicted: Annotated[list[str], typer.Argument(help="The first is the baseline.")],
    column: Column = None,
    predicted_column: Annotated[
        str | None, typer.Option(metavar="N", help="Where the predictions' column differs.")
    ] = None,
    word_column: WordColumn = None,
    format: Format = None,
    tagset: TagsetName = None,
    encoding: Encoding = None,
    metrics: Annotated[str | None, typer.Option(metavar="A,B", help="What to score.")] = None,
    significance: Annotated[
        str, typer.Option(metavar="permutation|bootstrap|mcnemar", help="The paired test.")
    ] = "permutation",
    out: Out = None,
) -> None:
    """Score files of predictions, and test the differences between them."""
    from posbench.pipeline.outputs import DEFAULT_FOLDER
    from posbench.pipeline.score import score as score_files

    out = out or DEFAULT_FOLDER / "score"
    report = score_files(
        gold,
        predicted,
        out=out,
        predicted_column=predicted_column,
        metrics=listed(metrics),
        significance=significance,
        **given(
            column=column, word_column=word_column, format=format, tagset=tagset, encoding=encoding
        ),
    )
    show(report.render())
    tell(f"\nWrote report.json, report.html and errors.html in {out}")
