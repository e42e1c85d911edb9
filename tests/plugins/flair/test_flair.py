"""The real Flair. A model that it saves here stands where its published models would."""

import json
import socket
import zipfile
from http.server import BaseHTTPRequestHandler

import pytest

import posbench

heavy = pytest.mark.heavy
MINILM = "sentence-transformers/all-MiniLM-L6-v2"


@pytest.mark.parametrize(
    ("choice", "download"),
    [
        ({"pretrained": True}, "flair"),
        ({"pretrained": "true"}, "flair"),
        ({"pretrained": "flair/upos-english"}, "flair-upos-english"),
        ({"pretrained": "Someone/Tagger"}, "flair:Someone/Tagger"),
        ({"language": "en"}, "flair"),
        ({"pretrained": True, "language": "de"}, "flair-upos-multi"),
    ],
)
def test_a_pretrained_model_is_never_downloaded_unasked(tmp_path, monkeypatch, choice, download):
    monkeypatch.setenv("FLAIR_CACHE_ROOT", str(tmp_path))
    with pytest.raises(posbench.InputError, match=f"posbench fetch {download}$"):
        posbench.create_tagger("flair", **choice)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"language": "ta"}, "models are for cs, da"),
        ({"language": "de", "pretrained": "pos-english"}, "give one"),
        ({"language": "de", "tagset": "penn"}, "needs `model`"),
        ({"language": "de", "epochs": 1}, "is for training"),
        ({"pretrained": "upos-mutli"}, "upos-multi"),
    ],
)
def test_a_choice_of_model_that_cannot_be_met(options, problem):
    with pytest.raises(posbench.InputError, match=problem):
        posbench.create_tagger("flair", **options)


def test_a_missing_model_file_is_not_taken_for_a_name_on_the_hub():
    with pytest.raises(posbench.InputError, match="there is no file 'flair/pos-english'"):
        posbench.create_tagger("flair", model="flair/pos-english")


@pytest.fixture
def offline(monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("used the network"))


def accuracy(rows, corpus):
    pairs = zip(rows, corpus, strict=True)
    correct = sum(a == b for row, gold in pairs for a, b in zip(row, gold.tags, strict=True))
    return correct / corpus.tokens


def flair_sentences(sentences):
    from flair.data import Sentence

    return [Sentence(list(words)) for words in sentences]


@pytest.fixture(scope="module")
def own_model(tmp_path_factory):
    """Flair's own file, of a tagger that says O for "x" and NN for the rest, with much dropout."""
    import torch
    from flair.data import Dictionary
    from flair.embeddings import OneHotEmbeddings
    from flair.models import SequenceTagger

    words, tags = Dictionary(), Dictionary(add_unk=False)
    words.add_item("x")
    for tag in ("NN", "O"):
        tags.add_item(tag)
    embeddings = OneHotEmbeddings(words, embedding_length=2)
    network = SequenceTagger(
        embeddings, tags, "upos", False, use_crf=False, reproject_embeddings=False, dropout=0.9
    )
    with torch.no_grad():
        embeddings.embedding_layer.weight.copy_(torch.eye(2))
        network.linear.weight.copy_(torch.eye(2))
        network.linear.bias.zero_()
    network.save(file := tmp_path_factory.mktemp("flair") / "model.pt")
    return file


@heavy
def test_the_bilstm_learns_offline_and_reloads_with_no_pickled_code(offline, tmp_path):
    import torch

    news, tagger = posbench.load_corpus("sample:news"), posbench.create_tagger("flair", epochs=15)
    tagger.fit([posbench.load_corpus("sample:train")])
    rows = tagger.tag(news.words)
    assert accuracy(rows, news) > 0.8
    tagger.network.predict(expected := flair_sentences(news.words))
    assert rows == [[token.tag for token in sentence] for sentence in expected]
    posbench.save_model(tagger, tmp_path / "model.zip")
    assert posbench.load_model(tmp_path / "model.zip").tag(news.words) == rows
    with zipfile.ZipFile(tmp_path / "model.zip") as archive:
        assert torch.load(archive.extract("0/weights.pt", tmp_path), weights_only=True)


@heavy
def test_no_training_sentence_is_held_out_and_odd_tags_survive():
    tags = ["O", "B-X", "S-X", "<unk>", "%", *"abcdefghijklmno"]
    sentences = [posbench.Sentence((tag * 3,), (tag,)) for tag in tags]
    tagger = posbench.create_tagger("flair", epochs=100, learning_rate=0.03, batch_size=32)
    tagger.fit([posbench.Corpus("tiny", tuple(sentences))])
    assert tagger.tag([each.words for each in sentences]) == [[tag] for tag in tags]


@heavy
def test_a_transformer_learns_and_reloads_offline(tmp_path, request):
    news = posbench.load_corpus("sample:news")
    tagger = posbench.create_tagger("flair", transformer=MINILM, epochs=4, batch_size=8)
    tagger.fit([posbench.load_corpus("sample:train")])
    rows = tagger.tag(news.words)
    assert accuracy(rows, news) > 0.5
    posbench.save_model(tagger, tmp_path / "model.zip")
    request.getfixturevalue("offline")
    assert posbench.load_model(tmp_path / "model.zip").tag(news.words) == rows


@heavy
def test_a_folder_that_holds_no_transformer(tmp_path):
    tagger = posbench.create_tagger("flair", transformer=tmp_path)
    with pytest.raises(posbench.TaggerError, match="cannot load the `transformer`"):
        tagger.fit([posbench.load_corpus("sample:news")])


@heavy
def test_batched_characters_equal_flairs_own_and_a_repeated_word_gets_its_own_vector():
    import torch
    from flair.data import Dictionary
    from flair.embeddings import CharacterEmbeddings

    from posbench_taggers.flair.characters import BatchedCharacterEmbeddings

    letters = Dictionary()
    for letter in "abcd":
        letters.add_item(letter)
    theirs, ours = CharacterEmbeddings(letters), BatchedCharacterEmbeddings(letters)
    ours.load_state_dict(theirs.state_dict())

    def vectors(embeddings, *sentences):
        embeddings.embed(embedded := flair_sentences(sentences))
        return torch.stack([token.embedding for sentence in embedded for token in sentence])

    distinct = (["a", "bcd", "xa"], ["dddd", "a"])
    assert torch.allclose(vectors(ours, *distinct), vectors(theirs, *distinct), atol=1e-6)
    first, _, last = vectors(ours, ["a", "bcd", "a"])
    assert torch.equal(first, last)


@heavy
def test_an_interrupt_is_not_taken_for_the_end_of_training(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("flair.models.SequenceTagger.forward_loss", interrupt)
    with pytest.raises(KeyboardInterrupt):
        posbench.create_tagger("flair").fit([posbench.load_corpus("sample:news")])


@heavy
def test_a_model_of_ones_own_keeps_o_labels_and_sees_each_sentence_alone(own_model, monkeypatch):
    tagger = posbench.create_tagger("flair", model=own_model)
    assert tagger.tag([["x", "", "y"]]) == [["O", "NN", "NN"]]
    tagger.network.train()
    seen, embed = [], tagger.network.embeddings.embed
    monkeypatch.setattr(
        tagger.network.embeddings, "embed", lambda batch: seen.extend(batch) or embed(batch)
    )
    assert tagger.tag([["x", "y"]] * 20) == [["O", "NN"]] * 20
    assert [each.left_context(9) + each.right_context(9) for each in seen] == [[]] * 20


@heavy
def test_a_ready_model_is_not_replaced_when_its_wrapper_is_trained(own_model):
    base = {"use": "flair", "model": own_model}
    tagger = posbench.create_tagger("rules", base=base, packs=[])
    tagger.fit([posbench.load_corpus("sample:news")])
    assert tagger.tag([["x", "the"]]) == [["O", "NN"]]


@heavy
@pytest.mark.parametrize(
    ("options", "repository", "tagset", "seen"),
    [
        ({"pretrained": True}, "flair/pos-english", "ontonotes", "wsj-sample"),
        ({"language": "de"}, "flair/upos-multi", "upos", "UD_German-GSD:train"),
        ({"pretrained": "a/b", "tagset": "penn", "trained_on": "ewt"}, "a/b", "penn", "ewt"),
    ],
)
def test_fetch_then_tag_with_no_server(
    options, repository, tagset, seen, own_model, serve, cli, project, monkeypatch, request
):
    model = own_model.read_bytes()

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            is_model = self.path == f"/{repository}/resolve/main/pytorch_model.bin"
            self.send_response(200 if is_model else 404)
            self.send_header("Content-Length", str(len(model)))
            self.send_header("ETag", '"abc"')
            self.send_header("X-Repo-Commit", "0" * 40)
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(model)

    monkeypatch.setenv("FLAIR_CACHE_ROOT", str(project.folder))
    cli("fetch", project.suite(f"flair: {json.dumps(options)}"), env={"HF_ENDPOINT": serve(Hub)})
    request.getfixturevalue("offline")
    tagger = posbench.create_tagger("flair", **options)
    assert tagger.tag([["x", "y"]]) == [["O", "NN"]]
    traits = tagger.traits(tagger.options)
    assert [file.read_bytes() for file in traits.depends_on] == [model]
    assert traits.tagset == tagset and seen in traits.trained_on
    assert list(traits.runs) == (["the pickle a/b"] if repository == "a/b" else [])


@heavy
@pytest.mark.parametrize(
    ("name", "status", "code"),
    [
        ("flair", 404, "RepoNotFound"),
        ("flair", 404, "EntryNotFound"),
        ("flair", 404, ""),
        ("flair", 503, ""),
        ("flair-transformer:some/encoder", 404, "RepoNotFound"),
    ],
)
def test_the_hub_s_refusal_is_shown_as_such(serve, cli, tmp_path, name, status, code):
    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            self.send_header("X-Error-Code", code)
            self.end_headers()

        do_HEAD = do_GET

    folders = {"FLAIR_CACHE_ROOT": str(tmp_path), "HF_HOME": str(tmp_path)}
    message = cli("fetch", name, env={"HF_ENDPOINT": serve(Hub), **folders}, status=2).stderr
    assert f"hub answered {status}" in message
    assert "No such file" not in message


@heavy
def test_fetch_gets_a_suite_s_transformer_so_that_it_runs_offline(project, cli, tmp_path):
    suite = project.suite(f"tuned: {{use: flair, transformer: {MINILM}, epochs: 1}}")
    hub = {"HF_HOME": str(tmp_path / "hub")}
    assert str(tmp_path / "hub") in cli("fetch", suite, env=hub).stdout
    cli("run", suite, env={**hub, "HF_HUB_OFFLINE": "1"})
