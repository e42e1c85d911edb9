"""The real Stanza. A model that it trains here stands where its published ones would."""

import hashlib
import json
import shutil
import socket
from contextlib import closing
from http.server import SimpleHTTPRequestHandler
from types import SimpleNamespace

import pytest

import posbench
from posbench_taggers.stanza.seen import trained_on
from posbench_taggers.stanza.training import split_off_dev

heavy = pytest.mark.heavy
SMALL = {"hidden_size": 48, "batch_size": 16, "learning_rate": 0.02}


def test_the_dev_set_comes_out_of_the_training_data():
    sentences = [posbench.Sentence((str(number),), ("CD",)) for number in range(200)]
    training, dev = split_off_dev(sentences, seed=1)
    assert (len(dev), sorted(training + dev)) == (10, sorted(sentences))
    assert split_off_dev(sentences[:1], seed=1) == (sentences[:1], sentences[:1])


def test_the_pretrained_model_is_never_downloaded_unasked(tmp_path, monkeypatch):
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path))
    with pytest.raises(posbench.InputError, match=r"posbench fetch stanza$"):
        posbench.create_tagger("stanza", pretrained=True)
    assert not list(tmp_path.iterdir())


@pytest.fixture
def offline(monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("used the network"))


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """A folder laid out like Stanza's server, with a model and word vectors in its own format."""
    import torch
    from stanza.models import tagger
    from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab

    folder = tmp_path_factory.mktemp("published")
    (folder / "pretrain").mkdir()
    rows = [
        ("Dogs", "NOUN", "NNS", "Number=Plur", 2),
        ("bark", "VERB", "VBP", "Tense=Pres", 0),
        (".", "PUNCT", ".", "_", 2),
    ]
    sentence = "".join(
        f"{number}\t{word}\t_\t{upos}\t{xpos}\t{feats}\t{head}\tdep\t_\t_\n"
        for number, (word, upos, xpos, feats, head) in enumerate(rows, 1)
    )
    (data := folder / "data.conllu").write_text(f"{sentence}\n" * 20)
    vectors = folder / "pretrain" / "words.pt"
    known = PretrainedWordVocab(["dogs", "bark"], lower=True)
    Pretrain(vocab=known, emb=torch.eye(len(known))).save(str(vectors))
    settings = {
        "train_file": data,
        "eval_file": data,
        "wordvec_pretrain_file": vectors,
        "save_dir": folder / "pos",
        "save_name": "small.pt",
        "shorthand": "en_test",
        "max_steps": 30,
        "eval_interval": 30,
        "hidden_dim": 16,
        "char_hidden_dim": 16,
        "deep_biaff_hidden_dim": 16,
        "lr": 0.03,
        "dropout": 0,
        "word_dropout": 0,
    }
    tagger.main([f"--{name}={value}" for name, value in settings.items()])

    def entry(file):
        return {"md5": hashlib.md5((folder / file).read_bytes()).hexdigest()}

    needs = {"dependencies": [{"model": "pretrain", "package": "words"}]}
    english = {
        "packages": {"default": {"pos": "small"}},
        "pos": {"small": entry("pos/small.pt") | needs},
        "pretrain": {"words": entry("pretrain/words.pt")},
    }
    german = {
        "lang_name": "German",
        "packages": {"default": {"pos": "gsd_charlm"}, "hdt": {"pos": "hdt_charlm"}},
        "pos": dict.fromkeys(("gsd_charlm", "hdt_charlm"), english["pos"]["small"]),
        "pretrain": english["pretrain"],
    }
    for name in german["pos"]:
        shutil.copy(folder / "pos/small.pt", folder / f"pos/{name}.pt")
    index = {"en": english, "de": german, "german": {"alias": "de"}, "url": "unused"}
    (folder / "resources_test.json").write_text(json.dumps(index))
    return folder


@heavy
def test_training_learns_offline_and_equals_stanzas_own_pipeline(offline, tmp_path):
    import stanza

    news = posbench.load_corpus("sample:news")
    with closing(posbench.create_tagger("stanza", steps=120, **SMALL)) as tagger:
        tagger.fit([posbench.load_corpus("sample:train")])
        rows = tagger.tag(news.words)
        tagger.save(tmp_path)
    pairs = zip(rows, news, strict=True)
    correct = sum(a == b for row, gold in pairs for a, b in zip(row, gold.tags, strict=True))
    assert correct / news.tokens > 0.75
    (tmp_path / "resources.json").write_text("{}")
    pipeline = stanza.Pipeline(
        dir=str(tmp_path),
        processors="tokenize,pos",
        tokenize_pretokenized=True,
        pos_model_path=str(tmp_path / "tagger.pt"),
        download_method=None,
        allow_unknown_language=True,
    )
    assert rows == [[word.upos for word in each.words] for each in pipeline(news.words).sentences]


@heavy
def test_one_sentence_with_odd_tags_is_enough_to_train_on():
    sentence = posbench.Sentence(("#", "_", "a b", "<PAD>"), ("#", "<PAD>", "A|B=c", "O"))
    with closing(posbench.create_tagger("stanza", steps=40, dropout=0, **SMALL)) as tagger:
        tagger.fit([posbench.Corpus("tiny", (sentence,))])
        assert tagger.tag([sentence.words]) == [list(sentence.tags)]


@heavy
def test_a_model_of_ones_own_with_its_word_vectors(published, offline):
    files = {"model": published / "pos/small.pt", "pretrain": published / "pretrain/words.pt"}
    for column, tags in (("xpos", ["NNS", "VBP", "."]), ("upos", ["NOUN", "VERB", "PUNCT"])):
        tagger = posbench.create_tagger("stanza", column=column, **files)
        tagger.fit([])
        assert tagger.tag([["Dogs", "bark", "."]]) == [tags]
        assert not tagger.traits(tagger.options).trainable


@pytest.fixture
def server(published, serve, tmp_path, monkeypatch):
    """Stands for Stanza's servers. A path under `faults` gets an error page with that status."""
    state = SimpleNamespace(faults={}, requests=[], models=tmp_path / "models")

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            state.requests.append(self.path)
            if self.path not in state.faults:
                return super().do_GET()
            self.send_response(state.faults[self.path])
            self.send_header("Retry-After", "1")
            self.end_headers()
            return self.wfile.write(b"<html>Try later</html>")

    address = serve(lambda *arguments: Handler(*arguments, directory=published))
    monkeypatch.setenv("STANZA_RESOURCES_URL", address)
    monkeypatch.setenv("STANZA_RESOURCES_VERSION", "test")
    monkeypatch.setenv("STANZA_MODEL_URL", address + "/{filename}")
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(state.models))
    return state


@heavy
@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/pos/small.pt", 503, "answered 503"),
        ("/pos/small.pt", 200, "wrong checksum"),
        ("/resources_test.json", 200, "not Stanza's list of models"),
    ],
)
def test_an_error_page_is_a_clear_error_and_is_not_kept(server, cli, path, status, cause):
    server.faults[path] = status
    assert cause in cli("fetch", "stanza", status=2).stderr
    files = [file for file in server.models.rglob("*") if file.is_file()]
    assert not [file for file in files if b"Try later" in file.read_bytes()]


@heavy
def test_an_error_page_on_disk_is_no_model_and_is_replaced(server, published, cli):
    shutil.copytree(published, server.models / "en")
    shutil.copy(published / "resources_test.json", server.models / "resources.json")
    (server.models / "en/pos/small.pt").write_text("<html>Try later</html>")
    with pytest.raises(posbench.InputError, match="not downloaded: posbench fetch stanza"):
        posbench.create_tagger("stanza", pretrained=True)
    cli("fetch", "stanza")
    assert server.requests == ["/resources_test.json", "/pos/small.pt"]
    assert posbench.create_tagger("stanza", pretrained=True).tag([["Dogs"]])


@heavy
def test_fetch_for_a_suite_then_tag_with_no_server(server, project, cli, monkeypatch, request):
    monkeypatch.delenv("STANZA_RESOURCES_DIR")
    cli("fetch", project.suite("stanza: {pretrained: true}"))
    request.getfixturevalue("offline")
    tagger = posbench.create_tagger("stanza", pretrained=True)
    assert tagger.tag([["Dogs", "bark", "."]]) == [["NNS", "VBP", "."]]
    traits = tagger.traits(tagger.options)
    assert [file.name for file in traits.depends_on] == ["small.pt", "words.pt"]
    assert (traits.tagset, traits.trained_on[0]) == ("ontonotes", "ewt:train")


@heavy
def test_cuda_without_a_gpu_is_an_error_not_a_silent_cpu_run(published, monkeypatch):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    tagger = posbench.create_tagger("stanza", model=published / "pos/small.pt", device="cuda")
    assert tagger.traits(tagger.options).uses_gpu
    with pytest.raises(posbench.TaggerError, match="sees no GPU"):
        tagger.tag([["Hi"]])


@heavy
def test_torch_keeps_to_the_workers_share_of_the_cores(monkeypatch):
    import torch

    from posbench_taggers.adapting.neural import running_torch

    before = torch.get_num_threads()
    monkeypatch.setenv("OMP_NUM_THREADS", str(before + 1))
    with running_torch():
        assert torch.get_num_threads() == before + 1
    assert torch.get_num_threads() == before


@heavy
@pytest.mark.parametrize("names", [("upos", "xpos", "feats"), ("feats", "xpos")])
def test_layers_are_learnt_together(names, layers_of, tmp_path):
    with closing(posbench.create_tagger("stanza", steps=60, dropout=0, **SMALL)) as tagger:
        assert tagger.traits(tagger.options).any_layers
        found, gold = layers_of(tagger, *names)
        posbench.save_model(tagger, tmp_path / "model.zip")
    assert found == gold
    loaded = posbench.load_model(tmp_path / "model.zip").annotate([["Hunde", "bellen", "."]])
    assert loaded.layers["xpos"].tags == gold["xpos"][:1]


@heavy
def test_a_language_s_model_is_fetched_and_gives_three_layers(server, project, cli):
    cli("fetch", project.suite("stanza: {language: German}"))
    assert (server.models / "de/pos/gsd_charlm.pt").is_file()
    tagger = posbench.create_tagger("stanza", pretrained=True, language="de")
    tagger.wanted_layers = ("xpos", "upos", "feats")
    found = tagger.annotate([["Dogs", "bark", "."]])
    assert [found.tags, *(each.tags for each in found.layers.values())] == [
        [["NNS", "VBP", "."]],
        [["NOUN", "VERB", "PUNCT"]],
        [["Number=Plur", "Tense=Pres", "_"]],
    ]
    traits = tagger.traits(tagger.options)
    assert traits.layers == {"upos": "upos", "xpos": None, "feats": None}
    assert (traits.tagset, traits.trained_on) == (None, ("UD_German-GSD:train",))


@heavy
def test_a_package_is_chosen_by_its_name_or_its_model_s(server, cli):
    cli("fetch", "stanza:de")
    with pytest.raises(posbench.InputError, match=r"posbench fetch stanza:de/hdt$"):
        posbench.create_tagger("stanza", language="de", package="hdt")
    cli("fetch", "stanza:de/hdt")
    tagger = posbench.create_tagger("stanza", language="de", package="hdt_charlm")
    assert tagger.traits(tagger.options).trained_on == ("UD_German-HDT:train",)
    assert "no package 'hdd'" in cli("fetch", "stanza:de/hdd", status=2).stderr
    assert "the language 'xx'" in cli("fetch", "stanza:xx", status=2).stderr


@pytest.mark.parametrize(
    ("language", "data", "seen"),
    [
        ("Hungarian", "szeged", ["UD_Hungarian-Szeged:train"]),
        ("Simplified_Chinese", "gsdsimp", ["UD_Chinese-GSDSimp:train"]),
        ("Spanish", "combined", ["UD_Spanish-AnCora:train", "UD_Spanish-GSD:train"]),
        ("Kazakh", "ktb", ["UD_Kazakh-KTB"]),
    ],
)
def test_a_model_s_name_tells_its_treebanks(language, data, seen):
    assert list(trained_on(language, data)) == seen
