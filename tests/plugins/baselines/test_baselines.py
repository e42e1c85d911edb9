import json
import random
import shutil

import pytest
from nltk.tag import BrillTaggerTrainer, PerceptronTagger, brill
from nltk.tag.tnt import TnT

import posbench
from posbench_taggers.adapting.text import penn_quoted
from posbench_taggers.baselines.most_frequent import Lookup
from posbench_taggers.baselines.perceptron import PretrainedPerceptron

PACKAGE = "averaged_perceptron_tagger_eng"


@pytest.fixture(scope="module")
def train():
    return posbench.load_corpus("sample:train")


@pytest.fixture(scope="module")
def tagged(train):
    return [list(zip(sentence.words, sentence.tags, strict=True)) for sentence in train]


@pytest.fixture(scope="module")
def words():
    return posbench.load_corpus("sample:web").words


@pytest.fixture(scope="module")
def perceptron(tagged):
    tagger = PerceptronTagger(load=False)
    random.seed(3)
    tagger.train(tagged, nr_iter=2)
    return tagger


def tags(nltk_tagger, sentences):
    return [[tag for _, tag in nltk_tagger.tag(words)] for words in sentences]


def reloaded(use, train, folder, **options):
    tagger = posbench.create_tagger(use, **options)
    tagger.fit([train])
    posbench.save_model(tagger, folder / "model")
    return posbench.load_model(folder / "model")


def test_most_frequent_gives_unknown_words_the_tag_of_most_distinct_words(tmp_path):
    tokens = [("the", "DT")] * 5 + [("run", "NN"), ("run", "VB"), ("run", "VB"), ("cat", "NN")]
    train = posbench.Corpus("c", (posbench.Sentence(*zip(*tokens, strict=True)),))
    tagger = reloaded("most-frequent", train, tmp_path)
    assert tagger.tag([["the", "run", "fun"]]) == [["DT", "VB", "NN"]]


def test_the_perceptron_is_nltks_own_and_leaves_the_global_generator_alone(
    train, words, perceptron, tmp_path
):
    before = random.getstate()
    tagger = reloaded("nltk-perceptron", train, tmp_path, seed=3, epochs=2)
    assert random.getstate() == before
    assert tagger.tag(words) == tags(perceptron, words)


def test_tnt_rebuilt_from_counts_is_tnt_trained_on_the_text(train, tagged, words, tmp_path):
    direct = TnT(C=True)
    direct.train(tagged)
    assert reloaded("nltk-tnt", train, tmp_path).tag(words) == tags(direct, words)


def test_brill_keeps_the_rules_that_nltk_learnt(train, tagged, words, tmp_path):
    initial = Lookup.learn(tagged, endings=True)
    direct = BrillTaggerTrainer(initial, brill.brill24(), deterministic=True).train(tagged)
    sentences = words + train.words
    found = reloaded("nltk-brill", train, tmp_path).tag(sentences)
    assert found == tags(direct, sentences) != tags(initial, sentences)


def test_a_model_of_another_format_is_refused(tmp_path):
    (tmp_path / "model.json").write_text('{"format": 99}')
    with pytest.raises(posbench.InputError, match="a newer posbench"):
        posbench.create_tagger("most-frequent").load(tmp_path)


@pytest.fixture
def taggers_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("posbench.helpers.nltk_folders", lambda: [tmp_path])
    (tmp_path / "taggers").mkdir()
    return tmp_path / "taggers"


@pytest.mark.parametrize("zipped", [False, True])
def test_the_pretrained_tagger_reads_nltks_files(taggers_folder, perceptron, words, zipped):
    (folder := taggers_folder / PACKAGE).mkdir()
    for name, part in zip(perceptron.param_files(), perceptron.encode_json_obj(), strict=True):
        (folder / name).write_text(json.dumps(part))
    if zipped:
        shutil.make_archive(str(folder), "zip", taggers_folder, PACKAGE)
        shutil.rmtree(folder)
    assert posbench.create_tagger("nltk").tag(words) == tags(perceptron, map(penn_quoted, words))
    traits = PretrainedPerceptron.traits(None)
    assert (traits.trainable, traits.tagset) == (False, "penn")
    assert list(traits.depends_on) == list(taggers_folder.iterdir())


def test_a_missing_or_broken_model_is_named_with_the_command_that_fetches_it(taggers_folder):
    with pytest.raises(posbench.InputError, match=f"not installed.*nltk.downloader {PACKAGE}"):
        posbench.create_tagger("nltk")
    (taggers_folder / f"{PACKAGE}.zip").write_text("cut short")
    with pytest.raises(posbench.InputError, match=r"not a whole NLTK model.*--force"):
        posbench.create_tagger("nltk")


def test_the_pretrained_tagger_is_shown_treebank_quotes(taggers_folder):
    (folder := taggers_folder / PACKAGE).mkdir()
    parts = {"weights": {}, "tagdict": {"``": "``", "''": "''"}, "classes": ["NN"]}
    for name, part in parts.items():
        (folder / f"{PACKAGE}.{name}.json").write_text(json.dumps(part))
    assert posbench.create_tagger("nltk").tag([['"', "Hi", '"']]) == [["``", "NN", "''"]]
