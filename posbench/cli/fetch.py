"""`posbench fetch`: downloading ahead of a run."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from posbench.cli.output import show
from posbench.core.errors import InputError, did_you_mean


def fetch(
    names: Annotated[
        list[str],
        typer.Argument(help="Names from `posbench corpora`, or a tagger's download."),
    ],
) -> None:
    """Download corpora, or what a tagger needs, and print where each one is."""
    # Every name is checked before the first download starts.
    downloads = {name: _download_for(name) for name in names}
    for name, download in downloads.items():
        show(f"{name}: {download()}")


def _download_for(name: str) -> Callable[[], Path]:
    from posbench.core.registry import installed
    from posbench.corpora import catalog
    from posbench.corpora.published import fetch_published

    if reference := catalog.look_up(name):
        return partial(fetch_published, reference)
    provided = installed().all("downloads")
    if name not in provided:
        hint = did_you_mean(name, [*catalog.entries(), *provided])
        raise InputError(f"there is nothing called '{name}' to fetch. {hint}")
    download: Callable[[], Path] = provided[name]
    return download
