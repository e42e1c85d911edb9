"""Noticing files that run code when they are loaded, without loading them."""

import bz2
import gzip
import io
import lzma
import pickletools
import re
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Any

from posbench.core import limits

_JAVA, _PICKLE = b"\xac\xed", b"\x80"
_ARRAY_OF_OBJECTS = re.compile(rb"\x93NUMPY.{4}[^\n]*?'\|?O'[^\n]*\n", re.DOTALL)
_HEADER_BYTES, _MOST_WRAPPINGS = 4096, 3
_UNREADABLE = (
    *(OSError, EOFError, ValueError, RuntimeError),
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
)


def _inflated(stream: IO[bytes]) -> IO[bytes]:
    return io.BytesIO(zlib.decompressobj().decompress(stream.read(), limits.UNPACKED_BYTES))


# By their first bytes.
_COMPRESSIONS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
    b"\x5d\x00": lzma.open,
    b"\x78": _inflated,
}


def code_in(places: Iterable[Path]) -> Iterator[str]:
    """A phrase for each pickle and each file of Java objects, however it is packed."""
    paths = (path for place in places for path in (place, *sorted(place.rglob("*"))))
    for file in filter(Path.is_file, paths):
        with file.open("rb") as stream:
            if found := dict.fromkeys(_code_in(stream, _MOST_WRAPPINGS)):
                yield f"the file {file.name}, which runs {', '.join(found)}"


def _code_in(stream: IO[bytes], wrappings: int) -> Iterator[str]:
    with suppress(*_UNREADABLE):
        start = stream.read(_HEADER_BYTES)
        header = _ARRAY_OF_OBJECTS.match(start)
        stream.seek(header.end() if header else 0)
        yield from _loaded_by(stream, _PICKLE if header else start)
        stream.seek(0)
        for inner in _unwrapped(stream, start) if wrappings else ():
            yield from _code_in(inner, wrappings - 1)


def _unwrapped(stream: IO[bytes], start: bytes) -> Iterator[IO[bytes]]:
    if start.startswith(b"PK"):
        with zipfile.ZipFile(stream) as packed:
            yield from map(packed.open, packed.infolist())
    for mark, unpack in _COMPRESSIONS.items():
        if start.startswith(mark):
            yield unpack(stream)


def _loaded_by(stream: IO[bytes], start: bytes) -> Iterator[str]:
    """What a pickle imports, which is the only way in which it can run anything."""
    if start.startswith(_JAVA):
        yield "serialised Java objects"
    texts = ["", ""]
    # Bytes that are no pickle draw warnings about their escapes.
    with suppress(ValueError, OverflowError, MemoryError), warnings.catch_warnings(action="ignore"):
        for opcode, argument, _ in pickletools.genops(stream):
            if opcode.name in ("GLOBAL", "INST", "STACK_GLOBAL"):
                parts = texts if opcode.name == "STACK_GLOBAL" else str(argument).split(" ")
                # A list of words can begin like a pickle of the oldest kind, which has no mark.
                if start.startswith(_PICKLE) or (all(texts) and parts is texts) or _exists(parts):
                    yield f"{'.'.join(parts)} from a pickle"
            elif isinstance(argument, str):
                texts = [texts[1], argument]


def _exists(parts: list[str]) -> bool:
    top = parts[0].partition(".")[0]
    is_name = len(parts) == 2 and all(each.isidentifier() for each in ".".join(parts).split("."))
    return is_name and (top in ("__builtin__", "__main__") or find_spec(top) is not None)
