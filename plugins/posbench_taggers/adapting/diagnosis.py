"""Telling that another program has gone wrong, and why."""

import time
from contextlib import suppress

import psutil

from posbench.helpers import process_family

# How many times its `patience` a program may compute without giving any answer.
_BUSY_FACTOR = 10
_IDLE_SHARE_OF_A_CORE = 0.005
_PAUSE_SECONDS = 0.1
_LOG_LINES, _LOG_LINE_CHARACTERS = 2, 250


class Misbehaviour(Exception):
    """What the program did, as the rest of a sentence that starts with its name."""


class Watch:
    """Tells a program that hangs from one that is merely slow."""

    def __init__(self, pid: int, patience: float, may_stay_busy: bool) -> None:
        self._pid, self._patience, self._may_stay_busy = pid, patience, may_stay_busy
        self.answered()

    def answered(self) -> None:
        self._answered = self._looked = time.monotonic()
        self._cpu_seconds: float | None = None

    def check(self) -> None:
        now = time.monotonic()
        if now - self._answered > self._patience * _BUSY_FACTOR and not self._may_stay_busy:
            raise self._hang("computed without answering", self._patience * _BUSY_FACTOR)
        if self._cpu_seconds is None:
            # Measuring is slow, so it starts only once there is a pause.
            if now - self._answered > _PAUSE_SECONDS:
                self._looked, self._cpu_seconds = now, _cpu_seconds(self._pid)
        elif now - self._looked > self._patience:
            before, self._cpu_seconds = self._cpu_seconds, _cpu_seconds(self._pid)
            if abs(self._cpu_seconds - before) < self._patience * _IDLE_SHARE_OF_A_CORE:
                raise self._hang("was idle without answering", self._patience)
            self._looked = now

    def _hang(self, what: str, seconds: float) -> Misbehaviour:
        return Misbehaviour(
            f"hung: it {what} for {seconds:g} seconds (raise `patience` to wait longer)"
        )


def _cpu_seconds(pid: int) -> float:
    total = 0.0
    for member in process_family(pid):
        with suppress(psutil.Error):
            total += sum(member.cpu_times()[:4])
    return total


def last_words(log: bytes) -> str:
    """The end of a log, without the indented lines of a stack trace."""
    lines = [line for line in log.decode(errors="replace").splitlines() if line[:1].strip()]
    return " | ".join(line[:_LOG_LINE_CHARACTERS] for line in lines[-_LOG_LINES:])
