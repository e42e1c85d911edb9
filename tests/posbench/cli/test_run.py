import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import posbench


def test_quickstart_runs_by_name_with_no_mirror_and_says_what_its_labels_are(cli, tmp_path):
    done = cli("run", "quickstart", "--predictions", env={"POSBENCH_MIRROR": ""})
    out = tmp_path / "posbench-out" / "quickstart"
    assert "model-labelled" in done.stdout
    assert "model-labelled" in (out / "report.html").read_text()
    report = json.loads((out / "report.json").read_text())
    keys = [
        tuple(
            row[key] for key in ("experiment", "tagger", "corpus", "metric", "train", "condition")
        )
        for row in report["results"]
    ]
    assert len(keys) == len(set(keys)) == 5 * 4 * 4
    [row] = [
        r
        for r in report["results"]
        if (r["tagger"], r["corpus"], r["metric"]) == ("crf", "web", "token")
    ]
    exported = out / "predictions" / "transfer.web.train.crf.conllu"
    [rescored, *_] = posbench.score("sample:web", exported).results
    assert (rescored.correct, rescored.total) == (row["correct"], row["total"])


def test_one_annotated_file_is_compared_without_a_suite_which_can_be_saved(project, cli):
    arguments = ["run", "train.conllu", "--column", "xpos", "--taggers", "tnt,most-frequent"]
    cli(*arguments, "--save-suite", "suites/mine.yml", "--out", "a")
    assert "already exists" in cli(*arguments, "--save-suite", "suites/mine.yml", status=2).stderr
    first = posbench.load_report(project.folder / "a")
    again = posbench.run(project.folder / "suites/mine.yml", taggers=["tnt", "most-frequent"])
    assert [row.correct for row in again.results] == [row.correct for row in first.results]
    assert first.results[0].total == posbench.load_corpus("sample:train").tokens


def test_a_script_without_a_main_guard_runs_once(project):
    project.suite("lookup: ")
    script = project.write(
        "script.py", "import posbench\nprint(len(posbench.run('suite.yml').cells))"
    )
    done = subprocess.run(
        [sys.executable, script], cwd=project.folder, capture_output=True, text=True
    )
    assert done.stdout == "2\n"


def test_an_optional_tagger_that_is_not_installed_is_not_a_failure(project, cli):
    project.plugin("class Absent(Nouns):\n    requires = ['no-such-library']")
    project.suite("nouns: , absent: {use: absent, optional: true}, over: {use: over, base: absent}")
    assert "pip install no-such-library" in cli("run", "suite.yml").stdout
    project.suite("nouns: , absent: ")
    assert "cannot run" in cli("run", "suite.yml", status=1).stderr


def test_the_cache_is_shown_and_pruned(project, cli):
    posbench.run(project.suite("most-frequent: "))
    [model] = Path(os.environ["POSBENCH_CACHE"], "models").glob("*.zip")
    assert "predictions" in cli("cache").stdout
    os.utime(model, (0, 0))
    assert "Removed 1 entries" in cli("cache", "prune").stdout
    assert "Removed 3 entries" in cli("cache", "prune", "--max-mb", "0").stdout


@pytest.mark.parametrize("arguments", [["--help"], ["taggers"], ["compare", "out", "out"]])
def test_quick_commands_import_nothing_heavy(project, cli, arguments):
    posbench.run(project.suite("nouns: "), out=project.folder / "out")
    lines = cli(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert "typer" in imported
    assert imported.isdisjoint({"numba", "torch", "sklearn", "nltk"})


def test_plugins_add_tagsets_metrics_kinds_and_formats(project, cli):
    project.write("toy.pipes", "a|x b|y\nc|x d|x\n")
    project.write(
        "extras.py",
        """
        import posbench
        from posbench import Selection, Trial

        class Halves(posbench.Experiment):
            corpus: str
            def plan(self, corpora, seed):
                whole = corpora[self.corpus]
                yield Trial([Selection(whole, [0])], Selection(whole, [1]))

        def wrong(outcome):
            return posbench.Tally(outcome.per_sentence(~outcome.correct), outcome.per_sentence())

        @posbench.hookimpl
        def posbench_experiments(): return {"halves": Halves}
        @posbench.hookimpl
        def posbench_metrics(): return {"wrong": posbench.Metric(wrong)}
        @posbench.hookimpl
        def posbench_formats():
            return {"count": lambda report: f"{len(report.results)} rows", "bad": lambda _: 1 / 0}
        @posbench.hookimpl
        def posbench_tagsets():
            return {"toy": posbench.Tagset("toy", "toy", frozenset("xy"), spellings={"NN": "x"})}
        """,
    )
    suite = project.write(
        "toy.yml",
        """
        plugins: [mine.py, extras]
        corpora: {toy: {path: toy.pipes, format: word-tag, separator: "|", tagset: toy}}
        taggers: {nouns: }
        experiments: [{name: e, kind: halves, corpus: toy, metrics: [token, wrong]}]
        """,
    )
    report = posbench.run(suite, out=project.folder / "out")
    render = ["report", "out", "--plugin", "extras.py", "--format"]
    assert cli(*render, "count").stdout == "2 rows\n"
    assert "format 'bad' is broken" in cli(*render, "bad", status=2).stderr
    assert [(row.metric, row.correct, row.total) for row in report.results] == [
        ("token", 2, 2),
        ("wrong", 0, 2),
    ]


def test_a_catalog_name_or_a_file_is_cross_validated_from_python_too(project):
    by_name = posbench.run("sample:news", taggers="most-frequent")
    by_file = posbench.run(
        project.folder / "news.conllu", taggers="most-frequent", column="xpos", tagset="penn"
    )
    assert by_name.experiments[0].title == "5-fold cross-validation on penn tags"
    assert by_name.results[0].correct == by_file.results[0].correct > 0
