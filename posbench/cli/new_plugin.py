"""`posbench new-plugin`: an installable package to start a tagger from."""

import re
import shlex
from pathlib import Path
from string import Template
from typing import Annotated

import typer

from posbench.cli.output import show
from posbench.core.errors import InputError

_TEMPLATES = Path(__file__).with_name("plugin_template")
_FILES = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "suite.yml": "suite.yml",
    "package.py": "$package/__init__.py",
    "test.py": "tests/test_$package.py",
}
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*([-_][A-Za-z0-9]+)*")
_LONGEST_NAME = 40


def new_plugin(
    name: Annotated[str, typer.Argument(help="The tagger's name, for `use:` in a suite.")],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to write it. [default: NAME]")
    ] = None,
) -> None:
    """Write an installable package with a working tagger and a passing test."""
    from posbench.core.guard import write_text
    from posbench.core.registry import installed

    if not _NAME.fullmatch(name) or len(name) > _LONGEST_NAME or name == "null":
        raise InputError(
            f"'{name}' cannot name a tagger. Use up to {_LONGEST_NAME} ASCII letters, digits, "
            "hyphens and underscores, as in my-tagger"
        )
    if name in installed().all("taggers"):
        raise InputError(f"an installed plugin already provides the tagger '{name}'")
    folder = out or Path(name)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError("this exists already, and is not an empty folder", folder)
    for path, text in plugin_files(name).items():
        write_text(folder / path, text)
    # Without the dot, pip would look for the name on PyPI.
    place = shlex.quote(str(folder) if folder.is_absolute() else f"./{folder}")
    show(
        f"Wrote {folder}. Next:\n"
        f"  pip install -e {place} pytest\n"
        f"  pytest {place}\n"
        f"  posbench run {shlex.quote(str(folder / 'suite.yml'))}\n"
        f"Write your tagger in its package's __init__.py. Under `taggers` in any suite, it is:\n"
        f"  {name}: {{use: {name}}}"
    )


def plugin_files(name: str) -> dict[str, str]:
    """The text of each file, by its path in the package's folder."""
    words = re.split("[-_]", name.lower())
    # The prefix keeps a name such as `random` or `taggers` from displacing another package.
    names = {
        "name": name,
        "distribution": "-".join(["posbench", "plugin", *words]),
        "package": "_".join(["posbench", "plugin", *words]),
        "title": "".join(word.title() for word in words).removesuffix("Tagger") or "My",
    }
    return {
        Template(path).substitute(names): Template(
            (_TEMPLATES / f"{template}.template").read_text(encoding="utf-8")
        ).substitute(names)
        for template, path in _FILES.items()
    }
