import random

import pytest

import posbench


@pytest.fixture(scope="module", params=["crf", "most-frequent"])
def report(request, mirror, tmp_path_factory):
    """Scores a real tagger's output on gum-2016, after changing a share of its tags at random."""
    gold = posbench.load_corpus("gum-2016")
    tagger = posbench.create_tagger(request.param)
    tagger.fit([posbench.load_corpus("wsj-sample:train")])
    predicted = tagger.tag(gold.words)
    file = tmp_path_factory.mktemp("predictions") / f"{request.param}.conllu"
    choices = sorted({tag for tags in predicted for tag in tags})

    def call(corrupted=0.0):
        chance = random.Random(0)
        tags = [list(each) for each in predicted]
        places = [(each, at) for each in tags for at in range(len(each))]
        for each, at in chance.sample(places, round(corrupted * len(places))):
            each[at] = chance.choice([tag for tag in choices if tag != each[at]])
        sentences = [old._replace(tags=tuple(new)) for old, new in zip(gold, tags, strict=True)]
        file.write_text(posbench.format_conllu(sentences), "utf-8")
        return posbench.score("gum-2016", file, predicted_column="xpos")

    return call


def test_a_report_passes_against_itself_with_no_drop_allowed(report):
    assert posbench.compare(report(), report(), max_drop=0).passed


def test_corrupting_eight_tags_in_a_thousand_fails_and_undoing_it_passes(report):
    clean, corrupted = report(), report(0.008)
    verdict = posbench.compare(clean, corrupted)
    print(verdict)
    assert verdict.exit_status == 1
    assert -0.008 <= verdict.checks[0].change.difference < -0.005
    assert [check.status for check in posbench.compare(corrupted, clean).checks] == ["improved"]


def test_a_drop_shows_when_one_document_holds_nearly_all_the_text(tmp_path):
    """One document of 700 sentences, and seven of one sentence."""
    documents = ["long"] * 700 + list("abcdefg")
    words = tuple("abcdefghijklmnopqrst")

    def write(name, error_rate):
        chance = random.Random(0)
        tags = [
            tuple("VB" if chance.random() < error_rate else "NN" for _ in words) for _ in documents
        ]
        sentences = [posbench.Sentence(words, *each) for each in zip(tags, documents, strict=True)]
        (tmp_path / name).write_text(posbench.format_conllu(sentences), "utf-8")
        return tmp_path / name

    gold = write("gold.conllu", 0)
    base, head = (posbench.score(gold, write("mine.conllu", rate)) for rate in (0.1, 0.118))
    token = next(result for result in base.results if result.metric == "token")
    assert token.high - token.low < 0.02
    assert posbench.compare(base, head).exit_status == 1
