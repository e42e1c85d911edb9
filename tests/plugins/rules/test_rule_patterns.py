import re
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from posbench_taggers.rules.batch import Batch
from posbench_taggers.rules.lexicon import Lexicon
from posbench_taggers.rules.notation import read_tokens
from posbench_taggers.rules.pack import standard_parser
from posbench_taggers.rules.parser import literal, shape
from posbench_taggers.rules.patterns import entries, fold

LEXICON = Lexicon(
    {"walk": ("NN", "VB"), "run": ("VB",), "stop": ("VB",), "try": ("VB",), "the": ("DT",)},
    concepts=entries(("home sales", "GDP")),
    names=entries(("de gaulle",)),
)


def matched(pattern, *sentences):
    rows = [read_tokens(sentence) for sentence in sentences]
    words, tags = ([[token[n] for token in row] for row in rows] for n in (0, 1))
    batch = Batch(words, LEXICON, tags)
    found = batch.positions(batch.find(standard_parser().pattern(pattern)))
    return " ".join(words[sentence][token] for sentence, token in found)


PHRASES = "all/PDT the/DT big/JJ dogs/NNS saw/VBD Ann/NNP 's/POS cat/NN food/NN it/PRP"


@pytest.mark.parametrize(
    ("pattern", "sentence", "expected"),
    [
        ("the", "The/DT other/JJ", "The"),
        ("n't", "n’t/RB", "n’t"),
        ("NN*", "a/NN b/NNS c/VB", "a b"),
        ("un*|*ing", "undo/VB going/VBG go/VB", "undo going"),
        ("a|b&!NN|JJ", "a/NN a/VB b/JJ c/VB", "a"),
        ('"&"|"a""b"|"*"', '&/CC a"b/NN */SYM x/NN', '& a"b *'),
        ("tag=,|.", ",/NN x/, y/.", "x y"),
        ("can=VB", "walk/NN the/DT Run/NN", "walk Run"),
        ("usually=VB|DT", "walk/NN the/DT run/NN", "the run"),
        ("stem=VB", "runs/NN stopped/NN tries/NN run/NN thes/NN", "runs stopped tries"),
        ("Unknown", "walk/NN zorp/NN", "zorp"),
        ("Concept", "home/NN Home/NN sales/NNS gdp/NN sales/NNS", "Home sales gdp"),
        ("Entity", "The/DT de/FW Gaulle/NN Big/JJ ibm/NNP I/PRP", "de Gaulle Big ibm"),
        ("Head", PHRASES, "dogs food it"),
        ("PhraseStart", PHRASES, "all Ann it"),
        ("NounPhrase <Any>", PHRASES, "saw it"),
        ("Start NounPhrase <Verb> NounPhrase NounPhrase End", PHRASES, "saw"),
        ("Verbless", "a/DT run/VB", "a run"),
        ("Verbless", "a/DT runs/VBZ b/DT", ""),
        ("First", '"/`` Hi/UH you/PRP', "Hi"),
        ("Last", "hi/UH you/PRP !/.", "you"),
        ("a Any{2} <Any>", "a/X b/X c/X d/X e/X", "d"),
    ],
)
def test_conditions(pattern, sentence, expected):
    assert matched(pattern, sentence) == expected


def test_nothing_is_read_across_sentences():
    for pattern in ("a <b>", "a !c <b>", "a ... <b>", "<a> !c{0,} b", "a End <b>", "Concept"):
        assert matched(pattern, "home/X a/X", "", "b/X home/X", "sales/X") == ""


# Each of our elements beside its meaning as a regular expression over one letter per token.
INNER = {"A": "A", "B|C": "[BC]", "!A": "[BC]", "Any": "[ABC]", "Pair": "(?:AB|C)"}
REPEATS = ["", "?", "{2}", "{1,3}", "{0,}", "{2,}"]
ELEMENTS = [
    (ours + repeat, theirs + repeat)
    for (ours, theirs), repeat in product(INNER.items(), REPEATS)
    if not (ours == "Pair" and repeat.endswith(",}"))
] + [("...", "[ABC]*")]
sides = st.lists(st.sampled_from(ELEMENTS), max_size=3)
edges = st.sampled_from([None, "edge", "not B"])


@settings(max_examples=300)
@given(edges, sides, sides, edges, st.lists(st.text("ABC", max_size=12), max_size=4))
def test_matching_agrees_with_regular_expressions(start, left, right, end, sentences):
    # At the outer end of a pattern, a negation also accepts the edge of the sentence.
    starts = {"edge": ("Start", "^"), "not B": ("!B", "(?:^|[AC])")}
    ends = {"edge": ("End", "$"), "not B": ("!B", "(?:$|[AC])")}
    left = [starts[start], *left] if start else [("Start ...", ""), *left]
    right = [*right, ends[end]] if end else [*right, ("... End", "")]
    parser = standard_parser()
    parser.define("Pair", parser.definition(["A B", "C"]))
    test = parser.pattern(" ".join(ours for ours, _ in [*left, ("<A|B>", ""), *right]))
    before, after = ("".join(theirs for _, theirs in side) for side in (left, right))
    expected = [
        (number, token)
        for number, text in enumerate(sentences)
        for token, tag in enumerate(text)
        if tag in "AB"
        and re.search(f"{before}$", text[:token])
        and re.match(after, text[token + 1 :])
    ]
    batch = Batch(sentences, Lexicon(), sentences)
    assert batch.positions(batch.find(test)) == expected


@given(st.text('aA.*"|&!<>{}?= ,', min_size=1, max_size=4), st.sampled_from(["word", "tag"]))
def test_any_word_or_tag_can_be_written(text, field):
    text = fold(text) if field == "word" else text
    row = [[text, "other"]]
    batch = Batch(row, Lexicon(), row)
    test = standard_parser().pattern(f"<{literal(field, text)}> Any")
    assert batch.positions(batch.find(test)) == [(0, 0)]


def test_a_shape_is_the_whole_word_and_never_backtracks():
    fits = shape("(a+)+|b").fits
    assert fits("aaa") and fits("b")
    assert not any(map(fits, ["ab", "b\n", "\ud800", "a" * 100_000 + "!"]))
