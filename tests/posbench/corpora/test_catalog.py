from collections import Counter
from functools import cache
from itertools import combinations

import pytest

import posbench
from posbench.corpora import catalog
from posbench.corpora.load import find_file

SIZES = {
    "wsj-sample": (3_914, 94_084),
    "wsj-sample:train": (3_396, 81_793),
    "wsj-sample:test": (518, 12_291),
    "wsj-sample:paper": (1_921, 46_451),
    "conll2000": (10_948, 259_104),
    "switchboard": (5_303, 82_792),
    "brown": (57_340, 1_161_192),
    "gum-2016": (2_452, 44_079),
    "gum-2016:train": (1_880, 33_421),
    "nps-chat": (7_935, 37_081),
    "nps-chat:test": (6_185, 29_086),
    "nps-chat:dev": (7_935 - 6_185, 37_081 - 29_086),
    "ritter": (787, 15_185),
    "ritter:test": (637, 12_257),
    "ritter:dev": (150, 15_185 - 12_257),
    "ark:oct27": (1_827, 26_594),
    "ark:daily547": (547, 7_707),
    "tweebank:train": (1_639, 24_753),
    "tweebank:dev": (710, 11_759),
    "tweebank:test": (1_201, 19_095),
    "ewt:train": (12_544, 204_577),
    "ewt:dev": (2_001, 25_147),
    "ewt:test": (2_077, 25_094),
    "gum:dev": (1_575, 28_119),
    "gum:test": (1_464, 28_397),
    "genia:dev": (1_361, 36_180),
    "genia:test": (1_360, 35_639),
}


@pytest.fixture(scope="module")
def load(mirror):
    return cache(lambda name, **options: posbench.load_corpus(name, normalise=False, **options))


def documents(corpus):
    return {sentence.document for sentence in corpus}


@pytest.mark.parametrize("name", SIZES)
def test_sizes_are_the_published_ones(load, name):
    corpus = load(name)
    assert (len(corpus), corpus.tokens) == SIZES[name]
    assert corpus.catalog == name
    assert corpus.credit


@pytest.mark.parametrize(
    ("name", "document_count", "genre_count"),
    [
        ("wsj-sample", 199, 1),
        ("switchboard", 36, 1),
        ("brown", 500, 15),
        ("gum-2016", 54, 4),
        ("gum-2016:news", 15, 1),
        ("nps-chat:dev", 3, 1),
        ("nps-chat:test", 12, 1),
        ("gum", 60, 15),
        ("ewt:dev", 318, 5),
        ("genia:dev", 148, 1),
    ],
)
def test_documents_and_genres(load, name, document_count, genre_count):
    assert len(documents(load(name)) - {None}) == document_count
    assert len({sentence.genre for sentence in load(name)} - {None}) == genre_count


@pytest.mark.parametrize("name", ["conll2000", "ritter", "ark", "tweebank"])
def test_a_source_that_marks_no_documents_has_none(load, name):
    assert documents(load(name)) == {None}


@pytest.mark.parametrize(("name", "count"), [("brown", 472), ("ark", 25), ("tweebank", 17)])
def test_a_tagset_lists_exactly_its_corpus_s_tags(load, name, count):
    assert load(name).tags == load(name).tagset.tags
    assert len(load(name).tags) == count


@pytest.mark.parametrize(
    ("name", "left"),
    [
        ("wsj-sample", ""),
        ("conll2000", ""),
        ("genia:dev", ""),
        ("switchboard:penn", ""),
        ("gum-2016", "0 ? N V"),
        ("ritter", "USR HT URL RT NONE VPP TD O"),
        ("nps-chat", "GW X PRP^VBP"),
        ("ewt:dev", "ADD AFX GW NFP"),
    ],
)
def test_the_spelling_list_leaves_only_real_differences_from_penn(load, name, left):
    penn = posbench.get_tagset("penn").tags - {"(", ")"}
    assert load(name).normalised().tags - penn == set(left.split())


def test_switchboard_s_penn_split_keeps_every_turn_that_it_can(load):
    penn = posbench.get_tagset("penn").tags
    fitting = [turn.words for turn in load("switchboard").normalised() if penn >= set(turn.tags)]
    assert [turn.words for turn in load("switchboard:penn").normalised()] == fitting


def test_awkward_tokens_survive(load):
    assert sum(sentence.words.count("\xa0") for sentence in load("ark")) == 4
    assert any(". . ." in sentence.words for sentence in load("nps-chat"))
    assert len(load("nps-chat")) - len({sentence.words for sentence in load("nps-chat")}) == 1_253


def test_trees_are_read_as_nltk_reads_them(load, mirror):
    import zipfile

    from nltk import Tree

    with zipfile.ZipFile(mirror / "wsj-sample/treebank.zip") as archive:
        text = archive.read("treebank/combined/wsj_0044.mrg").decode()
    theirs = [
        [leaf for leaf in tree.pos() if leaf[1] != "-NONE-"]
        for tree in Tree.fromstring(f"(X {text})")
    ]
    ours = [each for each in load("wsj-sample") if each.document == "wsj_0044"]
    assert [list(zip(each.words, each.tags, strict=True)) for each in ours] == theirs


def test_another_column_of_a_treebank(load):
    universal = load("ewt:dev", column="upos")
    assert (universal.tagset.name, len(universal.tags)) == ("upos", 17)
    assert load("ewt:dev").tagset.name == "ontonotes"
    fifth = Counter(tag for sentence in load("gum-2016", column=5) for tag in sentence.tags)
    assert fifth["_"] == 286


def test_who_made_the_labels(load):
    labels = [load(name).labels for name in ("conll2000", "sample", "ritter")]
    assert labels == ["machine-assigned", "model-labelled", "gold"]


def test_the_clusters_are_a_file(mirror, tmp_path):
    assert find_file("ark-clusters", tmp_path).read_bytes().count(b"\n") == 111_844
    with pytest.raises(posbench.InputError, match="not a corpus"):
        posbench.load_corpus("ark-clusters")


def test_overlaps_agree_with_the_documents_themselves(load):
    names = [
        name for name in catalog.references() if name.startswith(("gum", "wsj", "nps", "sample"))
    ]
    for a, b in combinations(names, 2):
        assert catalog.overlaps(a, b) == bool(documents(load(a)) & documents(load(b))), (a, b)
    shared = [
        documents(load(f"gum:{split}")) & documents(load("gum-2016")) for split in ("dev", "test")
    ]
    assert list(map(len, shared)) == [6, 7]


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("wsj-sample", "wsj-sample:test", True),
        ("wsj-sample:train", "wsj-sample:test", False),
        ("wsj-sample:paper", "wsj-sample:train", True),
        ("wsj-sample:all", "wsj-sample:paper", True),
        ("gum", "gum-2016", True),
        ("gum:train", "gum-2016:news", True),
        ("gum:train", "gum:train", True),
        ("gum:train", "gum:dev", False),
        ("gum:train", "gum:test", False),
        ("gum:train", "gum", False),
        ("tweebank:test", "ark", True),
        ("conll2000", "wsj-sample", False),
        ("notes.txt", "notes.txt", False),
        ("ewt:dve", "ewt:test", True),
    ],
)
def test_overlaps(a, b, expected):
    assert catalog.overlaps(a, b) is catalog.overlaps(b, a) is expected


def test_a_split_that_is_known_only_for_overlaps_cannot_be_loaded(mirror):
    assert not catalog.is_at_hand("gum:train")
    with pytest.raises(posbench.InputError, match="no split 'train'"):
        posbench.load_corpus("gum:train")


def test_the_sample_needs_no_download(monkeypatch, tmp_path):
    monkeypatch.setenv("POSBENCH_MIRROR", str(tmp_path))
    splits = [
        posbench.load_corpus(f"sample:{split}") for split in catalog.entries()["sample"].splits
    ]
    assert catalog.is_at_hand("sample:news")
    assert sum(split.tokens for split in splits) == posbench.load_corpus("sample").tokens
    assert [split.tagset.name for split in splits] == ["penn"] * 4 + ["ritter"]
    assert [split.sentences[0].genre for split in splits] == [
        "news",
        "news",
        "web",
        "chat",
        "tweets",
    ]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("wsj-smple:test", "Did you mean 'wsj-sample:test'"),
        ("ewt:tset", "Did you mean 'test'"),
        ("brown:train", "It has no splits"),
    ],
)
def test_a_misspelt_name(name, message):
    with pytest.raises(posbench.InputError, match=message):
        posbench.load_corpus(name)
