"""Any program that reads tokens and writes tags."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import posbench
from posbench_taggers.adapting.machine import CANNOT_RUN_PROGRAMS
from posbench_taggers.adapting.text import Sentences, skipping_empty, unbroken
from posbench_taggers.adapting.trained import FileModelTagger
from posbench_taggers.external.layouts import Columns, Lines
from posbench_taggers.external.options import CommandOptions

if TYPE_CHECKING:
    from posbench_taggers.adapting.child import Child


class Command(FileModelTagger):
    """Any program that reads tokens and prints tags, with an optional training program."""

    Options = CommandOptions
    options: CommandOptions
    model_name = "model"

    @classmethod
    def traits(cls, options: CommandOptions) -> posbench.Traits:
        return replace(
            options.describe(super().traits(options)),
            trainable=bool(options.train),
            unavailable=CANNOT_RUN_PROGRAMS or options.missing_program(),
            depends_on=tuple(dict.fromkeys(options.named_files())),
            public=(*filter(options.is_plain_name, options.programs), *options.trained_on),
            runs=[
                f"the command {shlex.join(each)}"
                for each in (options.command, options.train)
                if each
            ],
        )

    def fit(self, corpora: Sequence[posbench.Corpus]) -> None:
        if not self.options.train:
            return
        text = self._layout.write(
            [
                list(map(self._layout.token, self.options.spelt(words), unbroken(tags)))
                for words, tags, *_ in posbench.labelled_sentences(corpora)
            ]
        )
        with self.training() as model:
            (data := model.with_name("train.txt")).write_text(text, encoding="utf-8")
            self._start("the training command", self.options.train, model, data).wait()

    def tag(self, sentences: Sentences) -> list[list[str]]:
        return skipping_empty(self._tag, sentences)

    @property
    def _layout(self) -> Lines | Columns:
        options = self.options
        return Lines(options.separator) if options.layout == "lines" else Columns(options.column)

    def _tag(self, sentences: Sentences) -> list[list[str]]:
        spelt = list(map(self.options.spelt, sentences))
        model = self.trained_model if self.options.train else None
        program = self._start("the command", self.options.command, model)
        return self._layout.read(program.finish(self._layout.write(spelt)), spelt)

    def _start(
        self, name: str, arguments: Sequence[str], model: Path | None, train: Path | None = None
    ) -> "Child":
        from posbench_taggers.adapting.child import Child

        for key, value in {"model": model, "train": train, "seed": self.seed}.items():
            if value is not None:
                arguments = [argument.replace(f"{{{key}}}", str(value)) for argument in arguments]
        return Child(name, arguments, self.options.folder, self.options.patience)
