"""The real UDPipe."""

import json

import pytest

import posbench

pytestmark = pytest.mark.heavy


def tagger(**options):
    return posbench.create_tagger("udpipe", **{"iterations": 3, **options})


def trained_by_udpipe(conllu, file, settings="iterations=3"):
    from ufal import udpipe

    reader, data = udpipe.InputFormat.newConlluInputFormat(), udpipe.Sentences()
    reader.setText(conllu)
    while reader.nextSentence(sentence := udpipe.Sentence()):
        data.append(sentence)
    parts = ("none", settings, "none")
    file.write_bytes(udpipe.Trainer.train("morphodita_parsito", data, udpipe.Sentences(), *parts))
    return file


@pytest.mark.parametrize(
    "names", [("upos", "xpos", "feats"), ("feats", "xpos"), ("feats", "upos"), ("feats",)]
)
def test_layers_are_learnt_together_or_read_from_a_model(names, layers_of, tiny_treebank, tmp_path):
    model = trained_by_udpipe(tiny_treebank.read_text(), tmp_path / "own.udpipe")
    for each in (tagger(), posbench.create_tagger("udpipe", model=model)):
        found, gold = layers_of(each, *names)
        assert found == gold


def test_a_plain_tagger_learns_and_never_gives_udpipe_s_built_in_tags():
    train, news = posbench.load_corpus("sample:train"), posbench.load_corpus("sample:news")
    (learnt := tagger()).fit([train])
    pairs = zip(learnt.tag(news.words), news, strict=True)
    correct = sum(a == b for row, gold in pairs for a, b in zip(row, gold.tags, strict=True))
    assert 0.8 < correct / news.tokens < 1
    [row] = learnt.tag([["It", "cost", "987654", "¤", "‽"]])
    assert row[2] == "CD" and set(row) <= train.tags


def test_one_sentence_with_odd_words_and_tags_is_enough_to_train_on():
    words = ("#", "_", "a b", "ஆ" * 300, "x" * 300, "~")
    sentence = posbench.Sentence(words, ("#", "~!@", "A|B=c", "O", "a b", "%41"))
    (learnt := tagger(iterations=10)).fit([posbench.Corpus("tiny", (sentence,))])
    assert learnt.tag([words]) == [list(sentence.tags)]


def test_a_corpus_that_lacks_the_layers_is_learnt_by_its_tags():
    corpus = posbench.load_corpus("sample:news").coarse()
    (plain := tagger(iterations=1)).fit([corpus])
    (asked := tagger(iterations=1)).wanted_layers = ("upos", "xpos")
    asked.fit([corpus])
    assert asked.tag(corpus.words) == plain.tag(corpus.words)


def test_a_sheet_s_layers_are_saved_in_one_model(cli, tmp_path):
    rows = ["Dogs,N,pl|nom,agent", "bark,V,pl,act", "loudly,A,none,manner"]
    lines = [f"{number},{row}" for number in range(5) for row in rows]
    (tmp_path / "gold.csv").write_text("\n".join(["sentence,word,POS,Morph,Role", *lines]))
    learn = ("--tagger", "udpipe", "--train", "gold.csv", "--layers", "POS,Morph,Role")
    cli("tag", *learn, "--save", "model.zip", stdin="Dogs")
    loaded = posbench.load_model(tmp_path / "model.zip")
    assert loaded.registered_as == "udpipe"
    found = loaded.annotate([["Dogs", "bark"]])
    assert found.tags == [["N", "V"]]
    assert {name: of.tags for name, of in found.layers.items()} == {
        "Morph": [["pl|nom", "pl"]],
        "Role": [["agent", "act"]],
    }


def test_a_treebank_scores_as_udpipe_s_own_training_does(treebank, udeval, tmp_path):
    from ufal import udpipe

    test, few = treebank("Tamil", "test"), treebank("Tamil", "train").read_text().split("\n\n")[:80]
    (train := tmp_path / "train.conllu").write_text("\n\n".join(few) + "\n\n")
    file = trained_by_udpipe(train.read_text(), tmp_path / "own.udpipe", "iterations=2;use_lemma=0")
    model = udpipe.Model.load(str(file))
    pipeline = udpipe.Pipeline(model, "conllu", "", "none", "conllu")
    (theirs := tmp_path / "theirs.conllu").write_text(pipeline.process(test.read_text()))
    suite = {
        "corpora": {"train": str(train), "test": str(test)},
        "taggers": {
            "here": {"use": "udpipe", "iterations": 2},
            "ready": {"use": "udpipe", "model": str(file)},
        },
        "layers": ["upos", "xpos", "feats"],
        "experiments": [{"name": "e", "kind": "cross-domain", "train": "train", "test": ["test"]}],
    }
    (tmp_path / "suite.yml").write_text(json.dumps(suite))
    rows = [row for row in posbench.run(tmp_path / "suite.yml").results if row.metric == "token"]
    expected = udeval(test, theirs)
    assert 0.5 < expected["all"] < 0.9
    for name, margin in (("ready", 1e-6), ("here", 0.02)):
        scores = {row.layer: row.value for row in rows if row.tagger == name}
        assert scores == pytest.approx(expected, abs=margin)


def test_a_model_s_column_and_its_words_with_spaces(tmp_path):
    rows = ["1\ta b\t_\tNOUN\t_\t_\t_\t_\t_\t_\n\n", "1\ta_b\t_\tVERB\t_\t_\t_\t_\t_\t_\n\n"]
    model = trained_by_udpipe("".join(rows * 5), tmp_path / "own.udpipe")
    ready = posbench.create_tagger("udpipe", model=model)
    ready.wanted_layers = ("POS",)
    assert ready.tag([["a b"], ["a_b"]]) == [["NOUN"], ["VERB"]]
    with pytest.raises(posbench.TaggerError, match="gives no xpos tags"):
        posbench.create_tagger("udpipe", model=model, column="xpos").tag([["a b"]])


def test_a_file_that_is_no_model_and_a_model_with_no_tagger(tiny_treebank, tmp_path):
    with pytest.raises(posbench.TaggerError, match="not a UDPipe 1 model"):
        posbench.create_tagger("udpipe", model=tiny_treebank).tag([["Hi"]])
    empty = trained_by_udpipe(tiny_treebank.read_text(), tmp_path / "empty.udpipe", "none")
    with pytest.raises(posbench.TaggerError, match="No tagger"):
        posbench.create_tagger("udpipe", model=empty).tag([["Hi"]])
