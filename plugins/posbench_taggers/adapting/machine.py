"""The share of the machine that a tagger may use."""

import os


def thread_share() -> int | None:
    """The harness gives each worker its share of the cores in OMP_NUM_THREADS."""
    given = os.environ.get("OMP_NUM_THREADS", "")
    return max(int(given), 1) if given.isdecimal() else None
