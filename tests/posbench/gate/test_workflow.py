"""The GitHub Actions workflow in docs/ci.md."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from markdown_it import MarkdownIt

from posbench.report.storage import save_report

PAGE = Path(__file__).parents[3] / "docs/ci.md"


@pytest.fixture
def workflow():
    blocks = MarkdownIt().parse(PAGE.read_text("utf-8"))
    (text,) = (block.content for block in blocks if block.info == "yaml")
    return text


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_actionlint_accepts_it(workflow):
    done = subprocess.run(["actionlint", "-"], input=workflow, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_no_action_runs_on_the_deprecated_node_20(workflow):
    first_on_node_24 = {"checkout": 5, "setup-python": 6, "cache": 5, "upload-artifact": 6}
    steps = yaml.safe_load(workflow)["jobs"]["gate"]["steps"]
    used = dict(step["uses"].split("@v") for step in steps if "uses" in step)
    for action, first in first_on_node_24.items():
        assert int(used.pop(f"actions/{action}")) >= first
    assert not used


@pytest.mark.parametrize(("errors", "status", "summary"), [(100, 0, "Passed"), (150, 1, "Failed")])
def test_its_gate_writes_the_summary_and_keeps_the_status(
    workflow, make, tmp_path, errors, status, summary
):
    save_report(make.report(make.cell(100)), tmp_path / "baseline/report.json")
    save_report(make.report(make.cell(errors)), tmp_path / "head/report.json")
    steps = yaml.safe_load(workflow)["jobs"]["gate"]["steps"]
    (script,) = (step["run"] for step in steps if "compare" in step.get("run", ""))
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = {**os.environ, "PATH": path, "GITHUB_STEP_SUMMARY": "summary.md"}
    done = subprocess.run(["bash", "-e", "-c", script], cwd=tmp_path, env=environment)
    assert done.returncode == status
    assert f"**{summary}" in (tmp_path / "summary.md").read_text("utf-8")
