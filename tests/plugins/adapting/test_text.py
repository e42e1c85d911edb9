from itertools import chain
from urllib.parse import unquote

from hypothesis import given
from hypothesis import strategies as st

from posbench_taggers.adapting.neural import length_sorted_batches
from posbench_taggers.adapting.text import escape_tag, penn_escaped, unbroken

BREAKING = st.text(st.one_of(st.characters(), st.sampled_from(" \t\r\n\x85\u2009\u2028\u3000\x1c")))


@given(st.lists(BREAKING, min_size=1))
def test_unbroken_words_survive_a_line_of_text(words):
    line = " ".join(unbroken(words)).encode().decode()
    assert len(line.splitlines()) == 1
    assert line.split() == unbroken(words)


def test_ordinary_words_are_left_alone():
    words = ["naïve", "3/4", "_", "😀", "👩\u200d👧", "("]
    assert unbroken([*words, "a b"]) == [*words, "a_b"]


@given(st.one_of(st.text(min_size=1), st.sampled_from(["O", "_", "<PAD>", "%4F", "N/A", "PRP$"])))
def test_an_escaped_tag_is_plain_and_comes_back(tag):
    escaped = escape_tag(tag)
    assert unquote(escaped) == tag
    assert escaped != "O"
    assert not set(escaped) & set("_/< \t\n")


def test_penn_tags_need_no_escape():
    tags = ["PRP$", "-LRB-", "``", "''", "#", ",", ":"]
    assert list(map(escape_tag, tags)) == tags


def test_penn_escapes():
    assert penn_escaped(['"', "(", "a", ")", '"', "b"]) == ["``", "-LRB-", "a", "-RRB-", "''", "b"]
    assert penn_escaped(['"', "Go", "."]) == ["``", "Go", "."]
    assert penn_escaped(["Now", ".", '"']) == ["Now", ".", "''"]


@given(st.lists(st.integers(0, 30)), st.integers(1, 50))
def test_batches_hold_each_sentence_once_within_their_size(lengths, tokens):
    batches = length_sorted_batches([["a"] * length for length in lengths], tokens)
    order = list(chain.from_iterable(batches))
    assert sorted(order) == [position for position, length in enumerate(lengths) if length]
    assert [lengths[at] for at in order] == sorted(filter(None, lengths), reverse=True)
    assert all(len(batch) == 1 or len(batch) * lengths[batch[0]] <= tokens for batch in batches)
