"""A ready spaCy pipeline, on tokens that it may not change."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from importlib import metadata
from pathlib import Path
from typing import Any, Self

from pydantic import Field, model_validator

import posbench
from posbench.helpers import Allowed
from posbench_taggers.adapting.columns import Column, as_tagging, giving_columns, wanted_columns
from posbench_taggers.adapting.ontonotes import ONTONOTES
from posbench_taggers.adapting.options import Declared
from posbench_taggers.adapting.text import Sentences, penn_quoted, unbroken
from posbench_taggers.spacy.meta import UNNEEDED, Meta, columns_in, name_in, read_meta, sources_in

_ENGLISH_PIPELINES = "en_core_web_"
_BATCH_SENTENCES = 128
_LABELS: dict[str, Callable[[Any], str]] = {
    "upos": lambda token: token.pos_,
    "xpos": lambda token: token.tag_,
    "feats": lambda token: str(token.morph) or "_",
}
_COMPONENT_GROUPS = ("spacy_factories", "spacy_architectures", "spacy_languages")


class SpacyOptions(Declared):
    model: posbench.FileOption | str = Field("en_core_web_sm", union_mode="left_to_right")
    """An installed pipeline's name, or a pipeline's folder."""
    language: str | None = Field(None, pattern=r"^[a-z]{2,3}$")
    """A code such as `de`, for that language's small pipeline."""
    column: Column | None = None
    """Where no `layers` are asked for: by default `xpos` if the pipeline has it, or else `upos`."""

    @property
    def source(self) -> Path | str:
        if not self.language:
            return self.model
        return f"{self.language}_core_{'web' if self.language in ('en', 'zh') else 'news'}_sm"

    def column_of(self, meta: Meta) -> str:
        has = columns_in(meta)
        return self.column or ("upos" if "upos" in has and "xpos" not in has else "xpos")

    @model_validator(mode="after")
    def _refuse_two_pipelines(self) -> Self:
        if self.language:
            self.refuse(["model"], "and `language` each name a pipeline: give one")
        return self


class SpacyTagger(posbench.Tagger):
    """A pretrained spaCy pipeline."""

    cacheable = True
    Options = SpacyOptions
    options: SpacyOptions
    requires = ("spacy",)
    install_hint = 'pip install ".[spacy]" in a posbench checkout'

    def __init__(self) -> None:
        self.pipeline: Any = None
        self._meta = _meta_of(self.options.source)

    @classmethod
    def traits(cls, options: SpacyOptions) -> posbench.Traits:
        traits = super().traits(options)
        meta = _meta_of(source := options.source)
        if isinstance(source, str):
            name, traits = source.replace("-", "_"), _needing_pipeline(traits, source)
        elif meta:
            name = name_in(meta)
        else:
            raise posbench.InputError(f"'{source.name}' is not a spaCy pipeline's folder")
        if name.startswith(_ENGLISH_PIPELINES):
            traits = replace(traits, tagset="ontonotes", trained_on=ONTONOTES)
        else:
            traits = replace(traits, trained_on=sources_in(meta))
        is_upos = options.column_of(meta) == "upos"
        own = None if is_upos else options.tagset
        traits = giving_columns(traits, own or traits.tagset, columns_in(meta))
        if is_upos:
            traits = replace(traits, tagset="upos")
        traits = replace(traits, cacheable=traits.cacheable and not _has_own_components())
        return options.describe(traits)

    def tag(self, sentences: Sentences) -> list[list[str]]:
        return self.annotate(sentences).tags

    def annotate(self, sentences: Sentences, allowed: Allowed | None = None) -> posbench.Tagging:
        names = wanted_columns(self.wanted_layers, self.options.column_of(self._meta))
        with redirect_stdout(sys.stderr):
            self.pipeline = self.pipeline or self._open(names)
            answers: dict[str, list[list[str]]] = {name: [] for name in names}
            for document in self._process(sentences):
                for name, rows in answers.items():
                    rows.append(list(map(_LABELS[name], document)))
        lacking = set(self.wanted_layers).difference(columns_in(self._meta))
        for name in (n for n in names if n in lacking or not all(map(all, answers[n]))):
            advice = "leave that layer out" if self.wanted_layers else "try the other `column`"
            raise posbench.TaggerError(kind=f"the pipeline gives no {name} tag: {advice}")
        return as_tagging(answers, allowed)

    def close(self) -> None:
        self.pipeline = None

    def _open(self, layers: Sequence[str]) -> Any:
        import spacy

        # Naming what to keep would lose the tok2vec or transformer that the tagger listens to.
        # The rules that derive `pos_` and `morph` from `tag_` consult the parse.
        unneeded = (*UNNEEDED, "parser") if layers == ["xpos"] else UNNEEDED
        return spacy.load(self.options.source, exclude=unneeded)

    def _process(self, sentences: Sentences) -> Iterator[Any]:
        import spacy

        if name_in(self.pipeline.meta).startswith(_ENGLISH_PIPELINES):
            # These know Penn's opening and closing quotes, but not its names for brackets.
            sentences = list(map(penn_quoted, sentences))
        # Text would be tokenised again, and a blank token refused or tagged _SP.
        documents = (spacy.tokens.Doc(self.pipeline.vocab, unbroken(words)) for words in sentences)
        yield from self.pipeline.pipe(documents, batch_size=_BATCH_SENTENCES)


def _package(name: str) -> Path | None:
    installed = next(iter(metadata.distributions(name=name)), None)
    return Path(str(installed.locate_file(name.replace("-", "_")))) if installed else None


def _meta_of(source: Path | str) -> Meta:
    folder = source if isinstance(source, Path) else _package(source)
    return read_meta(folder) if folder else {}


def _needing_pipeline(traits: posbench.Traits, name: str) -> posbench.Traits:
    if package := _package(name):
        # By its files, since a user's own pipeline is often rebuilt at the same version.
        if not package.is_dir():
            return replace(traits, public=[name], cacheable=False)
        return replace(traits, public=[name], depends_on=[package])
    download = f"python -m spacy download {name}"
    if traits.unavailable:
        return replace(traits, unavailable=f"{traits.unavailable}, then {download}")
    missing = f"{name} is neither a folder nor an installed pipeline: {download}"
    return replace(traits, unavailable=missing)


def _has_own_components() -> bool:
    """Whether a library other than spaCy's own offers code for a pipeline to run."""
    installed = metadata.entry_points()
    offers = (each for group in _COMPONENT_GROUPS for each in installed.select(group=group))
    return any(not each.module.startswith("spacy") for each in offers)
