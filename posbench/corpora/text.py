"""A corpus file as a stream of lines, within the limits."""

import codecs
import gzip
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from itertools import chain, islice
from pathlib import Path

from posbench.core import limits
from posbench.core.errors import InputError

BLANKS = " \t"
"""What pads a cell. A no-break space is a token, so `str.strip()` would take too much."""

_CHUNK_BYTES = 1 << 18
_HEAD_LINES = 2_000
_MOST_GZIP_EXPANDS = 1_032
_BOM = "\ufeff"


class TextFile:
    """What a reader gets. Iterate over it once, for the lines without their line ends."""

    def __init__(self, path: Path, lines: Iterable[str]) -> None:
        self.path = path
        self._rest = iter(lines)
        self.head = list(islice(self._rest, _HEAD_LINES))
        """The first lines, from which to tell the layout."""
        self.line: int | None = None
        """Where the latest sentence starts. A reader sets it so that errors can name it."""
        self.tagset: str | None = None
        """A reader sets this if the file itself says which tagset it has."""
        self.notes: list[str] = []
        """What a reader chose or left out, for `posbench corpora check`."""

    def __iter__(self) -> Iterator[str]:
        return chain(self.head, self._rest)

    @property
    def is_short(self) -> bool:
        """Whether `head` is the whole file."""
        return len(self.head) < _HEAD_LINES

    @property
    def suffix(self) -> str:
        return Path(self.path.name.lower().removesuffix(".gz")).suffix

    def note_title(self, line: int) -> None:
        self.notes.append(f"line {line} was skipped as a title: {excerpt(self.head[line - 1])}")

    def error(self, message: str, line: int | None = None) -> InputError:
        return InputError(message, self.path, line or self.line)


@contextmanager
def open_text(path: Path, encoding: str) -> Iterator[TextFile]:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
            _check_size(path, stream)
            yield TextFile(path, decode_lines(path, stream, encoding))
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"cannot be unpacked: {error}", path) from None
    except OSError as error:
        raise InputError(error.strerror or str(error), path) from None


def decode_lines(path: Path, stream: BufferedIOBase, encoding: str) -> Iterator[str]:
    return chain.from_iterable(_batches(path, stream, encoding))


def _check_size(path: Path, stream: BufferedIOBase) -> None:
    size = path.stat().st_size
    if isinstance(stream, gzip.GzipFile) and size * _MOST_GZIP_EXPANDS > limits.UNPACKED_BYTES:
        # Unpacking alone is far quicker than parsing, and holds nothing in memory.
        size = 0
        while size <= limits.UNPACKED_BYTES and (chunk := stream.read(_CHUNK_BYTES)):
            size += len(chunk)
        stream.seek(0)
    if size > limits.UNPACKED_BYTES:
        raise InputError(
            f"larger, unpacked, than the limit of {limits.UNPACKED_BYTES:,} bytes", path
        )


def _batches(path: Path, stream: BufferedIOBase, encoding: str) -> Iterator[list[str]]:
    decoder = codecs.getincrementaldecoder(encoding)()
    unfinished, done, at_end = "", 0, False
    while not at_end:
        chunk = stream.read(_CHUNK_BYTES)
        at_end = not chunk
        try:
            text = unfinished + decoder.decode(chunk, at_end)
        except UnicodeError as error:
            line = done + 1 + chunk.count(b"\n", 0, getattr(error, "start", 0))
            raise InputError(_not_text(encoding), path, line) from None
        if "\0" in text:
            raise InputError(
                _not_text(encoding), path, done + 1 + text.partition("\0")[0].count("\n")
            )
        lines = _split_lines(text, at_end)
        if len(text) > limits.LINE_CHARACTERS:
            for number, length in enumerate(map(len, lines), done + 1):
                if length > limits.LINE_CHARACTERS:
                    message = (
                        f"longer than the limit of {limits.LINE_CHARACTERS:,} characters a line"
                    )
                    raise InputError(message, path, number)
        unfinished = "" if at_end else lines.pop()
        done += len(lines)
        # Files that were joined end to end have a byte order mark each.
        yield [line.removeprefix(_BOM) for line in lines] if _BOM in text else lines


def _split_lines(text: str, at_end: bool) -> list[str]:
    """Not `splitlines`, which also breaks at characters that occur in tweets."""
    if "\r" not in text:
        return text.split("\n")
    undecided = "" if at_end else text[len(text.rstrip("\r")) :][:2]
    text = text.removesuffix(undecided)
    # CR CR LF is what Python's csv module writes on Windows to a file opened as text.
    lines = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    lines[-1] += undecided
    return lines


def _not_text(encoding: str) -> str:
    return (
        f"not {encoding} text. Save it as plain text in UTF-8, "
        "or give its `encoding`, such as cp1252 or utf-16"
    )


def excerpt(text: str, length: int = 40) -> str:
    """Users' text in quotes, cut to fit in a message."""
    return f"'{text}'" if len(text) <= length else f"'{text[:length]}…'"
