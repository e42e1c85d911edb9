"""No tagger is tested on its training text, however the documents are marked."""

import random
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

import posbench
from posbench import Corpus, Selection, Sentence
from posbench.experiments.learning_curve import LearningCurve
from posbench.experiments.resampling import CrossValidation, RandomSplits
from posbench.suite.overlap import Overlaps

TEXT = posbench.load_corpus("sample:train").sentences


def marked(sentences, name):
    return [each._replace(document=name(at, each)) for at, each in enumerate(sentences)]


def shuffled(sentences):
    return random.Random(0).sample(sentences, len(sentences))


def each_its_own(sentences):
    return marked(sentences, lambda at, _: f"s{at}")


def interleaved(sentences):
    places = {}
    order = [places.setdefault(each.document, at) - at for at, each in enumerate(sentences)]
    return [each for _, each in sorted(zip(order, sentences, strict=True), key=lambda x: -x[0])]


def text_of(selection):
    return {sentence.words for sentence in selection.load() if len(set(sentence.words)) > 5}


def joined_in_pairs(sentences):
    pairs = zip(sentences[::2], sentences[1::2], strict=False)
    return [a._replace(words=a.words + b.words, tags=a.tags + b.tags) for a, b in pairs]


WEB = list(posbench.load_corpus("sample:web"))
DISGUISES = {
    "joined in pairs": joined_in_pairs(TEXT[30:90]),
    "without full stops": [s._replace(words=s.words[:-1], tags=s.tags[:-1]) for s in TEXT[30:90]],
    "an id for each sentence": each_its_own(TEXT[30:90]),
    "those in any order": each_its_own(shuffled(TEXT)[:60]),
    "those among new text": each_its_own(shuffled([*TEXT[:40], *WEB])),
    "documents that interleave": interleaved(TEXT[30:90]),
    "one of them among new ones": interleaved([*TEXT[:8], *WEB]),
}


@pytest.mark.parametrize("disguise", DISGUISES)
def test_training_text_is_refused_by_its_content(project, disguise):
    rows = (
        f"{s.document}\t{n}\t{w}\t{t}\n"
        for n, s in enumerate(DISGUISES[disguise])
        for w, t in zip(*s[:2], strict=True)
    )
    project.write("copy.tsv", "doc\tsent\tword\ttag\n" + "".join(rows))
    suite = project.suite("nouns: , lookup: ", "kind: cross-domain, train: train, test: copy")
    entry = "copy: {path: copy.tsv, document_column: doc, sentence_column: sent}"
    suite.write_text(suite.read_text().replace("corpora:\n", f"corpora:\n  {entry}\n"))
    with pytest.raises(posbench.InputError, match="same documents"):
        posbench.run(suite)


def test_training_text_is_refused_when_it_is_spread_over_many_corpora():
    train = [Selection(Corpus("", TEXT[start::8])) for start in range(8)]
    test = Selection(Corpus("", tuple(each_its_own(shuffled(TEXT)))))
    assert not any(Overlaps().has_same_text([part], test) for part in train)
    assert Overlaps().has_same_text(train, test)


def test_a_few_repeats_and_many_greetings_pass():
    greetings = [Sentence((word,), ("UH",)) for word in ("hi", "lol", "bye")] * 100
    train, test = (
        Corpus("", tuple(each_its_own(shuffled([*text, *greetings]))))
        for text in (TEXT, [*WEB, *TEXT[:40:10]])
    )
    assert not Overlaps().has_same_text([Selection(train)], Selection(test))


def mended(sentences):
    """As a second annotator leaves them, with a slip in every fifth."""
    return [
        each._replace(words=(*each.words[:-1], "!")) if at % 5 == 2 else each
        for at, each in enumerate(sentences)
    ]


SECOND = marked(TEXT, lambda _, each: f"b/{each.document}")
TWICE = {
    "two folders": [*TEXT, *SECOND],
    "with slips": [*TEXT, *mended(SECOND)],
    "one document": [*TEXT, *(each for each in SECOND if each.document == SECOND[0].document)],
    "no marks": marked([*TEXT, *TEXT], lambda *_: None),
    "two files": [*marked(TEXT, lambda *_: "a"), *marked(TEXT, lambda *_: "b")],
    "sentence ids": each_its_own(shuffled([*TEXT, *TEXT])),
    "interleaved": interleaved([*TEXT, *SECOND]),
}


@pytest.mark.parametrize("kind", [CrossValidation, RandomSplits, LearningCurve])
@pytest.mark.parametrize("layout", TWICE)
def test_copies_stay_on_one_side(kind, layout):
    corpus = Corpus("c", tuple(TWICE[layout]))
    trials = list(kind(corpora=["c"]).plan({"c": corpus}, 0))
    for trial in trials:
        assert text_of(trial.test).isdisjoint(text_of(trial.train[0]))
        if layout == "with slips":
            sides = (
                {s.document.removeprefix("b/") for s in x.load()}
                for x in (trial.test, *trial.train)
            )
            assert set.isdisjoint(*sides)


def test_a_copy_with_other_sentence_breaks_stays_with_its_original():
    corpus = Corpus("c", (*TEXT, *joined_in_pairs(SECOND)))
    leaked = 0
    for trial in CrossValidation(corpora=["c"], folds=5).plan({"c": corpus}, 0):
        seen = " ".join(word for sentence in trial.train[0].load() for word in sentence.words)
        leaked += sum(" ".join(sentence.words) in seen for sentence in trial.test.load())
    # A pair that was joined across two documents can lie on a fold's edge.
    assert leaked <= 4


def test_short_sentences_stay_together_in_a_corpus_that_is_doubled():
    short = [each._replace(words=each.words[:4], tags=each.tags[:4]) for each in TEXT]
    corpus = Corpus("c", tuple(each_its_own(shuffled(short * 2))))
    for trial in CrossValidation(corpora=["c"]).plan({"c": corpus}, 0):
        sides = ({each.words for each in side.load()} for side in (trial.test, *trial.train))
        assert set.isdisjoint(*sides)


@given(st.lists(st.tuples(st.integers(0, 60), st.integers(0, 20)), min_size=30, max_size=90))
def test_folds_hold_each_sentence_once_and_are_never_refused_as_copies(drawn):
    sentences = (*TEXT[100:], *(TEXT[at]._replace(document=f"d{d}") for at, d in drawn))
    trials = list(CrossValidation(corpora=["c"], folds=3).plan({"c": Corpus("c", sentences)}, 0))
    assert sorted(chain(*(t.test.positions for t in trials))) == list(range(len(sentences)))
    assert not any(Overlaps().has_same_text(t.train, t.test) for t in trials)


def test_two_annotators_folders_score_as_one_and_count_as_no_more_evidence(project):
    for name in ("one/a", "two/a", "two/b"):
        project.write(f"{name}/text.conllu", posbench.format_conllu(TEXT))
    taggers = ["perceptron", "most-frequent"]
    one, two = (posbench.run(project.folder / name, taggers=taggers) for name in ("one", "two"))
    assert two.results[0].value == pytest.approx(one.results[0].value, abs=0.03)
    assert two.results[-3].value == one.results[-3].value
    assert len(two.cells[0].counts["token"].total[0]) == len({each.document for each in TEXT})


@pytest.mark.parametrize("experiment", ["train: hidden, test: web", "train: train, test: hidden"])
def test_withheld_words_are_refused(project, cli, experiment):
    blanked = (each._replace(words=("_",) * len(each.words)) for each in TEXT)
    hidden = project.write("hidden.conllu", posbench.format_conllu(blanked))
    with pytest.raises(posbench.InputError, match="words of 'hidden' are missing"):
        posbench.run(project.suite("lookup: ", f"kind: cross-domain, {experiment}"))
    assert "are missing" in cli("corpora", "check", hidden).stdout
    for command in (
        ["run"],
        ["score", hidden],
        ["tag", "--tagger", "crf", "--save", "m", "--train"],
    ):
        assert "are missing" in cli(*command, hidden, status=2).stderr
