"""A ready spaCy pipeline, on tokens that it may not change."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from importlib import metadata
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

import posbench
from posbench.helpers import Allowed, within
from posbench_taggers.adapting.ontonotes import ONTONOTES
from posbench_taggers.adapting.options import Declared
from posbench_taggers.adapting.text import Sentences, penn_quoted, unbroken

# Naming what to keep would lose the tok2vec or transformer that the tagger listens to.
_UNNEEDED = ("ner", "lemmatizer", "senter", "textcat", "textcat_multilabel", "entity_linker")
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
    column: Literal["xpos", "upos"] = "xpos"
    """Where no `layers` are asked for: `xpos` is spaCy's `tag_`, and `upos` its `pos_`."""


class SpacyTagger(posbench.Tagger):
    """A pretrained spaCy pipeline."""

    cacheable = True
    Options = SpacyOptions
    options: SpacyOptions
    requires = ("spacy",)
    install_hint = 'pip install ".[spacy]" in a posbench checkout'

    def __init__(self) -> None:
        self.pipeline: Any = None

    @classmethod
    def traits(cls, options: SpacyOptions) -> posbench.Traits:
        traits = super().traits(options)
        if isinstance(options.model, Path):
            name = _name_in(options.model)
        else:
            name = options.model.replace("-", "_")
            traits = _needing_pipeline(traits, options.model)
        if name.startswith(_ENGLISH_PIPELINES):
            traits = replace(traits, tagset="ontonotes", trained_on=ONTONOTES)
        own = None if options.column == "upos" else options.tagset
        traits = replace(
            traits, layers={"upos": "upos", "xpos": own or traits.tagset, "feats": None}
        )
        if options.column == "upos":
            traits = replace(traits, tagset="upos")
        traits = replace(traits, cacheable=traits.cacheable and not _has_own_components())
        return options.describe(traits)

    def tag(self, sentences: Sentences) -> list[list[str]]:
        return self.annotate(sentences).tags

    def annotate(self, sentences: Sentences, allowed: Allowed | None = None) -> posbench.Tagging:
        names = [name for name in self.wanted_layers if name in _LABELS] or [self.options.column]
        with redirect_stdout(sys.stderr):
            answers: dict[str, list[list[str]]] = {name: [] for name in names}
            for document in self._process(sentences, names):
                for name, rows in answers.items():
                    rows.append(list(map(_LABELS[name], document)))
        for name in (name for name in names if not all(map(all, answers[name]))):
            advice = "leave that layer out" if self.wanted_layers else "try the other `column`"
            raise posbench.TaggerError(kind=f"the pipeline gives no {name} tag: {advice}")
        others = {name: posbench.Tagging(answers[name]) for name in names[1:]}
        return posbench.Tagging(within(answers[names[0]], allowed), layers=others)

    def close(self) -> None:
        self.pipeline = None

    def _process(self, sentences: Sentences, layers: Sequence[str]) -> Iterator[Any]:
        import spacy

        if self.pipeline is None:
            # The rules that derive `pos_` and `morph` from `tag_` consult the parse.
            unneeded = (*_UNNEEDED, "parser") if layers == ["xpos"] else _UNNEEDED
            self.pipeline = spacy.load(self.options.model, exclude=unneeded)
        if _name(self.pipeline.meta).startswith(_ENGLISH_PIPELINES):
            # These know Penn's opening and closing quotes, but not its names for brackets.
            sentences = list(map(penn_quoted, sentences))
        # Text would be tokenised again, and a blank token refused or tagged _SP.
        documents = (spacy.tokens.Doc(self.pipeline.vocab, unbroken(words)) for words in sentences)
        yield from self.pipeline.pipe(documents, batch_size=_BATCH_SENTENCES)


def _needing_pipeline(traits: posbench.Traits, name: str) -> posbench.Traits:
    if installed := next(iter(metadata.distributions(name=name)), None):
        # By its files, since a user's own pipeline is often rebuilt at the same version.
        package = Path(str(installed.locate_file(name.replace("-", "_"))))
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


def _name(meta: dict[str, Any]) -> str:
    return f"{meta['lang']}_{meta['name']}"


def _name_in(folder: Path) -> str:
    try:
        return _name(json.loads((folder / "meta.json").read_bytes()))
    except (OSError, ValueError, KeyError):
        raise posbench.InputError(f"'{folder.name}' is not a spaCy pipeline's folder") from None
