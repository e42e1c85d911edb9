import json
import zipfile
from itertools import chain

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.svm import LinearSVC

import posbench
from posbench.testing import check_tagger
from posbench_taggers.crf.features import Extractor
from posbench_taggers.two_step import svm

PENN = posbench.get_tagset("penn")


def flat(rows):
    return np.array(list(chain.from_iterable(rows)))


@pytest.fixture(scope="module")
def tagger(fitted):
    return fitted(target="VBN")


def test_tags_are_those_of_plain_scikit_learn(fitted, train, news):
    tagger = fitted(seed=3)
    extractor, encoding = Extractor.fit(tagger.options, train.words)
    seen, unseen = encoding.matrix(), extractor.encode(news.words).matrix()
    fine, coarse = (flat(each.tags for each in corpus) for corpus in (train, train.coarse()))
    classes, tags = flat(tagger.options.first.tag(news.words)), flat(tagger.tag(news.words))
    assert len(set(classes)) > 8
    for name in set(classes):
        labels = fine[coarse == name]
        if len(set(labels)) == 1:
            assert set(tags[classes == name]) == set(labels)
        else:
            model = LinearSVC(random_state=3, **svm._SETTINGS).fit(seen[coarse == name], labels)
            assert list(tags[classes == name]) == list(model.predict(unseen[classes == name]))


def test_an_oracle_fixes_the_class_and_helps(tagger, train, news):
    members = {
        name: frozenset(tag for tag in train.tags if PENN.coarse(tag) == name)
        for name in train.coarse().tags
    }
    allowed = [[members[name] for name in sentence.tags] for sentence in news.coarse()]
    gold, helped = flat(each.tags for each in news), flat(tagger.annotate(news.words, allowed).tags)
    assert list(map(PENN.coarse, helped)) == list(map(PENN.coarse, gold))
    assert (helped == gold).mean() > (flat(tagger.tag(news.words)) == gold).mean() + 0.02


@given(st.data())
def test_any_allowed_tags_are_obeyed(tagger, train, news, data):
    words = data.draw(st.sampled_from(news.words))[:8]
    choice = st.none() | st.frozensets(st.sampled_from([*sorted(train.tags), "NEW"]), max_size=4)
    allowed = [data.draw(choice) for _ in words]
    [tags] = tagger.annotate([words], [allowed]).tags
    assert all(tag in (among or train.tags) for tag, among in zip(tags, allowed, strict=True))


def test_allowing_every_tag_changes_nothing(tagger, train, news):
    allowed = [[train.tags] * len(words) for words in news.words]
    assert tagger.annotate(news.words, allowed).tags == tagger.tag(news.words)


def test_the_default_first_step_and_each_class_inherit_the_features(tmp_path):
    (clusters := tmp_path / "paths").write_text("01\tthe\t9\n")
    options = posbench.create_tagger(
        "two-step",
        features="paper",
        clusters=clusters,
        per_class={"verb": {"features": "rich"}, "noun": {"clusters": None}},
        target="VBN",
    ).options
    parts = [options.first.options, *options.per_class.values(), options.target]
    assert [(part.features, part.clusters) for part in parts] == [
        ("paper", clusters),
        ("rich", clusters),
        ("paper", None),
        ("paper", clusters),
    ]


def test_a_saved_model_keeps_every_feature_set(fitted, news, tmp_path):
    (clusters := tmp_path / "paths").write_text("01\tthe\t9\n10\tsaid\t3\n")
    per_class = {"verb": {"features": "paper"}, "noun": {}}
    tagger = fitted(clusters=clusters, dictionary="sample:web", per_class=per_class, target="VBN")
    posbench.save_model(tagger, model := tmp_path / "model.zip")
    clusters.unlink()
    assert posbench.load_model(model).tag(news.words) == tagger.tag(news.words)
    with zipfile.ZipFile(model) as archive:
        assert sum(name.endswith("features.json") for name in archive.namelist()) == 1 + 3


def test_a_model_in_another_format_is_refused(tagger, tmp_path):
    tagger.save(tmp_path)
    layout = tmp_path / "second-step.json"
    layout.write_text(json.dumps(json.loads(layout.read_text()) | {"format": 99}))
    with pytest.raises(posbench.InputError, match="a newer posbench"):
        posbench.create_tagger("two-step").load(tmp_path)


def test_a_first_step_that_drops_a_token_is_caught(fitted, news):
    tagger = fitted()
    tagger.options.first.annotate = lambda sentences, _: posbench.Tagging([["noun"]])
    with pytest.raises(posbench.TaggerError, match="1 tags for the"):
        tagger.tag(news.words[:1])


@pytest.mark.parametrize("options", [{}, {"first": "most-frequent", "target": "VBN"}])
def test_contract(options):
    check_tagger("two-step", **options)
