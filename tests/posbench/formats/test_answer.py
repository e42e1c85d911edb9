import pytest
from scipy.stats import linregress

from posbench.analyses.oracle import oracle_fit
from posbench.summary.answer import answer
from posbench.summary.view import views


def verdict(build):
    (block,) = answer(views(build.report())[0])
    return str(block.items[0])


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({"crf": 0.9, "new": 0.92}, "new wins with 92.00%, 2.00 points ahead of crf."),
        ({"crf": 0.92, "new": 0.9}, "crf wins with 92.00%, 2.00 points ahead of new."),
        (
            {"crf": 0.9, "new": 0.905},
            "No clear winner. new has 90.50%, but its lead over crf may be noise.",
        ),
        ({"crf": 0.9, "new": 0.9}, "No clear winner. crf ties with new at 90.00%."),
        ({"crf": 0.9}, "crf scores 90.00%."),
        (
            {"crf": 0.9, "a": 0.93, "b": 0.925, "c": 0.901},
            "No clear winner. a has 93.00%, but its lead over b may be noise. "
            "It is 3.00 points clear of the baseline. Within noise of the baseline: c.",
        ),
    ],
)
def test_verdicts(build, values, expected):
    assert verdict(build.experiment().scores("web", values)) == f"web: {expected}"


def test_the_answer_agrees_with_the_arrows_where_all_pairs_is_stricter(build):
    build.experiment().scores("web", {"crf": 0.9, "new": 0.92})
    build.rows["pairs"] = [build.rows["pairs"][0].model_copy(update={"p_adjusted": 0.06})]
    assert verdict(build).startswith("web: new wins")


def test_an_oracle_is_set_against_a_baseline_that_had_none(build):
    build.experiment(oracle=True).scores("web", {"crf": 0.9, "two": 0.95}, condition="oracle")
    del build.rows["results"][0]
    assert verdict(build).endswith("two scores 95.00%. It is 5.00 points clear of the baseline.")


def test_an_untested_lead_is_not_called_noise(build):
    build.experiment(baseline=None).scores("web", {"a": 0.9, "b": 0.95})
    build.rows["pairs"].clear()
    assert verdict(build).endswith("its lead over a was not tested.")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [({"contaminated_by": ["web"]}, "has seen this data"), ({"level": "coarse"}, "coarse level")],
)
def test_an_unfair_score_never_wins(build, fields, reason):
    build.experiment().scores("web", {"crf": 0.9, "new": 0.92, "x": 0.99}, cells={"x": fields})
    assert verdict(build).startswith("web: new wins")
    assert verdict(build).endswith(f"Not ranked: x ({reason}).")
    text = build.report().render("text")
    assert "92.00 ±0.50↑*" in text
    assert text.count("↑*") == 1


def test_no_winner_when_every_tagger_is_contaminated(build):
    build.experiment().scores("web", {"crf": 0.9, "new": 0.99}, contaminated_by=["web"])
    assert verdict(build).startswith("web: No winner.")


def test_a_coarse_tagger_can_win_on_coarse_accuracy(build):
    build.experiment(metrics=["token-coarse"])
    build.scores("web", {"crf": 0.9, "x": 0.99}, cells={"x": {"level": "coarse"}})
    assert verdict(build).startswith("web: x (coarse) wins")


def test_the_oracle_slope_equals_scipys_and_leaves_out_the_real_tagger(build):
    points = {0.8: 0.81, 0.9: 0.86, 0.95: 0.93, 1.0: 0.95}
    build.experiment(oracle=True, axis="oracle accuracy")
    build.scores("web", {"two": 0.5}, condition="no oracle", x=0.93)
    for x, value in points.items():
        build.scores("web", {"two": value}, condition=str(x), x=x)
    (view,) = views(build.report())
    expected = linregress(list(points), list(points.values()))
    assert tuple(oracle_fit(view, view.settings, "two")) == pytest.approx(expected[:2])
