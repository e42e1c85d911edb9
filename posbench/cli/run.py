"""`posbench run`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from posbench.cli.options import NoCache, Out, listed, reads_files
from posbench.cli.output import show, tell


@reads_files
def run(
    context: typer.Context,
    suite: Annotated[
        list[str],
        typer.Argument(help="A suite's file or bundled name, one annotated corpus, or treebanks."),
    ],
    out: Out = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Cores to use. [default: all]")
    ] = None,
    taggers: Annotated[str | None, typer.Option(metavar="A,B", help="Only these taggers.")] = None,
    experiments: Annotated[
        str | None, typer.Option(metavar="A,B", help="Only these experiments.")
    ] = None,
    no_cache: NoCache = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run the tasks on this Dask cluster.")
    ] = None,
    predictions: Annotated[
        bool, typer.Option("--predictions", help="Also write the predictions as CoNLL-U.")
    ] = False,
    save_suite: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Keep the suite made for a corpus or treebanks, to edit."
        ),
    ] = None,
    **file_options: Any,
) -> None:
    """Compare taggers, print the table and write the report."""
    from posbench.cli.progress import progress_display
    from posbench.core.own_files import DEFAULT_FOLDER
    from posbench.engine.predict import Resources
    from posbench.suite.load import load_suite
    from posbench.workflows.outputs import Outputs, file_name
    from posbench.workflows.own_corpus import as_suite
    from posbench.workflows.run import evaluate

    resources = Resources(jobs, not no_cache, scheduler)
    source = context.with_resource(as_suite(suite, file_options, save_suite))
    loaded = load_suite(source, listed(taggers), listed(experiments), resources.cache)
    outputs = Outputs(out or DEFAULT_FOLDER / file_name(loaded.name), predictions)
    with progress_display() as progress:
        evaluation = evaluate(loaded, resources, progress, tell)
    report = evaluation.report()
    show(report.render())
    outputs.write(evaluation, report)
    tell(f"\nWrote report.json, report.html and errors.html in {outputs.folder}")
    # A job's log may be public, as a terminal is not.
    if sys.stderr.isatty():
        for line in {f"{each.tagger} failed: {each.cause}": None for each in report.failures}:
            tell(line)
    if evaluation.log:
        tell(f"The failures' full causes are in {outputs.log}")
    raise typer.Exit(1 if report.failures else 0)
