from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.metrics import precision_recall_fscore_support
from statsmodels.stats.contingency_tables import mcnemar

import posbench
from posbench import Change, Corpus, Layer, Selection, Sentence, Trial
from posbench.core.registry import installed
from posbench.report.records import Cell, ExperimentInfo, Setting
from posbench.scoring.counting import counts_of
from posbench.scoring.relaxations import forgiven_pairs, read_relaxations
from posbench.scoring.rubric import Method, Rubric
from posbench.workflows.evaluation import Evaluation

PENN = posbench.get_tagset("penn")
TAGS = ["NN", "NNP", "NNS", "VBZ", "TO", "IN", "DT", "PDT", "-LRB-"]
METRICS = [
    "token",
    "sentence",
    "unknown-words",
    "token-coarse",
    "token-relaxed",
    "sentence-relaxed",
]
RUBRIC = Rubric.of(
    Method(metrics=[*METRICS, "precision:NN", "recall:NN", "f1:NN"]), installed(), Path()
)
TOKEN = st.tuples(
    st.sampled_from(["to", "To", "a", "b", "c"]),
    st.sampled_from([*TAGS, "_"]),
    st.sampled_from([*TAGS, "(", "NP", "VVZ"]),
)
TEXT = st.lists(st.lists(TOKEN, min_size=1, max_size=5), min_size=1, max_size=60)


def corpus_of(text):
    sentences = tuple(Sentence(*list(zip(*tokens, strict=True))[:2]) for tokens in text)
    return Corpus("c", sentences, PENN).normalised()


def evaluate(test, taggers, train=(), rubric=RUBRIC, trace=()):
    trial = Trial([Selection(corpus) for corpus in train], Selection(test))
    evaluation = Evaluation("e", installed())
    info = ExperimentInfo(
        name="e",
        kind="k",
        baseline=next(iter(taggers)),
        metrics=[*rubric.metrics],
        options={"significance": "any"},
    )
    evaluation.begin(info, rubric)
    for name, tags in taggers.items():
        layer = replace(Layer.of(tags), notes={"trace": trace})
        cell = Cell.planned(Setting("e", "c", "", ""), name)
        evaluation.add_cell(cell, [trial], [layer], is_public=lambda _: True)
    evaluation.end()
    return evaluation.report()


def count(test, tags, train=(), trace=()):
    return evaluate(test, {"t": tags}, train, trace=trace).cells[0]


@given(TEXT, TEXT)
def test_every_metric_equals_a_plain_loop_and_relaxed_is_never_below_strict(text, training):
    test, train = corpus_of(text), corpus_of(training)
    assume(test.tags and train.tags)
    raw = [[predicted for *_, predicted in tokens] for tokens in text]
    cell = count(test, raw, [train])
    rows = [
        [
            token
            for token in zip(s.words, s.tags, PENN.normalise_tags(s.words, tags), strict=True)
            if token[1] != "_"
        ]
        for s, tags in zip(test, raw, strict=True)
    ]
    tokens, forgiven = [token for row in rows for token in row], forgiven_pairs()
    known = {word for sentence in train.labelled() for word in sentence.words}
    verdicts = {
        "token": [g == p for _, g, p in tokens],
        "sentence": [all(g == p for _, g, p in row) for row in rows if row],
        "unknown-words": [g == p for word, g, p in tokens if word not in known],
        "token-coarse": [PENN.coarse(g) == PENN.coarse(p) for _, g, p in tokens],
        "token-relaxed": [g == p or (g, p) in forgiven for _, g, p in tokens],
        "sentence-relaxed": [
            all(g == p or (g, p) in forgiven for _, g, p in row) for row in rows if row
        ],
    }
    for metric, right in verdicts.items():
        counts = counts_of(cell, metric)
        assert (counts.correct.sum(), counts.total.sum()) == (sum(right), len(right))
    for metric in ("token", "sentence"):
        assert (
            counts_of(cell, f"{metric}-relaxed").correct >= counts_of(cell, metric).correct
        ).all()

    _, gold, predicted = zip(*tokens, strict=True)
    expected = precision_recall_fscore_support(gold, predicted, labels=["NN"], zero_division=0)
    for metric, [value] in zip(("precision", "recall", "f1"), expected, strict=False):
        assert (counts_of(cell, f"{metric}:NN").value or 0) == pytest.approx(value)

    for buckets in cell.buckets.values():
        assert [*map(sum, zip(*buckets.values(), strict=True))] == [
            sum(verdicts["token"]),
            len(tokens),
        ]
    assert cell.critical_errors == verdicts["token-relaxed"].count(False)
    assert cell.critical_errors + sum(cell.relaxations.values()) == verdicts["token"].count(False)


def test_the_floor_is_what_the_most_frequent_tagger_scores():
    train, test = (posbench.load_corpus(f"sample:{name}") for name in ("train", "web"))
    tagger = posbench.create_tagger("most-frequent")
    tagger.fit([train])
    cell = count(test, tagger.tag(test.words), [train])
    assert cell.most_frequent == counts_of(cell, "token").value
    assert not cell.probably_misconfigured
    assert count(
        test, [["NN"] * len(words) for words in test.words], [train]
    ).probably_misconfigured


def test_rules_are_credited_with_what_each_change_did():
    test = Corpus("c", (Sentence(("a",), ("DT",)), Sentence(("b", "c"), ("NN", "VBZ"))), PENN)
    trace = [
        Change(1, 0, "good", "JJ", "NN"),
        Change(1, 1, "good", "JJ", "NNS"),
        Change(0, 0, "bad", "DT", "IN", "convention"),
    ]
    rules = count(test, [["IN"], ["NN", "NNS"]], trace=trace).rules
    assert [tuple(rule.model_dump().values()) for rule in rules] == [
        ("good", "grammar", 2, 1, 0),
        ("bad", "convention", 1, 0, 1),
    ]


def test_mcnemar_counts_the_tokens_that_one_tagger_alone_got_right():
    test = posbench.load_corpus("sample:news")
    rubric = Rubric.of(Method(metrics=["token"], significance="mcnemar"), installed(), Path())
    taggers = {tag: [[tag] * len(words) for words in test.words] for tag in ("DT", "NNS")}
    [row] = evaluate(test, taggers, rubric=rubric).comparisons
    only = [sum(sentence.tags.count(tag) for sentence in test) for tag in ("DT", "NNS")]
    assert row.p == pytest.approx(mcnemar([[0, only[0]], [only[1], 0]]).pvalue)
    assert row.unit == "token"


def test_the_default_relaxations_are_pairs_that_leave_meaning_alone():
    pairs = forgiven_pairs()
    assert len(read_relaxations()) >= 35
    assert {("TO", "IN"), ("WDT", "WP"), ("PDT", "DT"), ("NN", "NNP")} <= pairs
    assert not any({*map(PENN.coarse, pair)} == {"noun", "verb"} for pair in pairs)
    # Not chained, and not two-way unless they say so.
    assert {("NN", "JJ"), ("JJ", "VBN"), ("EX", "RB")} <= pairs
    assert pairs.isdisjoint({("NN", "VBN"), ("RB", "EX"), ("VBD", "VBN")})
