"""The progress display of a run, on standard error."""

from collections.abc import Sequence
from contextlib import AbstractContextManager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from posbench.cli.output import tell
from posbench.core.terminal import printable


class ProgressDisplay(AbstractContextManager["ProgressDisplay"]):
    """A bar on a terminal. In a log, a line as each tagger starts."""

    def __init__(self) -> None:
        self._bar = Progress(
            BarColumn(),
            MofNCompleteColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.description}", markup=False),
            console=Console(stderr=True),
            transient=True,
            refresh_per_second=2,
        )
        self._task = self._bar.add_task("")
        self._announced: set[str] = set()

    def __call__(self, done: int, total: int, running: Sequence[str]) -> None:
        names = dict.fromkeys(running)
        if self._bar.console.is_terminal:
            description = printable(", ".join(names))
            self._bar.update(self._task, completed=done, total=total, description=description)
            self._bar.start()
            return
        for name in [name for name in names if name not in self._announced]:
            tell(f"[{done}/{total}] {name}")
            self._announced.add(name)

    def __exit__(self, *exception: object) -> None:
        if self._bar.live.is_started:
            self._bar.stop()
