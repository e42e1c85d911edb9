import json
import os
import re
from pathlib import Path

import jsonschema
import pytest

import posbench
from posbench.report.schema import report_schema
from posbench.report.storage import load_report, save_report

PROJECT = Path(__file__).parents[3]
SCHEMA = PROJECT / "docs/report.schema.json"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    suite = tmp_path_factory.mktemp("suite") / "suite.yml"
    suite.write_text(
        """
name: stored
corpora: {train: "sample:train", wéb: "sample:web"}
taggers: {words: {use: most-frequent}, again: {use: most-frequent, seed: 1}}
experiments:
  - {name: transfer, kind: cross-domain, train: [train], test: [wéb]}
  - {name: splits, kind: random-splits, corpora: [wéb]}
""",
        "utf-8",
    )
    return posbench.run(suite, jobs=1)


@pytest.fixture
def file(report, tmp_path):
    save_report(report, tmp_path / "report.json")
    return tmp_path / "report.json"


def test_a_report_comes_back_the_same_from_its_file_or_folder(report, file):
    assert report.comparisons
    assert load_report(file) == load_report(str(file.parent)) == report


def test_each_row_has_a_line_and_every_public_field(report, file):
    lines = file.read_text("utf-8").splitlines()
    first = lines.index('"results": [') + 1
    rows = [json.loads(line.rstrip(",")) for line in lines[first : first + len(report.results)]]
    assert rows == report.records()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_on_windows_still_loads(report, file, encoding):
    file.write_text(file.read_text("utf-8"), encoding, newline="\r\n")
    assert load_report(file) == report


def test_a_failed_write_leaves_the_old_report(report, file, monkeypatch):
    def fail(*_):
        raise OSError("the disk is full")

    monkeypatch.setattr(os, "replace", fail)
    with pytest.raises(OSError, match="full"):
        save_report(report.model_copy(update={"name": "other"}), file)
    assert list(file.parent.iterdir()) == [file]
    assert load_report(file) == report


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", ":1: the report is damaged, or is not JSON"),
        (b'{\n"format": 1,\n<<<<<<< HEAD\n', ":3: the report is damaged"),
        (b"\x89PNG\r\n", "is not JSON"),
        (b"[" * 200_000, "is not JSON"),
        (b"[]", "not a posbench report"),
        (b'{"format": "1"}', "not a posbench report"),
        (b'{"format": 2, "anything": []}', "format 2, newer than the 1"),
        (b'{"format": 1}', "damaged at name: Field required"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_not_a_readable_report_is_refused(tmp_path, content, message):
    (tmp_path / "report.json").write_bytes(content)
    with pytest.raises(posbench.InputError, match=message):
        load_report(tmp_path)


def test_a_missing_report_is_named(tmp_path):
    with pytest.raises(posbench.InputError, match=r"report\.json: cannot read the report"):
        load_report(tmp_path)


def tokens(content):
    return content["cells"][0]["counts"]["token"]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda content: content["results"][0].update(value=float("nan")), "at results.0.value"),
        (lambda content: content["results"][0].update(value=0.001), "does not match its counts"),
        (lambda content: content["results"][0].update(correct=1), "does not match its counts"),
        (lambda content: content["results"].append(content["results"][0]), "two results"),
        (lambda content: content["cells"].append(content["cells"][0]), "two cells"),
        (lambda content: content["cells"].pop(), "does not match its counts"),
        (lambda content: content["cells"][-1].update(test_to_train=-1), "not positive"),
        (lambda content: content["taggers"].pop(), "not listed"),
        (lambda content: tokens(content)["correct"][0].pop(), "differ in length"),
        (lambda content: tokens(content).update(correct=[], total=[]), "differ in length"),
        (lambda content: tokens(content).update(correct=[[2]], total=[[1]]), "out of range"),
        (lambda content: tokens(content).update(correct=[[2]], total=[[2**70]]), "out of range"),
        (lambda content: tokens(content).update(correct=[[-1]]), "at cells.0.counts.token.correct"),
    ],
)
def test_a_report_that_contradicts_itself_is_refused(file, damage, message):
    content = json.loads(file.read_bytes())
    damage(content)
    file.write_text(json.dumps(content))
    with pytest.raises(posbench.InputError, match=re.escape(message)):
        load_report(file)


def test_the_published_schema_is_the_models():
    hint = "run: python -m posbench.report.schema > docs/report.schema.json"
    assert json.loads(SCHEMA.read_bytes()) == report_schema(), hint


def test_real_reports_fit_the_published_schema(file):
    schema = json.loads(SCHEMA.read_bytes())
    for path in [file, *PROJECT.glob("reports/*/report.json")]:
        jsonschema.validate(json.loads(path.read_bytes()), schema)
    content = json.loads(file.read_bytes())
    del content["results"][0]["low"]
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(content, schema)
