"""A tagger that no longer gets any token of a tag right, while its total hardly moves."""

import pytest

import posbench


@pytest.fixture
def gate(make):
    """Compares two confusion matrices on each of some corpora."""

    def call(before, after, corpora=("web",), runs=1):
        base, head = (
            make.report(*(make.cell([[100]] * runs, confusion=rows, corpus=c) for c in corpora))
            for rows in (before, after)
        )
        return posbench.compare(base, head)

    return call


def row(tag, right, tokens):
    return {tag: {tag: right, "NN": tokens - right}}


@pytest.mark.parametrize(
    ("tokens", "before", "after", "passed"),
    [
        (12, 11, 0, False),
        (5, 5, 0, False),
        (200, 30, 0, False),
        (12, 11, 1, True),
        (2, 2, 0, True),
        (200, 6, 0, True),
    ],
)
def test_losing_a_tag_fails_if_it_had_been_learnt(gate, tokens, before, after, passed):
    assert gate(row("RP", before, tokens), row("RP", after, tokens)).passed is passed


@pytest.mark.parametrize("format", ["text", "markdown", "json", "junit"])
def test_every_format_names_the_tag(gate, format):
    shown = gate(row("RP", 11, 12), {"RP": {"IN": 12}}).render(format).replace("\\", "")
    assert "It has lost every token of RP (11 of 12 were right)." in shown


def test_a_rare_tag_adds_up_over_corpora_but_not_over_seeds(gate):
    assert not gate(row("RP", 2, 2), row("RP", 0, 2), corpora="abc").passed
    assert gate(row("RP", 10, 10), row("RP", 0, 10), runs=5).passed


def test_a_numbered_tag_can_be_lost_but_is_another_tag_in_each_corpus(gate):
    assert not gate(row("(tag 7)", 12, 12), row("(tag 7)", 0, 12)).passed
    assert gate(row("(tag 7)", 2, 2), row("(tag 7)", 0, 2), corpora="abc").passed


def test_a_tag_that_one_report_has_numbered_is_neither_lost_nor_moved(gate):
    listed, numbered = row("ODD", 8, 8), row("(tag 7)", 8, 8)
    for verdict in (gate(listed, numbered), gate(numbered, listed)):
        assert (verdict.passed, verdict.checks[0].change.moved) == (True, {})
