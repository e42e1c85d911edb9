from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import posbench
from posbench_taggers.crf import templates
from posbench_taggers.crf.features import Extractor
from posbench_taggers.crf.lexicon import read_clusters, tag_dictionary
from posbench_taggers.crf.options import FeatureOptions

words = st.text("aB1-^$\0 😀İ\ud800", max_size=6)
texts = st.lists(st.lists(words, max_size=5), max_size=5)


def described(properties, count):
    """For each word, a Counter of (name, value, reach)."""
    found = [Counter() for _ in range(count)]
    for name, values, reach, owners, places, _ in properties:
        values = list(values)
        values = values if places is None else [values[place] for place in places]
        for owner, value in zip(range(count) if owners is None else owners, values, strict=True):
            found[owner][name, value, reach] += 1
    return found


def named_features(sentences, template):
    """Each token's features, found one word at a time."""
    for sentence in sentences:
        for position in range(len(sentence)):
            features = Counter(bias=1)
            for offset in range(-2, 3):
                if not 0 <= position + offset < len(sentence):
                    features[offset, "boundary"] = 1
                    continue
                [own] = described(templates.TEMPLATES[template]([sentence[position + offset]]), 1)
                features.update({(offset, p): n for p, n in own.items() if p[2] >= abs(offset)})
            yield features


@given(texts, texts, st.sampled_from(["rich", "paper"]))
def test_tokens_share_a_column_exactly_when_they_share_a_feature(train, test, template):
    train = [["a"], *train] * 2
    extractor, seen = Extractor.fit(FeatureOptions(features=template), train)
    products = (extractor.encode(test).matrix() @ seen.matrix().T).toarray().tolist()
    known = list(named_features(train, template))
    assert products == [
        [sum(count * other[feature] for feature, count in token.items()) for other in known]
        for token in named_features(test, template)
    ]


@given(st.lists(words, max_size=6))
def test_ngrams_are_the_runs_of_two_to_four_characters(given_words):
    found = described(templates.paper(given_words), len(given_words))
    for word, properties in zip(given_words, found, strict=True):
        marked = f"^{word.lower()}$"
        runs = [marked[at : at + n] for n in (2, 3, 4) for at in range(len(marked) - n + 1)]
        assert {p[1]: n for p, n in properties.items() if p[0] == "ngram"} == Counter(runs)


def test_the_paper_keeps_the_thousand_ngrams_that_most_tokens_have():
    rare = [chr(0x4E00 + number) * 2 for number in range(600)]
    extractor, _ = Extractor.fit(FeatureOptions(features="paper"), [[*rare, "zz", "zz"]])
    ngrams = extractor.vocabularies["ngram"].numbers
    assert len(ngrams) == 1000
    assert set(list(ngrams)[:6]) == {"^z", "zz", "z$", "^zz", "zz$", "^zz$"}


@pytest.mark.parametrize(
    ("word", "shape"),
    [("Covid-19", "Xx-9"), ("Москва", "Xx"), ("東京", "x"), ("٣٤", "9"), ("...", "."), ("", "")],
)
def test_shapes(word, shape):
    shapes, places = templates.word_shapes(["x", word, "x"])
    assert [shapes[place] for place in places] == ["x", shape, "x"]


@given(st.lists(words, max_size=6))
def test_affixes_are_the_ends_of_words_that_are_long_enough(given_words):
    found = described(templates.rich(given_words), len(given_words))
    for word, properties in zip(map(str.lower, given_words), found, strict=True):
        suffixes = {f"suffix{size}": word[-size:] for size in range(1, min(len(word), 5) + 1)}
        prefixes = {f"prefix{size}": word[:size] for size in range(1, min(len(word), 3) + 1)}
        assert {p[0]: p[1] for p in properties if "fix" in p[0]} == suffixes | prefixes


def test_clusters_are_read_as_editors_save_them(tmp_path):
    path = tmp_path / "paths"
    path.write_bytes("\ufeff01\tthe\t9\r\n\r\n110\ta\u2028b\t2\r\n111\tno count".encode())
    assert read_clusters(path) == {"the": "01", "a\u2028b": "110", "no count": "111"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"01\ta\t1\nthe\t01\n", r"paths:2: expected a bit path"),
        (b"\n", "no clusters"),
        (b"\xff", "UTF-8"),
    ],
)
def test_a_bad_cluster_file_is_refused_with_the_cause(tmp_path, content, message):
    (tmp_path / "paths").write_bytes(content)
    with pytest.raises(posbench.InputError, match=message):
        read_clusters(tmp_path / "paths")


def test_the_dictionary_has_each_words_three_commonest_tags_or_classes():
    tags = ("NN",) * 4 + ("VB",) * 3 + ("VBP",) * 2 + ("JJ", "_")
    sentence = posbench.Sentence(("Run", *["run"] * 10), tags)
    corpus = posbench.Corpus("c", (sentence,), posbench.get_tagset("penn"))
    assert tag_dictionary(corpus, False) == {"run": ["NN", "VB", "VBP"]}
    assert tag_dictionary(corpus, True) == {"run": ["verb", "noun", "adjective"]}


def test_rich_relates_a_rare_shape_to_common_ones():
    _, found, _ = described(templates.rich(["Up", "10-aB", "x.y"]), 3)
    assert {p[1] for p in found if p[0] == "shape pair"} == {"^9", "9-", "-x", "xX", "X$"}
