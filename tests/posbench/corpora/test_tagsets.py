import pytest
from hypothesis import given
from hypothesis import strategies as st

import posbench
from posbench.corpora.tagsets import built_in_tagsets

DIALECTS = [tagset for tagset in built_in_tagsets().values() if tagset.family == "penn"]
PENN_TAGS = sorted(set().union(*(dialect.tags for dialect in DIALECTS)))
each_dialect = pytest.mark.parametrize("dialect", DIALECTS, ids=lambda dialect: dialect.name)


def normalise(tagset, words, tags):
    words = tagset.normalise_words(words)
    return words, tagset.normalise_tags(words, tags)


@each_dialect
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("-LRB- -LRB-", "( -LRB-"),
        (") )", ") -RRB-"),
        ("-LCB- (", "{ -LRB-"),
        ("`` ``", '" ``'),
        ("'' '", "\" ''"),
        (r"3\/4 CD", "3/4 CD"),
        ("teh ^DT", "teh DT"),
        ("'s BES", "'s VBZ"),
        ("'s ^HVS", "'s VBZ"),
        ("went VVD", "went VBD"),
        ("that IN/that", "that IN"),
        ("! SENT", "! ."),
        ("- HYPH", "- :"),
        ("To IN", "To TO"),
        ("into IN", "into IN"),
        ("to RB", "to RB"),
        ("@me USR", "@me USR"),
        ("to _", "to _"),
    ],
)
def test_every_dialect_has_the_same_list(dialect, before, after):
    word, tag = before.split()
    assert normalise(dialect, [word], [tag]) == tuple((part,) for part in after.split())


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["to", "-LRB-", "``", "`"])
            | st.text("\\/*a`'", min_size=1, max_size=5),
            st.builds(str.__add__, st.sampled_from(["", "^", "^^"]), st.sampled_from(PENN_TAGS)),
        ),
        min_size=1,
    )
)
def test_normalising_twice_changes_nothing_more(tokens):
    penn = posbench.get_tagset("penn")
    once = normalise(penn, *zip(*tokens, strict=True))
    assert normalise(penn, *once) == once


@pytest.mark.parametrize("tagset", built_in_tagsets().values(), ids=built_in_tagsets())
def test_every_tagset_maps_onto_all_the_coarse_classes(tagset):
    assert {tagset.coarse(tag) for tag in tagset.tags} == posbench.get_tagset("coarse").tags


@pytest.mark.parametrize(
    ("name", "tag", "word_class"),
    [
        ("penn", "EX", "determiner"),
        ("penn", "RP", "preposition"),
        ("penn", "#", "punctuation"),
        ("penn", "POS", "other"),
        ("treetagger", "NP", "noun"),
        ("ritter", "URL", "other"),
        ("brown", "PP$", "pronoun"),
        ("brown", "NN$-TL", "noun"),
        ("brown", "FW-NN", "other"),
        ("ark", "^", "noun"),
        ("upos", "AUX", "verb"),
    ],
)
def test_coarse_classes(name, tag, word_class):
    assert posbench.get_tagset(name).coarse(tag) == word_class
