"""Telling the files that posbench makes from a user's files of the same name."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path

from posbench.core.errors import InputError
from posbench.core.files import cache_folder

DEFAULT_FOLDER = Path("posbench-out")
LOG_HEADING = "posbench: the full cause of each failure, which may quote your corpora\n"

# For each kind of file, how its path ends and what is found in it.
_MARKS = {
    r"report\.json": rb'"signature":\s*"posbench:',
    r"(report|errors)\.html": rb'<body class="posbench">',
    r"failures(-\d+)?\.log": rb"\A" + LOG_HEADING.encode(),
    r"predictions/[^/]+\.conllu": rb"\A(#.*\n)+(1-.*\n)?1\t.*\tGold\w*=",
    r"\d{3,}-[^/]*\.(svg|pdf|png)": rb"Matplotlib",
    r"[^/]+\.ya?ml": rb"\A# (Compares|Cross-validates) the built-in taggers",
}
_RENDERED = re.compile(rb"posbench:\d[\w.+]*\W.{0,30}suite:| posbench</title>")
_EDGE_BYTES = 8192


def is_own(file: Path) -> bool:
    ending = f"{file.parent.name}/{file.name}"
    marks = (mark for name, mark in _MARKS.items() if re.search(f"(^|/){name}$", ending))
    return any(file.is_file() and re.search(mark, file.read_bytes()) for mark in marks)


def would_lose_content(file: Path) -> bool:
    return file.is_file() and file.stat().st_size > 0 and not is_own(file)


def require_replaceable(*files: Path) -> None:
    """For a file whose name posbench chose: the user never said that it may be replaced."""
    for file in filter(would_lose_content, files):
        message = "posbench did not write this file, so will not replace it. Choose another folder"
        raise InputError(message, file)


def without_outputs(files: Iterable[Path], folder: Path) -> list[Path]:
    """The files that were found in a folder, less those that are only there since posbench ran."""
    cache = cache_folder().resolve()
    holds_cache = folder.resolve() in cache.parents

    def is_output(file: Path) -> bool:
        inside = file.parts[len(folder.parts) :]
        if DEFAULT_FOLDER.name in inside or (holds_cache and cache in file.resolve().parents):
            return True
        # Whoever names the folder of predictions itself means to read them.
        is_wanted = file.suffix == ".conllu" and len(inside) == 1
        return (is_own(file) and not is_wanted) or _is_a_rendered_report(file)

    return list(filterfalse(is_output, files))


def _is_a_rendered_report(file: Path) -> bool:
    """The user names these, but each has the report's signature near its start or its end."""
    with suppress(OSError), file.open("rb") as stream:
        start = stream.read(_EDGE_BYTES)
        stream.seek(max(0, stream.seek(0, os.SEEK_END) - _EDGE_BYTES))
        return _RENDERED.search(start + stream.read()) is not None
    return False
