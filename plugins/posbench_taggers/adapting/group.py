"""A program and all that it starts, kept together so that none can outlive this process."""

import os
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

# Leads the program's process group, and ends the group when our end of its pipe closes. That
# happens however this process dies, even by SIGKILL.
_GUARD = ("/bin/sh", "-c", "read line; kill -s KILL 0")


class ProcessGroup:
    """Starts `program` with unbuffered pipes for its three streams."""

    def __init__(self, arguments: Sequence[str | Path], folder: Path | None) -> None:
        self._guard = subprocess.Popen(_GUARD, stdin=subprocess.PIPE, process_group=0)
        try:
            self.program = subprocess.Popen(
                arguments,
                bufsize=0,
                cwd=folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                process_group=self._guard.pid,
            )
        except BaseException:
            self._guard.communicate()
            raise

    def kill(self) -> None:
        with suppress(OSError):
            os.killpg(self._guard.pid, signal.SIGKILL)

    def end(self) -> None:
        """Kill everything, close the pipes and wait."""
        with self._guard, self.program:
            # A descendant may have left the group.
            family = family_of(self.program.pid) if self.program.poll() is None else []
            self.kill()
            for member in family:
                with suppress(psutil.Error):
                    member.kill()


def family_of(pid: int) -> list[psutil.Process]:
    try:
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    except psutil.Error:
        return []
