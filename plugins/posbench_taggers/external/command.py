"""Any program that reads tokens and writes tags."""

import os
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PositiveInt, ValidationInfo, model_validator

import posbench
from posbench_taggers.adapting.options import Declared, OneOrMore, Patience
from posbench_taggers.adapting.text import Sentences, penn_escaped, skipping_empty, unbroken
from posbench_taggers.adapting.trained import TrainedFile
from posbench_taggers.external.layouts import Columns, Lines

if TYPE_CHECKING:
    from posbench_taggers.adapting.child import Child


def _argument_list(given: Any) -> Any:
    if isinstance(given, str):
        raise ValueError("no shell runs it, so give a list, as in [python, my_tagger.py]")
    if isinstance(given, list | tuple):
        if any(isinstance(argument, dict) for argument in given):
            raise ValueError('put a placeholder in quotes, as in "{model}"')
        return [os.fspath(each) if isinstance(each, os.PathLike) else each for each in given]
    return given


Arguments = Annotated[tuple[str, ...], BeforeValidator(_argument_list)]


class CommandOptions(Declared):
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
    penn_escapes: bool = False
    """Spell brackets and quotes as the Penn Treebank does."""
    files: Annotated[tuple[posbench.FileOption, ...], OneOrMore] = ()
    """Files or folders that the program reads and that no argument names, for the cache key."""
    patience: Patience = 60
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

    def find_program(self, name: str) -> str | None:
        return shutil.which(self.folder / name if os.sep in name else name)

    def named_files(self) -> Iterator[Path]:
        """The programs, and the files and the suite's subfolders that their arguments name."""
        for program, *arguments in filter(None, (self.command, self.train)):
            for name in (self.find_program(program), *(each.split("=")[-1] for each in arguments)):
                path = Path(os.path.normpath(self.folder / (name or ".")))
                if os.path.isfile(path):  # noqa: PTH113 (an argument may be too long for a path)
                    yield path
                    # A script's modules usually lie beside it.
                    yield from sorted(path.parent.glob("*.py")) if path.suffix == ".py" else ()
                elif os.path.isdir(path) and self.folder in path.parents:  # noqa: PTH112
                    yield path


class Command(posbench.Tagger):
    """Any program that reads tokens and prints tags, with an optional training program."""

    Options = CommandOptions
    options: CommandOptions

    def __init__(self) -> None:
        self._trained = TrainedFile("model")

    @classmethod
    def traits(cls, options: CommandOptions) -> posbench.Traits:
        from posbench_taggers.adapting.child import UNSUPPORTED

        programs = (*options.command[:1], *options.train[:1])
        missing = (
            f"no program '{Path(program).name}' is installed, or it is not executable"
            for program in programs
            if not options.find_program(program)
        )
        return replace(
            super().traits(options),
            trainable=bool(options.train),
            tagset=options.tagset,
            trained_on=options.trained_on,
            unavailable=UNSUPPORTED or next(missing, None),
            depends_on=tuple(dict.fromkeys(options.named_files())),
        )

    def fit(self, corpora: Sequence[posbench.Corpus]) -> None:
        if not self.options.train:
            return
        text = self._layout.write(
            [
                list(map(self._layout.token, self._spelt(words), unbroken(tags)))
                for words, tags, *_ in posbench.labelled_sentences(corpora)
            ]
        )
        with self._trained.training() as model:
            (data := model.with_name("train.txt")).write_text(text, encoding="utf-8")
            self._start("the training command", self.options.train, model, data).wait()

    def tag(self, sentences: Sentences) -> list[list[str]]:
        return skipping_empty(self._tag, sentences)

    def save(self, folder: Path) -> None:
        self._trained.save(folder)

    def load(self, folder: Path) -> None:
        self._trained.load(folder)

    def close(self) -> None:
        self._trained.forget()

    @property
    def _layout(self) -> Lines | Columns:
        options = self.options
        return Lines(options.separator) if options.layout == "lines" else Columns(options.column)

    def _tag(self, sentences: Sentences) -> list[list[str]]:
        spelt = list(map(self._spelt, sentences))
        model = self._trained.path if self.options.train else None
        program = self._start("the command", self.options.command, model)
        return self._layout.read(program.finish(self._layout.write(spelt)), spelt)

    def _spelt(self, words: Sequence[str]) -> list[str]:
        return unbroken(penn_escaped(words) if self.options.penn_escapes else words)

    def _start(
        self, name: str, arguments: Sequence[str], model: Path | None, train: Path | None = None
    ) -> "Child":
        from posbench_taggers.adapting.child import Child

        for key, value in {"model": model, "train": train, "seed": self.seed}.items():
            if value is not None:
                arguments = [argument.replace(f"{{{key}}}", str(value)) for argument in arguments]
        return Child(name, arguments, self.options.folder, self.options.patience)
