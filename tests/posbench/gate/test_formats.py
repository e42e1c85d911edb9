import ast
import html
import json
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest
from junitparser import Error, Failure, JUnitXml
from markdown_it import MarkdownIt

import posbench
from posbench.report.storage import save_report

AWKWARD = ["<script>", "=SUM(A1)", "[bold]", "PRP$", "#", "a|b", "_a_", "`a`", "*a*", "&lt;"]


@pytest.fixture
def files(make, tmp_path):
    """base.json, and head.json in which web fell by 1 point and chat by 0.3."""
    metrics = ["token", "sentence"]
    for name, errors in {"base": (100, 100), "head": (110, 103)}.items():
        cells = [
            make.cell(e, corpus=c, metrics=metrics)
            for c, e in zip(["web", "chat"], errors, strict=True)
        ]
        save_report(make.report(*cells), tmp_path / f"{name}.json")
    return "base.json", "head.json"


def test_text_shows_the_change_its_interval_and_its_tags(make):
    errors = [100 + 20 * (unit % 2) for unit in range(20)]
    text = str(posbench.compare(make.report(make.cell()), make.report(make.cell(errors))))
    row = " ".join(next(line for line in text.splitlines() if line.startswith("crf")).split())
    assert row == "crf web token 90.00 89.00 −1.00 −1.49 to −0.51 0.002 REGRESSED NN -200"
    assert text.endswith("Failed: of 1 score, 1 regressed.\n")


@pytest.mark.parametrize("format", ["text", "markdown", "json", "junit"])
def test_every_format_says_when_the_test_set_is_too_small(make, format):
    base, head = (make.report(make.cell(errors, units=3)) for errors in (100, 115))
    assert "too small to see a change of this size" in posbench.compare(base, head).render(format)


def test_junit_has_a_case_for_each_score(make):
    taggers = ["same", "worse", "gone", "rescored", "optional"]
    base = make.report(*(make.cell(tagger=name) for name in taggers))
    head = make.report(
        make.cell(tagger="same"),
        make.cell(150, tagger="worse"),
        make.cell(tagger="rescored", scoring={}),
        not_run=["optional"],
    )
    (suite,) = JUnitXml.fromstring(posbench.compare(base, head).render("junit"))
    kinds = [[type(result) for result in case.result] for case in suite]
    assert kinds == [[], [Failure], [Failure], [Error], [Failure]]
    assert (suite.tests, suite.failures, suite.errors, suite.skipped) == (5, 3, 1, 0)


@pytest.mark.parametrize("name", AWKWARD)
def test_names_stay_text(make, name):
    names = dict.fromkeys(["experiment", "tagger", "corpus", "condition", "tag"], name)
    base, head = (make.report(make.cell(errors, **names)) for errors in (100, 150))
    verdict = posbench.compare(base, head)
    page = MarkdownIt("commonmark").enable("table").render(verdict.render("markdown"))
    shown = html.escape(name)
    assert f"<h4>{shown}</h4>" in page
    assert page.count(f">{shown}</td>") == 3
    assert f">{shown} -1000</td>" in page
    assert f"REGRESSED: {shown} in {shown} on {shown}" in page
    assert json.loads(verdict.render("json"))["checks"][0]["moved"] == {name: -1000}
    (suite,) = JUnitXml.fromstring(verdict.render("junit"))
    assert next(iter(suite)).classname == f"{name}.{name}"


def test_control_characters_reach_neither_the_terminal_nor_the_xml(make):
    head = make.report(make.failure("\x1b[2J\x00\uffff\n::error::oops"))
    verdict = posbench.compare(make.report(make.cell()), head)
    assert "\x1b" not in str(verdict)
    assert "\n::" not in str(verdict)
    (suite,) = JUnitXml.fromstring(verdict.render("junit"))
    assert "oops" in next(iter(suite)).result[0].message


def test_the_command_exits_with_the_verdict(cli, files, make, tmp_path):
    assert "Passed" in cli("compare", "base.json", "base.json").stdout
    assert "REGRESSED: crf in transfer on web" in cli("compare", *files, status=1).stdout
    save_report(make.report(make.cell(test_fingerprint="other")), tmp_path / "run/report.json")
    done = cli("compare", "base.json", "run", status=2)
    assert "test data differs" in done.stderr


def test_the_command_takes_thresholds_per_corpus(cli, files):
    options = "--margin 1.5 --max-drop chat=0 --metric chat=sentence,token --format json"
    checks = json.loads(cli("compare", *files, *options.split(), status=1).stdout)["checks"]
    assert [(check["corpus"], check["metric"], check["passed"]) for check in checks] == [
        ("web", "token", True),
        ("chat", "sentence", False),
        ("chat", "token", False),
    ]


def test_out_takes_the_format_of_its_suffix_and_the_terminal_gets_text(cli, files, tmp_path):
    done = cli("compare", *files, "--out", "ci/gate.xml", status=1)
    assert done.stdout.startswith("transfer")
    (suite,) = JUnitXml.fromfile(str(tmp_path / "ci/gate.xml"))
    failed = [case.name for case in suite if case.result]
    assert failed == ["web news token", "all corpora together: web, chat news token"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--out head.json", "would overwrite"),
        ("--max-drop 1%", "--max-drop takes a plain number, such as 0.5, not '1%'"),
        ("--max-slowdown 0.2", "max_slowdown: should be greater than or equal to 1"),
        ("--format junt", "Did you mean 'junit'"),
    ],
)
def test_the_command_refuses_bad_options(cli, files, options, message):
    assert message in cli("compare", *files, *options.split(), status=2).stderr


def test_the_command_imports_nothing_heavy(files, tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "posbench", "compare", *files]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8").stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "posbench.stats.paired" in imported
    assert not imported & {"numba", "torch", "sklearn", "nltk", "scipy.stats", "matplotlib"}


def test_the_modules_of_the_gate_import_each_other_in_no_circle():
    imports = {
        f"posbench.gate.{file.stem}": [
            node.module
            for node in ast.walk(ast.parse(file.read_bytes()))
            if isinstance(node, ast.ImportFrom)
        ]
        for file in Path(posbench.__file__).parent.glob("gate/*.py")
    }
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("posbench.gate.formats") < order.index("posbench.gate.verdict")


def test_the_note_on_tags_comes_only_with_their_column(make):
    base, worse = (make.report(make.cell(errors)) for errors in (100, 150))
    assert "Beside a gold tag" in str(posbench.compare(base, worse))
    assert "Beside a gold tag" not in str(posbench.compare(base, base))
