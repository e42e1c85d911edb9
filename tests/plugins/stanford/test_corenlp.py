"""The real CoreNLP, from Maven Central."""

import os
import shutil
import signal
import subprocess
import zipfile
from contextlib import ExitStack, closing
from dataclasses import replace

import psutil
import pytest

import posbench
from posbench_taggers.stanford import corenlp

pytestmark = pytest.mark.heavy
SENTENCE = ["The", "dog", "(", "a", "pug", ")", "said", '"', "hello", '"', "."]
TAGS = ["DT", "NN", "-LRB-", "DT", "NN", "-RRB-", "VBD", "``", "UH", "''", "."]


@pytest.fixture(scope="module", autouse=True)
def home():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("CORENLP_HOME", raising=False)
        yield corenlp.fetch()


@pytest.fixture
def create():
    with ExitStack() as cleanup:
        yield lambda use, **options: cleanup.enter_context(
            closing(posbench.create_tagger(use, **options))
        )
    assert not psutil.Process().children()


def jvm():
    [process] = [child for child in psutil.Process().children() if child.name() == "java"]
    return process


def test_training_learns(create):
    tagger, news = create("stanford"), posbench.load_corpus("sample:news")
    tagger.fit([posbench.load_corpus("sample:train")])
    pairs = zip(tagger.tag(news.words), news, strict=True)
    correct = sum(a == b for row, gold in pairs for a, b in zip(row, gold.tags, strict=True))
    assert correct / news.tokens > 0.82


def test_tags_that_penn_closes_stay_open_in_other_tagsets_and_odd_tags_survive(create):
    sentences = [
        posbench.Sentence(("see", f"#topic{number}", "naïve", "x"), ("V", "#", "A/B_C", "O"))
        for number in range(30)
    ]
    tagger = create("stanford")
    tagger.fit([posbench.Corpus("tweets", tuple(sentences), posbench.get_tagset("ark"))])
    assert tagger.tag([["see", "#topical", "naïve", "x"]]) == [["V", "#", "A/B_C", "O"]]


def test_the_pretrained_tagger_equals_corenlps_own_command(create, home, tmp_path):
    sentences = [words for words in posbench.load_corpus("sample:web").words if '"' not in words]
    text = tmp_path / "text.txt"
    text.write_text("".join(" ".join(words) + "\n" for words in sentences), encoding="utf-8")
    main = ["java", "-cp", f"{home}/*", "edu.stanford.nlp.tagger.maxent.MaxentTagger"]
    flags = ["-model", corenlp.TAGGER_MODEL, "-tokenize", "false", "-sentenceDelimiter", "newline"]
    output = subprocess.check_output([*main, *flags, "-textFile", text], encoding="utf-8")
    expected = [[pair.rpartition("_")[2] for pair in line.split()] for line in output.splitlines()]
    assert create("stanford", pretrained=True).tag(sentences) == expected


@pytest.mark.parametrize(
    ("use", "options"), [("stanford", {"pretrained": True}), ("stanford-pcfg", {})]
)
def test_one_jvm_serves_every_call_and_gets_the_spelling_it_knows(
    create, monkeypatch, use, options
):
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    tagger = create(use, **options)
    tagger.fit([])
    assert tagger.tag([[], SENTENCE, []]) == [[], TAGS, []]
    first = jvm()
    assert "-XX:ActiveProcessorCount=1" in first.cmdline()
    # Read as ASCII, the word would not be known.
    [row] = tagger.tag([["It", "costs", "£", "5", ".$.", "*NL*", "a\u2028b"]])
    assert (row[:4], len(row)) == (["PRP", "VBZ", "$", "CD"], 7)
    assert jvm() == first
    assert "conll2000" in tagger.traits(tagger.options).trained_on


def test_a_sentence_over_the_parsers_limit_is_tagged_in_pieces(create):
    assert create("stanford-pcfg", max_length=12).tag([SENTENCE * 3]) == [TAGS * 3]


def test_corenlp_home_and_a_model_path(create, home, tmp_path, monkeypatch):
    (folder := tmp_path / "my corenlp, 4.5").mkdir()
    shutil.copy(home / "stanford-corenlp-4.5.10.jar", folder)
    with zipfile.ZipFile(home / "stanford-corenlp-4.5.10-models.jar") as models:
        model = models.extract(corenlp.TAGGER_MODEL, folder)
    monkeypatch.setenv("CORENLP_HOME", str(folder))
    with pytest.raises(posbench.InputError, match="English model is in no jar"):
        create("stanford", pretrained=True)
    tagger = create("stanford", model=model, tagset="penn", trained_on="ewt")
    assert tagger.tag([SENTENCE[:7]]) == [TAGS[:7]]
    assert replace(tagger.traits(tagger.options), depends_on=()) == posbench.Traits(
        trainable=False,
        saves=True,
        tagset="penn",
        trained_on=("ewt",),
        cacheable=True,
        public=("ewt",),
        runs=["a CoreNLP model, which is serialised Java objects"],
    )


def test_a_killed_or_stopped_jvm_fails_with_the_cause_and_the_next_call_starts_afresh(create):
    tagger = create("stanford", pretrained=True, patience=3)
    for blow, cause in ((signal.SIGKILL, "killed by signal 9"), (signal.SIGSTOP, "hung")):
        assert tagger.tag([SENTENCE]) == [TAGS]
        os.kill(pid := jvm().pid, blow)
        # Until the signal has reached every thread, the JVM can still answer.
        os.waitid(os.P_PID, pid, os.WEXITED | os.WSTOPPED | os.WNOWAIT)
        with pytest.raises(posbench.TaggerError, match=cause):
            tagger.tag([SENTENCE])
        assert not psutil.Process().children()


@pytest.mark.parametrize(
    ("use", "options", "cause"),
    [
        ("stanford-pcfg", {"java_options": ["-Xmx16m"]}, "OutOfMemoryError"),
        ("stanford", {"model": __file__}, "exited with status 1.*No such trained tagger"),
        ("stanford", {"pretrained": True, "java_options": ["--show-version"]}, "CoreNLP printed"),
    ],
)
def test_a_jvm_that_dies_or_prints_junk_fails_with_the_cause(create, use, options, cause):
    with pytest.raises(posbench.TaggerError, match=cause):
        create(use, **options).tag([SENTENCE])
    assert not psutil.Process().children()
