"""CoreNLP's MaxentTagger."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self
from urllib.parse import unquote

from pydantic import PositiveInt, model_validator

import posbench
from posbench_taggers.adapting.options import Rate
from posbench_taggers.adapting.text import Sentences, escape_tag, skipping_empty
from posbench_taggers.adapting.trained import TrainedFile
from posbench_taggers.stanford import corenlp
from posbench_taggers.stanford.base import JavaOptions, JavaTagger

_MODEL, _TRAINING_FILE, _PROPERTIES = "model.tagger", "train.tsv", "train.props"


class MaxentOptions(JavaOptions):
    pretrained: bool = False
    """Use CoreNLP's english-left3words-distsim. Nothing is trained."""
    arch: str = "left3words,naacl2003unknowns,wordshapes(-1,1)"
    """The features, in MaxentTagger's own notation."""
    sigma_squared: Rate = 0.5
    """The variance of the Gaussian prior on the weights."""
    min_feature_count: PositiveInt = 2
    """Rarer features are dropped."""

    @property
    def is_pretrained(self) -> bool:
        return self.pretrained

    @model_validator(mode="after")
    def _refuse_idle_options(self) -> Self:
        self.refuse_idle(training=["arch", "sigma_squared", "min_feature_count"])
        return self


class Maxent(JavaTagger):
    """CoreNLP's MaxentTagger, trained here or pretrained."""

    Options = MaxentOptions
    options: MaxentOptions
    main_class = "edu.stanford.nlp.tagger.maxent.MaxentTagger"
    english_model = corenlp.TAGGER_MODEL

    def __init__(self) -> None:
        super().__init__()
        self._trained = TrainedFile(_MODEL)

    def fit(self, corpora: Sequence[posbench.Corpus]) -> None:
        sentences = posbench.labelled_sentences(corpora)
        self.close()
        is_penn = all(corpus.tagset and corpus.tagset.family == "penn" for corpus in corpora)
        settings = {
            # Names are relative, since CoreNLP splits them at commas and semicolons.
            "trainFile": f"format=TSV,{_TRAINING_FILE}",
            "model": _MODEL,
            "arch": self.options.arch,
            # The default, owlqn, needs a class that is not public.
            "search": "qn",
            "sigmaSquared": self.options.sigma_squared,
            "minFeatureThresh": self.options.min_feature_count,
            "rareWordMinFeatureThresh": self.options.min_feature_count,
            # English closes Penn's closed classes to unknown words, but ARK's $ and # are open.
            "lang": "english" if is_penn else "",
        }
        with self._trained.training() as model:
            rows = [
                zip(self.options.spelt(words), map(escape_tag, tags), strict=True)
                for words, tags, *_ in sentences
            ]
            text = "".join("".join(f"{word}\t{tag}\n" for word, tag in row) + "\n" for row in rows)
            model.with_name(_TRAINING_FILE).write_text(text, encoding="utf-8")
            # On the command line, -lang would name a file of properties.
            properties = "".join(f"{key} = {value}\n" for key, value in settings.items())
            model.with_name(_PROPERTIES).write_text(properties, encoding="utf-8")
            self.start(["-props", _PROPERTIES], model.parent).wait()

    def tag(self, sentences: Sentences) -> list[list[str]]:
        rows = skipping_empty(self.ask, sentences)
        return [list(map(unquote, row)) for row in rows] if self.options.trains else rows

    def save(self, folder: Path) -> None:
        self._trained.save(folder)

    def load(self, folder: Path) -> None:
        self.close()
        self._trained.load(folder)

    def close(self) -> None:
        super().close()
        self._trained.forget()

    def serving_arguments(self) -> list[str]:
        if self.options.trains:
            model = str(self._trained.path)
        else:
            model = str(self.options.model or self.english_model)
        return [
            *("-model", model, "-encoding", "UTF-8", "-outputFormat", "slashTags"),
            *("-tokenize", "false", "-sentenceDelimiter", "newline", "-tagSeparator", "/"),
        ]
