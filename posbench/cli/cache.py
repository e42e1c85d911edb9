"""`posbench cache`."""

import re
import time
from pathlib import Path
from typing import Annotated

import typer

from posbench.cli.output import show
from posbench.core.files import cache_folder

app = typer.Typer()

# POSBENCH_CACHE may name a folder that holds other things too, so only these names are ours.
_RESULTS = {"models": "zip|peak", "predictions": "npz", "parsed": "marshal"}
_ENTRY = r"[0-9a-f]{{32}}\.({0})|\.[0-9a-f]{{32}}\.({0})\.[0-9a-f]{{8}}\.draft"
_SECONDS_A_DAY = 86_400


@app.callback(invoke_without_command=True)
def cache(context: typer.Context) -> None:
    """Show what the cache holds, or prune it."""
    from tabulate import tabulate

    if context.invoked_subcommand:
        return
    rows = []
    for part in sorted(path for path in cache_folder().glob("*") if path.is_dir()):
        sizes = [file.stat().st_size for file in part.rglob("*") if file.is_file()]
        rows.append([part.name, len(sizes), sum(sizes) / 1e6])
    show(str(cache_folder()))
    show(tabulate(rows, ["part", "files", "MB"], floatfmt=",.1f") if rows else "It is empty.")


@app.command()
def prune(
    days: Annotated[float, typer.Option(min=0, help="Keep what was used this recently.")] = 30,
    max_mb: Annotated[
        float | None, typer.Option(min=0, help="Then remove the least recently used, down to this.")
    ] = None,
) -> None:
    """Remove the entries that have not been used lately. Downloads stay."""
    entries: list[tuple[float, int, Path]] = []
    for part, suffix in _RESULTS.items():
        for file in (cache_folder() / part).glob("*"):
            if re.fullmatch(_ENTRY.format(suffix), file.name) and file.is_file():
                entries.append((file.stat().st_mtime, file.stat().st_size, file))
    oldest, kept, removed = time.time() - days * _SECONDS_A_DAY, 0, []
    for used, size, file in sorted(entries, reverse=True):
        if used < oldest or (max_mb is not None and kept + size > max_mb * 1e6):
            file.unlink(missing_ok=True)
            removed.append(size)
        else:
            kept += size
    show(
        f"Removed {len(removed)} entries ({sum(removed) / 1e6:,.1f} MB), kept {kept / 1e6:,.1f} MB."
    )
