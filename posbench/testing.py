"""The contract that every tagger keeps, as one check to call from a test.

def test_contract():
    posbench.testing.check_tagger("my-tagger", some_option=3)
"""

import copy
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, cycle, islice
from pathlib import Path
from typing import Any

import psutil

from posbench.core.corpus import Corpus, Sentence
from posbench.core.tagger import Tagger, checked_tags
from posbench.corpora.load import load_corpus
from posbench.taggers.create import create_tagger
from posbench.taggers.saving import close, load_model, save_model
from posbench.taggers.tagging import seed_libraries

_ODD_TOKENS = {
    "blank tokens": ["", " ", "\u00a0", "\t"],
    "tokens with spaces": [". . .", "New York", "a\tb", "1\u2009000", "全\u3000角", " edge "],
    "slashes": ["/", "3/4", "and/or", "word/NN", "\\", "3\\/4"],
    "underscores": ["_", "__", "snake_case", "word_NN", "end_"],
    "line separators": ["\n", "a\nb", "a\r\nb", "a\x85b", "\u2028", "a\u2029b", "a\x0bb\x0cc\x1cd"],
    "emoji": ["😀", "👩\u200d👩\u200d👧", "❤\ufe0f", "\u200b", "é", "İ"],
    "brackets and quotes": ["(", ")", "-LRB-", "[", '"', "``", "<b>", "#", "%41"],
    "a very long token": ["ha" * 2_000],
}
AWKWARD: dict[str, list[list[str]]] = {
    "no sentences": [],
    "only an empty sentence": [[]],
    "empty sentences": [[], ["It", "works", "."], [], [], ["Yes"], []],
    **{
        name: [["We", "saw", *tokens, "there", "."], *([token] for token in tokens)]
        for name, tokens in _ODD_TOKENS.items()
    },
    "a 1,600-token sentence": [["The", "old", "dog", "saw", "us", "leave", "early", "."] * 200],
}
"""Input that has made real taggers lose tokens, by name."""

_TRAINING_SENTENCES, _TEST_SENTENCES, _SEED = 120, 20, 7


def check_tagger(use: str | type[Tagger], /, **options: Any) -> None:
    """Raise `AssertionError`, naming each part of the contract that the tagger breaks.

    It takes what `posbench.create_tagger` takes. A trainable tagger is trained three times on
    about 120 sentences, so give a slow one a small budget.
    """
    processes_before = set(psutil.Process().children(recursive=True))
    with ExitStack() as cleanup:
        problems = _Contract(use, options, cleanup).problems()
    left = set(psutil.Process().children(recursive=True)) - processes_before
    if left:
        problems.append(f"close: {len(left)} of its processes still run")
    if problems:
        name = use if isinstance(use, str) else use.__name__
        raise AssertionError("\n- ".join([f"{name} breaks the tagger contract:", *problems]))


def ordinary_sentences() -> list[list[str]]:
    """The plain text that the check tags, besides `AWKWARD`."""
    return load_corpus("sample:news").words[:_TEST_SENTENCES]


@dataclass
class _Contract:
    use: str | type[Tagger]
    options: dict[str, Any]
    cleanup: ExitStack

    def problems(self) -> list[str]:
        found: list[str] = []
        part = partial(_noting_failure, found)
        tagger, sentences = self._create(), ordinary_sentences()
        training, other = _training_corpora()
        with part("ordinary sentences"):
            _fit(tagger, training)
            expected = _tag(tagger, sentences)
        if found:
            return found
        for name, awkward in AWKWARD.items():
            with part(name):
                _tag(tagger, awkward)
        with part("a second call"):
            _require_same(_tag(tagger, sentences), expected)
        with part("allowed tags"):
            _check_allowed(tagger, sentences, expected)
        with part("the same seed, after training on other text"):
            twin = self._create()
            _fit(twin, other)
            _tag(twin, sentences)
            _fit(twin, training)
            _require_same(_tag(twin, sentences), expected)
        with part("save and load"):
            _require_same(_tag(self._reloaded(tagger), sentences), expected)
        return found

    def _create(self) -> Tagger:
        tagger = create_tagger(self.use, **{"seed": _SEED, **self.options})
        self.cleanup.callback(close, tagger)
        return tagger

    def _reloaded(self, tagger: Tagger) -> Tagger:
        traits = tagger.traits(tagger.options)
        if traits.trainable and not traits.saves:
            if (type(tagger).save is Tagger.save) != (type(tagger).load is Tagger.load):
                raise AssertionError("it has only one of the two, so it is never cached")
            return tagger
        folder = Path(self.cleanup.enter_context(tempfile.TemporaryDirectory()))
        if tagger.registered_as:
            save_model(tagger, folder / "model.zip")
            loaded = load_model(folder / "model.zip", trust=True)
            self.cleanup.callback(close, loaded)
            return loaded
        loaded = self._create()
        if traits.trainable:
            tagger.save(folder)
            loaded.load(folder)
        return loaded


@contextmanager
def _noting_failure(problems: list[str], part: str) -> Iterator[None]:
    try:
        yield
    except AssertionError as error:
        problems.append(f"{part}: {error}")
    except Exception as error:
        problems.append(f"{part}: {type(error).__name__}: {error}")


def _training_corpora() -> tuple[Corpus, Corpus]:
    """Text to train on, with the odd tokens in it, and other text."""
    sample = load_corpus("sample:train")
    odd = tuple(
        Sentence(("We", "saw", token, "."), ("PRP", "VBD", "SYM", "."))
        for token in chain.from_iterable(_ODD_TOKENS.values())
        if len(token) < 100
    )
    training = replace(sample, sentences=sample.sentences[:_TRAINING_SENTENCES] + odd)
    return training, replace(sample, sentences=sample.sentences[-_TRAINING_SENTENCES // 2 :])


def _fit(tagger: Tagger, corpus: Corpus) -> None:
    if tagger.traits(tagger.options).trainable:
        seed_libraries(_SEED)
        tagger.fit([corpus])


def _tag(tagger: Tagger, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
    given = copy.deepcopy(sentences)
    seed_libraries(_SEED)
    tags = checked_tags(sentences, tagger.tag(given))
    if given != sentences:
        raise AssertionError("it changed the sentences that it was given")
    return tags


def _require_same(found: list[list[str]], expected: list[list[str]]) -> None:
    pairs = zip(chain.from_iterable(found), chain.from_iterable(expected), strict=True)
    if differences := sum(one != other for one, other in pairs):
        raise AssertionError(f"{differences} of {sum(map(len, expected))} tags differ")


def _check_allowed(tagger: Tagger, sentences: list[list[str]], free: list[list[str]]) -> None:
    """Every third token is held to one of the tags that the tagger is known to have."""
    choices = cycle(
        choice
        for tag in sorted(set(chain.from_iterable(free)))
        for choice in (frozenset([tag]), None, None)
    )
    allowed = [list(islice(choices, len(words))) for words in sentences]
    tags = checked_tags(sentences, tagger.annotate(sentences, allowed).tags)
    pairs = zip(chain.from_iterable(tags), chain.from_iterable(allowed), strict=True)
    if strays := sum(tag not in choice for tag, choice in pairs if choice):
        raise AssertionError(f"annotate gave {strays} tokens a tag that was not allowed")
