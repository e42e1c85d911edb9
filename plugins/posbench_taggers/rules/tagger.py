"""The `rules` tagger."""

import json
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast, get_args

from pydantic import (
    BeforeValidator,
    TypeAdapter,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

import posbench
from posbench import Allowed, Corpus, InputError, Tagging, Tagset, Traits
from posbench_taggers.rules.lexicon import Lexicon, WordTags, count_tags, merged
from posbench_taggers.rules.pack import DEFAULT_PACK, Pack, bundled_packs, load_packs
from posbench_taggers.rules.patterns import entries
from posbench_taggers.rules.schema import one_or_many

if TYPE_CHECKING:
    from posbench_taggers.rules.corrector import Corrector

# Brown, the nearest other tagset, has about 70% of its tokens in tags that Penn has too.
_LEAST_SHARE_IN_TAGSET = 0.85
_STATE = "lexicon.json"


def _bundled_or_file(given: Any, as_file: ValidatorFunctionWrapHandler) -> Any:
    if isinstance(given, str) and given in bundled_packs():
        return given
    try:
        return as_file(given)
    except ValueError:
        hint = posbench.did_you_mean(str(given), bundled_packs())
        raise ValueError(f"'{given}' is neither a file nor a bundled pack. {hint}") from None


def _list_or_file(given: Any, as_file: ValidatorFunctionWrapHandler) -> Any:
    if isinstance(given, list | tuple):
        return TypeAdapter(tuple[str, ...], config={"coerce_numbers_to_str": True}).validate_python(
            given
        )
    return as_file(given)


_AS_FILE = get_args(posbench.FileOption)[1]
PackOption = Annotated[str | Path, _AS_FILE, WrapValidator(_bundled_or_file)]
ListOption = Annotated[tuple[str, ...] | Path, _AS_FILE, WrapValidator(_list_or_file)]


class RulesTagger(posbench.Tagger):
    """Corrects another tagger with packs of rules, and says which rule changed what."""

    class Options(posbench.Options):
        base: posbench.TaggerOption = cast(posbench.Tagger, "crf")
        """The tagger to correct."""
        packs: Annotated[tuple[PackOption, ...] | None, BeforeValidator(one_or_many)] = None
        """Bundled packs and files, in order. Left out: `english`, if the tags are Penn's."""
        concepts: ListOption = ()
        """Domain concepts, for `Concept` in rules: a list, or a file with one on each line."""
        names: ListOption = ()
        """Named entities, for `KnownName` and `Entity` in rules: a list or a file."""

    requires = ("numpy",)

    def __init__(self) -> None:
        self.packs = _packs(self.options)
        self._learn({}, {}, None)

    @classmethod
    def traits(cls, options: Any) -> Traits:
        for source in (options.concepts, options.names):
            _read_list(source)
        tuned_on = dict.fromkeys(name for pack in _packs(options) for name in pack.tuned_on)
        return replace(super().traits(options), trained_on=tuple(tuned_on), keeps_inner_tagset=True)

    def fit(self, corpora: Sequence[Corpus]) -> None:
        self.options.base.fit(corpora)
        self.learn_words(corpora)

    def learn_words(self, corpora: Sequence[Corpus]) -> None:
        """The part of `fit` that leaves the base tagger alone."""
        family = _family(corpora[0].tagset) if corpora else None
        alike = [corpus.labelled() for corpus in corpora if _family(corpus.tagset) == family]
        sentences = [sentence for corpus in alike for sentence in corpus]
        tag_counts = Counter(tag for sentence in sentences for tag in sentence.tags)
        self._learn(count_tags(sentences), tag_counts, family)
        self._suitable_packs()

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        return self.annotate(sentences).tags

    def annotate(
        self, sentences: Sequence[Sequence[str]], allowed: Allowed | None = None
    ) -> Tagging:
        from posbench_taggers.rules.corrector import base_tagging

        plain = base_tagging(self.options.base, sentences, allowed)
        return self.corrector(plain.tags).revise(sentences, plain, allowed)

    def corrector(self, tags: Sequence[Sequence[str]]) -> "Corrector":
        """What corrects these tags of the base tagger."""
        from posbench_taggers.rules.corrector import Corrector

        packs = self._suitable_packs(tags)
        written_for = (posbench.get_tagset(pack.tagset) for pack in packs if pack.tagset)
        dialect = self._declared_tagset() or next(written_for, None)
        return Corrector(packs, self.lexicon, self.options.base, dialect)

    def save(self, folder: Path) -> None:
        (folder / _STATE).write_text(json.dumps(self._learnt), encoding="utf-8")

    def load(self, folder: Path) -> None:
        word_tags, tag_counts, family = json.loads((folder / _STATE).read_bytes())
        self._learn({word: tuple(tags) for word, tags in word_tags.items()}, tag_counts, family)

    def _learn(
        self, word_tags: WordTags, tag_counts: Mapping[str, int], family: str | None
    ) -> None:
        self._learnt = word_tags, tag_counts, family
        concepts, names = _read_list(self.options.concepts), _read_list(self.options.names)
        self.lexicon = joint_lexicon(Lexicon(word_tags, concepts, names), self.packs)

    def _declared_tagset(self) -> Tagset | None:
        base = self.options.base
        name = base.traits(base.options).tagset
        return posbench.get_tagset(name) if name else None

    def _suitable_packs(self, output: Sequence[Sequence[str]] = ()) -> list[Pack]:
        """The packs, unless the tags are declared or seen to be of another tagset."""
        _, tag_counts, family = self._learnt
        base = self.options.base
        if not base.traits(base.options).trainable:
            # A pretrained tagger's tags need not be those of the training data.
            tag_counts, family = {}, None
        family = _family(self._declared_tagset()) or family
        is_default = self.options.packs is None
        if is_default and not (family or tag_counts):
            tag_counts = Counter(tag for row in output for tag in row)
        for pack in self.packs:
            if pack.tagset and not _suits(posbench.get_tagset(pack.tagset), family, tag_counts):
                problem = f"the pack '{pack.name}' is for {pack.tagset} tags, and these are not"
                if not is_default:
                    raise InputError(problem)
                warnings.warn(f"no rule was applied: {problem}", stacklevel=2)
                return []
        return self.packs


def joint_lexicon(own: Lexicon, packs: Sequence[Pack]) -> Lexicon:
    """The lexicon with what the packs add to it."""
    return Lexicon(
        merged(own.tags, *(pack.lexicon.tags for pack in packs)),
        own.concepts.union(*(pack.lexicon.concepts for pack in packs)),
        own.names.union(*(pack.lexicon.names for pack in packs)),
    )


def _packs(options: Any) -> list[Pack]:
    return load_packs([DEFAULT_PACK] if options.packs is None else options.packs)


def _family(tagset: Tagset | None) -> str | None:
    return tagset.family if tagset else None


def _suits(tagset: Tagset, family: str | None, tag_counts: Mapping[str, int]) -> bool:
    if family:
        return family == tagset.family
    known = tagset.tags | {tagset.normalise_tag(tag) for tag in tagset.tags}
    inside = sum(count for tag, count in tag_counts.items() if tag in known)
    return inside >= _LEAST_SHARE_IN_TAGSET * sum(tag_counts.values())


def _read_list(source: Path | tuple[str, ...]) -> frozenset[tuple[str, ...]]:
    if not isinstance(source, Path):
        return entries(source)
    try:
        return entries(tuple(source.read_text(encoding="utf-8-sig").splitlines()))
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"not a text file in UTF-8: {error}", source) from None
