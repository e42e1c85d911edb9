"""A corpus file as a stream of lines, within the limits."""

import codecs
import gzip
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from io import BufferedIOBase
from itertools import chain, islice
from pathlib import Path
from typing import cast

from posbench.core import limits
from posbench.core.corpus import Sentence
from posbench.core.errors import InputError, describe_fault
from posbench.core.guard import reading, reading_standard_input
from posbench.corpora.options import FileOptions

BLANKS = " \t"
"""What pads a cell. A no-break space is a token, so `str.strip()` would take too much."""

STANDARD_INPUT = Path("standard input")

_CHUNK_BYTES, _START_BYTES = 1 << 18, 4096
_HEAD_LINES = 2_000
_MOST_GZIP_EXPANDS = 1_032
_BOM = "\ufeff"


class TextFile:
    """What a reader gets. Iterate over it once, for the lines without their line ends."""

    def __init__(
        self,
        path: Path,
        lines: Iterable[str],
        options: FileOptions | None = None,
        needs_tags: bool = True,
    ) -> None:
        self.path, self.options = path, options or FileOptions()
        self.needs_tags = needs_tags
        """False for a file that is to be tagged, and so may have no tags yet."""
        self.kept = [] if needs_tags else list(lines)
        """All the lines of such a file, to write it out again."""
        if self.kept[-1:] == [""]:
            self.kept.pop()
        self.start = ""
        """Its first characters, with their byte order mark and line ends."""
        self.format: str | None = None
        self.sentences: list[Sentence] = []
        self._rest = iter(lines if needs_tags else self.kept)
        self.head = list(islice(self._rest, _HEAD_LINES))
        """The first lines, from which to tell the layout."""
        self.line: int | None = None
        """Where the latest sentence starts. A reader sets it so that errors can name it."""
        self.tagset: str | None = None
        """A reader sets this if the file itself says which tagset it has."""
        self.layers: list[str] = []
        """A reader names the columns that it reads. Where they are several, a tag is a tuple."""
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

    def rewrite_lines(self, rewrite: Callable[[str], str]) -> None:
        """For a reader that turns its format into another's, line by line."""
        self.head, self._rest = list(map(rewrite, self.head)), map(rewrite, self._rest)

    def note_title(self, line: int) -> None:
        self.notes.append(f"line {line} was skipped as a title: {excerpt(self.head[line - 1])}")

    def error(self, message: str, line: int | None = None) -> InputError:
        return InputError(message, self.path, line or self.line)


@contextmanager
def open_text(path: Path, options: FileOptions, needs_tags: bool = True) -> Iterator[TextFile]:
    """Whatever goes wrong while it is read, in a plugin's reader too, names the file and line."""
    text = TextFile(path, ())
    try:
        with _opened(path) as stream:
            start = stream.read(_CHUNK_BYTES)
            lines = decode_lines(path, stream, options.encoding, start)
            text = TextFile(path, lines, options, needs_tags)
            # Any fault in these bytes is named when their lines are read.
            with suppress(UnicodeError):
                decoder = codecs.getincrementaldecoder(options.encoding)()
                text.start = decoder.decode(start[:_START_BYTES])
            yield text
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"cannot be unpacked: {error}", path) from None
    except OSError as error:
        raise InputError(error.strerror or str(error), path) from None
    except InputError as error:
        raise (error if error.path else text.error(error.message)) from None
    except Exception as error:
        raise text.error(f"its reader is broken: {describe_fault(error)}") from error


def decode_lines(
    path: Path, stream: BufferedIOBase, encoding: str, start: bytes = b""
) -> Iterator[str]:
    chunks = chain([start], iter(partial(stream.read, _CHUNK_BYTES), b""))
    return chain.from_iterable(_batches(path, chunks, encoding))


@contextmanager
def _opened(path: Path) -> Iterator[BufferedIOBase]:
    if path is STANDARD_INPUT:
        reading_standard_input()
        yield cast(BufferedIOBase, sys.stdin.buffer)
        return
    reading(path)
    with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
        _check_size(path, stream)
        yield stream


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


def _batches(path: Path, chunks: Iterator[bytes], encoding: str) -> Iterator[list[str]]:
    """A chunk's lines at a time, which is several times faster than one by one."""
    unfinished, first = "", 1
    try:
        for decoded in codecs.iterdecode(chunks, encoding):
            text = unfinished + decoded
            if "\0" in text:
                raise _not_text(path, encoding, first + text.count("\n", 0, text.index("\0")))
            # A line end that starts with CR may go on in the next chunk.
            settled = text.rstrip("\r")
            lines = _split_lines(settled)
            lines[-1] += text[len(settled) :]
            _check_length(path, lines[0], first)
            unfinished = lines.pop()
            first += len(lines)
            yield lines
    except UnicodeDecodeError as error:
        raise _not_text(path, encoding, first + error.object.count(b"\n", 0, error.start)) from None
    except UnicodeError:
        raise _not_text(path, encoding, first) from None
    yield _split_lines(unfinished)


def _split_lines(text: str) -> list[str]:
    """Not `splitlines`, which also breaks at characters that occur in tweets."""
    if "\r" in text:
        # CR CR LF is what Python's csv module writes on Windows to a file opened as text.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    lines = text.split("\n")
    # Files that were joined end to end have a byte order mark each.
    return [line.removeprefix(_BOM) for line in lines] if _BOM in text else lines


def _check_length(path: Path, line: str, number: int) -> None:
    """Only a chunk's first line can be too long, since a chunk is shorter than the limit."""
    if len(line) > limits.LINE_CHARACTERS:
        message = f"longer than the limit of {limits.LINE_CHARACTERS:,} characters a line"
        raise InputError(message, path, number)


def _not_text(path: Path, encoding: str, line: int) -> InputError:
    if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
        return InputError('a workbook cannot be read. Save the sheet as "CSV UTF-8"', path)
    return InputError(
        f"not {encoding} text. Save it as plain text in UTF-8, "
        f"or give its {spelt('encoding')}, such as cp1252 or utf-16",
        path,
        line,
    )


def spelt(option: str) -> str:
    """A file option for a message, as in a suite and as on the command line."""
    return f"`{option}` (--{option.replace('_', '-')})"


def excerpt(text: str, length: int = 40) -> str:
    """Users' text in quotes, cut to fit in a message."""
    return f"'{text}'" if len(text) <= length else f"'{text[:length]}…'"
