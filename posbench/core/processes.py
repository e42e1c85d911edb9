"""A process with all that it has started."""

import os
import signal
from contextlib import suppress

import psutil


def process_family(pid: int) -> list[psutil.Process]:
    """The process and its descendants, or nothing if it has gone."""
    try:
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    except psutil.Error:
        return []


def kill_process_family(pid: int | None, group: int) -> None:
    """Kill a process group, and also the descendants of `pid` that have left it.

    `pid` is None for a process that has been waited for, whose number may be another's by now.
    """
    family = process_family(pid) if pid else []
    if hasattr(os, "killpg"):
        with suppress(OSError):
            os.killpg(group, signal.SIGKILL)
    for member in family:
        with suppress(psutil.Error):
            member.kill()
