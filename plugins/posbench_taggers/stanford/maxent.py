"""CoreNLP's MaxentTagger."""

from collections.abc import Sequence
from urllib.parse import unquote

from pydantic import PositiveInt

import posbench
from posbench_taggers.adapting.options import PositiveNumber
from posbench_taggers.adapting.text import Sentences, skipping_empty
from posbench_taggers.adapting.trained import FileModelTagger
from posbench_taggers.stanford import corenlp
from posbench_taggers.stanford.base import JavaOptions, JavaTagger

_MODEL, _TRAINING_FILE, _PROPERTIES = "model.tagger", "train.tsv", "train.props"


class MaxentOptions(JavaOptions):
    for_training = ("arch", "sigma_squared", "min_feature_count")

    pretrained: bool = False
    """Use CoreNLP's english-left3words-distsim. Nothing is trained."""
    arch: str = "left3words,naacl2003unknowns,wordshapes(-1,1)"
    """The features, in MaxentTagger's own notation."""
    sigma_squared: PositiveNumber = 0.5
    """The variance of the Gaussian prior on the weights."""
    min_feature_count: PositiveInt = 2
    """Rarer features are dropped."""

    @property
    def is_pretrained(self) -> bool:
        return self.pretrained

    @property
    def reads_other_files(self) -> bool:
        return super().reads_other_files or "distsim" in self.arch.lower()


class Maxent(JavaTagger, FileModelTagger):
    """CoreNLP's MaxentTagger, trained here or pretrained."""

    cacheable = True
    Options = MaxentOptions
    options: MaxentOptions
    main_class = "edu.stanford.nlp.tagger.maxent.MaxentTagger"
    english_model = corenlp.TAGGER_MODEL
    model_name = _MODEL

    def fit(self, corpora: Sequence[posbench.Corpus]) -> None:
        if not self.options.trains:
            return
        text = posbench.format_columns(self.options.training_sentences(corpora))
        is_penn = all(corpus.tagset and corpus.tagset.family == "penn" for corpus in corpora)
        with self.training() as model:
            model.with_name(_TRAINING_FILE).write_text(text, encoding="utf-8")
            # On the command line, -lang would name a file of properties.
            properties = _training_properties(self.options, is_penn)
            model.with_name(_PROPERTIES).write_text(properties, encoding="utf-8")
            self.start(["-props", _PROPERTIES], model.parent).wait()

    def tag(self, sentences: Sentences) -> list[list[str]]:
        rows = skipping_empty(self.ask, sentences)
        return [list(map(unquote, row)) for row in rows] if self.options.trains else rows

    def serving_arguments(self) -> list[str]:
        own = self.trained_model if self.options.trains else self.options.model
        model = str(own or self.english_model)
        return [
            *("-model", model, "-encoding", "UTF-8", "-outputFormat", "slashTags"),
            *("-tokenize", "false", "-sentenceDelimiter", "newline", "-tagSeparator", "/"),
        ]


def _training_properties(options: MaxentOptions, is_penn: bool) -> str:
    settings = {
        # Names are relative, since CoreNLP splits them at commas and semicolons.
        "trainFile": f"format=TSV,{_TRAINING_FILE}",
        "model": _MODEL,
        "arch": options.arch,
        # The default, owlqn, needs a class that is not public.
        "search": "qn",
        "sigmaSquared": options.sigma_squared,
        "minFeatureThresh": options.min_feature_count,
        "rareWordMinFeatureThresh": options.min_feature_count,
        # English closes Penn's closed classes to unknown words, but ARK's $ and # are open.
        "lang": "english" if is_penn else "",
    }
    return "".join(f"{key} = {value}\n" for key, value in settings.items())
