import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from posbench import Sentence, load_corpus
from posbench.stats.units import assign_units


def units_of(documents):
    return assign_units([Sentence(("word",), ("NN",), document) for document in documents])


def test_eight_documents_are_units_even_when_interleaved():
    units = units_of(list("hgfedcbahg"))
    assert (units.name, units.count) == ("document", 8)
    assert units.index.tolist() == [0, 1, 2, 3, 4, 5, 6, 7, 0, 1]


@pytest.mark.parametrize("documents", [[None] * 777, sorted("abcdefg" * 111)])
def test_fewer_documents_give_fifty_even_contiguous_blocks(documents):
    units = units_of(documents)
    assert (units.name, units.count) == ("block", 50)
    assert set(np.diff(units.index)) == {0, 1}
    assert np.ptp(np.bincount(units.index)) <= 1


def test_a_document_that_holds_nearly_all_the_text_is_cut_into_blocks():
    units = units_of(["long"] * 700 + list("abcdefg"))
    assert (units.name, units.count) == ("block", 50)
    assert np.ptp(np.bincount(units.index)) <= 1


def test_short_documents_beside_a_long_one_stay_whole():
    short = [str(number) for number in range(30)] * 7
    units = units_of(short + ["long"] * 700)
    assert units.name == "block"
    assert len(set(zip(short, units.index.tolist(), strict=False))) == 30


def test_documents_are_weighed_by_their_tokens():
    lengths = [100] * 6 + [1] * 54
    sentences = [Sentence(("a",) * n, ("DT",) * n, str(at // 6)) for at, n in enumerate(lengths)]
    assert assign_units(sentences).name == "block"


@pytest.mark.parametrize(
    ("name", "unit", "count"),
    [
        ("wsj-sample:test", "document", 40),
        ("gum-2016:news", "document", 15),
        ("nps-chat:test", "document", 12),
        ("ritter:test", "block", 50),
        ("sample:chat", "document", 10),
    ],
)
def test_the_catalog_keeps_the_units_of_stored_baselines(mirror, name, unit, count):
    units = assign_units(load_corpus(name).sentences)
    assert (units.name, units.count) == (unit, count)


@pytest.mark.parametrize("sentences", [0, 1, 50])
def test_a_short_corpus_is_cut_into_sentences(sentences):
    units = units_of(["only"] * sentences)
    assert (units.name, units.index.tolist()) == ("sentence", list(range(sentences)))


def test_each_unmarked_stretch_is_a_document():
    units = units_of([None, None, *"abcdefgh", None, None])
    assert units.index.tolist() == [0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9]


@given(st.lists(st.none() | st.sampled_from("0123456789"), max_size=120))
def test_units_are_numbered_in_order_of_appearance(documents):
    units = units_of(documents)
    assert len(units.index) == len(documents)
    assert list(dict.fromkeys(units.index.tolist())) == list(range(units.count))
