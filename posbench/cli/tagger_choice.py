"""The tagger that the options of `posbench tag` ask for: new, from a suite, or saved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml

from posbench.core.corpus import Corpus, Sentence
from posbench.core.errors import InputError
from posbench.core.registry import Registry, get_tagset
from posbench.core.tagger import Tagger
from posbench.corpora import catalog
from posbench.suite.fairness import require_words
from posbench.suite.parsed import read_cached
from posbench.taggers.create import Factory
from posbench.taggers.options import family
from posbench.taggers.saving import close, load_model


@dataclass(frozen=True, kw_only=True)
class Choice:
    tagger: str | None
    settings: Sequence[str]
    train: Sequence[str]
    train_options: Mapping[str, str]
    encoding: str | None
    keep_escapes: bool
    suite: str | None
    experiment: str | None
    corpus: str | None
    model: Path | None
    trust: bool

    def __post_init__(self) -> None:
        if bool(self.tagger) == bool(self.model):
            raise InputError("give either --tagger NAME or --model FILE")
        if self.model and (self.suite or self.train or self.settings):
            raise InputError("a --model is ready as it is: leave out --suite, --train and --set")
        if self.suite and (self.train or self.settings):
            raise InputError("the --suite says how to train it: leave out --train and --set")
        if (self.experiment or self.corpus) and not self.suite:
            raise InputError("--experiment and --corpus need --suite")
        if self.train_options and not self.train:
            raise InputError("--column and --tagset describe the files of --train")

    def obtain(self, registry: Registry) -> Tagger:
        """The tagger, ready to tag."""
        if self.model:
            if not self.model.is_file():
                raise InputError("there is no such model file", self.model)
            return load_model(self.model, registry, trust=self.trust)
        if self.suite:
            from posbench.workflows.deploy import train_from_suite

            return train_from_suite(self.suite, str(self.tagger), self.experiment, self.corpus)
        tagger = Factory(registry).create(str(self.tagger), dict(map(_setting, self.settings)))
        try:
            self._fit(tagger, registry)
        except BaseException:
            close(tagger)
            raise
        return tagger

    def _fit(self, tagger: Tagger, registry: Registry) -> None:
        traits = [part.traits(part.options) for part in family(tagger)]
        if not any(each.trainable for each in traits):
            if self.train:
                raise InputError(f"tagger '{self.tagger}' is not trained: leave out --train")
            return
        if not self.train:
            raise InputError(f"tagger '{self.tagger}' needs training data: add --train CORPUS")
        corpora = [self._corpus(name, registry) for name in self.train]
        families = {corpus.tagset.family for corpus in corpora if corpus.tagset}
        if len(families) > 1 and not any(each.mixes_tagsets for each in traits):
            raise InputError(f"the --train corpora mix tagsets: {', '.join(sorted(families))}")
        tagger.fit(corpora)

    def _corpus(self, name: str, registry: Registry) -> Corpus:
        encoding = {"encoding": self.encoding} if self.encoding else {}
        is_published = catalog.look_up(name) is not None
        options = self.train_options if is_published else {**self.train_options, **encoding}
        corpus = read_cached({"path": name, **options} if options else name, Path(), registry)
        require_words(corpus)
        if not self.keep_escapes:
            corpus = corpus.normalised()
            corpus = replace(corpus, sentences=unescaped(corpus.sentences))
        return corpus.labelled()


def unescaped(sentences: Sequence[Sentence]) -> tuple[Sentence, ...]:
    """The sentences with `(` for -LRB- and so on, which is how a suite's taggers see words."""
    plain = get_tagset("penn").normalise_words
    return tuple(sentence._replace(words=plain(sentence.words)) for sentence in sentences)


def _setting(given: str) -> tuple[str, Any]:
    key, has_value, value = given.partition("=")
    if not has_value:
        raise InputError(f"--set takes KEY=VALUE, not '{given}'")
    if not value.startswith(("[", "{")):
        return key.strip(), value
    try:
        return key.strip(), yaml.load(value, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        raise InputError(f"the value of --set {key} is not a YAML list or mapping") from None
