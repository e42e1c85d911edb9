"""A tagger's change over all its corpora together."""

import json

import numpy as np
import pytest
from scipy.stats import permutation_test

import posbench
from posbench.report.records import CorpusInfo


@pytest.fixture
def seven(make):
    """A report on seven corpora of eight documents, with these errors in each document."""

    def call(errors, *others, **fields):
        by_corpus = np.broadcast_to(errors, 7)
        cells = [
            make.cell(each, units=8, corpus=name, **fields)
            for name, each in zip("abcdefg", by_corpus, strict=True)
        ]
        return make.report(*cells, *others)

    return call


def test_a_drop_that_no_corpus_shows_alone_fails_on_all_together(seven):
    verdict = posbench.compare(seven(2, size=100), seven(3, size=100))
    assert verdict.exit_status == 1
    assert [(check.setting.corpus, check.status) for check in verdict.checks] == [
        (name, "regressed") for name in "abcdefg"
    ]
    assert all(check.p_adjusted > 0.05 for check in verdict.checks)
    (pooled,) = verdict.pooled
    assert (pooled.change.base, pooled.change.head) == (0.98, 0.97)
    assert "a, b, c, d, e, f, g (token) together. It fell by 1.00 points" in verdict.problems[0]


def test_only_the_corpora_that_fell_are_blamed(seven):
    verdict = posbench.compare(seven(100), seven([109] * 6 + [100]))
    assert [check.status for check in verdict.checks] == ["regressed"] * 6 + ["unchanged"]


def test_a_large_drop_on_one_corpus_does_not_hide_behind_gains(seven):
    verdict = posbench.compare(seven(30), seven([45] + [20] * 6))
    assert verdict.pooled[0].status == "improved"
    assert (verdict.checks[0].status, verdict.exit_status) == ("regressed", 1)


def test_the_p_value_is_that_of_flipping_each_document_in_all_its_conditions_at_once(make):
    extra = np.random.default_rng(0).integers(-3, 9, size=(2, 3, 6))

    def report(errors):
        return make.report(
            *(
                make.cell(errors[corpus, condition], units=6, corpus=name, condition=str(condition))
                for corpus, name in enumerate("ab")
                for condition in range(3)
            )
        )

    pooled = posbench.compare(report(100 + 0 * extra), report(100 + extra)).pooled
    differences = [*(extra[:, condition] for condition in range(3)), extra.sum(axis=1)]
    for check, difference in zip(pooled, differences, strict=True):
        exact = permutation_test([difference.ravel()], np.sum, permutation_type="samples")
        assert check.change.p == pytest.approx(exact.pvalue)


@pytest.mark.parametrize("field", ["experiment", "train", "condition", "corpus"])
def test_one_text_tested_many_times_is_no_more_evidence(make, field):
    def report(errors):
        cells = [make.cell(errors, units=4, **{field: name}) for name in "abcdefg"]
        sizes = {"documents": 4, "sentences": 4, "tokens": 4000, "labels": "gold", "credit": ""}
        corpora = [
            CorpusInfo(name=cell.corpus, source="", checksum="same", tagset=None, **sizes)
            for cell in cells
        ]
        return make.report(*cells).model_copy(update={"corpora": corpora})

    verdict = posbench.compare(report(100), report(110))
    assert (verdict.passed, verdict.pooled) == (True, ())


def test_experiments_of_one_corpus_each_are_pooled(make):
    def report(errors):
        return make.report(*(make.cell(errors, units=8, corpus=n, experiment=n) for n in "abcdefg"))

    assert posbench.compare(report(100), report(110)).exit_status == 1


def test_conditions_that_did_not_change_do_not_dilute_one_that_did(seven):
    same = [cell for size in "123" for cell in seven(100, condition=size).cells]
    verdict = posbench.compare(seven(100, *same), seven(110, *same))
    assert [check.status for check in verdict.pooled] == [
        "regressed",
        *["unchanged"] * 3,
        "within margin",
    ]
    assert verdict.pooled[-1].setting.condition == "4 conditions"


def test_each_metric_has_its_own_pool(seven):
    metrics = ["token", "sentence"]
    base, head = seven(100, metrics=metrics), seven(110, metrics=metrics)
    pooled = posbench.compare(base, head, metrics=metrics).pooled
    assert [(check.metric, check.status) for check in pooled] == [(m, "regressed") for m in metrics]


def test_a_corpus_with_a_wider_margin_neither_fails_the_pool_nor_shields_it(seven):
    lenient = {"a": {"margin": 50, "max_drop": 50}}
    assert posbench.compare(seven(100), seven([400] + [101] * 6), corpora=lenient).passed
    assert not posbench.compare(seven(100), seven([100] + [110] * 6), corpora=lenient).passed


@pytest.mark.parametrize(
    ("fields", "test"),
    [({}, "seeds-t"), ({"runs": "splits", "test_to_train": 0.25}, "corrected-t")],
)
def test_the_luck_of_a_run_is_not_averaged_away_over_corpora(make, fields, test):
    def verdict(*by_run):
        base, head = (
            make.report(*(make.cell(np.c_[errors], units=8, corpus=n, **fields) for n in "abcdefg"))
            for errors in ([100] * 5, list(by_run))
        )
        return posbench.compare(base, head)

    assert verdict(100, 100, 100, 100, 140).passed
    (steady,) = verdict(107, 108, 108, 108, 109).pooled
    assert (steady.status, steady.change.test) == ("regressed", test)


def test_scores_with_different_runs_are_pooled_apart(make, seven):
    seeded = [make.cell([[100], [101]], corpus=name, experiment="seeded") for name in "xy"]
    pooled = posbench.compare(seven(100, *seeded), seven(110, *seeded)).pooled
    assert [check.setting.corpus for check in pooled] == ["a, b, c, d, e, f, g", "x, y"]


def test_every_format_shows_the_pool(seven):
    verdict = posbench.compare(seven(100), seven(110))
    assert verdict.headline == "Failed: of 7 scores, 7 regressed; of 1 pooled score, 1 regressed."
    assert "\nall corpora together\n" in verdict.render("text")
    assert "#### all corpora together" in verdict.render("markdown")
    assert 'name="all corpora together: a, b' in verdict.render("junit")
    (pooled,) = json.loads(verdict.render("json"))["pooled"]
    assert (pooled["passed"], pooled["head"]) == (False, 0.89)
