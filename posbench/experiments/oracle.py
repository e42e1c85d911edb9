"""Tagging with the gold word class given, perfectly or with a chosen share of mistakes."""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from posbench.core.corpus import Corpus
from posbench.core.errors import InputError
from posbench.core.tagger import Allowed
from posbench.experiments.base import Experiment, Selection, SomeCorpusNames, Trial

NO_ORACLE = "no oracle"


class Oracle(Experiment):
    oracle: ClassVar[bool] = True
    axis: ClassVar[str | None] = "coarse accuracy"

    train: SomeCorpusNames
    test: SomeCorpusNames
    accuracies: tuple[Annotated[float, Field(ge=0, le=1)], ...] = Field((1.0,), min_length=1)
    """How often the oracle gives the right class. Otherwise it draws one of the others."""

    def plan(self, corpora: Mapping[str, Corpus], seed: int) -> Iterator[Trial]:
        train = [Selection(corpora[name]) for name in self.train]
        members = _tags_by_class([selection.corpus for selection in train])
        for name in self.test:
            test, classes = Selection(corpora[name]), corpora[name].coarse()
            yield Trial(train, test, NO_ORACLE)
            for accuracy in dict.fromkeys(self.accuracies):
                allowed = _hints(classes, members, accuracy, random.Random(seed))
                yield Trial(train, test, f"oracle {accuracy * 100:g}%", accuracy, allowed=allowed)


def _tags_by_class(corpora: Sequence[Corpus]) -> dict[str, frozenset[str]]:
    members: dict[str, frozenset[str]] = {}
    for corpus in corpora:
        if corpus.tagset is None:
            raise InputError(f"an oracle needs corpus '{corpus.name}' to declare its `tagset`")
        for tag in corpus.tags:
            word_class = corpus.tagset.coarse(tag)
            members[word_class] = members.get(word_class, frozenset()) | {tag}
    if len(members) < 2:
        raise InputError("an oracle needs training data with at least two coarse classes")
    return members


def _hints(
    classes: Corpus, members: Mapping[str, frozenset[str]], accuracy: float, rng: random.Random
) -> Allowed:
    others = {gold: sorted(members.keys() - {gold}) for gold in classes.tags}

    def hint(gold: str) -> frozenset[str] | None:
        if gold == classes.no_label:
            return None
        # Both draws are always made, so a noisier oracle repeats a better one's mistakes.
        chance, wrong = rng.random(), rng.choice(others[gold])
        return members.get(gold if chance < accuracy else wrong)

    return [[hint(gold) for gold in sentence.tags] for sentence in classes]
