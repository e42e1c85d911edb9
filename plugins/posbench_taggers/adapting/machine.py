"""What this machine lets a tagger do."""

import os
import sys

# Ending a program with all that it started takes process groups.
CANNOT_RUN_PROGRAMS = "it needs Linux, macOS or WSL" if sys.platform == "win32" else None


def thread_share() -> int | None:
    """The harness gives each worker its share of the cores in OMP_NUM_THREADS."""
    given = os.environ.get("OMP_NUM_THREADS", "")
    return max(int(given), 1) if given.isdecimal() else None
