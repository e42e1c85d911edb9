"""Cues beyond the window, and the classifier for one target tag."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import posbench
from posbench.helpers import enumerated
from posbench_taggers.crf.cues import cue_columns
from posbench_taggers.crf.ragged import starts_of
from posbench_taggers.two_step.svm import balanced

FILLERS = "very/RB very/RB very/RB"
FAR_APART = [
    f"{start} {FILLERS} charged/{tag} it/PRP"
    for start, tag in [("was/VBD", "VBN"), ("ran/VBD", "VBD")] * 20
]


@given(st.lists(st.lists(st.sampled_from("aAbbbbbb"), max_size=14), max_size=4))
def test_cues_match_a_search_of_each_sentence(sentences):
    def band(distances):
        nearest = min((distance for distance in distances if distance > 2), default=None)
        return 0 if nearest is None else 1 + (nearest >= 5) + (nearest >= 9)

    words, types = enumerated(word for sentence in sentences for word in sentence)
    columns = cue_columns([["A"]], words, types, starts_of(list(map(len, sentences))))
    for column, direction in zip(columns, (1, -1), strict=True):
        assert column.tolist() == [
            band(direction * (at - other) for other, word in enumerate(sentence) if word in "aA")
            for sentence in sentences
            for at in range(len(sentence))
        ]


@pytest.mark.parametrize(
    ("use", "options", "sees_it"),
    [
        ("two-step", {}, False),
        ("two-step", {"target": "VBN"}, True),
        ("two-step", {"target": {"tag": "VBN", "cues": {}}}, False),
        ("two-step", {"target": {"tag": "VBD", "cues": {"mine": ["ran"]}}}, True),
        ("two-step", {"per_class": {"verb": {"cues": "auxiliaries"}}}, True),
        ("two-step", {"per_class": {"noun": {"cues": "auxiliaries"}}}, False),
        ("crf", {}, False),
        ("crf", {"cues": "auxiliaries"}, True),
    ],
)
def test_only_a_cue_sees_a_distant_auxiliary(corpus_of, use, options, sees_it):
    tagger = posbench.create_tagger(use, **options)
    tagger.fit([corpus_of(*FAR_APART, tagset="penn")])
    test = [[start, "very", "very", "very", "charged", "it"] for start in ("is", "ran")]
    assert ([tags[-2] for tags in tagger.tag(test)] == ["VBN", "VBD"]) == sees_it


def test_balancing_trades_precision_for_recall(fitted, corpus_of):
    """Where one `charged` in three is VBN, but VBN is rare elsewhere, only balancing says VBN."""
    lines = ["charged/VBN"] * 20 + ["charged/VBD"] * 40 + ["ran/VBD"] * 400 + ["runs/VBZ"] * 20
    random.Random(0).shuffle(lines)
    corpus, words = corpus_of(*lines, tagset="penn"), [["charged"], ["ran"], ["runs"]]
    assert fitted(corpus).tag(words) == [["VBD"], ["VBD"], ["VBZ"]]
    assert fitted(corpus, target="VBN").tag(words) == [["VBN"], ["VBD"], ["VBZ"]]


def test_a_target_alone_in_its_class_needs_no_classifier(fitted, news):
    assert fitted(target="CC").tag(news.words) == fitted().tag(news.words)


@given(st.lists(st.booleans()), st.integers(0, 2**31 - 1))
def test_a_balanced_sample_keeps_all_of_the_rarer_kind(flags, seed):
    wanted = np.array(flags, bool)
    sample = balanced(wanted, seed)
    rarer = min(flags.count(True), flags.count(False))
    assert len(set(sample)) == 2 * rarer
    assert wanted[sample].sum() == rarer
