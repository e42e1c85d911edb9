"""Noticing files that run code when they are loaded, without loading them."""

import gzip
import pickletools
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import IO, cast

_GZIP, _JAVA, _PICKLE = b"\x1f\x8b", b"\xac\xed", b"\x80"
_UNREADABLE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)


def code_in(places: Iterable[Path]) -> Iterator[str]:
    """A phrase for each pickle, and each file of Java objects, also inside gzip and zip files."""
    paths = (path for place in places for path in (place, *sorted(place.rglob("*"))))
    for file in filter(Path.is_file, paths):
        found: dict[str, None] = {}
        with suppress(*_UNREADABLE):
            for stream in _streams(file):
                found.update(dict.fromkeys(_loaded_by(stream)))
        if found:
            yield f"the file {file.name}, which runs {', '.join(found)}"


def _streams(file: Path) -> Iterator[IO[bytes]]:
    with file.open("rb") as stream:
        is_packed = stream.peek(2).startswith(_GZIP)
        yield cast(IO[bytes], gzip.open(stream)) if is_packed else stream  # noqa: SIM115
    if zipfile.is_zipfile(file):
        with zipfile.ZipFile(file) as packed:
            for member in packed.infolist():
                with packed.open(member) as stream:
                    yield stream


def _loaded_by(stream: IO[bytes]) -> Iterator[str]:
    """What a pickle imports, which is the only way in which it can run anything."""
    start = stream.read(2)
    stream.seek(0)
    if start == _JAVA:
        yield "serialised Java objects"
    texts = ["", ""]
    with suppress(ValueError, OverflowError, MemoryError):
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
