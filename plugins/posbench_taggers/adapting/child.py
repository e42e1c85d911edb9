"""Talking to another program, so that it can neither hang its caller nor outlive it."""

import os
import selectors
import signal
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

import posbench
from posbench_taggers.adapting.diagnosis import Misbehaviour, Watch, last_words
from posbench_taggers.adapting.group import ProcessGroup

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
        try:
            self._group = ProcessGroup(arguments, folder)
        except OSError as error:
            raise posbench.TaggerError(kind=f"{name} cannot be started: {error.strerror}") from None
        self.close = weakref.finalize(self, self._group.end)
        self._process = self._group.program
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
            for chunk in self._answer(request, last=False):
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
            answer = b"".join(self._answer(request, last=True))
            self._require_success()
            self.close()
            return _decode(answer)

    def wait(self) -> None:
        """Let a program that only logs run to its end."""
        watch = Watch(self._process.pid, self._patience, may_stay_busy=True)
        with self._reporting():
            for _, chunk in self._exchange(b"", watch, last=True):
                watch.answered()
                self._note(chunk)
            self._require_success()
            self.close()

    def _answer(self, request: str, last: bool) -> Iterator[bytes]:
        """What it prints on standard output. Its log is no sign of life, and is only noted."""
        encoded = request.encode()
        room = len(encoded) * _ANSWER_FACTOR + _ANSWER_ALLOWANCE
        watch = Watch(self._process.pid, self._patience, may_stay_busy=False)
        for stream, chunk in self._exchange(encoded, watch, last):
            if stream is self._errors:
                self._note(chunk)
            elif (room := room - len(chunk)) < 0:
                raise Misbehaviour("printed far more than tags for its input")
            else:
                watch.answered()
                yield chunk

    def _exchange(
        self, request: bytes, watch: Watch, last: bool
    ) -> Iterator[tuple[IO[bytes], bytes]]:
        """All that it prints until it exits. Writing and reading take turns, so no pipe fills."""
        unsent = memoryview(request)
        with selectors.DefaultSelector() as selector:
            selector.register(self._input, selectors.EVENT_WRITE)
            selector.register(self._output, selectors.EVENT_READ)
            selector.register(self._errors, selectors.EVENT_READ)
            while (ready := self._ready_streams(selector)) is not None:
                if self._input in ready and not (unsent := self._send(unsent)):
                    selector.unregister(self._input)
                    if last:
                        self._input.close()
                for stream in filter(ready.__contains__, (self._errors, self._output)):
                    if chunk := stream.read(_CHUNK):
                        yield stream, chunk
                    else:
                        selector.unregister(stream)
                watch.check()

    def _ready_streams(self, selector: selectors.BaseSelector) -> list[object] | None:
        """None once the program has exited and all that it printed has been read."""
        if self._process.poll() is None:
            # With every pipe closed, it is probably about to exit.
            pause = _POLL_SECONDS if selector.get_map() else _POLL_SECONDS / 100
            return [key.fileobj for key, _ in selector.select(pause)]
        # Whatever it left running could hold the pipes open and write for ever.
        self._group.kill()
        return [key.fileobj for key, _ in selector.select(0)] or None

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
            log, kind = last_words(self._log), f"{self._name} {failure}"
            raise posbench.TaggerError(log and f"It said: {log}", kind=kind) from None
        except BaseException:
            self.close()
            raise


def _decode(answer: bytes) -> str:
    try:
        return answer.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Misbehaviour("printed bytes that are not UTF-8") from None
