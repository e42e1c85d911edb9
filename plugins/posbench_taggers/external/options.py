"""The options of `command`, and the files that they name."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PositiveInt, ValidationInfo, model_validator

import posbench
from posbench_taggers.adapting.options import OneOrMore, PositiveNumber, Spelling


def _argument_list(given: Any) -> Any:
    if isinstance(given, str):
        raise ValueError("no shell runs it, so give a list, as in [python, my_tagger.py]")
    if isinstance(given, list | tuple):
        if any(isinstance(argument, dict) for argument in given):
            raise ValueError('put a placeholder in quotes, as in "{model}"')
        return [os.fspath(each) if isinstance(each, os.PathLike) else each for each in given]
    return given


Arguments = Annotated[tuple[str, ...], BeforeValidator(_argument_list)]


class CommandOptions(Spelling):
    command: Arguments = Field(min_length=1)
    """The program and its arguments. It reads tokens on standard input and prints their tags."""
    train: Arguments = ()
    """A program that reads the file {train} and writes the file or folder {model}."""
    layout: Literal["lines", "columns"] = "lines"
    """A sentence per line, or a token per line with a blank line after each sentence."""
    separator: str | None = Field(None, pattern=r"^\S+$")
    """With `lines`: what joins a word to its tag, if the program prints both."""
    column: PositiveInt | None = None
    """With `columns`: the column of the tag, from 1. The default is the last."""
    files: Annotated[tuple[posbench.FileOption, ...], OneOrMore] = ()
    """Files or folders that the program reads and that no argument names, for the cache key."""
    patience: PositiveNumber = 60
    """Seconds that the program may sit idle before it counts as hung."""

    _folder: Path

    @model_validator(mode="after")
    def _check(self, info: ValidationInfo) -> Self:
        self._folder = info.context.file(".") if info.context else Path.cwd()
        idle, needed = ("column", "columns") if self.layout == "lines" else ("separator", "lines")
        self.refuse([idle], f"needs `layout: {needed}`")
        for placeholder in ("{train}", "{model}") if self.train else ():
            if not any(placeholder in argument for argument in self.train):
                raise ValueError(f"`train` needs an argument with {placeholder}")
        if bool(self.train) != any("{model}" in argument for argument in self.command):
            raise ValueError("`train`, and {model} in `command`, go together")
        return self

    @property
    def folder(self) -> Path:
        """Where the programs run: the suite's folder."""
        return self._folder

    @property
    def programs(self) -> tuple[str, ...]:
        return (*self.command[:1], *self.train[:1])

    @staticmethod
    def is_plain_name(program: str) -> bool:
        """Where commas were forgotten, the program's arguments are part of its name."""
        return re.fullmatch(r"[\w.+/-]+", program) is not None

    def missing_program(self) -> str | None:
        missing = (each for each in self.programs if not self._find(each))
        return next(map(self._why_not_run, missing), None)

    def named_files(self) -> Iterator[Path]:
        """The programs, and the files and the suite's subfolders that their arguments name."""
        for program, *arguments in filter(None, (self.command, self.train)):
            for name in (self._find(program), *(each.split("=")[-1] for each in arguments)):
                path = Path(os.path.normpath(self.folder / (name or ".")))
                if os.path.isfile(path):  # noqa: PTH113 (an argument may be too long for a path)
                    yield path
                    # A script's modules usually lie beside it.
                    yield from sorted(path.parent.glob("*.py")) if path.suffix == ".py" else ()
                elif os.path.isdir(path) and self.folder in path.parents:  # noqa: PTH112
                    yield path

    def _find(self, name: str) -> str | None:
        return shutil.which(self.folder / name if os.sep in name else name)

    def _why_not_run(self, program: str) -> str:
        # The cause goes into reports.
        name = Path(program).name
        if not os.path.isfile(self.folder / program):  # noqa: PTH113
            if self.is_plain_name(program):
                return f"no program '{name}' is installed"
            return "no such program is installed. Put commas between the arguments"
        remedy = "make it executable" if os.sep in program else f"write ./{name}"
        return f"the file '{name}' cannot be run: {remedy}, or name its interpreter first"
