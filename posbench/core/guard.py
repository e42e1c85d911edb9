"""The one way to write a user's file, and what keeps a command from destroying one.

Inside `guarded()`, a file that is read and a file that is to be written are never the same. They
are compared by inode, so a link or another spelling of the path is no disguise.
"""

import os
import shutil
import stat
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from posbench.core.errors import InputError
from posbench.core.files import files_under, replacing
from posbench.core.own_files import without_outputs

_Identity = tuple[int, int | str] | Path
_DESCRIPTORS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")


@dataclass
class _Command:
    read: set[_Identity] = field(default_factory=set)
    claimed: dict[_Identity, Path] = field(default_factory=dict)


_command: ContextVar[_Command] = ContextVar("command")


@contextmanager
def guarded() -> Iterator[None]:
    """Marks the extent of one command."""
    token = _command.set(_current())
    try:
        yield
    finally:
        _command.reset(token)


def reading(*sources: object) -> None:
    """Note the files and folders among these as inputs of the command."""
    for source in sources:
        if isinstance(source, Path):
            is_folder = os.path.isdir(source)  # noqa: PTH112 (it may be too long for a path)
            _note(without_outputs(files_under(source), source) if is_folder else [source])


def reading_standard_input() -> None:
    _note([0])


def claim(*paths: Path | None) -> None:
    """Refuse outputs that may not be written, before any work is spent on them."""
    command, outputs = _current(), {}
    for path in filter(None, paths):
        _require_writable(path)
        if (identity := _identity(path)) in command.read:
            raise _overwrites_an_input(path)
        if identity in outputs:
            raise InputError("one output of this command would overwrite the other", path)
        outputs.update({identity: path} if identity else {})
    command.claimed.update(outputs)


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """A draft that reaches `path` only once it has been written in full.

    A link stays a link, a pipe stays a pipe, and a file keeps its permissions.
    """
    claim(path)
    # The file that is replaced frees its inode for others.
    _current().claimed.pop(_identity(path) or path, None)
    target, is_descriptor = path.resolve(), str(path.absolute()).startswith(_DESCRIPTORS)
    if not is_descriptor and _can_be_swapped(target):
        with replacing(target) as draft:
            with suppress(FileNotFoundError):
                draft.touch(stat.S_IMODE(target.stat().st_mode))
                shutil.copymode(target, draft)
            yield draft
        return
    with tempfile.TemporaryDirectory() as scratch:
        yield (draft := Path(scratch, "draft"))
        # The shell has already decided whether a redirection keeps what the file held.
        with draft.open("rb") as source, path.open("ab" if is_descriptor else "wb") as sink:
            shutil.copyfileobj(source, sink)


def write_text(path: Path, text: str) -> None:
    with writing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def _current() -> _Command:
    return _command.get(_Command())


def _note(files: Iterable[Path | int]) -> None:
    command = _current()
    for identity in filter(None, map(_identity, files)):
        if identity in command.claimed and not isinstance(identity, Path):
            raise _overwrites_an_input(command.claimed[identity])
        command.read.add(identity)


def _identity(file: Path | int) -> _Identity | None:
    """None for a pipe or a terminal, which holds nothing to lose."""
    try:
        status = os.stat(file)  # noqa: PTH116 (it may be a descriptor)
    except FileNotFoundError:
        return Path(os.path.realpath(str(file)))
    except (OSError, ValueError):
        return None
    # Some network drives number no file.
    number = status.st_ino or os.path.realpath(str(file))
    return (status.st_dev, number) if stat.S_ISREG(status.st_mode) else None


def _require_writable(path: Path) -> None:
    if path.is_dir():
        raise InputError("this is a folder, but the name of a file is needed", path)
    if path.exists():
        # The permission bits count too, since root may write anything.
        if not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            raise InputError("this file is read-only, so it is not overwritten", path)
        return
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise InputError("is not a folder that can be written to", folder)


def _can_be_swapped(target: Path) -> bool:
    if not target.exists():
        return True
    return target.is_file() and target.stat().st_nlink == 1 and os.access(target.parent, os.W_OK)


def _overwrites_an_input(path: Path) -> InputError:
    return InputError("this would overwrite a file that the command reads. Choose another", path)
