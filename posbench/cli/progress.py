"""The progress display of a run, on standard error."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from posbench.cli.output import tell
from posbench.core.terminal import printable
from posbench.engine.predict import Progress


@contextmanager
def progress_display() -> Iterator[Progress]:
    """A bar on a terminal. In a log, a line as each tagger starts."""
    if not sys.stderr.isatty():
        yield _log()
        return
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=2,
    )
    task = bar.add_task("", visible=False)

    def draw(done: int, total: int, running: Sequence[str]) -> None:
        names = printable(", ".join(dict.fromkeys(running)))
        bar.update(task, completed=done, total=total, description=names, visible=True)

    with bar:
        yield draw


def _log() -> Progress:
    announced = set()

    def announce(done: int, total: int, running: Sequence[str]) -> None:
        for name in running:
            if name not in announced:
                tell(f"[{done}/{total}] {name}")
                announced.add(name)

    return announce
