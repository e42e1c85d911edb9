import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import posbench
import posbench_taggers.crf
from posbench.core.registry import installed
from posbench.taggers.create import Factory
from posbench.testing import check_tagger
from posbench_taggers.crf import taggers
from posbench_taggers.crf.morphology import lexicon_of, properties
from posbench_taggers.crf.targets import readings


def corpus(text, tagset=None, name="text"):
    rows = [[token.rsplit("/", 1) for token in line.split()] for line in text.split(";")]
    sentences = tuple(posbench.Sentence(*zip(*row, strict=True)) for row in rows)
    return posbench.Corpus(name, sentences, tagset and posbench.get_tagset(tagset))


def fitted(use, *corpora, **options):
    tagger = posbench.create_tagger(use, **options)
    tagger.fit(corpora)
    return tagger


def accuracy(tagger, test):
    rows = zip(tagger.tag(test.words), test, strict=True)
    return sum(np.sum(np.array(tags) == sentence.tags) for tags, sentence in rows) / test.tokens


@pytest.fixture(scope="module")
def train():
    return posbench.load_corpus("sample:train")


@pytest.fixture(scope="module")
def news():
    return posbench.load_corpus("sample:news")


@pytest.fixture(scope="module")
def crf(train):
    return fitted("crf", train)


@pytest.mark.parametrize("features", ["rich", "paper"])
def test_it_is_as_accurate_as_crfsuite(train, news, features):
    peer = accuracy(fitted("crfsuite", train, features=features, iterations=30), news)
    assert peer > 0.75
    assert accuracy(fitted("crf", train, features=features), news) > peer - 0.01


def test_transitions_carry_a_tag_beyond_the_window():
    tagger = fitted("crf", *[corpus("a/A" + " x/A" * 6 + "; b/B" + " x/B" * 6)] * 20)
    assert tagger.tag([["a", *"xxxxxx"], ["b", *"xxxxxx"]]) == [["A"] * 7, ["B"] * 7]


def test_a_fixed_tag_changes_its_neighbours():
    tagger = fitted("crf", corpus("x/A y/B; x/C y/D"))
    for first, second in ("AB", "CD"):
        allowed = [[frozenset([first, "never seen"]), None]]
        assert tagger.annotate([["x", "y"]], allowed).tags == [[first, second]]


def test_a_tag_that_was_never_seen_can_still_be_required(crf):
    allowed = [[None, frozenset(["USR"]), frozenset()]]
    assert crf.annotate([["The", "man", "."]], allowed).tags == [["DT", "USR", "."]]


def test_batches_do_not_change_the_tags(crf, news, monkeypatch):
    sentences = [[], *news.words, []] * 3
    allowed = [[frozenset(["FW"]) if w == "the" else None for w in words] for words in sentences]
    alone = [crf.annotate([s], [a]).tags[0] for s, a in zip(sentences, allowed, strict=True)]
    assert crf.annotate(sentences, allowed).tags == alone
    monkeypatch.setattr(taggers, "_SCORES_AT_ONCE", 4000)
    assert crf.annotate(sentences, allowed).tags == alone


def test_the_seed_matters(crf, train, news):
    assert fitted("crf", train, seed=-1).tag(news.words) != crf.tag(news.words)


@pytest.mark.parametrize("count", [1, 300])
def test_any_number_of_tags(count):
    text = corpus(";".join(f"{chr(0x4E00 + n)}/T{n}" for n in range(count)))
    assert accuracy(fitted("crf", text), text) == 1


@pytest.mark.parametrize("use", ["crf", "crfsuite"])
@pytest.mark.parametrize("lexicon", ["clusters", "dictionary"])
def test_a_lexicon_tags_unseen_words_also_after_reloading(tmp_path, use, lexicon):
    (tmp_path / "paths").write_text("0\tq\n0\tr\n0\ts\n1\tt\n1\tu\n1\tv\n")
    given = {"clusters": tmp_path / "paths", "dictionary": corpus("q/x r/x s/x t/y u/y v/y")}
    tagger = fitted(use, corpus("q/N; r/N; t/V; u/V"), **{lexicon: given[lexicon]})
    posbench.save_model(tagger, tmp_path / "model")
    (tmp_path / "paths").unlink()
    assert posbench.load_model(tmp_path / "model").tag([["S"], ["v"]]) == [["N"], ["V"]]


@pytest.mark.parametrize(
    ("change", "message"), [({"format": 99}, "another version"), ({"dictionary": {}}, "not match")]
)
def test_a_model_that_does_not_fit_this_code_is_refused(tmp_path, train, change, message):
    tagger = fitted("crf", train, dictionary="sample:web")
    tagger.save(tmp_path)
    features = tmp_path / "features.json"
    features.write_text(json.dumps(json.loads(features.read_text()) | change))
    with pytest.raises(posbench.InputError, match=message):
        tagger.load(tmp_path)


@pytest.mark.parametrize("use", ["crf", "crfsuite", "joint"])
def test_no_labels_is_an_input_error(use):
    with pytest.raises(posbench.InputError, match="no labelled token"):
        fitted(use, corpus("a/_"))


PENN = corpus("I/PRP see/VBP cats/NNS; I/PRP saw/VBD it/PRP; a/DT dog/NN; a/DT cat/NN", "penn")


def test_joint_refines_foreign_tags_into_the_first_tagset():
    foreign = corpus("I/PRON see/VERB kats/NOUN; I/PRON see/VERB zork/DET", "upos")
    tagger = fitted("joint", *[PENN] * 5, foreign)
    assert tagger.tag(foreign.words) == [["PRP", "VBP", "NNS"], ["PRP", "VBP", "DT"]]


def test_joint_is_crf_when_there_is_one_tagset(crf, train, news):
    assert fitted("joint", train).tag(news.words) == crf.tag(news.words)


def test_joint_emits_a_new_tag_only_when_asked():
    tweets, words = corpus("@ann/@ saw/V it/O; @bob/@ saw/V it/O", "ark"), [["@cy", "saw", "it"]]
    assert set(fitted("joint", PENN, tweets).tag(words)[0]) <= PENN.tags
    assert fitted("joint", PENN, tweets, new_tags=["USR"]).tag(words) == [["USR", "VBD", "PRP"]]


def test_weights_settle_a_disagreement_between_corpora():
    corpora = corpus("x/A", name="A"), corpus("x/B", name="B")
    for name in "AB":
        assert fitted("joint", *corpora, weights={name: 3}).tag([["x"]]) == [[name]]
    with pytest.raises(
        posbench.InputError, match=r"'a' is not a training corpus\. Did you mean 'A'"
    ):
        fitted("joint", *corpora, weights={"a": 3})


@pytest.mark.parametrize(
    ("label", "source", "emitted", "expected"),
    [
        ("NN", "ontonotes", "penn", "NN"),
        (",", "ontonotes", "penn", ", :"),
        ("ADD", "ontonotes", "penn", "NN NNP"),
        ("U", "ark", "ritter", "URL"),
        ("NNS-TL-HL", "brown", "penn", "NNP NNPS"),
        ("*", "brown", "penn", "RB"),
        ("NN$", "brown", "penn", "NN NNP NNPS NNS"),
        ("NNS", "penn", "upos", "NOUN PROPN"),
        ("junk", "ark", "upos", None),
    ],
)
def test_what_a_foreign_tag_stands_for(label, source, emitted, expected):
    source, emitted = posbench.get_tagset(source), posbench.get_tagset(emitted)
    found = set(readings(label, source, emitted, emitted.tags))
    assert found == (set(expected.split()) if expected else emitted.tags)


COMPILE = """
import os
os.access = lambda path, mode, real=os.access: real(path, mode) and mode != os.W_OK
from posbench_taggers.crf import kernel, model, ragged
import numpy
assert kernel.__file__.startswith(os.getcwd())
sums = model._row_sums(ragged.ragged([[0, 1]]), numpy.ones((2, 1), numpy.float32))
print(sums[0, 0], sum(kernel.sum_rows.stats.cache_hits.values()))
"""


def test_a_read_only_package_is_compiled_into_the_cache_by_two_processes_at_once(tmp_path):
    """Permissions do not stop root, so `os.access` says that the copy is read-only."""
    source = Path(posbench_taggers.crf.__file__).parent
    copy = tmp_path / "posbench_taggers"
    shutil.copytree(source, copy / "crf", ignore=shutil.ignore_patterns("__pycache__"))
    (copy / "__init__.py").touch()
    env = {**os.environ, "POSBENCH_CACHE": str(tmp_path / "cache"), "NUMBA_CACHE_DIR": ""}

    def start():
        command = [sys.executable, "-c", COMPILE]
        return subprocess.Popen(command, cwd=tmp_path, env=env, stdout=subprocess.PIPE, text=True)

    assert [process.communicate()[0][:3] for process in (start(), start())] == ["2.0", "2.0"]
    assert start().communicate()[0] == "2.0 1\n"
    assert list((tmp_path / "cache").rglob("*.nbc"))
    assert not list(copy.rglob("*.nbc"))


def test_on_real_text_it_beats_crfsuites_perceptron(mirror):
    train, test = map(posbench.load_corpus, ["wsj-sample:paper", "wsj-sample:test"])
    peer = fitted("crfsuite", train, algorithm="perceptron")
    assert accuracy(fitted("crf", train), test) > accuracy(peer, test) > 0.94


def test_the_contract_holds_with_morphology_and_a_schedule_of_one_s_own():
    check_tagger("crf", morphology=True, epochs=3, rate=0.3, dropout=0.1)


def test_a_rare_word_shows_the_class_of_a_relative_and_never_its_own():
    words = ["walked", "walker", "walkers", *["the"] * 5]
    lexicon = lexicon_of(words, ["V", "N", "A", *["D"] * 5])
    found = {each.name: each for each in properties(["walked", "walkering", "The", "zoo"], lexicon)}
    assert list(found["classes"].values) == ["", "", "D", ""]
    assert list(found["stem and ending"].values) == ["N d", "N ing", ""]


@pytest.mark.parametrize("use", ["crf", "two-step"])
def test_layers_are_learnt_together_saved_and_held_to_hints(treebank, tmp_path, use):
    layers = ("upos", "xpos", "feats")
    train, dev = (
        posbench.load_corpus(treebank("Tamil", each), layers=layers) for each in ("train", "dev")
    )
    tagger = Factory(installed(), layers=layers).create(use, {})
    tagger.fit([train])
    tagging = tagger.annotate(dev.words)
    for name, least in zip(layers, (0.85, 0.8, 0.8), strict=True):
        rows = zip(dev.on(name), tagging.layers.get(name, tagging).tags, strict=True)
        right = sum(
            a == b for sentence, tags in rows for a, b in zip(sentence.tags, tags, strict=True)
        )
        assert right / dev.tokens > least
    posbench.save_model(tagger, tmp_path / "model")
    assert posbench.load_model(tmp_path / "model").annotate(dev.words) == tagging
    hinted = tagger.annotate([dev.words[0][:1], []], [[frozenset({"PUNCT"})], []])
    assert hinted.tags == [["PUNCT"], []]
    assert hinted.layers["xpos"].tags[0][0].startswith("Z")
