"""Another program, run so that it can neither hang its caller nor outlive it."""

import os
import selectors
import signal
import subprocess
import sys
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, cast

import psutil

import posbench
from posbench_taggers.adapting.diagnosis import Misbehaviour, Watch, family_of, last_words

UNSUPPORTED = "it needs Linux, macOS or WSL" if sys.platform == "win32" else None

# Leads the program's process group, and ends the group when our end of its pipe closes. That
# happens however this process dies, even by SIGKILL.
_GUARD = ("/bin/sh", "-c", "read line; kill -s KILL 0")
_CHUNK = 1 << 16
_LOG_BYTES = 20_000
_POLL_SECONDS = 0.1
# Far more than the widest table of tags and scores that a tagger prints for so much input.
_ANSWER_FACTOR, _ANSWER_ALLOWANCE = 200, 1 << 20


class Child:
    """Any failure raises `TaggerError` with its cause, and ends the program and its children."""

    def __init__(
        self, name: str, arguments: Sequence[str | Path], folder: Path | None, patience: float
    ) -> None:
        self._name, self._patience, self._log = name, patience, b""
        guard = subprocess.Popen(_GUARD, stdin=subprocess.PIPE, process_group=0)
        self._group, started = guard.pid, [guard]
        self.close = weakref.finalize(self, _end, started)
        try:
            self._process = subprocess.Popen(
                arguments,
                bufsize=0,
                cwd=folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                process_group=guard.pid,
            )
        except OSError as error:
            self.close()
            raise posbench.TaggerError(f"{name} cannot be started: {error.strerror}") from None
        started.append(self._process)
        self._input = cast(IO[bytes], self._process.stdin)
        self._output = cast(IO[bytes], self._process.stdout)
        self._errors = cast(IO[bytes], self._process.stderr)
        os.set_blocking(self._input.fileno(), False)

    @property
    def is_open(self) -> bool:
        return self.close.alive

    def ask(self, request: str, count: int) -> list[str]:
        """Send text to a program that stays running, and wait for so many lines with text."""
        answers: list[bytes] = []
        unfinished = bytearray()
        with self._reporting():
            for chunk in self._pump(request, last=False):
                *complete, rest = chunk.split(b"\n")
                if complete:
                    complete[0] = bytes(unfinished) + complete[0]
                    unfinished.clear()
                unfinished += rest
                answers += filter(bytes.strip, complete)
                if len(answers) == count:
                    return _decode(b"\n".join(answers)).split("\n")
                if len(answers) > count:
                    raise Misbehaviour(f"printed more lines than the {count} that were due")
            self._require_success()
            raise Misbehaviour(f"exited after answering {len(answers)} of {count} lines")

    def finish(self, request: str) -> str:
        """Send all of the input, and return all that the program prints before it exits."""
        with self._reporting():
            answer = b"".join(self._pump(request, last=True))
            self._require_success()
            self.close()
            return _decode(answer)

    def wait(self) -> None:
        """Let a program that only logs run to its end."""
        with self._reporting():
            for chunk in self._pump("", last=True, only_logs=True):
                self._note(chunk)
            self._require_success()
            self.close()

    def _pump(self, request: str, last: bool, only_logs: bool = False) -> Iterator[bytes]:
        """Yield its output until it exits. Writing and reading take turns, so no pipe fills up."""
        unsent = memoryview(request.encode())
        room = len(unsent) * _ANSWER_FACTOR + _ANSWER_ALLOWANCE
        watch = Watch(self._process.pid, self._patience, only_logs)
        with selectors.DefaultSelector() as selector:
            selector.register(self._input, selectors.EVENT_WRITE)
            selector.register(self._output, selectors.EVENT_READ)
            selector.register(self._errors, selectors.EVENT_READ)
            while True:
                has_exited = self._process.poll() is not None
                if has_exited:
                    # Whatever it left running could hold the pipes open and write for ever.
                    with suppress(OSError):
                        os.killpg(self._group, signal.SIGKILL)
                pause = _POLL_SECONDS if selector.get_map() else _POLL_SECONDS / 100
                ready = [key.fileobj for key, _ in selector.select(0 if has_exited else pause)]
                if has_exited and not ready:
                    return
                if self._input in ready and not (unsent := self._send(unsent)):
                    selector.unregister(self._input)
                    if last:
                        self._input.close()
                for stream in (self._errors, self._output):
                    if stream not in ready:
                        continue
                    if not (chunk := stream.read(_CHUNK)):
                        selector.unregister(stream)
                    elif stream is self._errors and not only_logs:
                        self._note(chunk)
                    else:
                        room -= 0 if only_logs else len(chunk)
                        if room < 0:
                            raise Misbehaviour("printed far more than tags for its input")
                        watch.answered()
                        yield chunk
                watch.check()

    def _send(self, unsent: memoryview) -> memoryview:
        try:
            return unsent[self._input.write(unsent[:_CHUNK]) or 0 :]
        except BrokenPipeError:
            # Its exit status or its short answer will name the cause.
            return unsent[:0]

    def _note(self, chunk: bytes) -> None:
        self._log = (self._log + chunk)[-_LOG_BYTES:]

    def _require_success(self) -> None:
        status = self._process.wait()
        if status < 0:
            raise Misbehaviour(f"was killed by signal {-status} ({signal.strsignal(-status)})")
        if status > 0:
            raise Misbehaviour(f"exited with status {status}")

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Misbehaviour as failure:
            self.close()
            log = last_words(self._log)
            message = f"{self._name} {failure}" + (f". It said: {log}" if log else "")
            raise posbench.TaggerError(message) from None
        except BaseException:
            self.close()
            raise


def _end(started: Sequence["subprocess.Popen[bytes]"]) -> None:
    guard, *programs = started
    # A descendant may have left the group.
    family = [each for one in programs if one.poll() is None for each in family_of(one.pid)]
    with suppress(OSError):
        os.killpg(guard.pid, signal.SIGKILL)
    for member in family:
        with suppress(psutil.Error):
            member.kill()
    for process in started:
        with process:
            pass


def _decode(answer: bytes) -> str:
    try:
        return answer.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Misbehaviour("printed bytes that are not UTF-8") from None
