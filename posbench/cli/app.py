"""The `posbench` program: its commands, and errors as messages and exit statuses."""

import gc
import io
import sys
from typing import Annotated

import typer

from posbench.cli import (
    cache,
    compare,
    corpora,
    fetch,
    new_plugin,
    relaxations,
    report,
    run,
    score,
    tag,
    taggers,
)
from posbench.cli.output import show, tell
from posbench.core.errors import InputError, TaggerError
from posbench.core.guard import guarded
from posbench.core.registry import installed
from posbench.core.version import __version__


def _options(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Find out which part-of-speech tagger is really better on your text.

    Exit status: 0 fine, 1 a tagger failed or regressed, 2 bad input.
    """
    if version:
        show(f"posbench {__version__}")
        raise typer.Exit
    context.with_resource(guarded())


def build_app() -> typer.Typer:
    app = typer.Typer(
        callback=_options,
        invoke_without_command=True,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for command in (
        run.run,
        score.score,
        compare.compare,
        report.report,
        tag.tag,
        taggers.taggers,
        fetch.fetch,
        relaxations.relaxations,
        new_plugin.new_plugin,
    ):
        app.command()(command)
    groups = {"corpora": corpora.app, "cache": cache.app}
    for name, group in {**groups, **installed().all("commands")}.items():
        app.add_typer(group, name=name)
    return app


def main() -> None:
    # Tables and tagged text are UTF-8 wherever they are sent.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    # Corpora are millions of small tuples, which the default threshold walks again and again.
    gc.set_threshold(100_000)
    try:
        build_app()(prog_name="posbench")
    except (InputError, OSError) as error:
        tell(f"error: {error}")
        sys.exit(2)
    except TaggerError as error:
        tell(f"error: {error}")
        sys.exit(1)
    finally:
        # Nor need they be walked once more on the way out.
        gc.freeze()
