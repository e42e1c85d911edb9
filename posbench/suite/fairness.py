"""The checks that refuse a comparison whose result would mislead, or mark it."""

from collections.abc import Sequence, Set
from functools import cache, partial
from pathlib import Path

from posbench.core.corpus import Corpus
from posbench.core.errors import InputError
from posbench.core.tagset import COARSE, Tagset
from posbench.corpora import catalog, treebanks
from posbench.corpora.check import count_tags, missing_words
from posbench.corpora.files import without_split
from posbench.corpora.load import read_corpus
from posbench.experiments.base import Selection, Trial
from posbench.report.records import Level
from posbench.scoring.rubric import Method
from posbench.suite.load import Suite
from posbench.suite.overlap import Overlaps
from posbench.suite.recipes import Recipe

# UPOS and a treebank's own tags have a few in common by chance, such as ADV, SYM and X.
_LEAST_SHARE_IN_COMMON = 0.2


class Fairness:
    def __init__(self, suite: Suite) -> None:
        self._suite, self._overlaps = suite, Overlaps()
        self.whole = cache(lambda corpus: Selection(suite.shelf.normalised(corpus)))
        self._from_catalog = cache(self._read)

    def shared_sentences(self, train: Sequence[Selection], test: Selection) -> int:
        """Count the sentences on both sides, and refuse if whole documents are."""
        for part in train:
            require_words(part.corpus)
        others = [part for part in train if not _are_own_splits(part.corpus, test.corpus)]
        if self._overlaps.has_same_text(others, test):
            alone = [part for part in others if self._overlaps.has_same_text([part], test)]
            names = "+".join(part.corpus.name for part in alone or others)
            raise InputError(
                f"'{names}' is trained on and '{test.corpus.name}' is tested on, but they have "
                "the same documents, or much of the same text. Use separate splits, or "
                "`kind: cross-validation` to train and test within one corpus."
            )
        return self._overlaps.shared_sentences(train, test)

    def seen_before(self, recipe: Recipe, test: Corpus) -> list[str]:
        """What the tagger declares to have been trained or tuned on that is in the test corpus."""
        return [name for name in recipe.pretrained_on if self._is_in(name, test)]

    def adapted_by(self, recipe: Recipe, trial: Trial) -> list[str]:
        """The other parts of the test corpus that this tagger had, but not every tagger."""
        test = trial.test.corpus
        given = [part.corpus for part in trial.train if part.indices is None]
        had = {name: self._suite.corpora.get(name) for name in recipe.pretrained_on}
        had |= {corpus.name: corpus for corpus in recipe.own_corpora}
        sources = {
            name: (each and (each.catalog or each.path)) or name for name, each in had.items()
        }
        return [
            name
            for name, source in sources.items()
            if (self._is_part_of(source, test) or _have_one_genre(had[name], test))
            and not any(_holds(each, source) for each in given)
        ]

    def _is_part_of(self, source: str, test: Corpus) -> bool:
        whole = source.partition(":")[0]
        if catalog.look_up(catalog.plain_name(whole)):
            return self._is_in(f"{whole}:{catalog.WHOLE}", test)
        # A rule pack names the file that it was tuned on without its folder.
        paths = (folder / source for folder in (self._suite.folder, Path(test.path or "").parent))
        return without_split(test.path or "") in (without_split(str(path)) for path in paths)

    def _read(self, name: str) -> Corpus:
        suite, wanted = self._suite, name.removesuffix(f":{catalog.WHOLE}")
        loaded = (corpus for recipe in suite.every_recipe() for corpus in recipe.own_corpora)
        found = next((corpus for corpus in loaded if corpus.catalog == wanted), None)
        return found or read_corpus(name, suite.folder, suite.registry)

    def _is_in(self, name: str, test: Corpus) -> bool:
        known = _published_as(test)
        if name in self._suite.corpora:
            if _are_own_splits(seen := self._suite.corpora[name], test):
                return False
        elif test.catalog or catalog.overlaps(name.partition(":")[0], known):
            return catalog.overlaps(name, known)
        elif catalog.is_at_hand(name):
            seen = self._from_catalog(name)
        else:
            return False
        return self._overlaps.has_same_text([self.whole(seen)], self.whole(test))


def _are_own_splits(seen: Corpus, test: Corpus) -> bool:
    """Whether they are as one treebank publishes them, whatever text they have in common."""
    whole, _, split = (seen.catalog or seen.path or "").rpartition(":")
    return split in ("train", "dev") and f"{whole}:test" == (test.catalog or test.path)


def _published_as(corpus: Corpus) -> str:
    """Its catalog name, or that of the treebank whose folder it is from. Otherwise empty."""
    name, colon, split = Path(corpus.path or "").name.partition(":")
    is_treebank = name.startswith(catalog.TREEBANK_PREFIX)
    return corpus.catalog or (treebanks.name_of(name) + colon + split if is_treebank else "")


def _have_one_genre(seen: Corpus | None, test: Corpus) -> bool:
    """How users say that their files belong together, where the names do not."""
    if not (seen and seen.path and test.path):
        return False
    genres = {sentence.genre for corpus in (seen, test) for sentence in corpus}
    return len(genres) == 1 and None not in genres


def _holds(corpus: Corpus, source: str) -> bool:
    name = catalog.plain_name(source)
    if catalog.plain_name(_published_as(corpus)) in (name, name.partition(":")[0]):
        return True
    return Path(corpus.path or "").parts[-len(Path(source).parts) :] == Path(source).parts


def public_reason(trial: Trial, recipe: Recipe) -> str:
    """Why a trial was refused, in words that quote no corpus and hold for many treebanks."""
    if any(missing_words(part.corpus) for part in (*trial.train, trial.test)):
        return "the treebank's words are withheld"
    if recipe.learns and not (trial.train or recipe.extra_train):
        return "the treebank has no train split"
    return "its tags or its training data do not suit the treebank"


def require_words(corpus: Corpus) -> None:
    if problem := missing_words(corpus):
        raise InputError(problem)


def require_scorable(trials: Sequence[Trial]) -> None:
    require_gold(trials[0].test.corpus)
    for split in {trial.split for trial in trials}:
        tested = [at for trial in trials if trial.split == split for at in trial.test.positions]
        if len(tested) > len(set(tested)):
            raise InputError("two folds of one run test on the same sentences")


def require_gold(test: Corpus) -> None:
    require_words(test)
    if test.labels == "machine-assigned":
        raise InputError(f"the tags of '{test.name}' are machine-assigned: it is only for training")
    if not test.tags:
        raise InputError(f"'{test.name}' has no labelled token to score on")
    if test.tagset and test.tagset.tags and not _shares_tags(test, test.tagset.tags):
        raise InputError(
            f"'{test.name}' is declared to be in {test.tagset.name}, but its commonest tags are "
            f"{_commonest_tags(test)}. Check its `column` and `tagset`."
        )


def emitted_tagset(
    recipe: Recipe, train: Sequence[Corpus], suite: Suite, method: Method, layer: str
) -> Tagset | None:
    """The tagset of a tagger's output, or None if nobody declared it."""
    of = partial(emitted_tagset, suite=suite, method=method, layer=layer)
    inner = [of(each, train) for each in recipe.inner if each.name]
    extra = suite.extra_train(recipe, method, (layer,) if layer else ())
    corpora = [*train, *extra] if recipe.traits.trainable else []
    declared = [(corpus, corpus.tagset) for corpus in corpora if corpus.tagset]
    if recipe.traits.trainable and not corpora:
        raise InputError(f"tagger '{recipe.name or recipe.use}' needs training data: add `train`")
    if name := recipe.traits.layers.get(layer, recipe.traits.tagset):
        tagset: Tagset = suite.registry.get("tagsets", name)
        return tagset
    if recipe.level == "coarse" and corpora:
        for corpus in corpora:
            _require_classes(corpus)
        return declared[0][1].coarse_tagset()
    if recipe.traits.keeps_inner_tagset and recipe.inner:
        return inner[0] if inner else of(recipe.inner[0], corpora)
    if recipe.traits.mixes_tagsets:
        return corpora[0].tagset
    for corpus, other in declared[1:]:
        if other.family != declared[0][1].family:
            raise InputError(
                f"tagger '{recipe.name}' would be trained on two tagsets at once: "
                f"{declared[0][1].name} ('{declared[0][0].name}') and {other.name} "
                f"('{corpus.name}'). Give it `level: coarse`, or leave one corpus out."
            )
    return declared[0][1] if declared else None


def require_comparable(tagger: str, emits: Tagset | None, test: Corpus, level: Level) -> None:
    if level == "coarse":
        _require_classes(test)
    if emits is None or test.tagset is None or emits.family == test.tagset.family:
        return
    can_be_coarse = emits.classes and test.tagset.classes
    if not (level == "coarse" and can_be_coarse):
        remedy = "give it `level: coarse`" if emits.family == COARSE else "set `score: coarse`"
        raise InputError(
            f"tagger '{tagger}' emits the tagset {emits.name}, which cannot be mapped to "
            f"{test.tagset.name}, the tagset of '{test.name}'."
            + (f" To compare coarse classes, {remedy}." if can_be_coarse else "")
        )


def require_same_tags(recipe: Recipe, train: Sequence[Corpus], test: Corpus) -> None:
    """Where no tagset is declared, one can still see that a tagger would learn other tags."""
    if not all(each.traits.trainable and not each.traits.tagset for each in recipe.family()):
        return
    learnt = frozenset[str]().union(*(corpus.tags for corpus in train))
    if not (all(corpus.tagset for corpus in (*train, test)) or _shares_tags(test, learnt)):
        raise InputError(
            f"the training and test data have different tags: '{train[0].name}' has "
            f"{_commonest_tags(train[0])}, but '{test.name}' has {_commonest_tags(test)}. "
            "Check each one's `column`, or declare their `tagset` and set `score: coarse`."
        )


def _shares_tags(corpus: Corpus, tags: Set[str]) -> bool:
    if corpus.tags <= tags:
        return True
    counts = count_tags(corpus)
    return sum(counts[tag] for tag in tags) >= _LEAST_SHARE_IN_COMMON * counts.total()


def _commonest_tags(corpus: Corpus) -> str:
    return ", ".join(tag for tag, _ in count_tags(corpus).most_common(3))


def _require_classes(corpus: Corpus) -> None:
    corpus.select(()).coarse()
