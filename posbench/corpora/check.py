"""What looks wrong in a corpus that could be read."""

import difflib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from posbench.core.corpus import Corpus
from posbench.core.tagset import Tagset
from posbench.corpora.text import excerpt, spelt

_MOST_LISTED = 10
_LONG_SENTENCE = 500
_RARE, _FREQUENT = 2, 20
_SHARE_KNOWN = 0.9
_SHARE_WITHHELD = 0.01
_SIGNS_OF_DAMAGE = {
    "decoded wrongly before the file was saved": re.compile("\ufffd|[ÂÃ][\x80-\xbf]|â€|ï»¿"),
    "changed by a spreadsheet": re.compile(
        r"^(#NAME\?|#REF!|#VALUE!|Err:5\d\d|\d\d?-(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec))$"
    ),
}


def count_tags(corpus: Corpus) -> Counter[str]:
    counts = Counter(chain.from_iterable(sentence.tags for sentence in corpus))
    del counts[corpus.no_label]
    return counts


def find_problems(corpus: Corpus, tagsets: Iterable[Tagset]) -> list[str]:
    """One paragraph for each thing that the corpus's owner should look at."""
    return [
        *filter(None, [missing_words(corpus)]),
        *_tag_problems(corpus, count_tags(corpus), list(tagsets)),
        *_unlabelled(corpus),
        *_duplicates(corpus),
        *_odd_lengths(corpus),
        *_damaged_words(corpus),
    ]


def missing_words(corpus: Corpus) -> str | None:
    """Why the corpus is no use for training or testing, if it lacks its words."""
    if corpus.withheld_tokens <= _SHARE_WITHHELD * corpus.tokens:
        return None
    return (
        f"The words of '{corpus.name}' are missing: {corpus.withheld_tokens:,} of its "
        f"{corpus.tokens:,} tokens are only _. Some treebanks are published with the words "
        "withheld, and their README says how to get the text."
    )


def likeliest_tagset(counts: Mapping[str, int], tagsets: Iterable[Tagset]) -> Tagset | None:
    """The tagset that fits best, if it has nearly all of these tokens' tags."""
    best = _best_fit(counts, tagsets)
    outside = sum(_outside(counts, best).values())
    return best if counts and outside <= (1 - _SHARE_KNOWN) * sum(counts.values()) else None


def _outside(counts: Mapping[str, int], tagset: Tagset) -> Counter[str]:
    bare = {tag: tag.removeprefix(tagset.dropped_prefix) for tag in counts}
    return Counter({tag: count for tag, count in counts.items() if bare[tag] not in tagset.tags})


def _best_fit(counts: Mapping[str, int], tagsets: Iterable[Tagset]) -> Tagset:
    return min(tagsets, key=lambda tagset: (_outside(counts, tagset).total(), len(tagset.tags)))


def _tag_problems(corpus: Corpus, counts: Counter[str], tagsets: Sequence[Tagset]) -> Iterator[str]:
    main = corpus.tagset or _best_fit(counts, tagsets)
    stray = _outside(counts, main)
    second = _best_fit(stray, tagsets)
    junk = _outside(stray, second)
    mixed = stray - junk
    # A stray letter or two is in some tagset by chance.
    if sum(len(tag) > 1 for tag in mixed) < 2 and mixed.total() < _FREQUENT:
        junk, mixed = stray, Counter()
    if corpus.tagset is None and junk.total() > (1 - _SHARE_KNOWN) * counts.total():
        junk, mixed = _near_misses(counts), Counter()
        why = "are rare and resemble a frequent one"
    else:
        why = f"are not in {main.name}"
    if mixed:
        yield (
            f"Mixed tagsets: {mixed.total():,} of {counts.total():,} tags are {second.name}'s "
            f"and not {main.name}'s: {_listed(mixed)}. {_first_use(corpus, mixed)}"
        )
    if junk:
        yield f"Junk tags, which {why}: {_listed(junk)}. {_first_use(corpus, junk)}"
    if counts and all(tag.isdecimal() for tag in counts):
        yield f"Numbers as tags: check that {spelt('column')} is the right one."


def _near_misses(counts: Counter[str]) -> Counter[str]:
    """With no list to go by. In a tagset with hundreds of tags, only case gives a typo away."""
    frequent = {tag.casefold(): count for tag, count in reversed(counts.most_common())}
    typos_show = [
        tag for tag, count in frequent.items() if count >= _FREQUENT and len(counts) < 100
    ]
    return Counter(
        {
            tag: count
            for tag, count in counts.items()
            if frequent[tag.casefold()] > count
            or (
                count <= _RARE
                and difflib.get_close_matches(tag.casefold(), typos_show, cutoff=0.75)
            )
        }
    )


def _listed(counts: Counter[str]) -> str:
    listed = [f"{excerpt(text)} ({count:,})" for text, count in counts.most_common(_MOST_LISTED)]
    more = f" and {len(counts) - len(listed):,} more" if len(counts) > len(listed) else ""
    return ", ".join(listed) + more


def _first_use(corpus: Corpus, tags: Iterable[str]) -> str:
    wanted = set(tags)
    return next(
        f"The first is on {excerpt(word)} in sentence {number:,}."
        for number, sentence in enumerate(corpus, 1)
        for word, tag in zip(sentence.words, sentence.tags, strict=True)
        if tag in wanted
    )


def _unlabelled(corpus: Corpus) -> Iterator[str]:
    if count := sum(sentence.tags.count(corpus.no_label) for sentence in corpus):
        yield (
            f"Unlabelled tokens: {count:,} of {corpus.tokens:,}, which scores leave out. "
            + _first_use(corpus, [corpus.no_label])
        )


def _duplicates(corpus: Corpus) -> Iterator[str]:
    firsts: dict[tuple[str, ...], int] = {}
    repeats = [
        (index, first)
        for index, sentence in enumerate(corpus)
        if sentence.words and (first := firsts.setdefault(sentence.words, index)) != index
    ]
    if not repeats:
        return
    sentences = corpus.sentences
    conflicts = [pair for pair in repeats if sentences[pair[0]].tags != sentences[pair[1]].tags]
    index, first = (conflicts or repeats)[0]
    yield (
        f"Duplicates: {len(repeats):,} of {len(corpus):,} sentences repeat an earlier one, "
        f"{len(conflicts):,} of them with other tags. Sentence {index + 1:,} repeats sentence "
        f"{first + 1:,}: {excerpt(' '.join(sentences[index].words), 60)}."
    )


def _odd_lengths(corpus: Corpus) -> Iterator[str]:
    lengths = [len(sentence.words) for sentence in corpus]
    longest = max(lengths)
    if longest > _LONG_SENTENCE:
        number = lengths.index(longest) + 1
        yield (
            f"Sentence breaks may be missing: sentence {number:,} has {longest:,} tokens. In a "
            f"table, put a blank line after each sentence, or give the {spelt('sentence_column')}."
        )
    if longest == 1 and len(lengths) > 1:
        yield "Every sentence has one token. Is there a blank line after each row?"


def _damaged_words(corpus: Corpus) -> Iterator[str]:
    words = Counter(chain.from_iterable(sentence.words for sentence in corpus))
    for cause, sign in _SIGNS_OF_DAMAGE.items():
        if damaged := Counter({word: count for word, count in words.items() if sign.search(word)}):
            yield f"Words that seem to have been {cause}: {_listed(damaged)}."
