"""The real spaCy, with en_core_web_sm and de_core_news_sm."""

import json

import pytest

import posbench
from posbench_taggers.spacy.tagger import SpacyOptions, SpacyTagger

heavy = pytest.mark.heavy


def test_a_missing_pipeline_names_the_command_that_gets_it():
    traits = SpacyTagger.traits(SpacyOptions.model_construct(model="en_core_web_absent"))
    assert "python -m spacy download en_core_web_absent" in traits.unavailable


def test_a_folder_that_is_no_pipeline(tmp_path):
    with pytest.raises(posbench.InputError, match="not a spaCy pipeline's folder"):
        posbench.create_tagger("spacy", model=tmp_path)


@heavy
@pytest.mark.parametrize(("column", "attribute"), [("xpos", "tag_"), ("upos", "pos_")])
def test_tags_equal_those_of_the_whole_pipeline(column, attribute):
    import spacy

    pipeline = spacy.load("en_core_web_sm")
    sentences = [words for words in posbench.load_corpus("sample:web").words if '"' not in words]
    documents = pipeline.pipe(spacy.tokens.Doc(pipeline.vocab, words) for words in sentences)
    expected = [[getattr(token, attribute) for token in document] for document in documents]
    assert posbench.create_tagger("spacy", column=column).tag(sentences) == expected


@heavy
def test_tokens_stay_whole_and_blanks_get_a_real_tag():
    [row] = posbench.create_tagger("spacy").tag([["(", "well-known", "don't", " ", "", ")"]])
    assert (len(row), row[0], row[-1]) == (6, "-LRB-", "-RRB-")
    assert "_SP" not in row


@heavy
def test_quotes_are_spelt_as_the_english_pipeline_knows_them():
    sentences = [words for words in posbench.load_corpus("sample:train").words if '"' in words]
    pairs = zip(sentences, posbench.create_tagger("spacy").tag(sentences), strict=True)
    quotes = [
        [tag for word, tag in zip(words, tags, strict=True) if word == '"']
        for words, tags in pairs
        if words.count('"') == 2
    ]
    assert quotes
    assert all(pair == ["``", "''"] for pair in quotes)


@heavy
def test_in_a_suite_its_conventions_are_not_errors_and_its_files_are_in_the_key(tmp_path):
    (tmp_path / "gold.txt").write_text(
        "She/PRP went/VBD to/TO Paris/NNP -LRB-/-LRB- France/NNP -RRB-/-RRB- ./.\n"
    )
    (tmp_path / "suite.yml").write_text(
        "corpora: {gold: {path: gold.txt, tagset: penn}}\n"
        "taggers: {spacy: {use: spacy}}\n"
        "experiments: [{name: e, kind: cross-domain, test: [gold]}]\n"
    )
    report = posbench.run(tmp_path / "suite.yml")
    assert [row.value for row in report.results if row.metric == "token"] == [1]
    traits = SpacyTagger.traits(SpacyOptions.model_construct())
    assert traits.cacheable and (traits.depends_on[0] / "meta.json").is_file()
    assert "wsj-sample" in traits.trained_on


@heavy
def test_a_pipelines_folder_and_one_without_a_tagger(tmp_path):
    import spacy

    spacy.load("en_core_web_sm").to_disk(tmp_path / "copy")
    tagger = posbench.create_tagger("spacy", model=tmp_path / "copy")
    assert tagger.tag([["The", "dog", "barks", "."]])[0][:2] == ["DT", "NN"]
    assert tagger.traits(tagger.options).tagset == "ontonotes"
    spacy.blank("en").to_disk(tmp_path / "blank")
    with pytest.raises(posbench.TaggerError, match="gives no xpos tag"):
        posbench.create_tagger("spacy", model=tmp_path / "blank").tag([["Hi"]])


def test_an_installed_pipeline_is_keyed_by_its_files(tmp_path, monkeypatch):
    (about := tmp_path / "xx_ours-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: xx_ours\nVersion: 1\n")
    monkeypatch.syspath_prepend(tmp_path)
    options = SpacyOptions.model_construct(model="xx_ours")
    assert not SpacyTagger.traits(options).cacheable
    (package := tmp_path / "xx_ours").mkdir()
    traits = SpacyTagger.traits(options)
    assert (traits.cacheable, traits.depends_on) == (True, [package])


@pytest.mark.parametrize(
    ("language", "name"), [("fi", "fi_core_news_sm"), ("zh", "zh_core_web_sm")]
)
def test_a_language_names_its_small_pipeline(language, name):
    with pytest.raises(posbench.InputError, match=f"spacy download {name}$"):
        posbench.create_tagger("spacy", language=language)
    with pytest.raises(posbench.InputError, match="give one"):
        posbench.create_tagger("spacy", language=language, model="de_core_news_lg")


def traits_by_meta(folder, **meta):
    (folder / "meta.json").write_text(json.dumps({"lang": "xx", "name": "ours", **meta}))
    return SpacyTagger.traits(SpacyOptions.model_construct(model=folder))


@pytest.mark.parametrize(
    ("pipeline", "labels", "layers"),
    [
        ("tagger morphologizer", ["Case=Nom|POS=NOUN"], "upos xpos feats"),
        ("morphologizer attribute_ruler", ["POS=X", "Case=Nom|POS=NOUN"], "upos feats"),
        ("tagger morphologizer", ["POS=NOUN"], "upos xpos"),
        ("tagger attribute_ruler", [], "upos xpos feats"),
        ("tok2vec tagger", [], "xpos"),
        ("ner", [], ""),
        ("our_component", [], "upos xpos feats"),
    ],
)
def test_the_layers_follow_from_the_components(tmp_path, pipeline, labels, layers):
    traits = traits_by_meta(tmp_path, pipeline=pipeline.split(), labels={"morphologizer": labels})
    assert list(traits.layers) == layers.split()


def test_treebanks_among_the_sources_get_their_catalog_names(tmp_path):
    sources = [{"name": "UD French Sequoia v2.8"}, {"name": "WikiNER"}]
    seen = traits_by_meta(tmp_path, sources=sources).trained_on
    assert seen == ("UD_French-Sequoia:train", "UD_French-Sequoia:dev", "WikiNER")


@heavy
def test_german_gives_the_three_layers_of_the_whole_pipeline(layers_of):
    import spacy

    tagger = posbench.create_tagger("spacy", language="de")
    found, _ = layers_of(tagger, "upos", "xpos", "feats")
    pipeline = spacy.load("de_core_news_sm")
    document = pipeline(spacy.tokens.Doc(pipeline.vocab, ["Er", "bellt", "laut", "."]))
    assert {name: rows[1] for name, rows in found.items()} == {
        "upos": ["PRON", "VERB", "ADV", "PUNCT"],
        "xpos": ["PPER", "VVFIN", "ADJD", "$."],
        "feats": [str(token.morph) or "_" for token in document],
    }
    traits = tagger.traits(tagger.options)
    assert (traits.tagset, traits.trained_on[0]) == (None, "TIGER Corpus")


@heavy
def test_a_pipeline_with_no_tagger_is_left_out_of_xpos(tiny_treebank, tmp_path):
    import spacy

    spacy.load("de_core_news_sm", exclude=["tagger"]).to_disk(folder := tmp_path / "pipeline")
    (tmp_path / "suite.yml").write_text(
        f"corpora: {{gold: '{tiny_treebank}'}}\n"
        "taggers: {spacy: {use: spacy, model: pipeline}}\n"
        "experiments: [{name: e, kind: cross-domain, test: [gold], layers: [upos, xpos, feats]}]\n"
    )
    rows = posbench.run(tmp_path / "suite.yml").results
    assert {row.layer for row in rows} == {"upos", "feats"}
    assert posbench.create_tagger("spacy", model=folder).tag([["Er", "geht"]]) == [["PRON", "VERB"]]
