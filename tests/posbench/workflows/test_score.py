import pytest

import posbench

GOLD = "I/PRP ca/MD n't/RB go/VB\nNew/NNP York/NNP sleeps/VBZ\n"


@pytest.fixture
def files(tmp_path):
    def write(**texts):
        for name, text in texts.items():
            (tmp_path / f"{name}.txt").write_text(text)
        return [tmp_path / f"{name}.txt" for name in texts]

    return write


def counts(report, tagger):
    return {row.metric: (row.correct, row.total) for row in report.results if row.tagger == tagger}


def test_files_are_scored_and_tested_against_the_first(files, cli, tmp_path):
    done = cli("score", *files(gold=GOLD, a=GOLD, b=GOLD.replace("VBZ", "NNS")), "--out", "out")
    report = posbench.load_report(tmp_path / "out")
    assert counts(report, "b") == {"token": (6, 7), "sentence": (1, 2)}
    assert {(row.tagger, row.baseline) for row in report.comparisons} == {("b", "a")}
    assert "85.71" in done.stdout


def test_other_token_boundaries_are_aligned_and_said(files):
    gold, recut = files(gold=GOLD, recut="I/PRP can't/MD go/NN New/NNP\nYork/NNP sleeps/VBZ\n")
    report = posbench.score(gold, [recut])
    found = counts(report, "recut")
    assert (found["tokenisation-precision"], found["tokenisation-recall"]) == ((5, 6), (5, 7))
    assert (found["tagging-precision"], found["tagging-f1"]) == ((4, 6), (8, 13))
    assert "Token boundaries differ" in report.notices[0]


def test_another_text_is_refused_at_the_first_difference(files, cli):
    done = cli("score", *files(gold=GOLD, other=GOLD.replace("York", "Delhi")), status=2)
    assert all(part in done.stderr for part in ("other.txt", "York", "Delhi", "sentence 2"))


def test_suggested_relaxations_leave_verbs_alone_and_can_be_used(project, cli):
    cli("run", project.suite("nouns: "), "--out", "out")
    suggested = cli("relaxations", "out/report.json").stdout
    assert '"gold": "DT", "predicted": "NN"' in suggested
    assert "VB" not in suggested and '"NNP"' not in suggested
    project.write("own.yml", suggested)
    report = posbench.run(
        project.suite("nouns: ", top="metrics: token-relaxed\nrelaxations: own.yml")
    )
    assert {"DT>NN", "NNP>NN"} <= report.cells[0].relaxations.keys()


def test_xpos_predictions_are_not_scored_against_upos_unasked(tmp_path):
    (tmp_path / "gold.conllu").write_text("1\tHi\t_\tINTJ\tUH\t_\t_\t_\t_\t_\n\n")
    (tmp_path / "mine.conllu").write_text("1\tHi\t_\t_\tUH\t_\t_\t_\t_\t_\n\n")
    files = tmp_path / "gold.conllu", tmp_path / "mine.conllu"
    with pytest.raises(posbench.InputError, match="--column xpos"):
        posbench.score(*files)
    assert posbench.score(*files, column="xpos").results[0].value == 1


def test_a_metric_of_a_misspelt_tag_is_pointed_out(files):
    report = posbench.score(*files(gold=GOLD, a=GOLD), metrics=["token", "f1:nnp", "f1:VB"])
    assert report.notices == ["f1:nnp in score: no gold token has that tag. Did you mean 'NNP'?"]


METRIC = """
import numpy
import posbench

def count(outcome):
    tokens = outcome.per_sentence()
    return {tally}

@posbench.hookimpl
def posbench_metrics():
    return {{"mine": {metric}}}
"""


@pytest.mark.parametrize(
    ("tally", "metric", "message"),
    [
        ("tokens, tokens", "count", "mine.py is broken: 'mine' is not a posbench.Metric"),
        ("0.5", "posbench.Metric(count)", "a Tally with an entry for each sentence"),
        ("outcome.correct, outcome.correct", "posbench.Metric(count)", "for each sentence"),
        ("2 * tokens, tokens", "posbench.Metric(count)", "more correct than total"),
        ("numpy.stack([])", "posbench.Metric(count)", r"ValueError: .*\(mine.py, line 7\)"),
    ],
)
def test_a_slip_in_a_plugins_metric_is_named(files, tmp_path, tally, metric, message):
    (plugin := tmp_path / "mine.py").write_text(METRIC.format(tally=tally, metric=metric))
    with pytest.raises(posbench.InputError, match=message):
        posbench.score(*files(gold=GOLD, a=GOLD), metrics=["mine"], plugins=[plugin])


def test_a_plugins_metric_is_scored_from_the_command_line(files, cli, tmp_path):
    tally = "posbench.Tally(tokens > 3, tokens > 0)"
    (tmp_path / "mine.py").write_text(METRIC.format(tally=tally, metric="posbench.Metric(count)"))
    cli(
        "score", *files(gold=GOLD, a=GOLD), "--plugin", "mine.py", "--metrics", "mine", "--out", "o"
    )
    assert counts(posbench.load_report(tmp_path / "o"), "a") == {"mine": (1, 2)}


def test_gold_tags_outside_their_declared_tagset_are_refused(files):
    text = "Dogs/NOUN bark/VERB\nCats/NOUN purr/VERB\n"
    with pytest.raises(posbench.InputError, match="in penn, but its commonest tags are NOUN, VERB"):
        posbench.score(*files(gold=text, a=text), tagset="penn")
