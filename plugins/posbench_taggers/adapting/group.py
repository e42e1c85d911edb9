"""A program and all that it starts, kept together so that none can outlive this process."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from posbench.helpers import kill_process_family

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
        is_running = self.program.poll() is None
        kill_process_family(self.program.pid if is_running else None, self._guard.pid)

    def end(self) -> None:
        """Kill everything, close the pipes and wait."""
        with self._guard, self.program:
            self.kill()
