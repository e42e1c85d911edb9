"""`posbench score`."""

import os
import re
from typing import Annotated, Any

import typer

from posbench.cli.options import Out, Plugins, listed, reads_files
from posbench.cli.output import show, tell


@reads_files
def score(
    gold: Annotated[str, typer.Argument(help="An annotated file, or a catalog name.")],
    predicted: Annotated[
        list[str],
        typer.Argument(help="The first is the baseline. A file may have options: a.tsv:column=3"),
    ],
    predicted_column: Annotated[
        str | None, typer.Option(metavar="N", help="Where the predictions' column differs.")
    ] = None,
    metrics: Annotated[str | None, typer.Option(metavar="A,B", help="What to score.")] = None,
    significance: Annotated[
        str, typer.Option(metavar="permutation|bootstrap|mcnemar", help="The paired test.")
    ] = "permutation",
    plugins: Plugins = None,
    out: Out = None,
    **file_options: Any,
) -> None:
    """Score files of predictions, and test the differences between them."""
    from posbench.core.own_files import DEFAULT_FOLDER
    from posbench.workflows.score import score as score_files

    out = out or DEFAULT_FOLDER / "score"
    report = score_files(
        _with_options(gold),
        list(map(_with_options, predicted)),
        out=out,
        predicted_column=predicted_column,
        metrics=listed(metrics),
        significance=significance,
        plugins=plugins or (),
        **file_options,
    )
    show(report.render())
    tell(f"\nWrote report.json, report.html and errors.html in {out}")


def _with_options(given: str) -> str | dict[str, Any]:
    """From FILE:KEY=VALUE,KEY=VALUE, where a key is an option of a file or the name of a layer."""
    from posbench.corpora.options import FileOptions

    if os.path.lexists(given) or not (found := re.fullmatch(r"(.+?):([^:=/\\]+=.*)", given)):
        return given
    options: dict[str, Any] = {"path": found[1]}
    for pair in re.split(r",(?=[^,=]+=)", found[2]):
        key, value = pair.split("=", 1)
        if (option := key.replace("-", "_")) in FileOptions.model_fields:
            options[option] = value
        else:
            options.setdefault("columns", {})[key] = value
    return options
