import numpy as np
import pytest

import posbench
from posbench.report.records import UnitCounts


def statuses(verdict):
    return [check.status for check in verdict.checks]


@pytest.fixture
def gate(make):
    """Compares lists of rows. The base defaults to one cell at 90%."""

    def call(head, base=None, **options):
        return posbench.compare(make.report(*base or [make.cell()]), make.report(*head), **options)

    return call


ONE_BAD_DOCUMENT = np.array([1] + [0] * 19)


@pytest.mark.parametrize(
    ("errors", "options", "status", "exit_status"),
    [
        (100, {}, "unchanged", 0),
        (50, {}, "improved", 0),
        (108, {}, "regressed", 1),
        (103, {}, "within margin", 0),
        (103, {"margin": 0.3}, "within margin", 0),
        (103, {"margin": 0.29}, "regressed", 1),
        (108, {"alpha": 1e-9}, "too small to see", 0),
        (100 + 400 * ONE_BAD_DOCUMENT, {}, "too small to see", 0),
        (100 + 401 * ONE_BAD_DOCUMENT, {}, "regressed", 1),
        (100 + ONE_BAD_DOCUMENT, {"margin": 0}, "too small to see", 0),
        (100 + ONE_BAD_DOCUMENT, {"max_drop": 0}, "regressed", 1),
        (100, {"max_drop": 0}, "unchanged", 0),
        (100 - ONE_BAD_DOCUMENT, {"max_drop": 0}, "too small to see", 0),
    ],
)
def test_a_change_is_judged_by_size_and_significance(
    gate, make, errors, options, status, exit_status
):
    verdict = gate([make.cell(errors)], **options)
    assert (statuses(verdict), verdict.exit_status) == ([status], exit_status)
    assert bool(verdict) is verdict.passed is (exit_status == 0)


@pytest.mark.parametrize(
    ("fields", "seed"), [({}, 1), ({"train": "other"}, 0), ({"train_tokens": 5}, 0)]
)
def test_a_new_seed_or_training_set_widens_the_default_margin(make, fields, seed):
    def verdict(before, after, **options):
        head = make.report(make.cell(after, **fields), seed=seed)
        return posbench.compare(make.report(make.cell(before)), head, **options)

    assert statuses(verdict(300, 315)) == ["within margin"]
    assert "past the margin of 1.5." in verdict(300, 316).problems[0]
    assert "past the margin of 0.5." in verdict(300, 315, margin=0.5).problems[0]
    assert "past the margin of 0.5." in verdict(30, 36).problems[0]


def test_otherwise_a_weak_tagger_gets_no_wider_margin(gate, make):
    assert "past the margin of 0.5." in gate([make.cell(306)], [make.cell(300)]).problems[0]


def test_near_perfection_the_default_margin_is_a_share_of_the_errors(gate, make):
    assert statuses(gate([make.cell(12)], [make.cell(10)])) == ["within margin"]
    assert "past the margin of 0.2." in gate([make.cell(14)], [make.cell(10)]).problems[0]
    assert gate([make.cell(14)], [make.cell(10)], margin=0.5).passed


def test_on_a_small_test_set_a_new_seed_may_move_a_score_by_two_standard_errors(make):
    base = make.report(make.cell(18, units=10, size=60))
    for errors, seed, passed in [(20, 1, True), (21, 1, False), (19, 0, False)]:
        head = make.report(make.cell(errors, units=10, size=60), seed=seed)
        assert posbench.compare(base, head).passed is passed


@pytest.mark.parametrize(
    ("errors", "options", "passed"),
    [
        ([4, 3, 3], {}, True),
        ([4, 3, 3], {"max_drop": 2}, False),
        ([9, 6, 6], {}, False),
        ([9, 6, 6], {"max_drop": 50}, True),
    ],
)
def test_on_a_tiny_test_set_only_a_gross_drop_fails_unless_a_limit_is_set(
    gate, make, errors, options, passed
):
    base, head = (make.cell(each, units=3, size=20) for each in ([3, 2, 3], errors))
    assert gate([head], [base], **options).passed is passed


def test_holm_runs_over_one_taggers_cells(gate, make):
    worse = 100 + np.repeat([25, 0], [6, 14])  # p = 2 / 64
    other_tagger, other_corpus = make.cell(tagger="hmm"), make.cell(corpus="chat")
    verdict = gate([make.cell(worse), other_tagger], [make.cell(), other_tagger])
    assert (verdict.checks[0].p_adjusted, verdict.passed) == (2 / 64, False)
    verdict = gate([make.cell(worse), other_corpus], [make.cell(), other_corpus])
    assert (verdict.checks[0].p_adjusted, verdict.passed) == (4 / 64, True)


def test_thresholds_per_corpus_inherit_the_rest(gate, make):
    base = [make.cell(corpus=name) for name in ("web", "chat")]
    head = [make.cell(115, corpus=name) for name in ("web", "chat")]
    lenient = {"chat": {"margin": 3}}
    assert statuses(gate(head, base, corpora=lenient)) == ["regressed", "within margin"]
    assert statuses(gate(head, base, corpora=lenient, max_drop=1)) == ["regressed"] * 2


def test_token_accuracy_is_gated_unless_metrics_are_named(gate, make):
    base = make.cell(metrics=["sentence", "token"])
    head = base.model_copy(
        update={"counts": base.counts | make.cell(200, metrics=["sentence"]).counts}
    )
    assert gate([head], [base]).passed
    assert statuses(gate([head], [base], metrics=["token", "sentence"])) == [
        "unchanged",
        "regressed",
    ]
    assert not gate([head], [base], corpora={"web": {"metrics": "sentence"}}).passed
    assert statuses(gate([make.cell()], [base], metrics=["sentence"])) == ["gone"]


def test_without_token_accuracy_the_first_metric_is_gated(gate, make):
    metrics = ["tagging-f1", "tagging-recall"]
    verdict = gate([make.cell(150, metrics=metrics)], [make.cell(metrics=metrics)])
    assert [(check.metric, check.status) for check in verdict.checks] == [
        ("tagging-f1", "regressed")
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"metrics": ["tokn"]}, "Did you mean 'token'"),
        ({"taggers": ["CRF"]}, "Did you mean 'crf'"),
        ({"corpora": {"webb": {"margin": 1}}}, "Did you mean 'web'"),
        ({"corpora": {"web": {"margn": 1}}}, "Did you mean 'margin'"),
        ({"corpora": {"web": {"metrics": ["f1:VBN"]}}}, "no score for metric 'f1:VBN'"),
        ({"margin": -1}, "margin: should be greater"),
        ({"max_drop": float("nan")}, "max_drop"),
        ({"alpha": 5}, "alpha: should be less than 1"),
    ],
)
def test_bad_options_are_refused(gate, make, options, message):
    with pytest.raises(posbench.InputError, match=message):
        gate([make.cell()], **options)


def test_a_cell_that_failed_or_went_fails(gate, make):
    failed = gate([make.failure("out of memory")])
    assert (statuses(failed), failed.exit_status) == (["failed"], 1)
    assert "out of memory" in failed.problems[0]
    renamed = gate([make.cell(tagger="crf2")])
    assert (statuses(renamed), renamed.exit_status) == (["gone"], 1)
    assert "crf2 is new" in str(renamed)


def test_a_failure_that_never_had_a_score_is_a_notice(gate, make):
    verdict = gate([make.cell(), make.failure(tagger="hmm")])
    assert verdict.passed
    assert "hmm failed in transfer on web" in verdict.notices[0]


def test_taggers_can_be_left_out(gate, make):
    base = [make.cell(), make.cell(tagger="hmm")]
    assert not gate([make.cell()], base).passed
    assert gate([make.cell()], base, taggers=["crf"]).passed


def test_a_tagger_that_had_a_score_and_is_not_run_fails_unless_it_is_left_out(make):
    base = make.report(make.cell(), make.cell(tagger="flair"))
    head = make.report(make.cell(), not_run=["flair"])
    verdict = posbench.compare(base, head)
    assert (statuses(verdict), verdict.exit_status) == (["unchanged", "not run"], 1)
    assert "--taggers" in verdict.problems[0]
    assert str(verdict).count("not installed") == 1
    assert posbench.compare(base, head, taggers=["crf"]).passed


def test_an_optional_tagger_that_never_ran_is_a_notice(make):
    report = make.report(make.cell(), not_run=["flair"])
    verdict = posbench.compare(report, report)
    assert verdict.passed
    assert verdict.notices == ("flair was not run: not installed",)


def test_a_gate_that_compares_nothing_does_not_pass(make):
    empty = make.cell(counts={"token": UnitCounts(correct=[[0]], total=[[0]])})
    for base, head in [
        (make.report(), make.report(make.cell())),
        (make.report(make.failure()), make.report(make.failure())),
        (make.report(empty), make.report(empty)),
    ]:
        verdict = posbench.compare(base, head)
        assert verdict.exit_status == 2
        assert "<error " in verdict.render("junit")


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"test_fingerprint": "xyz"}, "the test data differs"),
        ({"scoring": {"normalise": "off"}}, "normalise was on, now off"),
        ({"scoring": {"normalise": "on", "unseen": "right"}}, "unseen was not set, now right"),
        ({"level": "coarse"}, "level was fine, now coarse"),
        ({"unit": "block"}, "divided differently (was by document, now by block)"),
        ({"size": 999}, "divided differently"),
        ({"units": 21}, "divided differently"),
        ({"runs": "splits", "test_to_train": 0.1}, "divided differently"),
    ],
)
def test_other_test_data_or_scoring_is_not_comparable(gate, make, fields, named):
    base = [make.cell(corpus="chat"), make.cell()]
    verdict = gate([make.cell(300, corpus="chat"), make.cell(**fields)], base)
    assert (statuses(verdict), verdict.exit_status) == (["regressed", "not comparable"], 2)
    assert named in verdict.problems[0]
    assert "make the head report the new base" in verdict.problems[0]


def test_an_oracle_is_not_comparable_with_a_real_run(make):
    verdict = posbench.compare(make.report(make.cell()), make.report(make.cell(), oracle=True))
    assert "oracle was off, now on" in verdict.problems[0]


def test_a_changed_training_set_is_paired(gate, make):
    verdict = gate([make.cell(110, train="news+chat")])
    assert statuses(verdict) == ["regressed"]
    assert verdict.notices == ("The training data of crf was news, and is now news+chat.",)


def test_a_matrix_is_paired_only_where_that_is_unambiguous(gate, make):
    base = [make.cell(100, train="a"), make.cell(200, train="b")]
    head = [make.cell(200, train="c"), make.cell(100, train="a")]
    assert statuses(gate(head, base)) == ["unchanged", "unchanged"]
    assert statuses(gate([*head, make.cell(train="d")], base)) == ["unchanged", "gone"]
    assert statuses(gate([*head, make.failure(train="b")], base)) == ["unchanged", "failed"]


def test_the_number_of_seeds_may_differ(gate, make):
    (check,) = gate([make.cell([[109], [110], [111]])]).checks
    assert (check.status, check.change.test) == ("regressed", "seeds-t")
    assert check.change.moved == {"NN": -200}


def test_random_splits_compare_only_with_the_same_splits(gate, make):
    def splits(total):
        counts = UnitCounts(correct=(np.array(total) // 2).tolist(), total=total)
        return make.cell(counts={"token": counts}, runs="splits", test_to_train=0.5)

    base = [splits([[10, 0, 0], [0, 10, 0]])]
    assert gate(base, base).checks[0].change.test == "corrected-t"
    assert gate([splits([[10, 0, 0], [0, 0, 10]])], base).exit_status == 2


def test_the_tags_that_moved_most_come_first(gate, make):
    before = {tag: {tag: 50} for tag in "ABCDE"}
    after = {"A": {"A": 49}, "B": {"A": 50}, "C": {"C": 60}, "D": {"D": 45}, "E": {"E": 50}}
    verdict = gate([make.cell(confusion=after)], [make.cell(confusion=before)])
    assert list(verdict.checks[0].change.moved.items()) == [("B", -50), ("C", 10), ("D", -5)]
