"""Where posbench keeps things, how it writes them, and how it names their content."""

import hashlib
import json
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """The folder of downloads, models and predictions. POSBENCH_CACHE moves it."""
    chosen = os.environ.get("POSBENCH_CACHE") or platformdirs.user_cache_dir("posbench")
    return Path(chosen).expanduser().absolute()


def mark_used(entry: Path) -> None:
    """Pruning goes by last use. A read-only cache is still worth reading."""
    with suppress(OSError):
        os.utime(entry)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft that takes the place of `path` only once it has been written in full."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.draft")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def digest(value: object) -> str:
    """A stable name for plain data."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


def files_under(path: Path) -> list[Path]:
    """The file itself, or a folder's files without hidden ones and Python's bytecode."""
    if not path.is_dir():
        return [path]
    return sorted(
        file
        for file in path.rglob("*")
        if file.is_file()
        and not any(part.startswith((".", "__pycache__")) for part in file.relative_to(path).parts)
    )


def content_digest(path: Path) -> str:
    """A stable name for what a file or folder holds, wherever it lies."""
    checksums = {}
    for file in files_under(path):
        with file.open("rb") as stream:
            checksum = hashlib.file_digest(stream, "sha256").hexdigest()
        checksums[file.relative_to(path).as_posix()] = checksum
    return digest(checksums)
